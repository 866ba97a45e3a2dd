"""The menus of a fight: everything that can be done to one combatant, or to the whole fight."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import partial

from gmdesk.campaign.play import attempts
from gmdesk.core.play.actions import ACTOR, TARGET, ActionKey, Scope
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.widgets.basics import MenuItem

_COMMONEST = (ActionKey.DAMAGE, ActionKey.HEAL, ActionKey.CONDITION)
_FOR_CONDITIONS = (ActionKey.END_CONDITION, ActionKey.SECRET)
_FOR_MONSTERS = (ActionKey.HIDE, ActionKey.RENAME, ActionKey.KEEP, ActionKey.BEFRIEND)
_TURN_ORDER = (ActionKey.ACT_NOW, ActionKey.MOVE_UP, ActionKey.MOVE_DOWN, ActionKey.SET_INITIATIVE)
_LEAVING = (
    ActionKey.SURRENDER,
    ActionKey.FLEE,
    ActionKey.SIDES,
    ActionKey.BEFRIEND,
    ActionKey.REMOVE,
)


def combatant_menu(desk: Desk, combatant_id: str) -> list[MenuItem]:
    """All that one combatant can do or have done to it, for a right click on its row or token."""
    stage = desk.stage
    who, active = stage.find(combatant_id), stage.active
    if who is None:
        return []
    scopes = (Scope.COMBATANT, Scope.SELECTION) if who in stage.fight.turn_order else ()
    possible = _keys(desk, Scope.CREATURE, *scopes)
    if not who.conditions:
        possible = [key for key in possible if key not in _FOR_CONDITIONS]
    if who.is_member:
        possible = [key for key in possible if key not in _FOR_MONSTERS]

    def done_to_it(keys: Iterable[StrEnum]) -> list[MenuItem]:
        answers = {ACTOR: who.id, TARGET: who.id}
        return _items(desk, (key for key in keys if key in possible), answers)

    attacked: list[MenuItem] = []
    if active is not None and active is not who and ActionKey.ATTACK in desk.commands.all:
        attack = partial(desk.perform, ActionKey.ATTACK, {ACTOR: active.id, TARGET: who.id})
        attacked = [(f"{active.name} attacks {who.name}", attack), None]
    first = (*_COMMONEST, ActionKey.END_CONDITION, ActionKey.HIDE)
    others = (key for key in possible if key not in (*first, *_TURN_ORDER, *_LEAVING))
    return [
        *attacked,
        *done_to_it(first),
        None,
        (f"{who.name} acts", _items(desk, _keys(desk, Scope.TURN), {ACTOR: who.id})),
        ("Turn order", done_to_it(_TURN_ORDER)),
        ("Leave or change sides", done_to_it(_LEAVING)),
        ("Other", done_to_it(others)),
    ]


def more_menu(desk: Desk, combatant_id: str, first: Iterable[StrEnum]) -> list[MenuItem]:
    """What has no button: these actions, and those of a combatant, the party and the fight."""
    who = desk.stage.find(combatant_id)
    others = _items(desk, _keys(desk, Scope.FIGHT if desk.stage.fight_record else Scope.START))
    usual, title = _items(desk, first), "The fight" if desk.stage.fight_record else "Start a fight"
    return [
        *usual,
        None,
        (who.name if who else "", combatant_menu(desk, combatant_id)),
        ("The whole party", _items(desk, _keys(desk, Scope.PARTY))),
        *([(title, others)] if usual else [None, *others]),
    ]


def _keys(desk: Desk, *scopes: Scope) -> list[StrEnum]:
    return [key for key, each in attempts.actions_of(desk.game).items() if each.scope in scopes]


def _items(
    desk: Desk, keys: Iterable[StrEnum], answers: Mapping[str, str] | None = None
) -> list[MenuItem]:
    """A menu item for each action, with its shortcut."""
    commands = desk.commands
    return [
        (f"{commands.all[key].label}\t{commands.keys(key)}", partial(desk.perform, key, answers))
        for key in keys
    ]
