"""Where a game keeps what a creature owns, so that giving and the stash are written once."""

from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from gmdesk.core.play.cast import CombatantT, FightT
from gmdesk.core.play.stage import Stage
from gmdesk.core.records.base import Record
from gmdesk.core.records.fields import with_values
from gmdesk.core.records.items import stock_text

HolderT = TypeVar("HolderT", bound=Record)


class Inventory(Generic[FightT, CombatantT]):
    """Reads and moves the items that a game's creatures hold.

    Items by place: a hand's field, or a pocket's field and an index, such as "carried 2". A holder
    is a PC or the party's stash, which has the pockets and the money but no hands.
    """

    hands: tuple[str, ...] = ()  # the fields that hold one item
    pockets: tuple[str, ...] = ()  # the fields that hold a list of them
    money = ""  # the field that counts the game's currency
    empty_hand: Any = None

    def pocket_for(self, item: Any) -> str:
        return self.pockets[0]

    def count(self, item: Any) -> int:
        return int(item.quantity)

    def with_count(self, item: Any, count: int) -> Any:
        return replace(item, quantity=count)

    def rest_of(self, stack: Any, taken: int) -> Any:
        """A stack less so many. The one that is partly used is taken first."""
        rest = self.with_count(stack, self.count(stack) - taken)
        return replace(rest, charges_used=0) if _is_partly_used(rest) else rest

    def text(self, item: Any) -> str:
        """An item's name, with how many there are."""
        return f"{item.title}{stock_text(item)}"

    def receive(self, stage: Stage[FightT, CombatantT], who: CombatantT, item: Any) -> None:
        """Give a PC an item. A game may ask whether it is to be held or worn."""
        who.load(self.with_item(who.saved(), item))

    def part_with(self, stage: Stage[FightT, CombatantT], who: CombatantT, left: Any) -> None:
        """Leave a PC with what remains after a gift. A game may say what that changes."""
        who.load(left)

    def items(self, holder: Record) -> dict[str, Any]:
        held = {hand: getattr(holder, hand, self.empty_hand) for hand in self.hands}
        found = {hand: item for hand, item in held.items() if item != self.empty_hand}
        for pocket in self.pockets:
            found |= {f"{pocket} {n}": item for n, item in enumerate(getattr(holder, pocket))}
        return found

    def with_item(self, holder: HolderT, item: Any) -> HolderT:
        """The holder with an item in a pocket, on top of any stack of just the same."""
        pocket = self.pocket_for(item)
        items = list(getattr(holder, pocket))
        for place, old in enumerate(items):
            can_stack = self.count(self.with_count(old, 2)) == 2 and not _is_partly_used(old)
            if can_stack and self.with_count(old, 1) == self.with_count(item, 1):
                items[place] = self.with_count(old, self.count(old) + self.count(item))
                return with_values(holder, {pocket: items})
        return with_values(holder, {pocket: [*items, item]})

    def without(self, holder: HolderT, place: str, count: int) -> HolderT:
        """The holder with so many of the item at a place taken away."""
        pocket, _, index = place.partition(" ")
        if not index:
            return with_values(holder, {place: self.empty_hand})
        items = list(getattr(holder, pocket))
        old = items.pop(int(index))
        if count < self.count(old):
            items.insert(int(index), self.rest_of(old, count))
        return with_values(holder, {pocket: items})


def _is_partly_used(item: Any) -> bool:
    return bool(getattr(item, "charges_used", 0))
