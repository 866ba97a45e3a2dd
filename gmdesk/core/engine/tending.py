"""Tactics that heal friends, and keep spells for healing. Compiled with the fight engine."""

from math import sqrt
from typing import Final

from gmdesk.core.clock import ROUND
from gmdesk.core.engine.combatant import WEAKEST, Combatant
from gmdesk.core.engine.ground import Ground
from gmdesk.core.engine.sizing_up import DOUBT, MOST_ROUNDS, SizingUp, can_summon
from gmdesk.core.engine.specials import ACTION, DROP, FRIENDS, HIT, QUICK, ReadySpecial
from gmdesk.core.engine.tactics import CombatantT, FightT, parting_damage

# The share of healing that turns out to have been needed: at least, and more for a healer at ease.
_HEALING_NEEDED: Final = 0.25
_NEEDED_AT_EASE: Final = 0.3
_THRIFT: Final = 1.7  # what healing is worth in a long fight, against damage now
# The rounds that a patient must last for healing to count in full, and to be worth a walk.
_LASTING: Final = 2.0
_WORTH_A_WALK: Final = 0.3
_DENIAL_WORKS: Final = 0.4  # the share of tries at stunning or the like that succeed
_HITS: Final = 0.4  # the share of turns in which a special that needs a hit is tried


class Tending(SizingUp[FightT, CombatantT]):
    def healing_worth(
        self, fight: FightT, who: CombatantT, friend: CombatantT, amount: float, foe: CombatantT
    ) -> float:
        """What healing is worth: nothing until the friend is in danger, and more if it is down."""
        if friend.helpless or not friend.is_bloodied():
            return 0.0
        needed = _HEALING_NEEDED + _NEEDED_AT_EASE * self._ease(fight, who)
        worth = min(amount, float(friend.wounds)) * self.exchange * needed
        # It lasts longer on a friend who is harder to hurt than the healer.
        worth *= sqrt((self.threat(foe, who) + 0.2) / (self.threat(foe, friend) + 0.2))
        worth *= min(1.0, self._rounds_once_healed(fight, friend, amount) / _LASTING)
        if not friend.standing:
            worth += self.threat(friend, foe) * min(self.rounds, 2.0) * DOUBT
        return worth

    def _rounds_once_healed(self, fight: FightT, patient: CombatantT, amount: float) -> float:
        """How long a patient would stand. Foes who go for the weakest will all come for it."""
        friends: list[CombatantT] = fight.friends_of(patient)
        standing = 0.0
        for friend in friends:
            if friend.standing:
                standing += 1.0
        foes: list[CombatantT] = fight.foes_of(patient)
        taken = 0.001
        for foe in foes:
            if foe.standing and not foe.loses_turns:
                share = 1.0 if foe.goes_for == WEAKEST else 1.0 / max(standing, 1.0)
                taken += self.menace(foe, patient) * share
        return (amount + float(max(patient.left(), 0))) / taken

    def price_of_casting(self, fight: FightT, who: CombatantT, foe: CombatantT) -> float:
        """What a point of a spell's cost would be worth if it were kept for healing."""
        price = 0.0
        for special in who.specials:
            if special.heal is not None and special.cost:
                attack_missed = self.threat(who, foe) * DOUBT
                gain = special.heal.mean * self.exchange - attack_missed
                price = max(price, gain / float(special.cost))
        if price == 0.0 or _has_summoner(fight.foes_of(who)):  # time is on a summoner's side
            return 0.0
        length = min(self.rounds_to_win, self.rounds_to_lose(fight, who)) - 0.5
        rounds = min(length, self.rounds_to_fall(fight, who))
        share = max(0.0, min(1.0, rounds / MOST_ROUNDS))
        return price * _THRIFT * share * sqrt(share) * self._ease(fight, who)

    def _ease(self, fight: FightT, who: CombatantT) -> float:
        """How free a healer is to work: 1, or as little as 0 among foes who stun or shoot."""
        foes: list[CombatantT] = fight.foes_of(who)
        has_turns = 1.0 - _turns_denied(foes) / float(len(fight.friends_of(who)))
        shooters = 0.0
        ground = fight.ground
        if ground is not None:
            for foe in foes:
                if foe.standing and 1 < ground.gap(who, foe) <= self.longest_reach(foe):
                    shooters += 1.0
        is_safe = 1.0 - 1.5 * shooters / float(max(self.foes_awake, 1))
        return max(0.0, has_turns) * max(0.0, is_safe)

    def friend_to_tend(self, fight: FightT, ground: Ground, who: CombatantT) -> CombatantT | None:
        """A friend who is down, and whom its healing would reach only after a move."""
        if who.events & (ACTION | QUICK) == 0:
            return None
        friends: list[CombatantT] = fight.friends_of(who)
        for friend in friends:
            if _can_be_raised(friend) and ground.can_walk_to(who, friend):
                healing = _healing_of(who)
                if healing is not None and not fight.reaches(who, healing, friend):
                    amount = 0.0 if healing.heal is None else healing.heal.mean
                    if self._rounds_once_healed(fight, friend, amount) < _WORTH_A_WALK:
                        return None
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


def _turns_denied(side: list[CombatantT]) -> float:
    """Roughly how many of its foes' turns a side can take away in each round."""
    turns = 0.0
    for who in side:
        if who.standing and who.events & (ACTION | QUICK | HIT):
            for special in who.specials:
                rule = special.condition
                if (
                    rule is not None
                    and (rule.loses_turns or rule.is_charm)
                    and who.can_use(special)
                ):
                    rounds = min(float(special.lasts // ROUND), MOST_ROUNDS)
                    tries = float(special.targets) * (_HITS if special.event == HIT else 1.0)
                    turns += tries * rounds * _DENIAL_WORKS
    return turns


def _has_summoner(side: list[CombatantT]) -> bool:
    for who in side:
        if who.standing and can_summon(who):
            return True
    return False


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
        if foe.standing and foe.events & DROP and 2.0 * parting_damage(foe) >= float(who.left()):
            return True
    return False
