"""Actions are records. Menus, shortcuts, buttons and the palette are all made from them."""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import Any

from msgspec import Struct

from gmdesk.core.records import Kind

ACTOR = "actor"  # the key of the answer that says who acts
TIME_LEFT = "time left"  # the key of the memo that holds the seconds which a save broke into


class Scope(Enum):
    """Where an action is offered."""

    TURN = auto()  # what a combatant does, in or out of turn
    COMBATANT = auto()  # done to one combatant of the running fight
    SELECTION = auto()  # done at once to the selected combatant
    FIGHT = auto()  # done to the running fight
    START = auto()  # starts or resumes a fight
    CREATURE = auto()  # done by or to anyone present, in or between fights
    CHARACTER = auto()  # done to one PC's record
    PARTY = auto()  # done to the table as a whole
    ENTRY = auto()  # uses a record of the action's `subject` kind
    HIDDEN = auto()  # reached only through an offer, or by a pane that has the answers


class Action(Struct, frozen=True):
    """`run` takes a Stage, asks it for what it needs, and changes it."""

    key: str
    label: str
    run: Callable[[Any], None]
    scope: Scope
    shortcut: str = ""
    subject: Kind | None = None  # the answer under this kind's name is the record's id
    rolls_itself: bool = False  # its dice are rolled for review, not asked for


class Offer(Struct, frozen=True):
    """An action with some answers already given: a weapon's button, or a roll that is due."""

    action: str
    answers: Mapping[str, str] = {}
    label: str = ""
    detail: str = ""
    spent: bool = False  # it has no uses left, or is ticked off for this turn
