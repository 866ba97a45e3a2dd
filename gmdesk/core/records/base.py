"""What a campaign is made of: immutable records, and changes to them.

A field's annotation is its one statement of shape and range. The store, the editors and the
importers all read it from there. Defaults are left out when saved, so they are part of the format.
"""

from secrets import token_hex
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, Struct

from gmdesk.core import clock
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.opening import GivesUp, GoesFor
from gmdesk.core.records.specials import HeldSpecial, Save, Special, Specials, with_uses
from gmdesk.core.records.values import Count, Data, LongText, Modifier, Name, Prose

Origin = Literal["own", "rules", "gmdesk"]
Ending = Literal["", "won", "fled", "lost"]  # of a fight, for the party; empty until it is over


def uses(kind: Kind) -> Meta:
    """Declare that a field holds the id of a record which its owner needs."""
    return Meta(extra={"refers_to": kind, "needed": True})


def mentions(kind: Kind) -> Meta:
    """Declare that a field holds the id of a record which its owner can do without."""
    return Meta(extra={"refers_to": kind, "needed": False})


# A PC's id, or the id of a monster's seat.
CombatantId = Annotated[str, mentions(Kind.CHARACTER)]
FightId = Annotated[str, mentions(Kind.FIGHT)]
TrapId = Annotated[str, uses(Kind.TRAP)]
# A picture's hash, which `core.pictures.pictures_in` finds wherever a record holds it.
PictureId = Annotated[str, Meta(pattern=r"^([0-9a-f]{64})?\Z", extra={"picture": True})]
MapId = Annotated[str, uses(Kind.MAP)]


def new_id() -> str:
    return token_hex(8)


class Record(Data, frozen=True, kw_only=True):
    """A value with an id, which a campaign holds and an undo step can change."""

    kind: ClassVar[Kind]
    id: str = ""
    name: Name = ""
    order: int = 0


class Entry(Record, frozen=True, kw_only=True):
    """Something that a game describes: a character, a monster, a trap, a weapon."""

    tags: tuple[Name, ...] = ()
    notes: Prose = ""
    origin: Origin = "own"
    source: LongText = ""  # the text that an import read it from
    imported_as: Name = ""  # the name that it came in under

    @property
    def built_in(self) -> bool:
        return self.origin != "own"


class Effect(Data, frozen=True, kw_only=True):
    """A condition on a creature. A timed one ends at the start of its owner's turn."""

    name: Name
    key: str = ""  # the game's own mark, for effects that its rules look for
    ends: int | None = None
    owner: CombatantId = ""
    helpless: bool = False
    secret: bool = False  # the players are not told of it
    secret_of: CombatantId = ""  # the hidden creature that laid it, and that reveals it when seen
    to_hit: Modifier = 0
    defense: Modifier = 0
    damage: Modifier = 0
    checks: Modifier = 0
    move: Modifier = 0
    piercing: bool = False  # its bearer's hits pass armor that would lessen them
    guarded: bool = False  # its owner takes the next hit on its bearer, which ends it
    harm: Name = ""  # dice of damage at the start of each of its bearer's turns
    healing: Name = ""
    loses_turns: bool = False
    holds: bool = False  # its bearer cannot move
    ends_on_damage: bool = False
    save: Save | None = None  # rolled at the end of each of its bearer's turns, to end it
    specials: Specials = ()


class Creature(Entry, frozen=True, kw_only=True):
    """What a PC and a monster share. `Hero` and `Foe` add no fields, so a game can mix them in."""

    portrait: PictureId = ""
    wounds: Count = 0
    effects: tuple[Effect, ...] = ()
    specials: Specials = ()
    specials_used: tuple[str, ...] = ()  # a title for each use that has not come back yet
    # Only a monster uses these three.
    goes_for: GoesFor = "nearest"
    gives_up: GivesUp = "never"
    leader: Name = ""  # the one whose fall makes it give up
    # Only the party uses the rest.
    player: Name = ""
    concept: Name = ""
    absent: bool = False
    retired: bool = False
    dead: bool = False
    printed: str = ""  # a digest of the sheet as it was last printed

    @property
    def in_party(self) -> bool:
        """Whether it is a PC or a companion who is alive and has not retired."""
        return self.kind is not Kind.MONSTER and not (self.retired or self.dead)


class Hero(Creature, frozen=True, kw_only=True):
    """What every game's player character has. This record alone owns its wounds and effects."""

    kind = Kind.CHARACTER


class Foe(Creature, frozen=True, kw_only=True):
    """A bestiary entry. A fight wounds a copy of it."""

    kind = Kind.MONSTER


def own_specials(creature: Creature) -> list[HeldSpecial]:
    """The specials that a creature has by itself, with their uses."""
    held = (HeldSpecial(special=special) for special in creature.specials)
    return with_uses(held, creature.specials_used)


class SpecialEntry(Entry, frozen=True, kw_only=True):
    """A ready-made special, to be picked and then changed."""

    kind = Kind.SPECIAL
    special: Special = Special()


class ConditionEntry(Entry, frozen=True, kw_only=True):
    """A condition in the list that the GM picks from."""

    kind = Kind.CONDITION
    rule: Name = ""  # what follows the name when it is typed: "3 1d4 damage"
    specials: Specials = ()

    @property
    def typed(self) -> str:
        return f"{self.name} {self.rule}".strip()


class Settings(Record, frozen=True, kw_only=True):
    """The campaign's name, its game, and each option that the GM has set."""

    kind = Kind.SETTINGS
    id: str = "settings"
    game: str
    options: dict[str, str] = {}


class PlayState(Record, frozen=True, kw_only=True):
    """Where play stands."""

    kind = Kind.PLAY_STATE
    id: str = "present"
    clock: Annotated[int, Meta(ge=0)] = clock.OPENING
    fight: FightId = ""
    map: Annotated[str, mentions(Kind.MAP)] = ""  # the one that the party stands on
    letters: dict[CombatantId, str] = {}  # each PC's, for the whole campaign
    whereabouts: Prose = ""  # where those who are here are, in the GM's words
    elsewhere: tuple[CombatantId, ...] = ()  # a split party's other group, absent for now
    elsewhere_at: Prose = ""
    lines: int = 0  # log lines written so far
    memo: dict[str, Any] = {}  # what the last action left for a reaction to use


class Change(Struct, frozen=True):
    """A record before and after. None on one side is an addition or a deletion."""

    before: Record | None
    after: Record | None

    @property
    def record(self) -> Record:
        record = self.after or self.before
        assert record is not None
        return record
