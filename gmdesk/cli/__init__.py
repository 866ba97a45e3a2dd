"""The entry point. It assembles the parts, and imports Qt only to open a window."""

import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path

from gmdesk.cli import forecast, new, paper, transfer
from gmdesk.core.errors import UserError
from gmdesk.games import GAMES


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    parser = ArgumentParser(
        prog="gmdesk",
        usage="gmdesk [CAMPAIGN] | gmdesk COMMAND ...",
        description="With no command, opens the window, on CAMPAIGN if one is named.",
    )
    commands = parser.add_subparsers(title="commands", metavar="", prog="gmdesk")
    for module in (new, transfer, paper, forecast):
        module.add_commands(commands)
    if not words or (len(words) == 1 and words[0] not in commands.choices and words[0][:1] != "-"):
        return _open_window(Path(words[0]) if words else None)
    given = parser.parse_args(words)
    try:
        given.run(given)
    except UserError as error:
        print(f"gmdesk: {error}", file=sys.stderr)
        return 1
    return 0


def _open_window(path: Path | None) -> int:
    import gmdesk.store.file  # noqa: F401 - start-up is quicker with sqlmodel loaded before Qt
    from gmdesk.ui.app import run

    return run(GAMES, path)
