"""The builder's commands. Each goes to the Encounters pane first."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from gmdesk.ui.base.commands import Command
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.encounters.pane import EncountersPane

if TYPE_CHECKING:
    pass

Verb = Callable[["EncountersPane"], object]
_VERBS: tuple[tuple[str, str, str, Verb], ...] = (
    ("new-encounter", "New encounter", "", lambda pane: pane.create_new()),
    ("balance", "Balance an encounter…", "Ctrl+L", lambda pane: pane.side.balance()),
    ("harder", "Make the encounter harder", "Ctrl+]", lambda pane: pane.side.shift(1)),
    ("easier", "Make the encounter easier", "Ctrl+[", lambda pane: pane.side.shift(-1)),
    ("forecast-run", "Forecast a run of encounters…", "", lambda pane: pane.side.forecast_run()),
)


def commands(desk: Desk) -> list[Command]:
    return [
        Command(key, label, partial(_in_builder, desk, verb), "Table", shortcut, 60)
        for key, label, shortcut, verb in _VERBS
    ]


def _in_builder(desk: Desk, verb: Verb) -> None:
    from gmdesk.ui.encounters.pane import EncountersPane

    desk.show_pane("encounters")
    panes: Iterable[EncountersPane] = desk.window.findChildren(EncountersPane)
    verb(next(pane for pane in panes if pane.desk is desk))
