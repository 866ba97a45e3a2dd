"""Traps and poisons. The game has none of its own, so their form is gmdesk's ruling."""

from gmdesk.core.engine.dice_text import DiceText
from gmdesk.core.records.base import Entry
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.specials import Special
from gmdesk.core.records.values import Name
from gmdesk.games.stripped_down.options import Genre
from gmdesk.games.stripped_down.records.equipment import StatName


class Hazard(Entry, frozen=True, kw_only=True):
    """A trap or a poison, which a check of its stat avoids."""

    genre: Genre = "both"
    stat: StatName = "Dexterity"
    damage: DiceText = ""
    shields_apply: bool = True
    condition: Name = ""  # as typed in a fight: "queasy 10 min -2 hit"

    @property
    def as_special(self) -> Special:
        """What it does to someone who fails the check."""
        return Special(
            name=self.name,
            on="foes",
            damage=self.damage,
            piercing=not self.shields_apply,
            condition=self.condition,
        )


class Trap(Hazard, frozen=True, kw_only=True):
    kind = Kind.TRAP


class Poison(Hazard, frozen=True, kw_only=True):
    kind = Kind.POISON
    stat: StatName = "Strength"
    shields_apply: bool = False
