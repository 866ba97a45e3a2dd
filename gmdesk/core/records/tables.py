"""Random tables and shops, which are the same in every game."""

from typing import Annotated, Any

from msgspec import Meta

from gmdesk.core import limits
from gmdesk.core.records.base import Entry
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.values import Count, Data, Name

Total = Annotated[int, Meta(ge=0, le=limits.AMOUNT)]
_LINKS = {"holds_links": True}


class TableRow(Data, frozen=True):
    """What the totals from `low` to `high` give. Its text may hold dice and [[links]]."""

    low: Total
    high: Total
    text: Annotated[str, Meta(max_length=limits.LINE_LENGTH, extra=_LINKS)]


class RandomTable(Entry, frozen=True, kw_only=True):
    """Dice, and a row for each total that they can show."""

    kind = Kind.TABLE
    dice: Name = "d6"
    rows: Annotated[tuple[TableRow, ...], Meta(max_length=limits.TABLE_ROWS)] = ()


class StockLine(Data, frozen=True, kw_only=True):
    """Something that a shop has for sale."""

    # An item's name or [[link]], or just words.
    item: Annotated[str, Meta(max_length=limits.NAME_LENGTH + 4, extra=_LINKS)] = ""
    price: Count = 1
    left: Count | None = None  # None never runs out
    # If a PC sold it here: a stash that holds one of it, as JSON, so that it comes back whole.
    sold: dict[str, Any] = {}


class Shop(Entry, frozen=True, kw_only=True):
    """A shop's stock and prices."""

    kind = Kind.SHOP
    stock: Annotated[tuple[StockLine, ...], Meta(max_length=limits.TABLE_ROWS)] = ()
    pays: Annotated[int, Meta(ge=0, le=100)] = 50  # per cent of a thing's price, when it buys
