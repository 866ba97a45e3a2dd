"""A turn's ticks: a move, a secondary action, and an attack with each weapon."""

from gmdesk.games.stripped_down.engine.attack import Attack
from gmdesk.games.stripped_down.engine.fighter import Fighter

MOVE, SECONDARY = "move", "secondary"
_WHOLE_ATTACK = 99  # shots that stand for a weapon's attack given up


def last_mode(who: Fighter, hand: int) -> Attack:
    modes = who.hands()[hand]
    return modes[min(who.ticks.get(f"mode {hand}", 0), len(modes) - 1)]


def _shots_key(attack: Attack) -> str:
    return f"shots {attack.key if attack.thrown else attack.hand}"


def shots_left(who: Fighter, attack: Attack) -> int:
    fired = who.ticks.get(_shots_key(attack), 0)
    return 0 if fired and _changes_mode(who, attack) else max(0, attack.shots - fired)


def starts_a_throw(who: Fighter, attack: Attack) -> bool:
    """Whether this shot is the first of a throw, which takes the turn's secondary action."""
    return attack.thrown and shots_left(who, attack) in (0, attack.shots)


def _changes_mode(who: Fighter, attack: Attack) -> bool:
    return not attack.thrown and last_mode(who, attack.hand).index != attack.index


def unused_weapons(who: Fighter) -> list[Attack]:
    """The last mode of each weapon that still has a shot this turn."""
    modes = (last_mode(who, hand) for hand in range(len(who.hands())))
    return [mode for mode in modes if shots_left(who, mode)]


def was_shot(who: Fighter, attack: Attack, target: Fighter) -> bool:
    return f"shot {attack.key} {target.serial}" in who.ticks


def give_up(who: Fighter, weapon: Attack) -> None:
    who.ticks[_shots_key(weapon)] = _WHOLE_ATTACK


def tick_shot(who: Fighter, attack: Attack, target: Fighter) -> None:

    fired = 0 if _changes_mode(who, attack) else who.ticks.get(_shots_key(attack), 0)
    who.ticks[_shots_key(attack)] = fired + 1
    if not attack.repeats:
        who.ticks[f"shot {attack.key} {target.serial}"] = 1
    if not attack.thrown:
        who.ticks[f"mode {attack.hand}"] = attack.index


def has_attacked(who: Fighter) -> bool:
    """Whether it has used, or given up, any weapon in hand this turn."""
    return any(who.ticks.get(f"shots {hand}") for hand in range(len(who.hands())))
