"""Conditions in play, unpacked from their records for speed. Compiled with the fight engine."""

from functools import cache, lru_cache
from typing import Final, final

from msgspec.structs import replace
from mypy_extensions import i64

from gmdesk.core.engine.dice_text import read_dice
from gmdesk.core.engine.effects import CHARMED, UNSEEN, condition_key
from gmdesk.core.errors import UserError
from gmdesk.core.records.base import Effect
from gmdesk.core.records.specials import Save
from gmdesk.core.text.names import name_key

NEVER: Final = 1 << 60
# The keys of the conditions that the engine itself lays.
LOCKED: Final = "locked"
SUMMONED: Final = "summoned"


@final
class Amount:
    """Dice of one kind and a bonus, or just a number."""

    def __init__(self, text: str) -> None:
        found = read_dice(text)
        if len(found.dice) > 1 or found.times != 1 or any(count < 0 for count, _ in found.dice):
            raise UserError(f"“{text}” must be dice of one kind, such as 2d6+1.")
        count, sides = found.dice[0] if found.dice else (0, 0)
        self.count: i64 = count
        self.sides: i64 = sides
        self.bonus: i64 = found.bonus
        self.mean = max(0.0, float(found.mean))
        self._shortfalls: list[float] = []  # by the number that the dice have to beat

    def mean_over(self, barrier: i64) -> float:
        """By how much the dice, without the bonus, beat a number on average. A miss counts 0."""
        if barrier >= self.count * self.sides:
            return 0.0
        mean = float(self.count * (self.sides + 1)) * 0.5 - float(barrier)
        if barrier <= self.count:
            return mean
        while len(self._shortfalls) <= barrier:
            self._shortfalls.append(_shortfall(self.count, self.sides, len(self._shortfalls)))
        return mean + self._shortfalls[barrier]


@cache
def _shortfall(count: int, sides: int, barrier: int) -> float:
    """By how much the dice fall short of a number on average, counting 0 when they reach it."""
    if barrier <= count:
        return 0.0
    if count == 0:
        return float(barrier)
    faces = range(1, min(sides, barrier) + 1)
    return sum([_shortfall(count - 1, sides, barrier - face) for face in faces]) / sides


def amount_problem(text: str) -> str:
    """Why an amount cannot be read, if it cannot."""
    try:
        Amount(text or "0")
    except UserError as error:
        return str(error)
    return ""


def amount_of(text: str) -> Amount | None:
    """An amount, or None if there is none that can be read."""
    return Amount(text) if text and not amount_problem(text) else None


@final
class ReadySave:
    def __init__(self, record: Save) -> None:
        self.record = record
        self.stat = name_key(record.stat)[:3]  # "str", "dex", "min", "cha", or nothing
        self.dc: i64 = record.dc


@final
class ConditionRule:
    """What a condition does, apart from when it ends and whose it is."""

    def __init__(self, record: Effect) -> None:
        self.record = record
        self.key = record.key
        self.name_key = condition_key(record.name)
        self.to_hit: i64 = record.to_hit
        self.defense: i64 = record.defense
        self.damage: i64 = record.damage
        self.checks: i64 = record.checks
        self.move: i64 = record.move
        self.piercing = record.piercing
        self.guarded = record.guarded
        self.helpless = record.helpless
        self.loses_turns = record.loses_turns
        self.holds = record.holds
        self.ends_on_damage = record.ends_on_damage
        self.is_unseen = self.name_key == UNSEEN
        self.is_charm = self.name_key == CHARMED
        self.harm = amount_of(record.harm)
        self.healing = amount_of(record.healing)
        self.save = None if record.save is None else ReadySave(record.save)
        self.has_specials = bool(record.specials)


@final
class Condition:
    """A condition on someone. It never changes, so fights and twins can share it."""

    def __init__(self, rule: ConditionRule, ends: i64, owner: str) -> None:
        self.rule = rule
        self.ends: i64 = ends
        self.owner = owner

    def saved(self) -> Effect:
        ends: int | None = None if self.ends == NEVER else int(self.ends)
        return replace(self.rule.record, ends=ends, owner=self.owner)


@lru_cache(1024)
def rule_of(effect: Effect) -> ConditionRule:
    """The rule of an effect that has no end and no owner."""
    return ConditionRule(effect)


def condition_of(effect: Effect) -> Condition:
    rule = rule_of(replace(effect, ends=None, owner=""))
    return Condition(rule, NEVER if effect.ends is None else effect.ends, effect.owner)
