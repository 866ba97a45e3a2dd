"""gmdesk's own scale of difficulty. Neither game has one."""

from collections.abc import Iterable
from enum import IntEnum

from gmdesk.forecast.odds import Odds, bounds


class Rating(IntEnum):
    TRIVIAL = 0
    EASY = 1
    FAIR = 2
    HARD = 3
    DEADLY = 4
    HOPELESS = 5

    @property
    def label(self) -> str:
        return self.name.title()


# Where each rating from Easy up begins, on each measure. The worst of the four decides.
_PC_DOWN = (0.10, 0.60)
_FALLEN = (0.50, 0.50, 0.50)
_PC_DEAD = (0.02, 0.08, 0.20, 0.40)
_NO_WIN = (0.01, 0.03, 0.10, 0.35, 0.80)


def _measures(odds: Odds) -> tuple[float, ...]:
    return odds.pc_down, odds.fallen, odds.pc_dead, 1 - odds.win


def _rating(measures: Iterable[float]) -> Rating:
    scales = zip(measures, (_PC_DOWN, _FALLEN, _PC_DEAD, _NO_WIN), strict=True)
    return Rating(max(sum(measure >= step for step in steps) for measure, steps in scales))


def rating_of(odds: Odds) -> Rating:
    return _rating(_measures(odds))


def possible_ratings(odds: Odds, z: float) -> tuple[Rating, Rating]:
    """The easiest and the hardest rating that more fights could still give."""
    lows, highs = zip(*(bounds(each, odds.fights, z) for each in _measures(odds)), strict=True)
    return _rating(lows), _rating(highs)
