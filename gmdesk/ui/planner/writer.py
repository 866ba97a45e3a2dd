"""The fields that plans and notes are typed in. Undo in them is the campaign's own."""

from PySide6.QtCore import QRegularExpression, QStringListModel, Qt, Signal
from PySide6.QtGui import (
    QKeyEvent,
    QSyntaxHighlighter,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QCompleter, QLineEdit, QPlainTextEdit

from gmdesk.campaign.notes import LINK, completions
from gmdesk.core import limits
from gmdesk.core.errors import UserError
from gmdesk.core.library import Library
from gmdesk.ui.look.theme import TITLE_FONT, theme
from gmdesk.ui.widgets.keys import pass_history_keys

_MOST_OFFERED = 8
_POPUP_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab, Qt.Key.Key_Escape)
_OPEN_LINK = QRegularExpression(r"\[\[([^\[\]]{0,200})$")
_REST_OF_LINK = QRegularExpression(r"^[^\[\]]*\]\]")
# A pattern, its colour, and whether it is bold.
_MARKS = [
    (QRegularExpression(pattern), color, bold)
    for pattern, color, bold in [
        (r"^\s*>.*", "muted", False),
        (r"^#{1,6} .*|\*\*[^*]+\*\*", "ink", True),
        (r"^\s*([-*+]|\d+\.) ", "accent", True),
        (LINK.pattern, "accent", False),
    ]
]


def _units(text: str) -> int:
    """Its length as Qt counts it."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _shared_start(one: str, other: str) -> int:
    differing = (n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


class TitleField(QLineEdit):
    """It looks like a heading until it is pointed at."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Name")
        self.setMaxLength(limits.NAME_LENGTH)
        pass_history_keys(self)
        theme().changed.connect(self._restyle)
        self._restyle()

    def _restyle(self) -> None:
        self.setStyleSheet(
            f'QLineEdit {{ font: 700 {theme().text_size + 11}px "{TITLE_FONT}"; padding: 0 3px }}'
            "QLineEdit:!focus:!hover { background: transparent; border-color: transparent }"
        )


class _Marks(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        for pattern, color, bold in _MARKS:
            found = pattern.globalMatch(text)
            while found.hasNext():
                match, style = found.next(), QTextCharFormat()
                style.setForeground(theme().color(color))
                style.setFontWeight(600 if bold else 400)
                self.setFormat(match.capturedStart(), match.capturedLength(), style)


class Writer(QPlainTextEdit):
    """Markdown, lightly coloured. After [[ it offers names."""

    edited = Signal(str)

    def __init__(self, library: Library) -> None:
        super().__init__()
        self._library = library
        self._text = ""
        self.setAccessibleName("Text")
        self.setTabChangesFocus(True)
        self.setUndoRedoEnabled(False)
        pass_history_keys(self)
        self._marks = _Marks(self.document())
        self._names = QStringListModel(self)
        self.completer = QCompleter(self._names, self)
        self.completer.setWidget(self)
        self.completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.completer.setMaxVisibleItems(_MOST_OFFERED)
        self.completer.activated.connect(self._finish_link)
        self.textChanged.connect(self._report)
        theme().changed.connect(self._restyle)
        self._restyle()

    def _restyle(self) -> None:
        self.setStyleSheet(f"QPlainTextEdit {{ font-size: {theme().text_size + 1}px }}")
        edge = theme().colors.edge
        self.completer.popup().setStyleSheet(f"QListView {{ border: 1px solid {edge} }}")
        self._marks.rehighlight()

    def show_text(self, text: str) -> None:
        """The cursor goes to the end of what differs, which shows what an undo changed."""
        if text == self._text:
            return
        start = _shared_start(text, self._text)
        same_end = _shared_start(text[start:][::-1], self._text[start:][::-1])
        self.blockSignals(True)
        self.setPlainText(text)
        self.blockSignals(False)
        self._text = self._typed()
        cursor = self.textCursor()
        cursor.setPosition(min(_units(text[: len(text) - same_end]), _units(self._text)))
        self.setTextCursor(cursor)

    def _typed(self) -> str:
        """Unlike `toPlainText`, it keeps no-break spaces."""
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    def _report(self) -> None:
        before, text = self._text, self._typed()
        if text == before:
            return
        self._text = text
        if len(text) > limits.TEXT_LENGTH:
            self.show_text(before)
            raise UserError(
                f"A text can have at most {limits.TEXT_LENGTH:,} characters, "
                f"and that would make {len(text):,}."
            )
        self.edited.emit(text)

    def focusNextPrevChild(self, forward: bool) -> bool:
        return not self.completer.popup().isVisible() and super().focusNextPrevChild(forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_offering = self.completer.popup().isVisible()
        if is_offering and event.key() in _POPUP_KEYS:
            event.ignore()  # the completer takes it
            return
        super().keyPressEvent(event)
        if event.text() or is_offering:
            self._offer_names()

    def _beside_cursor(self, pattern: QRegularExpression, to: QTextCursor.MoveOperation) -> str:
        cursor = self.textCursor()
        cursor.movePosition(to, QTextCursor.MoveMode.KeepAnchor)
        return pattern.match(cursor.selectedText()).captured()

    def _offer_names(self) -> None:
        opened = self._beside_cursor(_OPEN_LINK, QTextCursor.MoveOperation.StartOfBlock)
        names = completions(self._library, opened[2:], _MOST_OFFERED) if opened else []
        popup = self.completer.popup()
        if not names:
            popup.hide()
            return
        self._names.setStringList(names)
        box = self.cursorRect().translated(self.viewport().pos())
        box.setWidth(theme().scaled(260))
        self.completer.complete(box)
        popup.setCurrentIndex(self.completer.completionModel().index(0, 0))

    def _finish_link(self, name: str) -> None:
        opened = self._beside_cursor(_OPEN_LINK, QTextCursor.MoveOperation.StartOfBlock)
        rest = self._beside_cursor(_REST_OF_LINK, QTextCursor.MoveOperation.EndOfBlock)
        cursor = self.textCursor()
        here = cursor.position()
        cursor.setPosition(here - _units(opened))
        cursor.setPosition(here + _units(rest), QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(f"[[{name}]]")
        self.setTextCursor(cursor)
