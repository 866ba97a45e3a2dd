"""A scene's encounters, traps, poisons, people and treasure, each with its one button."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from gmdesk.campaign.play.actions import treasure
from gmdesk.campaign.prep import encounters, plans
from gmdesk.core.play.actions import ActionKey
from gmdesk.core.records.base import Record
from gmdesk.core.records.fights import AnyFightRecord
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Encounter, Link, Note, Scene, Treasure
from gmdesk.ui.base.names import PaneKey
from gmdesk.ui.look.theme import theme
from gmdesk.ui.planner.context import Context
from gmdesk.ui.planner.peek import lineup_of, uses_of
from gmdesk.ui.widgets.basics import (
    STRETCH,
    MenuItems,
    button,
    column,
    holding,
    label,
    menu_button,
    pop_up,
    restyle,
    row,
)
from gmdesk.ui.widgets.cells import Badge, Value, Words
from gmdesk.ui.widgets.keys import bind
from gmdesk.ui.widgets.pickers import LinkPicker, TreasureDialog
from gmdesk.ui.widgets.tables import CellModel, CellTable

Thing = Link | Treasure
_VERBS = {
    Kind.ENCOUNTER: "Start",
    Kind.TRAP: "Spring",
    Kind.POISON: "Apply",
    Kind.MONSTER: "Fight",
    Kind.TABLE: "Roll",
    Kind.SHOP: "Buy",
    Kind.MAP: "Play",
}
_REMATCH, _BUILD, _RETURN = "Rematch", "Build", "Return"
_PICKED = {
    "Encounter…": ("an encounter", (Kind.ENCOUNTER,)),
    "Trap…": ("a trap", (Kind.TRAP,)),
    "Poison…": ("a poison", (Kind.POISON,)),
    "Person, place or handout…": ("a note", (Kind.NOTE,)),
    "Monster or character…": ("a monster or character", (Kind.MONSTER, Kind.CHARACTER)),
    "Random table, shop or map…": ("a table, shop or map", (Kind.TABLE, Kind.SHOP, Kind.MAP)),
}
_ROW_HEIGHT, _MOST_IN_VIEW = 44, 7


def _by_encounter_fought(fight: AnyFightRecord) -> list[str]:
    """The filing of format 1's fights, which did not note their ending in the encounter."""
    return [fight.encounter] if fight.ended and not fight.ending else []


class SceneThings(QWidget):
    """The list of what a scene holds, with a button for the picked thing.

    `edit` takes an undo label and the scene's new fields.
    """

    picked = Signal(object)  # a record, or None

    def __init__(self, context: Context, edit: Callable[..., None]) -> None:
        super().__init__()
        self._context, self._campaign, self._edit = context, context.campaign, edit
        self._scene = Scene()

        self._things: list[Thing] = []
        self._buttons: list[QPushButton] = []
        self.table = CellTable("In this scene", CellModel(["", ""]), [0, 10], _ROW_HEIGHT)
        self.add = menu_button(
            "Add", self._additions, "plus", "quiet", "Add something to this scene"
        )
        hint = "Add its encounters, traps, people and treasure. Each is then one click away."
        self._hint = label(hint, "muted", wrap=True)
        heading = row(label("In this scene", "heading"), STRETCH, self.add)
        self.setLayout(column(heading, self._hint, self.table, gap=2))
        self.table.selectionModel().currentRowChanged.connect(self._pick)
        self.table.clicked.connect(self._pick)
        self.table.doubleClicked.connect(self._open)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.table.customContextMenuRequested.connect(self._pop_up)
        bind("Del", self.table, self._remove)
        bind("Return", self.table, self._use_current)

    @property
    def _row(self) -> int:
        return self.table.currentIndex().row()

    def _record(self, thing: Thing) -> Record | None:
        return plans.target(self._campaign, thing if isinstance(thing, Link) else thing.item)

    def show_scene(self, scene: Scene, is_new: bool) -> None:
        self._scene, self._things = scene, [*scene.links, *scene.treasure]
        rows: list[tuple[Value, str]] = [(self._words(thing), "") for thing in self._things]
        if is_new:
            self.table.selectionModel().clear()
        if rows != self.table.cells.rows:
            del self._buttons[len(rows) :]
            self.table.cells.show_rows(rows)
        for place, thing in enumerate(self._things):
            self._show_button(place, thing)
        self._hint.setVisible(not rows)
        self.table.setVisible(bool(rows))
        self.table.setFixedHeight(theme().scaled(_ROW_HEIGHT) * min(len(rows), _MOST_IN_VIEW))

    def encounter_at_hand(self) -> str:
        """The id of the picked encounter, or else of the first unfought one, or of a rematch."""
        picked = self._things[self._row : self._row + 1]
        waiting = [each for each in self._scene.links if not self._done(each)]
        rematches = [each for each in self._scene.links if self._verb(each) == _REMATCH]
        links = (each for each in (*picked, *waiting, *rematches) if isinstance(each, Link))
        return next((each.id for each in links if each.kind is Kind.ENCOUNTER), "")

    def enter(self) -> None:
        """Take the focus, from the list of scenes."""
        (self.table if self._things else self.add).setFocus(Qt.FocusReason.TabFocusReason)
        self.table.step(0)

    def _words(self, thing: Thing) -> Words:
        record = self._record(thing)
        if isinstance(thing, Treasure):
            name, *rest = plans.treasure_words(self._campaign, thing) or [""]
            about = ", ".join(rest) or "Treasure"
        elif isinstance(record, Encounter):
            name, lineup = record.name, lineup_of(self._campaign, record)
            about = "Encounter" if lineup == name else lineup
        elif record is not None:
            name, about = record.name, self._context.noun(record)
        else:
            name, about = f"A missing {thing.kind}", "It is no longer in the campaign"
        return Words(name, about, bold=True, stacked=True, badges=(Badge(self._done(thing)),))

    def _done(self, thing: Thing) -> str:
        """A word for what play has done to a thing, if anything."""
        if isinstance(thing, Treasure):
            return "Given" if thing.given else ""
        record = self._record(thing)
        if not isinstance(record, Encounter):
            return "Sprung" if thing.id in self._scene.sprung else ""
        is_fought = thing.id in self._campaign.lookup(Kind.FIGHT, _by_encounter_fought)
        return record.ending.capitalize() or ("Fought" if is_fought else "")

    def _verb(self, thing: Thing) -> str:
        record = self._record(thing)
        if isinstance(thing, Treasure):
            return "" if thing.given else "Hand out"
        if record is None or not uses_of(self._context, record):
            return ""
        if isinstance(record, Note):
            return "Show" if record.topic == "handout" else _VERBS[Kind.MONSTER]
        if isinstance(record, Encounter):
            return self._encounter_verb(record)
        return _VERBS.get(record.kind, "")

    def _encounter_verb(self, encounter: Encounter) -> str:
        running = self._campaign.running_fight
        if running is not None and running.encounter == encounter.id:
            return _RETURN
        if not (encounter.slots or encounter.prepared):
            return _BUILD
        return _REMATCH if encounter.prepared else _VERBS[Kind.ENCOUNTER]

    def _show_button(self, place: int, thing: Thing) -> None:
        if place == len(self._buttons):
            self._buttons.append(button("", partial(self._use, place)))
            holder = holding(row(self._buttons[place], margin=2))
            self._buttons[place].setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            self.table.setIndexWidget(self.table.cells.index(place, 1), holder)
        its, verb = self._buttons[place], self._verb(thing)
        is_unfought = verb == _VERBS[Kind.ENCOUNTER] and not self._done(thing)
        its.setText(verb)
        its.setVisible(bool(verb))
        restyle(its, "role", "primary" if is_unfought or verb in (_REMATCH, _RETURN) else "")

    def _use(self, place: int) -> None:
        thing = self._things[place] if place >= 0 else None
        if isinstance(thing, Treasure):
            number = str(place - len(self._scene.links))
            which = {Kind.SCENE.value: self._scene.id, treasure.PLACE: number}
            self._context.desk.perform(
                ActionKey.HAND_OUT, which | plans.treasure_answers(self._campaign, thing)
            )
        elif thing and (verb := self._verb(thing)) and (record := self._record(thing)):
            if verb == _RETURN:
                self._context.desk.show_pane(PaneKey.COMBAT)
            elif verb == _BUILD:
                self._context.open(record)
            else:
                uses_of(self._context, record)[0].run()

    def _use_current(self) -> None:
        focused = self.table.focusWidget()
        self._use(self._buttons.index(focused) if focused in self._buttons else self._row)

    def _pick(self) -> None:
        if 0 <= self._row < len(self._things):
            self.picked.emit(self._record(self._things[self._row]))

    def _open(self) -> None:
        thing = self._things[self._row]
        if isinstance(thing, Treasure):
            self._ask_treasure(self._row - len(self._scene.links))
        elif record := self._record(thing):
            self._context.open(record)

    def _pop_up(self, at: QPoint) -> None:
        if self.table.indexAt(at).isValid():
            self.table.go_to(self.table.indexAt(at).row())
        if self._row >= 0:
            pop_up(self, self._row_menu())

    def _row_menu(self) -> MenuItems:
        thing = self._things[self._row]
        name, record = self._words(thing).text[:40], self._record(thing)
        yield f"{'Edit' if isinstance(thing, Treasure) else 'Open'} {name}", self._open
        if isinstance(thing, Treasure) and thing.given:
            yield f"Hand out {name} again", partial(self._use, self._row)
        if isinstance(record, Encounter) and record.ending:
            yield f"Reset {name}", partial(encounters.reset, self._campaign, record)
        if record is not None and record.kind is Kind.TRAP:
            text = f"Set {name} again" if self._done(thing) else f"Mark {name} as sprung"
            sprung = sorted({record.id}.symmetric_difference(self._scene.sprung))
            yield text, partial(self._edit, text, sprung=sprung)
        yield f"Take {name} out of the scene", self._remove

    def _remove(self) -> None:
        if self._row >= 0:
            kept = self._things[: self._row] + self._things[self._row + 1 :]
            self._edit(
                f"Take {self._words(self._things[self._row]).text} out of a scene",
                links=[each for each in kept if isinstance(each, Link)],
                treasure=[each for each in kept if isinstance(each, Treasure)],
            )

    def _additions(self) -> MenuItems:
        for text, (noun, kinds) in _PICKED.items():
            yield text, partial(self._ask_link, noun, kinds)
        yield "Treasure…", partial(self._ask_treasure, len(self._scene.treasure))
        if self._row >= 0:
            yield None
            yield from self._row_menu()

    def _ask_link(self, noun: str, kinds: tuple[Kind, ...]) -> None:
        LinkPicker(self._context.desk, f"Add {noun}", kinds, self._add_link).open()

    def _add_link(self, record: Record) -> None:
        links = dict.fromkeys([*self._scene.links, Link(record.kind, record.id)])
        self._edit(f"Add {record.name} to a scene", links=list(links))
        self.picked.emit(record)

    def _ask_treasure(self, place: int) -> None:
        held = self._scene.treasure

        def save(treasure: Treasure) -> None:
            step = "Edit treasure" if place < len(held) else "Add treasure to a scene"
            self._edit(step, treasure=[*held[:place], treasure, *held[place + 1 :]])

        treasure = held[place] if place < len(held) else Treasure()
        TreasureDialog(self._context.desk, treasure, save).open()
