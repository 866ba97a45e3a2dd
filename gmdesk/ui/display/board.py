"""Draws the players' map or grid."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from gmdesk.campaign.maps import artwork
from gmdesk.campaign.maps.artwork import Ink
from gmdesk.campaign.maps.players_board import PlayersBoard
from gmdesk.ui.display.brush import DIM
from gmdesk.ui.display.framing import known_squares
from gmdesk.ui.grid.drawing import NAMES_ASPECT, paint_fog, paint_layers, paint_names, paint_pieces
from gmdesk.ui.grid.inks import IN_THE_DARK, inks_for
from gmdesk.ui.grid.lens import Lens, Patch
from gmdesk.ui.look.theme import theme

NAMES = 2.6  # the height of the band of the columns' letters, in hundredths of the screen
_REMEMBERED = 0.55  # how much darker it is than what is in view


def inside_names(area: QRectF, unit: float) -> QRectF:
    """The part of a board's area that the names of its columns and rows leave for it."""
    return QRectF(area.adjusted(NAMES * unit * NAMES_ASPECT, NAMES * unit, 0, 0).toRect())


def paint_board(
    painter: QPainter,
    shown: PlayersBoard,
    lens: Lens,
    area: QRectF,
    unit: float,
    revealed: Patch | None,
) -> None:
    board, room = shown.board, inside_names(area, unit)
    inks = IN_THE_DARK if board.fog else inks_for(has_picture=False)
    names_color = QColor(DIM) if board.fog else theme().color("muted")
    if board.fog is not None:
        painter.fillRect(area, QColor(inks[Ink.ROCK]))

    paint_names(painter, known_squares(shown), lens, area, NAMES * unit, names_color)
    painter.save()
    painter.setClipRect(room)
    if revealed is not None:
        revealed.paint(painter, lens)
    view = lens.view_in(room)
    if board.fog is None or board.fog.seen:
        layers = [*artwork.ground(board.map, view, lens.side), *artwork.doors(board.map, view)]
        paint_layers(painter, layers, lens, inks)
    paint_fog(painter, board, lens, unseen=0, remembered=_REMEMBERED)
    paint_pieces(painter, board, lens, room, shown.overlay, selected="")
    painter.restore()
