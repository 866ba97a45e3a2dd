"""Labels, buttons and boxes. Text given to these is always shown as text, never as markup."""

from collections.abc import Callable, Iterable, Sequence
from html import escape

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from gmdesk.ui.look.icons import GREY, WHITE, icon, picture
from gmdesk.ui.widgets.keys import pass_history_keys
from gmdesk.ui.widgets.spoken import SpokenLabel

GAP = 8
ENTER_KEYS = (Qt.Key.Key_Return.value, Qt.Key.Key_Enter.value)
STRETCH = None  # in a box, the space that is left over
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
# A text with what it does, a text with the items of its submenu, or None for a separator.
MenuItem = tuple[str, "Callable[[], object] | Sequence[MenuItem]"] | None
MenuItems = Iterable[MenuItem]
_LONGEST_MENU = 24


def literal(text: str) -> str:
    """Escape a text for a button, tab or menu, where & would mark a shortcut."""
    return text.replace("&", "&&")


def tip(text: str) -> str:
    """Escape a text for a tooltip, which would read < as markup."""
    return f"<qt>{escape(text)}</qt>".replace("\n", "<br>") if text else ""


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """A label in a role: display, title, heading, strong, muted, small, outcome, warning or error.

    A screen reader announces the last three as they change.
    """
    made = SpokenLabel() if role in ("outcome", "warning", "error") else QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setProperty("role", role)
    made.setWordWrap(wrap)
    return made


def show_if_any(widget: QLabel, text: str) -> None:
    """Set a label's text, and hide the label if there is none."""
    widget.setText(text)
    widget.setVisible(bool(text))


class OneLine(QLabel):
    """A label that ends in an ellipsis rather than pushing its neighbours aside."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setProperty("role", role)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, _event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(
            self.text(), Qt.TextElideMode.ElideRight, self.width() + 1
        )
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), shown)


class _Button(QPushButton):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter presses the button that has the focus, in a dialog or not."""
        if event.key() in ENTER_KEYS:
            self.click()
        else:
            super().keyPressEvent(event)


def button(
    text: str,
    on_click: Callable[[], object] | None = None,
    icon_name: str = "",
    role: str = "",
    hint: str = "",
) -> QPushButton:
    """A button in a role: primary, strong, quiet or chip. With no text, its hint names it."""
    made = _Button(literal(f" {text}" if text and icon_name else text))
    made.setProperty("role", role)
    made.setAutoDefault(False)
    made.setToolTip(tip(hint))
    made.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    if not text:
        made.setAccessibleName(hint)
    if icon_name:
        made.setIcon(icon(icon_name, WHITE if role == "primary" else GREY))
    if on_click is not None:
        made.clicked.connect(lambda: on_click())
    return made


def fill_menu(menu: QMenu, items: MenuItems) -> QMenu:
    """Put these items in a menu, in place of any that it had. An empty submenu is left out."""
    submenus: Iterable[QMenu] = menu.findChildren(QMenu)
    for submenu in submenus:
        submenu.deleteLater()
    menu.clear()
    for item in items:
        if item is None:
            menu.addSeparator()
        elif callable(item[1]):
            menu.addAction(literal(item[0])).triggered.connect(lambda _=False, run=item[1]: run())
        elif item[1]:
            fill_menu(menu.addMenu(literal(item[0])), item[1])
    return menu


def alphabetical(items: Iterable[tuple[str, Callable[[], object]]]) -> list[MenuItem]:
    """Menu items in order. Too many for one menu are parted into submenus, as in an index."""
    ordered = sorted(items, key=lambda item: item[0].casefold())
    if len(ordered) <= _LONGEST_MENU:
        return list(ordered)
    size = max(_LONGEST_MENU, len(ordered) // _LONGEST_MENU + 1)
    parts = (ordered[start : start + size] for start in range(0, len(ordered), size))
    return [(f"{part[0][0]} to {part[-1][0]}", part) for part in parts]


def menu_button(
    text: str, items: Callable[[], MenuItems], icon_name: str = "", role: str = "", hint: str = ""
) -> QPushButton:
    """A button with a menu, whose items are asked for each time that it opens."""
    made = button(text, None, icon_name, role, hint)
    menu = QMenu(made)
    menu.aboutToShow.connect(lambda: fill_menu(menu, items()))
    made.setMenu(menu)
    return made


def pop_up(parent: QWidget, items: MenuItems, under: QWidget | None = None) -> None:
    """Open a menu under a widget, under a button that a key has pressed, or else at the pointer.

    A pointer that has left the window may be on the players' screen, so no menu follows it there.
    """
    pointer, focused = parent.cursor().pos(), QApplication.focusWidget()
    is_clicked = isinstance(QApplication.widgetAt(pointer), QPushButton)
    if not parent.window().geometry().contains(pointer):
        pointer = parent.mapToGlobal(parent.rect().center())
    if under is None and isinstance(focused, QPushButton) and not is_clicked:
        under = focused
    menu = fill_menu(QMenu(parent), items)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.popup(under.mapToGlobal(under.rect().bottomLeft()) if under else pointer)


def search_field(name: str) -> QLineEdit:
    field = QLineEdit()
    field.setObjectName("search")
    field.setPlaceholderText(name)
    field.setAccessibleName(name)
    # Qt's clear button is slow to make, so it waits for some text.
    field.textChanged.connect(lambda: field.setClearButtonEnabled(True))
    field.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition)
    pass_history_keys(field)
    return field


def fill_combo(box: QComboBox, choices: dict[str, str], value: str) -> None:
    box.clear()
    for key, text in choices.items():
        box.addItem(text, key)
    box.setCurrentIndex(box.findData(value))


def combo(
    name: str, choices: dict[str, str], value: str, on_change: Callable[[str], object]
) -> QComboBox:
    made = QComboBox()
    made.setAccessibleName(name)
    fill_combo(made, choices, value)
    made.activated.connect(lambda index: on_change(made.itemData(index)))
    return made


def _filled(box: QBoxLayout, items: Iterable[Item], gap: int, margin: int) -> None:
    box.setSpacing(gap)
    box.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        part, share = item if isinstance(item, tuple) else (item, 0)
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QWidget):
            box.addWidget(part, share)
        else:
            box.addLayout(part, share)


def row(*items: Item, gap: int = GAP, margin: int = 0) -> QHBoxLayout:
    """A layout of items side by side. `(item, share)` takes a share of the spare room."""
    box = QHBoxLayout()
    _filled(box, items, gap, margin)
    return box


def column(*items: Item, gap: int = GAP, margin: int = 0) -> QVBoxLayout:
    box = QVBoxLayout()
    _filled(box, items, gap, margin)
    return box


def holding(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def scrolling(layout: QLayout) -> QScrollArea:
    """An area that scrolls up and down when its content does not fit."""
    area = QScrollArea()
    area.setWidget(holding(layout))
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area


def frame(role: str, layout: QLayout | None = None) -> QFrame:
    """A styled frame. Roles: panel, banner, rule."""
    made = QFrame()
    made.setProperty("role", role)
    if layout is not None:
        made.setLayout(layout)
    return made


def panel(*items: Item, gap: int = GAP, margin: int = 10) -> QFrame:
    """A column on a raised surface."""
    return frame("panel", column(*items, gap=gap, margin=margin))


def empty_state(icon_name: str, title: str, text: str, *buttons: QWidget) -> QFrame:
    """What an empty pane shows: what to do next, with the buttons for it."""
    mark = QLabel()
    mark.setPixmap(picture(icon_name, 44))
    parts = (mark, label(title, "title"), label(text, "muted", wrap=True))
    for part in parts:
        part.setAlignment(Qt.AlignmentFlag.AlignCenter)
    made = panel(STRETCH, *parts, row(STRETCH, *buttons, STRETCH), STRETCH, gap=12, margin=24)
    for each in buttons:
        if each.property("role") == "primary":
            made.setFocusProxy(each)
    return made


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Change a property that the style sheet looks at."""
    if widget.property(name) == value:
        return
    widget.setProperty(name, value)
    if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
        widget.style().unpolish(widget)
        widget.style().polish(widget)
