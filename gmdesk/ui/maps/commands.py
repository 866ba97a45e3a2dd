"""The commands of the Maps pane."""

from functools import partial

from gmdesk.campaign.play import positions
from gmdesk.campaign.play.actions import exploring
from gmdesk.core.records.kinds import Kind
from gmdesk.ui.base.commands import Command
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.requests import PlayOnMap


def commands(desk: Desk) -> list[Command]:
    leave = partial(positions.play, desk.campaign, exploring.leave_map)
    return [
        Command("new-map", "New map", partial(desk.create, Kind.MAP), "Edit > New", "", 30),
        Command("play-map", "Play on the map", partial(desk.ask, PlayOnMap()), "Campaign"),
        Command("leave-map", "Leave the map", leave, "Campaign"),
    ]
