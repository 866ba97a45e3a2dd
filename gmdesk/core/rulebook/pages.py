"""What a game brings to paper. Every part has a default, so `Pages()` alone prints everything."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

from msgspec import Struct

from gmdesk.core.blocks import Block
from gmdesk.core.records.kinds import Kind
from gmdesk.core.rulebook.options import Rules


class Look(Struct, frozen=True):
    """A game's fonts, by their file names, and an accent that is dark enough to print as grey."""

    style: Literal["engraved", "bold"] = "bold"
    accent: str = "#333333"
    body: str = "Inter-Regular"
    bold: str = "Inter-SemiBold"
    italic: str = "Inter-Italic"
    names: str = "Inter-SemiBold"
    headings: str = "Inter-SemiBold"
    size: float = 9  # of body text, in points


class Pages(Struct, frozen=True):
    look: Look = Look()
    sheet: Callable[[Any, Rules], Sequence[Block]] | None = None  # (PC); starts with its title
    blank: Callable[[Rules], Sequence[Block]] | None = None
    summary: Callable[[Sequence[Any], Rules], Sequence[Block]] | None = None  # (the party)
    unpencilled: Callable[[Any], Any] = lambda hero: hero  # without what its player writes in
    priced: tuple[Kind, ...] = ()  # the GM screen lists the campaign's own entries of these
    price: Callable[[Any], int] = lambda _entry: 0
