"""Naming a file, and asking where it goes."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget

_UNFIT = re.compile(r'[\\/:*?"<>|\x00-\x1f]')
# Windows keeps these names for devices, whatever follows a dot.
_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9¹²³]|conin\$|conout\$)(?= *(\.|$))", re.I)


def file_stem(name: str) -> str:
    """A name made fit for a file on every system."""
    stem = " ".join(_UNFIT.sub(" ", name).split())[:60].strip(" .") or "Untitled"
    if device := _DEVICE.match(stem):
        return f"{device[0]}_{stem[device.end() :]}"
    return stem


def ask_where_to_save(
    parent: QWidget, title: str, offered: Path, kind: str, then: Callable[[str], None]
) -> None:
    dialog = QFileDialog(parent, title, str(offered), f"{kind} (*{offered.suffix})")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(offered.suffix)
    dialog.accepted.connect(lambda: then(dialog.selectedFiles()[0]))
    dialog.open()
