"""Files and text that are dragged onto a window, or pasted."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from shutil import rmtree

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt, Signal
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QWidget

from gmdesk.core.errors import UserError
from gmdesk.store.folders import data_folder
from gmdesk.store.whole_files import make_folder, write_whole
from gmdesk.ui.widgets.picture_picking import DRAGGING, has_picture, picture_in

_OWNER_ONLY = 0o600


def _paths(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def source_in(data: QMimeData | None) -> Path | str:
    """A file on this computer, or else text. A copied picture is given a file first."""
    if data and has_picture(data) and not _paths(data):
        return _file_for(picture_in(data))
    return _one(_paths(data), data.text()) if data else ""


def _file_for(picture: bytes) -> Path:
    """A file in place of the last pasted picture's, named so as not to pass for a new version."""
    folder = data_folder() / "pasted"
    rmtree(folder, ignore_errors=True)
    make_folder(folder)
    path = folder / f"Picture of {datetime.now().astimezone():%Y-%m-%d %H.%M.%S}.png"
    write_whole(path, picture, _OWNER_ONLY)
    return path


def _one(paths: list[Path], text: str) -> Path | str:
    if len(paths) > 1:
        raise UserError("Import one file at a time.")
    return paths[0] if paths else text


class Drops(QObject):
    _dropped = Signal(object, str)

    def __init__(self, target: QWidget, take: Callable[[Path | str], object]) -> None:
        super().__init__(target)
        self._target, self._take = target, take
        # Queued, so that the program that it was dragged from is not kept waiting.
        self._dropped.connect(self._take_drop, Qt.ConnectionType.QueuedConnection)
        target.setAcceptDrops(True)
        target.installEventFilter(self)

    def stop(self) -> None:
        self._target.setAcceptDrops(False)
        self._target.removeEventFilter(self)
        self.deleteLater()

    def _take_drop(self, paths: list[Path], text: str) -> None:
        self._take(_one(paths, text))

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if event.type() not in DRAGGING or not isinstance(event, QDropEvent):
            return False
        paths, text = _paths(event.mimeData()), event.mimeData().text()
        if event.source() is not None or not (paths or text):  # a drag within gmdesk is not one
            return False
        event.setDropAction(Qt.DropAction.CopyAction)  # never a move, which deletes the original
        event.accept()
        if event.type() == QEvent.Type.Drop:
            self._dropped.emit(paths, text)
        return True
