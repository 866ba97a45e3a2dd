"""gmdesk forecast"""

import json
from argparse import Namespace
from pathlib import Path
from typing import Any

from msgspec import to_builtins

from gmdesk.campaign.lineups.lineup import lineup_text, read_lineup
from gmdesk.cli.output import say
from gmdesk.cli.reading import reading
from gmdesk.core.engine.dice import Roller
from gmdesk.core.errors import UserError
from gmdesk.core.game import AnyGame
from gmdesk.core.text.wording import listed
from gmdesk.forecast import wording
from gmdesk.forecast.matchup import BASIC, RANGE, party_against
from gmdesk.forecast.odds import Odds
from gmdesk.forecast.outlook import Forecast, final, forecast

_MOST_FIGHTS = 10_000_000


def add_commands(commands: Any) -> None:
    parser = commands.add_parser("forecast", help="play the party against a line-up many times")
    parser.add_argument("campaign", type=Path, metavar="CAMPAIGN")
    parser.add_argument(
        "lineups",
        nargs="+",
        metavar="LINE-UP",
        help='such as "2 Orc Leader, 4 Goblin Warlock"; several are fought one after another',
    )
    parser.add_argument("--fights", type=int, metavar="N", help="play exactly this many")
    parser.add_argument("--seed", type=int, default=0, metavar="N")
    parser.add_argument(
        "--tactics",
        default="default",
        metavar="NAME",
        help="scattered, focused, basic, or default for half each of the first two",
    )
    parser.add_argument("--fresh", action="store_true", help="start the party rested")
    parser.add_argument("--json", action="store_true")
    parser.set_defaults(run=_forecast)


def _forecast(given: Namespace) -> None:

    known = {"default": RANGE} | {name: (name,) for name in (*RANGE, BASIC)}
    with reading(given.campaign) as campaign:
        try:
            if given.tactics not in known:
                raise UserError(f"--tactics is {listed(known, 'or')}, not “{given.tactics}”.")
            if given.fights is not None and not 1 <= given.fights <= _MOST_FIGHTS:
                raise UserError(f"--fights is from 1 to {_MOST_FIGHTS:,}, not {given.fights:,}.")
            lineups = [read_lineup(campaign, line, Roller(given.seed)) for line in given.lineups]
            matchups = [party_against(campaign, lineup, given.fresh) for lineup in lineups]
        except UserError as error:
            raise UserError(f"{given.campaign}: {error}") from error
    outlooks = final(forecast(matchups, known[given.tactics], given.fights, given.seed))
    if given.json:
        documents = [_document(outlook) for outlook in outlooks]
        say(json.dumps(documents if len(documents) > 1 else documents[0], indent=2))
        return
    for lineup, outlook in zip(lineups, outlooks, strict=True):
        say(_report(campaign.game, lineup_text(lineup), outlook))
    say(outlooks[0].assumed)


def _numbers(odds: Odds) -> dict[str, Any]:
    numbers: dict[str, Any] = to_builtins(odds)
    return numbers


def _document(outlook: Forecast) -> dict[str, Any]:
    return _numbers(outlook.overall) | {
        "rating": outlook.verdict,
        "tactics": {name: _numbers(odds) for name, odds in outlook.by_tactics.items()},
        "warnings": outlook.warnings,
        "assumed": outlook.assumed,
    }


def _report(game: AnyGame, title: str, outlook: Forecast) -> str:

    lines = [
        f"{label:<12}{wording.chance_text(outlook, key)}"
        for key, label in wording.headings(game).items()
    ]
    lines += [wording.rounds_text(outlook), wording.risk_text(outlook), *outlook.warnings]
    return "\n  ".join([f"{title}: {outlook.verdict} ({wording.sample_text(outlook)})", *lines])
