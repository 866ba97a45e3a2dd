"""Descriptions of sheets and cards. The window and the PDF both draw them; all text is plain."""

from typing import Literal

from msgspec import Struct

Shape = Literal["pip", "heart", "shield", "bottle", "box"]
Emblem = Literal["", "ring", "shield", "die", "plate"]


class Gauge(Struct, frozen=True):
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


class Stat(Struct, frozen=True):
    label: str
    value: str
    detail: str = ""  # the sum behind the value
    emblem: Emblem = ""  # on paper, the frame around the value, with the detail under it


Cell = str | Stat | Gauge


class Title(Struct, frozen=True):
    text: str
    subtitle: str = ""
    badge: str = ""  # whose it is: "Author's", "gmdesk's"


class PicturedTitle(Title, frozen=True):
    """A creature's title, beside its picture, or else its icon."""

    picture: str = ""
    icon: str = ""


class Heading(Struct, frozen=True):
    text: str


class Text(Struct, frozen=True):
    text: str
    lead: str = ""  # a few words in bold, before the text
    small: bool = False


class Markdown(Struct, frozen=True):
    source: str


class Stats(Struct, frozen=True):
    """Large numbers side by side."""

    stats: tuple[Stat, ...]


class Table(Struct, frozen=True):
    header: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]
    widths: tuple[float, ...] = ()  # shares of the width; equal if not given


class Lines(Struct, frozen=True):
    """Blank lines for a pencil. The window leaves them out."""

    count: int  # with 0, as many as the page has room for
    label: str = ""


class Columns(Struct, frozen=True):
    """Blocks that stand side by side where there is room."""

    left: tuple["Block", ...]
    right: tuple["Block", ...]
    share: float = 0.5  # the left one's, of the width
    boxed: bool = False  # on paper, each side has a frame


Block = Title | Heading | Text | Markdown | Stats | Gauge | Table | Lines | Columns
