"""Naming a file, and asking where it goes."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget

_UNFIT = re.compile(r'[\\/:*?"<>|\x00-\x1f]')


def file_stem(name: str) -> str:
    """The name without what some platform forbids in a file's."""
    return " ".join(_UNFIT.sub(" ", name).split())[:60].strip(" .") or "Untitled"


def ask_where_to_save(
    parent: QWidget, title: str, offered: Path, kind: str, then: Callable[[str], None]
) -> None:
    dialog = QFileDialog(parent, title, str(offered), f"{kind} (*{offered.suffix})")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(offered.suffix)
    dialog.accepted.connect(lambda: then(dialog.selectedFiles()[0]))
    dialog.open()
