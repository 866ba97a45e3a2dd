"""The same few invented entries, in each form that other games and their tools give them."""
# ruff: noqa: E501

MAUL = "Melee Weapon Attack: +8 to hit, reach 10 ft., one target. Hit: 18 (3d8 + 5) damage."
GIANTS = {
    "2014, from a web page": f"""Quarry Giant
Huge giant, neutral evil
Armor Class 13 (natural armor)
Hit Points 105 (10d12 + 40)
Speed 40 ft.
STR
19 (+4)
DEX
8 (-1)
CON
19 (+4)
INT
5 (-3)
WIS
14 (+2)
CHA
6 (-2)
Damage Resistances cold
Senses passive Perception 12
Challenge 5 (1,800 XP) Proficiency Bonus +3
Keen Ear. It hears a chisel a mile off.
Actions
Multiattack. It makes two attacks.
Maul. {MAUL}
""",
    "2014, from a PDF": """QUARRY GIANT
Huge giant, neutral evil
Armor Class 13 (natural armor)
Hit Points 105 (10d12 + 40)
Speed 40 ft.
STR DEX CON INT WIS CHA
19 (+4) 8 (\u22121) 19 (+4) 5 (\u22123) 14 (+2) 6 (\u22122)
Challenge 5 (1,800 XP)
Keen Ear. It hears a chisel
a mile off.
ACTIONS
Maul. Melee Weapon Attack: +8 to hit, reach 10 ft., one
target. Hit: 18 (3d8 + 5) bludgeoning
damage.
""",
    "2014, in Markdown": f"""___
> ## Quarry Giant
>*Huge giant, neutral evil*
> ___
> - **Armor Class** 13
> - **Hit Points** 105 (10d12 + 40)
> - **Speed** 40 ft.
>___
>|STR|DEX|CON|INT|WIS|CHA|
>|:---:|:---:|:---:|:---:|:---:|:---:|
>|19 (+4)|8 (-1)|19 (+4)|5 (-3)|14 (+2)|6 (-2)|
>___
> - **Challenge** 5 (1,800 XP)
>
> ***Keen Ear.*** It hears a chisel a mile off.
> ### Actions
> ***Maul.*** {MAUL}
""",
    "2014, in plain Markdown": f"""### Quarry Giant

_Huge giant, neutral evil_

**Armor Class** 13

**Hit Points** 105 (10d12 + 40)

| STR | DEX | CON | INT | WIS | CHA |
|---|---|---|---|---|---|
| 19 (+4) | 8 (-1) | 19 (+4) | 5 (-3) | 14 (+2) | 6 (-2) |

**Challenge** 5 (1,800 XP)

**_Keen Ear._** It hears a chisel a mile off.

#### Actions

**_Maul._** {MAUL}
""",
    "2024": """Quarry Giant
Huge Giant, Neutral Evil
AC 13 Initiative \u22121 (9)
HP 105 (10d12 + 40)
Speed 40 ft.
MOD SAVE MOD SAVE MOD SAVE
Str 19 +4 +4 Dex 8 \u22121 \u22121 Con 19 +4 +4
Int 5 \u22123 \u22123 Wis 14 +2 +2 Cha 6 \u22122 \u22122
Languages Giant
CR 5 (XP 1,800; PB +3)
Traits
Keen Ear. It hears a chisel a mile off.
Actions
Maul. Melee Attack Roll: +8, reach 10 ft. Hit: 18 (3d8 + 5) Bludgeoning damage.
""",
    "a web page": f"""<!DOCTYPE html><html><head><title>Giants</title><style>p {{}}</style></head>
<h1>Quarry Giant</h1><p><b>Armor Class</b> 13</p><p><b>Hit Points</b> 105 (10d12 + 40)</p>
<table><tr><th>STR<th>DEX<th>CON<th>INT<th>WIS<th>CHA
<tr><td>19 (+4)<td>8 (&minus;1)<td>19 (+4)<td>5 (-3)<td>14 (+2)<td>6 (-2)</table>
<p><b>Challenge</b> 5</p><p><b>Keen Ear.</b> It hears a chisel a mile off.</p>
<p><b>Maul.</b> {MAUL}</p></html>
""",
    "a spreadsheet": f"""Monster;Challenge Rating;Armor Class;Hit Points;Str;Dex;Wis;Cha;Traits;Actions
Quarry Giant;5,0;13 (hide);105 (10d12+40);19;8;14;6;Keen Ear. It hears a chisel a mile off.;Maul. {MAUL}
""",
    "YAML": f"""- name: Quarry Giant
  ac: 13
  hp: 105
  hit_dice: 10d12 + 40
  cr: 5
  stats: [19, 8, 19, 5, 14, 6]
  traits:
    - {{name: Keen Ear, desc: It hears a chisel a mile off.}}
  actions:
    - name: Maul
      desc: "{MAUL}"
""",
}
GHASTS = {
    "a line under its name": """Culvert Ghast
Thin and wet, it waits in the dark under the
old road.
AC 3 [16], HD 4+1* (19hp), Att 1 \u00d7 bite (3d6 + paralysis), THAC0 15 [+4],
MV 90' (30'), SV D10 W11 P12 B13 S14 (4), ML 9, AL Chaotic, XP 200
""",
    "a line each": """Culvert Ghast
Armor Class: 16 (11)
Hit Dice: 4+1* (+4)
No. of Attacks: 1 bite
Damage: 3d6 + paralysis
Save As: Fighter: 4
Morale: 9
""",
    "in capitals": """CULVERT GHAST
FREQUENCY: Rare
NO. APPEARING: 1-6
ARMOR CLASS: 3
MOVE: 15"
HIT DICE: 4 + 1
NO. OF ATTACKS: 1
DAMAGE/ATTACK: 3-18 plus paralysis
MORALE: Elite (13-14)
""",
    "a table on its side": """## Culvert Ghast

| Armour Class | 3 [16] |
|---|---|
| Hit Dice | 4+1* (19hp) |
| Attacks | 1 x bite (3d6 + paralysis) |
| Morale | 9 |
""",
    "with tabs": "Culvert Ghast\nArmour Class\t3 [16]\nHit Dice\t4+1\n"
    "Attacks\tbite (3d6 + paralysis)\nMorale\t9\n",
    "wrapped after its name": "Culvert Ghast: HD 4+1\nAC 3\nAttacks: bite (3d6 + paralysis)\nML 9\n",
    "front matter": "---\nname: Culvert Ghast\nac: 3\nhd: 4+1\nml: 9\n"
    "attacks: bite (3d6 + paralysis)\n---\nIt waits.\n",
    "from a terminal": "\x1b[1mCulvert Ghast\x1b[0m\n\x1b[1mAC\x1b[0m 3, HD 4+1, "
    "Att bite (3d6 + paralysis), ML 9\n",
}
HAZARDS = {
    "lines": "Eel Spit: Injury DC 13; 2d6 hp/2d6 hp\n"
    "Loose Boards Trap. A DC 24 Wisdom (Perception) check finds them, and a DC 20 Dexterity check "
    "with thieves' tools makes them safe. A DC 15 Dexterity saving throw avoids 7 (2d6) damage.\n",
    "prose": """### Eel Spit
*Injury Poison*

Whoever is cut makes a DC 13 Constitution saving throw or takes 7 (2d6) Poison damage.

### Loose Boards
*Mechanical trap*

The DC to spot them is 24. A DC 20 Dexterity check with thieves' tools wedges them.

Whoever steps on them makes a DC 15 Dexterity saving throw or takes 7 (2d6) damage.
""",
    "tables": """| Poison | Type | Initial Damage | Secondary Damage |
|---|---|---|---|
| Eel Spit | Injury DC 13 | 2d6 hp | 1d6 hp |

Name,Damage,Save DC,Search DC,Disable DC
Loose Boards,2d6,15,24,20
""",
}
ADVENTURE = """---
author: Nobody
---
# The Drowned Mill

The miller has not been seen since the flood.

## 1. The Yard

Mud, a cart on its side, and three wolves that have found something under it. See [the loft](#2-the-loft).

| d4 | Under the cart |
|---|---|
| 1-3 | A boot |
| 4 | A key |

## 2. The Loft

<img src="loft.png">

Sacks have burst, and the flour is full of tracks. 2 [Culvert Ghasts](#culvert-ghast) hang from a beam.

> **Culvert Ghast**
>
> AC 3 [16], HD 4+1 (19hp), Att 1 x bite (2d8), ML 9

Loose Boards: CR 1; DC 15 Reflex save avoids; 10 ft. deep (1d6, fall); Search DC 24; Disable Device DC 20.

## Appendix

### Wolf
AC 7 [12], HD 2+2 (11hp), Att 1 x bite (1d6), ML 6
"""
