"""Where gmdesk keeps things on this platform. GMDESK_HOME puts them all under one folder."""

import os
from pathlib import Path

import platformdirs

APP = "gmdesk"


def _folder(name: str, usual: Path) -> Path:
    home = os.environ.get("GMDESK_HOME")
    return Path(home, name) if home else usual


def settings_folder() -> Path:
    return _folder("settings", platformdirs.user_config_path(APP, appauthor=False))


def data_folder() -> Path:
    return _folder("data", platformdirs.user_data_path(APP, appauthor=False))


def log_folder() -> Path:
    return _folder("logs", platformdirs.user_log_path(APP, appauthor=False))


def campaigns_folder() -> Path:
    return _folder("campaigns", platformdirs.user_documents_path() / APP)
