"""Specials in play, unpacked from their records for speed. Compiled with the fight engine."""

from functools import lru_cache
from typing import Final, final

from msgspec.structs import replace
from mypy_extensions import i64

from gmdesk.core.engine.conditions import (
    NEVER,
    Amount,
    ConditionRule,
    ReadySave,
    amount_of,
    amount_problem,
    condition_of,
)
from gmdesk.core.engine.effects import condition_key, effect_problem, read_effect
from gmdesk.core.engine.summons import read_summons, summons_problem
from gmdesk.core.records.base import Effect
from gmdesk.core.records.specials import HeldSpecial, Special

# When a special fires, as bits of a mask.
ACTION: Final = 1
QUICK: Final = 2
ALWAYS: Final = 4
START: Final = 8
TURN: Final = 16
HIT: Final = 32
HURT: Final = 64
DROP: Final = 128
RECHARGE: Final = 256
_EVENTS: Final = {
    "action": ACTION,
    "quick": QUICK,
    "always": ALWAYS,
    "start": START,
    "turn": TURN,
    "hit": HIT,
    "hurt": HURT,
    "drop": DROP,
}
# Whom it is for.
SELF: Final = 0
OTHER: Final = 1
FOES: Final = 2
FRIENDS: Final = 3
_AIMS: Final = {"self": SELF, "other": OTHER, "foes": FOES, "friends": FRIENDS}
NO_POOL: Final = -1
ANY_RANGE: Final = 999
_USUALLY_LANDS: Final = 0.5  # the share of a special's damage that gets past rolls and armor


def unreadable_parts(special: Special) -> dict[str, str]:
    """Why each of a special's texts cannot be read, by the name of its field."""
    problems = {
        "damage": amount_problem(special.damage),
        "heal": amount_problem(special.heal),
        "condition": effect_problem(special.condition) if special.condition else "",
        "summon": summons_problem(special.summon),
    }
    return {key: problem for key, problem in problems.items() if problem}


@final
class ReadySpecial:
    """A held special, ready to fire. Any part that cannot be read is left out."""

    def __init__(self, held: HeldSpecial, pool: i64) -> None:
        special = held.special
        problems = unreadable_parts(special)
        self.problem = " ".join(problems.values())
        self.held = held
        self.title = held.title
        self.name_key = condition_key(special.name or held.source)  # as an immunity names it
        self.event: i64 = _EVENTS[special.when] if special.does_something else 0
        self.aim: i64 = _AIMS[special.aimed_at]
        self.targets: i64 = special.most_targets
        self.range: i64 = ANY_RANGE if special.range is None else special.range
        self.blast: i64 = special.blast
        # A blast that goes off by itself, and has no range, is centred on its holder.
        is_centred = special.blast > 0 and special.range is None and not special.is_chosen
        self.reach: i64 = self.blast if is_centred else self.range + self.blast
        self.at_least: i64 = special.at_least if special.when in ("hit", "hurt") else 0
        self.bloodied = special.bloodied
        self.unless = [condition_key(name) for name in special.unless.split(",") if name.strip()]
        self.immune = [condition_key(name) for name in special.immune]
        self.needs_roll = special.roll
        self.save = None if special.save is None else ReadySave(special.save)
        self.halves = special.save is not None and special.save.half
        self.damage = amount_of(special.damage)
        self.is_attack = self.event == ACTION and self.damage is not None and self.is_hostile()
        self.usual_damage = 0.0  # a rough figure for one use, for tactics
        if self.damage is not None and self.aim != SELF:
            self.usual_damage = self.damage.mean * float(min(self.targets, 3)) * _USUALLY_LANDS
        self.piercing = special.piercing
        self.heal = amount_of(special.heal)
        self.poison = special.poison
        self.locks = special.locks
        self.recharge: i64 = special.recharge
        self.condition: ConditionRule | None = None
        self.lasts: i64 = NEVER  # the condition, in seconds
        if special.condition:
            label = Effect(name=special.condition)
            typed = condition_of(
                label if "condition" in problems else read_effect(special.condition, 0, "")
            )
            self.condition, self.lasts = typed.rule, typed.ends
        summoned, stay = read_summons("" if "summon" in problems else special.summon)
        self.summoned = [each.name for each in summoned]
        self.summoned_counts = [amount_of(each.count) or Amount("1") for each in summoned]
        self.stay: i64 = NEVER if stay is None else stay
        self.pool: i64 = pool
        self.size: i64 = held.size
        self.weapon = held.weapon
        self.is_spell = held.is_spell
        self.cost: i64 = held.cost
        self.bonus: i64 = sum([value for _, value in held.bonus])
        self.is_switched = held.is_switched
        self.riders = [
            ReadySpecial(replace(held, special=each, riders=(), cost=0), NO_POOL)
            for each in held.riders
        ]

    def is_hostile(self) -> bool:
        """Whether it is aimed against the other side."""
        return self.aim == FOES or self.aim == OTHER


@lru_cache(4096)
def ready_special(held: HeldSpecial, pool: int) -> ReadySpecial:
    """A held special made ready. Every action loads every combatant, so these are kept."""
    return ReadySpecial(held, pool)


@lru_cache(256)
def specials_of_condition(record: Effect) -> list[ReadySpecial]:
    held = [HeldSpecial(special=each, source=record.name) for each in record.specials]
    return [ready_special(each, NO_POOL) for each in held]
