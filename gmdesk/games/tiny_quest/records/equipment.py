"""What a character owns, and what the shop sells."""

from typing import Annotated, Literal

from msgspec import Meta

from gmdesk.core.records.base import Entry, Record
from gmdesk.core.records.items import Charges, Quantity
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.specials import Specials
from gmdesk.core.records.values import Count, Data, Name, Prose
from gmdesk.games.tiny_quest.records.powers import Letter

Ability = Literal["STR", "DEX", "MIND"]
Quality = Annotated[int, Meta(ge=-5, le=10)]
ItemType = Literal[
    "none",
    "grace",
    "force",
    "ranged",
    "light",
    "heavy",
    "shield",
    "ring",
    "scroll",
    "pack",
    "other",
]

TYPE_NAMES: dict[str, str] = {
    "none": "None",
    "grace": "Grace weapon",
    "force": "Force weapon",
    "ranged": "Ranged weapon",
    "light": "Light armor",
    "heavy": "Heavy armor",
    "shield": "Shield",
    "ring": "Ring",
    "scroll": "Scroll",
    "pack": "Pack",
    "other": "Other",
}
WEAPONS = {"grace": (2, 1), "force": (-2, 2), "ranged": (0, 1)}  # to hit, damage
ARMOR = {"none": (0, 6), "light": (3, 5), "heavy": (6, 4)}  # AC, move
# Where each type of item can be held or worn.
SLOTS: dict[str, tuple[str, ...]] = {
    "primary": ("grace", "force"),
    "backup": ("grace", "force"),
    "ranged": ("ranged",),
    "armor": ("light", "heavy"),
    "shield": ("shield",),
    "ring": ("ring",),
}
NOVICE_PACK = "rope, crowbar, torches, flint and steel, bedroll, rations, waterskin"
ADVANCED_PACK = f"acid flasks, grappling hook, drill, magnet, twine, rubber balls, {NOVICE_PACK}"


class Item(Data, frozen=True):
    type: ItemType = "other"
    name: Name = ""
    quality: Quality = 0  # to hit, to AC, or a ring's gift past 1; a pack of 1 is advanced
    of: Literal["", Ability, Letter] = ""  # a ring's ability, or a scroll's power

    notes: Prose = ""
    specials: Specials = ()
    quantity: Quantity = 1
    charges: Charges = 1
    charges_used: Count = 0

    @property
    def is_equipment(self) -> bool:
        """Whether it works only while it is held or worn."""
        return any(self.type in types for types in SLOTS.values())

    @property
    def held(self) -> bool:
        return self.type != "none"

    @property
    def title(self) -> str:
        if self.type == "pack" and not self.name:
            return "Advanced pack" if self.quality > 0 else "Novice pack"
        name = self.name or TYPE_NAMES[self.type]
        if not self.of or self.type not in ("ring", "scroll"):
            return name
        return (
            f"{name} ({self.of})"
            if self.type in name.lower()
            else f"{name} ({self.type} of {self.of})"
        )

    @property
    def contents(self) -> str:
        return (ADVANCED_PACK if self.quality > 0 else NOVICE_PACK) if self.type == "pack" else ""


NOTHING = Item("none")


class Ware(Entry, frozen=True, kw_only=True):
    """Something for sale. The buyer picks Grace or Force, light or heavy, an ability or a power."""

    type: Literal["melee", "ranged", "armor", "shield", "ring", "scroll", "pack", "other"] = "other"
    quality: Quality = 0
    price: Count = 1
    unique: bool = False  # it is sold only by a shop that stocks it
    specials: Specials = ()
    charges: Charges = 1


class WeaponWare(Ware, frozen=True, kw_only=True):
    kind = Kind.WEAPON


class GearWare(Ware, frozen=True, kw_only=True):
    kind = Kind.GEAR


class Stash(Record, frozen=True, kw_only=True):
    """What the party owns in common."""

    kind = Kind.STASH
    carried: tuple[Item, ...] = ()
    loot: Count = 0
