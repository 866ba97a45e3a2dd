"""The one editor. It draws any form, with its lists, its specials and their further pages."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from msgspec import inspect
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QApplication, QScrollArea, QWidget

from gmdesk.core.errors import UserError
from gmdesk.core.game import CampaignView
from gmdesk.core.records.base import Record
from gmdesk.core.records.fields import field_type, value_at, with_values
from gmdesk.core.records.kinds import ITEM_KINDS, Kind
from gmdesk.core.records.specials import Special
from gmdesk.core.records.values import Data
from gmdesk.core.rulebook.forms import Advice, Field, Form
from gmdesk.ui.base.later import later
from gmdesk.ui.widgets.basics import STRETCH, column, holding
from gmdesk.ui.widgets.fields import Fields, captioned
from gmdesk.ui.widgets.inputs import Input
from gmdesk.ui.widgets.rows import Details, RowsEditor
from gmdesk.ui.widgets.specials_editor import SpecialBox, SpecialsEditor, lone_special
from gmdesk.ui.widgets.writer import Writer

# Who reads the words of each kind of entry, besides the GM.
_READERS = {
    Kind.CHARACTER: "on the player's sheet",
    **dict.fromkeys(ITEM_KINDS, "on the sheet of a player who has it"),
}


class FormEditor(QScrollArea):
    """A whole record's form, which scrolls."""

    edited = Signal(str, object)  # a dotted key, and its new value
    link_clicked = Signal(object)  # a TextLink in one of its texts

    def __init__(self, campaign: CampaignView, record_type: type[Data], form: Form) -> None:
        super().__init__()
        self.name_objection: Callable[[str], str] = lambda _: ""  # why a name will not do
        self.page = _RecordFields(self, campaign, record_type, form)
        self.inputs = self.page.inputs
        self.page.edited.connect(self.edited)
        box = column(self.page, STRETCH)
        box.setContentsMargins(2, 0, 10, 4)
        self.setWidget(holding(box))
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._once_laid_out = later(self, self._show_open_special)
        self.verticalScrollBar().rangeChanged.connect(self._form_resized)

    def show_record(self, record: Data, advice: Sequence[Advice] = ()) -> None:
        self.page.show_record(record, advice)

    def forget_errors(self) -> None:
        self.page.forget_errors()

    def start_typing(self) -> None:
        self.verticalScrollBar().setValue(0)
        self.page.start_typing()

    def monster_name(self) -> str:
        """The name of the monster being edited, which its specials must not summon."""
        record = self.page.record
        return str(record.name) if getattr(record, "kind", None) is Kind.MONSTER else ""

    def _form_resized(self) -> None:
        self._once_laid_out.start()

    def _show_open_special(self) -> None:
        """Scroll to the whole of the special that has the focus, as its form grows."""
        boxes: Iterable[SpecialBox] = self.findChildren(SpecialBox)
        for box in boxes:
            if (focus := QApplication.focusWidget()) and box.isAncestorOf(focus):
                self.ensureWidgetVisible(box, 0, 16)
                self.ensureWidgetVisible(focus, 0, 16)


class _RecordFields(Fields):
    """A page of the editor: the record's own, or one that a More button opens."""

    def __init__(
        self, editor: FormEditor, campaign: CampaignView, record_type: type[Data], form: Form
    ) -> None:
        self._editor = editor
        super().__init__(campaign, record_type, form)

    def _input(self, field: Field) -> Input:
        shape, key, campaign = field_type(self._type, field.key), field.key, self._campaign
        inner: Any = shape.type.cls if isinstance(shape.type, inspect.StructType) else None
        make_details = partial(_RecordFields, self._editor, campaign, inner, field.details)
        if inner is Special and shape.many:
            # A buff's uses, like an item's charges and a spell's cost, are beside its specials.
            owner = key.rpartition(".")[0]
            info: Any = (
                field_type(self._type, owner).type if owner else inspect.type_info(self._type)
            )
            is_paid_for = any(each.name in ("charges", "cost", "uses") for each in info.fields)
            specials = SpecialsEditor(
                campaign, self._editor.monster_name, partial(self._try, key), is_paid_for
            )
            return Input(specials, specials.show_specials, is_list=True)
        if inner is Special:
            box = lone_special(campaign, str, partial(self._report, key))
            return Input(box, box.show_special, is_list=True)
        if inner and shape.many:
            rows = RowsEditor(field, inner, campaign, partial(self._try, key), make_details)
            return Input(rows, rows.show_items, is_list=True)
        if field.details:
            details = Details(make_details, partial(self._change_within, key))
            return Input(details.toggle, details.show_record, share=0, below=details)
        return super()._input(field)

    def _change_within(self, key: str, inner_key: str, value: Any) -> None:
        self._try(key, lambda: with_values(value_at(self.record, key), {inner_key: value}), self)

    def _cell(self, field: Field, made: Input, caption: str) -> tuple[QWidget, int]:
        """A field under its label. One whose words the players will read says so."""
        if isinstance(made.widget, Writer):
            made.widget.link_clicked.connect(self._editor.link_clicked)
        is_read = isinstance(made.widget, Writer) or field.key == "concept"
        if is_read and issubclass(self._type, Record) and self._type.kind in _READERS:
            readers = _READERS[self._type.kind]
            caption = f"{caption} · {readers}" if caption else readers.capitalize()
        return captioned(field, made, "" if field.columns else caption)  # columns have their own

    def _check(self, key: str, value: Any) -> None:
        super()._check(key, value)
        is_records_name = key == "name" and self is self._editor.page
        if is_records_name and (objection := self._editor.name_objection(value)):
            raise UserError(objection)
