"""Character sheets and the party summary, and the pieces that a game lays its own out with."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b

from msgspec.structs import replace

from gmdesk.core.blocks import (
    Block,
    Cell,
    Columns,
    Gauge,
    Heading,
    Lines,
    Markdown,
    Stat,
    Stats,
    Table,
    Text,
    Title,
)
from gmdesk.core.engine.effects import effect_text
from gmdesk.core.records.base import Effect, Hero
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.public import public
from gmdesk.core.rulebook.cards import card
from gmdesk.core.rulebook.options import Rules
from gmdesk.core.rulebook.rulebook import Rulebook

NOTES = Lines(0, "Notes")


def sheet(game: Rulebook, hero: Hero, rules: Rules, clock: int | None = None) -> list[Block]:
    """A player's character sheet: as the PC stands at that time, or with no clock, fresh."""
    hero = public(hero)
    if clock is None:
        hero = game.catalogs[Kind.CHARACTER].fresh(hero)
    layout = game.pages.sheet
    if layout is None:
        return [*card(game, hero, rules, clock), NOTES]
    # A passing bonus is named under "Now", and kept out of totals that stay on the paper.
    named = tuple(Effect(name=each.name, key=each.key) for each in hero.effects)
    title, *body = layout(replace(hero, effects=named), rules)
    notes = [Heading("Notes"), Markdown(hero.notes), Lines(0)] if hero.notes else [NOTES]
    now = "; ".join(effect_text(effect, game.terms, clock) for effect in hero.effects)
    return [title, *([Text(now, lead="Now")] if now else []), *body, *notes]


def blank_sheet(game: Rulebook, rules: Rules) -> list[Block]:
    catalog = game.catalogs[Kind.CHARACTER]
    layout = game.pages.blank
    body = layout(rules) if layout else emptied(catalog.card(catalog.blank(), rules))
    return [Title(""), *body, NOTES]


def party_summary(game: Rulebook, party: Sequence[Hero], rules: Rules) -> Sequence[Block]:
    if layout := game.pages.summary:
        return layout(party, rules)
    columns = game.catalogs[Kind.CHARACTER].columns
    cells = ([column.cell(hero, rules) for column in columns] for hero in party)
    rows = tuple(
        (hero.name, *(str(cell) if isinstance(cell, int) else cell for cell in row))
        for hero, row in zip(party, cells, strict=True)
    )
    header = ("Name", *(column.label for column in columns))
    return [Table(header, rows, (14, *(column.width for column in columns)))]


def sheet_digest(game: Rulebook, hero: Hero, rules: Rules) -> str:
    """A fingerprint of a PC's sheet, without what a pencil keeps up: wounds, notes, belongings."""
    printed_part = game.pages.unpencilled(replace(hero, notes=""))
    page = sheet(game, printed_part, rules), game.house_rules(rules)
    return blake2b(ascii(page).encode(), digest_size=8).hexdigest()


def changed_since_printed(game: Rulebook, hero: Hero, rules: Rules) -> bool:
    """Whether a sheet that has been printed would now print differently."""
    return bool(hero.printed) and hero.printed != sheet_digest(game, hero, rules)


# For laying out sheets.


def emptied(blocks: Iterable[Block]) -> tuple[Block, ...]:
    """The same blocks with room for a pencil in place of every value."""
    return tuple(map(_emptied, blocks))


def _emptied(block: Block) -> Block:
    match block:
        case Stats():
            return Stats(tuple(replace(stat, value="", detail="") for stat in block.stats))
        case Table():
            return blank_rows(block, max(3, len(block.rows)))
        case Gauge():
            return Lines(1, block.label)
        case Text() if block.lead:
            return Lines(1, block.lead)
        case Columns():
            return replace(block, left=emptied(block.left), right=emptied(block.right))
    return block


def blank_rows(table: Table, count: int) -> Table:
    return replace(table, rows=(("",) * len(table.header),) * count)


def with_spare_rows(table: Table, count: int = 1) -> Table:
    """A table with empty rows at its foot, for whatever is gained in play."""
    return replace(table, rows=table.rows + blank_rows(table, count).rows)


def side_by_side(party: Sequence[Hero], rows: dict[str, list[Cell]]) -> list[Block]:
    """A column for each PC, in as many tables as it takes to keep the columns readable."""
    tables = -(-len(party) // 6)
    each = -(-len(party) // max(1, tables))
    return [
        Table(
            ("", *(hero.name for hero in party[first : first + each])),
            tuple((name, *row[first : first + each]) for name, row in rows.items() if any(row)),
        )
        for first in range(0, len(party), max(1, each))
    ]


def strong(value: object) -> Stat:
    """A table's cell in bold."""
    return Stat("", str(value))
