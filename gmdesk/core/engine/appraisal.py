"""Tactics that weigh specials against a plain attack. Compiled with the fight engine."""

from typing import Any, Final

from mypy_extensions import i64

from gmdesk.core.clock import ROUND
from gmdesk.core.engine.combatant import AS_WRITTEN
from gmdesk.core.engine.conditions import NEVER, Amount, ConditionRule, ReadySave
from gmdesk.core.engine.dice import Parts, Roller
from gmdesk.core.engine.effects import POISON
from gmdesk.core.engine.sizing_up import DOUBT
from gmdesk.core.engine.specials import ACTION, DROP, QUICK, SELF, ReadySpecial
from gmdesk.core.engine.tactics import FEARED, CombatantT, FightT, is_feared
from gmdesk.core.engine.tending import Tending

_USUAL_SPEED: Final = 4
OFF_TARGET: Final = 0.6  # what damage is worth on a foe whom no one is trying to fell
_MOST_OFF_TARGET: Final = 2.0  # however dangerous that foe is
_IN_THE_REAR: Final = 0.3  # the share of attacks that reaches a shooter who stands back
_ROUNDS_TO_RUN_DRY: Final = 4.0  # of casting
_POISON_WORTH: Final = 0.5  # of the victim's turn
_UNKNOWN: Final = -1.0


class Appraising(Tending[FightT, CombatantT]):
    def __init__(self, choice_dice: Roller, enemies_go_for: i64 = AS_WRITTEN) -> None:
        super().__init__(choice_dice, enemies_go_for)
        # The special that `weigh_specials` last found best.
        self.best: ReadySpecial | None = None
        self.best_targets: list[CombatantT] = []
        self._price = _UNKNOWN  # of casting, for the one whose specials are being weighed
        self._samples: dict[str, CombatantT] = {}  # one of each creature that can be summoned

    # What each game supplies.

    def chance_to_land(
        self, fight: FightT, who: CombatantT, special: ReadySpecial, target: CombatantT
    ) -> float:
        """The chance of the attack roll that a special needs."""
        return 1.0

    def chance_to_save(self, who: CombatantT, save: ReadySave) -> float:
        return 0.5

    def weapons_reach(self, who: CombatantT) -> i64:
        """The range of its furthest attack that is not a special."""
        return who.reach

    def roll_extras(self, fight: FightT, who: CombatantT, target: CombatantT) -> Parts:
        """What is added to the attack roll of a special."""
        return (("one-off", fight.one_off),) if fight.one_off else ()

    def share_of_turn_lost(self, fight: FightT, rule: ConditionRule, bearer: CombatantT) -> float:
        """The share of its next turn that one of the game's own states costs its bearer."""
        return 0.0

    def armor_against(self, special: ReadySpecial, target: CombatantT) -> i64:
        """What the target takes off a special's damage."""
        return 0

    # Weighing.

    def longest_reach(self, who: CombatantT) -> i64:
        reach = self.weapons_reach(who)
        if who.events & ACTION:
            for special in who.specials:
                if special.is_attack and who.can_use(special):
                    reach = max(reach, special.range)
        return reach

    def acts_from_here(self, fight: FightT, who: CombatantT, foe: CombatantT) -> bool:
        if who.events & ACTION:
            self.weigh_specials(fight, who, ACTION, foe, self.threat(who, foe))
            return self.best is not None and self.best.damage is not None
        return False

    def weigh_specials(
        self, fight: FightT, who: CombatantT, event: i64, foe: CombatantT, to_beat: float
    ) -> float:
        """Set `best` to the special of this kind that is worth most, if any beats a figure."""
        self.best = None
        is_sized_up = False
        for special in who.specials:
            if special.event != event or not who.can_use(special):
                continue
            if not is_sized_up:
                self.size_up(fight, who, foe)
                self._price = _UNKNOWN
                is_sized_up = True
            to_beat = self._weigh(fight, who, special, foe, to_beat)
        return to_beat

    def use_best(self, fight: FightT, who: CombatantT) -> bool:
        """Use the special that `weigh_specials` found, if it found one and the GM agrees."""
        special, targets = self.best, self.best_targets
        if special is None:
            return False
        if fight.log is not None and not fight.allows(who, special, targets):
            return False
        extras: Parts = ()
        if special.needs_roll and special.is_hostile():
            extras = self.roll_extras(fight, who, targets[0])
        fight.use(who, special, targets, extras)
        return True

    def _candidates(
        self, fight: FightT, who: CombatantT, special: ReadySpecial, foe: CombatantT
    ) -> list[CombatantT]:
        if special.aim == SELF:
            return [who]
        if not special.is_hostile():
            return fight.candidates(who, special)
        if special.blast == 0:
            return [each for each in fight.candidates(who, special) if fight.can_pick(who, each)]
        ground = fight.ground
        if ground is None:
            return fight.candidates(who, special)
        caught: Any = ground.blast(who, foe, special.range, special.blast, fight.turn_order)
        found: list[CombatantT] = caught
        return found

    def _weigh(
        self, fight: FightT, who: CombatantT, special: ReadySpecial, foe: CombatantT, most: float
    ) -> float:
        targets: list[CombatantT] = []
        worths: list[float] = []
        for target in self._candidates(fight, who, special, foe):
            worth = self._worth_on(fight, who, special, target, foe)
            if worth > 0.0 or special.aim == SELF or special.blast > 0:
                # The foe whom it is fighting comes first among equals.
                insert_by_worth(targets, worths, target, worth * (1.001 if target is foe else 1.0))
        total = 0.0
        for place in range(min(len(worths), special.targets)):
            total += worths[place]
        if total > most and special.cost and special.heal is None:
            if self._price == _UNKNOWN:
                self._price = self.price_of_casting(fight, who, foe)
            price = self._price
            if special.damage is None:
                price = max(price, self._price_of_harm(who, foe))
            total -= float(special.cost) * price
        if total <= most or not targets:
            return most
        self.best, self.best_targets = special, targets[: special.targets]
        return total

    def _price_of_harm(self, who: CombatantT, foe: CombatantT) -> float:
        """What a point of a spell's cost would be worth if it were kept for one that hurts."""
        price = 0.0
        for special in who.specials:
            if special.is_attack and special.cost and who.can_use(special):
                gain = special.usual_damage - self.threat(who, foe)
                price = max(price, gain / float(special.cost))
        return price * min(1.0, self.rounds / _ROUNDS_TO_RUN_DRY)

    def _worth_on(
        self,
        fight: FightT,
        who: CombatantT,
        special: ReadySpecial,
        target: CombatantT,
        foe: CombatantT,
    ) -> float:
        """What a special and its riders should be worth on one target."""
        worth = self._part_worth(fight, who, special, target, foe)
        for rider in special.riders:
            if rider.aim == special.aim or rider.aim == SELF:
                on = who if rider.aim == SELF else target
                worth += self._part_worth(fight, who, rider, on, foe)
        if special.needs_roll and worth != 0.0:
            worth *= self.chance_to_land(fight, who, special, target)
        return worth

    def _part_worth(
        self,
        fight: FightT,
        who: CombatantT,
        special: ReadySpecial,
        target: CombatantT,
        foe: CombatantT,
    ) -> float:
        if target.specials and target.is_immune(special.name_key):
            return 0.0
        is_friend = target.on_party_side == who.on_party_side
        save = special.save
        fails = 1.0 if save is None else 1.0 - self.chance_to_save(target, save)
        worth = 0.0
        if special.damage is not None:
            damage = self._damage(who, special, special.damage, target)
            damage *= fails + (1.0 - fails) * 0.45 if special.halves else fails
            if target.wakes_on_damage and damage < float(target.left()):
                damage *= 0.1
            if target is not foe and special.targets == 1:
                damage *= self._off_target(fight, target, foe)
            if target.events & DROP and target is not foe and is_feared(target, who):
                damage *= FEARED
            worth += -damage * self.exchange if is_friend else damage
        if special.heal is not None and is_friend:
            worth += self.healing_worth(fight, who, target, special.heal.mean, foe)
        if special.condition is not None:
            rule, lasts = fight.listed_condition(special.condition, special.lasts)
            lost = 0.0 if is_friend else self.share_of_turn_lost(fight, rule, target)
            worth += fails * lost * self.menace(target, who) * self.exchange * DOUBT
            if is_friend and special.event == QUICK:
                self.rounds += 1.0  # this turn's attacks are still to come
            worth += fails * self.condition_worth(fight, who, rule, lasts, target, foe)
            if is_friend and special.event == QUICK:
                self.rounds -= 1.0
        if special.poison and not (is_friend or target.is_immune(POISON)):
            worth += fails * _POISON_WORTH * self.threat(target, who) * self.exchange
        if special.summoned:
            worth += self._summons_worth(fight, who, special, foe)
        return worth

    def _off_target(self, fight: FightT, other: CombatantT, foe: CombatantT) -> float:
        """What damage is worth on another than the chosen foe. The party minds who matters more."""
        if other.on_party_side or foe.on_party_side:
            return OFF_TARGET
        matters = float(foe.left()) / float(max(other.left(), 1))
        if not other.is_twin_of(foe):
            matters *= self.danger(fight, other) / self.danger(fight, foe)
        return min(OFF_TARGET * matters, _MOST_OFF_TARGET)

    def _damage(
        self, who: CombatantT, special: ReadySpecial, amount: Amount, target: CombatantT
    ) -> float:
        bonus = amount.bonus + special.bonus
        if special.is_spell:
            bonus += who.damage_bonus
        mean = amount.mean_over(self.armor_against(special, target) - bonus)
        return min(mean, float(target.left()))

    def condition_worth(
        self,
        fight: FightT,
        who: CombatantT,
        rule: ConditionRule,
        lasts: i64,
        target: CombatantT,
        foe: CombatantT,
    ) -> float:
        """What laying a condition on a friend or a foe is worth to one's own side."""
        if not target.standing or target.has(rule.name_key) or target.is_immune(rule.name_key):
            return 0.0
        is_friend = target.on_party_side == who.on_party_side
        rival = foe if is_friend else who
        victim = foe if is_friend else self.likely_victim(fight, target, who)
        foes_each = float(self.foes_awake) / self.friends_standing
        attackers = min(foes_each, 1.0) if is_friend else 1.0 / max(foes_each, 0.25)
        ground = fight.ground
        if is_friend and target.reach > 1 and ground is not None and ground.gap(target, foe) > 1:
            attackers *= _IN_THE_REAR
        rounds = self.rounds if is_friend else self.rounds + 0.5
        if lasts != NEVER:
            rounds = min(rounds, float(lasts // ROUND))
        if rule.save is not None:
            rounds = min(rounds, 1.0 / (self.chance_to_save(target, rule.save) + 0.001))
        if (rule.ends_on_damage or rule.is_charm) and not is_friend:
            rounds *= 1.0 - 1.0 / float(max(self.foes_awake, 1))

        dealt, taken = self.threat(target, victim), self.threat(rival, target)
        pierced = target.pierces
        target.pierces = pierced or rule.piercing
        _adjust(target, rule, 1)
        more_dealt = self.threat(target, victim) - dealt
        more_taken = (self.threat(rival, target) - taken) * attackers
        _adjust(target, rule, -1)
        target.pierces = pierced
        if rule.guarded and target.is_bloodied() and not who.is_bloodied():
            more_taken -= taken / max(rounds, 1.0)  # one hit goes to someone who can bear it
        disables = rule.loses_turns or rule.helpless or rule.is_charm
        if disables:
            is_disabled = target.loses_turns or target.is_charmed
            more_dealt = 0.0 if is_disabled else -self.menace(target, rival)
        if rule.harm is not None:
            more_taken += min(rule.harm.mean, float(target.left()) / max(rounds, 1.0))
        if rule.healing is not None and target.wounds > 0:
            more_taken -= rule.healing.mean
        if is_friend:
            return (more_dealt - more_taken * self.exchange) * rounds * DOUBT
        return (more_taken - more_dealt * self.exchange) * rounds * (1.0 if disables else DOUBT)

    def _summons_worth(
        self, fight: FightT, who: CombatantT, special: ReadySpecial, foe: CombatantT
    ) -> float:
        rounds = self.rounds + 1.0  # they act at once
        if special.stay != NEVER:
            rounds = min(rounds, float(special.stay // ROUND))
        if fight.ground is not None:  # less the rounds that they take to walk there
            rounds = max(0.0, rounds - float(fight.ground.gap(who, foe) // _USUAL_SPEED))
        worth = 0.0
        for line in range(len(special.summoned)):
            sample = self._sample(fight, who, special.summoned[line])
            if sample is not None:
                each = self.threat(sample, foe) * rounds  # its health counts for nothing
                worth += each * special.summoned_counts[line].mean * DOUBT
        return worth

    def _sample(self, fight: FightT, who: CombatantT, name: str) -> CombatantT | None:
        if name not in self._samples:
            monster = fight.surroundings.monster(name)
            if monster is None:
                return None
            self._samples[name] = fight.create(monster, who.seat)
        return self._samples[name]


def _adjust(who: CombatantT, rule: ConditionRule, sign: i64) -> None:
    """Add a condition's modifiers to someone's totals, or with -1 take them off again."""
    who.hit_bonus += sign * rule.to_hit
    who.damage_bonus += sign * rule.damage
    who.defense_bonus += sign * rule.defense


def insert_by_worth(
    targets: list[CombatantT], worths: list[float], target: CombatantT, worth: float
) -> None:
    """Put a target in its place in two lists that run from the best to the worst."""
    place = len(worths)
    while place > 0 and worths[place - 1] < worth:
        place -= 1
    targets.insert(place, target)
    worths.insert(place, worth)
