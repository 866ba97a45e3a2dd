"""Opening a campaign for a command, and naming whatever is wrong with it."""

from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.safety.backups import newer_backup
from gmdesk.cli.output import warn
from gmdesk.games import GAMES


def add_campaign(parser: ArgumentParser) -> None:
    parser.add_argument("campaign", type=Path, metavar="CAMPAIGN", help="its .gmdesk file")


@contextmanager
def reading(path: Path, read_only: bool = True) -> Iterator[Campaign]:
    """Open a campaign for a command, and name any damage at the end.

    A window may have it open too, if it is only read.
    """
    with Campaign.open(path, GAMES, read_only) as campaign:
        for _ in campaign.check_records():  # first, so as not to read back what the command writes
            pass
        try:
            yield campaign
        finally:  # damage may be why the command failed
            warn(*(f"{path}: {each}" for each in campaign.damage()))
            if newer := newer_backup(campaign):
                warn(f"{path} lacks steps that could not be saved. They are in {newer.path}.")
