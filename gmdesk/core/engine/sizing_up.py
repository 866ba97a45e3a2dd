"""Tactics that judge how a fight stands. Compiled with the fight engine.

Everything is valued in damage dealt to the other side. A fight is a race, so saving a tenth of
one's own side's health is worth as much as taking a tenth of the other side's.
"""

from math import sqrt
from typing import Final

from mypy_extensions import i64

from gmdesk.core.engine.combatant import AS_WRITTEN, Combatant
from gmdesk.core.engine.dice import Roller
from gmdesk.core.engine.specials import ACTION, DROP
from gmdesk.core.engine.tactics import CombatantT, FightT, Tactics, parting_damage

MOST_ROUNDS: Final = 8.0  # that are counted on
DOUBT: Final = 0.6  # the share of a gain in later rounds that is likely to come true
_SHOT_AT: Final = 1.6  # the shares of a shooter's attacks that a healer counts on taking
_LEAST_DANGER: Final = 0.5  # damage a turn, for whatever else a foe does
_SUMMONER: Final = 6.0  # how much more dangerous a foe is who can call others


class SizingUp(Tactics[FightT, CombatantT]):
    def __init__(self, choice_dice: Roller, enemies_go_for: i64 = AS_WRITTEN) -> None:
        super().__init__(choice_dice, enemies_go_for)
        # How the fight stands, as `size_up` last found it.
        self.exchange = 1.0  # the foes' health for each point of one's own side's
        self.rounds = 1.0  # still to come, after this one
        self.rounds_to_win = 1.0  # if no friend were to fall
        self.friends_standing = 1.0
        self.foes_awake: i64 = 0

    def size_up(self, fight: FightT, who: CombatantT, foe: CombatantT) -> None:
        """Judge how long the fight has to go, and how the sides' health compares."""
        own = theirs = dealt = taken = friends = 0.0
        side: list[CombatantT] = fight.friends_of(who)
        for friend in side:
            if friend.standing:
                friends += 1.0
                own += float(friend.left())
                dealt += self.threat(friend, foe)
        self.foes_awake = 0
        side = fight.foes_of(who)
        for other in side:
            if other.standing:
                theirs += float(other.left())
                if not (other.loses_turns or other.is_charmed):
                    self.foes_awake += 1
                    taken += self.menace(other, who)
        self.exchange = theirs / max(own, 1.0)
        self.friends_standing = max(friends, 1.0)
        self.rounds_to_win = theirs / (dealt + 0.001)
        length = min(self.rounds_to_win, own / (taken + 0.001))
        self.rounds = max(0.0, min(MOST_ROUNDS, length - 0.5))

    def menace(self, who: CombatantT, foe: CombatantT) -> float:
        """The damage of someone's turn, with weapons or with the best special that it has left."""
        most = self.threat(who, foe)
        if who.events & ACTION:
            for special in who.specials:
                if special.is_attack and who.can_use(special):
                    most = max(most, special.usual_damage)
        return most

    def danger(self, fight: FightT, foe: CombatantT) -> float:
        total = count = 0.0
        victims: list[CombatantT] = fight.foes_of(foe)
        for victim in victims:
            if victim.standing:
                total += self.menace(foe, victim)
                count += 1.0
        danger = _LEAST_DANGER + total / max(count, 1.0)
        return danger * _SUMMONER if can_summon(foe) else danger

    def rounds_to_lose(self, fight: FightT, who: CombatantT) -> float:
        """How long someone's side could hold out, by the armor of each. It is slow to work out."""
        friends: list[CombatantT] = fight.friends_of(who)
        foes: list[CombatantT] = fight.foes_of(who)
        roots = 0.0
        for friend in friends:
            if friend.standing:
                taken = 0.05
                for foe in foes:
                    if foe.standing and not foe.loses_turns:
                        taken += self.menace(foe, friend)
                # Roots are averaged, so that one whom nothing hurts does not count for everyone.
                roots += sqrt(float(friend.left()) / taken)
        return roots * roots / self.friends_standing

    def rounds_to_fall(self, fight: FightT, who: CombatantT) -> float:
        """How long a healer would stand, under the attacks and blasts that could reach it."""
        foes: list[CombatantT] = fight.foes_of(who)
        ground = fight.ground
        taken = 0.001
        for foe in foes:
            shoots = self.longest_reach(foe) > 1
            if foe.standing and (shoots or ground is None or ground.gap(who, foe) <= foe.speed + 1):
                if not foe.loses_turns:
                    shares = _SHOT_AT if shoots else 1.0
                    taken += self.menace(foe, who) * shares / self.friends_standing
                if foe.events & DROP:
                    taken += parting_damage(foe) / max(self.rounds_to_win, 1.0)
        return float(who.left()) / taken

    def likely_victim(self, fight: FightT, foe: CombatantT, otherwise: CombatantT) -> CombatantT:
        """Whom a foe will attack: its quarry, or until it has one, the soundest that it could."""
        found = otherwise
        victims: list[CombatantT] = fight.foes_of(foe)
        for victim in victims:
            if victim.standing and victim.serial == foe.quarry:
                return victim
            if victim.standing and victim.left() > found.left():
                found = victim
        return found


def can_summon(who: Combatant) -> bool:
    for special in who.specials:
        if special.summoned and who.can_use(special):
            return True
    return False
