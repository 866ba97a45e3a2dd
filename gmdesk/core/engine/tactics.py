"""What every game's tactics share: whom to attack, and where to stand. It is compiled."""

from typing import Any, Final, Generic, TypeVar

from mypy_extensions import i64

from gmdesk.core.engine.behaviour import has_had_enough
from gmdesk.core.engine.combatant import ANYONE, AS_WRITTEN, ATTACKER, BLOODIED, WEAKEST, Combatant
from gmdesk.core.engine.dice import Roller
from gmdesk.core.engine.fight import Fight
from gmdesk.core.engine.ground import FAR, Ground
from gmdesk.core.engine.specials import DROP

FightT = TypeVar("FightT", bound=Fight[Any])
CombatantT = TypeVar("CombatantT", bound=Combatant)
_LEFT_FOR_LAST: Final = 0.01  # how much less inviting a foe is whom damage would wake
_ROUND_A_CORNER: Final = 3  # the range that is counted on for a target who is out of sight
_SUMMONED: Final = 0.1  # how much less inviting a summoned foe is than its summoner
FEARED: Final = 0.1  # and a foe who would do great harm as it drops
_LAST_RESORT: Final = 1_000_000


class Tactics(Generic[FightT, CombatantT]):
    """Chooses for a combatant what the GM or a player would. The forecast and Whole turn use it."""

    def __init__(self, choice_dice: Roller, enemies_go_for: i64 = AS_WRITTEN) -> None:
        self.choice_dice = choice_dice  # so that the fight's dice make only the game's rolls
        self.enemies_go_for = enemies_go_for
        # The GM's orders, for Whole turn.
        self.ordered_target: CombatantT | None = None
        self.may_move = True
        self._attackers: list[int] = []  # of each foe, by serial

    # What each game supplies.

    def act(self, fight: FightT, who: CombatantT, foe: CombatantT) -> None:
        """Do the best that can be done from here. The foe may be out of reach."""
        raise NotImplementedError

    def threat(self, who: CombatantT, foe: CombatantT) -> float:
        """The damage that a turn of attacks should do to this foe."""
        return 1.0

    def danger(self, fight: FightT, foe: CombatantT) -> float:
        """How much it is worth to be rid of a foe, beside the others of its side."""
        return 1.0

    def can_hurt(self, who: CombatantT, foe: CombatantT) -> bool:
        return True

    def longest_reach(self, who: CombatantT) -> i64:
        """The range of its furthest attack. `who.reach` is that of its best."""
        return who.reach

    def acts_from_here(self, fight: FightT, who: CombatantT, foe: CombatantT) -> bool:
        """Whether it has something better to do than walk up to a foe."""
        return False

    def friend_to_tend(self, fight: FightT, ground: Ground, who: CombatantT) -> CombatantT | None:
        """A friend whom it is worth walking up to, in order to heal."""
        return None

    def patch_up(self, fight: FightT) -> None:
        """Do what the party can for its wounded between two fights of a night."""

    # A turn.

    def take_turn(self, fight: FightT, who: CombatantT) -> None:
        if who.gives_up and self._gives_up(fight, who):
            return
        ground = fight.ground
        if ground is None:
            foe = self.choose_foe(fight, who, FAR, 0)
        else:
            foe = self._take_position(fight, ground, who)
        if foe is not None:
            self.act(fight, who, foe)

    def _gives_up(self, fight: FightT, who: CombatantT) -> bool:
        if not has_had_enough(who, fight.friends_of(who)) or who.is_held:
            return False
        if fight.log is not None and not fight.dice.allows(f"{who.name} gives up"):
            return False
        fight.flee(who)
        return True

    # Where to stand.

    def _take_position(self, fight: FightT, ground: Ground, who: CombatantT) -> CombatantT | None:
        """Move, if that is worth it, and give the foe to deal with from there."""
        speed = who.speed if self.may_move else 0
        if speed > 0 and self.ordered_target is None and self._goes_to_heal(fight, ground, who):
            speed = 0
            if ground.trap_underfoot >= 0:
                return None
        if ground.is_open and self.ordered_target is None and self._holds_line(fight, ground, who):
            speed = 0
        furthest = self.longest_reach(who)
        foe = self.choose_foe(fight, who, who.reach, speed)
        can_close = foe is not None
        if furthest > who.reach and self._may_hang_back(fight, ground, who, can_close):
            mark = self.choose_foe(fight, who, furthest, 0)
            if mark is not None and not (can_close and mark.reach > 1):
                ground.face(who, mark)
                return mark  # it shoots, and lets them come
        if foe is None:
            foe = self._nearest(fight, ground, who)
        if foe is None:
            return None
        if speed > 0:
            self._move(fight, ground, who, foe, can_close)
        if ground.trap_underfoot >= 0:
            return None
        if not ground.reaches(who, foe, who.reach):
            foe = self.choose_foe(fight, who, furthest, 0) or foe
        ground.face(who, foe)
        return foe

    def _may_hang_back(
        self, fight: FightT, ground: Ground, who: CombatantT, can_close: bool
    ) -> bool:
        """Whether to stay and use a lesser attack that reaches. An enemy under fire comes on."""
        if can_close and _is_joined(fight, ground):
            return False
        return who.on_party_side or not self._can_shoot(fight.foes_of(who))

    def _move(
        self, fight: FightT, ground: Ground, who: CombatantT, foe: CombatantT, can_close: bool
    ) -> None:
        everyone = fight.occupants()
        if ground.reaches(who, foe, who.reach):
            has_moved = who.reach > 1 and ground.keep_away(who, foe, who.reach, everyone)
        elif self.acts_from_here(fight, who, foe):
            return
        elif can_close or not self._waits(fight, ground, who, foe):
            has_moved = ground.approach(who, foe, who.reach, everyone)
        else:
            return
        if has_moved:
            _tell_move(fight, ground, who, foe)

    def _goes_to_heal(self, fight: FightT, ground: Ground, who: CombatantT) -> bool:
        """Walk up to a friend who needs its healing, if one does. True if it moved."""
        friend = self.friend_to_tend(fight, ground, who)
        if friend is None or not ground.approach(who, friend, 1, fight.occupants()):
            return False
        _tell_move(fight, ground, who, friend)
        return True

    def _waits(self, fight: FightT, ground: Ground, who: CombatantT, foe: CombatantT) -> bool:
        """Whether to let the foes come, since friends are shooting and no foe can shoot back."""
        if self._can_shoot(fight.foes_of(who)):
            return False
        friends: list[CombatantT] = fight.friends_of(who)
        for friend in friends:
            reach = self.longest_reach(friend)
            is_shooting = friend.standing and reach > 1 and ground.reaches(friend, foe, reach)
            if is_shooting and self.can_hurt(friend, foe) and not friend.loses_turns:
                return foe.speed > 0 and not _is_joined(fight, ground)
        return False

    def _holds_line(self, fight: FightT, ground: Ground, who: CombatantT) -> bool:
        """Whether a PC or an ally has met a foe, and the rest must come too, as none can shoot."""
        foes: list[CombatantT] = fight.foes_of(who)
        if who.on_party_side and not self._can_shoot(foes):
            for foe in foes:
                if ground.gap(who, foe) == 1 and fight.can_pick(who, foe):
                    return True
        return False

    def _can_shoot(self, side: list[CombatantT]) -> bool:
        for who in side:
            if who.standing and self.longest_reach(who) > 1:
                return True
        return False

    def _nearest(self, fight: FightT, ground: Ground, who: CombatantT) -> CombatantT | None:
        ordered = self.ordered_target
        if ordered is not None and ordered.standing:
            return ordered
        found: CombatantT | None = None
        least: i64 = _LAST_RESORT
        foes: list[CombatantT] = fight.foes_of(who)
        for foe in foes:
            if fight.can_pick(who, foe):
                away = ground.walk_between(who, foe)
                if away < least:
                    found, least = foe, away
        return found

    # Whom to attack.

    def choose_foe(
        self, fight: FightT, who: CombatantT, reach: i64, steps: i64
    ) -> CombatantT | None:
        """The foe that it goes for, of those within this range after so many steps."""
        bound = self.ordered_target
        if bound is None and fight.is_watchful:
            bound = fight.locked_on(who)
        if bound is not None and bound.standing:
            return bound if _could_reach(fight.ground, who, bound, reach, steps) else None
        goes_for = who.goes_for
        if self.enemies_go_for != AS_WRITTEN and not who.on_party_side:
            goes_for = self.enemies_go_for
        foes: list[CombatantT] = fight.foes_of(who)
        if goes_for == WEAKEST:
            return self._most_inviting(fight, who, foes, reach, steps)
        if goes_for == ANYONE:
            found = self._anyone(fight, who, foes, reach, steps)
        else:
            found = self._quarry(fight, who, foes, reach, steps, goes_for == ATTACKER)
        if found is not None and found.is_spared():  # it comes back to this one later
            return self._least_pressed(fight, who, foes, reach, steps, is_sparing=True)
        return found

    def _anyone(
        self, fight: FightT, who: CombatantT, foes: list[CombatantT], reach: i64, steps: i64
    ) -> CombatantT | None:
        for _try in range(len(foes)):
            anyone = foes[self.choice_dice.die(len(foes)) - 1]
            if self._is_open(fight, who, anyone, reach, steps):
                return anyone
        return self._least_pressed(fight, who, foes, reach, steps, is_sparing=True)

    def _quarry(
        self,
        fight: FightT,
        who: CombatantT,
        foes: list[CombatantT],
        reach: i64,
        steps: i64,
        seeks_revenge: bool,
    ) -> CombatantT | None:
        """The foe that it stays on, or else a new one to stay on."""
        wanted = who.hurt_by if seeks_revenge and who.hurt_by else who.quarry
        # One who has to walk to its quarry looks round first for someone nearer.
        steps_allowed = steps if seeks_revenge else i64(0)
        if wanted:
            for foe in foes:
                if foe.serial == wanted and self._is_open(fight, who, foe, reach, steps_allowed):
                    return foe
        found = self._least_pressed(fight, who, foes, reach, steps, is_sparing=False)
        if found is not None:
            who.quarry = found.serial
        return found

    def _is_open(
        self, fight: FightT, who: CombatantT, foe: CombatantT, reach: i64, steps: i64
    ) -> bool:
        """Whether a foe can be attacked, and is worth attacking."""
        if not (fight.can_pick(who, foe) and self.can_hurt(who, foe)):
            return False
        return _could_reach(fight.ground, who, foe, reach, steps)

    def _most_inviting(
        self, fight: FightT, who: CombatantT, foes: list[CombatantT], reach: i64, steps: i64
    ) -> CombatantT | None:
        found: CombatantT | None = None
        last: CombatantT | None = None  # that was weighed, and is no better than `found`
        best, ground = -1.0, fight.ground
        minds_danger = who.on_party_side and _is_mixed(foes)
        for foe in foes:
            if not foe.standing or _is_outdone(foe, last) or not fight.can_pick(who, foe):
                continue
            if ground is not None and ground.gap(who, foe) > steps + reach:
                continue  # before it is weighed, which is slow
            appeal = self._appeal(who, foe)
            if minds_danger:
                appeal *= self.danger(fight, foe)
            if appeal <= best:
                last = foe
            elif _could_reach(ground, who, foe, reach, steps):
                found, last, best = foe, foe, appeal
        return found

    def _appeal(self, who: CombatantT, foe: CombatantT) -> float:
        """How inviting a foe is: the share of its health that a turn of attacks should take."""
        left, is_leaving = foe.left(), False
        if foe.gives_up == BLOODIED and not foe.is_held:
            is_leaving = foe.is_bloodied()
            if not is_leaving:
                left -= foe.limit // 2
        # Of those that it cannot hurt, too, the weakest comes first.
        appeal = (self.threat(who, foe) + 0.001) / float(left)
        if foe.events & DROP and is_feared(foe, who):
            appeal *= FEARED
        if is_leaving or foe.is_spared():
            return appeal * _LEFT_FOR_LAST
        return appeal * _SUMMONED if foe.is_summoned else appeal

    def _least_pressed(
        self,
        fight: FightT,
        who: CombatantT,
        foes: list[CombatantT],
        reach: i64,
        steps: i64,
        is_sparing: bool,
    ) -> CombatantT | None:
        """The nearest foe, and of those the one with the fewest attackers. Dice break a tie."""
        attackers, ground = self._count_attackers(fight, who), fight.ground
        found: CombatantT | None = None
        least: i64 = 2 * _LAST_RESORT
        place: i64 = self.choice_dice.die(len(foes))
        for _each in range(i64(len(foes))):
            place = 0 if place >= len(foes) - 1 else place + 1
            foe = foes[place]
            if not (fight.can_pick(who, foe) and _could_reach(ground, who, foe, reach, steps)):
                continue
            score: i64 = 0
            if foe.serial < len(attackers):
                score = attackers[foe.serial]
            if ground is not None:
                score += 1000 * ground.gap(who, foe)
            if score < least and ((is_sparing and foe.is_spared()) or not self.can_hurt(who, foe)):
                score += _LAST_RESORT
            if score < least:
                found, least = foe, score
        return found

    def _count_attackers(self, fight: FightT, who: CombatantT) -> list[int]:
        attackers = self._attackers
        for serial in range(i64(len(attackers))):
            attackers[serial] = 0
        friends: list[CombatantT] = fight.friends_of(who)
        for friend in friends:
            if friend.standing and friend.quarry and friend is not who:
                while len(attackers) <= friend.quarry:
                    attackers.append(0)
                attackers[friend.quarry] = attackers[friend.quarry] + 1  # mypyc boxes +=
        return attackers


def is_feared(foe: Combatant, who: Combatant) -> bool:
    """Whether a PC or an ally would lose a quarter of its health if this foe went off."""
    return who.on_party_side and 4.0 * parting_damage(foe) >= float(who.limit)


def parting_damage(who: Combatant) -> float:
    """The damage that someone would do by exploding, or the like, as it drops."""
    most = 0.0
    for special in who.specials:
        if special.event == DROP and special.damage is not None:
            most = max(most, special.damage.mean)
    return most


def _is_outdone(foe: Combatant, other: Combatant | None) -> bool:
    """Whether a foe is sure to be no more inviting than another."""
    if other is None or foe.gives_up:
        return False
    return foe.wounds <= other.wounds and foe.is_twin_of(other)


def _is_mixed(side: list[CombatantT]) -> bool:
    """Whether those who stand differ in more than their wounds."""
    first: CombatantT | None = None
    for who in side:
        if who.standing:
            if first is None:
                first = who
            elif not who.is_twin_of(first):
                return True
    return False


def _tell_move(fight: Fight[Any], ground: Ground, who: Combatant, toward: Combatant) -> None:
    if fight.log is not None:
        fight.tell(f"{who.name} moves {ground.place_text(who, toward)}", who)


def _is_joined(fight: Fight[Any], ground: Ground) -> bool:
    """Whether any two foes stand side by side."""
    party: list[Combatant] = fight.party
    enemies: list[Combatant] = fight.enemies
    for who in party:
        if who.standing:
            for enemy in enemies:
                if enemy.standing and ground.gap(who, enemy) <= 1:
                    return True
    return False


def _could_reach(
    ground: Ground | None, who: Combatant, foe: Combatant, reach: i64, steps: i64
) -> bool:
    if ground is None or ground.reaches(who, foe, reach):
        return True
    if steps == 0 or ground.gap(who, foe) > steps + reach:
        return False
    is_in_sight = ground.reaches(who, foe, FAR)
    beyond = reach if is_in_sight else min(reach, _ROUND_A_CORNER)
    return ground.walk_between(who, foe) <= steps + beyond + foe.size + who.size - 2
