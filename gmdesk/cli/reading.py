"""Opening a campaign for a command that only reads it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gmdesk.campaign.campaign import Campaign
from gmdesk.cli.output import warn
from gmdesk.games import GAMES


@contextmanager
def reading(path: Path) -> Iterator[Campaign]:
    """A window may have it open. Each record that was wanted and could not be read is named."""
    with Campaign.open(path, GAMES, read_only=True) as campaign:
        yield campaign
        warn(*(f"{path}: {each}" for each in campaign.unreadable.values()))
