"""gmdesk new"""

from argparse import Namespace
from pathlib import Path
from typing import Any

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.samples import create_sample
from gmdesk.games import GAMES


def add_commands(commands: Any) -> None:
    parser = commands.add_parser("new", help="make a campaign file; never overwrites")
    parser.add_argument("campaign", type=Path, metavar="CAMPAIGN", help="such as marsh.gmdesk")
    parser.add_argument("--game", choices=GAMES, required=True, help="the rules that it uses")
    parser.add_argument("--sample", action="store_true", help="start with the sample adventure")
    parser.set_defaults(run=_new)


def _new(given: Namespace) -> None:
    game = GAMES[given.game]
    create = create_sample if given.sample else Campaign.create
    create(given.campaign, game).close()
