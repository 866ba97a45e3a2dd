"""The selected combatant, with a button for everything that can be done next."""

from collections.abc import Callable
from enum import StrEnum
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from gmdesk.campaign.lineups.lineup import lineup_text
from gmdesk.campaign.play import attempts
from gmdesk.campaign.play.actions.fights import paused_fights
from gmdesk.core.blocks import Block, Stat, Stats
from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.play.actions import ActionKey, PresetAction, Scope
from gmdesk.core.records.kinds import Kind
from gmdesk.core.rulebook.cards import card
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.widgets.basics import MenuItems, OneLine, column, frame, pop_up, row
from gmdesk.ui.widgets.chips import Chip, Chips
from gmdesk.ui.widgets.linked_card import LinkedCard

_IN_FIGHT = (
    ActionKey.ATTACK,
    ActionKey.WHOLE_TURN,
    ActionKey.POWER,
    ActionKey.DAMAGE,
    ActionKey.HEAL,
    ActionKey.CONDITION,
    ActionKey.SAVE,
    ActionKey.CHECK,
    ActionKey.REINFORCE,
    ActionKey.IMPROVISE,
    ActionKey.SPRING,
    ActionKey.REMOVE,
)
_BETWEEN = (
    ActionKey.QUICK_FIGHT,
    ActionKey.START,
    ActionKey.DAMAGE,
    ActionKey.HEAL,
    ActionKey.CONDITION,
    ActionKey.CHECK,
    ActionKey.SAVE,
    ActionKey.SPRING,
    ActionKey.REST,
)
_SHORT = {
    "whole-turn": "Whole turn",
    "power": "Power",
    "condition": "Condition",
    "check": "Check",
    "improvise": "Improvise",
    "spring": "Trap",
    "reinforce": "Reinforce",
}
_MOST_OFFERS = 12
_CARD_DELAY_MS = 120


def _with_stat(block: Block, stat: Stat) -> Block:
    if not isinstance(block, Stats):
        return block
    return Stats(tuple(stat if each.label == stat.label else each for each in block.stats))


def menu_of(desk: Desk, *scopes: Scope, answers: dict[str, str] | None = None) -> MenuItems:
    """The actions of these scopes, with their keys."""
    for scope in scopes:
        for key, action in attempts.actions_of(desk.game).items():
            if action.scope is scope:
                yield (
                    f"{action.label}\t{desk.commands.keys(key)}",
                    partial(desk.perform, key, answers),
                )
        yield None


class ActorHeader(QWidget):
    """Who would act, and their weapons and powers."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.name, self.standing = OneLine(role="title"), OneLine(role="muted")
        self.offers = Chips("Weapons and powers")
        self.setLayout(
            column(row(self.name, (self.standing, 1)), self.offers, frame("rule"), gap=6)
        )

    def show_actor(self, who: Combatant | None) -> None:
        stage = self._desk.stage
        self.name.setText(who.name if who else "No one is here")
        is_waiting = who is not None and stage.active not in (None, who)
        self.standing.setText("out of turn" if is_waiting else "")
        offers = self._desk.game.all_buttons(stage.fight, who) if who else ()
        chips = [self._chip(offer) for offer in offers]
        if len(chips) > _MOST_OFFERS:
            rest = [(chip.text, chip.run) for chip in chips[_MOST_OFFERS - 1 :]]
            chips[_MOST_OFFERS - 1 :] = [Chip(f"{len(rest)} more…", partial(pop_up, self, rest))]
        self.offers.show_chips(chips)

    def _chip(self, offer: PresetAction) -> Chip:
        run = partial(self._desk.action_wanted.emit, offer)
        return Chip(offer.label, run, offer.detail, struck=offer.spent)


class Moves(QWidget):
    """What shows while no action is being asked: the usual ones, and what the fight holds back."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.next = Chips("What is waiting")
        self.chips = Chips("Actions")
        self.card = LinkedCard(desk, "The selected combatant")
        self.card.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.card.document().setDocumentMargin(0)
        self.setLayout(column(self.chips, self.next, (self.card, 1), gap=8))
        self._who: Combatant | None = None
        # The card is drawn after the key's own frame, and not at all between quick keys.
        self._later = QTimer(self)
        self._later.setSingleShot(True)
        self._later.setInterval(_CARD_DELAY_MS)
        self._later.timeout.connect(self._show_card)

    def _show_card(self) -> None:
        """Its defense is the row's, which also counts what only the fight knows."""
        who, desk = self._who, self._desk
        if who is None:
            return
        fight = desk.stage.fight
        defense = desk.game.vitals(fight, who).defense
        blocks = card(desk.game, who.saved(), desk.campaign.rules, fight.clock)[1:]
        self.card.show_blocks([_with_stat(block, defense) for block in blocks])

    def showEvent(self, _event: QShowEvent) -> None:
        self._later.start()

    def hideEvent(self, _event: QHideEvent) -> None:
        self._later.stop()

    def show_moves(self, who: Combatant | None) -> None:
        desk = self._desk
        commands, state = desk.commands, desk.stage.fight_record
        keys = [key for key in (_IN_FIGHT if state else _BETWEEN) if key in commands.all]
        chips = [self._chip(key, _SHORT.get(key, commands.all[key].label)) for key in keys]
        self.chips.show_chips([*chips, Chip("More…", self._more)])
        self.next.show_chips(self._waiting())
        if who is None or self._who is None or who.id != self._who.id:
            self.card.show_blocks(())
        self._who = who
        if self.isVisible():
            self._later.start()

    def _chip(self, key: StrEnum, text: str, run: Callable[[], object] | None = None) -> Chip:
        commands = self._desk.commands
        keys = commands.keys(key) if key in commands.all else ""
        return Chip(f"{text} [{keys}]" if keys else text, run or partial(self._desk.perform, key))

    def _waiting(self) -> list[Chip]:
        desk = self._desk
        stage, state = desk.stage, desk.stage.fight_record
        found = [
            Chip(
                f"Resume {each.name}",
                partial(desk.perform, ActionKey.RESUME, {Kind.FIGHT: each.id}),
                on=True,
            )
            for each in ([] if state else paused_fights(stage)[-3:])
        ]
        if state is None:
            return found
        fight = stage.fight
        if not state.round:
            found.append(
                Chip("Roll initiative", partial(desk.perform, ActionKey.INITIATIVE), on=True)
            )
        for wave in sorted({each.wave for each in state.reserves})[:3]:
            who = lineup_text(each for each in state.reserves if each.wave == wave)
            found.append(
                Chip(
                    f"Wave {wave}: {who}",
                    partial(desk.perform, ActionKey.WAVE, {"wave": str(wave)}),
                )
            )
        traps = desk.campaign.records(Kind.TRAP)
        found += [
            Chip(f"Trap: {traps[each].name}", partial(self._trap, each))
            for each in dict.fromkeys(state.traps)
            if each in traps
        ]
        if not (fight.stands(fight.party) and fight.stands(fight.enemies)):
            found.append(
                Chip(
                    self._chip(ActionKey.END_FIGHT, "End the fight").text,
                    partial(desk.perform, ActionKey.END_FIGHT),
                    on=True,
                )
            )
        return found

    def _trap(self, trap_id: str) -> None:
        actions = attempts.actions_of(self._desk.game).values()
        perform = self._desk.perform
        items = [
            (a.label, partial(perform, a.key, {Kind.TRAP: trap_id}))
            for a in actions
            if a.subject is Kind.TRAP
        ]
        pop_up(self, items)

    def _more(self) -> None:
        is_fighting = self._desk.stage.fight_record is not None
        fighting = (Scope.TURN, Scope.CREATURE, Scope.COMBATANT, Scope.SELECTION, Scope.FIGHT)
        pop_up(
            self, menu_of(self._desk, *(fighting if is_fighting else (Scope.START, Scope.PARTY)))
        )
