"""The dialogs that choose a record or a treasure, for a scene or a map's pin."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QComboBox, QLineEdit, QSpinBox

from gmdesk.campaign.lineups.lineup import read_lineup
from gmdesk.campaign.prep import edits, encounters
from gmdesk.campaign.prep.notes import TOPICS, is_linkable, noun_of
from gmdesk.core import limits
from gmdesk.core.engine.dice import Roller
from gmdesk.core.errors import UserError
from gmdesk.core.game import AnyGame
from gmdesk.core.records.base import Entry, Record
from gmdesk.core.records.kinds import ITEM_KINDS, Kind
from gmdesk.core.records.prep import Encounter, Link, Note, Treasure
from gmdesk.core.records.tables import RandomTable
from gmdesk.core.text.names import holds, name_key
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.widgets.basics import STRETCH, Item, button, label, search_field, show_if_any
from gmdesk.ui.widgets.cells import Value, Words
from gmdesk.ui.widgets.dialog import Dialog
from gmdesk.ui.widgets.tables import CellModel, CellTable

_PROMPTS = {
    Kind.NOTE: "Search, or type the name of a new one",
    Kind.ENCOUNTER: "Search, or type a new one's name or its enemies",
    Kind.TABLE: "Search, or type the name of a new table",
}


class _Choices(CellModel):
    """The picker's rows. A record without an id is one that choosing it would make."""

    def __init__(self, game: AnyGame, kinds: tuple[Kind, ...]) -> None:
        super().__init__([""])
        self._game = game
        self._are_alike = len(kinds) == 1 and kinds[0] is not Kind.NOTE  # notes have topics

    def cell(self, item: Record, column: int) -> Value:
        noun = noun_of(self._game, item)
        if item.id:
            return Words(item.name, "" if self._are_alike else noun)
        enemies = ""
        if isinstance(item, Encounter):
            enemies = "With these enemies" if item.slots else "With no one in it yet"
        return Words(f"New {noun.lower()}: {item.name}", enemies, "accent")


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
        self.field = search_field(_PROMPTS.get(kinds[0], "Search"))
        self.field.setMaxLength(limits.NAME_LENGTH)
        self.table = CellTable(title, _Choices(desk.game, kinds), [0], ruled=False)
        self._add = button("Add", self._choose, role="primary")
        self._remark = label(role="muted")
        self.lay_out(self.field, self._remark, (self.table, 1), go=self._add)
        self.table.steer_from(self.field)
        self.table.doubleClicked.connect(self._choose)
        self.field.textChanged.connect(self._refill)
        self.field.setFocus()
        self._refill()

    def _refill(self) -> None:
        typed, campaign = self.field.text().strip(), self._desk.campaign
        found: list[Record] = []
        for kind in self._kinds:
            records, unusable = campaign.records(kind), campaign.unusable(kind)
            ids = self._desk.index.find(kind, typed)
            found += [records[each] for each in ids if each not in unusable]
        key = name_key(typed)

        def rank(record: Record) -> tuple[bool, ...]:
            """That very name, then names that hold it, then new ones, then mere mentions."""
            is_built_in = isinstance(record, Entry) and record.built_in
            is_other = name_key(record.name) != key or not record.id
            is_mention = bool(record.id) and not holds(record.name, key.split())
            return is_other, is_mention, not record.id, is_built_in

        rows = sorted(found + self._makeable(typed), key=rank)
        self.table.cells.show_rows(rows)
        self.table.go_to(0)
        self._add.setEnabled(bool(rows))
        show_if_any(self._remark, "Nothing matches." if typed and not rows else "")

    def _makeable(self, name: str) -> list[Record]:
        kind = self._kinds[0]
        topics: Any = TOPICS
        is_taken = any(name_key(name) in self._desk.campaign.lookup(each) for each in self._kinds)
        if is_taken or not is_linkable(name):
            return []
        if kind is Kind.NOTE:
            return [Note(name=name, topic=topic) for topic in topics]
        if kind is Kind.ENCOUNTER:
            named, lineup = [Encounter(name=name)], self._of_lineup(name)
            return [*lineup, *named] if name[0].isdigit() or "," in name else [*named, *lineup]
        return [RandomTable(name=name)] if kind is Kind.TABLE else []

    def _of_lineup(self, typed: str) -> list[Encounter]:
        """The encounter of these enemies, if the words are a line-up."""
        campaign = self._desk.campaign
        try:
            slots = encounters.encounter_of(campaign, read_lineup(campaign, typed, Roller(0))).slots
        except UserError:
            return []
        name = encounters.name_for(campaign, encounters.blank(campaign), slots)
        return [Encounter(name=name, slots=slots)]

    def _choose(self) -> None:
        chosen: Record = self.table.current
        record = chosen if chosen.id else edits.add(self._desk.campaign, chosen)
        self._then(record)
        self.accept()
        is_empty = isinstance(record, Encounter) and not record.slots
        if not chosen.id and (is_empty or isinstance(record, RandomTable)):
            self._desk.show(record.kind, record.id)


class TreasureDialog(Dialog):
    def __init__(self, desk: Desk, treasure: Treasure, then: Callable[[Treasure], object]) -> None:
        campaign, game = desk.campaign, desk.game
        super().__init__(desk.window, "Treasure", (420, 270 if game.currency else 215))
        self._then = then
        self.name, self.amount, self.item = QLineEdit(treasure.name), QSpinBox(), QComboBox()
        self.name.setMaxLength(limits.NAME_LENGTH)
        money = f". {game.currency} goes below" if game.currency else ""
        self.name.setPlaceholderText(f"Such as a silver key{money}")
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
