"""The table of combatants."""

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal

from gmdesk.campaign.play import attempts
from gmdesk.core.blocks import Gauge, Stat
from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.engine.effects import brief_effect_text, effect_text
from gmdesk.core.play.actions import ActionKey
from gmdesk.core.play.questions import TextQuestion
from gmdesk.core.play.vitals import Vitals
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.widgets.cells import Badge, Value, Words
from gmdesk.ui.widgets.tables import CellModel

LABEL, INITIATIVE, NAME, DEFENSE, HEALTH, STATE = range(6)
WIDTHS = (3, 3, 25, 5.6, 25, 0)
_FEW_SHAPES, _NARROW_HEALTH = 8, 20
_HEALTH_BESIDE_A_MAP = 13.5
_CORRECTIONS = {
    INITIATIVE: (ActionKey.SET_INITIATIVE, "initiative"),
    NAME: (ActionKey.RENAME, "name"),
    HEALTH: (ActionKey.CORRECT, "amount"),
}


class OrderModel(CellModel):
    """The turn order.

    Its rows are the stage's combatants. Cells are worked out only for rows that are painted.
    """

    _corrected = Signal(object, object)  # queued, since a correction may reorder the rows

    def __init__(self, desk: Desk) -> None:
        super().__init__(["", "Init", "Name", "", "", "Conditions"])
        self._desk = desk
        self._cells: dict[str, tuple[Value, ...]] = {}
        self._active: Combatant | None = None
        self._targets: frozenset[str] = frozenset()
        self._typing = ("", "")
        self.is_beside_a_map = False  # then conditions have no column, and follow the name
        self._corrected.connect(self._correct, Qt.ConnectionType.QueuedConnection)

    def refresh(self, visible: range) -> None:
        """Repaint the rows that differ. Painting is the dearest part of a key press."""
        stage = self._desk.stage
        before = [self._cells.get(who.id) for who in self.rows]
        self._cells.clear()
        self._active = stage.active
        rows = stage.fight.turn_order if stage.fight_record else stage.party
        if rows:
            vitals = self._vitals(rows[0])
            self.rename_columns({DEFENSE: vitals.defense.label, HEALTH: vitals.health.label})
        kept = range(visible.start, min(visible.stop, len(rows), len(before)))
        self.show_rows(rows, [n for n in kept if before[n] != self._cells_of(rows[n])])

    def point_out(self, targets: frozenset[str], question: object, typed: str) -> None:
        """Mark the targets, and show an initiative in its cell as it is typed."""
        typing = (question.about, typed or "?") if isinstance(question, TextQuestion) else ("", "")
        changed = (targets ^ self._targets) | (
            {typing[0], self._typing[0]} if typing != self._typing else set()
        )
        self._targets, self._typing = targets, typing
        for place, who in enumerate(self.rows if changed else ()):
            if who.id in changed:
                self._cells.pop(who.id, None)
                self.repaint_rows(place, place)

    def health_width(self) -> float:
        """The width of the health column.

        A few pips leave more room for conditions than a row of hearts.
        """
        if self.is_beside_a_map:
            return _HEALTH_BESIDE_A_MAP
        most = max((who.limit for who in self.rows), default=0)
        return _NARROW_HEALTH if most <= _FEW_SHAPES else WIDTHS[HEALTH]

    def is_marked(self, item: Combatant) -> bool:
        return item is self._active

    def cell(self, item: Combatant, column: int) -> Value:
        return self._cells_of(item)[column]

    def _cells_of(self, who: Combatant) -> tuple[Value, ...]:
        if who.id not in self._cells:
            self._cells[who.id] = self._row(who)
        return self._cells[who.id]

    def _vitals(self, who: Combatant) -> Vitals:
        return self._desk.game.vitals(self._desk.stage.fight, who)

    def _row(self, who: Combatant) -> tuple[Value, ...]:
        vitals, seat, fight = self._vitals(who), who.seat, self._desk.stage.fight
        is_active = who is self._active
        side = "accent" if who.on_party_side else "danger"
        ink = "ink" if who.standing else "faint"
        roles = {
            "Target": who.id in self._targets,
            "Ally": who.on_party_side and not who.is_hero,
            "Enemy": who.is_hero and not who.on_party_side,
            "Not seen" if seat.in_fog else "Hidden": seat.hidden,
        }
        badges = tuple(
            Badge(name, "solid" if name == "Target" else "") for name, on in roles.items() if on
        )
        out = "Dead" if who.dead else seat.gone.capitalize() or vitals.fallen
        states = [
            *([Badge(out, "danger")] if out else []),
            *(Badge(mark, "warning") for mark in vitals.states),
            *(
                Badge(
                    brief_effect_text(each, None if self.is_beside_a_map else fight.clock),
                    "danger" if each.helpless else "warning",
                )
                for each in sorted(
                    who.effects, key=lambda each: (not each.helpless, each.ends or 0)
                )
            ),
        ]

        effects = (effect_text(each, fight.terms, fight.clock) for each in who.effects)
        details = [out, *vitals.states, *effects]
        reserves = " ".join(f"{gauge.text} {gauge.label.lower()}" for gauge in vitals.resources)
        hint = "\n".join(filter(None, details))
        initiative: Value = "" if seat.initiative is None else seat.initiative
        name = Words(who.name, color=ink, bold=is_active, badges=badges, keeps_end=True)
        if self.is_beside_a_map:
            marks = (*states, *badges)
            if who.id in self._targets or out:  # there is room for one word, and this is it
                marks = badges[:1] if who.id in self._targets else (states[0],)
            whole = "\n".join(filter(None, [who.name, *(b.text for b in badges), hint, reserves]))
            name = replace(name, badges=marks, hint=whole)
        return (
            Badge(seat.label, "solid" if is_active else side),
            Badge(self._typing[1], "warning") if who.id == self._typing[0] else initiative,
            name,
            vitals.defense if who.standing else Stat("", "", vitals.defense.detail),
            vitals.health,
            Words("", reserves, badges=tuple(states), hint=hint),
        )

    def editable(self, item: Combatant, column: int) -> str | None:
        if column not in _CORRECTIONS or (column == NAME and item.is_hero):
            return None
        if column == INITIATIVE:
            return (
                None if self._desk.stage.fight_record is None else str(item.seat.initiative or "")
            )
        value = self.cell(item, column)
        return str(value.filled) if isinstance(value, Gauge) else item.name

    def edit(self, item: Combatant, column: int, text: str) -> None:
        action, key = _CORRECTIONS[column]
        self._corrected.emit(action, {"target": item.id, key: text})

    def _correct(self, action: ActionKey, answers: dict[str, str]) -> None:
        attempts.perform(self._desk.campaign, action, answers)
