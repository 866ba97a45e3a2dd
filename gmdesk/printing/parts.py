"""What a document is made of. Nothing here loads reportlab."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from gmdesk.campaign.maps.board import Board, Token
from gmdesk.core.blocks import Block
from gmdesk.core.geometry.areas import Bounds
from gmdesk.core.pictures import Pictures
from gmdesk.core.records.base import Entry
from gmdesk.core.records.squares import Square
from gmdesk.core.rulebook.pages import Look
from gmdesk.printing.backdrop import Backdrop

ENTRANCE_MARK = "IN"


@dataclass(frozen=True)
class MapFigure:
    """Some squares of a board, scaled to the page."""

    board: Board
    squares: Bounds
    backdrop: Backdrop | None
    tallest: float  # in points
    entrance: Square | None = None  # to be marked


@dataclass(frozen=True)
class Tile:
    """Some squares of a board, at one inch each."""

    board: Board
    squares: Bounds
    backdrop: Backdrop | None


@dataclass(frozen=True)
class PaperTokens:
    tokens: tuple[Token, ...]
    folded: bool


Piece = Block | MapFigure | Tile | PaperTokens


@dataclass(frozen=True)
class Section:
    """Starts a page, and has a bookmark."""

    name: str
    pieces: Sequence[Piece]
    group: str = ""  # the bookmark that it goes under
    columns: int = 1  # after the title
    scales: tuple[float, float] = (
        1,
        0.8,
    )  # its usual one, and the least that may keep it to a page
    larger: float = 0  # points added to the text's size
    framed: bool = False  # a page that a player keeps
    house_rules: bool = True  # named at its foot
    hero: str = ""  # the id of the PC whose sheet it is
    contents: bool = False  # lists the document's other parts under its title


@dataclass(frozen=True)
class Deck:
    """Cards to cut out. Each is worked out when its turn comes."""

    name: str
    entries: Sequence[Entry]
    card: Callable[[Entry], Sequence[Block]]
    group: str = ""


@dataclass(frozen=True)
class Document:
    name: str
    campaign: str
    game: str
    look: Look
    house_rules: Sequence[str]
    parts: Sequence[Section | Deck]
    pictures: Pictures = field(default_factory=Pictures)
