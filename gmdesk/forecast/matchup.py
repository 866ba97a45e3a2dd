"""Who fights whom in a forecast, and where."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from gmdesk.campaign.lineups import muster
from gmdesk.campaign.lineups.lineup import check_headcount, groups_of
from gmdesk.campaign.maps.setting_out import where_pinned, with_positions
from gmdesk.core.engine.surroundings import NamedEntries
from gmdesk.core.errors import UserError
from gmdesk.core.game import AnyGame, CampaignStage, CampaignView
from gmdesk.core.play.naming import with_groups
from gmdesk.core.play.whereabouts import (
    armed_traps,
    exploration_of,
    map_in_play,
    prepared_map,
    with_doors,
)
from gmdesk.core.records.base import Creature
from gmdesk.core.records.fights import ENEMIES, PARTY, AnySeat
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.maps import Map
from gmdesk.core.records.opening import Opening
from gmdesk.core.records.prep import Encounter
from gmdesk.core.records.squares import Place
from gmdesk.core.rulebook import references
from gmdesk.core.rulebook.options import Rules


class Entrant(Struct, frozen=True):
    record: Creature
    seat: AnySeat
    wave: int = 0


class SetTrap(Struct, frozen=True):
    """A trap that waits at a square, or with no square, springs as the fight starts."""

    trap: Any
    poison: Any
    place: Place | None = None


class Matchup(Struct, frozen=True, kw_only=True):
    """A fight as it starts. One that is under way has a round, and lists its entrants in order.

    One with no enemies is a step of a night: some traps, or a rest.
    """

    game: AnyGame
    rules: Rules
    entrants: tuple[Entrant, ...]
    named: NamedEntries  # the poisons, monsters and conditions that their specials name
    clock: int
    round: int = 0
    turn: int = 0
    opening: Opening = Opening()
    map: Map | None = None  # with its doors as they stand
    traps: tuple[SetTrap, ...] = ()
    is_rest: bool = False

    def __post_init__(self) -> None:
        check_headcount(len(self.entrants))
        if all(each.seat.side == ENEMIES for each in self.entrants):
            raise UserError("There is no one on the party's side.")

    @property
    def is_fight(self) -> bool:
        return any(each.seat.side != PARTY for each in self.entrants)


def party_against(campaign: CampaignView, encounter: Encounter, fresh: bool = False) -> Matchup:
    """The PCs who are present, as they stand or else rested, in an encounter as it is written."""
    matchup = party_meeting(campaign, encounter, fresh)
    if not matchup.is_fight:
        raise UserError("There is no enemy to fight.")
    return matchup


def party_meeting(campaign: CampaignView, encounter: Encounter, fresh: bool = False) -> Matchup:
    """As `party_against`, for an encounter that may have no enemy in it."""
    if all(hero.absent for hero in campaign.party):
        raise UserError("No one in the party is present, so there is no fight to forecast.")
    check_headcount(sum(line.count for line in encounter.slots))
    encounter = with_positions(campaign, where_pinned(campaign, encounter))
    groups = groups_of(campaign, encounter)
    first = min((group.wave for group in groups if not group.ally), default=0)
    groups = [replace(group, wave=0) if group.wave <= first else group for group in groups]
    entrants = []
    for each in muster.cast_against(campaign, groups, encounter.hero_squares):
        record, seat = each.creature, each.seat
        if seat.monster is not None:
            seat = replace(seat, initiative=groups[int(each.key.split()[0])].initiative)
        elif fresh:
            record = campaign.game.catalogs[record.kind].fresh(record)
        entrants.append(Entrant(record, seat, each.wave))
    map_ = prepared_map(campaign, encounter)
    if map_ is not None:
        map_ = with_doors(map_, exploration_of(campaign, map_.id).doors)
    return _matchup(campaign, entrants, encounter.opening, map_, encounter.traps)


def as_it_stands(stage: CampaignStage) -> Matchup:
    """The running fight from the current turn, with the waves that are held back."""
    state, fight = stage.running, stage.fight
    entrants = [
        Entrant(who.saved(), replace(who.seat, marks=who.marks())) for who in fight.turn_order
    ]
    groups = [group for group in state.reserves for _ in range(group.count)]
    seats = with_groups(state, state.reserves).seats[len(state.seats) :]
    entrants += [
        Entrant(group.monster, replace(seat, initiative=group.initiative), group.wave)
        for seat, group in zip(seats, groups, strict=True)
    ]
    traps = () if fight.round else state.traps
    matchup = _matchup(stage.campaign, entrants, state.opening, map_in_play(stage), traps)
    if not matchup.is_fight:
        raise UserError("There is no enemy to fight.")
    return replace(matchup, clock=fight.clock, round=fight.round, turn=fight.turn)


def _matchup(
    campaign: CampaignView,
    entrants: Sequence[Entrant],
    opening: Opening,
    map_: Map | None,
    trap_ids: Iterable[str],
) -> Matchup:
    pinned = armed_traps(campaign, map_, exploration_of(campaign, map_.id)) if map_ else {}
    loose = [each for each in trap_ids if each not in pinned.values()]
    traps = [
        *(_set_trap(campaign, trap_id, place) for place, trap_id in pinned.items()),
        *(_set_trap(campaign, each, None) for each in loose if each in campaign.records(Kind.TRAP)),
    ]
    return Matchup(
        game=campaign.game,
        rules=campaign.rules,
        entrants=tuple(entrants),
        named=campaign.named_by(each.record for each in entrants),
        clock=campaign.play_state.clock,
        opening=opening,
        map=map_,
        traps=tuple(traps),
    )


def _set_trap(campaign: CampaignView, trap_id: str, place: Place | None) -> SetTrap:
    trap = campaign.records(Kind.TRAP)[trap_id]
    needs = (need for need in references.needs_of(campaign.game, trap) if need.kind is Kind.POISON)
    poison = next((campaign.records(Kind.POISON).get(need.id) for need in needs), None)
    return SetTrap(trap, poison, place)
