"""One input for each shape of field. The shape comes from the record's annotation."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import Struct, inspect
from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QSpinBox, QWidget

from gmdesk.core import limits
from gmdesk.core.game import CampaignView
from gmdesk.core.records.fields import FieldType
from gmdesk.core.rulebook.forms import Field
from gmdesk.ui.look.theme import theme
from gmdesk.ui.widgets.basics import literal, menu_button
from gmdesk.ui.widgets.chips import Chip, Chips
from gmdesk.ui.widgets.keys import pass_history_keys
from gmdesk.ui.widgets.secret_marks import secret_button
from gmdesk.ui.widgets.writer import Writer

Report = Callable[[Any], None]
Attempt = Callable[[Callable[[], Any], QWidget], None]  # a way to work out a value, and its input
_TYPABLE = 99_999  # wider than any field, so that a wrong number is explained and not swallowed


class Input(Struct, frozen=True):
    """A field's widget, and the way to show a value in it."""

    widget: QWidget
    show: Callable[[Any], None]  # never reports
    share: int = 2  # of its line's width; with 0 it keeps its own
    below: QWidget | None = None  # what it opens under its line
    is_list: bool = False  # it has inputs of its own, so it is shown even while one is wrong


class _Spin(QSpinBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling a form must not change it


class _Combo(QComboBox):
    def __init__(self) -> None:
        super().__init__()
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(3)
        self.setMaxVisibleItems(20)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def linkable(field: Field, campaign: CampaignView) -> list[Any]:
    """The records that a link field offers."""
    assert field.link is not None
    entries = campaign.usable(field.link)
    only = field.only
    return [each for each in entries if only is None or getattr(each, only[0]) in only[1]]


def make_input(field: Field, shape: FieldType, campaign: CampaignView, report: Report) -> Input:
    if field.link is not None:
        return _link(field, isinstance(shape.type, inspect.StrType), campaign, report)
    if field.choices and not shape.many:
        return choice_input(field, dict(field.choices), report)
    match shape.type:
        case inspect.BoolType():
            return _flag(field, report)
        case inspect.LiteralType(values=values):
            choices = dict(field.choices) or {value: str(value).capitalize() for value in values}
            return (_picks if shape.many else choice_input)(field, choices, report)
        case inspect.IntType() if shape.optional:
            return _line(report, _optional_number, lambda n: "" if n is None else str(n), 1)
        case inspect.IntType():
            return _number(report)
        case inspect.StrType() if shape.many:
            return _line(report, _words, ", ".join)
        case inspect.StrType(max_length=limits.TEXT_LENGTH):
            return _prose(field, campaign, report)
    return _line(report, str, str, 1 if shape.expects else 3)


def _optional_number(text: str) -> Any:
    try:
        return int(text) if text.strip() else None
    except ValueError:
        return text


def _words(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split(","))))


def _line(
    report: Report, read: Callable[[str], Any], write: Callable[[Any], str], share: int = 2
) -> Input:
    edit = QLineEdit()
    pass_history_keys(edit)
    edit.textEdited.connect(lambda text: report(read(text)))

    def show(value: Any) -> None:
        if read(edit.text()) != value:
            edit.setText("" if value is None else write(value))
            edit.setCursorPosition(0)

    return Input(edit, show, share)


def _number(report: Report) -> Input:
    spin = _Spin()
    pass_history_keys(spin)
    spin.setRange(-_TYPABLE, _TYPABLE)
    spin.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    spin.setMinimumWidth(theme().scaled(54))
    spin.valueChanged.connect(report)

    def show(value: int | None) -> None:
        if spin.value() != (value or 0):
            spin.blockSignals(True)
            spin.setValue(value or 0)
            spin.blockSignals(False)

    return Input(spin, show, 1)


def _flag(field: Field, report: Report) -> Input:
    box = QCheckBox(literal(field.label))
    box.clicked.connect(lambda: report(box.isChecked()))
    return Input(box, lambda value: box.setChecked(bool(value)))


def _prose(field: Field, campaign: CampaignView, report: Report) -> Input:
    writer = Writer(campaign)
    writer.setFixedHeight(theme().scaled(76))
    writer.edited.connect(report)
    tools = [secret_button(writer, writer.toggle_secret)]
    if ideas := field.ideas:
        offer = menu_button(
            "",
            lambda: [(idea, partial(writer.replace_text, idea)) for idea in ideas()],
            "lightbulb",
            "quiet",
            f"Ideas for the {field.label.lower()}, by gmdesk",
        )
        tools.append(offer)
    writer.hold_tools(*tools)

    def show(text: str) -> None:
        writer.show_text(text)
        if not writer.hasFocus():
            writer.verticalScrollBar().setValue(0)

    return Input(writer, show, 6)


def choice_input(_field: Field, choices: dict[Any, str], report: Report) -> Input:
    box = _Combo()
    values = list(choices)
    box.addItems(list(choices.values()))
    box.activated.connect(lambda index: report(values[index]))
    share = 4 if max(map(len, choices.values())) > 24 else 2
    return Input(box, lambda v: box.setCurrentIndex(values.index(v) if v in values else -1), share)


def _picks(field: Field, choices: dict[Any, str], report: Report) -> Input:
    chips = Chips(field.label)

    def show(picked: tuple[Any, ...]) -> None:
        def flip(flipped: Any) -> None:
            report(tuple(each for each in choices if (each in picked) != (each == flipped)))

        chips.show_chips([Chip(t, partial(flip, v), on=v in picked) for v, t in choices.items()])

    return Input(chips, show)


def _link(field: Field, by_id: bool, campaign: CampaignView, report: Report) -> Input:
    box = _Combo()
    offered: list[Any] = []

    def show(value: Any) -> None:
        offered[:] = [None, *linkable(field, campaign)]
        ids = ["", *(each.id for each in offered[1:])]
        held_id = (value or "") if by_id else value.id if value else ""
        if value and not by_id and (not held_id or held_id not in ids):
            offered.append(value)
            ids.append(held_id := "held")
        names = ["None", *(each.name for each in offered[1:])]
        if names != [box.itemText(index) for index in range(box.count())]:
            box.clear()
            box.addItems(names)
        box.setCurrentIndex(ids.index(held_id) if held_id in ids else 0)
        box.setProperty("shown", box.currentIndex())

    def choose(index: int) -> None:
        if index != box.property("shown"):
            report((offered[index].id if index else "") if by_id else offered[index])

    box.activated.connect(choose)
    return Input(box, show, 3)
