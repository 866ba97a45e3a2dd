"""A form's fields on one page. It reports each valid change as it is typed."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QAbstractButton, QCheckBox, QLabel, QLineEdit, QSizePolicy, QWidget

from gmdesk.core.errors import UserError
from gmdesk.core.game import CampaignView
from gmdesk.core.records.base import new_id
from gmdesk.core.records.fields import field_type, value_at, with_values
from gmdesk.core.records.values import Data
from gmdesk.core.rulebook.forms import Advice, Field, Form, FormSection
from gmdesk.ui.look.theme import theme
from gmdesk.ui.widgets.basics import (
    STRETCH,
    OneLine,
    column,
    holding,
    label,
    restyle,
    row,
    tip,
)
from gmdesk.ui.widgets.inputs import Input, choice_input, make_input

_WIDEST_KEPT_CAPTION, _FIELD_HEIGHT = 130, 28


def captioned(field: Field, made: Input, caption: str, *beside: QWidget) -> tuple[QWidget, int]:
    """An input under its caption, with its share of the line."""
    widget = made.widget
    if made.share:
        widget.setAccessibleName(field.label or field.key.capitalize())
        widget.setToolTip(tip(field.hint))
    if isinstance(widget, QLineEdit):
        widget.setPlaceholderText(field.hint)
    line = row((widget, 1), *beside, gap=0)
    if isinstance(widget, QAbstractButton):  # it bears its own words
        cell = holding(column(STRETCH, line))
    else:
        above = [OneLine(caption, "small")] if caption else []
        cell = holding(column(*above, line, STRETCH, gap=2))
        wanted = QFontMetrics(theme().font(-1)).horizontalAdvance(caption) + 1
        if wanted <= theme().scaled(_WIDEST_KEPT_CAPTION):
            cell.setMinimumWidth(wanted)
    if isinstance(widget, QCheckBox):  # whose words would be cut off
        cell.setMinimumWidth(widget.sizeHint().width())
        widget.setMinimumHeight(theme().scaled(_FIELD_HEIGHT))  # level with its neighbours
    if made.share:
        cell.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return cell, made.share


class Fields(QWidget):
    """A page of inputs for a record.

    A wrong value stays in its field with the reason under it, while the old one stands.
    """

    edited = Signal(str, object)  # a dotted key, and its new value

    def __init__(self, campaign: CampaignView, record_type: type[Data], form: Form) -> None:
        super().__init__()
        self.inputs: dict[str, Input] = {}
        self.record: Any = None
        self.shared_step = ""  # names one undo step, while a shortcut reports its changes
        self._campaign, self._type = campaign, record_type
        self._expected: Any = None
        self._advice: Sequence[Advice] = ()
        self._errors: dict[QWidget, tuple[str, str]] = {}
        self._typing: tuple[QWidget, Any] | None = None  # an input, and the value it started from
        self._messages: dict[tuple[str, ...], QLabel] = {}
        self._headings: list[tuple[FormSection, QLabel]] = []
        self._cells: list[tuple[Field, Input, QWidget]] = []
        self._page = column(gap=6)
        for section in form:
            self._add_section(section)
        self.setLayout(self._page)

    def show_record(self, record: Data, advice: Sequence[Advice] = ()) -> None:
        if getattr(record, "id", "") != getattr(self.record, "id", ""):
            self.forget_errors()
        if record != self._expected:  # something else has changed it
            self._typing = None
        self.record, self._advice = record, advice
        for field, made, cell in self._cells:
            cell.setVisible(self._is_shown(field))
            parent = field.key.partition(".")[0]
            cell.setEnabled(parent == field.key or getattr(record, parent) is not None)
            if made.widget not in self._errors or made.is_list:
                made.show(field.shortcut.read(record) if field.shortcut else self._value(field.key))
        for section, heading in self._headings:
            heading.setVisible(any(self._is_shown(f) for line in section.lines for f in line))
        self._show_messages()

    def forget_errors(self) -> None:
        """Let every field show its record's value again, here and on the pages within."""
        for page in (self, *self.findChildren(Fields)):
            for widget in page._errors:
                restyle(widget, "wrong", False)
            page._errors.clear()
            page._typing = None

    def start_typing(self) -> None:
        """Focus the first field, with its text selected."""
        first = next(iter(self.inputs.values())).widget
        first.setFocus()
        if isinstance(first, QLineEdit):
            first.selectAll()

    def values_for(self, key: str, value: Any) -> dict[str, Any]:
        """An edit's new value, with those of any fields that follow it."""
        values = {key: value}
        for field, _, _ in self._cells:
            if field.key == key:
                values |= field.followers(self.record, value)
        return values

    # What a kind of page may change.

    def _input(self, field: Field) -> Input:
        shape = field_type(self._type, field.key)
        return make_input(field, shape, self._campaign, partial(self._report, field.key))

    def _cell(self, field: Field, made: Input, caption: str) -> tuple[QWidget, int]:
        return captioned(field, made, caption)

    def _is_shown(self, field: Field) -> bool:
        """Whether this campaign's options have a use for it, as they may not for magic."""
        return field.is_used(self._campaign.rules)

    def _value(self, key: str) -> Any:
        return value_at(self.record, key)

    def _check(self, key: str, value: Any) -> None:
        """Raise a UserError if a value will not do."""
        with_values(self.record, {key: value})

    # Building and reporting.

    def _add_section(self, section: FormSection) -> None:
        if section.title:
            heading = label(section.title, "heading")
            heading.setContentsMargins(0, 8 if self._headings else 0, 0, 0)
            self._headings.append((section, heading))
            self._page.addWidget(heading)
        for line in section.lines:
            inputs = [
                choice_input(field, dict(field.choices), partial(self._take_shortcut, field))
                if field.shortcut
                else self._input(field)
                for field in line
            ]
            cells = []
            for field, made in zip(line, inputs, strict=True):
                self.inputs.setdefault(field.key, made)
                cells.append(
                    self._cell(field, made, "" if field.label == section.title else field.label)
                )
                self._cells.append((field, made, cells[-1][0]))
            message = self._messages[tuple(field.key for field in line)] = label(
                "", "error", wrap=True
            )
            self._page.addLayout(row(*cells))
            for below in (message, *(made.below for made in inputs if made.below)):
                self._page.addWidget(below)

    def _take_shortcut(self, field: Field, choice: Any) -> None:
        assert field.shortcut is not None
        self.forget_errors()
        self.shared_step = new_id()
        try:
            for key, value in field.shortcut.values(self.record, choice).items():
                self._report(key, value)
        finally:
            self.shared_step = ""

    def _report(self, key: str, value: Any) -> None:
        self._try(key, lambda: value, self.inputs[key].widget)

    def _try(self, key: str, work_out: Callable[[], Any], widget: QWidget) -> None:
        if self._typing is None or self._typing[0] is not widget:
            self._typing = (widget, value_at(self.record, key))
        try:
            value = work_out()
            self._check(key, value)
        except UserError as error:
            self._errors[widget] = (key, str(error))
            value = self._typing[1]  # and not the 15 that was on the way to 150
        else:
            self._errors.pop(widget, None)
        restyle(widget, "wrong", widget in self._errors)
        self._show_messages()
        if value != value_at(self.record, key):
            self._expected = with_values(self.record, self.values_for(key, value))
            self.edited.emit(key, value)

    def _show_messages(self) -> None:
        for keys, message in self._messages.items():
            errors = [text for key, text in self._errors.values() if key in keys]
            advice = [each for each in self._advice if each.key in keys]
            message.setText(" ".join(errors) or " · ".join(each.text for each in advice))
            message.setVisible(bool(errors or advice))
            tone = "error" if errors else "warning" if any(a.warning for a in advice) else "small"
            restyle(message, "role", tone)
