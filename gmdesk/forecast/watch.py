"""One of a forecast's fights, played again with its log, for the GM to watch turn by turn."""

from typing import Any, Literal

from msgspec import Struct

from gmdesk.campaign.maps.board import health_share
from gmdesk.core.engine.dice import Dice, Roller, margin_of
from gmdesk.core.engine.fight import Fight
from gmdesk.core.engine.map_ground import MapGround
from gmdesk.core.engine.simulated_fight import SimulatedFight
from gmdesk.core.play.whereabouts import with_doors
from gmdesk.core.records.fights import LogLine
from gmdesk.core.records.maps import Door, Map
from gmdesk.core.records.squares import Square
from gmdesk.forecast.matchup import Matchup
from gmdesk.forecast.playing import play, work_of
from gmdesk.forecast.staging import DEFAULT, Pausing, simulated, simulation_of, simulation_with

Luck = Literal["lucky", "typical", "worst"]
_FIGHTS = 201  # that the three are picked from
_MOST_WORK = 500_000  # turns
_SHARES: dict[Luck, float] = {
    "lucky": 0.02,
    "typical": 0.5,
    "worst": 1,
}  # of those that went better


class Glimpse(Struct, frozen=True):
    """A combatant at one moment."""

    id: str
    label: str
    name: str
    friendly: bool
    left: int
    limit: int
    standing: bool
    conditions: tuple[str, ...]
    square: Square | None


class Moment(Struct, frozen=True):
    """How a fight stands after one turn, and what happened in that turn."""

    round: int
    actor: str  # an id, or nothing as the fight opens
    lines: tuple[str, ...]
    figures: tuple[Glimpse, ...]
    map: Map | None


class _SpokenDice(Dice):
    """A roller's dice, which can also say what they showed."""

    def __init__(self, roller: Roller) -> None:
        self._roller, self._last = roller, ""

    def roll(self, count: int, sides: int, bonus: int) -> int:
        return self._roller.roll(count, sides, bonus)

    def check(self, bonus: int, needed: int, naturals: bool) -> int:
        face = self._roller.die(20)
        self._last = f"{face}{bonus:+} = {face + bonus}" if bonus else str(face)
        return margin_of(face, bonus, needed, naturals)

    def last_roll_text(self) -> str:
        return self._last


def watched(matchup: Matchup, luck: Luck, seed: int = 0) -> Pausing[list[Moment]]:
    """The moments of a lucky, a typical or the worst of the forecast's first fights."""
    simulation = yield from simulation_of([matchup], seed=seed)
    costs: list[float] = []
    while len(costs) < _FIGHTS and work_of(simulation) < _MOST_WORK:
        yield from play(simulation, len(costs) + 1)
        costs.append(_cost(simulation.series[0]))
    best_first = sorted(range(len(costs)), key=costs.__getitem__)
    return (yield from replayed(matchup, best_first[round(_SHARES[luck] * (len(costs) - 1))], seed))


def _cost(played: SimulatedFight) -> float:
    """What a fight cost the party: a defeat most, then deaths, drops and wounds."""
    each = (4 * who.dead + 2 * who.dropped + 1 - health_share(who) for who in played.heroes)
    return sum(each) + (0 if played.is_won() else 1000)


def replayed(matchup: Matchup, number: int, seed: int = 0) -> Pausing[list[Moment]]:
    """The moments of the forecast's fight with this number."""
    roller = Roller(seed)
    log: list[LogLine] = []
    played = yield from simulated(matchup, _SpokenDice(roller), log)
    simulation = simulation_with([played], matchup, DEFAULT, roller, seed)
    simulation.fights = number
    fight, is_on = played.fight, simulation.begin()
    moments = [_moment(matchup, fight, 0, "", log)]
    while is_on:
        round_, actor = fight.round, fight.turn_order[fight.turn]
        is_on = played.play_turn(simulation.tactics)
        if not is_on:
            fight.conclude()
        if log:
            moments.append(_moment(matchup, fight, round_, actor.id, log))
        yield
    return moments


def _moment(
    matchup: Matchup, fight: Fight[Any], round_: int, actor: str, log: list[LogLine]
) -> Moment:
    """The fight as it stands, with the lines of the log, which is then emptied."""
    ground = fight.ground if isinstance(fight.ground, MapGround) else None
    figures = tuple(
        Glimpse(
            id=who.id,
            label=who.seat.label or "+",
            name=who.name,
            friendly=who.on_party_side,
            left=who.left(),
            limit=who.limit,
            standing=who.standing,
            conditions=("Dead",) if who.dead else tuple(each.name for each in who.effects),
            square=ground.square_of(who) if ground else None,
        )
        for who in fight.turn_order
        if not who.gone
    )
    map_ = matchup.map
    if map_ is not None and ground is not None and ground.opened:
        opened = ground.paths.opened_doors(ground.opened)
        map_ = with_doors(map_, tuple(Door(at=door.at, open=True) for door in opened))
    lines = tuple(line.text for line in log)
    log.clear()
    return Moment(round_, actor, lines, figures, map_)
