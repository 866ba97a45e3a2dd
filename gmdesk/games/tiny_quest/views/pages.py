"""Tiny Quest on paper: its look, its sheet and its party summary."""

from collections.abc import Callable, Sequence

from msgspec import structs
from msgspec.structs import replace

from gmdesk.core.blocks import (
    Block,
    Cell,
    Columns,
    Gauge,
    Heading,
    Lines,
    Stat,
    Stats,
    Table,
    Text,
)
from gmdesk.core.clock import span_text
from gmdesk.core.engine.dice_text import sum_stat
from gmdesk.core.records.fields import checked
from gmdesk.core.records.kinds import Kind
from gmdesk.core.rulebook.cards import title_of
from gmdesk.core.rulebook.options import Rules
from gmdesk.core.rulebook.pages import Look, Pages
from gmdesk.core.rulebook.sheets import blank_rows, emptied, side_by_side, strong, with_spare_rows
from gmdesk.core.rulebook.special_text import special_blocks
from gmdesk.games.tiny_quest.engine import blows, creation, totals
from gmdesk.games.tiny_quest.engine.fighter import DEFENSIVE_AC
from gmdesk.games.tiny_quest.options import TERMS
from gmdesk.games.tiny_quest.records.creatures import ABILITIES, SKILLS, Character
from gmdesk.games.tiny_quest.records.equipment import ARMOR, TYPE_NAMES, WEAPONS, Item
from gmdesk.games.tiny_quest.records.powers import POWERS, Power
from gmdesk.games.tiny_quest.views import cards
from gmdesk.games.tiny_quest.views.status import damage_gauge

_ROLLS = {
    "Save: traps, falls": totals.REFLEX,
    "Save: poison, weather": totals.FORTITUDE,
    "Search": totals.SEARCH,
    "Disable": totals.DISABLE,
    f"First aid, DC {totals.FIRST_AID_DC}": totals.FIRST_AID,
}
_POWERS_THAT_LEAVE_ROOM = 6  # with more, spare rows would push a sheet onto a second page
_DC_SCALE = Text(", ".join(f"{name} {dc}" for name, dc in totals.DC_SCALE.items()), lead="DC")
_IN_A_FIGHT: tuple[Block, ...] = (
    Heading("In a fight"),
    *(
        Text(text, lead, small=True)
        for lead, text in {
            "Attack": f"d20 + to hit must reach AC; {blows.GRIEVOUS_MARGIN} over it is grievous.",
            "Two attacks": f"{blows.TWO_ATTACKS_PENALTY} on each, at one target or two.",
            "Defensive": f"{blows.DEFENSIVE_PENALTY} to hit, {DEFENSIVE_AC:+} AC for a round.",
            "Ally": f"{blows.ALLY_BONUS:+} if an ally attacked your target this round.",
            "In melee": f"{blows.PRESSED_PENALTY} to shoot if attacked in melee this round.",
            "Healing": "First aid heals 1 in 5 minutes; 6 hours of sleep heal 3.",
        }.items()
    ),
)


def _check(character: Character, roll: tuple[str, str]) -> Stat:
    return sum_stat("", totals.check_parts(character, *roll))


def _emblems(character: Character) -> Stats:
    abilities = (
        replace(stat, emblem="ring", detail=stat.detail if "," in stat.detail else "")
        for stat in cards.ability_stats(character)
    )
    return Stats(
        (
            *abilities,
            replace(cards.ac_stat(character), emblem="shield"),
            Stat("Initiative", f"{totals.initiative(character):+}", "d20 + DEX", "plate"),
            Stat("Move", str(totals.move(character)), "squares", "plate"),
        )
    )


def _survival(roll: str) -> Text:
    return Text(
        f"You are out for {span_text(blows.UNCONSCIOUS_TIME)}. "
        f"Roll {roll} against DC {totals.SURVIVAL_DC} to live.",
        lead="At the last box",
    )


def _xp(count: int) -> Gauge:
    cost = creation.LEVEL_COST
    return Gauge("box", cost, min(count, cost), "XP", f"{count} in all" if count > cost else "")


def _weapons(character: Character) -> Table:
    rows = tuple(
        (strong(row[0]), "Ranged" if attack.ranged else "Melee", *row[1:])
        for attack, row in zip(
            totals.weapons(character), cards.weapon_table(character).rows, strict=True
        )
    )
    header = ("Weapon", "Reach", "To hit", "Two attacks", "Damage", "Grievous")
    return Table(header, rows, (3, 1, 1, 1.4, 1.1, 1.2))


def _powers(character: Character, rules: Rules) -> Table:
    """The daily powers, and then each scroll as a power with one use."""
    table = cards.power_table(character, rules)
    rows = [(strong(row[0]), *row[1:]) for row in table.rows]
    for item in character.carried:
        if item.type == "scroll" and item.of in POWERS:
            power = checked({"letter": item.of, "uses": min(99, item.quantity)}, Power)
            reader = structs.replace(character, powers=(power,), spent="")
            [(name, *cells)] = cards.power_table(reader, rules).rows
            rows.append((f"{item.name or 'Scroll'}: {name}", *cells))
    return Table(("Power", "d20 +", "Effect", "Uses"), tuple(rows), (3, 0.8, 3.4, 1.5))


def _rolls(total: Callable[[tuple[str, str]], Cell]) -> Table:
    rows = tuple((name, " + ".join(roll), total(roll)) for name, roll in _ROLLS.items())
    return Table(("Roll", "Made of", "d20 +"), rows, (2.8, 2.5, 0.9))


def _item_text(item: Item) -> str:
    renamed = item.name and item.type != "other"
    about = item.contents or (TYPE_NAMES[item.type].lower() if renamed else "")
    return cards.item_text(item) + (f" ({about})" if about else "")


def _gear(character: Character) -> list[Block]:
    held = (character.primary, character.backup, character.ranged)
    worn = (character.armor, character.shield, character.ring)
    groups = {"Held": held, "Worn": worn, "Carried": character.carried}
    texts = {
        lead: "; ".join(_item_text(item) for item in items if item.held)
        for lead, items in groups.items()
    }
    return [
        *(Text(text, lead, small=True) for lead, text in texts.items() if text),
        *cards.item_notes(character),
    ]


def sheet(character: Character, rules: Rules) -> list[Block]:
    title, level = title_of(character), character.level
    powers = _powers(character, rules)
    spare = 1 if len(powers.rows) <= _POWERS_THAT_LEAVE_ROOM else 0
    survival = f"d20 {_check(character, totals.SURVIVAL).value}"
    return [
        replace(title, badge=", ".join(filter(None, [f"Level {level}", title.badge]))),
        _emblems(character),
        Columns(
            (
                Heading(f"Endurance {totals.endurance(character)}"),
                replace(damage_gauge(character, rules), text=""),
                _survival(survival),
            ),
            (
                Heading(f"Toward level {level + 1}"),
                _xp(character.xp),
                Text(f"{creation.gains_at(level + 1)}.", lead="Gives"),
                Lines(1, f"Loot {character.loot}"),
            ),
            boxed=True,
        ),
        with_spare_rows(_weapons(character), spare),
        with_spare_rows(powers, spare),
        *special_blocks(totals.specials(character), TERMS),
        Columns(
            (cards.skill_grid(character),),
            (_rolls(lambda roll: _check(character, roll)), _DC_SCALE),
        ),
        Columns(_IN_A_FIGHT, (Heading("Gear"), *_gear(character), Lines(2))),
    ]


def blank(rules: Rules) -> list[Block]:
    model = Character()
    skills = cards.skill_grid(model)
    class_rows = tuple((name, Gauge("box", 1, 0), *[""] * len(ABILITIES)) for name in SKILLS)
    weapons = "; ".join(
        f"{kind.title()} {to_hit:+} to hit, {damage} damage"
        for kind, (to_hit, damage) in WEAPONS.items()
    )
    armor = "; ".join(f"{kind} {ac:+} AC, move {move}" for kind, (ac, move) in ARMOR.items())
    powers = "; ".join(
        f"{letter}: {f'DC {rule.dc}, ' if rule.dc else ''}{rule.summary}"
        for letter, rule in POWERS.items()
    )
    making = {
        "Abilities": f"Share {creation.POINTS} points, none above "
        f"{creation.HIGHEST_START}; one may be {creation.LOWEST_START}.",
        "Skills": f"{creation.CLASS_SKILLS} class skills are +4, and the rest +1.",
        "Weapons": f"{weapons}. The backup is {creation.LESSER} to hit.",
        "Armor": f"AC is 10 + armor + DEX (half in light, none in heavy): {armor}. A shield, "
        "in place of the backup or the ranged weapon, is +1.",
    }
    return [
        Columns((Lines(1, "Player"),), (Lines(1, "Concept"),), share=0.4),
        *emptied([_emblems(model)]),
        Columns(
            (
                Heading(f"Endurance {totals.endurance(model)}, +1 at even levels"),
                replace(damage_gauge(model, rules), text=""),
                _survival(" + ".join(totals.SURVIVAL)),
            ),
            (Lines(1, "Level"), _xp(0), Lines(1, "Loot")),
            boxed=True,
        ),
        blank_rows(_weapons(model), 3),
        blank_rows(_powers(model, rules), creation.STARTING_POWERS),
        Text(f"{powers}.", f"Pick {creation.STARTING_POWERS}", small=True),
        Columns(
            (Table((skills.header[0], "Class", *ABILITIES), class_rows, (2.6, 1, 1, 1, 1)),),
            (_rolls(lambda _roll: ""), _DC_SCALE),
        ),
        Columns(
            (*_IN_A_FIGHT, Lines(2, "Gear")),
            (Heading("A new hero"), *(Text(text, lead, True) for lead, text in making.items())),
        ),
    ]


def summary(party: Sequence[Character], rules: Rules) -> list[Block]:
    def weapons(pc: Character) -> str:
        attacks = totals.weapons(pc)
        return "\n".join(f"{each.name} {each.bonus:+} ({each.damage})" for each in attacks)

    rows: dict[str, list[Cell]] = {
        "Player": [pc.player for pc in party],
        "Level": [str(pc.level) for pc in party],
        "AC": [cards.ac_stat(pc) for pc in party],
        "Damage": [damage_gauge(pc, rules) for pc in party],
        "Initiative": [strong(f"{totals.initiative(pc):+}") for pc in party],
        "Move": [str(totals.move(pc)) for pc in party],
        **{name: [strong(f"{totals.ability(pc, name):+}") for pc in party] for name in ABILITIES},
        **{name: [f"{totals.skill(pc, name):+}" for pc in party] for name in SKILLS},
        **{name: [_check(pc, roll) for pc in party] for name, roll in _ROLLS.items()},
        "To hit (damage)": [weapons(pc) for pc in party],
        "Powers": [cards.powers_text(pc) for pc in party],
        "XP": [str(pc.xp) for pc in party],
        "Loot": [str(pc.loot) for pc in party],
    }
    return side_by_side(party, rows)


PAGES = Pages(
    look=Look(
        style="engraved",
        accent="#7a1f1a",
        body="Alegreya-Regular",
        bold="Alegreya-Bold",
        italic="Alegreya-Italic",
        names="Alegreya-Bold",
        headings="Cinzel-Bold",
        size=11,
    ),
    sheet=sheet,
    blank=blank,
    summary=summary,
    unpencilled=lambda character: replace(character, xp=0, loot=0, carried=()),
    priced=(Kind.WEAPON, Kind.GEAR),
    price=lambda ware: ware.price,
)
