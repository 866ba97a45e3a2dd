"""The names of the panes and of the commands. They are saved with the GM's preferences."""

from enum import StrEnum


class PaneKey(StrEnum):
    PARTY = "party"
    ENCOUNTERS = "encounters"
    COMBAT = "combat"
    BESTIARY = "bestiary"
    TRAPS = "traps"
    POISONS = "poisons"
    GEAR = "gear"
    PLANNER = "planner"
    RULES = "rules"
    MAPS = "maps"


class CommandKey(StrEnum):
    """The commands that code runs or mentions by name. An action's command has its `ActionKey`.

    A command that only one folder mentions can be named in an enum of that folder's own.
    """

    UNDO = "undo"
    REDO = "redo"
    PALETTE = "palette"
    NEW = "new"
    SETTINGS = "settings"
    RESTORE = "restore"
    IMPORT = "import"
    COPY_STAT_LINE = "copy-stat-line"
    PUT_IN_LIBRARY = "put-in-library"
    PRINT = "print"
    PRINT_SELECTED = "print-selected"
    PRINT_PACK = "print-pack"
    FROM_PAPER = "from-paper"
    SETTLE_DUE = "settle-due"
    WAIVE_DUE = "waive-due"
    START_SELECTED = "start-selected"
    BALANCE = "balance"
    HARDER = "harder"
    EASIER = "easier"
    ODDS = "odds"
    FIGHT_NOTES = "fight-notes"
    GRID = "grid"
    DISPLAY = "display"
    SHOW_HANDOUT = "show-handout"
