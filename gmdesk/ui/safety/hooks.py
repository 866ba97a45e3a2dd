"""Where the window hands over to this package."""

from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtWidgets import QWidget

from gmdesk.campaign.campaign import Campaign
from gmdesk.core.game import Game
from gmdesk.ui.desk import Desk


def open_campaign(
    window: QWidget, path: Path, games: Mapping[str, Game], then: Callable[[Campaign], None]
) -> None:
    """Open a campaign and pass it on. A UserError that is raised is shown by the window."""
    then(Campaign.open(path, games))


def may_leave(desk: Desk) -> bool:
    return True


def report_bug(window: QWidget, error: BaseException) -> None:
    """Any exception but a UserError that leaves a handler comes here."""
    raise error
