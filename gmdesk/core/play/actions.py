"""Actions are records. Menus, shortcuts, buttons and the palette are all made from them."""

from collections.abc import Callable, Mapping
from enum import Enum, StrEnum, auto
from typing import Any, Generic, TypeVar

from msgspec import Struct

from gmdesk.core.records.kinds import Kind

StageT = TypeVar("StageT", contravariant=True)

# The keys of the answers that say who acts, and on whom.
ACTOR, TARGET = "actor", "target"
SEVERAL = "several"  # the key of the switch that lets an action take several targets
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


class ActionKey(StrEnum):
    """The actions that the window knows of. A game names its others in an enum of its own.

    The values are saved with the GM's shortcuts, so they never change.
    """

    # Each game supplies these, and gets their usual buttons.
    ATTACK = "attack"
    POWER = "power"
    CHECK = "check"
    SAVE = "save"
    SPRING = "spring"
    POISON = "poison"
    REST = "rest"
    TREASURE = "treasure"
    # All games share the rest.
    USE = "use"
    GIVE = "give"
    STASH = "stash"
    UNSTASH = "unstash"
    BEFRIEND = "befriend"
    NEW_COMPANION = "make-companion"
    DAMAGE = "damage"
    HEAL = "heal"
    CONDITION = "condition"
    END_CONDITION = "end-condition"
    SECRET = "secret"
    CORRECT = "correct"
    HIDE = "hide"
    SIDES = "sides"
    SURRENDER = "surrender"
    FLEE = "flee"
    RENAME = "rename"
    KEEP = "keep"
    REMOVE = "remove"
    QUICK_FIGHT = "quick-fight"
    START = "start"
    TRY_OUT = "try-out"
    RESUME = "resume"
    REINFORCE = "reinforce"
    IMPROVISE = "improvise"
    ADD_MONSTER = "add-monster"
    SEND_PERSON = "send-person"
    WAVE = "wave"
    BRING_IN = "bring-in"
    PAUSE = "pause"
    END_FIGHT = "end-fight"
    FROM_PAPER = "tally"
    TOGGLE_GRID = "toggle-grid"
    GRID_SIZE = "grid-size"
    WALK = "walk"
    PASS_TIME = "pass-time"
    GO_ON = "go-on"
    NEW_DAY = "new-day"
    ROLL = "roll"
    HAND_OUT = "hand-out"
    REMIND = "remind"
    WHO_IS_HERE = "say-who-is-here"
    SWITCH_GROUPS = "switch-groups"
    REUNITE = "reunite"
    ROLL_TABLE = "roll-on-table"
    HAND_OUT_FIND = "hand-out-find"
    IMPROVISE_PERSON = "improvise-person"
    IMPROVISE_SHOP = "improvise-shop"
    SHOP_BUY = "buy-from-shop"
    SHOP_SELL = "sell-to-shop"
    WHOLE_TURN = "whole-turn"
    NEXT_TURN = "next-turn"
    DELAY = "delay"
    ACT_NOW = "act-now"
    MOVE_UP = "move-up"
    MOVE_DOWN = "move-down"
    SET_INITIATIVE = "set-initiative"
    INITIATIVE = "initiative"


class Action(Struct, Generic[StageT], frozen=True):
    """Something that the GM can do. `run` asks its stage for what it needs, and changes it."""

    key: StrEnum
    label: str
    run: Callable[[StageT], None]
    scope: Scope
    shortcut: str = ""
    subject: Kind | None = None  # the answer under this kind's name is the record's id
    rolls_itself: bool = False  # its dice are rolled for review, not asked for
    lists_rolls: bool = True  # or else the preview has only their outcome
    short_label: str = ""  # for its button in Combat, if its label is long


AnyAction = Action[Any]


class PresetAction(Struct, frozen=True):
    """An action with some answers already given: a weapon's button, or a roll that is due."""

    action: StrEnum
    answers: Mapping[str, str] = {}
    label: str = ""
    detail: str = ""
    spent: bool = False  # it has no uses left, or is ticked off for this turn
