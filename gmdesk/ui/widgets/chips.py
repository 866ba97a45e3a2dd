"""A wrapping row of small buttons that can change at every key press."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct
from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPushButton, QWidget

from gmdesk.ui.widgets.basics import button, literal, restyle, tip

_GAP = 5
_LONGEST = 44


class Chip(Struct, frozen=True):
    text: str
    run: Callable[[], object]
    hint: str = ""
    on: bool = False
    struck: bool = False  # spent, though it can still be used

    @property
    def look(self) -> tuple[str, str, bool, bool]:
        return self.text, self.hint, self.on, self.struck


class Chips(QWidget):
    """Small buttons that wrap. They are reused, since making one costs a good part of a frame."""

    def __init__(self, name: str, role: str = "chip") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFixedHeight(0)
        self.chips: Sequence[Chip] = ()
        self.buttons: list[QPushButton] = []
        self._role = role

    def show_chips(self, chips: Sequence[Chip]) -> None:
        before, self.chips = self.chips, chips
        if [chip.look for chip in chips] == [chip.look for chip in before]:
            return
        while len(self.buttons) < len(chips):
            self._add_button()
        for index, each in enumerate(self.buttons):
            if index < len(chips):
                chip = chips[index]
                text = chip.text if len(chip.text) <= _LONGEST else chip.text[: _LONGEST - 1] + "…"
                each.setText(literal(text))
                each.setToolTip(tip(chip.hint))
                each.setChecked(chip.on)
                restyle(each, "struck", chip.struck)
            each.setVisible(index < len(chips))
        self._flow()

    def _add_button(self) -> None:
        made = button("", partial(self._clicked, len(self.buttons)), role=self._role)
        made.setParent(self)
        made.setCheckable(True)
        made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        made.setProperty("struck", False)
        self.buttons.append(made)

    def _clicked(self, index: int) -> None:
        self.buttons[index].setChecked(self.chips[index].on)
        self.chips[index].run()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._flow()

    def _flow(self) -> None:
        x = y = bottom = 0
        for each in self.buttons[: len(self.chips)]:
            size = each.sizeHint()
            if x and x + size.width() > self.width():
                x, y = 0, bottom + _GAP
            each.setGeometry(x, y, min(size.width(), self.width()), size.height())
            x, bottom = x + size.width() + _GAP, y + size.height()
        self.setFixedHeight(bottom)
