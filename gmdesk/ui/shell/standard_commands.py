"""The commands of any open campaign: history, finding, settings, and every action of its game."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from gmdesk.campaign.play import attempts
from gmdesk.core.play.actions import ActionKey, AnyAction, Scope
from gmdesk.core.records.kinds import Kind
from gmdesk.ui.base.commands import Command
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.pane import Pane
from gmdesk.ui.console import due
from gmdesk.ui.shell.features import COMBAT

if TYPE_CHECKING:
    from gmdesk.ui.shell.workspace import Workspace

_PLACES = {
    Scope.PARTY: ("Table", 10),
    Scope.CHARACTER: ("Table", 20),
    Scope.ENTRY: ("Use", 10),
    Scope.TURN: ("Combatant", 10),
    Scope.CREATURE: ("Combatant", 20),
    Scope.COMBATANT: ("Combatant", 30),
    Scope.SELECTION: ("Combatant", 40),
    Scope.START: ("Combat", 10),
    Scope.FIGHT: ("Combat", 20),
}


def standard_commands(workspace: "Workspace") -> list[Command]:
    desk = workspace.desk
    campaign, catalogs = desk.campaign, desk.game.catalogs
    return [
        Command("undo", "Undo", campaign.undo, "Edit", "Ctrl+Z", 10),
        Command("redo", "Redo", campaign.redo, "Edit", "Ctrl+Shift+Z", 10, "Ctrl+Y"),
        Command("palette", "Find anything…", partial(_palette, desk), "Edit", "Ctrl+K", 20),
        Command("find-here", "Search this pane", partial(_search, workspace), "Edit", "Ctrl+F", 20),
        Command(
            "new",
            "New here",
            lambda: workspace.pane(workspace.current).create_new(),
            "Edit",
            "Ctrl+N",
            30,
        ),
        *(
            Command(
                f"new-{kind}",
                f"New {each.singular.lower()}",
                partial(_new, workspace, kind),
                "Edit",
                "",
                30,
            )
            for kind, each in catalogs.items()
        ),
        *(
            Command(
                f"roll-{kind}", f"Roll {each.one}", partial(_roll, workspace, kind), "Edit", "", 40
            )
            for kind, each in catalogs.items()
            if each.random
        ),
        Command(
            "settings", "Settings and house rules…", partial(_settings, desk), "Edit", "Ctrl+,", 90
        ),
        Command(
            due.SETTLE, "Roll what is owed", partial(due.settle, desk, 0), "Table", "Ctrl+D", 40
        ),
        Command(
            due.WAIVE,
            "Waive what is owed",
            partial(due.settle, desk, 1),
            "Table",
            "Ctrl+Shift+D",
            40,
        ),
        Command(
            "start-selected", "Start this encounter", partial(_start, workspace), "Table", "F5", 60
        ),
        Command("odds", "Odds from here", partial(_odds, workspace), "Combat", "Shift+O", 30),
        Command("shortcuts", "Shortcuts…", partial(_shortcuts, desk), "Help", "F1", 10),
        *(
            _command(desk, each)
            for each in attempts.actions_of(desk.game).values()
            if each.scope in _PLACES
        ),
    ]


def _command(desk: Desk, action: AnyAction) -> Command:
    menu, group = _PLACES[action.scope]
    run = partial(desk.perform, action.key)
    return Command(action.key, action.label, run, menu, action.shortcut, group)


def _pane_for(workspace: "Workspace", kind: Kind) -> Pane:
    workspace.desk.show(kind, "")
    return workspace.pane(workspace.current)


def _new(workspace: "Workspace", kind: Kind) -> None:
    _pane_for(workspace, kind).create_new()


def _roll(workspace: "Workspace", kind: Kind) -> None:
    _pane_for(workspace, kind).roll_new()


def _start(workspace: "Workspace") -> None:
    """Where none is at hand, it asks which."""
    encounter = workspace.pane(workspace.current).encounter_at_hand()
    workspace.desk.perform(ActionKey.START, {Kind.ENCOUNTER: encounter} if encounter else {})


def _search(workspace: "Workspace") -> None:
    fields: Iterable[QLineEdit] = workspace.pane(workspace.current).findChildren(
        QLineEdit, "search"
    )
    field = next((each for each in fields if each.isVisible()), None)
    if field is None:
        _palette(workspace.desk)
    else:
        field.setFocus(Qt.FocusReason.ShortcutFocusReason)


def _odds(workspace: "Workspace") -> None:
    from gmdesk.ui.combat.pane import CombatPane

    tracker = workspace.show_pane(COMBAT)
    assert isinstance(tracker, CombatPane)
    tracker.toggle_odds()


def _palette(desk: Desk) -> None:
    from gmdesk.ui.shell.palette import Palette

    Palette(desk).open()


def _settings(desk: Desk) -> None:
    from gmdesk.ui.shell.settings import SettingsDialog

    SettingsDialog(desk).open()


def _shortcuts(desk: Desk) -> None:
    from gmdesk.ui.shell.shortcuts import ShortcutSheet

    ShortcutSheet(desk).open()
