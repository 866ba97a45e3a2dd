"""gmdesk's own scale of difficulty. Neither game has one."""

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


# The chance at which each rating from Easy up begins. The worst of the three decides.
PC_DOWN = (0.10, 0.60)
PC_DEAD = (0.03, 0.10, 0.25, 0.50)
NO_WIN = (0.01, 0.03, 0.10, 0.35, 0.80)


def _rating(pc_down: float, pc_dead: float, no_win: float) -> Rating:
    scales = ((pc_down, PC_DOWN), (pc_dead, PC_DEAD), (no_win, NO_WIN))
    return Rating(max(sum(chance >= step for step in steps) for chance, steps in scales))


def rating_of(odds: Odds) -> Rating:
    return _rating(odds.pc_down, odds.pc_dead, 1 - odds.win)


def possible_ratings(odds: Odds, z: float) -> tuple[Rating, Rating]:
    """The easiest and the hardest rating that more fights could still give."""
    chances = (odds.pc_down, odds.pc_dead, 1 - odds.win)
    lows, highs = zip(*(bounds(chance, odds.fights, z) for chance in chances), strict=True)
    return _rating(*lows), _rating(*highs)
