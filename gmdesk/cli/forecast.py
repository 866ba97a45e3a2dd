"""gmdesk forecast: its options."""

from typing import Any

from gmdesk.cli.forecasting import run
from gmdesk.cli.reading import add_campaign


def add_commands(commands: Any) -> None:
    parser = commands.add_parser("forecast", help="say how deadly a fight would be for the party")
    add = parser.add_argument
    add_campaign(parser)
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
    add("--fights", type=int, metavar="N", help="play exactly this many trial fights")
    add("--seed", type=int, default=0, metavar="N", help="another N gives other dice")
    add(
        "--tactics",
        default="default",
        metavar="NAME",
        help="default: each monster's own behaviour; scattered: enemies attack anyone; "
        "focused: they attack the weakest; basic: plain attacks only",
    )
    add("--fresh", action="store_true", help="start the party rested")
    add("--json", action="store_true", help="write the result as JSON, for other programs")
    parser.set_defaults(run=run)
