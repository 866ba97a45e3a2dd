"""Drives the real window as a GM would: by keys sent to whatever has the focus, and by clicks."""

import time
import warnings

from PySide6.QtCore import (
    QAbstractItemModel,
    QCoreApplication,
    QEvent,
    QMimeData,
    QPoint,
    QPointF,
    Qt,
    QUrl,
)
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent, QKeySequence
from PySide6.QtTest import QAbstractItemModelTester, QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from gmdesk.games import GAMES
from gmdesk.ui.head_start import head_start
from gmdesk.ui.shell.window import MainWindow
from gmdesk.ui.widgets.cells import cell_text
from tests.table import Table


def run_until(condition, seconds=120):
    """Lets events run until the condition holds, and fails if it never does."""
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"still waiting after {seconds} s"
        QApplication.processEvents()


def drop_files(widget, *paths):
    """Drags files onto a widget as if to move them, and gives the drop's event."""
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    actions = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
    rest = (actions, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier)
    dropped = QDropEvent(QPointF(9, 9), *rest)
    with warnings.catch_warnings(action="ignore"):  # later Qt wants a QPointF, which 6.8 refuses
        entered = QDragEnterEvent(QPoint(9, 9), *rest)
    for event in (entered, dropped):
        QApplication.sendEvent(widget, event)
    return dropped


class Driver(Table):
    """It is a Table too, so a test can set a scene through the actions and then use the keys."""

    def __init__(self, campaign=None, games=GAMES, checks_models=True):
        self.games = games
        self.keys_pressed = 0
        self._checks_models = checks_models
        self.start(campaign)

    def start(self, campaign=None):
        self.window = MainWindow(self.games)
        self.window.resize(1366, 740)
        if campaign is None:
            self.window.start(head_start(None))
        else:
            self.window.adopt(campaign)
            self.window.show()
        self.settle()

    @property
    def campaign(self):
        return self.desk.campaign

    @property
    def desk(self):
        return self.window.workspace.desk

    def pane(self, key):
        """Shows that pane, and gives it."""
        pane = self.window.workspace.show_pane(key)
        self.settle()
        return pane

    @property
    def tracker(self):
        return self.window.workspace.pane("combat")

    @property
    def dialog(self):
        return QApplication.activeModalWidget()

    @property
    def console(self):
        return self.dialog.console if self.dialog else self.tracker.console

    @property
    def message(self):
        return self.window.toast.text()

    def restart(self):
        """Closes the window and starts the app again."""
        self.close()
        self.start()

    def close(self):
        if self.window is None:
            return
        self.window.close()
        self.window.deleteLater()
        self.window = None
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def settle(self):
        """Lets events run, and puts every new model under Qt's model tester."""
        QApplication.processEvents()
        run_until(lambda: not getattr(self.dialog, "is_working", False))  # an import's preview
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        front = QApplication.activePopupWidget() or self.dialog or self.window
        if QApplication.activeWindow() is not front and not QApplication.activePopupWidget():
            front.activateWindow()
            QTest.qWaitForWindowActive(front)
        for model in self.window.findChildren(QAbstractItemModel) if self._checks_models else ():
            if type(model).__module__.startswith("gmdesk") and not model.property("tested"):
                model.setProperty("tested", True)
                QAbstractItemModelTester(
                    model, QAbstractItemModelTester.FailureReportingMode.Warning, model
                )

    def finish_chores(self):
        run_until(lambda: not self.desk.has_chores)

    def _focus(self):
        return QApplication.activePopupWidget() or QApplication.focusWidget() or self.window

    def press(self, *keys):
        """Keys by name: "A", "Shift+A", "Ctrl+I", "Return", "Space", "Esc", "Alt+Up"."""
        for name in keys:
            chord = QKeySequence(name)[0]
            QTest.keyClick(self._focus(), chord.key(), chord.keyboardModifiers())
            self.keys_pressed += 1
            self.settle()

    def type(self, text):
        """Characters, one key each. A newline is Enter."""
        for character in text:
            if character == "\n":
                QTest.keyClick(self._focus(), Qt.Key.Key_Return)
            elif character.isascii():
                QTest.keyClicks(self._focus(), character)
            else:
                key = QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, character)
                QApplication.sendEvent(self._focus(), key)
            self.keys_pressed += 1
            self.settle()

    def retype(self, editor, key, text):
        editor.form.inputs[key].widget.setFocus()
        self.press("Ctrl+A")
        self.type(text)

    def click(self, start):
        QTest.mouseClick(self.button(start), Qt.MouseButton.LeftButton)
        self.settle()

    def button(self, start):
        """The visible button whose text, or else whose accessible name, starts so."""
        buttons = (self.dialog or self.window).findChildren(QAbstractButton)
        names = {
            each: each.text().replace("&&", "&").strip() or each.accessibleName()
            for each in buttons
            if each.isVisible() and each.isEnabled()
        }
        found = sorted(
            (each for each in names if names[each].startswith(start)), key=lambda b: len(names[b])
        )
        assert found, f"no button {start!r} among {list(names.values())}"
        return found[0]

    def click_row(self, table, row, column=0):
        table.scrollTo(table.model().index(row, column))
        centre = table.visualRect(table.model().index(row, column)).center()
        QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=centre)
        self.settle()

    def label(self, name):
        """The key that targets this combatant."""
        return self[name].seat.label


def rows_of(table):
    """A table's cells, as text."""
    model = table.cells
    columns = range(len(model.headers))
    return [[cell_text(model.cell(item, column)) for column in columns] for item in model.rows]
