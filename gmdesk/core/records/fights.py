"""The saved form of a fight, and its log."""

from typing import Annotated, Any, Final, Generic, Literal, TypeVar

from gmdesk.core.records.base import (
    CombatantId,
    Creature,
    Ending,
    FightId,
    Foe,
    Hero,
    MapId,
    Record,
    TrapId,
    mentions,
)
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.maps import Door
from gmdesk.core.records.opening import Opening
from gmdesk.core.records.squares import GridSize, Square
from gmdesk.core.records.values import Data, Prose

HeroT = TypeVar("HeroT", bound=Hero)
FoeT = TypeVar("FoeT", bound=Foe)

Side = Literal[0, 1]
PARTY: Final = 0
ENEMIES: Final = 1
BETWEEN_FIGHTS: Final = "camp"


class MonsterGroup(Data, Generic[FoeT], frozen=True, kw_only=True):
    """Some monsters of one kind, about to join a fight."""

    monster: FoeT
    count: int = 1
    hidden: bool = False
    ally: bool = False
    wave: int = 0
    initiative: int | None = None
    squares: tuple[Square | None, ...] = ()


class Seat(Data, Generic[HeroT, FoeT], frozen=True, kw_only=True):
    """A combatant's place in a fight. A PC's seat has the id of the PC's own record."""

    id: CombatantId
    serial: int = 0  # order of joining, from 1
    label: str = ""
    number: int = 0  # shown after its name, unless it is 0
    numbered: bool = False  # it has been counted among those of its name
    side: Side = 0
    initiative: int | None = None
    hidden: bool = False
    in_fog: bool = False  # it is hidden only until a PC first sees its square
    gone: Literal["", "fled", "surrendered", "vanished"] = ""
    last_round: int = 0  # the round in which its turn last started
    marks: dict[str, int] = {}  # the game's notes on this turn and round
    square: Square | None = None
    walked: tuple[int, int, int] = (0, 0, 0)  # a round, whose turn it was, and the squares used
    monster: FoeT | None = None
    stand_in: HeroT | None = None  # the copy of a PC that a try-out wounds

    def name_for(self, creature: Creature) -> str:
        """The name of the creature in this seat, with its number if it has one."""
        return f"{creature.name} {self.number}" if self.number else creature.name


class TryOut(Data, frozen=True):
    """A fight that leaves the party, the clock and the journal as they were."""

    clock: int
    resumes: FightId = ""
    doors: tuple[Door, ...] = ()  # those that it has opened or shut


class FightRecord(Record, Generic[HeroT, FoeT], frozen=True, kw_only=True):
    """A fight: running, set aside or over."""

    kind = Kind.FIGHT
    encounter: Annotated[str, mentions(Kind.ENCOUNTER)] = ""  # the one that it was started from
    scene: Annotated[str, mentions(Kind.SCENE)] = ""  # likewise
    started: int = 0
    ended: bool = False
    round: int = 0  # 0 until everyone has an initiative
    turn: int = 0
    seats: tuple[Seat[HeroT, FoeT], ...] = ()
    reserves: tuple[MonsterGroup[FoeT], ...] = ()
    traps: tuple[TrapId, ...] = ()
    grid: GridSize | None = None
    map: MapId = ""  # in place of a plain grid
    opening: Opening = Opening()
    joined: int = 0
    labels: tuple[str, ...] = ()  # every label that the players have seen; none is used twice
    numbers: dict[str, int] = {}  # the last number given to each name
    seen_turn: CombatantId = ""  # the last turn that the players could see begin
    seen_round: int = 0
    removed: tuple[str, ...] = ()  # the names of enemies that were taken out while in sight
    paused_at: int | None = None  # the clock when it was set aside
    try_out: TryOut | None = None
    notes: Prose = ""  # the reminders that were set during it
    ending: Ending = ""


class LogLine(Record, frozen=True, kw_only=True):
    """A line of a fight's log. Its id starts with the fight's, so that one log loads alone."""

    kind = Kind.LOG
    text: str
    public: str = ""  # all that the players may know of it
    actor: CombatantId = ""
    target: CombatantId = ""
    others: tuple[CombatantId, ...] = ()  # anyone else whom `public` tells of
    round: int = 0
    clock: int = 0


AnySeat = Seat[Any, Any]
AnyFightRecord = FightRecord[Any, Any]
AnyMonsterGroup = MonsterGroup[Any]


def log_prefix(fight_id: str) -> str:
    return f"{fight_id or BETWEEN_FIGHTS}:"
