"""One way to attack, with its bonuses worked in. Compiled with the fight engine."""

from typing import Final, final

from mypy_extensions import i64

from gmdesk.core.dice import Parts
from gmdesk.core.dice_text import DiceSum, read_dice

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

    def damage_text(self) -> str:
        dice = ((int(self.count), int(self.sides)),) if self.count else ()
        return str(DiceSum(dice, self.bonus)) if self.has_amount else ""
