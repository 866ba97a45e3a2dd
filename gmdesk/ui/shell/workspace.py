"""One campaign's panes, with the sidebar that switches between them."""

import gc
from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup, QFrame, QLabel, QSizePolicy, QWidget

from gmdesk.campaign.campaign import Notice
from gmdesk.campaign.play import attempts
from gmdesk.campaign.prep.nights import is_between_nights
from gmdesk.core.play.actions import PresetAction, Scope
from gmdesk.core.records.kinds import Kind
from gmdesk.ui.base import prefs
from gmdesk.ui.base.commands import Command, Commands
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.names import CommandKey, PaneKey
from gmdesk.ui.base.pane import Pane
from gmdesk.ui.base.requests import PaneRequest, PerformInCombat, ShowLastTime
from gmdesk.ui.console.dialog import run_in_dialog
from gmdesk.ui.console.due import DueBanner
from gmdesk.ui.look.icons import icon
from gmdesk.ui.look.theme import theme
from gmdesk.ui.shell.features import feature_commands, panes_of
from gmdesk.ui.shell.header import PaneHeader
from gmdesk.ui.shell.standard_commands import standard_commands
from gmdesk.ui.widgets.basics import STRETCH, OneLine, button, column, row
from gmdesk.ui.widgets.spoken import announce

_SIDEBAR_ICONS = "#ccd6d4"
_NARROW_SIDEBAR = 52
_WIDE = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
_FIGHTING = (Scope.TURN, Scope.COMBATANT, Scope.SELECTION, Scope.FIGHT, Scope.START)


class Workspace(QWidget):
    def __init__(self, desk: Desk, window_commands: list[Command]) -> None:
        super().__init__()
        self.desk = desk
        self.entries = {entry.key: entry for entry in panes_of(desk.game)}
        self.panes: dict[PaneKey, Pane] = {}
        self.current = PaneKey.PARTY
        self._headings = {key: (entry.title, "") for key, entry in self.entries.items()}
        self._banners: dict[str, QWidget] = {}
        self._banner_box = column(gap=6)
        # Not a stacked widget, which measures every hidden pane's text at each change of layout.
        self._pane_box = column()
        desk.showing = lambda: self.current
        desk.selection = lambda: self.showing().selected()
        desk.pane_wanted.connect(self.show_pane)
        desk.record_wanted.connect(self._reveal)
        desk.asked.connect(self._serve)
        desk.action_wanted.connect(self._perform)
        desk.banner_wanted.connect(self._set_banner)
        commands = [
            *window_commands,
            *self._pane_commands(),
            *standard_commands(desk, self.showing),
        ]
        desk.commands = Commands([*commands, *feature_commands(desk)], self)
        self.header = PaneHeader(desk)
        self.due = DueBanner(desk)
        # The roll that is waiting comes and goes in a fight, so it must not push the buttons down.
        page = column(self.header, self._banner_box, (self._pane_box, 1), self.due)
        page.setContentsMargins(14, 8, 12, 12)
        self.setLayout(row(self._sidebar(), (page, 1), gap=0))
        self.due.refresh()
        desk.changed.connect(self._follow)
        desk.closing.connect(self._remember_pane)

    def go_back(self) -> None:
        """Show the running fight, between nights Last time, or else the pane last showing."""
        campaign, last = self.desk.campaign, prefs.recall("pane", "")
        if campaign.running_fight is not None:
            key = PaneKey.COMBAT
        elif is_between_nights(campaign):
            key = PaneKey.PLANNER
            self._serve(ShowLastTime())
        elif campaign.party and last in self.entries:
            key = PaneKey(last)
        else:
            key = PaneKey.PARTY
        self.show_pane(key).catch_up()
        self.desk.when_idle(self._make_the_rest())

    def showing(self) -> Pane:
        return self.pane(self.current)

    def pane(self, key: PaneKey) -> Pane:
        if key not in self.panes:
            pane = self.panes[key] = self.entries[key].make(self.desk)
            pane.heading_changed.connect(partial(self._retitle, key))
            pane.room_wanted.connect(self._fit_sidebar)
            pane.tools.setParent(self.header)
            pane.hide()
            self._pane_box.addWidget(pane)
        return self.panes[key]

    def show_pane(self, key: PaneKey) -> Pane:
        pane = self.pane(key)
        if not self._tabs[key].isChecked() or key != self.current:
            left, self.current = self.panes.get(self.current), key
            self._tabs[key].setChecked(True)
            self.header.show_heading(*self._headings[key])
            self.header.show_tools(pane.tools)
            self._fit_sidebar()
            if left is not None:
                left.clearFocus()
                left.hide()
            pane.show()
            pane.setFocus()
        return pane

    def _make_the_rest(self) -> Iterator[None]:
        """Make the other panes ahead, so that the first visit to each lands within a frame."""
        for key in self.entries:
            yield
            self.pane(key).ensurePolished()
        self.desk.when_idle(self._spare_from_collection())

    def _spare_from_collection(self) -> Iterator[None]:
        """Keep the garbage collector from walking all that is loaded, which stalls a key press."""
        gc.freeze()
        self.desk.closing.connect(gc.unfreeze)
        yield

    def _sidebar(self) -> QFrame:
        self._tabs = {}
        group = QButtonGroup(self)
        for key, entry in self.entries.items():
            hint = self.desk.commands.hint(f"pane-{key}")
            tab = self._tabs[key] = button(
                f"  {entry.title}", partial(self.show_pane, key), hint=hint
            )
            tab.setIcon(icon(entry.icon, _SIDEBAR_ICONS))
            tab.setCheckable(True)
            tab.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            tab.setSizePolicy(_WIDE)
            group.addButton(tab)
        settings = button("  Settings", partial(self.desk.commands.run, CommandKey.SETTINGS))
        settings.setIcon(icon("settings", _SIDEBAR_ICONS))
        settings.setSizePolicy(_WIDE)
        self._brand = OneLine("gmdesk", "title"), OneLine(self.desk.game.title, "small")
        for line in self._brand:  # so that no button moves when the sidebar narrows
            policy = line.sizePolicy()
            policy.setRetainSizeWhenHidden(True)
            line.setSizePolicy(policy)
        brand = column(*self._brand, gap=0)
        brand.setContentsMargins(10, 0, 0, 12)
        self._bar = QFrame()
        self._bar.setObjectName("navigation")
        self._bar.setLayout(column(brand, *self._tabs.values(), STRETCH, settings, gap=2, margin=8))
        theme().changed.connect(self._fit_sidebar)
        self._fit_sidebar()
        self._mark_combat()
        return self._bar

    def _fit_sidebar(self) -> None:
        is_narrow = self.current in self.panes and self.panes[self.current].wants_room
        self._bar.setFixedWidth(_NARROW_SIDEBAR if is_narrow else theme().scaled(112) + 32)
        for line in self._brand:
            line.setVisible(not is_narrow)

    def _mark_combat(self) -> None:
        mark = "  \u25cf" if self.desk.campaign.play_state.fight else ""
        self._tabs[PaneKey.COMBAT].setText(f"  {self.entries[PaneKey.COMBAT].title}{mark}")

    def _pane_commands(self) -> list[Command]:
        return [
            Command(
                f"pane-{key}",
                each.title,
                partial(self.show_pane, key),
                "View",
                each.keys or f"Ctrl+{n}",
                10,
            )
            for n, (key, each) in enumerate(self.entries.items(), start=1)
        ]

    def _retitle(self, key: PaneKey, title: str, subtitle: str) -> None:
        self._headings[key] = (title or self.entries[key].title, subtitle)
        if key == self.current:
            self.header.show_heading(*self._headings[key])

    def _reveal(self, kind: Kind, record_id: str) -> None:
        for key, entry in self.entries.items():
            if kind in entry.kinds:
                self.show_pane(key).reveal(kind, record_id)

    def _serve(self, request: PaneRequest) -> None:
        self.show_pane(request.pane).serve(request)

    def _perform(self, preset: PresetAction) -> None:
        """Run a fight's action in Combat, and any other over the pane that is showing."""
        action = attempts.actions_of(self.desk.game)[preset.action]
        if self.current == PaneKey.COMBAT or action.scope in _FIGHTING:
            self._serve(PerformInCombat(preset))
        else:
            run_in_dialog(self.desk, preset)

    def _set_banner(self, key: str, banner: QWidget | None) -> None:
        if (old := self._banners.pop(key, None)) is not None and old is not banner:
            old.hide()
            old.deleteLater()
        if banner is not None:
            self._banners[key] = banner
            self._banner_box.insertWidget(0, banner)
            labels: list[QLabel] = list(banner.findChildren(QLabel))
            announce(self, " ".join(each.text() for each in labels).strip())

    def _follow(self, notice: Notice) -> None:
        self._mark_combat()
        if notice.how != "done":
            self.desk.say(f"{notice.how.capitalize()}: {notice.label}")
            self._show_what_changed(notice)

    def _show_what_changed(self, notice: Notice) -> None:
        """Show what an undo or a redo changed, unless the pane that is showing already does."""
        entry, pane = self.entries[self.current], self.panes[self.current]
        records = [change.record for change in notice.changes]
        is_play = notice.touches(Kind.LOG, Kind.FIGHT)
        if notice.touches(Kind.FIGHT) or records[0].kind is Kind.EXPLORATION:
            self.show_pane(PaneKey.COMBAT)
        elif not is_play and not notice.touches(*pane.watches, *entry.kinds):
            self._reveal(records[0].kind, records[0].id)
        elif not is_play and records[0].kind in entry.kinds:
            pane.reveal(records[0].kind, records[0].id)

    def _remember_pane(self) -> None:
        prefs.remember("pane", str(self.current))
