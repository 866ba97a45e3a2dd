"""A PC or an enemy in play. Compiled with the fight engine."""

from typing import Any, Final, final

from msgspec.structs import replace
from mypy_extensions import i64

from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.engine.conditions import ReadySave
from gmdesk.core.engine.specials import ReadySpecial
from gmdesk.core.records.fights import AnySeat
from gmdesk.core.records.items import after_charges
from gmdesk.core.records.specials import HeldSpecial
from gmdesk.core.rulebook.options import Rules
from gmdesk.games.stripped_down.engine import totals
from gmdesk.games.stripped_down.engine.attack import Attack
from gmdesk.games.stripped_down.records.creatures import Build
from gmdesk.games.stripped_down.records.equipment import STATS

_MOST_BONUS: Final = 6  # damage beyond the target's shields that `turn_damage` takes into account


_BOTTLES_A_USE: Final = 2


@final
class Fighter(Combatant):
    def __init__(self, record: Any, seat: AnySeat, rules: Rules) -> None:
        super().__init__(record, seat)
        self.rules = rules
        self.longest_reach: i64 = 1
        self.shields: i64 = 0
        self.bottles: i64 = 0
        self.full_bottles: i64 = 0
        self.ranks: dict[str, int] = {}  # by the first three letters of each stat
        self.interrupted: i64 = seat.marks.get("interrupted", 0)  # ends of its turn still to come

        self._hands: list[list[Attack]] | None = None
        self._throws: list[Attack] | None = None

        self._turn_damage: list[float] = []  # by the target's shields
        self.stock: tuple[int, ...] = ()  # of each thrown weapon
        self.load(record)

    def load(self, record: Any) -> None:
        build: Build = record
        self.limit = totals.hearts(build)
        self.shields = totals.shields(build)
        self.full_bottles = totals.bottles(build, self.rules)
        self.bottles = max(0, self.full_bottles - build.bottles_spent)
        self.ranks = {stat[:3].lower(): totals.rank(build, stat) for stat in STATS}
        self.is_switched_on = build.derp.on
        self.initiative_bonus = -totals.rank(build, "Dexterity")
        self.stock = tuple([weapon.stock for weapon in build.thrown])
        self._hands = self._throws = None
        self._turn_damage = []
        self.usual_speed = build.move
        super().load(record)

    def held_specials(self) -> list[HeldSpecial]:
        return totals.specials(self.creature, self.rules)

    def saved(self) -> Any:
        record: Build = super().saved()
        if self.stock:
            thrown = zip(record.thrown, self.stock, strict=True)
            record = replace(record, thrown=tuple([replace(each, stock=n) for each, n in thrown]))
        if self.full_bottles:
            record = replace(record, bottles_spent=self.full_bottles - self.bottles)
        if self.is_switched_on != record.derp.on:
            record = replace(record, derp=replace(record.derp, on=self.is_switched_on))
        if self.spent:
            gear = [
                after_charges(each, self.spent_of(f"gear {place}", each.charges_used))
                for place, each in enumerate(record.gear)
            ]
            buff = replace(record.buff, spent=self.spent_of(totals.BUFF, record.buff.spent))
            record = replace(record, gear=tuple([each for each in gear if each]), buff=buff)
        return record

    def marks(self) -> dict[str, int]:
        return {**super().marks(), "interrupted": self.interrupted}

    def restore(self, start: Any) -> None:
        twin: Fighter = start
        super().restore(twin)
        self.bottles = twin.bottles
        self.stock = twin.stock
        self.interrupted = twin.interrupted

    @property
    def creature(self) -> Build:
        """Its record, as it was when loaded. `saved` gives it as it now stands."""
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

    def measure_reach(self) -> None:
        """Note the range of its best weapon and of its furthest, once it is about to move."""
        modes = [mode for hand in self.hands() for mode in hand]
        self.reach = max(modes, key=lambda mode: mode.mean_past(0) * float(mode.shots)).range
        self.longest_reach = max([mode.range for mode in modes])

    def uses_today(self) -> i64:
        return super().uses_today() + self.bottles // _BOTTLES_A_USE

    def can_pay(self, cost: i64) -> bool:
        return cost <= self.bottles

    def pay(self, cost: i64) -> None:
        self.bottles = max(0, self.bottles - cost)

    def rank_for(self, special: ReadySpecial) -> i64:
        """The rank that a special's roll must reach: Mind for a spell, and otherwise Dexterity."""
        return self.ranks["min" if special.is_spell else "dex"]

    def rank_against(self, save: ReadySave) -> i64:
        """The rank that a save must reach. One that names no stat takes Strength."""
        return self.ranks.get(save.stat) or self.ranks["str"]

    def turn_damage(self, shields: i64) -> float:
        """The mean damage of a turn of hits, with the best mode of each weapon."""
        place = max(0, shields + _MOST_BONUS)
        while len(self._turn_damage) <= place:
            self._turn_damage.append(self._best_damage(len(self._turn_damage) - _MOST_BONUS))
        return self._turn_damage[place]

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

    def barrier_of(self, foe: "Fighter") -> i64:
        """What its hits on a foe must pass: the foe's shields, less its own bonus to damage."""
        if self.pierces:
            return -self.damage_bonus
        return foe.protection() - self.damage_bonus
