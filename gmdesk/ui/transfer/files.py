"""Asking which file to read or write, in the folder that was last used."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from gmdesk.exchange import export
from gmdesk.ui import prefs
from gmdesk.ui.desk import Desk

_FOLDER = "transfer folder"
_READABLE = "Spreadsheets, text and JSON (*.csv *.tsv *.xlsx *.txt *.md *.json);;All files (*)"
_NOT_IN_A_NAME = re.compile(r'[\\/:*?"<>|\x00-\x1f]+')


def _folder(desk: Desk) -> Path:
    return Path(prefs.recall(_FOLDER, "") or desk.campaign.path.parent)


def file_to_read(parent: QWidget, desk: Desk) -> Path | None:
    chosen, _ = QFileDialog.getOpenFileName(parent, "Import", str(_folder(desk)), _READABLE)
    if chosen:
        prefs.remember(_FOLDER, str(Path(chosen).parent))
    return Path(chosen) if chosen else None


def save_as(
    parent: QWidget, desk: Desk, name: str, form: str, content: Callable[[], bytes]
) -> str | None:
    """Gives a sentence that says what was saved, or None if the GM thought better of it."""
    offered = _folder(desk) / f"{_NOT_IN_A_NAME.sub(' ', name).strip()}.{form}"
    chosen, _ = QFileDialog.getSaveFileName(
        parent, "Save", str(offered), f"{form.upper()} (*.{form})"
    )
    if not chosen:
        return None
    path, made = Path(chosen), content()
    export.save(path, made, desk.campaign.path)
    prefs.remember(_FOLDER, str(path.parent))
    return " ".join([f"Saved {path.name}.", *export.cautions(desk.campaign, made)])
