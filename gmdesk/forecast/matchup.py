"""Who fights whom in a forecast, and the simulation that plays it."""

from collections.abc import Generator, Sequence
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from gmdesk.campaign.lineups import muster
from gmdesk.campaign.lineups.lineup import check_headcount, groups_of
from gmdesk.core.engine.dice import Dice, Roller
from gmdesk.core.engine.fight import Fight
from gmdesk.core.engine.simulation import SimulatedFight, Simulation
from gmdesk.core.engine.surroundings import NamedEntries, Surroundings
from gmdesk.core.errors import UserError
from gmdesk.core.game import AnyGame, CampaignStage, CampaignView
from gmdesk.core.play.naming import with_groups
from gmdesk.core.records.base import Creature
from gmdesk.core.records.fights import ENEMIES, PARTY, AnyMonsterGroup, AnySeat, LogLine
from gmdesk.core.records.prep import Encounter, EncounterLine
from gmdesk.core.rulebook.options import Rules

ResultT = TypeVar("ResultT")
Pausing = Generator[None, None, ResultT]  # yields wherever the window may have a turn

BASIC, SCATTERED, FOCUSED = "basic", "scattered", "focused"
RANGE = (SCATTERED, FOCUSED)
_SEATS_A_PAUSE = 12


class Entrant(Struct, frozen=True):
    record: Creature
    seat: AnySeat
    wave: int = 0


class Matchup(Struct, frozen=True):
    """A fight as it starts. One that is under way has a round, and lists its entrants in order."""

    game: AnyGame
    rules: Rules
    entrants: tuple[Entrant, ...]
    named: NamedEntries  # the poisons, monsters and conditions that their specials name
    clock: int
    round: int = 0
    turn: int = 0

    def __post_init__(self) -> None:
        check_headcount(len(self.entrants))
        if all(each.seat.side == PARTY for each in self.entrants):
            raise UserError("There is no enemy to fight.")
        if all(each.seat.side == ENEMIES for each in self.entrants):
            raise UserError("There is no one on the party's side.")

    def seated(self, dice: Dice, log: list[LogLine] | None = None) -> Pausing[Fight[Any]]:
        fight: Fight[Any] = self.game.new_fight(self.rules, dice, log)
        fight.surroundings = Surroundings(self.named)
        fight.clock, fight.round, fight.turn = self.clock, self.round, self.turn
        for count, entrant in enumerate(self.entrants, 1):
            who = fight.enlist(entrant.record, entrant.seat)
            who.lurking = entrant.seat.hidden
            who.gone = who.gone or entrant.wave > 0
            who.update_standing()
            fight.turn_order.append(who)
            if count % _SEATS_A_PAUSE == 0:
                yield
        fight.form_sides()
        return fight

    def simulated(self, dice: Dice, log: list[LogLine] | None = None) -> Pausing[SimulatedFight]:
        fight = yield from self.seated(dice, log)
        start = yield from self.seated(dice)
        waves: dict[int, list[Any]] = {}
        for who, entrant in zip(fight.turn_order, self.entrants, strict=True):
            waves.setdefault(entrant.wave, []).append(who)
        return SimulatedFight(fight, start, [waves[wave] for wave in sorted(waves) if wave])


def party_against(
    campaign: CampaignView, groups: Sequence[AnyMonsterGroup], fresh: bool = False
) -> Matchup:
    """The PCs who are present, as they stand or else rested, against a line-up."""
    if all(hero.absent for hero in campaign.party):
        raise UserError("No one in the party is present, so there is no fight to forecast.")
    catalogs = campaign.game.catalogs
    first = min((group.wave for group in groups if not group.ally), default=0)
    groups = [replace(group, wave=max(0, group.wave - first)) for group in groups]
    entrants = tuple(
        Entrant(
            catalogs[each.creature.kind].fresh(each.creature)
            if fresh and each.seat.monster is None
            else each.creature,
            each.seat,
            each.wave,
        )
        for each in muster.cast_against(campaign, groups, {})
    )
    return Matchup(
        campaign.game,
        campaign.rules,
        entrants,
        campaign.named_by(each.record for each in entrants),
        campaign.play_state.clock,
    )


def party_against_slots(
    campaign: CampaignView, slots: Sequence[EncounterLine], fresh: bool = False
) -> Matchup:
    return party_against(campaign, groups_of(campaign, Encounter(slots=tuple(slots))), fresh)


def as_it_stands(stage: CampaignStage) -> Matchup:
    """The running fight from the current turn, with the waves that are held back."""
    state, fight = stage.running, stage.fight
    seated = [
        Entrant(who.saved(), replace(who.seat, marks=who.marks())) for who in fight.turn_order
    ]
    waves = [group.wave for group in state.reserves for _ in range(group.count)]
    seats = with_groups(state, state.reserves).seats[len(state.seats) :]
    held_back = [
        Entrant(seat.monster, seat, wave)
        for seat, wave in zip(seats, waves, strict=True)
        if seat.monster
    ]
    entrants = (*seated, *held_back)
    return Matchup(
        stage.campaign.game,
        stage.rules,
        entrants,
        stage.campaign.named_by(each.record for each in entrants),
        fight.clock,
        fight.round,
        fight.turn,
    )


def simulation_of(matchups: Sequence[Matchup], tactics: str, seed: int = 0) -> Pausing[Simulation]:
    """One fight, or a run of them with the same party."""
    strategy = matchups[0].game.strategy
    dice = Roller(f"{seed} {tactics}")
    series = []
    for matchup in matchups:
        series.append((yield from matchup.simulated(dice)))
        yield
    chooser = strategy.basic if tactics == BASIC else strategy.sensible
    return Simulation(series, chooser(tactics != SCATTERED, Roller(f"{seed} choices")))
