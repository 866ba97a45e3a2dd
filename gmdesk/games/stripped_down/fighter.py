"""A PC or an enemy in play. Compiled with the fight engine."""

from typing import Any, final

from msgspec.structs import replace
from mypy_extensions import i64

from gmdesk.core.dice_text import total_of
from gmdesk.core.engine import Combatant
from gmdesk.core.fight_records import AnySeat
from gmdesk.core.game import Rules
from gmdesk.games.stripped_down import totals
from gmdesk.games.stripped_down.attack import Attack
from gmdesk.games.stripped_down.creatures import Build


@final
class Fighter(Combatant):
    def __init__(self, record: Any, seat: AnySeat, rules: Rules) -> None:
        super().__init__(record, seat)
        self.rules = rules
        self.shields: i64 = 0
        self.bottles: i64 = 0
        self.full_bottles: i64 = 0
        self.derp_to_hit: i64 = 0
        self.interrupted: i64 = seat.marks.get("interrupted", 0)  # ends of its turn still to come
        # What it has done this turn, and its last modes. They are shown, and never enforced.
        self.ticks = {key: value for key, value in seat.marks.items() if key != "interrupted"}
        self._hands: list[list[Attack]] | None = None
        self.load(record)

    def load(self, record: Any) -> None:
        build: Build = record
        self.limit = totals.hearts(build)
        self.shields = totals.shields(build)
        self.full_bottles = totals.bottles(build, self.rules)
        self.bottles = max(0, self.full_bottles - build.bottles_spent)
        self.derp_to_hit = total_of(totals.derp_parts(build, "to_hit"))
        self.initiative_bonus = -totals.rank(build, "Dexterity")
        self._hands = None
        super().load(record)

    def saved(self) -> Any:
        record = super().saved()
        if not self.full_bottles:
            return record
        return replace(record, bottles_spent=self.full_bottles - self.bottles)

    def marks(self) -> dict[str, int]:
        return {**self.ticks, "interrupted": self.interrupted}

    def restore(self, start: Any) -> None:
        twin: Fighter = start
        super().restore(twin)
        self.bottles = twin.bottles
        self.interrupted = twin.interrupted

    @property
    def build(self) -> Build:
        """Its record, for everything but wounds, effects and bottles."""
        record: Any = self.record
        build: Build = record
        return build

    def hands(self) -> list[list[Attack]]:
        """The modes of each held weapon."""
        if self._hands is None:
            self._hands = totals.weapon_attacks(self.build, self.rules)
        return self._hands

    def protection(self) -> i64:
        shields = self.shields + self.defense_bonus
        return shields if shields > 0 else 0
