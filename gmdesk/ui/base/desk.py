"""What every pane is given: the open campaign, and the ways to reach the rest of the window.

Panes never call each other. A `UserError` raised in any handler is shown to the GM, so a
handler need not catch one unless it has a better place to show it.
"""

from collections.abc import Callable, Iterator, Mapping
from enum import StrEnum
from pathlib import Path
from typing import Any, TypeVar, cast

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from gmdesk.campaign.campaign import Campaign, Notice
from gmdesk.campaign.prep.search import SearchIndex
from gmdesk.core.game import AnyGame, CampaignStage
from gmdesk.core.play.actions import PresetAction
from gmdesk.core.records.base import Record
from gmdesk.core.records.kinds import Kind
from gmdesk.ui.base.commands import Commands
from gmdesk.ui.base.names import CommandKey, PaneKey
from gmdesk.ui.base.requests import PaneRequest
from gmdesk.ui.base.worker import Chores, Worker

Part = TypeVar("Part")


class Desk(QObject):
    changed = Signal(object)  # a Notice, once it is saved
    failed = Signal(object)  # a UserError that reached the window
    closing = Signal()  # the campaign is still open, but is about to be closed
    aimed = Signal(object)  # the Aim of the action that is being asked about, or None
    displayed = Signal(str)  # what the players' display shows, in a few words; empty if it is off
    # Requests, which the workspace and the window carry out.
    said = Signal(str)
    pane_wanted = Signal(object)
    record_wanted = Signal(object, str)
    heading_wanted = Signal(str)  # in the text of the record that has just been shown
    asked = Signal(object)  # a PaneRequest
    file_wanted = Signal(object)
    action_wanted = Signal(object)
    banner_wanted = Signal(str, object)
    campaign_wanted = Signal(object)

    commands: Commands
    showing: Callable[[], PaneKey | None]  # which pane is showing
    selection: Callable[[], Record | None]  # the record selected in the pane that is showing

    def __init__(self, campaign: Campaign, window: QWidget, games: Mapping[str, AnyGame]) -> None:
        super().__init__(window)
        self.campaign = campaign
        self.game = campaign.game
        self.games = games  # all that gmdesk knows
        self.window = window  # the parent for dialogs
        self.index = SearchIndex(campaign)
        self._stage: CampaignStage | None = None
        self._parts: dict[object, object] = {}
        self._chores = Chores(self.worker(self))
        campaign.listeners.append(self._announce)

    @property
    def stage(self) -> CampaignStage:
        """Everyone present, as they now stand. It is only for reading."""
        if self._stage is None:
            self._stage = CampaignStage(self.campaign)
        return self._stage

    def say(self, text: str) -> None:
        """Show a short confirmation that goes away by itself."""
        self.said.emit(text)

    def part(self, kind: Callable[["Desk"], Part]) -> Part:
        """This campaign's one object of a class, such as its Guard. The first call makes it."""
        if kind not in self._parts:
            self._parts[kind] = kind(self)
        return cast("Part", self._parts[kind])

    def show_pane(self, key: PaneKey) -> None:
        self.pane_wanted.emit(key)

    def ask(self, request: PaneRequest) -> None:
        """Go to the pane that serves this request, and hand it over."""
        self.asked.emit(request)

    def show(self, kind: Kind, record_id: str) -> None:
        """Go to the pane that has this record, and select it."""
        self.record_wanted.emit(kind, record_id)

    def create(self, kind: Kind) -> None:
        """Go to the pane that has this kind of record, and make a new one."""
        self.show(kind, "")
        self.commands.run(CommandKey.NEW)

    def perform(self, action: StrEnum, answers: Mapping[str, str] | None = None) -> None:
        """Run an action, asking the GM for whatever the answers leave open."""
        self.action_wanted.emit(PresetAction(action, answers or {}))

    def set_banner(self, key: str, banner: QWidget | None) -> None:
        """Show a widget above every pane, in place of the last with this key."""
        self.banner_wanted.emit(key, banner)

    def switch_to(self, campaign: Campaign) -> None:
        """Close this campaign, and carry on in another that is already open."""
        self.campaign_wanted.emit(campaign)

    def open_campaign(self, path: Path) -> None:
        self.file_wanted.emit(path)

    def worker(
        self,
        parent: QObject,
        report: Callable[[Any], object] | None = None,
        complain: Callable[[str], object] | None = None,
    ) -> Worker:
        """A worker for long jobs, which stops when the campaign closes."""
        made = Worker(parent, report, complain)
        self.closing.connect(made.stop)
        return made

    def when_idle(self, chore: Iterator[None]) -> None:
        """Run a generator between the GM's key presses, a few milliseconds at a time."""
        self._chores.add(chore)

    def note_painted(self) -> None:
        """Let the chores begin, now that the GM can see the campaign."""
        self._chores.begin()

    @property
    def has_chores(self) -> bool:
        return bool(self._chores.waiting)

    def _announce(self, notice: Notice) -> None:
        self._stage = None
        self.changed.emit(notice)
