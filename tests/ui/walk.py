"""A GM who does things at random: any command, button, row, key or text that the window offers."""

from collections import deque

from PySide6.QtCore import QCoreApplication, QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QTextEdit,
)

from gmdesk.core.records.kinds import Kind

LEAVING = {"quit", "close-campaign", "new-campaign"}
KEYS = "Return Return Return Space Tab Down Down Up Left Right Esc Backspace Del F2 Alt+Up".split()  # noqa: SIM905
WORDS = [
    *("1", "2", "7", "14", "20", "0", "-3", "=22", "14 7", "1d6", "7!", "99999", "1000d1000"),
    *(
        "a",
        "b",
        "c",
        "e",
        "on fire 3",
        "2 cultist",
        "10 min",
        "<b>&x",
        "[[Mill]]",
        "Łucja 勇者",
        " ",
    ),
]


class Walker:
    def __init__(self, app, random):
        self.app, self.random = app, random
        self.trail = deque(maxlen=40)
        self._moves = {
            self.command: 14,
            self.button: 18,
            self.pick_row: 8,
            self.key: 14,
            self.write: 8,
            self.answer: 20,
            self.choose: 3,
            self.attack: 10,
            self.start_fight: 1,
            self.travel: 3,
            self.dismiss: 5,
        }

    def step(self):
        """One action. A move that finds nothing to do does not count."""
        self.trail.append("-")
        if popup := QApplication.activePopupWidget():
            self.pick_from(popup)
        while self.trail[-1] == "-":
            self.random.choices(list(self._moves), self._moves.values())[0]()
        self.app.settle()
        if self.app.window.workspace is None:  # it chose Quit
            self.app.restart()

    def close_dialogs(self):
        while front := QApplication.activePopupWidget() or self.app.dialog:
            front.hide()
            front.close()
            self.app.settle()

    def _any(self, *types):
        front = self.app.dialog or self.app.window
        found = [each for kind in types for each in front.findChildren(kind)]
        usable = [each for each in found if each.isVisible() and each.isEnabled()]
        return self.random.choice(usable) if usable else None

    def _run(self, key):
        if not self.app.dialog:
            self.trail.append(f"command {key}")
            self.app.desk.commands.actions[key].trigger()
            self.app.settle()

    def _type(self, text):
        self.trail.append(f"type {text!r}")
        self.app.type(text)

    def command(self):
        self._run(self.random.choice(sorted(self.app.desk.commands.all.keys() - LEAVING)))

    def travel(self):
        for _ in range(self.random.randint(1, 3)):
            self._run(self.random.choice(["undo", "undo", "redo"]))

    def attack(self):
        if not self.app.campaign.running_fight:
            self.start_fight()
        elif not self.app.dialog:
            self.app.pane("combat")
            self.trail.append("attack keys")
            self.app.press("Esc", self.random.choice(["A", "Shift+A", "Space"]))
            self._type(self.random.choice("abcdefg") + "\n\n")

    def start_fight(self):
        if not self.app.dialog:
            monster = self.random.choice(self.app.campaign.usable(Kind.MONSTER))
            self._run("quick-fight")
            self._type(f"3 {monster.name}\n")
            self._type("\n")

    def button(self):
        if found := self._any(QAbstractButton):
            self.trail.append(f"click {found.text() or found.accessibleName()!r}")
            if menu := getattr(found, "menu", lambda: None)():
                menu.popup(QPoint())  # a click would wait in the menu's own event loop
            else:
                QTest.mouseClick(found, Qt.MouseButton.LeftButton)

    def pick_from(self, popup):
        choices = [each for each in popup.actions() if each.text() and each.isEnabled()]
        popup.close()
        if isinstance(popup, QMenu) and choices and popup.parent() is not self.app.window.menuBar():
            action = self.random.choice(choices)
            self.trail.append(f"menu {action.text()!r}")
            action.trigger()

    def pick_row(self):
        if view := self._any(QAbstractItemView):
            room = view.viewport().rect()
            across, down = self.random.random(), self.random.random() ** 3
            at = QPoint(int(room.width() * across), int(room.height() * down))
            twice = self.random.random() < 0.25
            self.trail.append(f"{'double-' * twice}click {view.accessibleName()!r} at {at}")
            QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=at)
            if twice:
                QTest.mouseDClick(view.viewport(), Qt.MouseButton.LeftButton, pos=at)
            QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def key(self):
        key = self.random.choice(KEYS)
        focus = QApplication.focusWidget()
        if not getattr(focus, "menu", lambda: None)():
            self.trail.append(f"press {key} on {type(focus).__name__}")
            self.app.press(key)

    def write(self):
        if field := self._any(QLineEdit, QPlainTextEdit, QTextEdit):
            self.trail.append(f"focus {field.accessibleName()!r}")
            field.setFocus()
            self._type(self.random.choice(WORDS))

    def answer(self):
        if isinstance(QApplication.focusWidget(), QLineEdit):
            self._type(self.random.choice(["", "", self.random.choice(WORDS)]) + "\n")

    def choose(self):
        if (box := self._any(QComboBox)) and box.count():
            index = self.random.randrange(box.count())
            self.trail.append(f"choose {box.itemText(index)!r} in {box.accessibleName()!r}")
            box.setCurrentIndex(index)
            box.activated.emit(index)

    def dismiss(self):
        if self.app.dialog:
            self.trail.append("press Esc")
            self.app.press("Esc")
