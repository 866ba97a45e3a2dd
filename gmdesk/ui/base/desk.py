"""What every pane is given: the open campaign, and the ways to reach the rest of the window.

Panes never call each other. A `UserError` raised in any handler is shown to the GM, so a
handler need not catch one unless it has a better place to show it.
"""

import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from enum import StrEnum
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from gmdesk.campaign.campaign import Campaign, Notice
from gmdesk.campaign.prep.search import SearchIndex
from gmdesk.core.game import CampaignStage
from gmdesk.core.play.actions import PresetAction
from gmdesk.core.records.base import Record
from gmdesk.core.records.kinds import Kind

if TYPE_CHECKING:
    from gmdesk.ui.base.commands import Commands

_IDLE_SLICE = 0.004
_IDLE_DELAY_MS = 100  # lets whatever asked for a chore be painted first


class Desk(QObject):
    changed = Signal(object)  # a Notice, once it is saved
    failed = Signal(object)  # a UserError that reached the window
    closing = Signal()  # the campaign is still open, but is about to be closed
    # Requests, which the workspace and the window carry out.
    said = Signal(str)
    pane_wanted = Signal(str)
    record_wanted = Signal(object, str)
    heading_wanted = Signal(str)  # in the text of the record that has just been shown
    rule_wanted = Signal(str)
    scene_wanted = Signal(str, int)  # a plan's id, and a place in it
    action_wanted = Signal(object)
    banner_wanted = Signal(str, object)
    campaign_wanted = Signal(object)

    commands: "Commands"
    selection: Callable[[], Record | None]  # the record selected in the pane that is showing

    def __init__(self, campaign: Campaign, window: QWidget) -> None:
        super().__init__(window)
        self.campaign = campaign
        self.game = campaign.game
        self.window = window  # the parent for dialogs
        self.index = SearchIndex(campaign)
        self._stage: CampaignStage | None = None
        self._chores: deque[Iterator[None]] = deque()
        self._is_painted = False
        self._idle = QTimer(self)
        self._idle.timeout.connect(self._do_chores)
        self.closing.connect(self._idle.stop)
        campaign.listeners.append(self._announce)

    @property
    def stage(self) -> CampaignStage:
        """Everyone present, as they now stand. It is only for reading."""
        if self._stage is None:
            self._stage = CampaignStage(self.campaign)
        return self._stage

    def say(self, text: str) -> None:
        """A short confirmation that goes away by itself."""
        self.said.emit(text)

    def show_pane(self, key: str) -> None:
        self.pane_wanted.emit(key)

    def show(self, kind: Kind, record_id: str) -> None:
        """Go to the pane that has this record, and select it."""
        self.record_wanted.emit(kind, record_id)

    def perform(self, action: StrEnum, answers: Mapping[str, str] | None = None) -> None:
        """Run an action, asking the GM for whatever the answers leave open."""
        self.action_wanted.emit(PresetAction(action, answers or {}))

    def set_banner(self, key: str, banner: QWidget | None) -> None:
        """Show a widget above every pane, in place of the last with this key."""
        self.banner_wanted.emit(key, banner)

    def switch_to(self, campaign: Campaign) -> None:
        """Close this campaign, and carry on in another that is already open."""
        self.campaign_wanted.emit(campaign)

    def when_idle(self, chore: Iterator[None]) -> None:
        """Run a generator between the GM's key presses, a few milliseconds at a time."""
        self._chores.append(chore)
        if self._is_painted and not self._idle.isActive():
            self._idle.start(_IDLE_DELAY_MS)

    def note_painted(self) -> None:
        """Chores wait until the GM can see the campaign."""
        if not self._is_painted:
            self._is_painted = True
            self._idle.start(_IDLE_DELAY_MS)

    @property
    def has_chores(self) -> bool:
        return bool(self._chores)

    def _do_chores(self) -> None:
        self._idle.setInterval(0)
        until = time.perf_counter() + _IDLE_SLICE
        while self._chores and time.perf_counter() < until:
            chore = self._chores[0]
            if next(chore, chore) is chore:
                self._chores.remove(chore)
        if not self._chores:
            self._idle.stop()

    def _announce(self, notice: Notice) -> None:
        self._stage = None
        self.changed.emit(notice)
