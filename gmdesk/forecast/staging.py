"""Setting a matchup up on the game's engine, ready to be played many times."""

from collections.abc import Generator, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from gmdesk.core.engine.behaviour import ReadyCue
from gmdesk.core.engine.combatant import ANYONE, AS_WRITTEN, WEAKEST
from gmdesk.core.engine.dice import Dice, Roller
from gmdesk.core.engine.fight import Fight
from gmdesk.core.engine.simulated_fight import SimulatedFight, Wave
from gmdesk.core.engine.simulation import Simulation
from gmdesk.core.engine.surroundings import Surroundings
from gmdesk.core.play.grounds import lay_ground
from gmdesk.core.records.fights import LogLine
from gmdesk.forecast.matchup import Matchup

ResultT = TypeVar("ResultT")
Pausing = Generator[None, None, ResultT]  # yields wherever the window may have a turn

DEFAULT, SCATTERED, FOCUSED, BASIC = TACTICS = "default", "scattered", "focused", "basic"
_ENEMIES_GO_FOR = {SCATTERED: ANYONE, FOCUSED: WEAKEST}
_SEATS_A_PAUSE = 12


def seated(matchup: Matchup, dice: Dice, log: list[LogLine] | None = None) -> Pausing[Fight[Any]]:
    """The game's engine with everyone in it. A wave is in the order, but gone until its cue."""
    fight: Fight[Any] = matchup.game.new_fight(matchup.rules, dice, log)
    fight.surroundings = Surroundings(matchup.named)
    fight.clock, fight.round, fight.turn = matchup.clock, matchup.round, matchup.turn
    fight.ambush = matchup.opening.ambush
    for count, entrant in enumerate(matchup.entrants, 1):
        who = fight.enlist(entrant.record, entrant.seat)
        who.lurking = entrant.seat.hidden and not entrant.seat.in_fog
        who.is_waiting = entrant.wave > 0
        who.gone = who.gone or who.is_waiting
        who.update_standing()
        fight.turn_order.append(who)
        if count % _SEATS_A_PAUSE == 0:
            yield
    fight.form_sides()
    places = [each.place for each in matchup.traps if each.place is not None]
    lay_ground(fight, matchup.map, matchup.opening.distance, places)
    return fight


def simulated(
    matchup: Matchup, dice: Dice, log: list[LogLine] | None = None
) -> Pausing[SimulatedFight]:
    fight = yield from seated(matchup, dice, log)
    start = yield from seated(matchup, dice)
    members: dict[int, list[Any]] = {}
    for who, entrant in zip(fight.turn_order, matchup.entrants, strict=True):
        members.setdefault(entrant.wave, []).append(who)
    cues = [matchup.opening.cue_of(wave) for wave in sorted(members) if wave]
    waves = [Wave(members[cue.wave], ReadyCue(cue)) for cue in cues]
    made = SimulatedFight(fight, start, waves)
    made.pinned_traps = [(each.trap, each.poison) for each in matchup.traps if each.place]
    made.opening_traps = [(each.trap, each.poison) for each in matchup.traps if not each.place]
    made.is_rest = matchup.is_rest
    return made


def simulation_of(
    matchups: Sequence[Matchup], tactics: str = DEFAULT, seed: int = 0
) -> Pausing[Simulation]:
    """One fight, or a run of them with the same party."""
    dice, series = Roller(seed), []
    # The same objects in every fight, so that none has to be loaded again.
    party = {each.seat.id: each.record for each in matchups[0].entrants if not each.seat.monster}
    for matchup in matchups:
        entrants = (replace(e, record=party.get(e.seat.id, e.record)) for e in matchup.entrants)
        played = as_played(replace(matchup, entrants=tuple(entrants)), tactics)
        series.append((yield from simulated(played, dice)))
        yield
    return simulation_with(series, matchups[0], tactics, dice, seed)


def simulation_with(
    series: list[SimulatedFight], first: Matchup, tactics: str, dice: Roller, seed: int
) -> Simulation:
    strategy = first.game.strategy
    chooser = strategy.basic if tactics == BASIC else strategy.sensible
    choices = Roller(f"{seed} choices")
    return Simulation(series, chooser(choices, _ENEMIES_GO_FOR.get(tactics, AS_WRITTEN)), dice)


def as_played(matchup: Matchup, tactics: str) -> Matchup:
    """A matchup without what these tactics leave out: the yardstick has no places or traps."""
    if tactics != BASIC:
        return matchup
    return replace(matchup, map=None, traps=(), opening=replace(matchup.opening, distance=1))
