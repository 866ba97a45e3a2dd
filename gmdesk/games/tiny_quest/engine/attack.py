"""One way to attack, with its total worked out. Compiled with the fight engine."""

from typing import final

from mypy_extensions import i64

from gmdesk.core.engine.dice import Parts
from gmdesk.core.engine.specials import ANY_RANGE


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
