"""The command of the Maps pane."""

from functools import partial

from gmdesk.ui.base.commands import Command
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.requests import PlayOnMap


def commands(desk: Desk) -> list[Command]:
    return [Command("play-map", "Play on the map", partial(desk.ask, PlayOnMap()), "Campaign")]
