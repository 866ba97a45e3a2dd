"""The saved form of a fight, and its log."""

from typing import Any, Final, Generic, Literal, TypeVar

from gmdesk.core.records import Data, Foe, Hero, Kind, Record
from gmdesk.core.squares import Grid, Square

HeroT = TypeVar("HeroT", bound=Hero)
FoeT = TypeVar("FoeT", bound=Foe)

Side = Literal[0, 1]
PARTY: Final = 0
ENEMIES: Final = 1
BETWEEN_FIGHTS: Final = "camp"


class Arrival(Data, Generic[FoeT], frozen=True, kw_only=True):
    """Some monsters of one kind, about to join a fight."""

    monster: FoeT
    count: int = 1
    hidden: bool = False
    ally: bool = False
    wave: int = 0
    initiative: int | None = None
    squares: tuple[Square | None, ...] = ()


class Seat(Data, Generic[HeroT, FoeT], frozen=True, kw_only=True):
    """A combatant's place in a fight. A PC's seat has the id of its roster record."""

    id: str
    serial: int = 0  # order of joining, from 1
    label: str = ""
    number: int = 0  # shown after its name, unless it is 0
    numbered: bool = False  # it has been counted among those of its name
    side: Side = 0
    initiative: int | None = None
    hidden: bool = False
    gone: Literal["", "fled", "surrendered"] = ""
    marks: dict[str, int] = {}  # the game's notes on this turn and round
    square: Square | None = None
    monster: FoeT | None = None
    stand_in: HeroT | None = None  # the copy of a PC that a try-out wounds


class TryOut(Data, frozen=True):
    """A fight that leaves the party, the clock and the journal as they were."""

    clock: int
    resumes: str = ""


class FightRecord(Record, Generic[HeroT, FoeT], frozen=True, kw_only=True):
    kind = Kind.FIGHT
    encounter: str = ""  # the id of the one that it was started from
    started: int = 0
    ended: bool = False
    round: int = 0  # 0 until everyone has an initiative
    turn: int = 0
    seats: tuple[Seat[HeroT, FoeT], ...] = ()
    reserves: tuple[Arrival[FoeT], ...] = ()
    traps: tuple[str, ...] = ()
    grid: Grid | None = None
    joined: int = 0
    labels: tuple[str, ...] = ()  # every label that the players have seen; none is used twice
    numbers: dict[str, int] = {}  # the last number given to each name
    seen_turn: str = ""  # the last turn that the players could see begin
    seen_round: int = 0
    try_out: TryOut | None = None


class LogLine(Record, frozen=True, kw_only=True):
    """Its id starts with its fight's id, so that one fight's log loads alone."""

    kind = Kind.LOG
    text: str
    public: str = ""  # all that the players may know of it
    actor: str = ""
    target: str = ""
    round: int = 0
    clock: int = 0


AnySeat = Seat[Any, Any]
AnyFightRecord = FightRecord[Any, Any]
AnyArrival = Arrival[Any]


def log_prefix(fight_id: str) -> str:
    return f"{fight_id or BETWEEN_FIGHTS}:"
