"""Each entry's numbers, as the window and the printed cards show them."""

from msgspec.structs import replace

from gmdesk.core.blocks import Block, Cell, Gauge, Heading, Stat, Stats, Table, Text
from gmdesk.core.engine.dice_text import sum_stat, total_of
from gmdesk.core.engine.effects import effect_parts
from gmdesk.core.records.items import stock_text
from gmdesk.core.records.kinds import Kind
from gmdesk.core.rulebook.content import built_in
from gmdesk.core.rulebook.options import Rules
from gmdesk.core.rulebook.special_text import special_text
from gmdesk.games.tiny_quest.engine import creation, totals
from gmdesk.games.tiny_quest.engine.blows import TWO_ATTACKS_PENALTY
from gmdesk.games.tiny_quest.options import KEY, TERMS
from gmdesk.games.tiny_quest.records.creatures import ABILITIES, SKILLS, Character, Monster
from gmdesk.games.tiny_quest.records.equipment import SLOTS, Item, Ware
from gmdesk.games.tiny_quest.records.hazards import Poison, Trap
from gmdesk.games.tiny_quest.records.powers import POWERS, NamedPower, daily_uses, uses_left
from gmdesk.games.tiny_quest.views.status import damage_gauge


def ac_stat(creature: Character | Monster) -> Stat:
    parts = totals.ac_parts(creature) + effect_parts(creature.effects, "defense")
    return sum_stat("AC", parts, signed=False)


def ability_stats(character: Character) -> tuple[Stat, ...]:
    return tuple(sum_stat(name, totals.ability_parts(character, name)) for name in ABILITIES)


def _check_stat(creature: Character | Monster, skill: str, ability: str) -> Stat:
    now = effect_parts(creature.effects, "checks")
    return sum_stat("", totals.check_parts(creature, skill, ability) + now)


def _damage_now(creature: Character | Monster, usual: int) -> int:
    return max(0, usual + total_of(effect_parts(creature.effects, "damage")))


def skill_grid(character: Character) -> Table:
    rows: tuple[tuple[Cell, ...], ...] = tuple(
        (
            name + (" (class)" if name in character.class_skills else ""),
            *(_check_stat(character, name, each) for each in ABILITIES),
        )
        for name in SKILLS
    )
    return Table(("Skill", *ABILITIES), rows, (3, 1, 1, 1))


def _with_type(name: str, weapon: Item | None) -> str:
    """A weapon's name, and if that does not say it, its type: "Fang (Grace)"."""
    kind = weapon.type.title() if weapon and weapon.held else ""
    return name if kind.lower() in name.lower() else f"{name} ({kind})"


def weapon_table(character: Character) -> Table:
    now = effect_parts(character.effects, "to_hit")
    rows = tuple(
        (
            _with_type(each.name, getattr(character, each.key, None)),
            sum_stat("", each.parts + now),
            sum_stat("", (*each.parts, *now, ("two attacks", TWO_ATTACKS_PENALTY))),
            str(_damage_now(character, each.damage)),
            str(2 * _damage_now(character, each.damage)),
        )
        for each in totals.weapons(character)
    )
    return Table(
        ("Weapon", "To hit", "Two attacks", "Damage", "Grievous"), rows, (2.8, 0.9, 1.5, 1.1, 1.2)
    )


def power_table(creature: Character | Monster, rules: Rules) -> Table:
    uses = uses_left(creature.powers, creature.spent, creature.spent_on)
    rows: list[tuple[Cell, ...]] = []
    for power, left in sorted(
        zip(creature.powers, uses, strict=True), key=lambda pair: pair[0].letter
    ):
        rule, letter = POWERS[power.letter], power.letter
        if rule.dc:
            total = _check_stat(creature, *totals.CASTING)
            effect = f"DC {rule.dc}: {rule.summary}"
        else:
            now, damage = (
                effect_parts(creature.effects, "to_hit"),
                _damage_now(creature, rule.damage),
            )
            total = sum_stat("", totals.power_attack(creature, letter, rules).parts + now)
            effect = f"{'Ranged' if rule.ranged else 'Melee'} attack, {damage} damage"
        spent = power.uses - left
        boxes = Gauge("box", power.uses, spent, text=f"{spent} of {power.uses} spent")
        rows.append((power.title, total, "\n".join(filter(None, [effect, power.notes])), boxes))
    return Table(("Power", "Roll", "Effect", "Uses"), tuple(rows), (2.4, 0.8, 3.4, 1.2))


def gear_text(character: Character) -> str:
    worn = (character.armor, character.shield, character.ring)
    return ", ".join(map(item_text, (item for item in worn + character.carried if item.held)))


def item_text(item: Item) -> str:
    quality = f" {item.quality:+}" if item.quality and item.type != "pack" else ""
    return item.title + quality + stock_text(item)


def item_notes(character: Character) -> list[Text]:
    """What is written about each thing that a PC has, such as its magic."""
    items = (*(getattr(character, slot) for slot in SLOTS), *character.carried)
    noted = dict.fromkeys(item for item in items if item.held and item.notes)
    return [Text(item.notes, lead=item.title, small=True) for item in noted]


def character_card(character: Character, rules: Rules) -> list[Block]:
    level = character.level
    return [
        Stats(
            (
                *ability_stats(character),
                ac_stat(character),
                Stat("Init", f"{totals.initiative(character):+}", "DEX"),
                Stat("Move", str(totals.move(character)), "squares, by armor"),
            )
        ),
        damage_gauge(character, rules),
        weapon_table(character),
        *([power_table(character, rules)] if character.powers else []),
        skill_grid(character),
        Text(gear_text(character) or "Nothing", lead="Gear"),
        *item_notes(character),
        Text(
            f"{character.xp} XP, {character.loot} Loot. "
            f"Level {level + 1} gives {creation.gains_at(level + 1)}.",
            lead=f"Level {level}",
        ),
    ]


def damage_text(monster: Monster) -> str:
    return f"{monster.damage}R" if monster.ranged else str(monster.damage)


def powers_text(creature: Character | Monster) -> str:
    uses = daily_uses(creature.powers)
    counts = {letter: uses.count(letter) for letter in uses}
    return ", ".join(
        letter + (f" x{count}" if count > 1 else "") for letter, count in counts.items()
    )


def monster_card(monster: Monster, rules: Rules) -> list[Block]:
    reach = "ranged" if monster.ranged else "melee"
    damage = _damage_now(monster, monster.damage)
    to_hit, other = (
        monster.hd + total_of(effect_parts(monster.effects, each)) for each in ("to_hit", "checks")
    )
    stats = (
        Stat("HD", str(monster.hd)),
        ac_stat(monster),
        Stat("END", str(monster.endurance)),
        Stat("Damage", damage_text(replace(monster, damage=damage)), reach),
    )
    attack = f"{to_hit:+} {reach}, {damage} damage. Every other roll is {other:+}."
    powers = [power_table(monster, rules)] if monster.powers else []
    wounds = [damage_gauge(monster, rules)] if monster.kind is Kind.COMPANION else []
    return [Stats(stats), *wounds, Text(attack, lead="Attack"), *powers]


def trap_damage_text(trap: Trap) -> str:
    damage = f"{trap.damage} {trap.damage_type}".strip()
    if not trap.poison:
        return damage
    named = "".join(f" ({each.name})" for each in built_in(KEY, Poison) if each.id == trap.poison)
    return f"{damage} plus poison{named}" if trap.damage else f"Poison{named}"


def trap_card(trap: Trap, _rules: Rules) -> list[Block]:
    stats = (
        Stat("Search", str(trap.search_dc), " + ".join(totals.SEARCH)),
        Stat("Disable", str(trap.disable_dc), " + ".join(totals.DISABLE)),
        *([] if trap.attack is None else [Stat("Attack", f"{trap.attack:+}", "against AC")]),
        *(
            []
            if trap.save_dc is None
            else [Stat("Save", str(trap.save_dc), " + ".join(totals.REFLEX))]
        ),
    )
    mechanism = f" ({trap.mechanism})" if trap.mechanism else ""
    return [
        Stats(stats),
        Text(trap_damage_text(trap) + mechanism, lead="Damage"),
        Text(trap.threat, lead="When sprung"),
    ]


def poison_card(poison: Poison, _rules: Rules) -> list[Block]:
    save = Stat("Save DC", str(poison.dc), " + ".join(totals.FORTITUDE))
    recovery = (
        [Text("One point of each ability comes back each dawn.", small=True)]
        if poison.ability
        else []
    )
    return [
        Stats((Stat("Delivery", poison.delivery), save)),
        Text(poison.outcome, lead="On a failed save"),
        *recovery,
    ]


def ware_effect(ware: Ware) -> str:
    quality = ware.quality
    return {
        "melee": f"{quality:+} to hit, Grace or Force",
        "ranged": f"{quality:+} to hit, 1 damage",
        "armor": f"Light {3 + quality:+} AC or heavy {6 + quality:+} AC",
        "shield": f"{1 + quality:+} AC",
        "ring": f"{1 + quality:+} to one ability; one ring at a time",
        "scroll": "One use of one power",
        "pack": Item("pack", quality=quality).contents.capitalize(),
    }.get(ware.type, " ".join(special_text(each, TERMS) for each in ware.specials))


def ware_card(ware: Ware, _rules: Rules) -> list[Block]:
    return [
        Stats((Stat("Loot", str(ware.price)),)),
        *([] if ware.type == "other" else [Text(ware_effect(ware))]),
    ]


def power_card(power: NamedPower, _rules: Rules) -> list[Block]:
    if not power.letter:
        return [Heading("A power of your own")]
    rule = POWERS[power.letter]
    roll = f"Knowledge + MIND against DC {rule.dc}" if rule.dc else "Combat + MIND against AC"
    return [Heading(f"Power {power.letter}"), Text(rule.summary), Text(roll, lead="Roll")]
