"""What this computer remembers between runs, as opposed to what a campaign holds."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QSettings

from gmdesk.store.folders import settings_folder
from gmdesk.store.places import real_path

_RECENT_COUNT = 8


def _settings() -> QSettings:
    return QSettings(str(settings_folder() / "gmdesk.ini"), QSettings.Format.IniFormat)


def recall(key: str, default: Any) -> Any:
    """The value last remembered, as the type of the default."""
    return _settings().value(key, default, type(default))


def remember(key: str, value: object) -> None:
    settings = _settings()
    if value is None:
        settings.remove(key)
    elif not settings.contains(key) or recall(key, value) != value:  # a write waits for the disk
        settings.setValue(key, value)


def recent_campaigns() -> list[Path]:
    return [Path(each) for each in recall("recent", [])]


def note_recent(path: Path) -> None:
    paths = dict.fromkeys([real_path(path), *recent_campaigns()])
    remember("recent", [str(each) for each in paths][:_RECENT_COUNT])
