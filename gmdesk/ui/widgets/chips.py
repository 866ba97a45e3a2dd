"""A wrapping row of small buttons that can change at every key press."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct
from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPushButton, QWidget

from gmdesk.ui.look.theme import theme
from gmdesk.ui.widgets.basics import MenuItems, button, literal, menu_button, restyle, tip

_GAP = 5
_WIDEST, _PADDING = 340, 28  # of the words, and beside them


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

    def __init__(self, name: str, role: str = "chip", lines: int = 0) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFixedHeight(0)
        self.chips: Sequence[Chip] = ()
        self.buttons: list[QPushButton] = []
        self._role = role
        self._lines = lines
        self._more: QPushButton | None = None

    def keep_lines(self, lines: int) -> None:
        """Stay so many lines high, with a menu for the chips that do not fit."""
        self._lines = lines
        self._flow()

    def show_chips(self, chips: Sequence[Chip]) -> None:
        before, self.chips = self.chips, chips
        if [chip.look for chip in chips] == [chip.look for chip in before]:
            return
        while len(self.buttons) < len(chips):
            self._add_button()
        for index, each in enumerate(self.buttons):
            if index < len(chips):
                chip = chips[index]
                each.setChecked(chip.on)
                each.setAccessibleDescription("Spent" if chip.struck else "")
                restyle(each, "struck", chip.struck)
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
        shown = self.buttons[: len(self.chips)]
        for chip, each in zip(self.chips, shown, strict=True):
            self._label(each, chip)
        if self._lines and shown and self._places(shown)[-1][1] >= self._lines:
            more = self._more_button()
            while shown and self._places([*shown, more])[-1][1] >= self._lines:
                shown.pop()
            shown.append(more)
        places = self._places(shown)
        step = self.buttons[0].sizeHint().height() + _GAP if self.buttons else 0
        for each, (x, line) in zip(shown, places, strict=True):
            each.setGeometry(
                x, line * step, min(each.sizeHint().width(), self.width()), step - _GAP
            )
        for each in filter(None, (*self.buttons, self._more)):
            each.setVisible(each in shown)
        lines = self._lines or (places[-1][1] + 1 if places else 0)
        self.setFixedHeight(max(0, lines * step - _GAP))

    def _label(self, its: QPushButton, chip: Chip) -> None:
        """Write a chip's words, less their middle if they are too long: its key is at the end."""
        room = min(self.width() - theme().scaled(_PADDING), theme().scaled(_WIDEST))
        text = its.fontMetrics().elidedText(chip.text, Qt.TextElideMode.ElideMiddle, room)
        its.setText(literal(text))
        its.setToolTip(tip(chip.hint or ("" if text == chip.text else chip.text)))

    def _places(self, buttons: Sequence[QPushButton]) -> list[tuple[int, int]]:
        """Each button's left edge and line."""
        x, line, places = 0, 0, []
        for each in buttons:
            width = each.sizeHint().width()
            if x and x + width > self.width():
                x, line = 0, line + 1
            places.append((x, line))
            x += width + _GAP
        return places

    def _more_button(self) -> QPushButton:
        def left_out() -> MenuItems:
            pairs = zip(self.chips, self.buttons, strict=False)
            return [(chip.text, chip.run) for chip, each in pairs if each.isHidden()]

        if self._more is None:
            self._more = menu_button("Others…", left_out, role=self._role)
            self._more.setParent(self)
        return self._more
