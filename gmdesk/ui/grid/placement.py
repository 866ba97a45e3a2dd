"""Giving a prepared encounter a grid, and setting out who stands where."""

from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QCheckBox, QLineEdit

from gmdesk.campaign.maps.board import Token
from gmdesk.campaign.maps.setting_out import encounter_board
from gmdesk.campaign.play import positions
from gmdesk.core.errors import UserError
from gmdesk.core.records.maps import Map
from gmdesk.core.records.prep import Encounter
from gmdesk.core.records.squares import GridSize, Square, read_grid
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.names import CommandKey
from gmdesk.ui.grid.canvas import BoardCanvas
from gmdesk.ui.grid.editor import BoardEditor, turning_buttons
from gmdesk.ui.look.theme import theme
from gmdesk.ui.widgets.basics import OneLine, button, combo, empty_state, fill_combo, label, row
from gmdesk.ui.widgets.dialog import Dialog


def edit_positions(desk: Desk, encounter_id: str) -> None:
    encounter = desk.campaign.get(Encounter, encounter_id)
    if encounter is None:
        raise UserError("Choose an encounter first.")
    PlacementDialog(desk, encounter).open()


class PlacementDialog(Dialog):
    """Sets out an encounter's positions.

    Every change is saved as it is made, and can be undone from here.
    """

    def __init__(self, desk: Desk, encounter: Encounter) -> None:
        super().__init__(desk.window, f"Positions: {encounter.name}", (900, 660))
        self._campaign = desk.campaign
        self._encounter = encounter
        self._grid = encounter.grid or GridSize()
        self._selected = ""
        self.switch = QCheckBox("Use a grid")
        self.squares = QLineEdit()
        self.squares.setAccessibleName("Squares across and down")
        self.squares.setFixedWidth(theme().scaled(90))
        self.where = combo("Map", {}, "", self._choose_map)
        self.problem = OneLine(role="error")
        canvas = BoardCanvas(desk.campaign.pictures.get)
        canvas.right_clicked.connect(lambda point: canvas.tokens.face(canvas.square_at(point)))
        self.editor = BoardEditor(canvas, *turning_buttons(canvas))
        self._off = empty_state(
            "grid-3x3",
            "This encounter has no grid",
            "A grid measures moves and ranges, and shows who is behind whom. "
            "A fight runs as well without one.",
            button("Use a grid", self.switch.click, "grid-3x3", "primary"),
        )
        top = row(
            self.switch, self.where, self.squares, label("squares", "muted"), (self.problem, 1)
        )
        hint = label("Drag a token to move it. A right click turns the selected one.", "small")
        self.legend = label(role="small", wrap=True)
        self.lay_out(top, (self.editor, 1), self.legend, (self._off, 1), left=(hint,))
        self._connect(desk)
        self._refresh()
        (self.editor if encounter.grid or encounter.map else self.switch).setFocus()

    def _connect(self, desk: Desk) -> None:
        self.switch.clicked.connect(self._switched)
        self.squares.editingFinished.connect(self._resize)
        self.editor.canvas.picked.connect(self._select)
        self.editor.canvas.moved.connect(self._move)
        self.editor.canvas.left.connect(self.accept)
        desk.changed.connect(self._refresh)
        for key in (CommandKey.UNDO, CommandKey.REDO):
            action = desk.commands.actions[key]
            QShortcut(action.shortcut(), self).activated.connect(action.trigger)

    def _switched(self, is_on: bool) -> None:
        positions.set_encounter_grid(self._campaign, self._encounter, self._grid if is_on else None)
        self.editor.setFocus()

    def _choose_map(self, map_id: str) -> None:
        if map_id == self._encounter.map:
            return
        if map_ := self._campaign.get(Map, map_id):
            positions.set_encounter_map(self._campaign, self._encounter, map_)
        else:
            self._switched(is_on=True)

    def _resize(self) -> None:
        if not self.squares.isModified():
            return
        try:
            grid = read_grid(self.squares.text())
        except UserError as error:
            self.problem.setText(str(error))
        else:
            positions.set_encounter_grid(self._campaign, self._encounter, grid)
            self._refresh()

    def _select(self, key: str) -> None:
        self._selected = key
        self._refresh()

    def _move(self, token: Token, to: Square, run: str) -> None:
        positions.move_in_encounter(self._campaign, self._encounter, token, to, run)

    def _refresh(self) -> None:
        encounter = self._campaign.get(Encounter, self._encounter.id)
        if encounter is None:  # its making was undone
            self.reject()
            return
        self._encounter, self._grid = encounter, encounter.grid or self._grid
        board = encounter_board(self._campaign, encounter)
        self.switch.setChecked(board is not None)
        maps = {each.id: each.name for each in self._campaign.all(Map)}
        fill_combo(self.where, {"": "Plain squares", **maps}, encounter.map)
        self.where.setVisible(bool(maps))
        self.squares.setText(str(board.grid if board else self._grid))
        self.squares.setEnabled(board is not None and not encounter.map)
        self.problem.clear()
        self.editor.setVisible(board is not None)
        self.legend.setVisible(board is not None)
        self._off.setVisible(board is None)
        if board is not None:
            if board.tokens and board.token(self._selected) is None:
                self._selected = board.tokens[0].key
            self.editor.canvas.show_board(board, self._selected)
            self.legend.setText(
                "   ".join(f"{each.label}\u00a0{each.name}" for each in board.tokens[:40])
            )
