"""Traps and poisons. The game has none of its own, so their form is gmdesk's ruling."""

from gmdesk.core.dice_text import DiceText
from gmdesk.core.records import Entry, Kind, Name
from gmdesk.games.stripped_down.equipment import StatName
from gmdesk.games.stripped_down.options import Genre


class Hazard(Entry, frozen=True, kw_only=True):
    """Passing a check of its stat avoids it."""

    genre: Genre = "both"
    stat: StatName = "Dexterity"
    damage: DiceText = ""
    shields_apply: bool = True
    condition: Name = ""  # as typed in a fight: "queasy 10 min -2 hit"


class Trap(Hazard, frozen=True, kw_only=True):
    kind = Kind.TRAP


class Poison(Hazard, frozen=True, kw_only=True):
    kind = Kind.POISON
    stat: StatName = "Strength"
    shields_apply: bool = False
