"""The commands of the GM's library."""

from functools import partial

from gmdesk.core.errors import UserError
from gmdesk.ui.base.commands import Command
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.names import CommandKey


def commands(desk: Desk) -> list[Command]:
    return [
        Command("take-from-library", "Take from my library…", partial(_take, desk), "File", "", 41),
        Command(
            CommandKey.PUT_IN_LIBRARY, "Put in my library", partial(_put, desk), "File", "", 41
        ),
    ]


def _take(desk: Desk) -> None:
    from gmdesk.ui.library.dialog import LibraryDialog

    LibraryDialog(desk).open()


def _put(desk: Desk) -> None:
    from gmdesk.exchange import library

    entry = desk.selection()
    if entry is None or not library.can_be_shelved(entry):
        raise UserError("Select a monster, an item, a special or a table of your own first.")
    desk.say(f"My library: {library.put(desk.campaign, [entry]).summary()}")
