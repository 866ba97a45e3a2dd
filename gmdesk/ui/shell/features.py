"""The registry of panes, and of the folders that bring commands.

This file and each folder's `commands.py` are the window's lazy seam: they import a pane or a
dialog inside a function, so that it loads when it is first wanted.
"""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from gmdesk.core.game import AnyGame
from gmdesk.core.records.kinds import ITEM_KINDS, Kind, Trait, kinds_with
from gmdesk.ui.base.commands import Command
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.names import PaneKey
from gmdesk.ui.base.pane import Pane
from gmdesk.ui.display import commands as display
from gmdesk.ui.encounters import commands as encounters
from gmdesk.ui.library import commands as library
from gmdesk.ui.maps import commands as maps
from gmdesk.ui.paper import commands as paper
from gmdesk.ui.planner import commands as planner
from gmdesk.ui.safety import commands as safety
from gmdesk.ui.transfer import commands as transfer


class PaneEntry(Struct, frozen=True):
    key: PaneKey
    title: str
    icon: str
    make: Callable[[Desk], Pane]
    kinds: tuple[Kind, ...] = ()  # the records that it can reveal
    keys: str = ""  # its shortcut, if it is not among the first nine


def _party(desk: Desk) -> Pane:
    from gmdesk.ui.party.pane import PartyPane

    return PartyPane(desk)


def _encounters(desk: Desk) -> Pane:
    from gmdesk.ui.encounters.pane import EncountersPane

    return EncountersPane(desk)


def _combat(desk: Desk) -> Pane:
    from gmdesk.ui.combat.pane import CombatPane

    return CombatPane(desk)


def _reference(kinds: tuple[Kind, ...], icon: str, desk: Desk) -> Pane:
    from gmdesk.ui.reference.pane import ReferencePane

    return ReferencePane(desk, kinds, icon)


def _planner(desk: Desk) -> Pane:
    from gmdesk.ui.planner.pane import PlannerPane

    return PlannerPane(desk)


def _rules(desk: Desk) -> Pane:
    from gmdesk.ui.rules.pane import RulesPane

    return RulesPane(desk)


def _maps(desk: Desk) -> Pane:
    from gmdesk.ui.maps.pane import MapsPane

    return MapsPane(desk)


def panes_of(game: AnyGame) -> list[PaneEntry]:
    references = [
        PaneEntry(key, key.title(), icon, partial(_reference, kinds, icon), kinds)
        for key, icon, wanted in [
            (
                PaneKey.BESTIARY,
                "paw-print",
                (Kind.MONSTER, Kind.SPECIAL, Kind.CONDITION, Kind.TABLE),
            ),
            (PaneKey.TRAPS, "triangle-alert", (Kind.TRAP,)),
            (PaneKey.POISONS, "flask-conical", (Kind.POISON,)),
            (PaneKey.GEAR, "backpack", (*ITEM_KINDS, Kind.SHOP)),
        ]
        if (kinds := tuple(kind for kind in wanted if kind in game.catalogs))
    ]
    return [
        PaneEntry(
            PaneKey.PARTY, "Party", "users", _party, (Kind.CHARACTER, Kind.COMPANION, Kind.STASH)
        ),
        PaneEntry(
            PaneKey.ENCOUNTERS, "Encounters", "clipboard-list", _encounters, (Kind.ENCOUNTER,)
        ),
        PaneEntry(PaneKey.COMBAT, "Combat", "swords", _combat, (Kind.FIGHT,)),
        *references,
        PaneEntry(
            PaneKey.PLANNER,
            "Planner",
            "notebook-pen",
            _planner,
            kinds_with(Trait.WRITTEN),
        ),
        PaneEntry(PaneKey.RULES, "Rules", "book-open", _rules),
        PaneEntry(PaneKey.MAPS, "Maps", "map", _maps, (Kind.MAP,), "Ctrl+Shift+M"),
    ]


def feature_commands(desk: Desk) -> list[Command]:
    """Every folder's commands. It runs once per campaign, so a folder may start watching it."""
    parts = (safety, transfer, library, paper, encounters, planner, maps, display)
    return [command for part in parts for command in part.commands(desk)]
