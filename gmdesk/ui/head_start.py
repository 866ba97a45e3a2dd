"""Which campaign the window opens on, and starting on its file before the window has loaded."""

from pathlib import Path

from gmdesk.store.copying import EarlyCopy
from gmdesk.ui.base import prefs


def head_start(path: Path | None) -> EarlyCopy | None:
    """Begin to copy the campaign that is named, or else the one that was last open."""
    last = prefs.recall("open", "")
    return EarlyCopy(path or Path(last)) if path or last else None
