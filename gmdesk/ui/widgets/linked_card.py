"""A card whose [[links]] are live, and what a click on a link does anywhere."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QUrl
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QWidget

from gmdesk.campaign.prep import edits
from gmdesk.campaign.prep.notes import TOPICS, link_target
from gmdesk.core import limits
from gmdesk.core.blocks import Block
from gmdesk.core.errors import UserError
from gmdesk.core.play.actions import ActionKey, PresetAction
from gmdesk.core.records.base import Record
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Note
from gmdesk.core.rulebook.table_rows import dice_problem
from gmdesk.core.text.markdown import Address, Target
from gmdesk.core.text.markup import TextLink
from gmdesk.core.text.names import name_key, nearest
from gmdesk.core.text.rolls import TextCheck, TextDice
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.widgets.basics import MenuItems, pop_up
from gmdesk.ui.widgets.card_view import CardView

Arrive = Callable[[Record, str], object]  # the record that a link leads to, and a heading in it


def follow_link(desk: Desk, source: QWidget, link: TextLink, arrive: Arrive | None = None) -> None:
    """Go where a link leads, by default in the record's own pane. If nowhere, offer to mend it."""
    arrive = arrive or partial(_open, desk, source)
    record = link_target(desk.campaign, link.target)
    if record is None:
        pop_up(source, _offers(desk, source, link, arrive))
    else:
        is_whole_name = name_key(record.name) == name_key(link.target)
        arrive(record, "" if is_whole_name else link.heading)


def _open(desk: Desk, source: QWidget, record: Record, heading: str = "") -> None:
    if isinstance(dialog := source.window(), QDialog):
        dialog.accept()
    desk.show(record.kind, record.id)
    desk.heading_wanted.emit(heading)


def _offers(desk: Desk, source: QWidget, link: TextLink, arrive: Arrive) -> MenuItems:
    name = link.name or link.target

    def make(topic: Any) -> None:
        if len(name) > limits.NAME_LENGTH:
            raise UserError(f"A name can have at most {limits.NAME_LENGTH} characters.")
        _open(desk, source, edits.add(desk.campaign, Note(name=name, topic=topic)))

    for topic, noun in TOPICS.items():
        yield f"Make the {noun.lower()} “{name[:40]}”", partial(make, topic)
    near = nearest(name, desk.campaign.lookup(Kind.NOTE))
    if record := link_target(desk.campaign, near or ""):
        yield None
        yield f"Did you mean {record.name[:40]}?", partial(arrive, record, link.heading)


class LinkedCard(CardView):
    """A card whose links, dice and checks can be clicked. A link that leads nowhere is amber."""

    def __init__(self, desk: Desk, name: str, larger_by: int = 0) -> None:
        self._desk = desk
        self._targets: list[Target] = []  # by the number in each href
        self._found: dict[str, bool] = {}  # whether each link led anywhere when it was drawn
        super().__init__(name, larger_by)
        self.pictures = desk.campaign.pictures
        self.anchorClicked.connect(self._clicked)
        desk.heading_wanted.connect(self._show_heading_if_visible)

    def show_blocks(self, shown: Sequence[Block]) -> None:
        super().show_blocks(shown)
        self._recolour_links()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._recolour_links()

    def _recolour_links(self) -> None:
        if any(self._leads_anywhere(target) != found for target, found in self._found.items()):
            self.redraw()

    def _leads_anywhere(self, target: str) -> bool:
        return target.startswith("#") or link_target(self._desk.campaign, target) is not None

    def _show_heading_if_visible(self, heading: str) -> None:
        if self.isVisible():
            self.show_heading(heading)

    def html(self) -> str:
        self._targets, self._found = [], {}
        return super().html()

    def href(self, target: Target) -> str:
        if isinstance(target, TextDice | TextCheck) and self._roll_for(target) is None:
            return ""
        self._targets.append(target)
        return f"{self.scheme(target)}:{len(self._targets) - 1}"

    def scheme(self, target: Target) -> str:
        """The kind of link, which decides its colour."""
        if isinstance(target, Address):
            return "web"
        if not isinstance(target, TextLink):
            return "roll"
        if target.target not in self._found:
            self._found[target.target] = self._leads_anywhere(target.target)
        return "found" if self._found[target.target] else "missing"

    def _clicked(self, url: QUrl) -> None:
        self.follow(self._targets[int(url.path())])

    def follow(self, target: Target) -> None:
        if isinstance(target, Address):
            self._desk.say(f"gmdesk works offline, so it does not open {target.text[:80]}")
        elif roll := self._roll_for(target):
            self._desk.perform(roll.action, roll.answers)
        elif not isinstance(target, TextLink):
            return
        elif target.name or link_target(self._desk.campaign, target.target):
            follow_link(self._desk, self, target, self.arrive)
        else:
            self.show_heading(target.heading)

    def _roll_for(self, target: TextLink | TextDice | TextCheck) -> PresetAction | None:
        """The roll that a click makes: of dice, of a check, or on a table."""
        if isinstance(target, TextCheck):
            return self._desk.game.check_in_text(target)
        if isinstance(target, TextDice):
            is_sound = not dice_problem(target.text)
            return PresetAction(ActionKey.ROLL, {"dice": target.text}) if is_sound else None
        record = link_target(self._desk.campaign, target.target)
        if record is not None and record.kind is Kind.TABLE:
            return PresetAction(ActionKey.ROLL_TABLE, {Kind.TABLE: record.id})
        return None

    def arrive(self, record: Record, heading: str) -> None:
        _open(self._desk, self, record, heading)
