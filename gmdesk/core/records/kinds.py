"""The kinds of record, and the one table of how each is treated."""

from enum import Flag, StrEnum, auto
from typing import Self


class Trait(Flag):
    """A way in which the app treats a kind of record."""

    ITEM = auto()  # a creature can be given one
    LINKABLE = auto()  # a [[link]] can lead to one
    WRITTEN = auto()  # it is kept in the Planner
    HISTORY = auto()  # play writes it
    STATE = auto()  # a campaign has exactly one
    SPREADSHEET = auto()  # it goes in and out as a table
    FILE = auto()  # it is no entry, yet `import --as` and `export` take it
    CARD = auto()  # it prints on a card


class Kind(StrEnum):
    """Each kind of record: its saved name, its plural and its traits.

    Where records of several kinds share a name, a [[link]] means the kind that comes first here.
    """

    plural: str
    traits: Trait

    SETTINGS = "settings", "settings", Trait.STATE
    PLAY_STATE = "present", "presents", Trait.STATE
    NOTE = "note", "notes", Trait.LINKABLE | Trait.WRITTEN | Trait.FILE
    CHARACTER = "character", "characters", Trait.LINKABLE | Trait.SPREADSHEET
    COMPANION = "companion", "companions", Trait.LINKABLE | Trait.CARD
    MONSTER = "monster", "monsters", Trait.LINKABLE | Trait.SPREADSHEET | Trait.CARD
    TRAP = "trap", "traps", Trait.LINKABLE | Trait.SPREADSHEET | Trait.CARD
    POISON = "poison", "poisons", Trait.LINKABLE | Trait.SPREADSHEET | Trait.CARD
    ENCOUNTER = "encounter", "encounters", Trait.LINKABLE
    WEAPON = "weapon", "weapons", Trait.LINKABLE | Trait.ITEM
    GEAR = "gear", "gear", Trait.LINKABLE | Trait.ITEM
    SPELL = "spell", "spells", Trait.LINKABLE | Trait.ITEM
    SPECIAL = "special", "specials", Trait.LINKABLE
    CONDITION = "condition", "conditions", Trait.LINKABLE
    STASH = "stash", "stashes", Trait(0)
    FIGHT = "fight", "fights", Trait.HISTORY
    LOG = "log", "logs", Trait.HISTORY
    PLAN = "plan", "plans", Trait.LINKABLE | Trait.WRITTEN
    ADVENTURE = "adventure", "adventures", Trait.LINKABLE | Trait.WRITTEN
    SCENE = "scene", "scenes", Trait.LINKABLE | Trait.WRITTEN
    JOURNAL = "journal", "journal", Trait.HISTORY | Trait.WRITTEN
    CALENDAR = "calendar", "calendars", Trait(0)
    REMINDER = "reminder", "reminders", Trait.WRITTEN
    TABLE = "table", "tables", Trait.LINKABLE | Trait.FILE
    SHOP = "shop", "shops", Trait.LINKABLE
    MAP = "map", "maps", Trait.LINKABLE | Trait.FILE
    EXPLORATION = "exploration", "explorations", Trait.HISTORY

    def __new__(cls, name: str, plural: str = "", traits: Trait = Trait.STATE) -> Self:
        kind = str.__new__(cls, name)
        kind._value_, kind.plural, kind.traits = name, plural, traits
        return kind


def kinds_with(traits: Trait) -> tuple[Kind, ...]:
    """The kinds that have any of these traits."""
    return tuple(kind for kind in Kind if kind.traits & traits)


ITEM_KINDS = kinds_with(Trait.ITEM)
LINKED_KINDS = kinds_with(Trait.LINKABLE)

STAT_LINE_KINDS = kinds_with(Trait.SPREADSHEET | Trait.CARD | Trait.ITEM)
