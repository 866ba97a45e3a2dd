"""The names of the planner's commands that its own pages run."""

from enum import StrEnum


class PlannerCommand(StrEnum):
    WHO_IS_HERE = "who-is-here"
    CALENDAR = "calendar"
    NEW_ADVENTURE = "new-adventure"
