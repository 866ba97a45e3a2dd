"""One way to attack, or one power, with its total worked out. Compiled with the fight engine."""

from functools import lru_cache
from typing import final

from mypy_extensions import i64

from gmdesk.core.engine.conditions import ConditionRule, rule_of
from gmdesk.core.engine.dice import Parts
from gmdesk.core.engine.specials import ANY_RANGE
from gmdesk.core.records.base import Effect
from gmdesk.games.tiny_quest.records.powers import CHARM, POWERS, UNSEEN


@final
class Attack:
    def __init__(self, key: str, name: str, parts: Parts, damage: int, ranged: bool) -> None:
        self.key = key  # a slot, or a power's letter
        self.name = name
        self.parts = parts
        self.bonus: i64 = sum([value for _, value in parts])
        self.damage: i64 = damage
        self.ranged = ranged
        self.range: i64 = ANY_RANGE if ranged else 1

    def is_as_good_as(self, other: "Attack") -> bool:
        is_as_strong = self.bonus >= other.bonus and self.damage >= other.damage
        return is_as_strong and self.ranged == other.ranged


@lru_cache(256)
def power_condition(letter: str, name: str) -> ConditionRule:
    """The condition that one of the powers E, F, G and I lays."""
    rule = POWERS[letter]
    name = {UNSEEN: "Unseen", CHARM: "Charmed"}.get(letter, name)
    return rule_of(Effect(name=name, key=letter, to_hit=rule.to_hit, defense=rule.defense))


@final
class ReadyPower:
    """A power as one creature would use it: an attack, or healing, or a condition."""

    def __init__(self, letter: str, attack: Attack | None, casting_bonus: int) -> None:
        power = POWERS[letter]
        self.letter = letter
        self.attack = attack
        self.needs: i64 = power.dc - casting_bonus  # on the d20
        self.heals: i64 = power.heals
        self.lasts: i64 = power.lasts
        self.rule = power_condition(letter, letter) if power.lasts else None
        self.is_hostile = letter == CHARM
