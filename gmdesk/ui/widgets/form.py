"""The one editor. It draws any form, and reports each valid change as it is typed."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec import inspect
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QLabel, QLineEdit, QScrollArea, QSizePolicy, QWidget

from gmdesk.core.errors import UserError
from gmdesk.core.game import CampaignView
from gmdesk.core.records.base import Record
from gmdesk.core.records.fields import field_type, value_at, with_values
from gmdesk.core.records.kinds import ITEM_KINDS, Kind
from gmdesk.core.records.values import Data
from gmdesk.core.rulebook.forms import Advice, Field, Form, FormSection
from gmdesk.ui.widgets.basics import (
    STRETCH,
    OneLine,
    button,
    column,
    holding,
    label,
    menu_button,
    restyle,
    row,
    tip,
)
from gmdesk.ui.widgets.inputs import Input, linkable, make_input
from gmdesk.ui.widgets.writer import Writer

Report = Callable[[Callable[[], Any], QWidget], None]  # a way to work out the value, and its input

# Who reads the words of each kind of entry, besides the GM.
_READERS = {
    Kind.CHARACTER: "on the player's sheet",
    **dict.fromkeys(ITEM_KINDS, "on the sheet of a player who has it"),
}


def _captioned(field: Field, made: Input, caption: str) -> tuple[QWidget, int]:
    widget = made.widget
    widget.setAccessibleName(field.label or field.key.capitalize())
    widget.setToolTip(tip(field.hint))
    if isinstance(widget, QLineEdit):
        widget.setPlaceholderText(field.hint)
    above = [OneLine(caption, "small")] if caption else []
    box = (
        column(STRETCH, widget)
        if isinstance(widget, QCheckBox)
        else column(*above, widget, STRETCH, gap=2)
    )
    cell = holding(box)
    cell.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return cell, made.share


class _Rows(QWidget):
    """A list of small records, one line of inputs each."""

    def __init__(
        self, field: Field, item_type: type[Data], campaign: CampaignView, report: Report
    ) -> None:
        super().__init__()
        self._field, self._type, self._campaign, self._report = field, item_type, campaign, report
        self._items: tuple[Any, ...] = ()
        self._lines: list[tuple[QWidget, list[Input]]] = []
        hint = f"Add to {field.label.lower() or field.key}"
        if field.link is None:
            self.add = button("Add", lambda: self._append(item_type()), "plus", "quiet", hint)
        else:
            self.add = menu_button("Add", self._offers, "plus", "quiet", hint)
        self._box = column(self.add, gap=4)
        self.setLayout(self._box)

    def _offers(self) -> list[tuple[str, Callable[[], None]]]:
        entries = linkable(self._field, self._campaign)
        blank = [("A new one", partial(self._append, self._type()))] * (self._field.only is None)
        return blank + [(each.name, partial(self._append, each)) for each in entries]

    def _append(self, item: Data) -> None:
        place = len(self._items)
        self._report(lambda: (*self._items, item), self)
        if place < len(self._items):
            self._lines[place][1][0].widget.setFocus()

    def _remove(self, place: int) -> None:
        self._report(lambda: self._items[:place] + self._items[place + 1 :], self)

    def _change(self, place: int, column: int, value: Any) -> None:
        def changed() -> tuple[Any, ...]:
            item = with_values(self._items[place], {self._field.columns[column].key: value})
            return (*self._items[:place], item, *self._items[place + 1 :])

        self._report(changed, self._lines[place][1][column].widget)

    def show_items(self, items: tuple[Any, ...]) -> None:
        self._items = items
        while len(self._lines) < len(items):
            self._add_line()
        for place, (line, inputs) in enumerate(self._lines):
            line.setVisible(place < len(items))
            for field, made in zip(self._field.columns, inputs, strict=True):
                if cell := made.widget.parentWidget():
                    cell.setVisible(field.is_used(self._campaign.rules))
                if place < len(items) and not made.widget.property("wrong"):
                    made.show(value_at(items[place], field.key))

    def _add_line(self) -> None:
        place, fields = len(self._lines), self._field.columns
        inputs = [
            make_input(
                f, field_type(self._type, f.key), self._campaign, partial(self._change, place, n)
            )
            for n, f in enumerate(fields)
        ]
        cells = [
            _captioned(f, made, "" if place else f.label)
            for f, made in zip(fields, inputs, strict=True)
        ]
        remove = button("", partial(self._remove, place), "x", "quiet", "Remove this line")
        line = holding(row(*cells, column(STRETCH, remove), gap=6))
        self._box.insertWidget(place, line)
        self._lines.append((line, inputs))


class FormEditor(QScrollArea):
    """A wrong value stays in its field with the reason under it, while the old one stands."""

    edited = Signal(str, object)  # a dotted key, and its new value
    link_clicked = Signal(object)  # a TextLink in one of its texts

    def __init__(self, campaign: CampaignView, record_type: type[Data], form: Form) -> None:
        super().__init__()
        self.inputs: dict[str, Input] = {}
        self._campaign, self._type = campaign, record_type
        self.name_objection: Callable[[str], str] = lambda _: ""  # why a name will not do
        self._record: Any = None
        self._expected: Any = None
        self._advice: Sequence[Advice] = ()
        self._errors: dict[QWidget, tuple[str, str]] = {}
        self._typing: tuple[QWidget, Any] | None = None  # an input, and the value it started from
        self._messages: dict[tuple[str, ...], QLabel] = {}
        self._headings: list[tuple[FormSection, QLabel]] = []
        self._cells: list[tuple[Field, QWidget]] = []
        page = column(gap=6)
        page.setContentsMargins(2, 0, 10, 4)
        for index, section in enumerate(form):
            page.addSpacing(8 * bool(index))
            self._headings.append((section, label(section.title, "heading")))
            page.addWidget(self._headings[-1][1])
            for line in section.lines:
                page.addLayout(row(*(self._cell(field, section.title) for field in line)))
                message = self._messages[tuple(field.key for field in line)] = label(wrap=True)
                page.addWidget(message)
        page.addStretch(1)
        self.setWidget(holding(page))
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_record(self, record: Data, advice: Sequence[Advice] = ()) -> None:
        if getattr(record, "id", "") != getattr(self._record, "id", ""):
            self.forget_errors()
        if record != self._expected:  # something else has changed it
            self._typing = None
        self._record, self._advice = record, advice
        for key, made in self.inputs.items():
            parent = key.partition(".")[0]
            made.widget.setEnabled(parent == key or getattr(record, parent) is not None)
            if made.widget not in self._errors or isinstance(made.widget, _Rows):
                made.show(value_at(record, key))
        self._hide_unused()
        self._show_messages()

    def forget_errors(self) -> None:
        for widget in self._errors:
            restyle(widget, "wrong", False)
        self._errors.clear()
        self._typing = None

    def start_typing(self) -> None:
        """Focus the first field, with its text selected."""
        self.verticalScrollBar().setValue(0)
        first = next(iter(self.inputs.values())).widget
        first.setFocus()
        if isinstance(first, QLineEdit):
            first.selectAll()

    def _cell(self, field: Field, title: str) -> tuple[QWidget, int]:
        """A field under its label. One whose words the players will read says so."""
        made = self._input(field)
        words = [field.label] if field.label not in ("", title) else []
        if isinstance(made.widget, Writer):
            made.widget.link_clicked.connect(self.link_clicked)
        is_read = isinstance(made.widget, Writer) or field.key == "concept"
        if is_read and issubclass(self._type, Record) and self._type.kind in _READERS:
            readers = _READERS[self._type.kind]
            words.append(readers if words else readers.capitalize())
        cell, share = _captioned(field, made, " · ".join(words))
        self._cells.append((field, cell))
        return cell, share

    def _hide_unused(self) -> None:
        """Leave out what this campaign's options have no use for, such as magic."""
        rules = self._campaign.rules
        for field, cell in self._cells:
            cell.setVisible(field.is_used(rules))
        for section, heading in self._headings:
            heading.setVisible(any(f.is_used(rules) for line in section.lines for f in line))

    def _input(self, field: Field) -> Input:
        shape, key = field_type(self._type, field.key), field.key
        if shape.many and isinstance(shape.type, inspect.StructType):
            item_type: Any = shape.type.cls
            rows = _Rows(field, item_type, self._campaign, partial(self._try, key))
            made = Input(rows, rows.show_items)
        else:

            def report(value: Any) -> None:
                self._try(key, lambda: value, self.inputs[key].widget)

            made = make_input(field, shape, self._campaign, report)
        self.inputs[key] = made
        return made

    def _try(self, key: str, work_out: Callable[[], Any], widget: QWidget) -> None:
        if self._typing is None or self._typing[0] is not widget:
            self._typing = (widget, value_at(self._record, key))
        try:
            value = work_out()
            with_values(self._record, {key: value})
            if key == "name" and (objection := self.name_objection(value)):
                raise UserError(objection)
        except UserError as error:
            self._errors[widget] = (key, str(error))
            value = self._typing[1]  # and not the 15 that was on the way to 150
        else:
            self._errors.pop(widget, None)
        restyle(widget, "wrong", widget in self._errors)
        self._show_messages()
        if value != value_at(self._record, key):
            self._expected = with_values(self._record, {key: value})
            self.edited.emit(key, value)

    def _show_messages(self) -> None:
        for keys, message in self._messages.items():
            errors = [text for key, text in self._errors.values() if key in keys]
            advice = [each for each in self._advice if each.key in keys]
            message.setText(" ".join(errors) or " · ".join(each.text for each in advice))
            message.setVisible(bool(errors or advice))
            tone = "error" if errors else "warning" if any(a.warning for a in advice) else "small"
            restyle(message, "role", tone)
