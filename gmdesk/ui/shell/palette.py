"""One box that finds any command, record or rule, and rolls dice."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec import Struct
from PySide6.QtCore import Qt

from gmdesk.core import limits
from gmdesk.core.engine.dice_text import read_dice
from gmdesk.core.errors import UserError
from gmdesk.core.play.actions import ActionKey
from gmdesk.core.records.kinds import Kind, Trait, kinds_with
from gmdesk.core.rulebook.topics import topics
from gmdesk.core.text.names import fold, holds, nearest
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.requests import ShowRule
from gmdesk.ui.widgets.basics import column, label, panel, search_field, show_if_any
from gmdesk.ui.widgets.cells import Badge, Value, Words
from gmdesk.ui.widgets.dialog import Dialog
from gmdesk.ui.widgets.tables import CellModel, CellTable

_PREPARED = (Kind.ENCOUNTER, Kind.MAP, *kinds_with(Trait.WRITTEN), Kind.FIGHT)
_MOST_OF_A_KIND = 30


class _Hit(Struct, frozen=True):
    name: str
    what: str
    run: Callable[[], object]
    keys: str = ""


class _HitModel(CellModel):
    def cell(self, item: _Hit, column: int) -> Value:
        return Badge(item.keys) if column else Words(item.name, item.what)


class Palette(Dialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.window, "Find anything", (600, 420))
        self._desk = desk
        self.field = search_field("A command, a name, a rule, or dice such as 2d6+1")
        self.field.setProperty("role", "prompt")
        self.table = CellTable("Found", _HitModel(["", ""]), [0, 13], ruled=False)
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.remark = label(role="muted", wrap=True)
        self.setLayout(column(panel(self.field, self.remark, (self.table, 1)), margin=8))
        self.table.steer_from(self.field)
        self.field.textChanged.connect(self._refill)
        self.field.returnPressed.connect(self._run)
        self.table.clicked.connect(self._run)
        self._refill()

    def _run(self) -> None:
        hit: _Hit | None = self.table.current
        if hit is not None:
            self.accept()
            hit.run()

    def _refill(self) -> None:
        typed = self.field.text().strip()
        query, remark = fold(typed), ""
        hits = [
            *self._commands(query),
            *(self._records(typed) if query else ()),
            *self._rules(query),
        ]
        hits.sort(key=lambda hit: _rank(fold(hit.name), query))
        try:
            if (dice := read_dice(typed)).dice:
                roll = partial(self._desk.perform, ActionKey.ROLL, {"dice": typed})
                hits.insert(0, _Hit(f"Roll {dice}", f"averages {dice.mean:g}", roll))
        except UserError as error:
            remark = str(error) if not hits and typed[:1].isdigit() else ""
        if not hits and not remark:
            near = nearest(typed, (hit.name for hit in self._everything()))
            remark = f"Nothing matches; did you mean {near}?" if near else "Nothing matches."
        show_if_any(self.remark, remark)
        self.table.cells.show_rows(hits)
        self.table.go_to(0)

    def _everything(self) -> Iterator[_Hit]:
        yield from self._commands("")
        yield from self._records("", most=2_000)

    def _commands(self, query: str) -> Iterator[_Hit]:
        commands = self._desk.commands
        for key, command in commands.all.items():
            if commands.actions[key].isEnabled() and holds(command.label, query.split()):
                yield _Hit(command.label, command.menu, command.run, commands.keys(key))

    def _records(self, typed: str, most: int = _MOST_OF_A_KIND) -> Iterator[_Hit]:
        desk = self._desk
        catalogs = desk.game.catalogs
        for kind in (*catalogs, *_PREPARED):
            what = catalogs[kind].singular if kind in catalogs else kind.capitalize()
            for record_id in desk.index.find(kind, typed)[:most]:
                record = desk.campaign.records(kind)[record_id]
                name = record.name or getattr(record, "text", "")[: limits.NAME_LENGTH]
                yield _Hit(name, what, partial(desk.show, kind, record_id))

    def _rules(self, query: str) -> Iterator[_Hit]:
        for topic in topics(self._desk.game) if query else ():
            if holds(f"{topic.title} {topic.text} {topic.ruling}", query.split()):
                yield _Hit(topic.title, "Rule", partial(self._desk.ask, ShowRule(topic.title)))


def _rank(name: str, query: str) -> int:
    """A name's place in the results: whole matches, then beginnings, then the rest."""
    fits = (
        name.removesuffix("...") == query,
        name.startswith(query),
        holds(name, query.split()),
        True,
    )
    return fits.index(True) if query else 0
