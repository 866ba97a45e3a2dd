"""One way to attack, with its bonuses worked in. Compiled with the fight engine."""

from typing import Final, final

from mypy_extensions import i64

from gmdesk.core.engine.conditions import Amount
from gmdesk.core.engine.dice import Parts
from gmdesk.core.engine.dice_text import DiceSum

NO_HAND: Final = -1


@final
class Attack:
    """A mode of a weapon. `totals` sets whatever differs from these defaults."""

    def __init__(self, key: str, name: str, dice: str, extras: Parts, rank: int) -> None:
        self.dice = Amount(dice or "0")
        self.key = key
        self.name = name
        self.has_amount = bool(dice)
        self.count: i64 = self.dice.count
        self.sides: i64 = self.dice.sides
        self.parts: Parts = (("dice bonus", self.dice.bonus), *extras)
        self.bonus: i64 = sum([value for _, value in self.parts])
        self.rank: i64 = rank
        self.range: i64 = 1
        self.hand: i64 = NO_HAND
        self.index: i64 = 0  # among its weapon's modes, or among the thrown weapons
        self.shots: i64 = 1  # each with its own roll
        self.targets: i64 = 1  # of one roll
        self.blast: i64 = 0
        self.repeats = True
        self.bashes = False
        self.thrown = False
        self.counted = False
        self.weapon = key.rpartition(" ")[0]  # the key that its modes share

    def most(self) -> i64:
        return self.count * self.sides + self.bonus

    def mean_past(self, shields: i64) -> float:
        """The mean damage of a hit, after shields."""
        return self.dice.mean_over(shields - self.bonus)

    def damage_text(self, extra: int = 0) -> str:
        dice = ((int(self.count), int(self.sides)),) if self.count else ()
        return str(DiceSum(dice, int(self.bonus) + extra)) if self.has_amount else ""
