"""gmdesk forecast: its options."""

from pathlib import Path
from typing import Any

from gmdesk.cli.forecasting import run


def add_commands(commands: Any) -> None:
    parser = commands.add_parser("forecast", help="play the party against a line-up many times")
    add = parser.add_argument
    add("campaign", type=Path, metavar="CAMPAIGN")
    add(
        "lineups",
        nargs="*",
        metavar="LINE-UP",
        help='such as "2 Orc Leader, 4 Goblin Warlock"; several are fought one after another',
    )
    add("--encounter", metavar="NAME", help="a prepared encounter, in place of a line-up")
    add("--plan", metavar="NAME", help="a night's plan: its fights, traps and rests in order")
    add("--distance", type=int, metavar="N", help="the squares between the sides at the start")
    add("--ambush", metavar="SIDE", help="party or enemies: the side that has a free round")
    add("--map", metavar="NAME", help="fight on this map")
    add("--party-at", metavar="SQUARE", help="where the party forms up on it, such as C4")
    add("--enemies-at", metavar="SQUARE", help="where its enemies do")
    add("--fights", type=int, metavar="N", help="play exactly this many")
    add("--seed", type=int, default=0, metavar="N")
    add(
        "--tactics",
        default="default",
        metavar="NAME",
        help="default for the behaviour as written, or scattered, focused or basic",
    )
    add("--fresh", action="store_true", help="start the party rested")
    add("--json", action="store_true")
    parser.set_defaults(run=run)
