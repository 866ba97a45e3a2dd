"""The commands of the players' display and of the grid. Neither loads until it is wanted."""

from functools import partial
from types import ModuleType

from gmdesk.campaign.play import attempts
from gmdesk.core.errors import UserError
from gmdesk.core.play.actions import ActionKey
from gmdesk.core.play.whereabouts import map_in_play
from gmdesk.ui.base.commands import Command
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.names import CommandKey, PaneKey
from gmdesk.ui.base.requests import FocusGrid


def commands(desk: Desk) -> list[Command]:
    display = [
        (CommandKey.DISPLAY, "Players' display", lambda: _controls().open_or_adjust(desk), "F8"),
        (
            CommandKey.SHOW_HANDOUT,
            "Show the players a note",
            lambda: _controls().show_handout(desk),
            "F7",
        ),
        ("blank", "Blank the players' display", lambda: _controls().toggle_blank(desk), "F9"),
        ("display-off", "Close the players' display", lambda: _controls().close(desk), "Shift+F8"),
    ]
    return [
        *(Command(key, label, run, "View", keys) for key, label, run, keys in display),
        Command(
            CommandKey.GRID, "Grid on or off", partial(_toggle_grid, desk), "Fight", "Ctrl+G", 40
        ),
        Command(
            "move-token", "Move on the map", partial(_move_token, desk), "Fight", "G", 40, "F6"
        ),
    ]


def _controls() -> ModuleType:
    from gmdesk.ui.display import controls

    return controls


def _toggle_grid(desk: Desk) -> None:
    """Turn the grid on or off, past the console, so that whatever that is asking carries on."""
    attempts.perform(desk.campaign, ActionKey.TOGGLE_GRID)
    desk.show_pane(PaneKey.COMBAT)


def _move_token(desk: Desk) -> None:
    if map_in_play(desk.stage) is None:
        desk.stage.require_fight()
        turn_on = desk.commands.hint(CommandKey.GRID)
        raise UserError(f"This fight has no grid. {turn_on} gives it one.")
    desk.ask(FocusGrid())
