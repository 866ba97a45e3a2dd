"""The entry point. It imports Qt only to open a window, and a command only to run it."""

import gc
import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from gmdesk.cli.output import stand_in_for_missing_streams, warn
from gmdesk.cli.parser import COMMANDS, parse
from gmdesk.core.errors import UserError


def main(arguments: Sequence[str] | None = None) -> int:
    stand_in_for_missing_streams()
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words:
        return _open_window(None)
    if len(words) == 1 and words[0] not in COMMANDS and not words[0].startswith("-"):
        return _open_window(Path(words[0]))
    try:
        given = _load_command(words)
        given.run(given)
    except UserError as error:
        warn(str(error))
        return 1
    return 0


def _load_command(words: list[str]) -> Namespace:
    """Parse the words, which imports their command, and keep the collector off those modules."""
    gc.disable()
    try:
        return parse(words)
    finally:
        gc.freeze()  # or they would be walked again and again, and once more at the exit
        gc.enable()


def _open_window(path: Path | None) -> int:
    gc.disable()  # it saves a tenth of start-up; `run` turns the collector on again
    from gmdesk.ui.head_start import head_start

    first = head_start(path)  # a large file is read while the rest is imported
    from gmdesk.games import GAMES
    from gmdesk.ui.app import run

    return run(GAMES, first)
