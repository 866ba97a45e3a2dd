"""The entry point. It assembles the parts, and imports Qt only to open a window."""

import gc
import sys
from collections.abc import Sequence
from pathlib import Path

from gmdesk.cli.output import warn
from gmdesk.core.errors import UserError

_COMMANDS = ("new", "import", "export", "print", "forecast")


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (len(words) == 1 and words[0] not in _COMMANDS and words[0][:1] != "-"):
        return _open_window(Path(words[0]) if words else None)
    from gmdesk.cli.parser import parse

    try:
        given = parse(words)
        given.run(given)
    except UserError as error:
        warn(str(error))
        return 1
    return 0


def _open_window(path: Path | None) -> int:
    gc.disable()  # nothing that start-up makes is garbage; `run` turns it on again
    import gmdesk.store.file  # noqa: F401 - start-up is quicker with sqlmodel loaded before Qt
    from gmdesk.games import GAMES
    from gmdesk.ui.app import run

    return run(GAMES, path)
