"""gmdesk print"""

from argparse import Namespace
from pathlib import Path
from typing import Any

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.saving import save_file
from gmdesk.cli.output import warn
from gmdesk.cli.reading import add_campaign, reading
from gmdesk.core.errors import UserError
from gmdesk.printing.jobs import JOBS
from gmdesk.printing.paper import PAPERS, usual_paper
from gmdesk.printing.parts import Document
from gmdesk.printing.pdf import Typesetting

_JOBS = (
    "sheets",
    "blank",
    "cards",
    "screen",
    "pack",
    "summary",
    "encounter",
    "handout",
    "rules",
    "maps",
    "tokens",
)


def add_commands(commands: Any) -> None:
    parser = commands.add_parser("print", help="write sheets, cards or a session pack as a PDF")
    add_campaign(parser)
    parser.add_argument("what", choices=_JOBS, help="what to print")
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="FILE.pdf", help="the file to write"
    )
    parser.add_argument(
        "--paper", type=str.lower, choices=PAPERS, help="by default, your country's"
    )
    parser.add_argument(
        "--only",
        action="append",
        default=[],
        metavar="NAME",
        help="only this character, card, encounter, handout, map or plan; can be repeated",
    )
    parser.add_argument("--fresh", action="store_true", help="sheets without wounds or spent uses")
    parser.add_argument("--players", action="store_true", help="maps as the players know them")
    parser.add_argument("--tiles", action="store_true", help="maps at one inch to a square")
    parser.set_defaults(run=_print)


def _print(given: Namespace) -> None:
    with reading(given.campaign) as campaign:
        document = _document(campaign, given)
    typeset = Typesetting(document, given.paper or usual_paper()).finish()
    save_file(given.output, typeset.pdf)
    if typeset.warning:
        warn(typeset.warning)


def _document(campaign: Campaign, given: Namespace) -> Document:
    if (given.players or given.tiles) and given.what != "maps":
        raise UserError("--players and --tiles are only for printing maps.")
    job = JOBS["players-maps" if given.players else given.what]
    try:
        chosen = job.named(campaign, given.only)
        warn(*job.remarks(campaign, chosen))
        return job.document(campaign, chosen, given.fresh, given.tiles)
    except UserError as error:
        raise UserError(f"{given.campaign}: {error}") from error
