"""The table that takes in a night played from paper."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QGridLayout, QLineEdit, QScrollArea

from gmdesk.campaign.play import attempts
from gmdesk.campaign.play.actions.from_paper import cell_key
from gmdesk.core import limits
from gmdesk.core.errors import UserError
from gmdesk.core.play.actions import ActionKey
from gmdesk.core.play.paper_columns import PaperColumn
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.look.theme import theme
from gmdesk.ui.widgets.basics import (
    STRETCH,
    OneLine,
    button,
    column,
    holding,
    label,
    restyle,
    tip,
)
from gmdesk.ui.widgets.dialog import Dialog, confirm
from gmdesk.ui.widgets.keys import bind

_HOW = "Change what differs from the paper sheets. Enter and the arrows move between the cells."


def ask_tally(desk: Desk) -> None:
    desk.stage.require_real_party()
    if not desk.stage.heroes:
        raise UserError("No character is present to update. Add one, or mark one as present.")
    if not desk.game.paper_columns:
        raise UserError(f"{desk.game.title} has nothing to carry over from paper.")
    TallyDialog(desk).open()


class TallyDialog(Dialog):
    def __init__(self, desk: Desk) -> None:
        party, heroes = desk.stage.party, desk.stage.heroes
        paper_columns = [
            each for each in desk.game.paper_columns if each.is_used(desk.campaign.rules)
        ]
        size = (220 + 125 * len(paper_columns), 230 + 40 * len(party))
        super().__init__(desk.window, "Update from paper", size)
        self._desk = desk
        self._is_settled = False
        self.cells: dict[str, QLineEdit] = {}
        self._places: dict[tuple[int, int], QLineEdit] = {}  # by row and column
        self._before: dict[str, str] = {}
        self._names: dict[str, str] = {}
        self._problems: dict[str, str] = {}
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setColumnMinimumWidth(0, theme().scaled(130))
        for across, tally in enumerate(paper_columns, start=1):
            heading = column(label(tally.label, "strong"), label(tally.hint, "small"), gap=0)
            grid.addLayout(heading, 0, across)
            grid.setColumnStretch(across, 1)
        for down, who in enumerate(party, start=1):
            name = OneLine(who.name, "strong")
            name.setFixedWidth(theme().scaled(130))
            grid.addWidget(name, down, 0)
            for across, tally in enumerate(paper_columns, start=1):
                if tally.for_companions or who in heroes:
                    cell = self._places[down, across] = self._cell(who, tally)
                    grid.addWidget(cell, down, across)
        self._area = QScrollArea()
        self._area.setWidgetResizable(True)
        self._area.setWidget(holding(column(grid, STRETCH)))
        for keys in ("Return", "Enter"):
            bind(keys, self._area, self._next_cell)
        bind("Down", self._area, partial(self._change_row, 1))
        bind("Up", self._area, partial(self._change_row, -1))
        self.problem = label(role="error", wrap=True)
        self._go = button("Update the party", self._apply, role="primary")
        self.lay_out(label(_HOW, "muted", wrap=True), (self._area, 1), self.problem, go=self._go)
        self._enter(next(iter(self.cells.values())))

    def _cell(self, who: Any, tally: PaperColumn[Any, Any]) -> QLineEdit:
        key = cell_key(who.id, tally.label)
        self._before[key], self._names[key] = tally.current(who), who.name
        cell = self.cells[key] = QLineEdit(self._before[key])
        cell.setAccessibleName(f"{who.name}, {tally.label}")
        cell.setMaxLength(limits.LINE_LENGTH)
        cell.editingFinished.connect(partial(self._check, key))
        cell.textEdited.connect(lambda: self._check(key) if key in self._problems else None)
        return cell

    @property
    def _changed(self) -> dict[str, str]:
        typed = {key: cell.text().strip() for key, cell in self.cells.items()}
        return {key: text for key, text in typed.items() if text != self._before[key]}

    def _attempt(self, answers: dict[str, str]) -> attempts.Attempt:
        action = attempts.actions_of(self._desk.game)[ActionKey.FROM_PAPER]
        return attempts.attempt(self._desk.campaign, attempts.Request(action, answers))

    def _check(self, key: str) -> None:
        if self._is_settled:
            return
        cell, name = self.cells[key], self._names[key]
        error = self._attempt({key: cell.text()}).error
        self._problems.pop(key, None)
        if error:
            self._problems[key] = error if name in error else f"{name}: {error}"
        restyle(cell, "wrong", bool(error))
        cell.setToolTip(tip(error))
        self.problem.setText("\n".join(list(self._problems.values())[:3]))

    def _apply(self) -> None:
        for key in self._changed:
            self._check(key)
        if self._problems:
            self._enter(next(cell for key, cell in self.cells.items() if key in self._problems))
            return
        if self._changed:
            try:
                attempts.commit(self._desk.campaign, self._attempt(self._changed))
            except UserError as error:
                self.problem.setText(str(error))
                return
        self._desk.say("The party is up to date." if self._changed else "Nothing was changed.")
        self._is_settled = True
        self.accept()

    def _enter(self, cell: QLineEdit) -> None:
        cell.setFocus()
        cell.selectAll()
        self._area.ensureWidgetVisible(cell)

    def _next_cell(self) -> None:
        cells = list(self.cells.values())
        place = 1 + next((n for n, cell in enumerate(cells) if cell.hasFocus()), -1)
        if place < len(cells):
            self._enter(cells[place])
        else:
            self._go.setFocus()

    def _change_row(self, by: int) -> None:
        """Move to the cell above or below, if there is one: a companion's row has gaps."""
        for (down, across), cell in self._places.items():
            if cell.hasFocus() and (down + by, across) in self._places:
                self._enter(self._places[down + by, across])
                return

    def reject(self) -> None:
        if self._changed and not self._is_settled:
            text = "What you typed has not been applied to the party."
            confirm(self, "Update from paper", text, "Discard it", self._discard)
        else:
            self._discard()

    def _discard(self) -> None:
        self._is_settled = True
        super().reject()
