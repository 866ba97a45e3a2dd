"""The console's two tables, which are only as tall as their rows."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy

from gmdesk.campaign.play.dialogue import Dialogue
from gmdesk.core.play.questions import Roll, TargetQuestion
from gmdesk.ui.console.models import COST, KEY, VERDICT, OptionModel, RollModel
from gmdesk.ui.widgets.tables import CellTable

_OPTION_HEIGHT, _ROLL_HEIGHT = 26, 40


def _fit_rows(table: CellTable) -> None:
    rows, height = table.cells.rows, table.verticalHeader().defaultSectionSize()
    table.setMinimumHeight(min(2, len(rows)) * height)
    table.setMaximumHeight(len(rows) * height)
    table.setVisible(bool(rows))


class OptionList(CellTable):
    def __init__(self) -> None:
        model = OptionModel()
        super().__init__("Choices", model, [2.6, 0, 7.5], _OPTION_HEIGHT, ruled=False)
        self._model = model
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)

    def show_options(self, dialogue: Dialogue) -> None:
        question, options, model = dialogue.question, dialogue.options, self._model
        proposed, model.tones = [], {}
        if isinstance(question, TargetQuestion):
            proposed = (question.default or "").split()
            model.tones = {
                who.id: "accent" if who.on_party_side else "danger"
                for who in dialogue.settled.stage.everyone
            }
        model.picked = dialogue.picked or ([] if dialogue.highlighted else proposed)
        model.show_rows(options)
        self.setColumnHidden(KEY, not any(key for key, _ in options))
        self.setColumnHidden(COST, not any(each.cost for _, each in options))
        _fit_rows(self)
        values = [option.value for _, option in options]
        self.go_to(values.index(dialogue.highlighted) if dialogue.highlighted in values else -1)


class RollList(CellTable):
    def __init__(self, correct: Callable[[Roll, str], None]) -> None:
        model = RollModel(correct)
        super().__init__("Rolls", model, [4.4, 0, 7], _ROLL_HEIGHT)
        self._model = model
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)

    def show_rolls(self, rolls: Sequence[Roll]) -> None:
        if [roll.key for roll in rolls[:1]] != [roll.key for roll in self._model.rows[:1]]:
            self.go_to(-1)
        self._model.show_rolls(rolls)
        self.setColumnHidden(VERDICT, all(r.passed is None and not r.overruled for r in rolls))
        _fit_rows(self)

    def roll_on_pad(self, dialogue: Dialogue) -> Roll | None:
        """The roll that a clicked number goes to: the selected one, the one asked, or the last."""
        rolls = dialogue.settled.answers.rolls
        given = [r for r in reversed(rolls) if r.dice and r.key in dialogue.request.answers]
        return self._meant(rolls, given) if dialogue.question is None else None

    def check_to_force(self, dialogue: Dialogue) -> Roll | None:
        """The roll that a forced verdict goes to: the selected one, the one asked, or the first."""
        checks = [roll for roll in dialogue.shown.answers.rolls if roll.needs is not None]
        return self._meant(checks, checks) if dialogue.question is None else None

    def _meant(self, rolls: list[Roll], otherwise: list[Roll]) -> Roll | None:
        selected = [roll for roll in rolls if self.current and roll.key == self.current.key]
        waiting = [roll for roll in rolls if roll.total is None]
        return next(iter(selected + waiting + otherwise), None)
