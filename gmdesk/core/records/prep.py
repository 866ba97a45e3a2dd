"""Records of what the GM prepares and writes down."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from gmdesk.core import limits
from gmdesk.core.records.base import (
    CombatantId,
    Ending,
    FightId,
    MapId,
    Record,
    TrapId,
    mentions,
    uses,
)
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


class Prepared(Data, frozen=True, kw_only=True):
    """An encounter's lines and traps as they were before a fight left only some of them."""

    slots: tuple[EncounterLine, ...] = ()
    traps: tuple[TrapId, ...] = ()


class Encounter(Record, frozen=True, kw_only=True):
    kind = Kind.ENCOUNTER
    slots: tuple[EncounterLine, ...] = ()
    traps: tuple[TrapId, ...] = ()
    notes: Prose = ""
    grid: GridSize | None = None
    map: MapId = ""  # in place of a plain grid
    hero_squares: dict[CombatantId, Square] = {}
    opening: Opening = Opening()
    ending: Ending = ""  # of the last fight that was started from it
    prepared: Prepared | None = None  # while `slots` and `traps` hold what that fight left


class Note(Record, frozen=True, kw_only=True):
    """A page of Markdown, about anything."""

    kind = Kind.NOTE
    topic: Literal["note", "person", "place", "faction", "thread", "handout"] = "note"
    text: Prose = ""
    tags: tuple[Name, ...] = ()
    folder: Name = ""  # with a / between a folder and one inside it
    closed: bool = False  # a thread that has been tied up
    stats: EncounterLine | None = None  # what a person fights as

    @property
    def is_closed_thread(self) -> bool:
        return self.topic == "thread" and self.closed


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


class Scene(Record, frozen=True, kw_only=True):
    """One place or event of play. Any number of plans, and one adventure, may list it."""

    kind = Kind.SCENE
    text: Prose = ""
    links: tuple[Link, ...] = ()  # its encounters, traps, poisons and people
    treasure: tuple[Treasure, ...] = ()
    played: tuple[Annotated[str, mentions(Kind.PLAN)], ...] = ()  # on which nights; "" has no plan
    sprung: tuple[Annotated[str, mentions(Kind.TRAP)], ...] = ()
    rest: bool = False  # the party sleeps after it, which the night's forecast counts on


class SceneList(Record, frozen=True, kw_only=True):
    """What a plan and an adventure share: scenes in order."""

    scenes: tuple[Annotated[str, uses(Kind.SCENE)], ...] = ()


class Plan(SceneList, frozen=True, kw_only=True):
    """The scenes that are picked for one game night."""

    kind = Kind.PLAN


class Adventure(SceneList, frozen=True, kw_only=True):
    """The scenes of a story, which may take many nights."""

    kind = Kind.ADVENTURE
    text: Prose = ""  # its background


class JournalLine(Record, frozen=True, kw_only=True):
    kind = Kind.JOURNAL
    text: Prose
    clock: int
    date: str  # the real day on which its night began, as YYYY-MM-DD
    night: Count = 0  # how many nights had already ended on that day
    role: Literal["line", "recap", "end"] = "line"  # a recap is Markdown; an end closes its night
    fight: FightId = ""  # the fight whose log tells more
    written: bool = False  # by the GM, not by play
    public: Prose | None = None  # what the players' recap says, where that is not `text`
