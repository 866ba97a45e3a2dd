"""The field that every long text is typed in. Undo in it is the campaign's own."""

from PySide6.QtCore import QRegularExpression, QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QSyntaxHighlighter, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QCompleter, QPlainTextEdit, QWidget

from gmdesk.campaign.prep.notes import completions
from gmdesk.core import limits
from gmdesk.core.errors import UserError
from gmdesk.core.game import CampaignView
from gmdesk.core.pictures import Use
from gmdesk.core.text.markup import LINK, PICTURE, SECRET_MARK, picture_mark, read_link
from gmdesk.ui.look.theme import theme
from gmdesk.ui.widgets.basics import STRETCH, column, row
from gmdesk.ui.widgets.keys import pass_history_keys
from gmdesk.ui.widgets.picture_picking import PictureCatcher
from gmdesk.ui.widgets.secret_marks import with_secret_toggled
from gmdesk.ui.widgets.typing_runs import RUNS

_MOST_OFFERED = 8
_POPUP_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab, Qt.Key.Key_Escape)
_OPEN_LINK = QRegularExpression(r"\[\[([^\[\]]{0,200})$")
_REST_OF_LINK = QRegularExpression(r"^[^\[\]|#]*(\]\]|(?=[|#][^\[\]]*\]\]))")
_LINK = QRegularExpression(LINK.pattern)
# A pattern, its colour, and whether it is bold.
_MARKS = [
    (QRegularExpression(pattern), color, bold)
    for pattern, color, bold in [
        (r"^\s*>.*", "muted", False),
        (r"^#{1,6} .*|\*\*[^*]+\*\*", "ink", True),
        (r"^\s*([-*+]|\d+\.) ", "accent", True),
        (LINK.pattern, "accent", False),
        (PICTURE.pattern, "muted", False),
    ]
]


def units(text: str) -> int:
    """A text's length as Qt counts it."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def index_at(text: str, position: int) -> int:
    """Python's index for a position as Qt counts it."""
    return len(
        text.encode("utf-16-le", "surrogatepass")[: 2 * position].decode("utf-16-le", "replace")
    )


def _shared_start(one: str, other: str) -> int:
    differing = (n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def _check_length(text: str) -> None:
    if len(text) > limits.TEXT_LENGTH:
        raise UserError(
            f"A text can have at most {limits.TEXT_LENGTH:,} characters, "
            f"and that would make {len(text):,}."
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
        self._shade_secrets(text)

    def _shade_secrets(self, text: str) -> None:
        """Shade a line's secrets. A line's state is 1 if it ends inside a secret."""
        is_secret = self.previousBlockState() == 1
        place = 0
        for number, part in enumerate(text.split(SECRET_MARK)):
            if number:
                is_secret = not is_secret
                self._shade(place, len(SECRET_MARK), "danger")
                place += len(SECRET_MARK)
            if is_secret:
                self._shade(place, units(part), "ink")
            place += units(part)
        self.setCurrentBlockState(int(is_secret))

    def _shade(self, start: int, length: int, color: str) -> None:
        style = QTextCharFormat()
        style.setForeground(theme().color(color))
        style.setBackground(theme().color("danger_tint"))
        self.setFormat(start, length, style)


class Writer(QPlainTextEdit):
    """Markdown, lightly coloured. After [[ it offers names."""

    edited = Signal(str)
    link_clicked = Signal(object)  # a TextLink, clicked with Ctrl held

    def __init__(self, campaign: CampaignView, larger_by: int = 0) -> None:
        super().__init__()
        self._larger_by = larger_by
        self._campaign = campaign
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
        PictureCatcher(self.insert_picture, self, self.viewport())
        theme().changed.connect(self._restyle)
        self._restyle()

    def _restyle(self) -> None:
        self.setStyleSheet(
            f"QPlainTextEdit {{ font-size: {theme().text_size + self._larger_by}px }}"
        )
        edge = theme().colors.edge
        self.completer.popup().setStyleSheet(f"QListView {{ border: 1px solid {edge} }}")
        self._marks.rehighlight()

    def hold_tools(self, *tools: QWidget) -> None:
        """Stand small buttons inside the field, at its right edge."""
        for tool in tools:
            tool.setParent(self)
            tool.setCursor(Qt.CursorShape.ArrowCursor)
        self.setViewportMargins(0, 0, theme().scaled(26), 0)
        box = row(STRETCH, column(*tools, STRETCH, gap=0))
        box.setContentsMargins(0, 0, theme().scaled(4), 0)
        self.setLayout(box)

    def toggle_secret(self) -> None:
        text, cursor = self._text, self.textCursor()
        start, end = (index_at(text, at) for at in (cursor.selectionStart(), cursor.selectionEnd()))
        marked = with_secret_toggled(text, start, end)
        self.replace_text(marked.text)
        cursor.setPosition(min(units(marked.text[: marked.cursor]), units(self._text)))
        self.setTextCursor(cursor)

    def insert_picture(self, content: bytes) -> None:
        """Put a picture file at the cursor, on a line of its own."""
        mark = picture_mark(self._campaign.pictures.add(content, Use.TEXT))
        place = index_at(self._text, self.textCursor().position())
        before, after = self._text[:place], self._text[place:].removeprefix("\n")
        if before and not before.endswith("\n"):
            before += "\n"
        self.replace_text(f"{before}{mark}\n{after}")

    def replace_text(self, text: str) -> None:
        """Make this the text, as an undo step of its own."""
        _check_length(text)
        RUNS.strike("", over_selection=True)
        scrolled = self.verticalScrollBar().value()
        self.show_text(text)
        self.verticalScrollBar().setValue(scrolled)
        self.setFocus()
        self.edited.emit(self._text)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.modifiers() == Qt.KeyboardModifier.ControlModifier:
            cursor = self.cursorForPosition(event.position().toPoint())
            found = _LINK.globalMatch(cursor.block().text())
            while found.hasNext():
                link = found.next()
                if link.capturedStart() < cursor.positionInBlock() < link.capturedEnd():
                    self.link_clicked.emit(read_link(link.captured(1)))

    def show_text(self, text: str) -> None:
        """Show a text.

        The cursor goes to the end of what differs, which shows what an undo changed.
        """
        if text == self._text:
            return
        start = _shared_start(text, self._text)
        same_end = _shared_start(text[start:][::-1], self._text[start:][::-1])
        self.blockSignals(True)
        self.setPlainText(text)
        self.blockSignals(False)
        self._text = self._typed()
        cursor = self.textCursor()
        cursor.setPosition(min(units(text[: len(text) - same_end]), units(self._text)))
        self.setTextCursor(cursor)

    def _typed(self) -> str:
        """The text as typed. Unlike `toPlainText`, it keeps no-break spaces."""
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    def _report(self) -> None:
        before, text = self._text, self._typed()
        if text == before:
            return
        self._text = text
        if len(text) > limits.TEXT_LENGTH:
            self.show_text(before)
        _check_length(text)
        self.edited.emit(text)

    def focusNextPrevChild(self, forward: bool) -> bool:
        return not self.completer.popup().isVisible() and super().focusNextPrevChild(forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_offering = self.completer.popup().isVisible()
        if is_offering and event.key() in _POPUP_KEYS:
            event.ignore()  # the completer takes it
            return
        if is_offering:  # the completer hands keys over without passing the event filter
            RUNS.press(event, over_selection=self.textCursor().hasSelection())
        super().keyPressEvent(event)
        if event.text() or is_offering:
            self._offer_names()

    def _beside_cursor(self, pattern: QRegularExpression, to: QTextCursor.MoveOperation) -> str:
        cursor = self.textCursor()
        cursor.movePosition(to, QTextCursor.MoveMode.KeepAnchor)
        return pattern.match(cursor.selectedText()).captured()

    def _offer_names(self) -> None:
        opened = self._beside_cursor(_OPEN_LINK, QTextCursor.MoveOperation.StartOfBlock)
        names = completions(self._campaign, opened[2:], _MOST_OFFERED) if opened else []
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
        cursor.setPosition(here - units(opened))
        cursor.setPosition(here + units(rest), QTextCursor.MoveMode.KeepAnchor)
        goes_on = self.document().characterAt(cursor.position()) in "|#" and not rest.endswith("]]")
        cursor.insertText(f"[[{name}" if goes_on else f"[[{name}]]")
        self.setTextCursor(cursor)
