"""Dice as people write them: 2d6+1."""

import re
from typing import Annotated

from msgspec import Meta, Struct

from gmdesk.core import limits
from gmdesk.core.blocks import Stat
from gmdesk.core.dice import Dice, Parts
from gmdesk.core.errors import UserError
from gmdesk.core.names import fold

DiceText = Annotated[
    str,
    Meta(
        pattern=r"^(?:(?:[1-9]\d?)?[dD][1-9]\d{0,2}(?: ?[+-] ?\d{1,3})?|\d{1,3})?\Z",
        description="dice such as 1d8 or 2d4+1",
    ),
]
_TERM = re.compile(r"\s*([+-]?)\s*(?:(\d{0,9})d(\d{1,9})|(\d{1,9}))\s*")


class DiceSum(Struct, frozen=True):
    """Dice as (count, sides), with a negative count for those taken away, and a flat bonus."""

    dice: tuple[tuple[int, int], ...] = ()
    bonus: int = 0

    @property
    def mean(self) -> float:
        return self.bonus + sum(count * (sides + 1) / 2 for count, sides in self.dice)

    def roll(self, dice: Dice, title: str = "") -> int:
        total = self.bonus
        for count, sides in self.dice:
            dice.explain(title, (), "")
            total += (1 if count > 0 else -1) * dice.roll(abs(count), sides, 0)
        return total

    def __str__(self) -> str:
        terms = "".join(f"{count:+}d{sides}" for count, sides in self.dice)
        return (terms + (f"{self.bonus:+}" if self.bonus or not terms else "")).removeprefix("+")


def read_dice(text: str) -> DiceSum:
    typed = fold(text)
    dice: list[tuple[int, int]] = []
    bonus = position = 0
    while position < len(typed) or not position:
        term = _TERM.match(typed, position)
        if not term or (position and not term[1]):
            raise UserError(f"“{text[:40]}” is not a number or dice; try 3 or 2d6+1.")
        sign = -1 if term[1] == "-" else 1
        if term[3]:
            dice.append((sign * int(term[2] or 1), int(term[3])))
        else:
            bonus += sign * int(term[4])
        position = term.end()
    if sum(abs(count) for count, _ in dice) > limits.DICE:
        raise UserError(f"At most {limits.DICE} dice can be rolled at once.")
    if not all(count and 1 <= sides <= limits.DIE_SIDES for count, sides in dice):
        raise UserError(f"Roll at least one die, of 1 to {limits.DIE_SIDES:,} sides.")
    if abs(bonus) > limits.AMOUNT:
        raise UserError(f"A number here is at most {limits.AMOUNT:,}.")
    return DiceSum(tuple(dice), bonus)


def total_of(parts: Parts) -> int:
    return sum(value for _, value in parts)


def parts_text(parts: Parts) -> str:
    """How a total is made up: "STR +4, Combat +4, Force -2"."""
    return ", ".join(f"{name} {value:+}" for name, value in parts if value) or "no modifiers"


def sum_stat(label: str, parts: Parts, signed: bool = True) -> Stat:
    """A total that shows its sum on hover."""
    total = total_of(parts)
    return Stat(label, f"{total:+}" if signed else str(total), parts_text(parts))
