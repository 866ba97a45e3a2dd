"""Works the window with the mouse alone: menus, lists of options, numbers and pips."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from gmdesk.ui.combat import order
from gmdesk.ui.widgets.cells import gauge_shape_at

LEFT = Qt.MouseButton.LeftButton


def titles(menu):
    return [each.text().partition("\t")[0] for each in menu.actions() if each.text()]


def choose(gm, *path, button=None):
    """Follows a path through a button's menu, or else through the menu that is open."""
    if button is not None:
        button.menu().popup(button.mapToGlobal(QPoint()))  # a click would wait in the menu's loop
    gm.settle()
    top = menu = button.menu() if button else QApplication.activePopupWidget()
    for title in path[:-1]:
        menu = next(each for each in menu.findChildren(QMenu) if each.title() == title)
    assert path[-1] in titles(menu), titles(menu)
    action = next(each for each in menu.actions() if each.text().partition("\t")[0] == path[-1])
    top.hide()
    gm.settle()
    action.trigger()
    gm.settle()


def click_option(gm, label):
    table = gm.console.options
    labels = [option.label for _, option in table.cells.rows]
    gm.click_row(table, labels.index(label), 1)


def click_number(gm, number):
    pad = gm.console.pad
    assert pad.isVisible()
    QTest.mouseClick(pad, LEFT, pos=pad.box_of(number).center().toPoint())
    gm.settle()


def _cell(gm, name, column):
    table = gm.tracker.table
    row = [who.name for who in table.cells.rows].index(name)
    return table.visualRect(table.cells.index(row, column))


def click_combatant(gm, name, modifier=Qt.KeyboardModifier.NoModifier):
    at = _cell(gm, name, order.NAME).center()
    QTest.mouseClick(gm.tracker.table.viewport(), LEFT, modifier, at)
    gm.settle()


def right_click_combatant(gm, name):
    table, at = gm.tracker.table, _cell(gm, name, order.NAME).center()
    QTest.mouseClick(table.viewport(), Qt.MouseButton.RightButton, pos=at)
    table.customContextMenuRequested.emit(at)  # the window system sends this after the click
    return QApplication.activePopupWidget()


def click_health(gm, name, shape):
    """Clicks a pip or a heart, counting from 1."""
    cell, gauge = _cell(gm, name, order.HEALTH), gm.vitals(name).health
    points = (
        QPoint(x, y)
        for y in range(cell.top(), cell.bottom(), 4)
        for x in range(cell.left(), cell.right())
    )
    at = next(point for point in points if gauge_shape_at(cell, gauge, point) == shape - 1)
    QTest.mouseClick(gm.tracker.table.viewport(), LEFT, pos=at)
    gm.settle()
