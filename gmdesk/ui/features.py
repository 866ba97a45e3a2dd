"""The panes, and the parts that bring commands. A pane's module loads when it is first wanted."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from gmdesk.core.game import Game
from gmdesk.core.records import ITEM_KINDS, Kind
from gmdesk.ui.builder import commands as builder
from gmdesk.ui.commands import Command
from gmdesk.ui.desk import Desk
from gmdesk.ui.display import commands as display
from gmdesk.ui.pane import Pane
from gmdesk.ui.paper import commands as paper
from gmdesk.ui.planner import commands as planner
from gmdesk.ui.safety import commands as safety
from gmdesk.ui.transfer import commands as transfer

PARTY, COMBAT, PLANNER, RULES = "party", "combat", "planner", "rules"


class PaneEntry(Struct, frozen=True):
    key: str
    title: str
    icon: str
    make: Callable[[Desk], Pane]
    kinds: tuple[Kind, ...] = ()  # the records that it can reveal


def _roster(desk: Desk) -> Pane:
    from gmdesk.ui.roster.pane import RosterPane

    return RosterPane(desk)


def _builder(desk: Desk) -> Pane:
    from gmdesk.ui.builder.pane import BuilderPane

    return BuilderPane(desk)


def _tracker(desk: Desk) -> Pane:
    from gmdesk.ui.tracker.pane import TrackerPane

    return TrackerPane(desk)


def _reference(kinds: tuple[Kind, ...], icon: str, desk: Desk) -> Pane:
    from gmdesk.ui.reference.pane import ReferencePane

    return ReferencePane(desk, kinds, icon)


def _planner(desk: Desk) -> Pane:
    from gmdesk.ui.planner.pane import PlannerPane

    return PlannerPane(desk)


def _rules(desk: Desk) -> Pane:
    from gmdesk.ui.reference.rules import RulesPane

    return RulesPane(desk)


def panes_of(game: Game) -> list[PaneEntry]:
    references = [
        PaneEntry(title.lower(), title, icon, partial(_reference, kinds, icon), kinds)
        for title, icon, wanted in [
            ("Bestiary", "paw-print", (Kind.MONSTER,)),
            ("Traps", "triangle-alert", (Kind.TRAP,)),
            ("Poisons", "flask-conical", (Kind.POISON,)),
            ("Gear", "backpack", ITEM_KINDS),
        ]
        if (kinds := tuple(kind for kind in wanted if kind in game.catalogs))
    ]
    return [
        PaneEntry(PARTY, "Party", "users", _roster, (Kind.CHARACTER,)),
        PaneEntry("encounters", "Encounters", "clipboard-list", _builder, (Kind.ENCOUNTER,)),
        PaneEntry(COMBAT, "Combat", "swords", _tracker, (Kind.FIGHT,)),
        *references,
        PaneEntry(
            PLANNER, "Planner", "notebook-pen", _planner, (Kind.PLAN, Kind.NOTE, Kind.JOURNAL)
        ),
        PaneEntry(RULES, "Rules", "book-open", _rules),
    ]


def feature_commands(desk: Desk) -> list[Command]:
    """Called once for each campaign that opens, so a part may also start watching it here."""
    parts = (safety, transfer, paper, builder, planner, display)
    return [command for part in parts for command in part.commands(desk)]
