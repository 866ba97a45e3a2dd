"""The commands of the Encounters pane. Each goes to that pane first."""

from functools import partial

from gmdesk.ui.base.commands import Command
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.names import CommandKey, PaneKey
from gmdesk.ui.base.requests import BalanceEncounter, ForecastRun, ShiftEncounter

_REQUESTS = (
    (CommandKey.BALANCE, "Balance an encounter…", "Ctrl+L", BalanceEncounter()),
    (CommandKey.HARDER, "Make the encounter harder", "Ctrl+]", ShiftEncounter(1)),
    (CommandKey.EASIER, "Make the encounter easier", "Ctrl+[", ShiftEncounter(-1)),
    ("forecast-run", "Forecast a run of encounters…", "", ForecastRun()),
)


def commands(desk: Desk) -> list[Command]:
    return [
        Command("new-encounter", "New encounter", partial(_new, desk), "Campaign", group=60),
        *(
            Command(key, label, partial(desk.ask, request), "Campaign", shortcut, 60)
            for key, label, shortcut, request in _REQUESTS
        ),
    ]


def _new(desk: Desk) -> None:
    desk.show_pane(PaneKey.ENCOUNTERS)
    desk.commands.run(CommandKey.NEW)
