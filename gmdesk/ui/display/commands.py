"""The commands of the players' display and of the grid. Neither loads until it is wanted."""

from functools import partial

from gmdesk.campaign import play
from gmdesk.ui.commands import Command
from gmdesk.ui.desk import Desk


def commands(desk: Desk) -> list[Command]:
    return [
        Command("display", "Players' display", lambda: None, "View"),
        Command("grid", "Grid on or off", partial(_toggle_grid, desk), "Combat", "Ctrl+G", 40),
        Command("move-token", "Move on the grid", partial(_move_token, desk), "Combat", "G", 40),
    ]


def _toggle_grid(desk: Desk) -> None:
    """Not through the console, so that whatever it is asking carries on."""
    from gmdesk.ui.features import COMBAT

    play.perform(desk.campaign, "toggle-grid")
    desk.show_pane(COMBAT)


def _move_token(desk: Desk) -> None:
    from gmdesk.ui.grid.panel import move_by_keys

    move_by_keys(desk)
