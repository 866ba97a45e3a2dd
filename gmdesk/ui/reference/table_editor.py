"""A random table's editor. Its rows are typed as lines, beside its live card."""

from functools import partial

from PySide6.QtGui import QTextCursor

from gmdesk.campaign.prep import edits
from gmdesk.campaign.tables.results import as_if_rolled, unknown_monsters
from gmdesk.campaign.tables.rolling import loop_problem
from gmdesk.core.errors import UserError
from gmdesk.core.game import CampaignView
from gmdesk.core.records.base import Entry
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.tables import RandomTable, TableRow
from gmdesk.core.rulebook.table_rows import dice_for, dice_problem, rows_as_lines, rows_from_lines
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.widgets.basics import Item, label, show_if_any
from gmdesk.ui.widgets.entry_editor import EntryEditor
from gmdesk.ui.widgets.linked_card import follow_link
from gmdesk.ui.widgets.typing_runs import typing_step
from gmdesk.ui.widgets.writer import Writer

_HOW = "One to a line, with or without numbers. A row can hold dice, monsters and [[links]]."
_EXAMPLE = "1-3 Nothing but wind\n4-5 1d4 {monster}\n6 A trader called [[{table}]]"
_MOST_ADVICE = 3


def _example(campaign: CampaignView) -> str:
    """Some rows that would work in this campaign."""
    monster = next((each.name for each in campaign.usable(Kind.MONSTER)), "wolves")
    table = next((each.name for each in campaign.usable(Kind.TABLE)), "Names")
    return _EXAMPLE.format(monster=monster, table=table)


class TableEditor(EntryEditor):
    def __init__(self, desk: Desk) -> None:
        self.rows = Writer(desk.campaign)
        self.rows.setAccessibleName("Rows")
        self.rows.setPlaceholderText(_example(desk.campaign))
        self.problem = label(role="error", wrap=True)
        self.advice = label(role="warning", wrap=True)
        super().__init__(desk, Kind.TABLE)
        self.rows.edited.connect(self._save_rows)
        self.rows.link_clicked.connect(partial(follow_link, desk, self))

    def fields(self) -> list[Item]:
        heading = label("Rows", "heading"), label(_HOW, "small", wrap=True)
        return [(self.form, 1), *heading, (self.rows, 5), self.problem, self.advice]

    def show_entry(self, entry: Entry) -> None:
        assert isinstance(entry, RandomTable)
        campaign, is_new = self._desk.campaign, self._entry is None or self._entry.id != entry.id
        super().show_entry(entry)
        if self._typed_rows(entry.dice) != entry.rows:
            self.rows.show_text(rows_as_lines(entry.rows))
        if is_new:
            self.rows.moveCursor(QTextCursor.MoveOperation.Start)
        show_if_any(self.problem, loop_problem(campaign, entry))
        rows = as_if_rolled("; ".join(row.text for row in entry.rows))
        show_if_any(self.advice, "\n".join(unknown_monsters(campaign, entry, rows)[:_MOST_ADVICE]))

    def _typed_rows(self, dice: str) -> tuple[TableRow, ...] | None:
        try:
            return rows_from_lines(self.rows.toPlainText(), dice)
        except UserError:
            return None

    def _save_rows(self, text: str) -> None:
        """Save the rows. The dice follow them, unless the GM has chosen others."""
        table: RandomTable = self._entry
        try:
            rows = rows_from_lines(text, table.dice)
        except UserError as error:
            show_if_any(self.problem, f"Not saved yet: {error}")
            return
        show_if_any(self.problem, loop_problem(self._desk.campaign, table))
        follows = table.dice == dice_for(table.rows)
        self._commit("rows", rows=rows, dice=dice_for(rows) if follows else table.dice)

    def _save(self, key: str, value: object) -> None:
        """Save a field. New dice give their totals to rows that were typed without numbers."""
        is_dice = key == "dice" and not dice_problem(str(value))
        if is_dice and (rows := self._typed_rows(str(value))):
            self._commit(key, dice=value, rows=rows)
        else:
            super()._save(key, value)

    def _commit(self, field: str, **values: object) -> None:
        step = typing_step(f"{self._entry.id} {field}")
        edits.edit(self._desk.campaign, self._entry, values, merge=step)
