"""A list of small records in a form, one line each, and the page that a line can open."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QFrame, QWidget

from gmdesk.core.game import CampaignView
from gmdesk.core.records.fields import field_type, value_at, with_values
from gmdesk.core.records.values import Data
from gmdesk.core.rulebook.forms import Field
from gmdesk.ui.widgets.basics import (
    STRETCH,
    MenuItems,
    alphabetical,
    button,
    column,
    holding,
    menu_button,
    row,
)
from gmdesk.ui.widgets.fields import Fields, captioned
from gmdesk.ui.widgets.inputs import Attempt, Input, linkable, make_input


class Details(QFrame):
    """A record's further fields, behind a button. Their page is made when it first opens."""

    def __init__(self, make_page: Callable[[], Fields], report: Callable[[str, Any], None]) -> None:
        super().__init__()
        self.setProperty("role", "inset")
        self.page: Fields | None = None
        self._make_page, self._report = make_page, report
        self._record: Any = None
        self.toggle = button("More", self._follow_toggle, "chevron-down", "quiet")
        self.toggle.setAccessibleName("More about it: specials and notes")
        self.toggle.setCheckable(True)
        self.hide()

    def show_record(self, record: Data | None) -> None:
        self._record = record
        self.toggle.setEnabled(record is not None)
        if record is None:
            self.close_page()
        elif self.page is not None and self.toggle.isChecked():
            self.page.show_record(record)

    def close_page(self) -> None:
        self.toggle.setChecked(False)
        self.hide()

    def _follow_toggle(self) -> None:
        if self.page is None:
            self.page = self._make_page()
            self.page.edited.connect(self._report)
            self.setLayout(column(self.page, margin=10))
        self.page.forget_errors()
        self.show_record(self._record)
        self.setVisible(self.toggle.isChecked())


class RowsEditor(QWidget):
    """A list of small records, one line of inputs each."""

    def __init__(
        self,
        field: Field,
        item_type: type[Data],
        campaign: CampaignView,
        attempt: Attempt,
        make_details: Callable[[], Fields],
    ) -> None:
        super().__init__()
        self._field, self._type, self._campaign = field, item_type, campaign
        self._attempt, self._make_details = attempt, make_details
        self._items: tuple[Any, ...] = ()
        self._lines: list[tuple[QWidget, list[Input]]] = []
        self.details: list[Details] = []
        text = field.hint or f"Add to {field.label.lower() or field.key}"
        if field.link is None:
            self.add = button(text, lambda: self._append(item_type()), "plus", "quiet")
        else:
            self.add = menu_button(text, self._offers, "plus", "quiet")
        self.add.setAccessibleName(text)
        self._box = column(self.add, gap=4)
        self.setLayout(self._box)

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
        for place, details in enumerate(self.details):
            details.show_record(items[place] if place < len(items) else None)

    def _offers(self) -> MenuItems:
        if self._field.only is None:
            yield "A new one", partial(self._append, self._type())
            yield None
        entries = linkable(self._field, self._campaign)
        yield from alphabetical((each.name, partial(self._append, each)) for each in entries)

    def _append(self, item: Data) -> None:
        place = len(self._items)
        self._attempt(lambda: (*self._items, item), self)
        if place < len(self._items):
            self._lines[place][1][0].widget.setFocus()

    def _remove(self, place: int) -> None:
        for details in self.details[place:]:
            details.close_page()
        self._attempt(lambda: self._items[:place] + self._items[place + 1 :], self)

    def _change(self, place: int, key: str, value: Any) -> None:
        def changed() -> tuple[Any, ...]:
            item = with_values(self._items[place], {key: value})
            return (*self._items[:place], item, *self._items[place + 1 :])

        inputs = zip(self._field.columns, self._lines[place][1], strict=True)
        self._attempt(changed, next((made.widget for f, made in inputs if f.key == key), self))

    def _add_line(self) -> None:
        place, fields = len(self._lines), self._field.columns
        change = partial(self._change, place)
        inputs = [
            make_input(f, field_type(self._type, f.key), self._campaign, partial(change, f.key))
            for f in fields
        ]
        cells = [
            captioned(f, made, "" if place else f.label)
            for f, made in zip(fields, inputs, strict=True)
        ]
        buttons = row(button("", partial(self._remove, place), "x", "quiet", "Remove this line"))
        box = column(row(*cells, column(STRETCH, buttons), gap=6), gap=4)
        if self._field.details:
            self.details.append(Details(self._make_details, change))
            buttons.insertWidget(0, self.details[-1].toggle)
            buttons.setSpacing(0)
            box.addWidget(self.details[-1])
        line = holding(box)
        self._box.insertWidget(place, line)
        self._lines.append((line, inputs))
