"""Tab follows the layout, including widgets that were made or moved later."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QLayout,
    QMainWindow,
    QPlainTextEdit,
    QPushButton,
    QRadioButton,
    QScrollArea,
    QSplitter,
    QWidget,
)


def step_focus(window: QWidget, forward: bool) -> bool:
    """Move the focus on or back, for a window's `focusNextPrevChild`."""
    stops, focus = list(_stops(window)), window.focusWidget()
    if not stops:
        return False
    holders = (n for n, stop in enumerate(stops) if stop is focus or stop.isAncestorOf(focus))
    place = stops.index(focus) if focus in stops else next(holders, -1 if forward else 0)
    reason = Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason
    stops[(place + (1 if forward else -1)) % len(stops)].setFocus(reason)
    return True


def _stops(widget: QWidget) -> Iterator[QWidget]:
    is_unchosen = isinstance(widget, QRadioButton) and not widget.isChecked()  # the arrows reach it
    if is_unchosen or not (widget.isVisible() and widget.isEnabled()):
        return
    takes_focus = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.isWindow()
    if isinstance(widget, QPlainTextEdit):  # it may hold buttons
        tools: Iterable[QWidget] = widget.findChildren(QPushButton)
        yield widget
        yield from (stop for tool in tools for stop in _stops(tool))
        return
    is_whole = takes_focus and not isinstance(widget, QScrollArea)
    inside = [] if is_whole else [stop for part in _parts(widget) for stop in _stops(part)]
    yield from inside or ([widget] if takes_focus else [])


def _parts(widget: QWidget) -> list[QWidget]:
    if isinstance(widget, QScrollArea):
        return [widget.widget()]
    if isinstance(widget, QMainWindow):
        return [widget.centralWidget()]
    if isinstance(widget, QSplitter):
        return [widget.widget(index) for index in range(widget.count())]
    if (layout := widget.layout()) is not None:
        return list(_laid_out(layout))
    return [child for child in widget.children() if isinstance(child, QWidget)]


def _laid_out(layout: QLayout) -> Iterator[QWidget]:
    for item in map(layout.itemAt, range(layout.count())):
        if item.widget() is not None:
            yield item.widget()
        elif item.layout() is not None:
            yield from _laid_out(item.layout())
