"""A special: one flat record of closed choices, the same in every game. It is gmdesk's own idea."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from gmdesk.core import limits
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.values import Count, Data, Name
from gmdesk.core.text.names import name_key
from gmdesk.core.text.wording import numbered

When = Literal["action", "quick", "always", "start", "turn", "hit", "hurt", "drop"]
On = Literal["self", "other", "foes", "friends"]
EVERYONE = 99  # as a number of targets
Squares = Annotated[int, Meta(ge=0, le=99)]
# These name other records, so a rename follows into them.
PoisonName = Annotated[Name, Meta(extra={"names": Kind.POISON})]
Summons = Annotated[Name, Meta(extra={"names": Kind.MONSTER})]


class Save(Data, frozen=True, kw_only=True):
    """A roll by the target. A pass avoids everything, or with `half`, all but half the damage."""

    stat: Name = ""
    dc: Annotated[int, Meta(ge=0, le=199)] = 0  # 0 in a game that has none
    half: bool = False


class Special(Data, frozen=True, kw_only=True):
    """Something that a creature, an item or a condition does, and when.

    Its texts are kept as typed, so that one which cannot be read is explained and not lost.
    """

    name: Name = ""
    when: When = "action"
    on: On | None = None  # see `aimed_at`
    targets: Annotated[int, Meta(ge=1, le=EVERYONE)] | None = None  # see `most_targets`
    range: Squares | None = None  # None reaches anyone in sight
    blast: Squares = 0
    at_least: Count = 0  # only for a hit that costs this much
    bloodied: bool = False  # only with half or less left
    unless: Name = ""  # not while its holder has one of these conditions
    roll: bool = False  # it needs the game's attack roll
    save: Save | None = None
    damage: Name = ""
    piercing: bool = False  # its damage passes armor that would lessen it
    heal: Name = ""
    condition: Name = ""  # as typed in a fight
    poison: PoisonName = ""
    summon: Summons = ""  # "2 Wolf for 3 rounds"
    immune: tuple[Name, ...] = ()  # conditions, specials and poisons; "poison" is every one
    locks: bool = False  # its holder must attack the other until that one falls
    uses: Annotated[int, Meta(ge=0, le=99)] = 0  # a day; 0 has no limit
    recharge: Annotated[int, Meta(ge=0, le=6)] = 0  # back on a d6 of this or more

    @property
    def title(self) -> str:
        return self.name or "Special"

    @property
    def is_chosen(self) -> bool:
        """Whether its holder chooses to use it. The others fire by themselves."""
        return self.when in ("action", "quick") and self.does_something

    @property
    def does_something(self) -> bool:
        """Whether it does more than make its holder immune."""
        has_effect = self.damage or self.heal or self.condition or self.poison or self.summon
        return bool(has_effect or self.locks or not self.immune)

    @property
    def aimed_at(self) -> On:
        """Whom it is for: by default the one hit, a foe for an action, and otherwise its holder."""
        if self.on is not None:
            return self.on
        if self.when == "hit":
            return "other"
        only_helps = (self.heal or self.summon) and not (
            self.damage or self.condition or self.poison
        )
        return "foes" if self.when == "action" and not only_helps else "self"

    @property
    def most_targets(self) -> int:
        """How many it lands on: by default one if it is aimed, and otherwise all in its reach."""
        if self.when == "always":
            return EVERYONE
        is_aimed = self.when in ("action", "quick") and not self.blast
        is_for_a_side = self.aimed_at in ("foes", "friends")
        return self.targets or (EVERYONE if is_for_a_side and not is_aimed else 1)


Specials = Annotated[tuple[Special, ...], Meta(max_length=limits.SPECIALS)]


class HeldSpecial(Struct, frozen=True, kw_only=True):
    """A special as one creature holds it: where it comes from, and what limits it."""

    special: Special
    source: str = ""  # the weapon, item, spell, buff or derp, if it is not the creature's own
    riders: tuple[Special, ...] = ()  # others of a spell or a buff, which are used with it
    pool: str = ""  # the name of the count that limits it, if the game keeps that count
    size: int = 0  # of that pool
    spent: int = 0
    is_charge: bool = False  # the pool is an item's, which no dawn refills
    weapon: str = ""  # it fires only for a hit with the weapon that has this key
    is_spell: bool = False
    cost: int = 0
    bonus: tuple[tuple[str, int], ...] = ()  # added to its damage
    is_switched: bool = False  # a derp's: firing switches it on, and its condition holds while on

    @property
    def title(self) -> str:
        name = self.special.name
        if name and self.source and name_key(name) not in name_key(self.source):
            return name if self.is_spell or self.is_switched else f"{self.source}: {name}"
        return self.source or self.special.title


def with_uses(held: Iterable[HeldSpecial], used: Sequence[str]) -> list[HeldSpecial]:
    """The held specials, with a pool of its own for each that has daily uses or a recharge."""
    found: list[HeldSpecial] = []
    pools: set[str] = set()
    for each in held:
        if each.special.uses or each.special.recharge:
            pool = next(name for name in numbered(each.title) if name not in pools)
            pools.add(pool)
            size = max(1, each.special.uses)
            spent = min(size, used.count(pool))
            each = replace(each, pool=pool, size=size, spent=spent, is_charge=False)
        found.append(each)
    return found


def used_together(specials: Sequence[Special], first: HeldSpecial) -> list[HeldSpecial]:
    """A spell's or a buff's specials, held like `first`. One use runs all that are chosen."""
    chosen = [each for each in specials if each.is_chosen]
    held = [replace(first, special=each) for each in specials if not each.is_chosen]
    return [replace(first, special=chosen[0], riders=tuple(chosen[1:])), *held] if chosen else held
