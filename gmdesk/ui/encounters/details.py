"""The pane's second column: an encounter's name, line-up, traps and notes."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from gmdesk.campaign.lineups.lineup import lineup_text, read_lineup
from gmdesk.campaign.prep import edits, encounters
from gmdesk.core import limits
from gmdesk.core.engine.dice import Roller
from gmdesk.core.errors import UserError
from gmdesk.core.records.base import new_id
from gmdesk.core.records.fields import field_type
from gmdesk.core.records.fights import AnyMonsterGroup
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Encounter
from gmdesk.core.rulebook.forms import Field
from gmdesk.core.text.markup import links_in
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.encounters.lineup import Lineup
from gmdesk.ui.encounters.opening import opening_chips
from gmdesk.ui.encounters.rematch import LastFight
from gmdesk.ui.grid.placement import edit_positions
from gmdesk.ui.widgets.basics import (
    OneLine,
    button,
    column,
    frame,
    holding,
    label,
    restyle,
    row,
    show_if_any,
    tip,
)
from gmdesk.ui.widgets.chips import Chip, Chips
from gmdesk.ui.widgets.dialog import Dialog
from gmdesk.ui.widgets.inputs import make_input
from gmdesk.ui.widgets.keys import pass_history_keys
from gmdesk.ui.widgets.linked_card import follow_link
from gmdesk.ui.widgets.naming import link_objection
from gmdesk.ui.widgets.record_list import RecordList
from gmdesk.ui.widgets.typing_runs import naming_step, typing_step
from gmdesk.ui.widgets.writer import Writer

_SYNTAX = 'Enter adds them. Also: hidden, ally, "a new name"'
_MOST_LINKS = 8


class EncounterDetails(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._campaign = desk, desk.campaign
        self.encounter: Encounter | None = None
        self.name = QLineEdit()
        self.name.setAccessibleName("Encounter's name")
        self.name.setMaxLength(limits.NAME_LENGTH)
        self.name.textEdited.connect(self._rename)
        self.name.editingFinished.connect(self._name_finished)
        self.problem = label(role="error", wrap=True)
        self.problem.hide()
        self._name_before: str | None = None  # while the name is being typed
        self.prompt = QLineEdit()
        self.prompt.setProperty("role", "prompt")
        self.prompt.setAccessibleName("Add to the line-up")
        self.prompt.textChanged.connect(self._preview)
        self.prompt.returnPressed.connect(self._add_typed)
        self.name.returnPressed.connect(self.prompt.setFocus)
        self.reading = OneLine(_SYNTAX, "small")
        self.last_fight = LastFight(desk)
        self.lineup = Lineup(desk)
        self.lineup.table.steer_from(self.prompt)
        self.traps = Chips("Opening and traps")
        shape = field_type(Encounter, "notes")
        self.notes = make_input(Field("notes", "Notes"), shape, desk.campaign, self._write_notes)
        writer = self.notes.widget
        assert isinstance(writer, Writer)
        writer.setAccessibleName("Notes")
        writer.setPlaceholderText("Notes")
        writer.link_clicked.connect(partial(follow_link, desk, self))
        self.links = Chips("Links in the notes")
        positions = button("Positions…", self._place, "grid-3x3", "quiet", "Lay it out on a grid")
        self._top = holding(column(row((self.name, 1), positions), self.problem, gap=2))
        self._bottom = holding(column(frame("rule"), self.traps, writer, self.links))
        typing = column(self.prompt, self.reading, gap=3)
        self.setLayout(column(self._top, self.last_fight, typing, (self.lineup, 1), self._bottom))
        self.setFocusProxy(self.prompt)
        pass_history_keys(self.name, self.prompt)

    def show_encounter(self, encounter: Encounter | None) -> None:
        if not (encounter and self.encounter) or encounter.id != self.encounter.id:
            self._name_before = None
            self.problem.hide()
        self.encounter = encounter
        self.prompt.setPlaceholderText(self._campaign.example_lineup)
        self.lineup.show_encounter(encounter)
        self.last_fight.show_encounter(encounter)
        self._top.setVisible(encounter is not None)
        self._bottom.setVisible(encounter is not None)
        if encounter is None:
            return
        if self.name.text() != encounter.name and self.problem.isHidden():
            self.name.setText(encounter.name)
            self.name.setCursorPosition(0)
        self.notes.show(encounter.notes)
        links = list(dict.fromkeys(links_in(encounter.notes)))[:_MOST_LINKS]
        follow = partial(follow_link, self._desk, self)
        self.links.show_chips(
            [Chip(each.label, partial(follow, each), "Open it") for each in links]
        )
        traps = self._campaign.records(Kind.TRAP)
        placed = [
            Chip(
                f"{traps[each].name} \u00d7", partial(self._remove_trap, place), "Take it out", True
            )
            for place, each in enumerate(encounter.traps)
            if each in traps
        ]
        if Kind.TRAP in self._desk.game.catalogs:
            placed.append(Chip("Place a trap…", self._choose_trap))
        self.traps.show_chips([*opening_chips(self._desk, self, encounter), *placed])

    def start_renaming(self) -> None:
        self.name.setFocus(Qt.FocusReason.TabFocusReason)
        self.name.selectAll()

    def add(self, groups: Iterable[AnyMonsterGroup]) -> None:
        """Add monsters to the encounter. With none showing, they start a new one."""
        more = [encounters.slot_of(self._campaign, group) for group in groups]
        slots = encounters.joined(self.encounter.slots if self.encounter else (), more)
        label = f"Add {encounters.slots_text(self._campaign, more)}"
        made = encounters.set_slots(self._campaign, self.encounter, slots, label)
        self._desk.show(Kind.ENCOUNTER, made.id)
        self.lineup.table.go_to(encounters.place_of(slots, more[-1]))

    def _typed(self) -> list[AnyMonsterGroup]:
        return read_lineup(self._campaign, self.prompt.text(), Roller(new_id()))

    def _preview(self) -> None:
        try:
            text = f"Enter adds {lineup_text(self._typed())}" if self.prompt.text() else _SYNTAX
        except UserError as error:
            text = str(error)
        self._say(text, "small")

    def _add_typed(self) -> None:
        try:
            self.add(self._typed())
        except UserError as error:
            self._say(str(error), "error")
        else:
            self.prompt.clear()

    def _say(self, text: str, role: str) -> None:
        self.reading.setText(text)
        self.reading.setToolTip(tip(text))
        restyle(self.reading, "role", role)

    def _rename(self, name: str) -> None:
        """Save the typed name. While a name will not do, the encounter keeps the one it had."""
        if (encounter := self.encounter) is None:
            return
        if self._name_before is None:
            self._name_before = encounter.name
        problem = link_objection(self._campaign, encounter, name)
        show_if_any(self.problem, problem)
        values = {"name": self._name_before if problem else name}
        step = naming_step(self._campaign, encounter)
        edits.edit(self._campaign, encounter, values, "Rename an encounter", step)

    def _name_finished(self) -> None:
        self._name_before = None
        if not self.problem.isHidden():
            self._desk.say(self.problem.text())
            self.problem.hide()
            self.show_encounter(self.encounter)

    def _write_notes(self, text: str) -> None:
        if (encounter := self.encounter) is not None:
            step = typing_step(f"{encounter.id} notes")
            what = f"Edit the notes of {encounter.name}"
            edits.edit(self._campaign, encounter, {"notes": text}, what, step)

    def _set_traps(self, traps: Iterable[str], label: str) -> None:
        if self.encounter is not None:
            edits.edit(self._campaign, self.encounter, {"traps": tuple(traps)}, label)

    def _remove_trap(self, place: int) -> None:
        traps = self.encounter.traps if self.encounter else ()
        self._set_traps(traps[:place] + traps[place + 1 :], "Take out a trap")

    def _choose_trap(self) -> None:
        dialog = Dialog(self._desk.window, "Place a trap", (760, 480))
        columns = self._desk.game.catalogs[Kind.TRAP].columns
        traps = RecordList(self._desk, Kind.TRAP, columns, filters=True)

        def place() -> None:
            if traps.selected is not None and self.encounter is not None:
                chosen = traps.selected
                self._set_traps((*self.encounter.traps, chosen.id), f"Place {chosen.name}")
            dialog.accept()

        traps.table.doubleClicked.connect(place)
        dialog.lay_out((traps, 1), go=button("Place it", place, role="primary")).open()
        traps.search.setFocus()

    def _place(self) -> None:

        if self.encounter is not None:
            edit_positions(self._desk, self.encounter.id)
