"""The banners that come up above every pane: reminders that are due, and a split party."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFrame, QLabel, QSizePolicy

from gmdesk.campaign.play import attempts, fight_notes
from gmdesk.campaign.prep import edits, groups, nights
from gmdesk.core.play.actions import ActionKey
from gmdesk.core.records.calendar import Reminder
from gmdesk.core.text.markup import with_plain_links
from gmdesk.core.text.wording import listed
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.look.icons import picture
from gmdesk.ui.widgets.basics import button, frame, label, row

_MARKS = re.compile(r"\*\*|%%")
_LONGEST = 300  # characters


class _Message(NamedTuple):
    icon: str
    text: str
    buttons: tuple[tuple[str, Callable[[], object]], ...] = ()


def _banner(message: _Message) -> QFrame:
    mark = QLabel()
    mark.setPixmap(picture(message.icon, 18, "#c08a1e"))
    text = _MARKS.sub("", with_plain_links(message.text))
    words = label(text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…", "strong", wrap=True)
    words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    layout = row(mark, (words, 1), *(button(*each) for each in message.buttons))
    layout.setContentsMargins(12, 5, 6, 5)
    return frame("banner", layout)


class PlannerBanners(QObject):
    """Keeps up the banners for reminders and for a split party.

    Each banner follows from the campaign as it stands, so it needs no undo of its own.
    """

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk, self._campaign = desk, desk.campaign
        self.texts: dict[str, str] = {}  # of the banners that are showing
        desk.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        messages = {"split": self._split(), "dated": self._dated(), "round": self._this_round()}
        for key, message in messages.items():
            text = message.text if message else ""
            if text != self.texts.get(key, ""):
                self.texts[key] = text
                self._desk.set_banner(key, _banner(message) if message else None)

    def _due(self) -> list[Reminder]:
        now = self._campaign.play_state.clock
        return [each for each in nights.waiting_reminders(self._campaign) if each.due <= now]

    def _dated(self) -> _Message | None:
        due = self._due()
        if not due:
            return None
        more = f"  (and {len(due) - 1} more)" if len(due) > 1 else ""
        text = f"{self._campaign.time_text(due[0].due)}: {due[0].text}{more}"
        return _Message("clock", text, (("Done", self._tick_off),))

    def _tick_off(self) -> None:
        edits.edit(self._campaign, self._due()[0], {"done": True}, "Tick off a reminder")

    def _this_round(self) -> _Message | None:
        fight = self._campaign.running_fight
        due = fight_notes.due_this_round(self._campaign, fight) if fight else []
        return (
            _Message("flag", f"Round {fight.round}: {'  ·  '.join(due)}") if fight and due else None
        )

    def _split(self) -> _Message | None:
        others = groups.elsewhere(self._campaign)
        if not others:
            return None
        where = self._campaign.play_state.elsewhere_at
        text = f"Elsewhere: {listed(each.name for each in others)}"
        perform = partial(attempts.perform, self._campaign)
        buttons = (
            ("Switch to them", partial(perform, ActionKey.SWITCH_GROUPS)),
            ("Reunite", partial(perform, ActionKey.REUNITE)),
        )
        return _Message("users", f"{text} ({where})" if where else text, buttons)
