"""gmdesk roll"""

from argparse import Namespace
from typing import Any

from gmdesk.campaign.tables.rolling import TableRoller, table_named
from gmdesk.cli.output import say, warn
from gmdesk.cli.reading import add_campaign, reading
from gmdesk.core.engine.dice import Roller
from gmdesk.core.engine.dice_text import read_dice
from gmdesk.core.errors import UserError
from gmdesk.core.game import CampaignView
from gmdesk.core.records.base import new_id
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.tables import RandomTable
from gmdesk.core.text.markup import with_plain_links
from gmdesk.core.text.names import find_named, nearest

_MOST_TIMES = 100_000
_MOST_GAPS_NAMED = 5


def add_commands(commands: Any) -> None:
    parser = commands.add_parser("roll", help="roll dice, or on a table; changes nothing")
    add_campaign(parser)
    parser.add_argument("what", metavar="DICE-OR-TABLE", help="such as 2d6+1, or a table's name")
    parser.add_argument("--times", type=int, default=1, metavar="N", help="roll this many times")
    parser.add_argument("--seed", type=int, metavar="N", help="the same N gives the same rolls")
    parser.set_defaults(run=_roll)


def _roll(given: Namespace) -> None:
    if not 1 <= given.times <= _MOST_TIMES:
        raise UserError(f"--times is from 1 to {_MOST_TIMES:,}.")
    dice = Roller(new_id() if given.seed is None else given.seed)
    with reading(given.campaign) as campaign:
        table = _table(campaign, given.what.strip())
        if table is None:
            rolled = read_dice(given.what)
            lines = [str(rolled.roll(dice)) for _ in range(given.times)]
        else:
            roller = TableRoller(campaign, dice)
            results = (with_plain_links(roller.result(table)) for _ in range(given.times))
            lines = [" ".join(result.split()) for result in results]
            warn(*list(roller.gaps)[:_MOST_GAPS_NAMED])
    say("\n".join(lines))


def _table(campaign: CampaignView, typed: str) -> RandomTable | None:
    """The table that is meant, or None if dice are."""
    table = table_named(campaign, typed)
    is_dice = not typed.strip("0123456789dDx%+-*\u00d7 ")
    if table or is_dice:
        return table
    tables: list[RandomTable] = campaign.usable(Kind.TABLE)
    if table := find_named(typed, tables):
        return table
    near = nearest(typed, (each.name for each in tables))
    ending = f"; did you mean {near}?" if near else "."
    raise UserError(f"“{typed[:40]}” is neither dice nor the name of a table{ending}")
