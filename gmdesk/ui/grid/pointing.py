"""A view of a board with what is selected and pointed at, for the hands to read and to act on."""

from math import floor

from PySide6.QtCore import Signal

from gmdesk.campaign.maps.board import Token
from gmdesk.campaign.maps.overlays import Aim
from gmdesk.core.geometry.segments import Point
from gmdesk.core.play.questions import Reach
from gmdesk.core.records.squares import Square
from gmdesk.ui.grid.picture import ReadPicture
from gmdesk.ui.grid.view import BoardView


class PointedView(BoardView):
    picked = Signal(str)
    moved = Signal(object, object, str)  # the Token, its new Square, and the run of keys, if any
    aimed = Signal(object)  # a blast, at a Square
    clicked = Signal(object)  # a Point where there is no token
    left = Signal()  # the GM is done with the keys

    def __init__(self, read_picture: ReadPicture, walks: bool) -> None:
        super().__init__(read_picture)
        self.walks = walks  # or else tokens are simply put down
        self.selected = ""
        self.reach: Reach | None = None
        self.targets: tuple[str, ...] = ()
        self.is_aiming = False  # a blast waits for its square
        self.landing: Square | None = None  # the square that was chosen for it
        self.pointer: Point | None = None  # the mouse, or the cursor of the keys

    @property
    def pointed(self) -> Square | None:
        """The square under the pointer."""
        return self.pointer and self.square_at(self.pointer)

    @property
    def aim(self) -> Aim | None:
        """What the action that is being asked about points at, if there is one."""
        at = self.pointed if self.is_aiming else self.landing
        return Aim(self.reach, self.targets, at) if self.reach else None

    def square_at(self, point: Point) -> Square:
        return self.board.grid.nearest(floor(point[0]), floor(point[1]))

    def point_to(self, square: Square) -> None:
        self.pointer = square.x + 0.5, square.y + 0.5
        self.bring_into_view(square)

    def click(self, point: Point, token: Token | None = None) -> None:
        if self.is_aiming:
            self.aimed.emit(self.square_at(point))
        elif token is not None:
            self.picked.emit(token.key)
        else:
            self.clicked.emit(point)
