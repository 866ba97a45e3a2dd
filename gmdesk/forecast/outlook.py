"""The forecast: a first estimate at once, refined a slice at a time."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from time import perf_counter

from msgspec import Struct, json
from msgspec.structs import replace

from gmdesk.core.clock import span_text
from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.engine.dice import Roller
from gmdesk.core.engine.simulation import BREATHER, Simulation
from gmdesk.core.text.wording import listed
from gmdesk.forecast.matchup import (
    BASIC,
    FOCUSED,
    RANGE,
    SCATTERED,
    Matchup,
    Pausing,
    simulation_of,
)
from gmdesk.forecast.odds import Odds, odds_of
from gmdesk.forecast.rating import Rating, possible_ratings, rating_of

FIGHTS = 10_000  # at most under each tactics: always within 1 point with 95 % confidence
SLICE = 0.003  # seconds between pauses
_MOST_TURNS = 30_000_000  # under each tactics; a huge fight settles for fewer than `FIGHTS`
_LEAST_FIGHTS = 2_000
_BEYOND_DOUBT = 4  # standard errors
_FIRST_BATCH, _LARGEST_BATCH = 10, 250
_ENEMIES = {
    SCATTERED: "Enemies pick targets at random.",
    FOCUSED: "Enemies gang up on whoever would fall soonest.",
}


class Forecast(Struct, frozen=True):
    """One fight's forecast."""

    by_tactics: Mapping[str, Odds]
    overall: Odds
    warnings: tuple[str, ...]
    assumed: str
    settled: bool  # no more fights will be played

    @property
    def rating(self) -> Rating:
        return rating_of(self.overall)

    @property
    def verdict(self) -> str:
        return "Stalemate" if self.overall.stalemate > 0.5 else self.rating.label

    @property
    def margin(self) -> float:
        return max(odds.margin for odds in self.by_tactics.values())


def forecast(
    matchups: Sequence[Matchup],
    tactics: Sequence[str] = RANGE,
    fights: int | None = None,
    seed: int = 0,
) -> Iterator[list[Forecast] | None]:
    """Better and better outlooks, one for each fight of a run, with None at every other pause.

    `fights` are shared among the tactics. How the work falls into slices changes no result.
    """
    simulations = {}
    for name in tactics[:fights]:
        simulations[name] = yield from simulation_of(matchups, name, seed)
    warnings = []
    for matchup in matchups:
        warnings.append((yield from futile_pairs(matchup)))  # noqa: PERF401 - it yields
    assumed = assumptions(matchups, tactics)
    total = FIGHTS * len(simulations) if fights is None else fights
    played, settled = 0, False
    while not settled:
        played = min(
            total, played + min(played or _FIRST_BATCH, _LARGEST_BATCH - played % _LARGEST_BATCH)
        )
        yield from play(list(simulations.values()), played)
        outlooks = [
            Forecast(
                {name: pooled([each], index) for name, each in simulations.items()},
                pooled(list(simulations.values()), index),
                warnings[index],
                assumed,
                settled=False,
            )
            for index in range(len(matchups))
        ]
        is_huge = any(each.turns > _MOST_TURNS for each in simulations.values())
        is_enough = is_huge or all(map(_is_plain, outlooks))
        settled = played == total or (fights is None and is_enough)
        yield [replace(each, settled=settled) for each in outlooks]


def _is_plain(outlook: Forecast) -> bool:
    """Within a point already, and far from the edge of its rating."""
    if outlook.overall.fights < _LEAST_FIGHTS or outlook.margin > 0.01:
        return False
    easiest, hardest = possible_ratings(outlook.overall, _BEYOND_DOUBT)
    return easiest == hardest


def final(steps: Iterable[list[Forecast] | None]) -> list[Forecast]:
    """Where a forecast ends, for a caller that can wait."""
    return next(step for step in steps if step and step[0].settled)


def play(simulations: Sequence[Simulation], total: int) -> Pausing[None]:
    """Bring the simulations up to this many fights between them."""
    for place, simulation in enumerate(simulations):
        share = len(range(place, total, len(simulations)))
        while simulation.fights < share:
            simulation.run(share, perf_counter() + SLICE)
            yield


def pooled(simulations: Sequence[Simulation], index: int = 0) -> Odds:
    series = [simulation.series[index] for simulation in simulations]
    return odds_of(series, sum(simulation.fights for simulation in simulations))


def futile_pairs(matchup: Matchup) -> Pausing[tuple[str, ...]]:
    """A sentence for each kind of combatant that some of its foes cannot hurt."""
    fight = yield from matchup.seated(Roller(0))
    futility = matchup.game.strategy.futility
    present = [who for who in fight.turn_order if who.left() > 0 and not who.seat.gone]
    kinds = {
        (json.encode(replace(who.record, wounds=0)), who.on_party_side): who for who in present
    }
    sentences = []
    for target in kinds.values():
        unable: dict[str, dict[str, None]] = {}  # names, by the reason
        for who in kinds.values():
            if who.on_party_side != target.on_party_side and (why := futility(fight, who, target)):
                unable.setdefault(why, {})[_named(who)] = None
        name = _named(target)
        sentences += [
            f"{listed(names)} cannot hurt {name}: {why}." for why, names in unable.items()
        ]
        yield
    return tuple(dict.fromkeys(sentences))


def _named(who: Combatant) -> str:
    """One with a condition of its own does not speak for its kind."""
    return who.name if who.effects else who.record.name


def assumptions(matchups: Sequence[Matchup], tactics: Sequence[str]) -> str:
    first = matchups[0]
    entrants = [entrant for matchup in matchups for entrant in matchup.entrants]
    if BASIC in tactics:
        said = ["Everyone makes plain attacks on the foe with the least left."]
    else:
        both = "Enemies range from scattered to focused."
        said = [
            f"Both sides use {first.game.strategy.assumed}.",
            both if len(tactics) > 1 else _ENEMIES[tactics[0]],
        ]
    special = {
        "Positions and traps are left out.": True,
        "The current turn is still to be taken.": first.round > 0,
        "A wave arrives as the one before it falls.": any(each.wave for each in entrants),
        "The hidden are safe until they act.": any(each.seat.hidden for each in entrants),
        f"{span_text(BREATHER)} pass between fights, with no healing.": len(matchups) > 1,
        "Each fight's chances count from the start of the run.": len(matchups) > 1,
    }
    return " ".join([*said, *(text for text, applies in special.items() if applies)])
