"""Weapons, specialty gear and spells. A creature holds its own copy of each."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from gmdesk.core.engine.dice_text import DiceText
from gmdesk.core.records.base import Entry, Record
from gmdesk.core.records.items import Charges, Quantity
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.specials import Specials, Squares
from gmdesk.core.records.values import Count, Data, Modifier, Name
from gmdesk.core.rulebook.content import built_in
from gmdesk.games.stripped_down.options import KEY, Genre

StatName = Literal["Strength", "Dexterity", "Mind", "Charisma"]
STATS: tuple[StatName, ...] = get_args(StatName)
Weight = Literal["", "none", "light", "medium", "heavy"]  # empty follows Strength


class Bonuses(Data, frozen=True, kw_only=True):
    """What an item adds. A weapon's damage and range are its own; gear's go to every weapon."""

    hearts: Modifier = 0
    bottles: Modifier = 0
    shields: Modifier = 0
    damage: Modifier = 0
    range: Modifier = 0
    spell_damage: Modifier = 0
    stat: Literal["", StatName] = ""
    ranks: Annotated[int, Meta(ge=-19, le=19)] = 0  # taken off that stat, for checks


class Mode(Data, frozen=True, kw_only=True):
    name: Name = ""
    range: Squares = 1
    targets: Annotated[int, Meta(ge=1, le=20)] = 1  # shots, or those caught in a blast
    damage: DiceText = "1d6"
    blast: Squares = 0
    repeats: bool = True  # its shots may go to one target


class Weapon(Entry, frozen=True, kw_only=True):
    kind = Kind.WEAPON
    nickname: Name = ""
    genre: Genre = "both"
    slot: Literal["primary", "secondary", "thrown"] = "primary"
    special: Literal["", "fists", "shield", "improvised"] = ""
    modes: Annotated[tuple[Mode, ...], Meta(min_length=1, max_length=9)] = (Mode(),)
    strength: Annotated[int, Meta(ge=1, le=30)] | None = None  # the worst rank that can wield it
    bonuses: Bonuses = Bonuses()
    specials: Specials = ()
    stock: Count = 3  # how many are carried, if it is thrown

    @property
    def title(self) -> str:
        return self.nickname or self.name

    @property
    def counted(self) -> bool:
        return self.slot == "thrown" and self.special != "improvised"


class Gear(Entry, frozen=True, kw_only=True):
    """Anything carried that is not a weapon: specialty armor, a potion, a key."""

    kind = Kind.GEAR
    genre: Genre = "both"
    bonuses: Bonuses = Bonuses()
    specials: Specials = ()
    quantity: Quantity = 1
    charges: Charges = 1
    charges_used: Count = 0
    stowed: bool = False  # its bonuses and specials do nothing meanwhile

    @property
    def title(self) -> str:
        return self.name


class Spell(Entry, frozen=True, kw_only=True):
    """A cost in bottles, and the specials that casting it runs."""

    kind = Kind.SPELL
    cost: Annotated[int, Meta(ge=0, le=99)] = 2
    specials: Specials = ()


class Stash(Record, frozen=True, kw_only=True):
    """What the party owns in common."""

    kind = Kind.STASH
    stowed: tuple[Weapon, ...] = ()
    thrown: tuple[Weapon, ...] = ()
    gear: tuple[Gear, ...] = ()


def standard_weapon(name: str) -> Weapon:
    return next(weapon for weapon in built_in(KEY, Weapon) if weapon.name == name)
