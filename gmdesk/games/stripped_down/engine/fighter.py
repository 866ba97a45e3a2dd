"""A PC or an enemy in play. Compiled with the fight engine."""

from typing import Any, final

from msgspec.structs import replace
from mypy_extensions import i64

from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.engine.dice_text import total_of
from gmdesk.core.records.fights import AnySeat
from gmdesk.core.rulebook.options import Rules
from gmdesk.games.stripped_down.engine import totals
from gmdesk.games.stripped_down.engine.attack import Attack
from gmdesk.games.stripped_down.records.creatures import Build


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

        self._hands: list[list[Attack]] | None = None
        self._throws: list[Attack] | None = None
        self._spells: list[Attack] | None = None
        self._turn_damage: list[float] = []  # by the target's shields
        self.stock: tuple[int, ...] = ()  # of each thrown weapon
        self.load(record)

    def load(self, record: Any) -> None:
        build: Build = record
        self.limit = totals.hearts(build)
        self.shields = totals.shields(build)
        self.full_bottles = totals.bottles(build, self.rules)
        self.bottles = max(0, self.full_bottles - build.bottles_spent)
        self.derp_to_hit = total_of(totals.derp_parts(build, "to_hit"))
        self.initiative_bonus = -totals.rank(build, "Dexterity")
        self.stock = tuple([weapon.stock for weapon in build.thrown])
        self._hands = self._throws = self._spells = None
        self._turn_damage = []
        super().load(record)

    def saved(self) -> Any:
        record = super().saved()
        if self.stock:
            thrown = zip(record.thrown, self.stock, strict=True)
            record = replace(record, thrown=tuple([replace(each, stock=n) for each, n in thrown]))
        if not self.full_bottles:
            return record
        return replace(record, bottles_spent=self.full_bottles - self.bottles)

    def marks(self) -> dict[str, int]:
        return {**self.ticks, "interrupted": self.interrupted}

    def restore(self, start: Any) -> None:
        twin: Fighter = start
        super().restore(twin)
        self.bottles = twin.bottles
        self.stock = twin.stock
        self.interrupted = twin.interrupted

    @property
    def creature(self) -> Build:
        """Its record, for everything but wounds, effects, bottles and thrown stock."""
        record: Any = self.record
        build: Build = record
        return build

    def hands(self) -> list[list[Attack]]:
        """The modes of each held weapon."""
        if self._hands is None:
            self._hands = totals.weapon_attacks(self.creature, self.rules)
        return self._hands

    def throws(self) -> list[Attack]:
        """The modes of the thrown weapons that it carries."""
        if self._throws is None:
            modes = totals.thrown_attacks(self.creature, self.rules) if self.stock else []
            self._throws = [mode for mode in modes if mode.index < len(self.stock)]
        return self._throws

    def spells(self) -> list[Attack]:
        if self._spells is None:
            self._spells = totals.spell_attacks(self.creature, self.rules)
        return self._spells

    def turn_damage(self, shields: i64) -> float:
        """The mean damage of a turn of hits, with the best mode of each weapon."""
        while len(self._turn_damage) <= shields:
            self._turn_damage.append(self._best_damage(len(self._turn_damage)))
        return self._turn_damage[shields]

    def _best_damage(self, shields: i64) -> float:
        total = 0.0
        for modes in self.hands():
            total += max([mode.mean_past(shields) * float(mode.shots) for mode in modes])
        return total

    def spend_stock(self, throw: Attack) -> None:
        stock = list(self.stock)
        stock[throw.index] = max(0, stock[throw.index] - 1)
        self.stock = tuple(stock)

    def protection(self) -> i64:
        return max(0, self.shields + self.defense_bonus)
