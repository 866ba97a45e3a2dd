"""The three ways in which the GM gives a picture: choosing its file, dropping it, or pasting it."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer, QEvent, QIODevice, QMimeData, QObject, Qt, Signal
from PySide6.QtGui import QDropEvent, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QFileDialog, QWidget

from gmdesk.core import limits
from gmdesk.core.errors import UserError
from gmdesk.core.pictures import SUFFIXES
from gmdesk.ui.base import prefs

Take = Callable[[bytes], object]  # is given a picture file's content
_PATTERNS = " ".join(f"*{suffix}" for suffix in SUFFIXES)
_FOLDER = "picture folder"
DRAGGING = (QEvent.Type.DragEnter, QEvent.Type.DragMove, QEvent.Type.Drop)
_QUICK_PNG = 80  # Qt's "quality", which for a PNG only trades size for speed


def choose_picture(parent: QWidget, take: Take) -> None:
    def chosen(name: str) -> None:
        prefs.remember(_FOLDER, str(Path(name).parent))
        take(_content_of(Path(name)))

    dialog = QFileDialog(parent, "Choose a picture", prefs.recall(_FOLDER, ""))
    dialog.setNameFilter(f"Pictures ({_PATTERNS})")
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.accepted.connect(lambda: chosen(dialog.selectedFiles()[0]))
    dialog.open()


def paste_picture(take: Take) -> None:
    copied = QGuiApplication.clipboard().mimeData()
    if not (copied and has_picture(copied)):
        raise UserError("Copy a picture, or its file, first.")
    take(picture_in(copied))


def has_picture(data: QMimeData) -> bool:
    """Whether it is a picture or its file. Cells copied from a spreadsheet are text, not one."""
    is_text = data.hasText() and not data.hasUrls()
    return _file_in(data) is not None or (data.hasImage() and not is_text)


def picture_in(data: QMimeData) -> bytes:
    if path := _file_in(data):
        return _content_of(path)
    file = QBuffer()
    file.open(QIODevice.OpenModeFlag.WriteOnly)
    data.imageData().save(file, "PNG", _QUICK_PNG)
    return bytes(file.data().data())


def _file_in(data: QMimeData) -> Path | None:
    paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
    return paths[0] if len(paths) == 1 and paths[0].suffix.lower() in SUFFIXES else None


def _content_of(path: Path) -> bytes:
    """A file's bytes, or just enough of them to show that it is too large."""
    try:
        with path.open("rb") as file:
            return file.read(limits.PICTURE_BYTES + 1)
    except OSError as error:
        raise UserError(f"{path.name} could not be opened ({error.strerror}).") from error


class PictureCatcher(QObject):
    """Takes the pictures that are dropped on some widgets, or pasted while one has the focus."""

    _caught = Signal(object)

    def __init__(self, take: Take, *widgets: QWidget) -> None:
        super().__init__(widgets[0])
        self._take = take
        # Queued, so that the program that it was dragged from is not kept waiting.
        self._caught.connect(self._hand_over, Qt.ConnectionType.QueuedConnection)
        for widget in widgets:
            widget.setAcceptDrops(True)
            widget.installEventFilter(self)

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QDropEvent) and event.type() in DRAGGING:
            data = event.mimeData()
        elif isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Paste):
            data = QGuiApplication.clipboard().mimeData()
        else:
            return False
        if not (data and has_picture(data)):
            return False
        if isinstance(event, QDropEvent):
            event.setDropAction(Qt.DropAction.CopyAction)  # a move would delete the original
        event.accept()
        if event.type() in (QEvent.Type.Drop, QEvent.Type.KeyPress):
            self._caught.emit(_file_in(data) or picture_in(data))
        return True

    def _hand_over(self, caught: Path | bytes) -> None:
        self._take(_content_of(caught) if isinstance(caught, Path) else caught)
