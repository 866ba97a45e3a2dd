"""An encounter's sheet: a row of boxes for each combatant, the stat blocks, and the grid."""

from msgspec.structs import replace

from gmdesk.campaign.lineups.lineup import groups_of, lineup_text
from gmdesk.campaign.lineups.muster import Recruit, cast_of
from gmdesk.campaign.prep.opening_text import opening_text
from gmdesk.core.blocks import Cell, Columns, Heading, Markdown, Table, Text, Title
from gmdesk.core.engine.dice import Roller
from gmdesk.core.game import CampaignView
from gmdesk.core.play.vitals import Vitals
from gmdesk.core.records.base import Creature, Entry, Hero
from gmdesk.core.records.fights import PARTY, Seat
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Encounter
from gmdesk.core.rulebook.cards import card
from gmdesk.core.rulebook.references import needs_of
from gmdesk.core.rulebook.sheets import NOTES, strong
from gmdesk.printing.maps import encounter_figure
from gmdesk.printing.parts import Piece

_LETTERS_MOVE = "On screen, a hidden creature takes the next free letter when it is revealed."


def encounter_sheet(campaign: CampaignView, encounter: Encounter) -> list[Piece]:

    groups = sorted(groups_of(campaign, encounter), key=lambda group: group.wave)
    cast = cast_of(campaign, encounter)
    traps, opening = campaign.records(Kind.TRAP), opening_text(encounter)
    entries: list[Entry] = [
        *(_credited(campaign, group.monster) for group in groups),
        *(trap for each in encounter.traps if isinstance(trap := traps.get(each), Entry)),
    ]
    lineup = lineup_text(groups)
    return [
        Title(encounter.name, "" if lineup == encounter.name else lineup, "Encounter"),
        *([Markdown(encounter.notes)] if encounter.notes else []),
        *([Text(opening, lead="How it unfolds")] if opening else []),
        *([_table(campaign, cast)] if cast else []),
        *([Text(_LETTERS_MOVE, small=True)] if any(each.hidden for each in groups) else []),
        *stat_blocks(campaign, with_brought(campaign, entries)),
        *_board(campaign, encounter),
        NOTES,
    ]


def with_brought(campaign: CampaignView, entries: list[Entry]) -> list[Entry]:
    """The entries, and whatever they bring with them, such as a trap's poison."""
    links = (link for entry in entries for link in needs_of(campaign.game, entry))
    brought = (campaign.records(link.kind).get(link.id) for link in links)
    return _distinct([*entries, *(each for each in brought if isinstance(each, Entry))])


def stat_blocks(campaign: CampaignView, entries: list[Entry]) -> list[Piece]:
    """Cards, two abreast."""
    cards = [tuple(card(campaign.game, entry, campaign.rules)) for entry in entries] + [()]
    return [Columns(cards[n], cards[n + 1], boxed=True) for n in range(0, len(entries), 2)]


def _credited(campaign: CampaignView, monster: Creature) -> Creature:
    """A monster as its card has it: unhurt, and with the right credit.

    A built-in monster that the encounter has changed is no longer its author's.
    """
    monster = replace(monster, wounds=0)  # a survivor's are in its row, and not on its card
    is_as_listed = monster == campaign.records(Kind.MONSTER).get(monster.id)
    return monster if is_as_listed else replace(monster, origin="own")


def _distinct(entries: list[Entry]) -> list[Entry]:
    return [entry for index, entry in enumerate(entries) if entry not in entries[:index]]


def _vitals(campaign: CampaignView, cast: list[Recruit]) -> list[Vitals]:
    """Each one's row as the Combat pane would show it, but with the PCs unhurt."""
    game = campaign.game
    fight = game.new_fight(campaign.rules, Roller(0), None)
    creatures = (
        each.seat.monster or game.catalogs[each.creature.kind].fresh(each.creature) for each in cast
    )
    return [game.vitals(fight, fight.enlist(each, Seat(id=each.id))) for each in creatures]


def _name(member: Recruit) -> Cell:
    if isinstance(member.creature, Hero):
        return member.name
    marks = {
        "hidden": member.seat.hidden,
        "ally": member.seat.side == PARTY,
        f"wave {member.wave}": member.wave,
    }
    about = ", ".join(mark for mark, is_on in marks.items() if is_on)
    return strong(f"{member.name} ({about})" if about else member.name)


def _table(campaign: CampaignView, cast: list[Recruit]) -> Table:
    rows = list(zip(cast, _vitals(campaign, cast), strict=True))
    first = rows[0][1]
    of_monsters = (vitals for member, vitals in rows if not isinstance(member.creature, Hero))
    reserve = next((gauge.label for vitals in of_monsters for gauge in vitals.resources), "")

    def cells(member: Recruit, vitals: Vitals) -> tuple[Cell, ...]:
        reserves = [vitals.resources[0] if vitals.resources else ""] if reserve else []
        label = strong(member.seat.label)
        return label, "", _name(member), vitals.defense, vitals.health, *reserves, ""

    header = ("", "Init", "Who", first.defense.label, first.health.label)
    longest = max(vitals.health.total for _, vitals in rows)
    health = 4.2 if longest <= 10 else 7.4 if reserve else 9.5
    return Table(
        (*header, *([reserve] if reserve else []), "Conditions"),
        tuple(cells(*row) for row in rows),
        (0.6, 1.1, 4.2, 1.1, health, *([3.6] if reserve else []), 2.6 if longest > 10 else 4.5),
    )


def _board(campaign: CampaignView, encounter: Encounter) -> list[Piece]:
    figure = encounter_figure(campaign, encounter)
    if figure is None:
        return []
    key = "Hollow tokens are the party's side, solid ones enemies, and dashed ones hidden."
    size = f"{figure.board.grid} squares"
    return [Heading(figure.board.map.name or "Grid"), figure, Text(key, size, small=True)]
