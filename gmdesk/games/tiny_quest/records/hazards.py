"""Traps, poisons, falls and exposure."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from gmdesk.core.clock import MINUTE, span_text
from gmdesk.core.records.base import Entry, uses
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.values import Count, Modifier, Name
from gmdesk.core.rulebook.content import built_in_id
from gmdesk.games.tiny_quest.records.creatures import Exposure
from gmdesk.games.tiny_quest.records.equipment import Ability

DC = Annotated[int, Meta(ge=0, le=199)]
USUAL_POISON = built_in_id("Deathblade")
EXPOSURE_DC, EXPOSURE_INTERVAL = 15, 10 * MINUTE


class Trap(Entry, frozen=True, kw_only=True):
    """A trap. With neither an attack nor a save, it simply deals its damage."""

    kind = Kind.TRAP
    mechanism: Name = ""  # "10 ft. deep", "spell effect"
    attack: Modifier | None = None
    save_dc: DC | None = None
    half_on_save: bool = False
    damage: Annotated[int, Meta(ge=0, le=99)] = 1
    damage_type: Name = ""
    poison: Annotated[str, uses(Kind.POISON)] = ""
    search_dc: DC = 20
    disable_dc: DC = 20

    @property
    def threat(self) -> str:
        """Its attack and its save, in words."""
        attack = "" if self.attack is None else f"Attack {self.attack:+}"
        saved = "halves" if self.half_on_save else "avoids"
        save = "" if self.save_dc is None else f"Save DC {self.save_dc} {saved}"
        return "; ".join(filter(None, [attack, save])) or "Never misses"


class Poison(Entry, frozen=True, kw_only=True):
    kind = Kind.POISON
    delivery: Literal["Injury", "Contact", "Inhaled", "Ingested"] = "Injury"
    dc: DC = 15
    ability: Literal["", Ability] = ""
    loss: Annotated[int, Meta(ge=1, le=9)] = 1
    knockout_minutes: Count = 0
    damage: Annotated[int, Meta(ge=0, le=99)] = 0

    @property
    def outcome(self) -> str:
        return self.outcome_with(f"-{self.loss} {self.ability}")

    def outcome_with(self, weakness: str) -> str:
        """What a failed save does, with these words for the ability loss."""
        outcomes = [
            self.ability and weakness,
            self.knockout_minutes and f"knockout {span_text(self.knockout_minutes * MINUTE)}",
            self.damage and f"{self.damage} damage",
        ]
        return ", ".join(str(each) for each in outcomes if each) or "see the notes"


def fall_damage(feet: int, spikes: bool, saved: bool) -> int:
    tens = feet // 10
    half_points = 2 * tens + (min(tens, 4) if spikes else 0)
    return half_points // (4 if saved else 2)


def next_exposure_save(exposure: Exposure) -> int:
    """The time at which the next save against heat or cold falls due."""
    return exposure.since + (exposure.saves + 1) * EXPOSURE_INTERVAL


def is_save_due(exposure: Exposure | None, clock: int) -> bool:
    return exposure is not None and clock >= next_exposure_save(exposure)


def after_save(exposure: Exposure, clock: int, was_rolled: bool) -> Exposure:
    """The exposure with its next save ten minutes away. Only a rolled save raises the DC."""
    saves = exposure.saves + was_rolled
    return replace(exposure, since=clock - saves * EXPOSURE_INTERVAL, saves=saves)
