"""The commands' arguments."""

from argparse import ArgumentParser, Namespace
from typing import NoReturn

from gmdesk import VERSION
from gmdesk.cli import forecast, new, paper, roll, transfer
from gmdesk.core.errors import UserError
from gmdesk.store.folders import APP


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message}; see {self.prog} --help.")


def parse(words: list[str]) -> Namespace:
    parser = _Parser(
        prog=APP,
        usage="gmdesk [CAMPAIGN] | gmdesk COMMAND ...",
        description="With no command, opens the window, on CAMPAIGN if one is named.",
    )
    parser.add_argument("--version", action="version", version=f"{APP} {VERSION}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", prog=APP, required=True)
    for module in (new, transfer, paper, forecast, roll):
        module.add_commands(commands)
    return parser.parse_args(words)
