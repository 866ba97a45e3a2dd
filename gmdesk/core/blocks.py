"""Descriptions of sheets and cards. The window and the PDF both draw them; all text is plain."""

from dataclasses import dataclass
from typing import Literal

Shape = Literal["pip", "heart", "shield", "bottle", "box"]
Emblem = Literal["", "ring", "shield", "die", "plate"]


@dataclass(frozen=True)
class Gauge:
    """A row of `total` shapes, of which `filled` are filled in.

    Hearts, shields and bottles are filled while they last. Pips and boxes fill as they are used.
    """

    shape: Shape
    total: int
    filled: int
    label: str = ""
    text: str = ""  # the same in words: "3/3, the next hit drops them"
    last_apart: bool = False  # the last shape is the one that drops a PC

    @property
    def counts_up(self) -> bool:
        return self.shape in ("pip", "box")


@dataclass(frozen=True)
class Stat:
    label: str
    value: str
    detail: str = ""  # the sum behind the value
    emblem: Emblem = ""  # on paper, the frame around the value, with the detail under it


Cell = str | Stat | Gauge


@dataclass(frozen=True)
class Title:
    text: str
    subtitle: str = ""
    badge: str = ""  # whose it is: "Author's", "gmdesk's"


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Text:
    text: str
    lead: str = ""  # a few words in bold, before the text
    small: bool = False


@dataclass(frozen=True)
class Markdown:
    source: str


@dataclass(frozen=True)
class Stats:
    """Large numbers side by side."""

    stats: tuple[Stat, ...]


@dataclass(frozen=True)
class Table:
    header: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]
    widths: tuple[float, ...] = ()  # shares of the width; equal if not given


@dataclass(frozen=True)
class Lines:
    """Blank lines for a pencil. The window leaves them out."""

    count: int  # with 0, as many as the page has room for
    label: str = ""


@dataclass(frozen=True)
class Columns:
    """Side by side where there is room."""

    left: tuple["Block", ...]
    right: tuple["Block", ...]
    share: float = 0.5  # the left one's, of the width
    boxed: bool = False  # on paper, each side has a frame


Block = Title | Heading | Text | Markdown | Stats | Gauge | Table | Lines | Columns
