"""The selected combatant, with a button for everything that can be done next."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from functools import partial
from math import ceil

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmdesk.campaign.lineups.lineup import lineup_text
from gmdesk.campaign.play import attempts
from gmdesk.campaign.play.actions.fights import paused_fights
from gmdesk.core.blocks import Block, Stat, Stats
from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.play.actions import ActionKey, PresetAction
from gmdesk.core.play.vitals import with_passives
from gmdesk.core.records.kinds import Kind
from gmdesk.core.rulebook.cards import card
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.later import later
from gmdesk.ui.combat.menus import more_menu
from gmdesk.ui.look.theme import theme
from gmdesk.ui.widgets.basics import OneLine, column, frame, label, pop_up, row
from gmdesk.ui.widgets.chips import Chip, Chips
from gmdesk.ui.widgets.linked_card import LinkedCard

_IN_FIGHT = (
    ActionKey.ATTACK,
    ActionKey.WHOLE_TURN,
    ActionKey.DAMAGE,
    ActionKey.HEAL,
    ActionKey.CONDITION,
    ActionKey.POWER,
    ActionKey.SAVE,
    ActionKey.CHECK,
    ActionKey.REINFORCE,
    ActionKey.IMPROVISE,
    ActionKey.SPRING,
    ActionKey.REMOVE,
)
_BETWEEN = (
    ActionKey.DAMAGE,
    ActionKey.HEAL,
    ActionKey.CONDITION,
    ActionKey.CHECK,
    ActionKey.SAVE,
    ActionKey.SPRING,
    ActionKey.REST,
)

_SHORT = {
    ActionKey.WHOLE_TURN: "Whole turn",
    ActionKey.CONDITION: "Condition",
    ActionKey.CHECK: "Check",
    ActionKey.IMPROVISE: "Improvise",
    ActionKey.SPRING: "Trap",
    ActionKey.REINFORCE: "Add enemies",
}
_COMMONEST_IN_FIGHT, _COMMONEST_BETWEEN = 3, 2  # so many of each list stand out
_BESIDE_A_MAP = 2  # so many more have a button there, and the rest go under More
_OFFERS_TO_A_LINE, _MOST_LINES = 3, 3
_CARD_DELAY_MS = 120
_STANDING_WIDTH = 150


def _with_stats(block: Block, stats: Mapping[str, Stat]) -> Block:
    if not isinstance(block, Stats):
        return block
    return Stats(tuple(stats.get(each.label, each) for each in block.stats))


class ActorHeader(QWidget):
    """Who would act, what is left of their turn, and their weapons and powers."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._sized_for: tuple[object, ...] = ()
        self.is_brief = False  # beside a map
        self.name, self.standing = OneLine(role="title"), label(role="small", wrap=True)
        # Two lines of it fit beside the name, so that no turn moves the buttons.
        self.standing.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.offers = Chips("Weapons and powers")
        self.setLayout(
            column(row(self.name, (self.standing, 1)), self.offers, frame("rule"), gap=6)
        )

    def show_actor(self, who: Combatant | None) -> None:
        self._keep_room()
        self.name.setText(who.name if who else "No one is here")
        self.standing.setText(self._standing(who) if who else "")
        self.standing.setMinimumWidth(
            theme().scaled(_STANDING_WIDTH) if self.standing.text() else 0
        )
        self.name.setMinimumHeight(2 * self.standing.fontMetrics().lineSpacing())
        offers = self._desk.game.all_buttons(self._desk.stage.fight, who) if who else ()
        self.offers.show_chips([self._chip(offer) for offer in offers])

    def _keep_room(self) -> None:
        """Keep as many lines as the party's buttons need, so that no turn moves those below."""
        stage, game = self._desk.stage, self._desk.game
        party = stage.party
        scene = (self._desk.campaign.play_state.fight, self.is_brief, *(who.id for who in party))
        if scene != self._sized_for:
            self._sized_for = scene
            most = max((len(game.all_buttons(stage.fight, who)) for who in party), default=0)
            lines = min(_MOST_LINES, ceil(most / _OFFERS_TO_A_LINE))
            self.offers.keep_lines(2 if self.is_brief else max(2, lines))

    def _standing(self, who: Combatant) -> str:
        active = self._desk.stage.active
        if who is not active:
            return "" if active is None else "out of turn"
        left = self._desk.game.turn_left(who)
        if left is None or not (who.is_member or who.specials):
            return ""
        return f"still has {', '.join(left)}" if left else "has nothing left this turn"

    def _chip(self, offer: PresetAction) -> Chip:
        run = partial(self._desk.action_wanted.emit, offer)
        return Chip(offer.label, run, offer.detail, struck=offer.spent)


class Moves(QWidget):
    """What shows while no action is being asked: the usual ones, and what the fight holds back."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.is_brief = False  # beside a map
        self._left_out: list[ActionKey] = []
        self.next = Chips("What is waiting")
        self.commonest = Chips("The commonest actions", "strong")
        self.chips = Chips("Actions")
        self.card = LinkedCard(desk, "The selected combatant")
        self.card.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.card.document().setDocumentMargin(0)
        self.setLayout(column(self.commonest, self.chips, self.next, (self.card, 1), gap=8))
        self._who: Combatant | None = None
        # The card is drawn after the key's own frame, and not at all between quick keys.
        self._later = later(self, self._show_card, _CARD_DELAY_MS)

    def _show_card(self) -> None:
        """Show the selected combatant's card.

        Its defense and its move also count what only the fight knows.
        """
        who, desk = self._who, self._desk
        if who is None:
            return
        fight = desk.stage.fight
        vitals = desk.game.vitals(fight, who)
        now = {each.label: each for each in (vitals.defense, Stat("Move", str(vitals.move)))}
        blocks = card(desk.game, with_passives(who), desk.campaign.rules, fight.clock)[1:]
        self.card.show_blocks([_with_stats(block, now) for block in blocks])

    def showEvent(self, _event: QShowEvent) -> None:
        self._later.start()

    def hideEvent(self, _event: QHideEvent) -> None:
        self._later.stop()

    def show_moves(self, who: Combatant | None) -> None:
        desk = self._desk
        commands, state = desk.commands, desk.stage.fight_record
        keys = [key for key in (_IN_FIGHT if state else _BETWEEN) if key in commands.all]
        actions = attempts.actions_of(desk.game)
        common = _COMMONEST_IN_FIGHT if state else _COMMONEST_BETWEEN
        self._left_out = keys[common + _BESIDE_A_MAP :] if self.is_brief else []
        chips = [
            self._chip(key, actions[key].short_label or _SHORT.get(key, actions[key].label))
            for key in keys
            if key not in self._left_out
        ]
        self.commonest.show_chips(chips[:common])
        self.chips.show_chips([*chips[common:], Chip("More…", self._more)])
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
        pop_up(self, more_menu(self._desk, self._who.id if self._who else "", self._left_out))
