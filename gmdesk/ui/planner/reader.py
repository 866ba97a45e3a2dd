"""A page's text as it is read at the table, with its controls and the words that were sought."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QRegularExpression, Signal
from PySide6.QtGui import QMouseEvent, QTextCursor
from PySide6.QtWidgets import QTextEdit

from gmdesk.core.records.base import Record
from gmdesk.core.text.markdown import Address, Target
from gmdesk.core.text.names import fold
from gmdesk.ui.look.theme import theme
from gmdesk.ui.planner.context import Context
from gmdesk.ui.widgets.linked_card import LinkedCard
from gmdesk.ui.widgets.markdown_html import CONTROL

_WORD = QRegularExpression(r"\S+")
_MOST_MARKED = 40


class ReadingCard(LinkedCard):
    followed = Signal(object, str)  # the record that a link leads to, and a heading in it
    double_clicked = Signal()

    def __init__(self, context: Context, name: str, larger_by: int = 2) -> None:
        self.handlers: dict[str, Callable[[str], object]] = {}  # by the key given to `control`
        super().__init__(context.desk, name, larger_by)

    @staticmethod
    def control(text: str, key: str, value: str) -> str:
        """Markdown for a quiet link that calls one of `handlers` with the value."""
        return f"\N{NO-BREAK SPACE}[{text}]({key}:{value})"

    def _handler(self, target: Target) -> Callable[[], object] | None:
        key, _, value = target.text.partition(":") if isinstance(target, Address) else ("", "", "")
        return (lambda: self.handlers[key](value)) if value and key in self.handlers else None

    def scheme(self, target: Target) -> str:
        return CONTROL if self._handler(target) else super().scheme(target)

    def follow(self, target: Target) -> None:
        if handler := self._handler(target):
            handler()
        else:
            super().follow(target)

    def arrive(self, record: Record, heading: str) -> None:
        self.followed.emit(record, heading)

    def style_sheet(self) -> str:
        size = theme().text_size
        return f"""{super().style_sheet()}
            p, td {{ font-size: {size + self.larger_by}px; line-height: 118%; }}
            p.quiet {{ font-size: {size - 1}px; }}
            h1 {{ font-size: xx-large; }} h2 {{ font-size: x-large; }}
            h1, h2, h3 {{ margin-top: 14px; margin-bottom: 6px; }}
        """

    def point_out(self, words: Sequence[str]) -> None:
        """Tint the words that hold any of these folded ones, and scroll to the first."""
        marks: list[Any] = []
        found = _WORD.globalMatch(self.toPlainText() if words else "")
        while found.hasNext() and len(marks) < _MOST_MARKED:
            match = found.next()
            word = fold(match.captured())
            if any(each in word for each in words):
                mark: Any = QTextEdit.ExtraSelection()
                cursor = QTextCursor(self.document())
                cursor.setPosition(match.capturedStart())
                if not marks:
                    self.setTextCursor(cursor)
                cursor.setPosition(match.capturedEnd(), QTextCursor.MoveMode.KeepAnchor)
                mark.cursor = cursor
                mark.format.setBackground(theme().color("warning_tint"))
                marks.append(mark)
        self.setExtraSelections(marks)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        super().mouseDoubleClickEvent(event)
        if not self.anchorAt(event.position().toPoint()):
            self.double_clicked.emit()
