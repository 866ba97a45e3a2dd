"""The dialog in which the GM says who is here, who is elsewhere, and where each group is."""

from PySide6.QtWidgets import QButtonGroup, QGridLayout, QLineEdit, QRadioButton

from gmdesk.campaign.play import attempts
from gmdesk.campaign.play.actions import presence
from gmdesk.campaign.prep import groups
from gmdesk.core import limits
from gmdesk.core.errors import UserError
from gmdesk.core.play.actions import ActionKey
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.widgets.basics import STRETCH, OneLine, button, column, holding, label, scrolling
from gmdesk.ui.widgets.dialog import Dialog

_STATES = ("Here", "Elsewhere", "Absent")
_HERE, _ELSEWHERE, _ABSENT = range(len(_STATES))
_HOW = (
    "Only those who are here join fights, rest and share awards. Those who are elsewhere are a "
    "second group, one click away."
)


class WhoIsHere(Dialog):
    def __init__(self, desk: Desk) -> None:
        campaign = self._campaign = desk.campaign
        desk.stage.require_real_party()
        party = [each for each in campaign.members if each.in_party]
        if not party:
            raise UserError("There is no one in the party yet.")
        super().__init__(desk.window, "Who is here", (520, 290 + 30 * len(party)))
        apart = {each.id for each in groups.elsewhere(campaign)}
        self.choices: dict[str, QButtonGroup] = {}
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setColumnStretch(0, 1)
        for down, member in enumerate(party):
            grid.addWidget(OneLine(member.name, "strong"), down, 0)
            group = self.choices[member.id] = QButtonGroup(self)
            for state, text in enumerate(_STATES):
                choice = QRadioButton(text)
                choice.setAccessibleName(f"{member.name}: {text.lower()}")
                group.addButton(choice, state)
                grid.addWidget(choice, down, state + 1)
            away = _ELSEWHERE if member.id in apart else _ABSENT
            group.button(away if member.absent else _HERE).setChecked(True)
            group.idToggled.connect(self._show_second_place)
        self.where = self._field("Where the party is", campaign.play_state.whereabouts)
        self.where_else = self._field("Where the others are", campaign.play_state.elsewhere_at)
        self._second = holding(
            column(label("Where the others are", "small"), self.where_else, gap=2)
        )
        first = column(label("Where the party is", "small"), self.where, gap=2)
        self.lay_out(
            label(_HOW, "muted", wrap=True),
            (scrolling(column(grid, STRETCH)), 1),
            first,
            self._second,
            go=button("Keep", self._save, role="primary"),
        )
        self._show_second_place()

    def _field(self, name: str, text: str) -> QLineEdit:
        field = QLineEdit(text)
        field.setAccessibleName(name)
        field.setPlaceholderText("In words, or as a [[link]]")
        field.setMaxLength(limits.LINE_LENGTH)
        return field

    def _ids(self, state: int) -> str:
        return " ".join(key for key, group in self.choices.items() if group.checkedId() == state)

    def _show_second_place(self) -> None:
        self._second.setEnabled(bool(self._ids(_ELSEWHERE)))

    def _save(self) -> None:
        answers = {
            presence.HERE: self._ids(_HERE),
            presence.ELSEWHERE: self._ids(_ELSEWHERE),
            presence.WHERE: self.where.text(),
            presence.WHERE_ELSE: self.where_else.text(),
        }
        attempts.perform(self._campaign, ActionKey.WHO_IS_HERE, answers)
        self.accept()
