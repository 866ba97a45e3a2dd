"""The console's two lists: what can be chosen, and the rolls of the preview."""

from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import pairwise

from gmdesk.core.engine.dice_text import parts_text
from gmdesk.core.play.questions import Option, Roll
from gmdesk.ui.widgets.cells import Badge, Value, Words
from gmdesk.ui.widgets.tables import CellModel

KEY, COST = 0, 2  # columns of the options
VERDICT = 2  # a column of the rolls
_SHORT_LIST = 4


def verdict_word(roll: Roll, passed: bool) -> str:
    return ("Hit" if passed else "Miss") if roll.is_attack else "Pass" if passed else "Fail"


class OptionModel(CellModel):
    """The options of a question, each with the key that picks it."""

    def __init__(self) -> None:
        super().__init__(["", "", ""])
        self.picked: Collection[str] = ()
        self.tones: Mapping[str, str] = {}  # of combatants' letters, by id

    def cell(self, item: tuple[str, Option], column: int) -> Value:
        key, option = item
        if column == COST:
            return Badge(option.cost, "danger" if option.too_dear else "")
        if column:
            return Words(option.label, option.detail, "muted" if option.too_dear else "ink")
        is_picked = option.value in self.picked
        return Badge(key, "solid" if is_picked else self.tones.get(option.value, ""))


class RollModel(CellModel):
    def __init__(self, correct: Callable[[Roll, str], None]) -> None:
        super().__init__(["", "", ""])
        self._correct = correct

    def show_rolls(self, rolls: Sequence[Roll]) -> None:
        """List the rolls. In a long list, an amount that the dice above it decide is left out."""
        is_long = len(rolls) > _SHORT_LIST
        follows_dice = {after.key for before, after in pairwise(rolls) if before.needs is None}
        self.show_rows(
            [r for r in rolls if r.dice or r.overruled or not (is_long and r.key in follows_dice)]
        )

    def cell(self, item: Roll, column: int) -> Value:
        if column == 0:
            is_open = item.total is None
            return Badge(self.editable(item, 0) or item.dice, "" if is_open else "accent")
        if column == 1:
            note = " · ".join(filter(None, [item.sum_text if item.dice else "", item.odds]))
            hint = f"{item.title}\n{item.dice}: {parts_text(item.parts)}" if item.dice else ""
            return Words(item.title, note, stacked=True, hint=hint, keeps_end=True)
        if item.passed is None:
            return Badge("Changed" if item.overruled else "", "warning")
        verdict = verdict_word(item, item.passed)
        return Badge(
            verdict, "warning" if item.overruled else "accent" if item.passed else "danger"
        )

    def editable(self, item: Roll, column: int) -> str | None:
        if column:
            return None
        if item.total is None:
            return ""
        if item.face is not None:
            return str(item.face)
        return f"={item.total}" if item.dice else str(item.total)

    def edit(self, item: Roll, _column: int, text: str) -> None:
        self._correct(item, text)
