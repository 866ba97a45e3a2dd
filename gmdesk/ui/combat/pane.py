"""The Combat pane: the order and the log, beside whoever acts and the console."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QModelIndex, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from gmdesk.campaign.play import attempts
from gmdesk.campaign.play.dialogue import Dialogue
from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.play.actions import ACTOR, TARGET, ActionKey, PresetAction, Scope
from gmdesk.core.play.questions import TargetQuestion
from gmdesk.core.play.using import upcoming
from gmdesk.core.play.whereabouts import map_in_play
from gmdesk.core.records.base import Record
from gmdesk.core.records.kinds import Kind
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.names import CommandKey
from gmdesk.ui.base.pane import Pane
from gmdesk.ui.base.requests import (
    FocusGrid,
    PaneRequest,
    PerformInCombat,
    ToggleNotes,
    ToggleOdds,
)
from gmdesk.ui.combat import order
from gmdesk.ui.combat.actor import ActorHeader, Moves
from gmdesk.ui.combat.arrangement import Arrangement
from gmdesk.ui.combat.log import LogPanel
from gmdesk.ui.combat.menus import combatant_menu
from gmdesk.ui.combat.notes import FightNotes
from gmdesk.ui.combat.order_table import OrderTable
from gmdesk.ui.console.console import Console
from gmdesk.ui.grid.panel import GridPanel
from gmdesk.ui.look.theme import theme
from gmdesk.ui.odds.odds import OddsPanel
from gmdesk.ui.widgets.basics import (
    button,
    label,
    panel,
    pop_up,
    row,
    show_if_any,
)
from gmdesk.ui.widgets.spoken import announce


class CombatPane(Pane):
    watches = (
        Kind.PLAY_STATE,
        Kind.FIGHT,
        Kind.CHARACTER,
        Kind.COMPANION,
        Kind.TRAP,
        Kind.MAP,
        Kind.EXPLORATION,
        Kind.SCENE,
        Kind.ENCOUNTER,
    )
    _initiative_due = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._turn: tuple[str, int, str] | None = None
        self._selected_id = ""
        self._is_refreshing = False
        self.odds: OddsPanel | None = None
        self.grid: GridPanel | None = None
        self.model = order.OrderModel(desk)
        self.table = OrderTable(self.model)
        self.upcoming = label(role="warning", wrap=True)
        self.upcoming.setMargin(4)
        self.log = LogPanel(desk)
        self.actor = ActorHeader(desk)
        self.moves = Moves(desk)
        self.notes = FightNotes(desk)
        self.console = Console(desk)
        self.console.changed.connect(self._follow_console)
        self._lay_out()
        self._make_tools()
        self.addActions(list(desk.commands.actions.values()))
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.table.customContextMenuRequested.connect(self._offer_menu)
        self.table.pressed.connect(self._row_pressed)
        self.table.health_clicked.connect(self._set_damage)
        self.table.selectionModel().currentRowChanged.connect(self._row_chosen)
        self._initiative_due.connect(self._ask_initiative, Qt.ConnectionType.QueuedConnection)

    @property
    def _dialogue(self) -> Dialogue | None:
        return self.console.dialogue

    def _lay_out(self) -> None:
        self._below = QStackedWidget()

        self._side = panel(self.actor, (self._below, 1))
        self._arrangement = Arrangement(self.desk, self.table, self.upcoming, self.log, self._side)
        self.setLayout(row(self._arrangement))
        for page in (self.moves, self.console, self.notes):  # last: each new parent restyles them
            self._below.addWidget(page)
        self.setFocusProxy(self.table)

    def _make_tools(self) -> None:
        commands = self.desk.commands
        self._buttons = {
            key: button(text, partial(commands.run, key), icon, role, commands.hint(key))
            for key, text, icon, role in [
                (CommandKey.FIGHT_NOTES, "Notes", "scroll-text", "quiet"),
                (CommandKey.ODDS, "", "gauge", "quiet"),
                (CommandKey.GRID, "", "grid-3x3", "quiet"),
                (ActionKey.END_FIGHT, "End", "flag", ""),
                (ActionKey.NEXT_TURN, "Next turn", "skip-forward", "primary"),
                (ActionKey.START, "Start an encounter", "play", ""),
                (ActionKey.QUICK_FIGHT, "Unplanned fight", "swords", "primary"),
            ]
        }
        for each in self._buttons.values():
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tools.setLayout(row(*self._buttons.values(), gap=6))

    # What the workspace asks of it.

    def serve(self, request: PaneRequest) -> None:
        match request:
            case PerformInCombat(preset):
                self.perform(preset)
            case ToggleNotes():
                self.notes.is_wanted = not self.notes.is_wanted
                self._show_notes()
            case ToggleOdds():
                self.toggle_odds()
            case FocusGrid() if self.grid is not None:
                self.grid.setFocus()

    def perform(self, offer: PresetAction) -> None:
        """Run an action.

        The selected combatant is the one who acts, or is moved, unless the offer says.
        """
        scope = attempts.actions_of(self.desk.game)[offer.action].scope
        role = {Scope.TURN: ACTOR, Scope.CREATURE: ACTOR, Scope.SELECTION: "target"}.get(scope)
        if role and self._selected_id:
            offer = replace(offer, answers={role: self._selected_id, **offer.answers})
        self.console.start(offer, self._selected_id)

    def refresh(self) -> None:
        stage = self.desk.stage
        state, active = stage.fight_record, stage.active
        turn = (state.id if state else "", stage.fight.round, active.id if active else "")
        is_new_turn, self._turn = turn != self._turn, turn
        self._is_refreshing = True
        self.model.refresh(self.table.visible_rows())
        self._is_refreshing = False
        self._show_fight()
        self.table.set_width(order.HEALTH, self.model.health_width())
        self._show_notes()
        coming = "; ".join(upcoming(stage.fight))
        show_if_any(self.upcoming, f"Coming up: {coming}" if coming else "")
        if is_new_turn and active is not None and self.isVisible():
            announce(self, f"{active.name}'s turn")
        self._select(active.id if active and is_new_turn else self._selected_id)
        if is_new_turn and state and not state.round and self._dialogue is None:
            self._initiative_due.emit()

    def _ask_initiative(self) -> None:
        """Ask for initiative again if the fight has not begun, as after a restart or an undo."""
        state = self.desk.stage.fight_record
        if state and not state.round and state.seats and self._dialogue is None:
            self.console.start(PresetAction(ActionKey.INITIATIVE))

    def reveal(self, _kind: Kind, record_id: str) -> None:
        self.log.read(record_id)

    def selected(self) -> Record | None:
        who = self._selected()
        return who.saved() if who else None

    def create_new(self) -> None:
        self.desk.perform(ActionKey.QUICK_FIGHT)

    def toggle_odds(self) -> None:

        self.desk.stage.require_fight()
        if self.odds is None:
            self.odds = OddsPanel(self.desk)
        else:
            self.odds.setVisible(self.odds.isHidden())
        self._place_odds()

    def _place_odds(self) -> None:
        if self.odds is not None:
            self._arrangement.place_odds(self.odds)

    # Showing.

    def _show_notes(self) -> None:
        """Show the fight's notes if they are wanted, unless the console is asking."""
        self.notes.refresh()
        switch = self._buttons[CommandKey.FIGHT_NOTES]
        switch.setVisible(self.notes.has_any or self.notes.is_wanted)
        switch.setText(" Actions" if self.notes.is_wanted else " Notes")
        if self._below.currentWidget() is not self.console:
            self._below.setCurrentWidget(self._beside_console)

    @property
    def _beside_console(self) -> QWidget:
        return self.notes if self.notes.is_wanted else self.moves

    def _show_fight(self) -> None:
        stage = self.desk.stage
        state, map_ = stage.fight_record, map_in_play(stage)
        if state is None and map_ is not None:
            self.heading_changed.emit(map_.name, "Exploring")
        elif state is None:
            self.heading_changed.emit("", "No fight is running")
        else:
            moment = f"Round {state.round}" if state.round else "Initiative"
            self.heading_changed.emit(
                state.name, f"{moment} of a try-out" if state.try_out else moment
            )
        for key, each in self._buttons.items():
            starts_a_fight = key in (ActionKey.START, ActionKey.QUICK_FIGHT)
            if key != CommandKey.FIGHT_NOTES:  # `_show_notes` decides
                each.setVisible(starts_a_fight == (state is None))
        is_crowded = map_ is not None and stage.fight.round > 0  # conditions need the room more
        has_initiative = state is not None and stage.fight.rolls_initiative
        self.table.show_column(order.INITIATIVE, has_initiative and not is_crowded)
        self.setFocusProxy(self.table if self.model.rows else self._buttons[ActionKey.QUICK_FIGHT])
        if self.odds is not None and state is None and not self.odds.isHidden():
            self.odds.hide()
            self._place_odds()
        if map_ is not None and self.grid is None:
            self._make_grid()
        if self.wants_room != (map_ is not None):
            self._show_grid(map_ is not None)
        self._arrangement.fit()
        self._show_side()

    def _show_side(self) -> None:
        """Hide the panel of actions while there is no one to act, and nothing to ask or resume."""
        campaign = self.desk.campaign
        self._side.setVisible(
            bool(self.model.rows or self._dialogue or campaign.records(Kind.FIGHT))
        )

    def _show_grid(self, shown: bool) -> None:
        self.ask_for_room(shown)
        self.table.fit_beside_a_map(shown)
        self.model.refresh(self.table.visible_rows())
        self.actor.is_brief = self.moves.is_brief = shown
        self._arrangement.show_map(shown)
        self._place_odds()

    def _make_grid(self) -> None:
        self.grid = GridPanel(self.desk, partial(combatant_menu, self.desk))
        self.grid.picked.connect(self._picked)
        self.grid.caught.connect(self.console.answer)
        self.grid.left.connect(self.setFocus)
        self._arrangement.add_map(self.grid)

    def _selected(self) -> Combatant | None:
        return self.desk.stage.find(self._selected_id)

    def _select(self, combatant_id: str) -> None:
        ids = [who.id for who in self.model.rows]
        active = self.desk.stage.active
        fallback = active.id if active else next(iter(ids), "")
        self._selected_id = combatant_id if combatant_id in ids else fallback
        self._is_refreshing = True
        self.table.go_to(ids.index(self._selected_id) if ids else -1)
        self.table.leave_out_the_beaten()
        self._is_refreshing = False
        self.actor.show_actor(self._selected())
        self.moves.show_moves(self._selected())
        self._point_out()

    def _point_out(self) -> None:
        dialogue = self._dialogue
        script = dialogue.shown.answers if dialogue else None
        asked = (
            [each for each in script.asked if isinstance(each, TargetQuestion)] if script else []
        )
        answers = (script.given[each.key] for each in asked if script and each.key != ACTOR)
        targets = tuple(each for answer in answers for each in answer.split())
        self.model.point_out(
            frozenset(targets), dialogue and dialogue.question, dialogue.typed if dialogue else ""
        )
        if self.grid is not None:
            question = dialogue.question if dialogue else None
            of_targets = question if isinstance(question, TargetQuestion) else None
            reach = script.reach if script else None
            self.grid.point_out(self._selected_id, reach, targets, of_targets)

    def _follow_console(self) -> None:
        is_asking = self._dialogue is not None
        was_asking = self._below.currentWidget() is self.console
        self._below.setCurrentWidget(self.console if is_asking else self._beside_console)

        self.table.takes_health_clicks = not is_asking
        self._show_side()
        self._arrangement.make_room_for_console(is_asking)
        self._show_actor_if_acting()
        self.setFocusProxy(self.console if is_asking else self.table)
        if is_asking != was_asking or not is_asking:
            self.setFocus()
        self._point_out()

    def _show_actor_if_acting(self) -> None:
        """Show who acts, or hide that.

        A question about something else has the panel to itself, as has any in a short panel.
        """
        dialogue = self._dialogue
        is_acting = dialogue is not None and dialogue.request.action.scope is Scope.TURN
        has_room = self._side.height() - self.actor.sizeHint().height() > theme().scaled(430)
        self.actor.setVisible(dialogue is None or (is_acting and has_room))

    # The mouse and the arrows.

    def _is_choosing_target(self) -> bool:
        dialogue = self._dialogue
        return dialogue is not None and isinstance(dialogue.question, TargetQuestion)

    def _picked(self, combatant_id: str) -> None:
        if self._is_choosing_target():
            self.console.pick(combatant_id)
            self._select(self._selected_id)
        else:
            self._select(combatant_id)
            if self._dialogue is not None:
                self.console.setFocus()

    def _row_pressed(self, index: QModelIndex) -> None:
        self._picked(self.model.rows[index.row()].id)

    def _set_damage(self, combatant_id: str, damage: int) -> None:
        """Deal or heal what a click on a pip means. Only a roll or a warning holds it up."""
        action = ActionKey.DAMAGE if damage > 0 else ActionKey.HEAL
        amount = f"{damage}!" if damage > 0 else str(-damage)
        self.console.start(PresetAction(action, {TARGET: combatant_id, "amount": amount}))
        dialogue = self._dialogue
        if dialogue and dialogue.request.action.key is action and dialogue.awaits_go_ahead:
            answers = dialogue.shown.answers
            if not (answers.warnings or any(roll.dice for roll in answers.rolls)):
                self.console.enter()

    def _row_chosen(self) -> None:
        if not (self._is_refreshing or self._is_choosing_target()) and self.table.current:
            self._select(self.table.current.id)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._dialogue is not None:
            self.console.stop()
        else:
            super().keyPressEvent(event)

    def _offer_menu(self, place: QPoint) -> None:
        row_under = self.table.rowAt(place.y())
        who = self._selected_id if row_under < 0 else self.model.rows[row_under].id
        pop_up(self, combatant_menu(self.desk, who))
