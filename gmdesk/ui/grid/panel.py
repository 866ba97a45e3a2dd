"""The map or the grid in play: of the running fight, or of the party between fights."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QPushButton

from gmdesk.campaign.maps.board import Token
from gmdesk.campaign.maps.drafting import door_near
from gmdesk.campaign.maps.overlays import caught_by_blast
from gmdesk.campaign.maps.sightings import encounters_in_sight
from gmdesk.campaign.play import positions
from gmdesk.campaign.play.actions import exploring
from gmdesk.core.errors import UserError
from gmdesk.core.geometry.areas import area_of
from gmdesk.core.geometry.rooms import door_at_hand, room_at
from gmdesk.core.geometry.segments import Point
from gmdesk.core.play.actions import ACTOR, ActionKey
from gmdesk.core.play.questions import Reach, TargetQuestion
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.maps import Door
from gmdesk.core.records.squares import Square, distance
from gmdesk.core.text.wording import listed
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.later import later
from gmdesk.ui.base.names import CommandKey
from gmdesk.ui.grid import menu
from gmdesk.ui.grid.canvas import BoardCanvas
from gmdesk.ui.grid.editor import BoardEditor, turning_buttons
from gmdesk.ui.grid.strokes import Stroke, StrokePreview, Tool
from gmdesk.ui.widgets.basics import MenuItems, button, pop_up


class GridPanel(BoardEditor):
    """The board in play, with its tools.

    Combat shows it while anyone is on a map or a grid, and points it out after every change.
    """

    picked = Signal(str)  # a token was clicked: Combat targets or selects that combatant
    caught = Signal(str)  # a blast was aimed: the answer to the question of its targets
    left = Signal()  # the GM is done with the keys
    keys_hint = "Arrows move, Q and E turn, / works a door, M for more"

    def __init__(self, desk: Desk, token_menu: Callable[[str], MenuItems]) -> None:
        """`token_menu` gives the actions of the combatant with an id."""
        canvas = BoardCanvas(desk.campaign.pictures.get, walks=True)
        self._token_menu = token_menu
        self._desk = desk
        self.together = _switch("users", "Move the party together (Y)", lambda: None)
        self.together.setChecked(True)
        self._brushes = {
            deed: _switch(icon, hint, partial(self._take_brush, deed))
            for deed, icon, hint in (
                (exploring.reveal, "eye", "Reveal to the players (B)"),
                (exploring.conceal, "eye-off", "Hide from the players (B, twice)"),
            )
        }
        size = partial(desk.perform, ActionKey.GRID_SIZE)
        self._size = button("", size, "scaling", "quiet", "Size the grid")
        self._more = button("", self._offer_more, "ellipsis", "quiet", "More (M)")
        switches = (self.together, *self._brushes.values())
        super().__init__(canvas, *turning_buttons(canvas), *switches, self._size, self._more)
        self._pointed: tuple[str, Reach | None, tuple[str, ...]] = ("", None, ())
        self._question: TargetQuestion | None = None
        self._closing_in = later(self, self._close_in)  # once the canvas has its size
        self._scene = ("", "")  # the ids of the map and the fight that were last closed in on
        self._sighted: set[str] = set()  # the ids of the encounters that the party last saw
        canvas.keys |= {
            Qt.Key.Key_Slash: self._swing_nearest_door,
            Qt.Key.Key_M: self._offer_more,
            Qt.Key.Key_Menu: self._offer_more,
            Qt.Key.Key_Y: self.together.toggle,
            Qt.Key.Key_B: self._next_brush,
        }
        canvas.picked.connect(self.picked)
        canvas.moved.connect(self._move)
        canvas.aimed.connect(self._throw)
        canvas.clicked.connect(self._click)
        canvas.right_clicked.connect(self._right_click)
        canvas.overlay_changed.connect(self._share_aim)
        canvas.left.connect(self._leave)

    def point_out(
        self,
        selected: str,
        reach: Reach | None,
        targets: tuple[str, ...],
        question: TargetQuestion | None,
    ) -> None:
        """Show who is selected in the order, and what the action being asked about reaches."""
        self._pointed, self._question = (selected, reach, targets), question
        stage = self._desk.stage
        board = positions.board_in_play(stage, measured=selected)
        if board is None:
            return
        self.together.setVisible(stage.fight_record is None and bool(board.tokens))
        self._size.setVisible(not board.map.id)
        for brush in self._brushes.values():
            brush.setVisible(board.fog is not None)
        if board.fog is None and self.canvas.hand is not self.canvas.tokens:
            self._take_brush(None)
        is_aiming = bool(question and question.key != ACTOR and reach and reach.blast)
        self.canvas.show_board(board, selected, reach, targets, is_aiming)
        scene = board.map.id, stage.fight_record.id if stage.fight_record else ""
        if scene != self._scene and self.isVisible():
            self._scene = scene
            self._closing_in.start()
        if stage.fight_record is None:
            self._tell_of_sightings()

    def _tell_of_sightings(self) -> None:
        in_sight = encounters_in_sight(self._desk.stage)
        if news := [each.name for each in in_sight if each.id not in self._sighted]:
            key = self._desk.commands.keys(CommandKey.START_SELECTED)
            self._desk.say(f"In sight: {listed(news)}. {key} starts a fight.")
        self._sighted = {each.id for each in in_sight}

    def _close_in(self) -> None:
        board = self.canvas.board
        if board.fog is not None and (token := board.token(self.canvas.selected)):
            self.canvas.close_in_on(token.square)

    def showEvent(self, _event: QShowEvent) -> None:
        self.point_out(*self._pointed, self._question)

    def _leave(self) -> None:
        if self.canvas.hand is self.canvas.tokens:
            self.left.emit()
        else:
            self._take_brush(None)

    # Moving and aiming.

    def _move(self, token: Token, to: Square, run: str) -> None:
        offer = positions.move(self._desk.campaign, token, to, run, self.together.isChecked())
        if offer is not None:
            self.picked.emit(token.key)
            self._desk.perform(offer.action, offer.answers)

    def _throw(self, square: Square) -> None:
        question, reach = self._question, self.canvas.reach
        assert question is not None
        assert reach is not None
        in_blast = caught_by_blast(self.canvas.board, square, reach.blast)
        caught = [token for token in in_blast if token.key in question.candidates]
        if not caught:
            raise UserError("A blast there catches no one.")
        if len(caught) > question.most:
            self._desk.say(f"It catches the {question.most} nearest, of {len(caught)}.")
        self.canvas.landing = square
        self.caught.emit(" ".join(token.key for token in caught[: question.most]))

    def _share_aim(self) -> None:
        self._desk.aimed.emit(self.canvas.aim)

    # Doors, pins and the menu.

    def _click(self, point: Point) -> None:
        if door := door_near(self.canvas.board.map, point):
            menu.swing(self._desk, door)
        elif items := list(self._pin_items(self.canvas.square_at(point), reach=0)):
            pop_up(self, items)

    def _right_click(self, point: Point) -> None:
        """Offer the menu on a door, a pin or a token. Anywhere else, turn that way."""
        canvas, square = self.canvas, self.canvas.square_at(point)
        token, door = canvas.board.token(canvas.selected), door_near(canvas.board.map, point)
        has_pin = any(each.pin.place == square.place for each in canvas.board.pins)
        if clicked := canvas.tokens.token_at(point):
            items = [*self._token_menu(clicked.key), ("Map", list(self._items(square, door, 0)))]
            if token and token.key != clicked.key:
                items.append((f"Turn {token.name} this way", partial(canvas.tokens.face, square)))
            pop_up(self, items)
        elif token and distance(token.square, square) and not (door or has_pin):
            canvas.tokens.face(square)
        else:
            pop_up(self, self._items(square, door, reach=0))

    def _offer_more(self) -> None:
        token = self.canvas.board.token(self.canvas.selected)
        items = self._items(token.square if token else None, self._door_at_hand(), reach=2)
        pop_up(self, items, under=self._more)

    def _items(self, square: Square | None, door: Door | None, reach: int) -> MenuItems:
        desk, canvas, board = self._desk, self.canvas, self.canvas.board
        yield from menu.door_items(desk, door) if door else ()
        yield from self._pin_items(square, reach)
        yield None
        if token := board.token(canvas.selected):
            walk = partial(desk.perform, ActionKey.WALK, {ACTOR: token.key})
            yield f"Move {token.name} to a square…", walk
            yield "Make the token larger (])", partial(canvas.tokens.grow, 1)
            yield "Make the token smaller ([)", partial(canvas.tokens.grow, -1)
        yield None
        yield from menu.fog_items(desk, board, square) if board.fog else ()
        yield None
        if board.map.id:
            yield f"Edit {board.map.name}", partial(desk.show, Kind.MAP, board.map.id)
        if desk.stage.fight_record is None:
            yield "Leave the map", partial(positions.play, desk.campaign, exploring.leave_map)

    def _pin_items(self, square: Square | None, reach: int) -> MenuItems:
        for keyed in self.canvas.board.pins:
            if square and distance(square, Square(*keyed.pin.place)) <= reach:
                yield from menu.pin_items(self._desk, self.canvas.board, keyed)

    def _door_at_hand(self) -> Door | None:
        token = self.canvas.board.token(self.canvas.selected)
        return door_at_hand(self.canvas.board.map, token.square) if token else None

    def _swing_nearest_door(self) -> None:
        door = self._door_at_hand()
        if door is None:
            raise UserError("No door is within reach of the selected token.")
        menu.swing(self._desk, door)

    # Revealing by hand.

    def _next_brush(self) -> None:
        """Go from moving tokens to revealing, then to hiding, then back."""
        if self.canvas.board.fog is not None:
            deeds = [None, *self._brushes, None]
            held = next((deed for deed, each in self._brushes.items() if each.isChecked()), None)
            following = deeds[deeds.index(held) + 1]
            if following is not None:
                self._brushes[following].setChecked(True)
            self._take_brush(following)

    def _take_brush(self, deed: Callable[..., None] | None) -> None:
        for other, brush in self._brushes.items():
            brush.setChecked(brush.isChecked() and other is deed)
        if deed is None or not self._brushes[deed].isChecked():
            self.canvas.use(None)
            return
        verb = "reveal" if deed is exploring.reveal else "hide"
        hint = f"Click a room to {verb} it, or drag over squares. Esc goes back to the tokens"
        self.canvas.use(
            Tool(
                hint,
                lambda stroke: StrokePreview(area_of(stroke.squares)),
                partial(self._brush, deed),
            )
        )
        self.canvas.setFocus()

    def _brush(self, deed: Callable[..., None], stroke: Stroke) -> None:
        squares = stroke.squares
        area = (
            area_of(squares) if len(squares) > 1 else room_at(self.canvas.board.map, stroke.start)
        )
        positions.play(self._desk.campaign, deed, area)


def _switch(icon: str, hint: str, on_click: Callable[[], object]) -> QPushButton:
    made = button("", on_click, icon, "quiet", hint)
    made.setCheckable(True)
    return made
