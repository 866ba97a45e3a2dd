"""Tactics that get fallen friends up again. Compiled with the fight engine."""

from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.engine.ground import Ground
from gmdesk.core.engine.specials import ACTION, DROP, FRIENDS, QUICK, ReadySpecial
from gmdesk.core.engine.tactics import CombatantT, FightT, Tactics


class Tending(Tactics[FightT, CombatantT]):
    def friend_to_tend(self, fight: FightT, ground: Ground, who: CombatantT) -> CombatantT | None:
        """A friend who is down, and whom its healing would reach only after a move."""
        if who.events & (ACTION | QUICK) == 0:
            return None
        friends: list[CombatantT] = fight.friends_of(who)
        for friend in friends:
            if _can_be_raised(friend) and ground.can_walk_to(who, friend):
                healing = _healing_of(who)
                if healing is not None and not fight.reaches(who, healing, friend):
                    return None if _fears_a_blast(who, fight.foes_of(who)) else friend
        return None

    def patch_up(self, fight: FightT) -> None:
        party: list[CombatantT] = fight.party
        for patient in party:
            for healer in party:
                if _can_be_raised(patient) and healer.standing:
                    healing = _healing_of(healer)
                    if healing is not None:
                        fight.use(healer, healing, [patient])


def _healing_of(who: Combatant) -> ReadySpecial | None:
    """The first special with which someone could now heal a friend."""
    for special in who.specials:
        heals_friends = special.heal is not None and special.aim == FRIENDS
        if heals_friends and special.event & (ACTION | QUICK) and who.can_use(special):
            return special
    return None


def _can_be_raised(who: Combatant) -> bool:
    """Whether it is down, and healing would get it up."""
    return not (who.standing or who.helpless or who.gone or who.is_slain())


def _fears_a_blast(who: Combatant, foes: list[CombatantT]) -> bool:
    """Whether a foe would explode as it drops, for half of what someone has left or more."""
    for foe in foes:
        if foe.standing and foe.events & DROP:
            for special in foe.specials:
                damage = special.damage if special.event == DROP else None
                if damage is not None and 2.0 * damage.mean >= float(who.left()):
                    return True
    return False
