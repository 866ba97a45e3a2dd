"""An encounter's sheet: a row of boxes for each combatant, the stat blocks, and the grid."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from gmdesk.campaign.positions import with_positions
from gmdesk.core.blocks import Cell, Columns, Heading, Markdown, Table, Text, Title
from gmdesk.core.cards import card
from gmdesk.core.dice import Roller
from gmdesk.core.fight_records import AnyArrival, Seat
from gmdesk.core.game import Vitals
from gmdesk.core.labels import free_label
from gmdesk.core.library import Library
from gmdesk.core.lineup import arrivals_of, lineup_text
from gmdesk.core.pages import NOTES, strong
from gmdesk.core.prep import Encounter
from gmdesk.core.records import Creature, Entry, Kind
from gmdesk.core.squares import Square
from gmdesk.printing.parts import Board, Piece, Token

_LETTERS_MOVE = "In the tracker, a hidden creature takes the next free letter when it is revealed."


@dataclass(frozen=True)
class _Row:
    label: str
    name: str
    vitals: Vitals
    square: Square | None
    arrival: AnyArrival | None  # None for a PC


def encounter_sheet(library: Library, encounter: Encounter) -> list[Piece]:
    encounter = with_positions(library, encounter)
    arrivals = sorted(arrivals_of(library, encounter), key=lambda arrival: arrival.wave)
    rows = list(_rows(library, encounter, arrivals))
    traps = library.records(Kind.TRAP)
    entries: list[Entry] = [
        *(_credited(library, arrival.monster) for arrival in arrivals),
        *(trap for each in encounter.traps if isinstance(trap := traps.get(each), Entry)),
    ]
    return [
        Title(encounter.name, lineup_text(arrivals), "Encounter"),
        *([Markdown(encounter.notes)] if encounter.notes else []),
        *([_table(rows)] if rows else []),
        *([Text(_LETTERS_MOVE, small=True)] if any(each.hidden for each in arrivals) else []),
        *stat_blocks(library, with_brought(library, entries)),
        *(_board(encounter, rows) if encounter.grid else []),
        NOTES,
    ]


def with_brought(library: Library, entries: list[Entry]) -> list[Entry]:
    """The entries, and whatever they bring with them, such as a trap's poison."""
    links = (link for entry in entries for link in library.game.pages().brings(entry))
    brought = (library.records(link.kind).get(link.id) for link in links)
    return _distinct([*entries, *(each for each in brought if isinstance(each, Entry))])


def stat_blocks(library: Library, entries: list[Entry]) -> list[Piece]:
    """Cards, two abreast."""
    cards = [tuple(card(library.game, entry, library.rules)) for entry in entries] + [()]
    return [Columns(cards[n], cards[n + 1], boxed=True) for n in range(0, len(entries), 2)]


def _credited(library: Library, monster: Creature) -> Creature:
    """A built-in monster that the encounter has changed is no longer its author's."""
    is_as_listed = monster == library.records(Kind.MONSTER).get(monster.id)
    return monster if is_as_listed else replace(monster, origin="own")


def _distinct(entries: list[Entry]) -> list[Entry]:
    return [entry for index, entry in enumerate(entries) if entry not in entries[:index]]


def _rows(library: Library, encounter: Encounter, arrivals: list[AnyArrival]) -> Iterator[_Row]:
    """With the letters and numbers that the tracker would give."""
    game, labels = library.game, set[str]()
    fight = game.new_fight(library.rules, Roller(0), None)

    def row(creature: Creature, name: str, at: Square | None, arrival: AnyArrival | None) -> _Row:
        label = free_label(labels, bool(arrival and arrival.hidden))
        labels.add(label)
        return _Row(
            label, name, game.vitals(fight, fight.enlist(creature, Seat(id=label))), at, arrival
        )

    for hero in library.party:
        if not hero.absent:
            fresh = game.catalogs[Kind.CHARACTER].fresh(hero)
            yield row(fresh, hero.name, encounter.hero_squares.get(hero.id), None)
    names = [arrival.monster.name for arrival in arrivals for _ in range(arrival.count)]
    numbers = dict.fromkeys(names, 0)
    for arrival in arrivals:
        name = arrival.monster.name
        for index in range(arrival.count):
            numbers[name] += 1
            numbered = f"{name} {numbers[name]}" if names.count(name) > 1 else name
            square = arrival.squares[index] if index < len(arrival.squares) else None
            yield row(arrival.monster, numbered, square, arrival)


def _table(rows: list[_Row]) -> Table:
    first = rows[0].vitals
    reserve = next(
        (gauge.label for row in rows if row.arrival for gauge in row.vitals.reserves), ""
    )

    def cells(row: _Row) -> tuple[Cell, ...]:
        arrival, vitals = row.arrival, row.vitals
        marks = (
            {"hidden": arrival.hidden, "ally": arrival.ally, f"wave {arrival.wave}": arrival.wave}
            if arrival
            else {}
        )
        about = ", ".join(mark for mark, is_on in marks.items() if is_on)
        name = strong(row.name + (f" ({about})" if about else "")) if arrival else row.name
        reserves = [vitals.reserves[0] if vitals.reserves else ""] if reserve else []
        return strong(row.label), "", name, vitals.defense, vitals.health, *reserves, ""

    header = ("", "Init", "Who", first.defense.label, first.health.label)
    longest = max(row.vitals.health.total for row in rows)
    health = 4.2 if longest <= 10 else 7.4 if reserve else 9.5
    return Table(
        (*header, *([reserve] if reserve else []), "Conditions"),
        tuple(map(cells, rows)),
        (0.6, 1.1, 4.2, 1.1, health, *([3.6] if reserve else []), 2.6 if longest > 10 else 4.5),
    )


def _board(encounter: Encounter, rows: list[_Row]) -> list[Piece]:
    assert encounter.grid is not None
    tokens = tuple(
        Token(row.label, row.square, friendly=True)
        if row.arrival is None
        else Token(row.label, row.square, row.arrival.ally, row.arrival.hidden)
        for row in rows
        if row.square is not None
    )
    key = "Hollow tokens are the party's side, solid ones enemies, and dashed ones hidden."
    size = f"{encounter.grid.width} x {encounter.grid.height} squares"
    return [Heading("Grid"), Board(encounter.grid, tokens), Text(key, size, small=True)]
