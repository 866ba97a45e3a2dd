"""Records of what the GM prepares and writes down."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from gmdesk.core import limits
from gmdesk.core.records.base import CombatantId, FightId, MapId, Record, TrapId, uses
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.opening import Opening
from gmdesk.core.records.squares import GridSize, Square
from gmdesk.core.records.values import Count, Data, Name, Prose


class EncounterLine(Data, frozen=True, kw_only=True):
    """A line of an encounter. It follows its bestiary entry except in the fields changed here."""

    monster: Annotated[str, uses(Kind.MONSTER)] = ""  # empty when `changes` is the whole monster
    changes: Annotated[dict[str, Any], Meta(extra={"fields_of": Kind.MONSTER})] = {}
    count: Annotated[int, Meta(ge=1, le=limits.COMBATANTS)] = 1
    hidden: bool = False
    ally: bool = False
    wave: Annotated[int, Meta(ge=0, le=99)] = 0  # 0 is there from the start
    initiative: Annotated[int, Meta(ge=-999, le=999)] | None = None  # in place of a roll
    squares: tuple[Square | None, ...] = ()


class Encounter(Record, frozen=True, kw_only=True):
    kind = Kind.ENCOUNTER
    slots: tuple[EncounterLine, ...] = ()
    traps: tuple[TrapId, ...] = ()
    notes: Prose = ""
    grid: GridSize | None = None
    map: MapId = ""  # in place of a plain grid
    hero_squares: dict[CombatantId, Square] = {}
    opening: Opening = Opening()


class Note(Record, frozen=True, kw_only=True):
    """A page of Markdown, about anything."""

    kind = Kind.NOTE
    topic: Literal["note", "person", "place", "handout"] = "note"
    text: Prose = ""


class Link(Data, frozen=True):
    """A reference to a record of any kind."""

    kind: Kind
    id: str


class Treasure(Data, frozen=True, kw_only=True):
    """Something to hand out: an amount of the game's currency, an item, or just words."""

    name: Name = ""
    amount: Count = 0
    item: Link | None = None
    given: bool = False


class Scene(Data, frozen=True, kw_only=True):
    name: Name = ""
    text: Prose = ""
    links: tuple[Link, ...] = ()  # its encounters, traps, poisons and people
    treasure: tuple[Treasure, ...] = ()


class Plan(Record, frozen=True, kw_only=True):
    kind = Kind.PLAN
    scenes: tuple[Scene, ...] = ()


class JournalLine(Record, frozen=True, kw_only=True):
    kind = Kind.JOURNAL
    text: Prose
    clock: int
    date: str  # the real day, as YYYY-MM-DD
    fight: FightId = ""  # the fight whose log tells more
    written: bool = False  # by the GM, not by play
    public: Prose | None = None  # what the players' recap says, where that is not `text`
