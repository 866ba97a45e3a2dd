"""The forecast: a first estimate at once, refined a slice at a time."""

from collections.abc import Iterable, Iterator, Sequence
from time import perf_counter

from msgspec import Struct
from msgspec.structs import replace

from gmdesk.core.engine.map_ground import MapGround
from gmdesk.core.engine.simulation import Simulation
from gmdesk.forecast.caveats import Caveats, assumptions, caveats_of
from gmdesk.forecast.matchup import Matchup
from gmdesk.forecast.odds import Odds, odds_of
from gmdesk.forecast.rating import Rating, possible_ratings, rating_of
from gmdesk.forecast.staging import DEFAULT, Pausing, ResultT, simulation_of

FIGHTS = 10_000  # at most: always within 1 point with 95 % confidence
SLICE = 0.003  # seconds between pauses
_MOST_TURNS = 30_000_000  # a huge fight settles for fewer than `FIGHTS`
_TURN_ON_A_MAP = 12  # costs as much as this many without one
_LEAST_FIGHTS = 2_000
_BEYOND_DOUBT = 4  # standard errors
_FIRST_BATCH, _LARGEST_BATCH = 10, 250


class Forecast(Struct, frozen=True):
    """One fight's forecast. In a run, its chances count from the start of the run."""

    odds: Odds
    caveats: Caveats
    assumed: str
    settled: bool  # no more fights will be played
    # In a run, the shares of their health and their uses with which the PCs go on from here.
    health_at_first: float = 1
    health: float = 0
    uses: float | None = None  # None if they have none
    fallen_here: float = 0  # the share of the PCs who drop in this fight, when it is reached

    @property
    def rating(self) -> Rating:
        return rating_of(self.odds)

    @property
    def verdict(self) -> str:
        return "Stalemate" if self.odds.stalemate > 0.5 else self.rating.label


def forecast(
    matchups: Sequence[Matchup],
    tactics: str = DEFAULT,
    fights: int | None = None,
    seed: int = 0,
    first_aid: bool = False,
) -> Iterator[list[Forecast] | None]:
    """Better and better forecasts, one for each fight of a run, with None at every other pause.

    How the work falls into slices changes no result.
    """
    simulation = yield from simulation_of(matchups, tactics, seed)
    simulation.has_first_aid = first_aid
    caveats = []
    for matchup in matchups:
        caveats.append((yield from caveats_of(matchup, tactics)))  # noqa: PERF401 - it yields
    assumed = assumptions(matchups, tactics, first_aid)
    total = FIGHTS if fights is None else fights
    played, settled = 0, False
    while not settled:
        # A run of a stated length needs few reports, and each costs as much as some fights.
        most = _LARGEST_BATCH if fights is None else max(_LARGEST_BATCH, played // 4)
        played = min(total, played + min(played or _FIRST_BATCH, most - played % _LARGEST_BATCH))
        yield from play(simulation, played)
        found = [
            Forecast(odds_of(each, played), its_caveats, assumed, False, *_left(simulation, place))
            for place, (each, its_caveats) in enumerate(
                zip(simulation.series, caveats, strict=True)
            )
        ]
        is_enough = work_of(simulation) > _MOST_TURNS or all(map(_is_plain, found))
        settled = played == total or (fights is None and is_enough)
        yield [replace(each, settled=settled) for each in found]


def _left(simulation: Simulation, place: int) -> tuple[float, float, float | None, float]:
    """The last four fields of a fight's `Forecast`."""
    step = simulation.series[place]
    heroes = [who for who in simulation.series[0].start.turn_order if who.is_hero]
    health = max(1, sum(int(who.limit) for who in heroes))
    uses, runs = sum(int(who.uses_today()) for who in heroes), max(1, int(step.wins))
    return (
        sum(int(who.left()) for who in heroes) / health,
        int(step.health_left) / (health * runs),
        min(1, int(step.uses_left) / (uses * runs)) if uses else None,
        int(step.own_drops) / max(1, len(heroes) * int(step.played)),
    )


def _is_plain(found: Forecast) -> bool:
    """Whether a forecast is within a point already, and far from the edge of its rating."""
    if found.odds.fights < _LEAST_FIGHTS or found.odds.margin > 0.01:
        return False
    easiest, hardest = possible_ratings(found.odds, _BEYOND_DOUBT)
    return easiest == hardest


def final(steps: Iterable[list[Forecast] | None]) -> list[Forecast]:
    """Where a forecast ends, for a caller that can wait."""
    return next(step for step in steps if step and step[0].settled)


def finished(steps: Pausing[ResultT]) -> ResultT:
    """What a job that pauses gives, for a caller that can wait."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            result: ResultT = end.value
            return result


def play(simulation: Simulation, fights: int) -> Pausing[None]:
    """Bring a simulation up to this many fights."""
    while simulation.fights < fights:
        simulation.run(fights, perf_counter() + SLICE)
        yield


def work_of(simulation: Simulation) -> int:
    """The work done so far, in turns without a map. Limits are set in it, and never in time."""
    has_map = any(isinstance(each.fight.ground, MapGround) for each in simulation.series)
    return simulation.turns * (_TURN_ON_A_MAP if has_map else 1)
