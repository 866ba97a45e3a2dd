"""Reads the players' display, and works the grid with the mouse."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gmdesk.ui.display.controls import presenter_of
from tests.ui.driver import run_until

LEFT = Qt.MouseButton.LeftButton


def display(gm):
    """The players' window, once it has caught up."""
    presenter = presenter_of(gm.desk)
    run_until(lambda: not presenter.timer.isActive())
    return presenter.window


def pixels(gm):
    return display(gm).grab().toImage()


def point(canvas, x, y):
    return canvas.lens.box(x, y).center().toPoint()


def drag(canvas, start, end):
    QTest.mousePress(canvas, LEFT, pos=point(canvas, start.x, start.y))
    QTest.mouseMove(canvas, point(canvas, end.x, start.y))
    QTest.mouseMove(canvas, point(canvas, end.x, end.y))
    QTest.mouseRelease(canvas, LEFT, pos=point(canvas, end.x, end.y))
