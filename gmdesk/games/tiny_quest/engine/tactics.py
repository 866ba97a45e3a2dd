"""How each side fights in a forecast. Compiled with the fight engine."""

from typing import Final, final

from mypy_extensions import i64

from gmdesk.core.engine.appraisal import Appraising
from gmdesk.core.engine.conditions import ReadySave
from gmdesk.core.engine.dice import chance_of, faces_from
from gmdesk.core.engine.specials import ACTION, ANY_RANGE, QUICK, ReadySpecial
from gmdesk.core.engine.strategy import Strategy
from gmdesk.core.engine.tactics import Tactics
from gmdesk.games.tiny_quest.engine import totals
from gmdesk.games.tiny_quest.engine.attack import Attack, ReadyPower
from gmdesk.games.tiny_quest.engine.blows import ALLY_BONUS, GRIEVOUS_MARGIN, TWO_ATTACKS_PENALTY
from gmdesk.games.tiny_quest.engine.fight import TinyFight, dc_of, test_of
from gmdesk.games.tiny_quest.engine.fighter import Fighter
from gmdesk.games.tiny_quest.records.powers import COUNTER, power_name

_ATTACKS: Final = "ABC"
_BOLT: Final = "A"
_FIRST_AID_TRIES: Final = 6


@final
class Basic(Tactics[TinyFight, Fighter]):
    """One attack with the primary weapon, on the foe with the least left."""

    def take_turn(self, fight: TinyFight, who: Fighter) -> None:
        target = fight.weakest(fight.foes_of(who))
        if target is not None:
            fight.attack(who, target, who.weapons[0], False)


@final
class Sensible(Appraising[TinyFight, Fighter]):
    """Makes its best attack, unless a power or a special is worth more than that."""

    def act(self, fight: TinyFight, who: Fighter, foe: Fighter) -> None:
        target: Fighter | None = foe
        if who.events & QUICK:
            self.weigh_specials(fight, who, QUICK, foe, 0.0)
            if self.use_best(fight, who) and not foe.standing:
                target = self.choose_foe(fight, who, self.longest_reach(who), 0)
        if target is not None and who.standing:
            self._take_action(fight, who, target)

    def can_hurt(self, who: Fighter, foe: Fighter) -> bool:
        return who.weapons[0].bonus + who.hit_bonus + 20 + ALLY_BONUS >= foe.armor_class()

    def weapons_reach(self, who: Fighter) -> i64:
        reach: i64 = 1
        for weapon in who.weapons:
            reach = max(reach, weapon.range)
        return ANY_RANGE if reach == 1 and len(who.ready) > 0 and _BOLT in who.ready else reach

    def patch_up(self, fight: TinyFight) -> None:
        """Half an hour of first aid by the best at it, for whoever is worst hurt."""
        for _try in range(_FIRST_AID_TRIES):
            healer: Fighter | None = None
            patient: Fighter | None = None
            for who in fight.party:
                if who.is_member and who.wounds and not who.is_slain() and not who.dying:
                    patient = who if patient is None or who.left() < patient.left() else patient
                is_better = healer is None or _skill_at_aid(who) > _skill_at_aid(healer)
                if who.is_hero and who.standing and is_better:
                    healer = who
            if healer is None or patient is None or not fight.first_aid(healer, patient, 0):
                return

    def threat(self, who: Fighter, foe: Fighter) -> float:
        # Even a hopeless attack gives the next ally +2.
        return float(1 + _worth(who, who.weapons[0], foe, 0)) * 0.05

    def chance_to_land(
        self, fight: TinyFight, who: Fighter, special: ReadySpecial, target: Fighter
    ) -> float:
        return chance_of(target.armor_class() - fight.special_bonus(who, special, target))

    def chance_to_save(self, who: Fighter, save: ReadySave) -> float:
        return chance_of(dc_of(save) - who.bonus_for(test_of(save)))

    def _take_action(self, fight: TinyFight, who: Fighter, target: Fighter) -> None:
        who.defensive = who.defensive or _should_defend(fight, who)
        if fight.log is not None:
            who.defensive = fight.dice.toggle(
                "defensive", "Defensive -4, +2 AC", "F", who.defensive
            )
        best: Attack | None = None
        twice = False
        most: i64 = -1
        for weapon in who.useful_weapons():
            if fight.in_reach(who, target, weapon.range):
                modifier = fight.modifier(who, target, weapon, False)
                once = _worth(who, weapon, target, modifier)
                both = 2 * _worth(who, weapon, target, modifier + TWO_ATTACKS_PENALTY)
                if max(once, both) > most:
                    best, twice, most = weapon, both > once, max(once, both)
        has_options = len(who.ready) + len(who.scrolls) > 0 or who.events & ACTION != 0
        if has_options and self._use_better(fight, who, target, float(max(most, 0)) * 0.05):
            return
        if best is not None:
            self._attack(fight, who, target, best, twice)

    def _attack(
        self, fight: TinyFight, who: Fighter, target: Fighter, weapon: Attack, twice: bool
    ) -> None:
        if fight.log is not None:
            names = {
                each.key: f"{each.name} {each.bonus + who.hit_bonus:+}" for each in who.weapons
            }
            weapon = who.weapons[list(names).index(fight.dice.confirm_weapon(names, weapon.key))]
            twice = fight.dice.toggle("two", "Two attacks -4", "T", twice)
        fight.attack(who, target, weapon, twice)
        if twice and who.standing and not who.loses_turns:
            second = target if target.standing else self.choose_foe(fight, who, weapon.range, 0)
            if second is not None:
                fight.attack(who, second, weapon, True)

    def _use_better(self, fight: TinyFight, who: Fighter, foe: Fighter, most: float) -> bool:
        """Use the best power, scroll or special, if any is worth more than the best attack."""
        best, best_target = "", foe
        is_sized_up = False
        for power in who.usable_powers():
            attack = power.attack
            if attack is not None:
                worth = float(_worth(who, attack, foe, fight.modifier(who, foe, attack, False)))
                if worth * 0.05 > most and fight.in_reach(who, foe, attack.range):
                    best, best_target, most = power.letter, foe, worth * 0.05
                continue
            for target in fight.foes_of(who) if power.is_hostile else fight.friends_of(who):
                if target.in_sight() and _may_gain(fight, who, power, target):
                    if not is_sized_up:
                        self.size_up(fight, who, foe)
                        is_sized_up = True
                    worth = self._power_worth(fight, who, power, target, foe)
                    if worth > most:
                        best, best_target, most = power.letter, target, worth
        if who.events & ACTION:
            self.weigh_specials(fight, who, ACTION, foe, most)
            if self.use_best(fight, who):
                return True
        if best == "":
            return False
        if fight.log is not None and not fight.dice.allows(_title(who, best)):
            return False
        self._use(fight, who, best, best_target)
        return True

    def _power_worth(
        self, fight: TinyFight, who: Fighter, power: ReadyPower, target: Fighter, foe: Fighter
    ) -> float:
        """What one of the powers D, E, F, G and I should be worth on this target."""
        rule = power.rule
        if rule is None:
            worth = self.healing_worth(fight, who, target, float(power.heals), foe)
        elif rule.is_unseen:  # it stays in the fight, while friends take the hits
            worth = self.threat(who, foe) * self.rounds * 0.5
        else:
            worth = self.condition_worth(fight, who, rule, power.lasts, target, foe)
        return worth * chance_of(power.needs - who.check_bonus)

    def _use(self, fight: TinyFight, who: Fighter, letter: str, target: Fighter) -> None:
        """A power, and a foe's Power H against it if it did anything."""
        foe = fight.counterer(who)
        before = None if foe is None else fight.before_power(letter, target)
        conditions = target.conditions
        who.spend(letter)
        if letter in _ATTACKS:
            fight.attack(who, target, who.power_attack(letter), False)
        else:
            fight.cast(who, letter, target, 0)
        if before is None or (target.wounds == before.wounds and target.conditions is conditions):
            return
        foe = fight.counterer(who)  # the first may just have fallen
        if foe is not None and (fight.log is None or fight.dice.allows(_title(foe, COUNTER))):
            foe.spend(COUNTER)
            fight.counter(foe, before, target, 0)


def _worth(who: Fighter, attack: Attack, target: Fighter, modifier: i64) -> i64:
    """The damage of twenty such attacks, leaving out any beyond what the target has left."""
    needed = target.armor_class() - attack.bonus - who.hit_bonus - modifier
    damage, left = attack.damage + who.damage_bonus, target.left()
    if damage <= 0:
        return 0
    if damage >= left:
        return faces_from(needed) * left
    extra = damage if 2 * damage <= left else left - damage
    return faces_from(needed) * damage + faces_from(needed + GRIEVOUS_MARGIN) * extra


def _may_gain(fight: TinyFight, who: Fighter, power: ReadyPower, target: Fighter) -> bool:
    """Whether one of the powers D, E, F, G and I could do any good on this target."""
    rule = power.rule
    if rule is None:
        could = target.is_bloodied()
    elif rule.is_unseen:
        could = target is who and not who.is_unseen and _is_about_to_fall(fight, who)
    elif rule.is_charm:
        could = fight.can_pick(who, target)
    else:
        could = len(target.conditions) == 0 or target.condition(power.letter) is None
    return could and fight.in_reach(who, target, ANY_RANGE)


def _title(who: Fighter, letter: str) -> str:
    name = power_name(who.creature.powers, letter)
    return f"{who.name}: {name}" if letter in who.ready else f"{who.name}: a scroll of {name}"


def _skill_at_aid(who: Fighter) -> i64:
    return who.bonus_for(totals.FIRST_AID)


def _should_defend(fight: TinyFight, who: Fighter) -> bool:
    return who.is_hero and _is_about_to_fall(fight, who)


def _is_about_to_fall(fight: TinyFight, who: Fighter) -> bool:
    """Whether it is wounded and the next hit would drop it, while a sounder friend stands."""
    if who.wounds > 0 and who.left() == 1:
        for friend in fight.friends_of(who):
            if friend.standing and friend.left() > 1:
                return True
    return False


def futility(fight: TinyFight, attacker: Fighter, target: Fighter) -> str:
    powers = [attacker.power_attack(letter) for letter in _ATTACKS if letter in attacker.ready]
    attacks = [
        each for each in attacker.weapons + powers if each.damage + attacker.damage_bonus > 0
    ]
    if not attacks:
        return "no attack deals damage"
    bonus = max([each.bonus for each in attacks]) + attacker.hit_bonus
    if fight.naturals or 20 + bonus + ALLY_BONUS >= target.armor_class():
        return ""
    return f"{int(bonus):+} never reaches AC {target.armor_class()}"


STRATEGY = Strategy(
    basic=Basic,
    sensible=Sensible,
    assumed="their best weapon, two attacks, defence, powers, specials and items",
    futility=futility,
)
