"""Dice as an input to the rules. Compiled with the fight engine."""

from random import Random
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

Parts = tuple[tuple[str, int], ...]

# Two of George Marsaglia's multipliers. With either, `_step` repeats after about 2 ** 62 steps.
_ROLLING: Final = 2_083_801_278
_DEALING: Final = 1_791_398_085
_LOW_HALF: Final = (1 << 32) - 1
D66: Final = 66  # not a die of 66 sides, but a d6 for the tens and a d6 for the units


def faces_from(needed: i64) -> i64:
    """How many of a d20's faces show this number or more."""
    if needed > 20:
        return 0
    if needed < 1:
        return 20
    return 21 - needed


def chance_of(needed: i64) -> float:
    """The chance that a d20 shows this number or more."""
    return float(faces_from(needed)) * 0.05


def margin_of(face: i64, bonus: i64, needed: i64, naturals: bool) -> i64:
    """By how much a d20 roll beats the number needed. Zero or more succeeds."""
    margin = face + bonus - needed
    if naturals:
        if face == 20 and margin < 0:
            return 0
        if face == 1 and margin >= 0:
            return -1
    return margin


@mypyc_attr(allow_interpreted_subclasses=True)
class Dice:
    def roll(self, count: i64, sides: i64, bonus: i64) -> i64:
        raise NotImplementedError

    def check(self, bonus: i64, needed: i64, naturals: bool) -> i64:
        """Roll a d20 and give its margin. With `naturals`, 20 always succeeds and 1 never does."""
        raise NotImplementedError

    def confirm_amount(self, title: str, amount: i64) -> i64:
        """The GM's last word on an amount that the rules have worked out."""
        return amount

    def allows(self, title: str) -> bool:
        """The GM's last word on whether something that fires by itself does so."""
        return True

    def toggle(self, key: str, label: str, hotkey: str, default: bool = False) -> bool:
        """The GM's last word on a switch that has a key of its own."""
        return default

    def confirm_weapon(self, names: dict[str, str], proposed: str) -> str:
        """The GM's last word on a choice among weapons, which are given by key."""
        return proposed

    def confirm_choice(self, title: str, names: list[str]) -> i64:
        """The GM's last word on a choice among these names, of which the first is proposed."""
        return 0

    def explain(self, title: str, parts: Parts, against: str, is_attack: bool = False) -> None:
        """Say what the next roll is for, and what its bonus is made of."""

    def last_roll_text(self) -> str:
        """The last roll, in words for the log."""
        return ""


def _step(state: i64, multiplier: i64) -> i64:
    """The next state of a multiply-with-carry generator. Its low half is the random number."""
    return (state & _LOW_HALF) * multiplier + (state >> 32)


@final
class Roller(Dice):
    """Seeded dice. Compiled or not, one seed gives one sequence.

    A forecast seeds them afresh for every fight, and `random` takes longer over that than the fight
    takes to play.
    """

    def __init__(self, seed: int | str) -> None:
        self._first: i64 = Random(seed).getrandbits(62) + 1
        self._state: i64 = self._first
        self._fight: i64 = -1  # the last that was dealt
        self._fight_state: i64 = self._first  # from which its dice began

    def deal(self, fight: i64) -> None:
        """Turn to the dice of one fight, which are the same however many the others used."""
        if fight < self._fight:
            self._fight, self._fight_state = -1, self._first
        while self._fight < fight:
            self._fight += 1
            self._fight_state = _step(self._fight_state, _DEALING)
        self._state = self._fight_state

    def die(self, sides: i64) -> i64:
        self._state = _step(self._state, _ROLLING)
        return ((self._state & _LOW_HALF) * sides >> 32) + 1

    def roll(self, count: i64, sides: i64, bonus: i64) -> i64:
        total = bonus
        for _die in range(count):
            if sides == D66:
                total += 10 * self.die(6) + self.die(6)
            else:
                total += self.die(sides)
        return total

    def check(self, bonus: i64, needed: i64, naturals: bool) -> i64:
        return margin_of(self.die(20), bonus, needed, naturals)
