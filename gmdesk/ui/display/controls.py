"""The GM's side of the players' display: its commands, and a dialog that shows what it shows."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFormLayout, QLabel, QSizePolicy

from gmdesk.campaign.players import EnemyDetail, Handout, handout_of, recap_handout
from gmdesk.core.errors import UserError
from gmdesk.core.records.prep import JournalLine, Note
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.later import later
from gmdesk.ui.base.names import CommandKey
from gmdesk.ui.display.presenter import IN_A_WINDOW, Presenter
from gmdesk.ui.widgets.basics import button, combo, fill_combo
from gmdesk.ui.widgets.dialog import Dialog, confirm

_TABLE, _BLANK, _SHOWN = "table", "blank", "shown"
_SQUARE_SIZES = {"0": "As large as fits"} | {
    str(inches): f"One inch, on a {inches}-inch screen"
    for inches in (22, 24, 27, 28, 32, 39, 40, 42, 43, 46, 48, 49, 50, 55, 58, 60, 65, 70, 75)
}
_DETAILS: dict[str, str] = {
    EnemyDetail.WORDS: "Unhurt, hurt or down",
    EnemyDetail.CONDITIONS: "That, and their conditions",
    EnemyDetail.NUMBERS: "Their exact health and conditions",
}


def presenter_of(desk: Desk) -> Presenter:
    return desk.part(Presenter)


def open_or_adjust(desk: Desk) -> None:
    presenter = presenter_of(desk)
    if presenter.is_on:
        DisplayDialog(desk).open()
        return
    presenter.turn_on()
    where = f"on {presenter.screen}" if presenter.is_full_screen else "in a window"
    desk.say(f"The players' display is open {where}. The same button or key adjusts it.")


def close(desk: Desk) -> None:
    presenter_of(desk).turn_off()


def toggle_blank(desk: Desk) -> None:
    presenter = presenter_of(desk)
    presenter.set_blank(not presenter.is_blank)
    if not presenter.is_on:
        presenter.turn_on()
    desk.say(f"The players' display is {'blank' if presenter.is_blank else 'showing again'}.")


def show_handout(desk: Desk) -> None:
    """Show the selected note or recap. With neither, the one that is showing turns its page."""
    note, presenter = desk.selection(), presenter_of(desk)
    handout = presenter.handout
    if isinstance(note, Note):
        handout = handout_of(note, desk.campaign.pictures)
    elif isinstance(note, JournalLine):
        handout = recap_handout(note, desk.campaign.pictures)
    if handout is None:
        raise UserError("Select a handout or a recap in the Planner first.")
    if isinstance(note, Note) and note.topic != "handout" and handout != presenter.handout:
        question = f"“{note.name}” is not a handout. Show the players all but its secrets?"
        show = partial(_show, desk, handout)
        confirm(desk.window, "Show a note", question, "Show it", show)
    else:
        _show(desk, handout)


def _show(desk: Desk, handout: Handout) -> None:
    presenter = presenter_of(desk)
    presenter.show_handout(handout)
    if presenter.handout is None:
        desk.say(f"{handout.title} is put away.")
        return
    page, pages = presenter.page + 1, presenter.pages
    place = f", page {page} of {pages}" if pages > 1 else ""
    then = "turns the page" if page < pages else "puts it away"
    again = desk.commands.keys(CommandKey.SHOW_HANDOUT) or "Showing it"
    desk.say(f"The players see {handout.title}{place}. {again} again {then}.")


class DisplayDialog(Dialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.window, "Players' display", (620, 580))
        self._campaign = desk.campaign
        self._presenter = presenter = presenter_of(desk)
        self._rescaling = later(self, self._show_preview)  # once the label has its size
        self.preview = QLabel()
        self.preview.setAccessibleName("What the players see")
        self.preview.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.preview.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.showing = combo("Showing", {}, "", self._show)
        self.where = combo("Screen", {}, "", presenter.move_to)
        self.detail = combo("Of enemies", _DETAILS, presenter.detail, presenter.set_detail)
        self.squares = combo(
            "Squares", _SQUARE_SIZES, str(presenter.inches), lambda n: presenter.set_inches(int(n))
        )
        form = QFormLayout()
        for each in (self.showing, self.where, self.detail, self.squares):
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            form.addRow(each.accessibleName(), each)
        self.lay_out((self.preview, 1), form, left=(button("Turn it off", presenter.turn_off),))
        presenter.changed.connect(self._refresh)
        self._refresh()

    def _show(self, choice: str) -> None:
        note = self._campaign.get(Note, choice)
        if note is not None:
            self._presenter.handout = None
            self._presenter.show_handout(handout_of(note, self._campaign.pictures))
        elif choice == _TABLE:
            self._presenter.show_table()
        else:
            self._presenter.set_blank(choice == _BLANK)

    def _refresh(self) -> None:
        presenter = self._presenter
        if not presenter.is_on:
            self.accept()
            return
        shown = {_TABLE: "The fight, or the party", _BLANK: "Nothing: a blank screen"}
        if presenter.handout is not None:
            shown[_SHOWN] = presenter.handout.title
        notes = self._campaign.all(Note)
        shown |= {each.id: f"Handout: {each.name}" for each in notes if each.topic == "handout"}
        now = _BLANK if presenter.is_blank else _SHOWN if presenter.handout else _TABLE
        fill_combo(self.showing, shown, now)
        screens = {IN_A_WINDOW: "In a window"} | {
            key: f"Full screen on {key} ({each.size().width()} x {each.size().height()})"
            for key, each in presenter.spare_screens().items()
        }
        screens.setdefault(presenter.screen, f"Full screen on {presenter.screen}, once it is free")
        fill_combo(self.where, screens, presenter.screen)
        self._show_preview()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._rescaling.start()

    def _show_preview(self) -> None:
        window, ratio = self._presenter.window, self.devicePixelRatioF()
        if window is None:
            self.preview.setText("Its screen is unplugged.")
            return
        size = self.preview.size() * ratio
        smooth = Qt.TransformationMode.SmoothTransformation
        picture = window.grab().scaled(size, Qt.AspectRatioMode.KeepAspectRatio, smooth)
        picture.setDevicePixelRatio(ratio)
        self.preview.setPixmap(picture)
