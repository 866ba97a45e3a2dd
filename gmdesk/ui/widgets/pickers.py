"""The dialogs that choose a record or a treasure, for a scene or a map's pin."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QComboBox, QLineEdit, QSpinBox

from gmdesk.campaign.prep import edits
from gmdesk.campaign.prep.notes import TOPICS, is_linkable, noun_of
from gmdesk.core import limits
from gmdesk.core.game import AnyGame
from gmdesk.core.records.base import Record
from gmdesk.core.records.kinds import ITEM_KINDS, Kind
from gmdesk.core.records.prep import Encounter, Link, Note, Treasure
from gmdesk.core.text.names import holds, name_key
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.widgets.basics import STRETCH, Item, button, label, search_field
from gmdesk.ui.widgets.cells import Value, Words
from gmdesk.ui.widgets.dialog import Dialog
from gmdesk.ui.widgets.tables import CellModel, CellTable


class _Choices(CellModel):
    """The picker's rows. A record without an id is one that choosing it would make."""

    def __init__(self, game: AnyGame) -> None:
        super().__init__([""])
        self._game = game

    def cell(self, item: Record, column: int) -> Value:
        noun = noun_of(self._game, item)
        if item.id:
            return Words(item.name, noun)
        return Words(f"New {noun.lower()}: {item.name}", color="accent")


class LinkPicker(Dialog):
    def __init__(
        self,
        desk: Desk,
        title: str,
        kinds: tuple[Kind, ...],
        then: Callable[[Record], object],
    ) -> None:
        super().__init__(desk.window, title, (460, 440))
        self._desk, self._kinds, self._then = desk, kinds, then
        can_make = kinds[0] in (Kind.NOTE, Kind.ENCOUNTER)
        self.field = search_field("Search, or type the name of a new one" if can_make else "Search")
        self.field.setMaxLength(limits.NAME_LENGTH)
        self.table = CellTable(title, _Choices(desk.game), [0], ruled=False)
        self._add = button("Add", self._choose, role="primary")
        self.lay_out(self.field, (self.table, 1), go=self._add)
        self.table.steer_from(self.field)
        self.table.doubleClicked.connect(self._choose)
        self.field.textChanged.connect(self._refill)
        self.field.setFocus()
        self._refill()

    def _refill(self) -> None:
        typed, campaign = self.field.text().strip(), self._desk.campaign
        rows: list[Record] = []
        for kind in self._kinds:
            records, unusable = campaign.records(kind), campaign.unusable(kind)
            found = self._desk.index.find(kind, typed)
            rows += [records[each] for each in found if each not in unusable]
        if key := name_key(typed):  # that very name first, and last what only mentions it
            words = key.split()
            rows.sort(key=lambda each: (name_key(each.name) != key, not holds(each.name, words)))
        self.table.cells.show_rows(rows + self._makeable(typed))
        self.table.go_to(0)
        self._add.setEnabled(bool(self.table.cells.rows))

    def _makeable(self, name: str) -> list[Record]:
        kind = self._kinds[0]
        topics: Any = TOPICS
        if not is_linkable(name) or name_key(name) in self._desk.campaign.lookup(kind):
            return []
        if kind is Kind.NOTE:
            return [Note(name=name, topic=topic) for topic in topics]
        return [Encounter(name=name)] if kind is Kind.ENCOUNTER else []

    def _choose(self) -> None:
        chosen: Record = self.table.current
        record = chosen if chosen.id else edits.add(self._desk.campaign, chosen)
        self._then(record)
        self.accept()
        if isinstance(record, Encounter) and not chosen.id:
            self._desk.show(record.kind, record.id)


class TreasureDialog(Dialog):
    def __init__(self, desk: Desk, treasure: Treasure, then: Callable[[Treasure], object]) -> None:
        campaign, game = desk.campaign, desk.game
        super().__init__(desk.window, "Treasure", (420, 270 if game.currency else 215))
        self._then = then
        self.name, self.amount, self.item = QLineEdit(treasure.name), QSpinBox(), QComboBox()
        self.name.setMaxLength(limits.NAME_LENGTH)
        self.name.setPlaceholderText("A silver key, the toll box")
        self.amount.setRange(0, limits.AMOUNT)
        self.amount.setValue(treasure.amount)
        self._items: list[Link | None] = [None]
        self.item.addItem("None")
        self.item.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        for kind in (kind for kind in ITEM_KINDS if kind in game.catalogs):
            unusable = campaign.unusable(kind)
            for each in campaign.records(kind).values():
                if each.id not in unusable or Link(kind, each.id) == treasure.item:
                    self._items.append(Link(kind, each.id))
                    self.item.addItem(f"{each.name} ({noun_of(game, each).lower()})")
        if treasure.item in self._items:
            self.item.setCurrentIndex(self._items.index(treasure.item))
        fields = {
            "What is found": self.name,
            **({f"{game.currency} for each PC": self.amount} if game.currency else {}),
            "An item with rules of its own": self.item,
        }
        self._caption = label(role="small")
        parts: list[Item] = []
        for text, field in fields.items():
            field.setAccessibleName(text)
            parts += [self._caption if field is self.name else label(text, "small"), field]
        self._keep = button("Keep", self._save, role="primary")
        self.lay_out(*parts, STRETCH, go=self._keep)
        for signal in (
            self.name.textChanged,
            self.amount.valueChanged,
            self.item.currentIndexChanged,
        ):
            signal.connect(self._check)
        self._check()
        self.name.setFocus()

    @property
    def _treasure(self) -> Treasure:
        item = self._items[self.item.currentIndex()]
        return Treasure(name=self.name.text().strip(), amount=self.amount.value(), item=item)

    def _check(self) -> None:
        self._keep.setEnabled(self._treasure != Treasure())
        is_item = self._treasure.item is not None
        self._caption.setText(
            "A name for the item below, if it has one" if is_item else "What is found"
        )

    def _save(self) -> None:
        self._then(self._treasure)
        self.accept()
