"""What one part of the window can ask of a pane, through `Desk.ask`.

The workspace shows the request's pane, and hands the request to its `serve`.
"""

from typing import ClassVar

from msgspec import Struct

from gmdesk.core.play.actions import PresetAction
from gmdesk.ui.base.names import PaneKey


class PaneRequest(Struct, frozen=True):
    pane: ClassVar[PaneKey]


class ShowRule(PaneRequest, frozen=True):
    pane = PaneKey.RULES
    title: str


class PerformInCombat(PaneRequest, frozen=True):
    pane = PaneKey.COMBAT
    preset: PresetAction


class ToggleOdds(PaneRequest, frozen=True):
    pane = PaneKey.COMBAT


class FocusGrid(PaneRequest, frozen=True):
    pane = PaneKey.COMBAT


class BalanceEncounter(PaneRequest, frozen=True):
    pane = PaneKey.ENCOUNTERS


class ShiftEncounter(PaneRequest, frozen=True):
    pane = PaneKey.ENCOUNTERS
    steps: int  # 1 is harder, and -1 easier


class ForecastRun(PaneRequest, frozen=True):
    pane = PaneKey.ENCOUNTERS


class ShowLastTime(PaneRequest, frozen=True):
    pane = PaneKey.PLANNER


class NewAdventure(PaneRequest, frozen=True):
    pane = PaneKey.PLANNER


class AddScene(PaneRequest, frozen=True):
    pane = PaneKey.PLANNER


class ForecastNight(PaneRequest, frozen=True):
    pane = PaneKey.PLANNER


class CarryOver(PaneRequest, frozen=True):
    pane = PaneKey.PLANNER


class ToggleNotes(PaneRequest, frozen=True):
    pane = PaneKey.COMBAT


class PlayOnMap(PaneRequest, frozen=True):
    pane = PaneKey.MAPS
