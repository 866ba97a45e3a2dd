"""The planner's commands."""

from functools import partial

from gmdesk.campaign.prep import journal
from gmdesk.core.records.kinds import Kind
from gmdesk.ui.base.commands import Command
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.names import CommandKey
from gmdesk.ui.base.requests import (
    AddScene,
    CarryOver,
    ForecastNight,
    NewAdventure,
    ShowLastTime,
    ToggleNotes,
)
from gmdesk.ui.planner.banners import PlannerBanners
from gmdesk.ui.planner.names import PlannerCommand


def commands(desk: Desk) -> list[Command]:
    desk.part(PlannerBanners)
    new_adventure, notes = partial(desk.ask, NewAdventure()), partial(desk.ask, ToggleNotes())
    return [
        Command("new-plan", "New plan", partial(desk.create, Kind.PLAN), "Edit > New", "", 30),
        Command(PlannerCommand.NEW_ADVENTURE, "New adventure", new_adventure, "Edit > New", "", 30),
        Command("new-scene", "Add a scene", partial(desk.ask, AddScene()), "Edit > New", "", 30),
        Command("new-note", "New note", partial(desk.create, Kind.NOTE), "Edit > New", "", 30),
        Command("last-time", "Last time", partial(desk.ask, ShowLastTime()), "Campaign"),
        Command(
            "journal",
            "Write in the journal or the recap",
            partial(desk.create, Kind.JOURNAL),
            "Campaign",
            "Ctrl+J",
        ),
        Command(
            "forecast-night", "Forecast the night…", partial(desk.ask, ForecastNight()), "Campaign"
        ),
        Command("end-night", "End the night", partial(_end_night, desk), "Campaign"),
        Command("carry-over", "Carry over the rest", partial(desk.ask, CarryOver()), "Campaign"),
        Command(PlannerCommand.WHO_IS_HERE, "Who is here…", partial(_who_is_here, desk), "Party"),
        Command(PlannerCommand.CALENDAR, "Calendar…", partial(_calendar, desk), "Campaign"),
        Command(CommandKey.FROM_PAPER, "Update from paper…", partial(_from_paper, desk), "Party"),
        Command("recap", "Export the journal…", partial(_recap, desk), "File"),
        Command(CommandKey.FIGHT_NOTES, "Scene and notes", notes, "Fight", "F4"),
    ]


def _end_night(desk: Desk) -> None:
    journal.end_night(desk.campaign)
    desk.ask(ShowLastTime())


def _who_is_here(desk: Desk) -> None:
    from gmdesk.ui.planner.who_is_here import WhoIsHere

    WhoIsHere(desk).open()


def _calendar(desk: Desk) -> None:
    from gmdesk.ui.planner.calendar_dialog import CalendarDialog

    CalendarDialog(desk).open()


def _from_paper(desk: Desk) -> None:
    from gmdesk.ui.planner.tally import ask_tally

    ask_tally(desk)


def _recap(desk: Desk) -> None:
    from gmdesk.ui.planner.journal_page import export_recap

    export_recap(desk)
