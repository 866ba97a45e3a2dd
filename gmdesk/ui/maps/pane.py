"""The Maps pane: the campaign's maps, and the key and the drawing board of the one selected."""

from functools import partial

from PySide6.QtCore import Qt

from gmdesk.campaign.play import positions
from gmdesk.campaign.play.actions import exploring
from gmdesk.campaign.prep import edits
from gmdesk.core.errors import UserError
from gmdesk.core.play.whereabouts import exploration_of
from gmdesk.core.records.kinds import LINKED_KINDS, Kind
from gmdesk.core.records.maps import Map
from gmdesk.core.records.squares import Square
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.names import CommandKey, PaneKey
from gmdesk.ui.base.pane import Pane
from gmdesk.ui.base.requests import PaneRequest
from gmdesk.ui.look.theme import theme
from gmdesk.ui.maps.drawing_board import DrawingBoard
from gmdesk.ui.maps.pins import KeyList
from gmdesk.ui.widgets.basics import (
    MenuItems,
    button,
    column,
    empty_state,
    holding,
    menu_button,
    panel,
    pop_up,
    row,
)
from gmdesk.ui.widgets.cells import Words
from gmdesk.ui.widgets.keys import bind
from gmdesk.ui.widgets.record_list import RecordList

_NEW_SIZE = 30, 20


class MapsPane(Pane):
    watches = (*LINKED_KINDS, Kind.EXPLORATION)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.list = RecordList(desk, Kind.MAP, name=lambda map_: Words(map_.name, str(map_.grid)))
        self.list.search_row.addWidget(menu_button("", self.menu, "ellipsis", hint="More"))
        self.board = DrawingBoard(desk)
        self.key = KeyList(desk, self.board)
        self._lists = holding(column((panel(self.list), 2), (panel(self.key), 3)))
        self._drawing = panel(self.board, margin=8)
        bring_in = partial(desk.commands.run, CommandKey.IMPORT)
        self._none_yet = empty_state(
            "map",
            "No maps yet",
            "Draw one, or drop a picture, a Universal VTT file or a Watabou dungeon on the window.",
            button("Draw a map", self.create_new, "pencil", "primary"),
            button("Open a file…", bring_in, "folder-open"),
        )
        self.setLayout(row(self._lists, (self._drawing, 1), (self._none_yet, 1)))
        self._play = button("Play", self.play, "footprints", "primary", "Bring the party here")
        new = button("New map", self.create_new, "plus", hint=desk.commands.hint(CommandKey.NEW))
        self.tools.setLayout(row(new, self._play))
        self.list.selection_changed.connect(self._follow_selection)
        self.list.activated.connect(self.board.setFocus)
        self.list.table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.table.customContextMenuRequested.connect(lambda: pop_up(self, self.menu()))
        bind("Del", self.list.table, self.delete)
        bind("F2", self.list.table, self.board.start_renaming)

    def selected(self) -> Map | None:
        map_: Map | None = self.list.selected
        return map_

    def refresh(self) -> None:
        map_ = self.selected()
        has_maps = bool(self.campaign.records(Kind.MAP))
        self._lists.setFixedWidth(theme().scaled(230))
        self._lists.setVisible(has_maps)
        self._drawing.setVisible(has_maps)
        self._none_yet.setVisible(not has_maps)
        for each in (self._play, self.board, self.key):
            each.setEnabled(map_ is not None)
        self.setFocusProxy(self.board if map_ else self._none_yet)
        if map_ is not None:
            self.board.show_map(map_)
            self.key.refresh()

    def _follow_selection(self) -> None:
        if self.isVisible():  # or else no picture is read until the pane is shown
            self.refresh()

    def reveal(self, _kind: Kind, record_id: str) -> None:
        self.list.select(record_id)

    def serve(self, _request: PaneRequest) -> None:
        if self.selected() is None:
            raise UserError("There is no map to play on yet.")
        self.play()

    def menu(self) -> MenuItems:
        map_ = self.selected()
        if map_ is None:
            return []
        return [
            ("Set the party down…", self._ask_where),
            ("Play without tokens", partial(self._enter, None, with_tokens=False)),
            (
                "Forget what was explored",
                partial(positions.play, self.campaign, exploring.forget, map_),
            ),
            None,
            ("Rename", self.board.start_renaming),
            ("Duplicate", lambda: self.list.select(edits.duplicate(self.campaign, map_).id)),
            ("Print…", partial(self.desk.commands.run, CommandKey.PRINT_SELECTED)),
            None,
            ("Delete", self.delete),
        ]

    def create_new(self) -> None:
        name, (width, height) = edits.free_name(self.campaign, Kind.MAP, "New map"), _NEW_SIZE
        self.list.select(edits.add(self.campaign, Map(name=name, width=width, height=height)).id)
        self.board.take("Room")
        self.board.start_renaming()

    def delete(self) -> None:
        if (map_ := self.selected()) is not None:
            edits.delete(self.campaign, map_)
            self.desk.say(
                f"Deleted {map_.name}. {self.desk.commands.hint(CommandKey.UNDO)} brings it back."
            )

    def play(self) -> None:
        """Take the party back to where it stood on this map, or else in by its entrance."""
        map_ = self.board.map
        done = exploration_of(self.campaign, map_.id)
        if done.party or done.seen or not self.campaign.party:
            self._enter(None)
        elif map_.entrance is not None:
            self._enter(map_.entrance)
        else:
            self._ask_where()

    def _ask_where(self) -> None:
        self.board.ask_for_a_square("Choose the square where the party stands", self._enter)

    def _enter(self, at: Square | None, with_tokens: bool = True) -> None:
        map_, fight = self.board.map, self.campaign.running_fight
        if at or not (fight and fight.map == map_.id):
            positions.play(self.campaign, exploring.enter_map, map_, at, with_tokens)
        self.desk.show_pane(PaneKey.COMBAT)
        self.desk.say(f"The party is in {map_.name}.")
