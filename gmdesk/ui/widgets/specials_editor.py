"""A list of specials in a form. Each is read back as a sentence, and opens to be changed."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QFrame, QWidget

from gmdesk.core import limits
from gmdesk.core.errors import UserError
from gmdesk.core.game import CampaignView
from gmdesk.core.records.base import SpecialEntry
from gmdesk.core.records.fields import with_values
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.specials import Special
from gmdesk.core.rulebook.special_text import special_text
from gmdesk.ui.widgets.basics import (
    MenuItems,
    OneLine,
    alphabetical,
    button,
    column,
    label,
    menu_button,
    row,
    show_if_any,
)
from gmdesk.ui.widgets.inputs import Attempt
from gmdesk.ui.widgets.special_fields import SpecialFields, problems_of

_OWN_GROUP = "My own"


def ready_made(campaign: CampaignView, pick: Callable[[Special], object]) -> MenuItems:
    """A menu of the ready-made specials, grouped by their first tags."""
    groups: defaultdict[str, list[SpecialEntry]] = defaultdict(list)
    for entry in campaign.usable(Kind.SPECIAL):
        group = next(iter(entry.tags), "Others") if entry.built_in else _OWN_GROUP
        groups[group.capitalize()].append(entry)
    for group, entries in groups.items():
        specials = (replace(each.special, name=each.name) for each in entries)
        yield group, alphabetical((each.name, partial(pick, each)) for each in specials)


class SpecialBox(QFrame):
    """One special: its name and its sentence, over its fields while it is open."""

    def __init__(
        self,
        campaign: CampaignView,
        holder: Callable[[], str],
        report: Callable[[Special], object],
        tool: QWidget,
        *,
        has_name: bool = True,
    ) -> None:
        super().__init__()
        self.setProperty("role", "inset")
        self.fields: SpecialFields | None = None
        self._campaign, self._holder, self._report = campaign, holder, report
        self._has_name = has_name
        self._special = Special()
        self._name = OneLine(role="strong")
        self.sentence = label(wrap=True)
        self.problem = label(role="warning", wrap=True)
        self.toggle = button(
            "Change", lambda: self.open(self.toggle.isChecked()), "pencil", "quiet"
        )
        self.toggle.setCheckable(True)
        heading = row((self._name, 1), self.toggle, tool, gap=0)
        self._box = column(heading, self.sentence, self.problem, gap=4)
        self._box.setContentsMargins(10, 4, 4, 8)
        self.setLayout(self._box)

    def show_special(self, special: Special) -> None:
        self._special, is_open = special, self.toggle.isChecked()
        self._name.setText(special.title if self._has_name else "")
        self.toggle.setAccessibleName(f"Change {special.title}")
        self.sentence.setText(special_text(special, self._campaign.game.terms))
        problems = {} if is_open else problems_of(special, self._campaign, self._holder())
        show_if_any(self.problem, " ".join(problems.values()))
        if self.fields is not None and is_open:
            self.fields.show_special(special, self._holder())

    def open(self, is_open: bool = True) -> None:
        self.toggle.setChecked(is_open)
        if self.fields is None and is_open:
            self.fields = SpecialFields(self._campaign, has_name=self._has_name)
            self.fields.edited.connect(self._change)
            self._box.addWidget(self.fields)
        if self.fields is not None:
            self.fields.forget_errors()
            self.fields.setVisible(is_open)
        self.show_special(self._special)

    def _change(self, key: str, value: Any) -> None:
        self._report(with_values(self._special, {key: value}))


def lone_special(
    campaign: CampaignView, holder: Callable[[], str], report: Callable[[Special], object]
) -> SpecialBox:
    """The editor of a field that holds exactly one special, which goes by its entry's name."""
    start = menu_button("Start from…", partial(ready_made, campaign, report), "copy", "quiet")
    box = SpecialBox(campaign, holder, report, start, has_name=False)
    box.toggle.hide()
    box.open()
    return box


class SpecialsEditor(QWidget):
    """A box for each special, over the button that adds one."""

    def __init__(
        self, campaign: CampaignView, holder: Callable[[], str], attempt: Attempt, is_paid_for: bool
    ) -> None:
        """Where charges or a cost pay for each use, a ready-made special comes with no limit."""
        super().__init__()
        self._is_paid_for = is_paid_for
        self._campaign, self._holder, self._attempt = campaign, holder, attempt
        self._specials: tuple[Special, ...] = ()
        self.boxes: list[SpecialBox] = []
        self.add = menu_button("Add a special", self._offers, "plus", "quiet")
        self._box = column(self.add, gap=6)
        self.setLayout(self._box)

    def show_specials(self, specials: tuple[Special, ...]) -> None:
        self._specials = specials
        for place in range(len(self.boxes), len(specials)):
            remove = button("", partial(self._remove, place), "x", "quiet", "Remove this special")
            change = partial(self._change, place)
            self.boxes.append(SpecialBox(self._campaign, self._holder, change, remove))
            self._box.insertWidget(place, self.boxes[-1])
        for place, box in enumerate(self.boxes):
            box.setVisible(place < len(specials))
            if place < len(specials):
                box.show_special(specials[place])

    def _offers(self) -> MenuItems:
        yield from ready_made(self._campaign, self._append)
        yield None
        yield "Start from nothing", partial(self._append, Special())

    def _append(self, special: Special) -> None:
        place = len(self._specials)
        if place == limits.SPECIALS:
            raise UserError(f"One thing can have at most {limits.SPECIALS} specials.")
        if self._is_paid_for:
            special = replace(special, uses=0, recharge=0)
        self._attempt(lambda: (*self._specials, special), self)
        for box in self.boxes:
            box.open(False)
        self.boxes[place].open()
        if fields := self.boxes[place].fields:
            fields.start_typing()

    def _remove(self, place: int) -> None:
        for box in self.boxes[place:]:
            box.open(False)
        self._attempt(lambda: self._specials[:place] + self._specials[place + 1 :], self)
        self.add.setFocus()

    def _change(self, place: int, special: Special) -> None:
        self._attempt(
            lambda: (*self._specials[:place], special, *self._specials[place + 1 :]), self
        )
