"""When a monster gives up, and when a wave is due. Compiled with the fight engine."""

from typing import Final, final

from mypy_extensions import i64

from gmdesk.core.engine.combatant import BLOODIED, HALF, KIN, LEADER, Combatant
from gmdesk.core.records.opening import Cue
from gmdesk.core.text.names import name_key

_NO_ROUND: Final = 9999


def has_had_enough(who: Combatant, side: list[Combatant]) -> bool:
    """Whether what a monster gives up at has happened. One who has fled counts as fallen."""
    if who.gives_up == BLOODIED:
        return who.is_bloodied()
    fallen: i64 = 0
    arrived: i64 = 0
    for friend in side:
        if friend.is_waiting or friend.is_summoned:
            continue
        arrived += 1
        if not friend.standing:
            fallen += 1
            if who.gives_up == KIN and friend.kin == who.kin:
                return True
            if who.gives_up == LEADER and friend.kin == who.leader:
                return True
    return who.gives_up == HALF and 2 * fallen >= arrived


@final
class ReadyCue:
    """A wave's cue, unpacked for speed."""

    def __init__(self, cue: Cue) -> None:
        self.round: i64 = cue.round if cue.when == "round" else _NO_ROUND
        self.waits_for_blood = cue.when == "bloodied"
        self.is_timed = cue.when in ("round", "bloodied")  # it may come while enemies stand
        self.kin = name_key(cue.name)

    def has_come(self, round_: i64, enemies: list[Combatant]) -> bool:
        """Whether the wave is due ahead of the fall of those before it."""
        if self.waits_for_blood:
            for who in enemies:
                if who.is_bloodied() and not who.is_waiting and self.kin in ("", who.kin):
                    return True
        return round_ >= self.round
