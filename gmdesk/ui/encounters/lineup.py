"""An encounter's line-up, and what can be done to its selected line."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from gmdesk.campaign.lineups.lineup import slot_monster
from gmdesk.campaign.prep import encounters
from gmdesk.core import limits
from gmdesk.core.errors import UserError
from gmdesk.core.play.answers import read_number
from gmdesk.core.records.base import Foe
from gmdesk.core.records.fields import with_values
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Encounter, EncounterLine
from gmdesk.core.rulebook.catalog import Variation
from gmdesk.core.rulebook.forms import GIVES_UP, GOES_FOR
from gmdesk.core.text.names import name_key
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.widgets.basics import MenuItems, column, label, pop_up
from gmdesk.ui.widgets.cells import Badge, Value, Words
from gmdesk.ui.widgets.chips import Chip, Chips
from gmdesk.ui.widgets.monster_dialog import MonsterDialog
from gmdesk.ui.widgets.monster_stats import stats_text
from gmdesk.ui.widgets.tables import CellModel, CellTable
from gmdesk.ui.widgets.typing_runs import typing_step

_COUNT = 0
_LAST_WAVE = 99
_GOES_FOR_BADGES = {"anyone": "Scatters", "weakest": "Gangs up", "attacker": "Hits back"}
_NOT_ADJUSTMENTS = {"name", "wounds", "goes_for", "gives_up", "leader"}


def _ticked(text: str, is_chosen: bool) -> str:
    return ("\u2713 " if is_chosen else "\u2003 ") + text


class Line(Struct, frozen=True):
    place: int
    slot: EncounterLine
    monster: Foe
    stats: str


class _Lines(CellModel):
    def __init__(self, edit: Callable[[Line, int, str], None]) -> None:
        super().__init__(["", ""])
        self._edit = edit

    def cell(self, item: Line, column: int) -> Value:
        slot, monster = item.slot, item.monster
        if column == _COUNT:
            return Words(f"{slot.count} \u00d7", bold=True)
        badges = {
            Badge("Ally", "accent"): slot.ally,
            Badge("Hidden", "warning"): slot.hidden,
            Badge(f"Wave {slot.wave}"): slot.wave,
            Badge(f"{monster.wounds} damage", "danger"): monster.wounds,
            Badge(_GOES_FOR_BADGES.get(monster.goes_for, "")): monster.goes_for != "nearest",
            Badge("May flee"): self._may_flee(monster),
            Badge(f"Initiative {slot.initiative}"): slot.initiative is not None,
            Badge("Adjusted"): slot.monster and slot.changes.keys() - _NOT_ADJUSTMENTS,
        }
        shown = tuple(badge for badge, applies in badges.items() if applies)
        return Words(item.monster.name, item.stats, bold=True, badges=shown, stacked=True)

    def _may_flee(self, monster: Foe) -> bool:
        if monster.gives_up == "leader":
            return any(
                name_key(each.monster.name) == name_key(monster.leader) for each in self.rows
            )
        return monster.gives_up != "never"

    def editable(self, item: Line, column: int) -> str:
        return str(item.slot.count) if column == _COUNT else item.monster.name

    def edit(self, item: Line, column: int, text: str) -> None:
        self._edit(item, column, text)


class Lineup(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._campaign = desk, desk.campaign
        self._encounter: Encounter | None = None
        self.table = CellTable("Line-up", _Lines(self._edit_cell), (4.5, 0), row_height=44)
        self.chips = Chips("Change this line")
        self._empty = label(
            "No one is here yet. Type a line-up, or add from the bestiary.", "muted", True
        )
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(column((self._empty, 1), (self.table, 1), self.chips))
        self.table.selectionModel().currentRowChanged.connect(self._show_chips)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.table.customContextMenuRequested.connect(self._pop_up_menu)
        keys: dict[tuple[str, ...], Callable[[Line], None]] = {
            ("+", "="): partial(self._add_to_count, 1),
            ("-",): partial(self._add_to_count, -1),
            ("Del", "Backspace"): self._remove,
            ("Return", "Enter"): self._adjust,
        }
        for names, verb in keys.items():
            shortcut = QShortcut(self.table)
            shortcut.setKeys([QKeySequence(name) for name in names])
            shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
            shortcut.activated.connect(self._on_line(verb))

    def show_encounter(self, encounter: Encounter | None) -> None:
        self._encounter = encounter
        slots = encounter.slots if encounter else ()
        self.table.cells.show_rows([self._line(place, slot) for place, slot in enumerate(slots)])
        if self.table.current is None:
            self.table.step(1)
        self._empty.setVisible(not slots)
        self.table.setVisible(bool(slots))
        self._show_chips()

    def _line(self, place: int, slot: EncounterLine) -> Line:
        try:
            monster = slot_monster(self._campaign, slot)
        except UserError as error:
            blank = self._desk.game.catalogs[Kind.MONSTER].blank()
            return Line(place, slot, replace(blank, name="Missing"), str(error))
        about = [stats_text(self._campaign, monster), *(each.title for each in monster.specials)]
        return Line(place, slot, monster, " · ".join(about))

    def _on_line(self, verb: Callable[..., None], *given: Any) -> Callable[[], None]:
        """The verb, for whichever line is selected when it is called."""
        return lambda: None if self.table.current is None else verb(*given, self.table.current)

    def _show_chips(self) -> None:
        line: Line | None = self.table.current
        if line is None:
            self.chips.show_chips([])
            return
        slot, on = line.slot, self._on_line
        self.chips.show_chips(
            [
                Chip("\u22121", on(self._add_to_count, -1), "One fewer (-)"),
                Chip("+1", on(self._add_to_count, 1), "One more (+)"),
                Chip("Hidden", on(self._flip, "hidden"), "Kept from the players", slot.hidden),
                Chip("Wave…", on(self._pop_up_waves), "Held back until called in", slot.wave > 0),
                Chip("Behaviour…", on(self._pop_up_behaviour), "Whom it goes for, and its morale"),
                Chip("Adjust…", on(self._adjust), "Rename or change it, here only (Enter)"),
                Chip("More…", self._pop_up_menu),
            ]
        )

    def menu(self, line: Line) -> MenuItems:
        slot, variations = line.slot, self._desk.game.catalogs[Kind.MONSTER].variations
        verbs: list[tuple[str, Callable[[Line], None], object]] = [
            *((each.label, partial(self._vary, each), True) for each in variations),
            (f"Make it an {'enemy' if slot.ally else 'ally'}", partial(self._flip, "ally"), True),
            ("Split one off", self._split, slot.count > 1),
            ("Back to the bestiary's", self._reset, slot.monster and slot.changes),
            ("Keep in the bestiary", self._keep, slot.changes or not slot.monster),
            ("Remove", self._remove, True),
        ]
        return [(text, partial(verb, line)) for text, verb, applies in verbs if applies]

    def _pop_up_menu(self) -> None:
        if self.table.current is not None:
            pop_up(
                self,
                self.menu(self.table.current),
                self.chips if not self.table.underMouse() else None,
            )

    def _pop_up_waves(self, line: Line) -> None:
        last = min(_LAST_WAVE, max(each.slot.wave for each in self.table.cells.rows) + 1)
        names = {wave: f"Wave {wave}" if wave else "From the start" for wave in range(last + 1)}
        ticked = {n: _ticked(name, n == line.slot.wave) for n, name in names.items()}
        pop_up(self, [(ticked[n], partial(self._set_wave, n, line)) for n in names])

    def _pop_up_behaviour(self, line: Line) -> None:
        def choice(text: str, **fields: str) -> tuple[str, Callable[[], None]]:
            changed = replace(line.monster, **fields)

            label = f"Change how {line.monster.name} behaves"
            return _ticked(text, changed == line.monster), partial(
                self._change, line, changed, label
            )

        lines: list[Line] = list(self.table.cells.rows)
        leaders = (each for each in lines if each is not line and each.slot.ally == line.slot.ally)
        pop_up(
            self,
            [
                *(
                    choice(f"Goes for {text.lower()}", goes_for=key)
                    for key, text in GOES_FOR.items()
                ),
                None,
                choice("Never gives up", gives_up="never"),
                *(
                    choice(f"Gives up {GIVES_UP[key].lower()}", gives_up=key)
                    for key in ("bloodied", "kin", "half")
                ),
                *(
                    choice(f"Gives up when {name} has fallen", gives_up="leader", leader=name)
                    for name in dict.fromkeys(each.monster.name for each in leaders)
                ),
            ],
        )

    # Verbs.

    def _put(self, line: Line, slots: Sequence[EncounterLine], label: str, merge: str = "") -> None:
        """Put these slots in place of the line's."""
        assert self._encounter is not None
        before = self._encounter.slots
        after = (*before[: line.place], *slots, *before[line.place + 1 :])
        encounters.set_slots(self._campaign, self._encounter, after, label, merge)

    def _change(self, line: Line, monster: Foe, label: str, merge: str = "") -> None:
        self._put(line, [encounters.with_monster(self._campaign, line.slot, monster)], label, merge)

    def _edit_cell(self, line: Line, column: int, text: str) -> None:
        if column == _COUNT:
            count = read_number(text, 0, limits.COMBATANTS, "A count")
            self._add_to_count(count - line.slot.count, line)
        elif text.strip():
            renamed = with_values(line.monster, {"name": text.strip()})
            self._change(line, renamed, f"Rename {line.monster.name}")

    def _add_to_count(self, more: int, line: Line) -> None:
        label = f"{'Add' if more > 0 else 'Remove'} {abs(more)} {line.monster.name}"
        self._put(line, [encounters.with_count(line.slot, line.slot.count + more)], label)

    def _remove(self, line: Line) -> None:
        self._put(line, [], f"Remove {line.monster.name}")

    def _flip(self, flag: str, line: Line) -> None:
        is_on = not getattr(line.slot, flag)
        label = f"Mark {line.monster.name} as {'' if is_on else 'not '}{flag}"
        self._put(line, [replace(line.slot, **{flag: is_on})], label)

    def _set_wave(self, wave: int, line: Line) -> None:
        self._put(line, [replace(line.slot, wave=wave)], f"Change the wave of {line.monster.name}")

    def _vary(self, variation: Variation[Any], line: Line) -> None:
        label = f"{variation.label}: {line.monster.name}"
        self._change(line, variation.apply(line.monster), label)

    def _split(self, line: Line) -> None:
        slot, rest = line.slot, line.slot.count - 1
        one = replace(slot, count=1, squares=slot.squares[rest:])
        self._put(line, [encounters.with_count(slot, rest), one], f"Split {line.monster.name}")
        self.table.go_to(line.place + 1)

    def _reset(self, line: Line) -> None:
        self._put(line, [replace(line.slot, changes={})], f"Reset {line.monster.name}")

    def _keep(self, line: Line) -> None:
        kept = encounters.add_to_bestiary(self._campaign, self._encounter, line.monster, line.place)
        self._desk.say(f"{kept.name} is in the bestiary.")

    def _adjust(self, line: Line) -> None:

        assert self._encounter is not None
        rows, key_start = self.table.cells, f"{self._encounter.id} {line.place}"

        def monster() -> Foe | None:
            return rows.rows[line.place].monster if line.place < len(rows.rows) else None

        def save(key: str, values: dict[str, object]) -> None:
            now: Line = rows.rows[line.place]
            changed = with_values(now.monster, values)
            step = typing_step(f"{key_start} {key}")
            self._change(now, changed, f"Adjust {line.monster.name}", step)

        MonsterDialog(self._desk, "Adjust for this encounter", monster, save).open()
