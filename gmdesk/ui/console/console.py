"""Shows a dialogue: its question, options, rolls and outcome. Every action is run through it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QWidget

from gmdesk.campaign.campaign import Notice
from gmdesk.campaign.play import attempts
from gmdesk.campaign.play.dialogue import Dialogue
from gmdesk.core.errors import UserError
from gmdesk.core.play.actions import ACTOR, SEVERAL, ActionKey, PresetAction, Scope
from gmdesk.core.play.questions import YES, Roll, TargetQuestion, TextQuestion
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.events import errors_shown
from gmdesk.ui.base.keyboard import latin, latin_key
from gmdesk.ui.console import wording
from gmdesk.ui.console.field import Handler, PromptField
from gmdesk.ui.console.lists import OptionList, RollList
from gmdesk.ui.console.pad import NumberPad
from gmdesk.ui.console.switches import Switches
from gmdesk.ui.look.theme import theme
from gmdesk.ui.widgets.basics import (
    ENTER_KEYS,
    STRETCH,
    OneLine,
    button,
    column,
    label,
    restyle,
    row,
    scrolling,
    show_if_any,
    tip,
)
from gmdesk.ui.widgets.spoken import announce
from gmdesk.ui.widgets.tables import ARROW_STEPS

_ALT, _SHIFT = Qt.KeyboardModifier.AltModifier, Qt.KeyboardModifier.ShiftModifier
_COMMANDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.MetaModifier
_ROLL_CHARACTERS = "0123456789=*, -"
_GO_WIDTH = 104
_USUAL_AMOUNTS, _MOST_SPOKEN = range(20), 4


class Console(QWidget):
    changed = Signal()  # it has started, moved on or stopped
    committed = Signal(object)  # the Attempt

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.dialogue: Dialogue | None = None
        self._is_committing = False
        self.title = OneLine(role="heading")
        self.prompt = OneLine(role="strong")
        self.field = PromptField(self._handler_for, self._is_text)
        self.hint = label(role="small", wrap=True)
        self.options = OptionList()
        self.pad = NumberPad()
        self.switches = Switches(self._do)
        self.rolls = RollList(self._correct)
        self.outcome = label(role="outcome", wrap=True)

        self.remark = label(role="warning", wrap=True)
        self.back = button("Back", partial(self._do, Dialogue.back), "", "quiet", "Backspace")
        self.go = button("Next", self.enter, role="primary", hint="Enter")
        self._lay_out()
        self.field.textEdited.connect(self._typed)
        self.options.clicked.connect(self._option_clicked)
        self.pad.clicked.connect(self._number_clicked)
        self.rolls.clicked.connect(self._roll_clicked)
        self.rolls.itemDelegate().closeEditor.connect(self._refocus)
        desk.changed.connect(self._follow)

    def _lay_out(self) -> None:
        """Arrange the console.

        Whatever is clicked comes above whatever grows, so that a warning moves no button.
        """
        cancel = button("Cancel", self.stop, "", "quiet", "Esc")
        for each in (self.back, cancel, self.go):
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.go.setFixedWidth(theme().scaled(_GO_WIDTH))

        # Only in a layout of its own is a table's least height counted for scrolling.
        options, rolls = (column(self.options), 1000), (column(self.rolls), 1000)
        choices = (self.hint, self.pad, options, self.switches)
        body = column(*choices, self.remark, rolls, self.outcome, STRETCH, gap=6)
        heading = column(row((self.title, 1), self.back, cancel, gap=0), self.prompt, gap=0)
        self._body = scrolling(body)
        self.setLayout(column(heading, row((self.field, 1), self.go), (self._body, 1), gap=6))
        self.setFocusProxy(self.field)

    def height_lacking(self) -> int:
        """How much taller it would have to be to show everything without scrolling."""
        content, width = self._body.widget(), self._body.viewport().width()
        tables = (each for each in (self.options, self.rolls) if not each.isHidden())
        more_rows = sum(each.maximumHeight() - each.minimumHeight() for each in tables)
        least = max(content.minimumSizeHint().height(), content.heightForWidth(width))
        return least + more_rows - self._body.height()

    # Starting and stopping.

    def start(self, offer: PresetAction, selected: str = "") -> None:
        """Begin an action.

        An action with nothing to ask is done at once; one that cannot be done says why.
        """
        self._settle_pending(offer)
        dialogue = self._dialogue(offer, selected)
        if dialogue.settled.error:
            raise UserError(dialogue.settled.error)
        if dialogue.is_instant:
            self._commit(dialogue.settled)
        else:
            self._begin(dialogue)

    def _settle_pending(self, offer: PresetAction) -> None:
        """Deal with a result that is still showing, before another action begins.

        A result that is showing is never dropped in silence. Next turn applies it first.
        """
        pending = self.dialogue
        if pending is None or not pending.awaits_go_ahead:
            return
        if offer.action == pending.request.action.key and offer.answers.keys() - {ACTOR}:
            return  # the same action with another weapon or power
        if offer.action != ActionKey.NEXT_TURN:
            raise UserError("A result is still showing: first apply it (Enter) or cancel it (Esc).")
        self._commit(pending.shown)

    def _dialogue(self, offer: PresetAction, selected: str) -> Dialogue:
        action = attempts.actions_of(self._desk.game)[offer.action]
        return Dialogue(self._desk.campaign, attempts.Request(action, offer.answers), selected)

    def _begin(self, dialogue: Dialogue) -> None:
        self.dialogue = dialogue
        self._show()
        self.field.setFocus()

    def stop(self) -> None:
        self.dialogue = None
        self.changed.emit()

    def enter(self) -> None:
        done = self.dialogue.enter() if self.dialogue else None
        if done is None:
            self._show()
        else:
            self._commit(done)

    def pick(self, value: str) -> None:
        """Take a click on an option or a combatant. With Ctrl or Shift, more targets may follow."""
        is_adding = QGuiApplication.keyboardModifiers() & (_COMMANDING | _SHIFT)
        if is_adding and self.dialogue is not None and self.dialogue.can_take_several():
            self.dialogue.set(SEVERAL, YES)
        self._do(Dialogue.pick, value)
        self._refocus()

    def answer(self, value: str) -> None:
        """Answer the question whole, as a blast does with everyone whom it catches."""
        self._do(Dialogue.answer, value)
        self._refocus()

    def _commit(self, done: attempts.Attempt) -> None:
        owed = attempts.due(self._desk.stage)
        self._is_committing = True
        try:
            follow_up = attempts.commit(self._desk.campaign, done)
        finally:
            self._is_committing = False
        self.dialogue = None
        announce(self.window(), " ".join(line.text for line in done.lines[-_MOST_SPOKEN:]))
        self.committed.emit(done)
        if follow_up is None:
            if not self._ask_what_fell_due(owed):
                self.stop()
        elif attempts.actions_of(self._desk.game)[follow_up.action].scope is Scope.START:
            self.stop()  # a fight starts in Combat, wherever this console is
            self._desk.perform(follow_up.action, follow_up.answers)
        else:
            self.start(follow_up)

    def _ask_what_fell_due(self, before: list[list[PresetAction]]) -> bool:
        """Ask for a roll that has fallen due.

        A roll is put to the GM at once. A ruling, such as a death, waits in the banner.
        """
        for offers in attempts.due(self._desk.stage):
            dialogue = self._dialogue(offers[0], "")
            if offers not in before and dialogue.settled.answers.waiting:
                self._begin(dialogue)
                return True
        return False

    def _follow(self, notice: Notice) -> None:
        if self._is_committing or self.dialogue is None:
            return
        if notice.how == "done":
            self.dialogue.reload()
        if notice.how == "done" and not self.dialogue.settled.error:
            self._show()
        else:
            self.stop()

    # Keys and clicks.

    def _do(self, step: Callable[..., object], *arguments: object) -> None:
        if self.dialogue is not None:
            step(self.dialogue, *arguments)
            self._show()

    def _typed(self, text: str) -> None:
        is_label = self.dialogue is not None and isinstance(self.dialogue.question, TargetQuestion)
        self._do(Dialogue.type, latin(text) if is_label else text)

    def _correct(self, roll: Roll, text: str) -> None:
        self._do(Dialogue.correct, roll, text)

    def _refocus(self) -> None:
        if self.dialogue is not None:
            self.field.setFocus()

    def _option_clicked(self, index: QModelIndex) -> None:
        """Take a clicked option. If that leaves nothing to roll, switch or heed, apply it."""
        self.pick(self.options.cells.rows[index.row()][1].value)
        dialogue = self.dialogue
        if dialogue is not None and dialogue.awaits_go_ahead:
            answers = dialogue.shown.answers
            if not (answers.rolls or answers.switches or answers.warnings):
                self.enter()

    def _roll_clicked(self, index: QModelIndex) -> None:
        self._show()
        if index.column():
            self._refocus()
        else:
            self.rolls.edit(index)

    def _number_clicked(self, number: int) -> None:
        """Take a clicked number. A hit's damage applies the hit, unless it brings a new option."""
        dialogue = self.dialogue
        if dialogue is None:
            return
        roll = self.rolls.roll_on_pad(dialogue)
        if roll is None:
            dialogue.type(str(number), may_advance=False)
            self.enter()
            return
        is_damage, offered = roll == dialogue.awaited_damage, {s.key for s in dialogue.switches}
        dialogue.correct(roll, str(number))
        self.rolls.go_to(-1)
        has_no_surprise = offered.issuperset(switch.key for switch in dialogue.switches)
        if is_damage and has_no_surprise and dialogue.awaits_go_ahead and not dialogue.problem:
            self.enter()
        else:
            self._show()
        self._refocus()

    @errors_shown()
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter and Esc work wherever in the console the focus is."""
        if event.key() in (*ENTER_KEYS, Qt.Key.Key_Escape) and (
            handler := self._handler_for(event)
        ):
            handler()
        else:
            super().keyPressEvent(event)

    def _is_text(self, event: QKeyEvent) -> bool:
        """At a roll, letters are commands; and a Space that parts no numbers is Next turn."""
        text, dialogue = event.text(), self.dialogue
        if (
            dialogue is None
            or not text
            or not text.isprintable()
            or event.modifiers() & _COMMANDING
        ):
            return True
        typed = self.field.text()
        if text == " " and (not typed or (typed.endswith(" ") and dialogue.awaits_go_ahead)):
            return False
        return dialogue.question is not None or text in _ROLL_CHARACTERS

    def _handler_for(self, event: QKeyEvent) -> Handler | None:
        dialogue, key, typed = self.dialogue, event.key(), self.field.text()
        if dialogue is None or event.modifiers() & _COMMANDING:
            return None
        if key in ENTER_KEYS:
            return self.enter
        if key == Qt.Key.Key_Escape:
            return self.stop
        if key == Qt.Key.Key_Backspace and not typed and not event.isAutoRepeat():
            return partial(self._do, Dialogue.back)
        if key in ARROW_STEPS and not event.modifiers() & _ALT:
            return partial(self._move, ARROW_STEPS[key])
        is_shifted = event.modifiers() & _SHIFT and event.text().isalpha()
        if (dialogue.question is None and not is_shifted) or event.modifiers() & _ALT:
            name = chr(latin_key(event)) if latin_key(event) < 128 else ""
            return None if name == "-" and typed.endswith("=") else self.switches.hotkeys.get(name)
        return None

    def _move(self, rows: int) -> None:
        if not self.options.isHidden():
            self.options.step(rows)
            self._do(Dialogue.highlight, self.options.current[1].value)
        else:
            self.rolls.step(rows)
            self._show()

    # Showing.

    def _show(self) -> None:
        dialogue = self.dialogue
        if dialogue is None:
            return
        question, script = dialogue.question, dialogue.shown.answers
        self.title.setText(wording.title(dialogue))
        self._show_prompt(wording.prompt(dialogue))
        self.field.setPlaceholderText(wording.placeholder(dialogue))
        if self.field.text() != dialogue.typed:
            self.field.setText(dialogue.typed)
        show_if_any(self.hint, question.example if isinstance(question, TextQuestion) else "")
        self.options.show_options(dialogue)
        self.rolls.show_rolls(script.rolls if dialogue.request.action.lists_rolls else ())
        self._show_pad(dialogue)
        self.switches.show_options(dialogue, self.rolls.check_to_force(dialogue))
        show_if_any(
            self.outcome, "" if dialogue.problem else wording.outcome(dialogue, self._desk.stage)
        )
        show_if_any(self.remark, dialogue.problem or " ".join(script.warnings[:4]))
        restyle(self.remark, "role", "error" if dialogue.problem else "warning")
        self.back.setEnabled(bool(dialogue.settled.answers.asked))
        self.go.setText(f"{wording.verb(dialogue)}  \u21b5")
        self.changed.emit()

    def _show_prompt(self, prompt: str) -> None:
        if prompt != self.prompt.text():
            self.prompt.setText(prompt)
            self.prompt.setToolTip(tip(prompt))
            self.field.setAccessibleName(prompt)
            if self.field.hasFocus():  # or else it is read out as it takes the focus
                announce(self.field, prompt)

    def _show_pad(self, dialogue: Dialogue) -> None:
        question, roll = dialogue.question, self.rolls.roll_on_pad(dialogue)
        if roll is None:
            self.pad.show_numbers(question.numbers if isinstance(question, TextQuestion) else ())
        elif roll.dice:
            self.pad.show_numbers(roll.faces, roll.face, roll.needs)
        else:
            self.pad.show_numbers(_USUAL_AMOUNTS, roll.total)
