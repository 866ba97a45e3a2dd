"""Keeps the players' window on the right screen, showing the right thing."""

from math import hypot

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication, QScreen

from gmdesk.campaign.campaign import Notice
from gmdesk.campaign.maps.overlays import Aim
from gmdesk.campaign.players import EnemyDetail, Handout, PlayersViewSource
from gmdesk.core.records.kinds import Kind
from gmdesk.ui.base import prefs
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.later import later
from gmdesk.ui.display.board import inside_names
from gmdesk.ui.display.revealed import RevealedPixels
from gmdesk.ui.display.window import DisplayWindow

IN_A_WINDOW = "a window"
_SCREEN, _DETAIL, _INCHES = "display/screen", "display/detail", "display/inches"
_DELAY_MS = 30  # so that the GM's window is drawn first, and a burst of keys is drawn once
_SETTLING_MS = 300  # a screen that has just come back is still being laid out


def screen_key(screen: QScreen) -> str:
    return " ".join(filter(None, [screen.name(), screen.model()]))


class Presenter(QObject):
    """Runs the players' display.

    While it is on, it has a window, unless its screen is unplugged.
    """

    changed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self._source = PlayersViewSource(desk.campaign, lambda: desk.stage)
        self.window: DisplayWindow | None = None
        self.is_on = False
        self.is_blank = False
        self.handout: Handout | None = None
        self.page = 0
        self.screen = IN_A_WINDOW
        known = {each.value: each for each in EnemyDetail}
        self.detail = known.get(prefs.recall(_DETAIL, ""), EnemyDetail.WORDS)
        self.timer = later(self, self.refresh, _DELAY_MS)
        self._settling = later(self, self._come_back, _SETTLING_MS)
        self.inches = prefs.recall(_INCHES, 0)  # the screen's diagonal, or 0 to fit a map to it
        self._aim: Aim | None = None
        self._pixels = RevealedPixels(desk.campaign.pictures.get, self)
        self._pixels.sharpened.connect(self.refresh)
        self._fight_id, self._summary = self._real_fight_id(), ""
        self.changed.connect(self._tell_the_gm)
        desk.aimed.connect(self._follow_aim)
        desk.changed.connect(self._follow)
        desk.closing.connect(self.turn_off)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenAdded.connect(self._screen_added)
        app.screenRemoved.connect(self._screen_removed)

    # On and off, and where.

    def spare_screens(self) -> dict[str, QScreen]:
        """The screens that the display may fill.

        Never the GM's own, which a window that takes no keys must not cover.
        """
        own = self._desk.window.screen()
        return {screen_key(each): each for each in QGuiApplication.screens() if each is not own}

    def turn_on(self) -> None:
        """Open the display on the screen last chosen. If that is missing, it waits in a window."""
        self.is_on = True
        self.screen = prefs.recall(_SCREEN, next(iter(self.spare_screens()), IN_A_WINDOW))
        self._open()

    def turn_off(self) -> None:
        self.is_on = self.is_blank = False
        self.handout = None
        self._drop_window()
        self.changed.emit()

    def move_to(self, screen: str) -> None:
        prefs.remember(_SCREEN, screen)
        self.turn_on()

    def _open(self) -> None:
        """Make a new window, since window managers will not move a full-screen one."""
        self._drop_window()
        self.window = window = DisplayWindow()
        window.closed.connect(self.turn_off)
        window.resized.connect(self._refresh_soon)
        self.refresh()
        if screen := self.spare_screens().get(self.screen):
            window.fill(screen)
        else:
            window.show_framed()
        self.changed.emit()

    def _drop_window(self) -> None:
        window, self.window = self.window, None
        if window is not None:
            window.hide()
            window.deleteLater()

    @property
    def is_full_screen(self) -> bool:
        return self.window is not None and self.window.isFullScreen()

    def _screen_removed(self, screen: QScreen) -> None:
        """Deal with an unplugged screen.

        Qt would move the window on top of the GM's, or the GM's under it.
        """
        left = [each for each in QGuiApplication.screens() if each is not screen]
        if self.is_full_screen and (screen_key(screen) == self.screen or len(left) < 2):
            self._drop_window()
            self._desk.say("A screen is unplugged. The players' display will come back with it.")
            self.changed.emit()

    def _screen_added(self) -> None:
        self._settling.start()

    def _come_back(self) -> None:
        if self.is_on and not self.is_full_screen and self.screen in self.spare_screens():
            self._open()
        self.changed.emit()

    # What it shows.

    @property
    def summary(self) -> str:
        """What the players see, in a few words. It is empty while the display is off."""
        if self.window is None:
            return "Unplugged" if self.is_on else ""
        shown = self.window.shown
        if shown is None:
            return "Blank"
        if isinstance(shown, Handout):
            return shown.title or "A handout"
        return "The fight" if shown.fighting else "The map" if shown.on_map else "The party"

    def _tell_the_gm(self) -> None:
        if self.summary != self._summary:
            self._summary = self.summary
            self._desk.displayed.emit(self._summary)

    def show_table(self) -> None:
        self.is_blank, self.handout = False, None
        self.refresh()

    def set_blank(self, is_blank: bool) -> None:
        self.is_blank = is_blank
        self.refresh()

    def show_handout(self, handout: Handout) -> None:
        """Show a handout. Showing it again turns the page, and after the last page puts it away."""
        is_showing = handout == self.handout and not self.is_blank
        self.page = self.page + 1 if is_showing else 0
        self.is_blank, self.handout = False, handout
        if not self.is_on:
            self.turn_on()
        if self.page >= self.pages:
            self.handout = None
        self.refresh()

    @property
    def pages(self) -> int:
        return self.window.sheet(self.handout).pages if self.window and self.handout else 1

    def set_detail(self, detail: str) -> None:
        self.detail = EnemyDetail(detail)
        prefs.remember(_DETAIL, self.detail.value)
        self.refresh()

    def set_inches(self, inches: int) -> None:
        self.inches = inches
        prefs.remember(_INCHES, inches)
        self.refresh()
        if self.window is not None:
            self.window.update()

    def refresh(self) -> None:
        self.timer.stop()
        if self.window is not None and self.is_blank:
            self.window.present(None)
        elif self.window is not None and self.handout is not None:
            self.window.present(self.handout, self.page)
        elif self.window is not None:
            self._present_table(self.window)
        self.changed.emit()

    def _present_table(self, window: DisplayWindow) -> None:
        view, revealed = self._source.view(self.detail, self._aim), None
        diagonal = hypot(window.screen().size().width(), window.screen().size().height())
        window.framing.inch = diagonal / self.inches if self.inches else 0
        frame = window.frame_for(view)
        if view.on_map and frame.area and frame.lens:
            room, ratio = inside_names(frame.area, frame.unit), window.devicePixelRatioF()
            revealed = self._pixels.patch(view.on_map.board, frame.lens, room, ratio)
        window.present(view, revealed=revealed)

    def _follow_aim(self, aim: Aim | None) -> None:
        if aim != self._aim:
            self._aim = aim
            self._refresh_soon()

    def _refresh_soon(self) -> None:
        if self.window is not None and not self.timer.isActive():
            self.timer.start(_DELAY_MS)

    def _real_fight_id(self) -> str:
        """The id of the fight that the players know of, which is never a try-out."""
        fight = self._desk.campaign.running_fight
        if fight is None:
            return ""
        return fight.try_out.resumes if fight.try_out else fight.id

    def _follow(self, notice: Notice) -> None:
        self._source.hear(notice)
        before, self._fight_id = self._fight_id, self._real_fight_id()
        if self._fight_id not in (before, ""):  # a fight takes over from a handout
            self.handout = None
        if self.window is not None:
            self.timer.start(0 if notice.touches(Kind.EXPLORATION) else _DELAY_MS)
