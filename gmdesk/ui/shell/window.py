"""The main window: the start screen, or the workspace of one campaign."""

import re
import sys
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QObject, QSize
from PySide6.QtGui import QCloseEvent, QFileOpenEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QMainWindow

from gmdesk.campaign.campaign import Campaign
from gmdesk.core.errors import UserError
from gmdesk.core.game import AnyGame
from gmdesk.store.copying import EarlyCopy
from gmdesk.store.folders import APP
from gmdesk.store.places import lock_key, real_path
from gmdesk.ui.base import prefs
from gmdesk.ui.base.commands import Command, Commands
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.look.theme import USUAL_TEXT_SIZE, theme
from gmdesk.ui.safety.bugs import BugReporter
from gmdesk.ui.safety.guard import Guard
from gmdesk.ui.safety.opening import open_campaign
from gmdesk.ui.shell.about import show_about
from gmdesk.ui.shell.start import NewCampaignDialog, StartScreen, ask_which_campaign
from gmdesk.ui.shell.workspace import Workspace
from gmdesk.ui.widgets.tab_order import step_focus
from gmdesk.ui.widgets.toast import Toast

_FIRST_SIZE, _LEAST_SIZE = QSize(1340, 700), QSize(1000, 560)
_FRAME_SIZE = QSize(16, 40)  # the room for a title bar and borders


# PySide puts this before the message of an error that comes out of an event handler.
_OVERRIDE_PREFIX = re.compile(r"^(Error calling Python override of \S+: )+")


class MainWindow(QMainWindow):
    def __init__(self, games: Mapping[str, AnyGame]) -> None:
        theme().apply()
        super().__init__()
        self.games = games
        self.workspace: Workspace | None = None
        self.toast = Toast(self)
        self._bugs = BugReporter(self, self.toast)
        self._commands: Commands | None = None
        room = self.screen().availableSize() - _FRAME_SIZE
        self.setMinimumSize(_LEAST_SIZE)
        self.resize(_FIRST_SIZE.boundedTo(room))
        self.restoreGeometry(prefs.recall("geometry", QByteArray()))
        self._catch_opened_files()

    def start(self, first: EarlyCopy | None) -> None:
        """Show the campaign that `head_start` has begun on, or else the start screen."""
        problem = None
        try:
            if first:
                open_campaign(self, first.path, self.games, self.adopt, begun=first)
        except UserError as error:
            problem = error
        if self.workspace is None:
            self.show_start()
        self.show()
        if problem is not None:
            self.handle(problem)

    def show(self) -> None:
        super().show()
        QApplication.sendPostedEvents()  # or wrapped rows would jump after the first frame

    def handle(self, error: BaseException) -> None:
        """Show the GM an error that a handler has raised."""
        for name in ("last_exc", "last_value", "last_traceback"):
            vars(sys).pop(name, None)  # its frames would keep a closed campaign in memory
        if not isinstance(error, UserError):
            self._bugs.report(error)
            return
        self.toast.complain(_OVERRIDE_PREFIX.sub("", str(error)))
        if self.workspace is not None:
            self.workspace.desk.failed.emit(error)

    def open(self, path: Path) -> None:
        current = self.workspace.desk.campaign.path if self.workspace else None
        if current is None or lock_key(current) != lock_key(path):
            open_campaign(self, path, self.games, self.adopt)

    def adopt(self, campaign: Campaign) -> None:
        if not self._close_campaign():
            campaign.close()
            return
        desk = Desk(campaign, self, self.games)
        desk.said.connect(self.toast.say)
        desk.campaign_wanted.connect(self.adopt)
        desk.file_wanted.connect(self.open)
        desk.changed.connect(self._retitle)
        desk.changed.connect(self.toast.forgive)
        self.workspace = Workspace(desk, self._own_commands())
        self._install(desk.commands)
        self.setCentralWidget(self.workspace)
        self.workspace.go_back()
        self._retitle()
        prefs.note_recent(campaign.path)
        prefs.remember("open", str(real_path(campaign.path)))

    def show_start(self) -> None:
        if not self._close_campaign():
            return
        prefs.remember("open", None)
        screen = StartScreen(self)
        self._install(Commands(self._own_commands(), screen))
        self.setCentralWidget(screen)
        screen.setFocus()
        self._retitle()

    def ask_new(self) -> None:
        NewCampaignDialog(self, self).open()

    def ask_open(self) -> None:
        if chosen := ask_which_campaign(self):
            self.open(Path(chosen))

    def closeEvent(self, event: QCloseEvent) -> None:
        prefs.remember("geometry", self.saveGeometry())
        event.setAccepted(self._close_campaign())

    def focusNextPrevChild(self, forward: bool) -> bool:
        return step_focus(self, forward)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.toast.place()

    def _own_commands(self) -> list[Command]:
        look = theme()

        def resize(step: int) -> None:
            look.resize(look.text_size + step if step else USUAL_TEXT_SIZE)

        return [
            Command("new-campaign", "New campaign…", self.ask_new, "File", "Ctrl+Shift+N", 10),
            Command("open-campaign", "Open…", self.ask_open, "File", "Ctrl+O", 10),
            Command("close-campaign", "Close campaign", self.show_start, "File", "Ctrl+W", 10),
            Command("quit", "Quit", self.close, "File", "Ctrl+Q", 99),
            Command("larger", "Larger text", partial(resize, 1), "View", "Ctrl+=", 80, "Ctrl++"),
            Command("smaller", "Smaller text", partial(resize, -1), "View", "Ctrl+-", 80),
            Command("usual-size", "Usual text size", partial(resize, 0), "View", "Ctrl+0", 80),
            Command("light", "Light theme", partial(look.choose, "light"), "View", "", 90),
            Command("dark", "Dark theme", partial(look.choose, "dark"), "View", "", 90),
            Command("system", "The system's theme", partial(look.choose, "system"), "View", "", 90),
            Command("about", "About gmdesk", self._about, "Help", "", 90),
        ]

    def _about(self) -> None:
        show_about(self, self.games.values())

    def _install(self, commands: Commands) -> None:
        if self._commands is not None:
            for action in self._commands.actions.values():
                action.setEnabled(False)
        self._commands = commands
        self.menuBar().clear()
        commands.fill(self.menuBar())

    def _retitle(self) -> None:
        name = f"{self.workspace.desk.campaign.settings.name} \u2013 " if self.workspace else ""
        # Qt reads [*] as its mark for unsaved work, and a doubled one as the text.
        self.setWindowTitle(name.replace("[*]", "[*][*]") + APP)

    def _close_campaign(self) -> bool:
        """Close the open campaign, if any. The result is False if the GM would rather stay."""
        if (focused := self.focusWidget()) is not None:
            focused.clearFocus()  # some fields save what was typed only as they are left
        if self.workspace is not None and not self.workspace.desk.part(Guard).may_leave():
            return False
        workspace, self.workspace = self.workspace, None
        if workspace is not None:
            workspace.desk.closing.emit()
            workspace.desk.campaign.listeners.clear()
            workspace.desk.campaign.close()
            workspace.desk.deleteLater()
        return True

    def _catch_opened_files(self) -> None:
        """Listen for a double-clicked file, which macOS names in an event."""
        app = QApplication.instance()
        if app is not None and QApplication.platformName() == "cocoa":
            app.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            path = Path(event.file())
            # Cocoa also names the script that Python was started with.
            if real_path(path) != real_path(Path(sys.argv[0])):
                self.open(path)
        return super().eventFilter(watched, event)
