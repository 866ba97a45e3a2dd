"""Opening a campaign, with the offer of a backup if its file is lost."""

from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtWidgets import QWidget

from gmdesk.campaign.campaign import Campaign
from gmdesk.core.game import AnyGame
from gmdesk.store.backups import backups_for_lost
from gmdesk.store.copying import EarlyCopy, copy_of
from gmdesk.store.header import LostFileError
from gmdesk.ui.base.later import later
from gmdesk.ui.safety.restore import offer_backup


def open_campaign(
    window: QWidget,
    path: Path,
    games: Mapping[str, AnyGame],
    then: Callable[[Campaign], None],
    begun: EarlyCopy | None = None,
) -> None:
    """Open a campaign and pass it on. A UserError that is raised is shown by the window."""
    try:
        campaign = Campaign.from_copy(path, begun.result() if begun else copy_of(path), games)
    except LostFileError as error:
        found = backups_for_lost(path)
        if not found:
            raise
        offer = offer_backup(window, path, found, games, str(error), then)
        later(offer, offer.open).start()  # at launch, the window has yet to show
    else:
        then(campaign)
