"""The commands of the players' display and of the grid. Neither loads until it is wanted."""

from functools import partial
from types import ModuleType

from gmdesk.campaign.play import attempts
from gmdesk.core.play.actions import ActionKey
from gmdesk.ui.base.commands import Command
from gmdesk.ui.base.desk import Desk


def commands(desk: Desk) -> list[Command]:
    display = [
        ("display", "Players' display", lambda: _controls().open_or_adjust(desk), "F8"),
        ("show-handout", "Show the players a note", lambda: _controls().show_handout(desk), "F7"),
        ("blank", "Blank the players' display", lambda: _controls().toggle_blank(desk), "F9"),
        ("display-off", "Close the players' display", lambda: _controls().close(desk), "Shift+F8"),
    ]
    return [
        *(Command(key, label, run, "View", keys) for key, label, run, keys in display),
        Command("grid", "Grid on or off", partial(_toggle_grid, desk), "Combat", "Ctrl+G", 40),
        Command("move-token", "Move on the grid", partial(_move_token, desk), "Combat", "G", 40),
    ]


def _controls() -> ModuleType:
    from gmdesk.ui.display import controls

    return controls


def _toggle_grid(desk: Desk) -> None:
    """Not through the console, so that whatever it is asking carries on."""
    from gmdesk.ui.shell.features import COMBAT

    attempts.perform(desk.campaign, ActionKey.TOGGLE_GRID)
    desk.show_pane(COMBAT)


def _move_token(desk: Desk) -> None:
    from gmdesk.ui.grid.panel import move_by_keys

    move_by_keys(desk)
