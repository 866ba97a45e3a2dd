"""What the things in every game's inventory share: a quantity, charges and specials."""

from typing import Annotated, Any, Protocol, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from gmdesk.core import limits
from gmdesk.core.records.specials import HeldSpecial, Special

Quantity = Annotated[int, Meta(ge=1, le=limits.AMOUNT)]
# Uses of each one's specials. With 1 it is used up, with more it is left empty, and 0 has no end.
Charges = Annotated[int, Meta(ge=0, le=99)]


class Carried(Protocol):
    @property
    def title(self) -> str: ...
    @property
    def quantity(self) -> int: ...
    @property
    def charges(self) -> int: ...
    @property
    def charges_used(self) -> int: ...
    @property
    def specials(self) -> tuple[Special, ...]: ...


CarriedT = TypeVar("CarriedT", bound=Carried)


def item_specials(item: Carried, pool: str, can_be_used_up: bool = True) -> list[HeldSpecial]:
    """An item's specials. Those that its holder chooses to use spend its charges."""
    has_charges = item.charges > 1 or (item.charges == 1 and can_be_used_up)
    held = (HeldSpecial(special=each, source=item.title) for each in item.specials)
    size, spent = item.quantity * item.charges, item.charges_used
    return [
        replace(each, pool=pool, size=size, spent=min(size, spent), is_charge=True)
        if has_charges
        and (each.special.is_chosen or (item.charges > 1 and each.special.when != "always"))
        else each
        for each in held
    ]


def after_charges(item: CarriedT, spent: int) -> CarriedT | None:
    """The item once so many charges of its stack are spent, or None if it is used up."""
    if spent == item.charges_used:
        return item
    emptied, used = divmod(spent, item.charges)
    if emptied >= item.quantity and item.charges == 1:
        return None
    if emptied >= item.quantity:
        emptied, used = item.quantity - 1, item.charges
    any_item: Any = item
    left: CarriedT = replace(any_item, quantity=item.quantity - emptied, charges_used=used)
    return left


def stock_text(item: Carried) -> str:
    """How many there are, and the charges left: " x3", " (2/3 charges)", or nothing."""
    count = f" x{item.quantity}" if item.quantity > 1 else ""
    left = max(0, item.charges - item.charges_used)
    return f"{count} ({left}/{item.charges} charges)" if item.charges > 1 else count
