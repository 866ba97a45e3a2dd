"""A creature in play, as every game has it. Compiled with the fight engine."""

from typing import Any

from msgspec.structs import replace
from mypy_extensions import i64, mypyc_attr

from gmdesk.core.records.base import Creature, Effect, Hero
from gmdesk.core.records.fights import AnySeat


@mypyc_attr(allow_interpreted_subclasses=True)
class Combatant:
    """A creature in play. It falls when its wounds reach its limit."""

    def __init__(self, record: Creature, seat: AnySeat) -> None:
        self.record = record
        self.seat = seat
        self.id = seat.id
        self.serial: i64 = seat.serial
        self.on_party_side = seat.side == 0
        self.is_hero = isinstance(record, Hero)
        self.gone = bool(seat.gone)
        self.dead = False
        self.dropped = False  # at any time since it was loaded
        self.standing = True
        self.lurking = False  # in a forecast, hidden until its first turn
        self.initiative: i64 = seat.initiative or 0
        self.initiative_bonus: i64 = 0
        self.last_round: i64 = seat.last_round  # in which its turn last started
        self.wounds: i64 = 0
        self.limit: i64 = 1
        self.effects: tuple[Effect, ...] = ()
        # What the tracker notes of its turn. These are shown and warned of, and never enforced.
        self.ticks: dict[str, int] = dict(seat.marks)
        self.helpless = False
        self.hit_bonus: i64 = 0
        self.defense_bonus: i64 = 0
        self.damage_bonus: i64 = 0
        self.check_bonus: i64 = 0

    @property
    def name(self) -> str:
        return self.seat.name_for(self.record)

    def left(self) -> i64:
        """The damage that would fell it."""
        return self.limit - self.wounds

    def in_sight(self) -> bool:
        return self.standing and not self.lurking

    def is_slain(self) -> bool:
        """Whether it is past healing: a dead PC, or a monster that has fallen to its wounds."""
        return self.dead or (not self.is_hero and self.wounds >= self.limit)

    def load(self, record: Any) -> None:
        """Take every number from the record. A game sets `limit`, then calls this."""
        self.record = record
        self.dead = record.dead
        self.wounds = min(record.wounds, self.limit)
        self.set_effects(record.effects)

    def saved(self) -> Any:
        """Its record, as play has left it."""
        return replace(self.record, wounds=self.wounds, effects=self.effects)

    def marks(self) -> dict[str, int]:
        """What the game notes about this turn and round, to be kept in the seat."""
        return dict(self.ticks)

    def restore(self, start: Any) -> None:
        """Become as `start` is, so that the forecast can play the fight again."""
        twin: Combatant = start
        if self.record is not twin.record:
            self.load(twin.record)
        if self.effects is not twin.effects:
            self.set_effects(twin.effects)
        self.wounds = twin.wounds
        self.dead = twin.dead
        self.gone = twin.gone
        self.lurking = twin.lurking
        self.dropped = twin.dropped
        self.standing = twin.standing
        self.last_round = twin.last_round

    def set_effects(self, effects: tuple[Effect, ...]) -> None:
        self.effects = effects
        self.helpless = False
        self.hit_bonus = self.defense_bonus = self.damage_bonus = self.check_bonus = 0
        for effect in effects:
            self.helpless = self.helpless or effect.helpless
            self.hit_bonus += effect.to_hit
            self.defense_bonus += effect.defense
            self.damage_bonus += effect.damage
            self.check_bonus += effect.checks
        self.update_standing()

    def update_standing(self) -> None:
        self.standing = self.wounds < self.limit and not (self.helpless or self.gone or self.dead)

    def effect(self, key: str) -> Effect | None:
        for effect in self.effects:
            if effect.key == key:
                return effect
        return None

    def acts_before(self, other: "Combatant") -> bool:
        """Whether it has the better initiative. Ties go to the higher modifier, then to PCs."""
        if self.initiative != other.initiative:
            return self.initiative > other.initiative
        if self.initiative_bonus != other.initiative_bonus:
            return self.initiative_bonus > other.initiative_bonus
        if self.is_hero != other.is_hero:
            return self.is_hero
        return self.serial < other.serial
