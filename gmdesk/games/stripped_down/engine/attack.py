"""One way to attack, with its bonuses worked in. Compiled with the fight engine."""

from functools import cache
from typing import Final, final

from mypy_extensions import i64

from gmdesk.core.engine.dice import Parts
from gmdesk.core.engine.dice_text import DiceSum, read_dice

NO_HAND: Final = -1


@final
class Attack:
    """A mode of a weapon, or a spell. `totals` sets whatever differs from these defaults."""

    def __init__(self, key: str, name: str, dice: str, extras: Parts, rank: int) -> None:
        amount = read_dice(dice or "0")
        count, sides = amount.dice[0] if amount.dice else (0, 0)
        self.key = key
        self.name = name
        self.has_amount = bool(dice)
        self.count: i64 = count
        self.sides: i64 = sides
        self.parts: Parts = (("dice bonus", amount.bonus), *extras)
        self.bonus: i64 = sum([value for _, value in self.parts])
        self.rank: i64 = rank
        self.range: i64 = 1
        self.hand: i64 = NO_HAND
        self.index: i64 = 0  # among its weapon's modes, or among the spells or thrown weapons
        self.shots: i64 = 1  # each with its own roll
        self.targets: i64 = 1  # of one roll
        self.blast: i64 = 0
        self.repeats = True
        self.bashes = False
        self.thrown = False
        self.counted = False
        self.magic = False
        self.cost: i64 = 0
        self.heals = False
        self.needs_roll = True
        self.piercing = False
        self.condition = ""
        self._shortfalls: list[float] = []  # by the number that the dice have to beat

    def harms(self) -> bool:
        return self.has_amount and not self.heals

    def most(self) -> i64:
        return self.count * self.sides + self.bonus

    def mean_past(self, shields: i64) -> float:
        """The mean damage of a hit, after shields."""
        barrier = shields - self.bonus
        if barrier >= self.count * self.sides:
            return 0.0
        mean = float(self.count * (self.sides + 1)) * 0.5 - float(barrier)
        if barrier <= self.count:
            return mean
        while len(self._shortfalls) <= barrier:
            self._shortfalls.append(_shortfall(self.count, self.sides, len(self._shortfalls)))
        return mean + self._shortfalls[barrier]

    def damage_text(self) -> str:
        dice = ((int(self.count), int(self.sides)),) if self.count else ()
        return str(DiceSum(dice, self.bonus)) if self.has_amount else ""


@cache
def _shortfall(count: int, sides: int, barrier: int) -> float:
    """By how much the dice fall short of a number on average, counting 0 when they reach it."""
    if barrier <= count:
        return 0.0
    if count == 0:
        return float(barrier)
    faces = range(1, min(sides, barrier) + 1)
    return sum([_shortfall(count - 1, sides, barrier - face) for face in faces]) / sides
