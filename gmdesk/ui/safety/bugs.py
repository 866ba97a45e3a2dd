"""A bug in a handler: a short message, details to copy, and an entry in the log file."""

import logging
import platform
import traceback
from contextlib import closing
from logging.handlers import RotatingFileHandler

from PySide6.QtCore import qVersion
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from gmdesk.store.folders import log_folder
from gmdesk.ui.widgets.basics import button, label
from gmdesk.ui.widgets.dialog import Dialog
from gmdesk.ui.widgets.toast import Toast

_LOG_BYTES = 1_000_000


class BugDialog(Dialog):
    def __init__(self, window: QWidget, details: str, where: str) -> None:
        super().__init__(window, "Something went wrong", (620, 380))
        self.details = details
        view = QPlainTextEdit(details)
        view.setReadOnly(True)
        view.setAccessibleName("Details")
        view.setTabChangesFocus(True)
        text = "What you just did may not have finished. Your campaign is safe, and you can go on."
        self.lay_out(
            label("That was a bug in gmdesk", "title"),
            label(text, wrap=True),
            (view, 1),
            label(where, "small", wrap=True),
            left=(button("Copy details", self._copy, "copy"),),
        )

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.details)


class BugReporter:
    """Shows each bug's dialog once. One that repeats, as in painting, then gets only a line."""

    def __init__(self, window: QWidget, toast: Toast) -> None:
        self._window, self._toast = window, toast
        self._seen: set[str] = set()
        self._is_showing = False

    def report(self, error: BaseException) -> None:
        mark = f"{type(error)}{traceback.format_tb(error.__traceback__)}"
        if mark in self._seen:
            if not self._toast.isVisible():
                self._toast.complain("The same bug again: that may not have finished.")
            return
        self._seen.add(mark)
        system = f"Python {platform.python_version()}, Qt {qVersion()}, {platform.platform()}"
        details = f"{system}\n{''.join(traceback.format_exception(error))}"
        where = _log(details)
        if not self._is_showing:
            self._is_showing = True
            dialog = BugDialog(self._window, details, where)
            dialog.finished.connect(self._note_closed)
            dialog.open()

    def _note_closed(self) -> None:
        self._is_showing = False


def _log(details: str) -> str:
    path = log_folder() / "gmdesk.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        log = RotatingFileHandler(path, "a", _LOG_BYTES, 1, "utf-8", errors="backslashreplace")
    except OSError as error:
        return f"{path} could not be written: {error.strerror}."
    with closing(log):
        log.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        log.emit(logging.makeLogRecord({"msg": details}))
    return f"These details are also in {path}."
