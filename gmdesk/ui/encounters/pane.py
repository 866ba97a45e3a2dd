"""The Encounters pane: the encounters and the bestiary, the line-up, and the forecast."""

from functools import partial
from itertools import accumulate
from random import Random

from msgspec.structs import replace
from PySide6.QtCore import Qt

from gmdesk.campaign.prep import edits, encounters
from gmdesk.core.errors import UserError
from gmdesk.core.play.actions import ActionKey
from gmdesk.core.records.base import Foe
from gmdesk.core.records.fights import MonsterGroup
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Encounter
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.names import CommandKey
from gmdesk.ui.base.pane import Pane
from gmdesk.ui.base.requests import BalanceEncounter, ForecastRun, PaneRequest, ShiftEncounter
from gmdesk.ui.encounters.details import EncounterDetails
from gmdesk.ui.encounters.side import ForecastSide
from gmdesk.ui.widgets.basics import (
    STRETCH,
    MenuItems,
    button,
    column,
    label,
    menu_button,
    panel,
    pop_up,
    row,
)
from gmdesk.ui.widgets.cells import Words
from gmdesk.ui.widgets.keys import bind
from gmdesk.ui.widgets.monster_dialog import MonsterDialog
from gmdesk.ui.widgets.monster_stats import stats_text
from gmdesk.ui.widgets.record_list import RecordList

_BESTIARY_CHARACTERS = 11  # the room for its columns, after the name


class EncountersPane(Pane):
    watches = (
        Kind.ENCOUNTER,
        Kind.MONSTER,
        Kind.TRAP,
        Kind.POISON,
        Kind.CONDITION,
        Kind.CHARACTER,
        Kind.COMPANION,
        Kind.MAP,
        Kind.EXPLORATION,
        Kind.PLAY_STATE,
    )

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._catalog = catalog = desk.game.catalogs[Kind.MONSTER]
        self.list = RecordList(desk, Kind.ENCOUNTER, name=_encounter_cell)
        ends = accumulate(each.width for each in catalog.columns)
        columns = catalog.columns[: sum(end <= _BESTIARY_CHARACTERS for end in ends)]
        self.bestiary = RecordList(
            desk, Kind.MONSTER, columns, self._monster_cell, noun="the bestiary"
        )
        self.details = EncounterDetails(desk)
        self.side = ForecastSide(desk, self.selected)
        self._more = menu_button("", self.menu, "ellipsis", hint="More for this encounter")
        self.list.search_row.addWidget(self._more)
        self._none_yet = label("No encounters yet. A line-up starts the first.", "muted", True)
        makers = [
            button("New", self._make_monster, "file-plus", hint=f"New {catalog.singular.lower()}"),
            *([button("Roll", self._roll, "dices", hint="Roll one")] if catalog.random else []),
        ]
        add = button("Add", self._add_chosen, "plus", hint="Add to the line-up (Enter)")
        lists = column(
            (panel((self.list, 1), self._none_yet), 4),
            (panel((self.bestiary, 1), row(add, STRETCH, *makers, gap=6)), 7),
        )
        self.setLayout(row((lists, 29), (panel(self.details), 42), (panel(self.side), 29)))
        hint = desk.commands.hint
        self._starters = [
            button(
                "Try out",
                partial(self.start, ActionKey.TRY_OUT),
                "flask-conical",
                hint="Play it on a copy of the party",
            ),
            button("Start", self.start, "play", "primary", hint(CommandKey.START_SELECTED)),
        ]
        new = button("New encounter", self.create_new, "plus", hint=hint(CommandKey.NEW))
        self.tools.setLayout(row(new, *self._starters))
        self.setFocusProxy(self.details)
        self.bestiary.activated.connect(self._add_chosen)
        self.list.selection_changed.connect(self.refresh)
        self.list.activated.connect(self.details.setFocus)
        self.list.table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.table.customContextMenuRequested.connect(lambda: pop_up(self, self.menu()))
        bind("Del", self.list.table, self.delete)
        bind("F2", self.list.table, self.details.start_renaming)

    def _monster_cell(self, monster: Foe) -> Words:
        return Words(monster.name, hint=f"{monster.name}\n{stats_text(self.campaign, monster)}")

    def selected(self) -> Encounter | None:
        encounter: Encounter | None = self.list.selected
        return encounter

    def encounter_at_hand(self) -> str:
        encounter = self.selected()
        return encounter.id if encounter else ""

    def refresh(self) -> None:
        encounter = self.selected()
        self.details.show_encounter(encounter)
        self.side.refresh()
        self._none_yet.setVisible(not self.campaign.records(Kind.ENCOUNTER))
        self._more.setEnabled(encounter is not None)
        for starter in self._starters:
            starter.setEnabled(bool(encounter and encounter.slots))

    def reveal(self, kind: Kind, record_id: str) -> None:
        encounter = self.selected()
        if encounter is None or encounter.id != record_id:
            self.list.select(record_id)

    def menu(self) -> MenuItems:
        if self.selected() is None:
            return []
        return [
            ("Rename", self.details.start_renaming),
            ("Duplicate", self.duplicate),
            ("Print…", partial(self.desk.commands.run, CommandKey.PRINT_SELECTED)),
            None,
            ("Delete", self.delete),
        ]

    # Verbs.

    def serve(self, request: PaneRequest) -> None:
        match request:
            case BalanceEncounter():
                self.side.balance()
            case ShiftEncounter(steps):
                self.side.shift(steps)
            case ForecastRun():
                self.side.forecast_run()

    def create_new(self) -> None:
        self.list.select(edits.add(self.campaign, encounters.blank(self.campaign)).id)
        self.details.start_renaming()

    def duplicate(self) -> None:
        if (encounter := self.selected()) is not None:
            self.list.select(edits.duplicate(self.campaign, encounter).id)

    def delete(self) -> None:
        if (encounter := self.selected()) is not None:
            edits.delete(self.campaign, encounter)
            undo = self.desk.commands.hint(CommandKey.UNDO)
            self.desk.say(f"Deleted {encounter.name}. {undo} brings it back.")

    def start(self, action: ActionKey = ActionKey.START) -> None:
        if (encounter := self.selected()) is None:
            raise UserError("Choose an encounter first.")
        self.desk.perform(action, {Kind.ENCOUNTER: encounter.id})

    def _add_chosen(self) -> None:
        if self.bestiary.selected is not None:
            self.details.add([MonsterGroup(monster=self.bestiary.selected)])

    def _roll(self) -> None:
        assert self._catalog.random is not None
        self.details.add(
            [MonsterGroup(monster=self._catalog.random(Random(), self.campaign.rules))]
        )

    def _make_monster(self) -> None:
        title = f"New {self._catalog.singular.lower()}"
        blank = replace(self._catalog.blank(), name=title)
        made = encounters.add_to_bestiary(self.campaign, self.selected(), blank)
        self.bestiary.select(made.id)
        MonsterDialog(self.desk, title, partial(self.campaign.get, Foe, made.id)).open()


def _encounter_cell(encounter: Encounter) -> Words:
    if encounter.ending:
        return Words(encounter.name, f"the party {encounter.ending}")
    count = sum(slot.count for slot in encounter.slots if not slot.ally)
    return Words(encounter.name, f"{count} {'enemy' if count == 1 else 'enemies'}")
