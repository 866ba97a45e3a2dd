"""The commands of any open campaign: history, finding, settings, and every action of its game."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt

from gmdesk.campaign.play import attempts
from gmdesk.core.play.actions import ActionKey, AnyAction, Scope
from gmdesk.core.records.kinds import Kind
from gmdesk.ui.base.commands import Command
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.names import CommandKey
from gmdesk.ui.base.pane import Pane
from gmdesk.ui.base.requests import ToggleOdds
from gmdesk.ui.console import due
from gmdesk.ui.shell.palette import Palette
from gmdesk.ui.shell.settings import SettingsDialog
from gmdesk.ui.shell.shortcuts import ShortcutSheet

Showing = Callable[[], Pane]  # gives the pane that is showing

_PLACES = {
    Scope.PARTY: ("Party", 10),
    Scope.CHARACTER: ("Party > One character", 20),
    Scope.ENTRY: ("Party > Traps, gear and tables", 20),
    Scope.START: ("Fight > Start, or bring in more", 10),
    Scope.TURN: ("Fight", 20),
    Scope.CREATURE: ("Fight > Damage and conditions", 20),
    Scope.COMBATANT: ("Fight > One creature", 20),
    Scope.SELECTION: ("Fight > One creature", 20),
    Scope.FIGHT: ("Fight", 25),
}


def standard_commands(desk: Desk, showing: Showing) -> list[Command]:
    actions = attempts.actions_of(desk.game).values()
    return [
        *_edit_commands(desk, showing),
        *_table_commands(desk, showing),
        Command("shortcuts", "Shortcuts…", lambda: ShortcutSheet(desk).open(), "Help", "F1", 10),
        *(_command(desk, each) for each in actions if each.scope in _PLACES),
    ]


def _edit_commands(desk: Desk, showing: Showing) -> list[Command]:
    def find_anything() -> None:
        Palette(desk).open()

    def search_here() -> None:
        if field := showing().search_field():
            field.setFocus(Qt.FocusReason.ShortcutFocusReason)
        else:
            find_anything()

    def roll(kind: Kind) -> None:
        desk.show(kind, "")
        showing().roll_new()

    def settings() -> None:
        SettingsDialog(desk).open()

    campaign, catalogs = desk.campaign, desk.game.catalogs
    return [
        Command(CommandKey.UNDO, "Undo", campaign.undo, "Edit", "Ctrl+Z", 10),
        Command(CommandKey.REDO, "Redo", campaign.redo, "Edit", "Ctrl+Shift+Z", 10, "Ctrl+Y"),
        Command(CommandKey.PALETTE, "Find anything…", find_anything, "Edit", "Ctrl+K", 20),
        Command("find-here", "Search this pane", search_here, "Edit", "Ctrl+F", 20),
        Command(
            CommandKey.NEW,
            "New entry in this pane",
            lambda: showing().create_new(),
            "Edit",
            "Ctrl+N",
            30,
        ),
        *(
            Command(
                f"new-{kind}",
                f"New {each.singular.lower()}",
                partial(desk.create, kind),
                "Edit > New",
                group=30,
            )
            for kind, each in catalogs.items()
        ),
        *(
            Command(f"roll-{kind}", f"Roll {each.one}", partial(roll, kind), "Edit", group=40)
            for kind, each in catalogs.items()
            if each.random
        ),
        Command(CommandKey.SETTINGS, "Settings and house rules…", settings, "Edit", "Ctrl+,", 90),
    ]


def _table_commands(desk: Desk, showing: Showing) -> list[Command]:
    def start() -> None:
        """Start the encounter at hand. Where there is none, the action asks which."""
        encounter = showing().encounter_at_hand()
        desk.perform(ActionKey.START, {Kind.ENCOUNTER: encounter} if encounter else {})

    settle, waive = partial(due.settle, desk, 0), partial(due.settle, desk, 1)
    odds = partial(desk.ask, ToggleOdds())
    return [
        Command(
            CommandKey.SETTLE_DUE, "Make the roll that is waiting", settle, "Party", "Ctrl+D", 40
        ),
        Command(
            CommandKey.WAIVE_DUE,
            "Skip the roll that is waiting",
            waive,
            "Party",
            "Ctrl+Shift+D",
            40,
        ),
        Command(CommandKey.START_SELECTED, "Start this encounter", start, "Fight", "F5", 10),
        Command(CommandKey.ODDS, "Forecast the rest of this fight", odds, "Fight", "Shift+O", 30),
    ]


def _command(desk: Desk, action: AnyAction) -> Command:
    menu, group = _PLACES[action.scope]
    run = partial(desk.perform, action.key)
    return Command(action.key, action.label, run, menu, action.shortcut, group)
