"""Decides which edits are one undo step: a run of typing, or a run of erasing.

A run ends at any other key, a replaced selection, a paste, a pause, or when the field is left.
Fields report their keys through `keys.pass_history_keys`, and editors commit with `typing_step`.
"""

from time import monotonic

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.prep.notes import linking_to
from gmdesk.core.records.base import Record

PAUSE = 2.0  # seconds
_KEY = Qt.Key
_MODIFIERS = (_KEY.Key_Shift, _KEY.Key_Control, _KEY.Key_Alt, _KEY.Key_AltGr, _KEY.Key_Meta)
_STROKES = {
    _KEY.Key_Return.value: "typing",
    _KEY.Key_Enter.value: "typing",
    _KEY.Key_Backspace.value: "erasing",
    _KEY.Key_Delete.value: "erasing",
    _KEY.Key_Up.value: "stepping",
    _KEY.Key_Down.value: "stepping",
}


class _Runs:
    """Numbers the runs. There is one keyboard, so there is one of these."""

    def __init__(self) -> None:
        self.visit = 0  # how many times a field has been left
        self.naming = ("", 0)  # the merge key of the last edit to a name, and its visit
        self._number = 0
        self._stroke = ""  # what the run is made of; empty once it has ended
        self._pressed_at = 0.0
        self._is_keyed = False  # a key has been pressed since the last edit

    def press(self, event: QKeyEvent, *, over_selection: bool) -> None:
        if event.key() in _MODIFIERS:
            return
        is_shortcut = event.modifiers() == Qt.KeyboardModifier.ControlModifier
        is_character = event.text() and event.text().isprintable() and not is_shortcut
        stroke = _STROKES.get(event.key(), "typing" if is_character else "")
        # A spin box selects its number at each step.
        self.strike(stroke, over_selection=over_selection and stroke != "stepping")

    def strike(self, stroke: str, *, over_selection: bool) -> None:
        now = monotonic()
        if over_selection or not stroke or stroke != self._stroke or now - self._pressed_at > PAUSE:
            self._number += 1
        self._stroke = "" if over_selection and stroke == "erasing" else stroke
        self._pressed_at, self._is_keyed = now, True

    def leave(self) -> None:
        self.visit += 1
        self._stroke, self._is_keyed = "", False

    def number_of_edit(self) -> int:
        """The run that an edit belongs to. One that no key made stands alone."""
        if not self._is_keyed or monotonic() - self._pressed_at > PAUSE:
            self._number += 1
            self._stroke = ""
        self._is_keyed = False
        return self._number


RUNS = _Runs()


def typing_step(field: str) -> str:
    """The `merge` key for an edit that was just made to the field of this name."""
    return f"{field} {RUNS.number_of_edit()}"


def naming_step(campaign: Campaign, record: Record) -> str:
    """The `merge` key for an edit that was just made to a record's name.

    Links follow a name from how it stood at the start of the step. So while links are at stake,
    the step goes on until the field is left, and a name on the way neither takes nor drops any.
    """
    field = f"{record.kind} {record.id} name"
    step, (last, visit) = typing_step(field), RUNS.naming
    if last.startswith(field) and visit == RUNS.visit:
        first = [each.before for each in campaign.merging(last) if each.record.id == record.id]
        if any(each and linking_to(campaign, each.name) for each in [*first, record]):
            step = last
    RUNS.naming = step, RUNS.visit
    return step
