"""The commands' arguments."""

from argparse import ArgumentParser, Namespace
from importlib import import_module
from typing import NoReturn

from gmdesk import VERSION
from gmdesk.core.errors import UserError
from gmdesk.store.folders import APP

# Each command, and the module whose `add_commands` declares it. Only the one that is run loads.
COMMANDS = {
    "new": "gmdesk.cli.new",
    "import": "gmdesk.cli.transfer",
    "export": "gmdesk.cli.transfer",
    "print": "gmdesk.cli.paper",
    "forecast": "gmdesk.cli.forecast",
    "roll": "gmdesk.cli.roll",
}


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message}; see {self.prog} --help.")


def parse(words: list[str]) -> Namespace:
    parser = _Parser(
        prog=APP,
        usage="gmdesk [CAMPAIGN] | gmdesk COMMAND ...",
        description="With no command, opens the window, on the CAMPAIGN file if one is named.",
        epilog="For a command's own options: gmdesk COMMAND --help",
    )
    parser.add_argument("--version", action="version", version=f"{APP} {VERSION}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", prog=APP, required=True)
    named = COMMANDS.get(words[0])
    for module in [named] if named else dict.fromkeys(COMMANDS.values()):
        import_module(module).add_commands(commands)
    return parser.parse_args(words)
