"""Characters and enemies, as they are saved. The two are built alike."""

from typing import Annotated, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from gmdesk.core.records.base import Creature, Foe, Hero
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.specials import Specials, Squares
from gmdesk.core.records.values import Count, Data, Name, Prose
from gmdesk.games.stripped_down.options import Genre
from gmdesk.games.stripped_down.records.equipment import Gear, Spell, Weapon, Weight

Rank = Annotated[int, Meta(ge=1, le=30)]
PRIMARY_RANK, SECONDARY_RANK, PLAIN_RANK = 6, 9, 12


class Buff(Data, frozen=True, kw_only=True):
    text: Prose = ""
    uses: Annotated[int, Meta(ge=0, le=99)] = 1
    spent: Count = 0
    specials: Specials = ()


class Derp(Data, frozen=True, kw_only=True):
    """A quirk that is on or off. Its specials switch it on, and their conditions hold meanwhile."""

    text: Prose = ""
    on: bool = False
    specials: Specials = ()


class Build(Creature, frozen=True, kw_only=True):
    strength: Rank = PLAIN_RANK
    dexterity: Rank = PLAIN_RANK
    mind: Rank = PLAIN_RANK
    charisma: Rank = PLAIN_RANK
    caster: bool = False
    primary: Weapon | None = None
    secondary: Weapon | None = None
    armor: Weight = ""
    hand_shield: Weight = ""
    wear: Count = 0  # shields lost until they are mended
    stowed: tuple[Weapon, ...] = ()  # carried, and ready to be drawn
    thrown: tuple[Weapon, ...] = ()
    gear: tuple[Gear, ...] = ()
    spells: tuple[Spell, ...] = ()
    bottles_spent: Count = 0
    buff: Buff = Buff()
    derp: Derp = Derp()
    move: Squares = 4


class Character(Build, Hero, frozen=True, kw_only=True):
    kind = Kind.CHARACTER
    race: Name = ""
    inventory: Prose = ""


class Enemy(Build, Foe, frozen=True, kw_only=True):
    kind = Kind.MONSTER
    genre: Genre = "both"
    hearts: Annotated[int, Meta(ge=1, le=999)] | None = None  # if not as Strength gives
    shields: Annotated[int, Meta(ge=0, le=99)] | None = None


class Companion(Enemy, frozen=True, kw_only=True):
    kind = Kind.COMPANION


BuildT = TypeVar("BuildT", bound=Build)


def rested(creature: BuildT) -> BuildT:
    buff, derp = replace(creature.buff, spent=0), replace(creature.derp, on=False)
    return replace(
        creature, wounds=0, effects=(), specials_used=(), bottles_spent=0, buff=buff, derp=derp
    )
