"""Markdown as it is read at the table, with its [[links]] live."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QRegularExpression, Signal
from PySide6.QtGui import QMouseEvent, QTextCursor
from PySide6.QtWidgets import QTextEdit

from gmdesk.campaign.notes import LINK, as_markdown, link_target
from gmdesk.core.blocks import Block, Markdown
from gmdesk.core.names import fold
from gmdesk.core.records import Record
from gmdesk.ui.look.theme import theme
from gmdesk.ui.planner.context import Context
from gmdesk.ui.widgets.basics import pop_up
from gmdesk.ui.widgets.card_view import CardView

_CODE_OR_LINK = re.compile(rf"(?s:```.*?```)|`[^`\n]+`|{LINK.pattern}")
_FOUND, _MISSING, _DO = "found", "missing", "do"
_WORD = QRegularExpression(r"\S+")
_MOST_MARKED = 40


class Reader(CardView):
    followed = Signal(object)  # the record that a link leads to
    double_clicked = Signal()

    def __init__(self, context: Context, name: str, larger_by: int = 2) -> None:
        self._larger_by = larger_by
        super().__init__(name)
        self._context = context
        self.document().setIndentWidth(20)
        self.handlers: dict[str, Callable[[str], object]] = {}  # by the key given to `control`
        self.link_clicked.connect(self._follow_link)

    def link(self, name: str) -> str:
        """A [[link]] as a Markdown one."""
        scheme = _FOUND if link_target(self._context.campaign, name) else _MISSING
        return f"[{as_markdown(name)}]({scheme}:{name.encode().hex()})"

    @staticmethod
    def control(text: str, key: str, value: str) -> str:
        """A quiet link that calls one of `handlers` with the value."""
        return f"[{as_markdown(text)}]({_DO}-{key}:{value.encode().hex()})"

    def show_linked(self, blocks: Sequence[Block]) -> None:
        def linked(source: str) -> str:
            return _CODE_OR_LINK.sub(lambda m: self.link(m[1]) if m[1] else m[0], source)

        self.show_blocks(
            [replace(b, source=linked(b.source)) if isinstance(b, Markdown) else b for b in blocks]
        )

    def setHtml(self, html: str) -> None:
        """A quotation is what the GM reads aloud, so it gets a box."""
        colors, size = theme().colors, theme().text_size
        style = f"""<style>
            p, li, td {{ font-size: {size + self._larger_by}px; line-height: 118%; }}
            p.quiet {{ font-size: {size - 1}px; }}
            h1 {{ font-size: xx-large; }} h2 {{ font-size: x-large; }}
            h1, h2, h3 {{ margin-top: 14px; margin-bottom: 6px; }}
            li {{ margin-bottom: 3px; }}
            a[href^="{_MISSING}"] {{ color: {colors.warning}; }}
            a[href^="{_DO}"] {{ color: {colors.muted}; font-size: {size - 1}px; }}
            td.aloud {{ background-color: {colors.window}; padding: 9px 12px; }}
            td.bar {{ background-color: {colors.accent}; padding: 0; font-size: 1px; }}
        </style>"""
        box = '<table width="100%" cellspacing="0"><tr><td class="bar" width="3"></td>'
        html = html.replace("<blockquote>", f'{box}<td class="aloud">')
        super().setHtml(style + html.replace("</blockquote>", "</td></tr></table>"))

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

    def _follow_link(self, url: str) -> None:
        scheme, _, coded = url.partition(":")
        handler = self.handlers.get(scheme.removeprefix(f"{_DO}-"))
        if not (handler or scheme in (_FOUND, _MISSING)) or not re.fullmatch(
            "([0-9a-f]{2})*", coded
        ):
            self._context.desk.say(f"gmdesk works offline, so it does not open {url[:80]}")
            return
        value = bytes.fromhex(coded).decode(errors="replace")
        if handler is not None:
            handler(value)
        elif record := link_target(self._context.campaign, value):
            self._arrive(record)
        else:
            pop_up(self, self._context.offers_for(value, self._arrive))

    def _arrive(self, record: Record) -> None:
        self.followed.emit(record)
