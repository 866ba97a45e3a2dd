"""Asking which file to read or write, in the folder that was last used."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from gmdesk.campaign.saving import save_file
from gmdesk.core.text.file_names import file_stem
from gmdesk.exchange import export
from gmdesk.ui.base import prefs
from gmdesk.ui.base.desk import Desk

_FOLDER = "transfer folder"
_READABLE = (
    "Spreadsheets, text, pictures and maps (*.csv *.tsv *.xlsx *.txt *.md *.json *.yml *.yaml "
    "*.html *.png *.jpg *.jpeg *.webp *.gif *.dd2vtt *.df2vtt *.uvtt *.gmdesk);;All files (*)"
)


def _folder(desk: Desk) -> Path:
    return Path(prefs.recall(_FOLDER, "") or desk.campaign.path.parent)


def file_to_read(parent: QWidget, desk: Desk) -> Path | None:
    chosen, _ = QFileDialog.getOpenFileName(parent, "Import", str(_folder(desk)), _READABLE)
    if chosen:
        prefs.remember(_FOLDER, str(Path(chosen).parent))
    return Path(chosen) if chosen else None


def folder_chosen(parent: QWidget, desk: Desk, title: str) -> Path | None:
    chosen = QFileDialog.getExistingDirectory(parent, title, str(_folder(desk)))
    return Path(chosen) if chosen else None


def save_as(
    parent: QWidget, desk: Desk, name: str, form: str, content: Callable[[], bytes]
) -> str | None:
    """Gives a sentence that says what was saved, or None if the GM cancelled."""
    offered = _folder(desk) / f"{file_stem(name)}.{form}"
    chosen, _ = QFileDialog.getSaveFileName(
        parent, "Save", str(offered), f"{form.upper()} (*.{form})"
    )
    if not chosen:
        return None
    path, made = Path(chosen), content()
    save_file(path, made)
    prefs.remember(_FOLDER, str(path.parent))
    left_out = [str(each) for each in desk.campaign.unreadable.values()]
    return " ".join([f"Saved {path.name}.", *left_out, *export.cautions(made)])
