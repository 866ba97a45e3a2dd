"""The one grammar of dice as people write them: 2d6+1, d66, d% and 3d6*10."""

import re
from typing import Annotated

from msgspec import Meta, Struct

from gmdesk.core import limits
from gmdesk.core.blocks import Stat
from gmdesk.core.engine.dice import D66, Dice, Parts
from gmdesk.core.errors import UserError
from gmdesk.core.text.names import fold

# One kind of die and a bonus, as it stands in a sentence: "2d6", "d8 + 1".
DICE = r"[0-9]{0,3}[dD][0-9]{1,3}(?: ?[+-] ?[0-9]{1,3}(?![0-9dD]))?"
# What a record's field of dice takes.
DiceText = Annotated[
    str,
    Meta(
        pattern=r"^(?:(?:[1-9]\d?)?[dD][1-9]\d{0,2}(?: ?[+-] ?\d{1,3})?|\d{1,3})?\Z",
        description="dice such as 1d8 or 2d4+1",
    ),
]
_TERM = re.compile(
    r"\s*(?P<sign>[+-]?)\s*(?:(?P<count>\d{0,9})d(?P<sides>\d{1,9}|%)|(?P<number>\d{1,9}))"
    r"\s*(?:[*x\u00d7]\s*(?P<times>\d{1,9})\s*)?"
)


class DiceSum(Struct, frozen=True):
    """Dice as (count, sides), with a negative count for those taken away, and a flat bonus."""

    dice: tuple[tuple[int, int], ...] = ()
    bonus: int = 0
    times: int = 1  # multiplies the dice, and not the bonus

    @property
    def mean(self) -> float:
        rolled = sum(count * _mean_face(sides) for count, sides in self.dice)
        return rolled * self.times + self.bonus

    def roll(self, dice: Dice, title: str = "") -> int:
        total = self.bonus
        for count, sides in self.dice:
            dice.explain(title, (), "")
            total += (1 if count > 0 else -1) * dice.roll(abs(count), sides, 0) * self.times
        return total

    def __str__(self) -> str:
        times = f"*{self.times}" if self.times != 1 else ""
        terms = "".join(f"{count:+}d{sides}{times}" for count, sides in self.dice)
        return (terms + (f"{self.bonus:+}" if self.bonus or not terms else "")).removeprefix("+")


def _mean_face(sides: int) -> float:
    return 11 * 3.5 if sides == D66 else (sides + 1) / 2


def read_dice(text: str) -> DiceSum:
    """A sum of dice and numbers, or an error that says what is wrong with it."""
    typed = fold(text)
    dice: list[tuple[int, int]] = []
    multipliers = set()
    bonus = position = 0
    while position < len(typed) or not position:
        term = _TERM.match(typed, position)
        if not term or (position and not term["sign"]):
            raise UserError(f"“{text[:40]}” is not a number or dice; try 3 or 2d6+1.")
        sign = -1 if term["sign"] == "-" else 1
        times = int(term["times"] or 1)
        if term["sides"]:
            sides = 100 if term["sides"] in ("%", "00") else int(term["sides"])
            dice.append((sign * int(term["count"] or 1), sides))
            multipliers.add(times)
        else:
            bonus += sign * int(term["number"]) * times
        position = term.end()
    if len(multipliers) > 1:
        raise UserError("Dice that are multiplied by different numbers must be rolled apart.")
    found = DiceSum(tuple(dice), bonus, multipliers.pop() if multipliers else 1)
    _check_limits(found)
    return found


def _check_limits(found: DiceSum) -> None:
    if sum(abs(count) for count, _ in found.dice) > limits.DICE:
        raise UserError(f"At most {limits.DICE} dice can be rolled at once.")
    if not all(count and 1 <= sides <= limits.DIE_SIDES for count, sides in found.dice):
        raise UserError(f"Roll at least one die, of 1 to {limits.DIE_SIDES:,} sides.")
    if max(abs(found.bonus), found.times) > limits.AMOUNT:
        raise UserError(f"A number here is at most {limits.AMOUNT:,}.")


def total_of(parts: Parts) -> int:
    return sum(value for _, value in parts)


def parts_text(parts: Parts) -> str:
    """How a total is made up: "STR +4, Combat +4, Force -2"."""
    return ", ".join(f"{name} {value:+}" for name, value in parts if value) or "no modifiers"


def sum_stat(label: str, parts: Parts, signed: bool = True) -> Stat:
    """A total that shows its sum on hover."""
    total = total_of(parts)
    return Stat(label, f"{total:+}" if signed else str(total), parts_text(parts))
