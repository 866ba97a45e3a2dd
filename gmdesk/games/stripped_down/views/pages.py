"""Stripped Down on paper: its look, its sheet and its party summary."""

from collections.abc import Sequence

from msgspec import structs
from msgspec.structs import replace

from gmdesk.core.blocks import Block, Cell, Columns, Gauge, Heading, Lines, Stats, Table, Text
from gmdesk.core.engine.dice_text import parts_text
from gmdesk.core.records.specials import HeldSpecial
from gmdesk.core.rulebook.cards import title_of
from gmdesk.core.rulebook.options import Rules
from gmdesk.core.rulebook.pages import Look, Pages
from gmdesk.core.rulebook.sheets import blank_rows, emptied, side_by_side, strong, with_spare_rows
from gmdesk.core.rulebook.special_text import held_text, special_blocks
from gmdesk.games.stripped_down.engine import totals
from gmdesk.games.stripped_down.engine.fight import FROM_BEHIND, TARGET_BEHIND
from gmdesk.games.stripped_down.options import TERMS, has_magic
from gmdesk.games.stripped_down.records.creatures import (
    PLAIN_RANK,
    PRIMARY_RANK,
    SECONDARY_RANK,
    Character,
)
from gmdesk.games.stripped_down.records.equipment import STATS, Bonuses
from gmdesk.games.stripped_down.views import cards, status

_ATTACK_WIDTHS = (3.2, 0.8, 0.9, 1.2, 1.1, 1.4)


def _ranks(character: Character) -> Stats:
    ranks = (cards.rank_stat(character, stat) for stat in STATS)
    return Stats(tuple(replace(rank, emblem="die", detail="") for rank in ranks))


def _turn(character: Character, casts: bool) -> tuple[Block, ...]:
    texts = {
        "Checks": "Roll a d20: your rank or more passes.",
        "Each turn": f"Move {character.move} squares, take a secondary action (throw, use your "
        "buff, anything bold), and attack with each weapon.",
        "Each shot": "has its own roll and damage. Shields come off every hit.",
        "Facing": f"{FROM_BEHIND:+} to your roll from behind, {TARGET_BEHIND} at a foe behind you.",
        "A spell": "replaces one attack, and costs its bottles even on a miss." if casts else "",
    }
    return Heading("Your turn"), *(Text(text, lead, True) for lead, text in texts.items() if text)


def _weapons(character: Character, rules: Rules) -> Table:
    table = cards.weapon_table(structs.replace(character, thrown=()), rules)
    held = zip(totals.held(character), totals.weapon_attacks(character, rules), strict=True)
    slots = [weapon.slot for weapon, modes in held for _ in modes]
    rows = tuple(
        (strong(name), strong(roll), *rest, slot)
        for (name, roll, *rest), slot in zip(table.rows, slots, strict=True)
    )
    return Table((*table.header, "Held as"), rows, _ATTACK_WIDTHS)


def _thrown(character: Character, rules: Rules) -> Table:
    """The table of thrown weapons, with boxes for the stock beside each one's first mode."""
    rows: list[tuple[Cell, ...]] = []
    stocked = set()
    for mode in totals.thrown_attacks(character, rules):
        stock: Cell = "as above" if mode.counted else "any at hand"
        if mode.counted and mode.index not in stocked:
            stocked.add(mode.index)
            count = character.thrown[mode.index].stock
            stock = Gauge("box", count, 0) if count else "none left"
        numbers = (str(mode.range), cards.targets_text(mode), cards.damage_stat(mode))
        rows.append((strong(mode.name), strong(f"{mode.rank}+"), *numbers, stock))
    header = ("Thrown", "Roll", "Range", "Targets", "Damage", "Stock")
    return Table(header, tuple(rows), _ATTACK_WIDTHS)


def _spells(character: Character, rules: Rules) -> Table:
    table = cards.spell_table(character, rules)
    rows = tuple(
        (
            strong(name),
            strong(roll),
            cost,
            "\n".join(filter(None, [str(effect), spell.notes])),
        )
        for spell, (name, roll, cost, effect) in zip(character.spells, table.rows, strict=False)
    )
    return Table(("Spell", "Roll", "Bottles", "Effect"), rows, (1.8, 0.7, 0.8, 5.3))


def _quirk(text: str, held: Sequence[HeldSpecial]) -> list[Block]:
    """A buff's or a derp's words and what it does, or lines to write them on."""
    rules = [Text(held_text(each, TERMS), small=True) for each in held]
    return [*([Text(text)] if text else []), *rules] or [Lines(2)]


def _bare(gauge: Gauge) -> Gauge:
    return replace(gauge, label="", text="")


def sheet(character: Character, rules: Rules) -> list[Block]:
    is_derp_on = character.derp.on  # its box says so, and the numbers leave it out
    character = structs.replace(character, derp=structs.replace(character.derp, on=False))

    title, casts = title_of(character), totals.casts(character, rules)
    hearts = status.heart_gauge(character, rules)
    shields = status.shield_gauge(structs.replace(character, effects=()))  # only wear is marked
    bottles = status.bottle_gauge(character, rules)
    magic = (Heading(f"Bottles {bottles.total}"), _bare(bottles)) if casts else ()
    spells = _spells(character, rules) if casts else None
    gear = cards.gear_text(character, rules)
    held = [each for each in totals.specials(character, rules) if not each.is_spell]
    of_buff = [each for each in held if each.pool == totals.BUFF]
    of_derp = [each for each in held if each.is_switched]
    return [
        replace(title, subtitle=", ".join(filter(None, [character.race, title.subtitle]))),
        _ranks(character),
        Columns(
            (Heading(f"Hearts {hearts.total}"), _bare(hearts), *magic),
            (
                Heading(f"Shields {shields.total}"),
                _bare(shields),
                Text(parts_text(totals.shield_parts(character)), small=True),
                Lines(1, f"Shields lost {character.wear or ''}".strip()),
            ),
            share=0.68,
            boxed=True,
        ),
        with_spare_rows(_weapons(character, rules)),
        with_spare_rows(_thrown(character, rules)),
        *([with_spare_rows(spells, max(1, 3 - len(spells.rows)))] if spells else []),
        *special_blocks([each for each in held if each not in of_buff + of_derp], TERMS),
        Columns(
            (
                Heading("Buff"),
                *_quirk(character.buff.text, of_buff),
                replace(cards.buff_gauge(character), label="Uses a day", text=""),
            ),
            (
                Heading("Derp"),
                *_quirk(character.derp.text, of_derp),
                Gauge("box", 1, is_derp_on, "On now"),
            ),
            boxed=True,
        ),
        Columns(
            _turn(character, casts),
            (
                Heading("Inventory"),
                *(Text(text) for text in (gear, character.inventory) if text),
                *cards.item_notes(character),
                Lines(3 if gear or character.inventory else 4),
            ),
        ),
    ]


def blank(rules: Rules) -> list[Block]:
    model, magic = Character(), has_magic(rules)
    hearts, bottles = max(totals.HEARTS), max(totals.BOTTLES)
    shields = max(totals.ARMOR_SHIELDS.values()) + max(totals.HAND_SHIELDS.values())
    ranks = (PRIMARY_RANK, SECONDARY_RANK, PLAIN_RANK)

    def by_rank(stat: str, values: Sequence[int]) -> str:
        return f"{stat} " + ", ".join(f"{values[totals.row(rank)]} at {rank}+" for rank in ranks)

    armor = [totals.ARMOR_SHIELDS[weight] for weight in totals.WEIGHTS]
    hand = [totals.HAND_SHIELDS[weight] for weight in totals.WEIGHTS]
    mana = (
        Heading("Bottles"),
        Gauge("bottle", bottles, bottles),
        Text(by_rank("By Mind:", totals.BOTTLES), small=True),
    )
    return [
        Columns((Lines(1, "Player"),), (Lines(1, "Race and concept"),), share=0.4),
        *emptied([_ranks(model)]),
        Columns(
            (
                Heading("Hearts"),
                Gauge("heart", hearts, hearts),
                Text(by_rank("By Strength:", totals.HEARTS), small=True),
                *(mana if magic else ()),
            ),
            (
                Heading("Shields"),
                Gauge("shield", shields, shields),
                Text(by_rank("Armor:", armor), small=True),
                Text(by_rank("In hand:", hand), small=True),
                Lines(1, "Shields lost"),
                Text(
                    f"Your primary stat is {PRIMARY_RANK}+, your secondary {SECONDARY_RANK}+, "
                    f"and the other two {PLAIN_RANK}+.",
                    "Ranks",
                    small=True,
                ),
            ),
            share=0.68,
            boxed=True,
        ),
        blank_rows(_weapons(model, rules), 3),
        blank_rows(_thrown(model, rules), 1),
        *([blank_rows(_spells(model, rules), 3)] if magic else []),
        Columns((Heading("Buff"), Lines(2)), (Heading("Derp"), Lines(2)), boxed=True),
        Columns(_turn(model, magic), (Heading("Inventory"), Lines(4))),
    ]


def summary(party: Sequence[Character], rules: Rules) -> list[Block]:
    def weapons(pc: Character) -> str:
        modes = (mode for hand in totals.weapon_attacks(pc, rules) for mode in hand)
        return "\n".join(
            f"{mode.name} {mode.damage_text()}" + (f" x{mode.shots}" if mode.shots > 1 else "")
            for mode in modes
        )

    casters = any(totals.casts(pc, rules) for pc in party)
    rows: dict[str, list[Cell]] = {
        "Player": [pc.player for pc in party],
        **{stat: [cards.rank_stat(pc, stat) for pc in party] for stat in STATS},
        "Shields": [status.shield_stat(pc) for pc in party],
        "Hearts": [status.heart_gauge(pc, rules) for pc in party],
        **({"Bottles": [status.bottle_gauge(pc, rules) for pc in party]} if casters else {}),
        "Move": [str(pc.move) for pc in party],
        "Weapons": [weapons(pc) for pc in party],
        "Thrown": ["\n".join(f"{each.title} x{each.stock}" for each in pc.thrown) for pc in party],
        "Spells": [
            "\n".join(each.name for each in pc.spells if totals.casts(pc, rules)) for pc in party
        ],
        "Buff uses": [cards.buff_gauge(pc) for pc in party],
    }
    quirks = (
        Text(text, f"{pc.name}, {what}")
        for pc in party
        for what, text in (("buff", pc.buff.text), ("derp", pc.derp.text))
        if text
    )
    return [*side_by_side(party, rows), *quirks]


def _unpencilled(character: Character) -> Character:
    """A character without what is only written down or counted. Gear with bonuses stays."""
    gear = tuple(each for each in character.gear if each.bonuses != Bonuses() and not each.stowed)
    return replace(character, gear=gear, thrown=(), stowed=(), spells=(), inventory="", wear=0)


PAGES = Pages(
    look=Look(accent="#14424d", names="Oswald-SemiBold", headings="Oswald-SemiBold"),
    sheet=sheet,
    blank=blank,
    summary=summary,
    unpencilled=_unpencilled,
)
