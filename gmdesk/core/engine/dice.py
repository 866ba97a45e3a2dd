"""Dice as an input to the rules. Compiled with the fight engine."""

from hashlib import shake_128
from random import Random
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

Parts = tuple[tuple[str, int], ...]

# Every usual die divides 240, so one random byte below it makes one fair roll.
_FAIR_BYTES: Final = 240

_BATCH: Final = 4096
_REDEAL: Final = 336  # bytes at a time, for a fight that outlasts its hand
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


@final
class Roller(Dice):
    """Seeded dice. Compiled or not, one seed gives one sequence."""

    def __init__(self, seed: int | str, hand: i64 = 128) -> None:
        self._random = Random(seed)
        self._bytes = b""
        self._next: i64 = 0  # bytes are used from here down to the last
        self._last: i64 = 0
        # For dealing: each fight has a hand of so many bytes, out of a pack that others share.
        self._seed = str(seed).encode()
        self._hand = hand
        self._fight: i64 = -1
        self._redeals: i64 = 0
        self._pack = b""
        self._pack_number: i64 = -1

    def deal(self, fight: i64) -> None:
        """Turn to the dice of one fight, which are the same however many the others used."""
        hands = _BATCH // self._hand
        if fight // hands != self._pack_number:
            self._pack_number = fight // hands
            self._pack = shake_128(b"%b %d" % (self._seed, self._pack_number)).digest(_BATCH)
        self._fight, self._redeals, self._bytes = fight, 0, self._pack
        self._last = fight % hands * self._hand
        self._next = self._last + self._hand

    def _byte(self) -> i64:
        while True:
            if self._next == self._last:
                self._refill()
            self._next -= 1
            byte: i64 = self._bytes[self._next]
            if byte < _FAIR_BYTES:
                return byte

    def _refill(self) -> None:
        if self._fight < 0:
            self._bytes = self._random.randbytes(_BATCH)
        else:
            self._redeals += 1
            name = b"%b %d %d" % (self._seed, self._fight, self._redeals)
            self._bytes = shake_128(name).digest(_REDEAL)
        self._next, self._last = len(self._bytes), 0

    def die(self, sides: i64) -> i64:
        if sides == 20:  # the commonest, and a fixed divisor is much the quicker
            return self._byte() % 20 + 1
        if _FAIR_BYTES % sides:
            return self._odd_die(sides)
        return self._byte() % sides + 1

    def _odd_die(self, sides: i64) -> i64:
        """Join bytes until they span the die, and start again if they fall in the uneven rest."""
        while True:
            drawn: i64 = self._byte()
            span: i64 = _FAIR_BYTES
            while span < sides:
                drawn, span = drawn * _FAIR_BYTES + self._byte(), span * _FAIR_BYTES
            if drawn < span - span % sides:
                return drawn % sides + 1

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
