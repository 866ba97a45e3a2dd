"""How each side fights in a forecast. Compiled with the fight engine."""

from typing import Final, final

from mypy_extensions import i64

from gmdesk.core.engine.appraisal import Appraising, chance_of
from gmdesk.core.engine.conditions import ReadySave
from gmdesk.core.engine.specials import ACTION, QUICK, ReadySpecial
from gmdesk.core.engine.strategy import Strategy
from gmdesk.core.engine.tactics import Tactics
from gmdesk.games.tiny_quest.engine import totals
from gmdesk.games.tiny_quest.engine.attack import Attack
from gmdesk.games.tiny_quest.engine.fight import (
    ALLY_BONUS,
    GRIEVOUS_MARGIN,
    TinyFight,
    dc_of,
    power_condition,
    test_of,
)
from gmdesk.games.tiny_quest.engine.fighter import Fighter
from gmdesk.games.tiny_quest.records.powers import CHARM, COUNTER, POWERS, UNSEEN

_ATTACKS: Final = "ABC"
_SUPPORT: Final = "DEFGI"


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

    def take_turn(self, fight: TinyFight, who: Fighter) -> None:
        target = self.choose_foe(fight, who)
        if target is not None and who.events & QUICK:
            self.weigh_specials(fight, who, QUICK, target, 0.0)
            if self.use_best(fight, who):
                target = self.choose_foe(fight, who)
        if target is not None and who.standing:
            self._act(fight, who, target)

    def threat(self, who: Fighter, foe: Fighter) -> float:
        # Even a hopeless attack gives the next ally +2.
        return float(1 + _worth(who, who.weapons[0], foe, 0)) * 0.05

    def chance_to_land(
        self, fight: TinyFight, who: Fighter, special: ReadySpecial, target: Fighter
    ) -> float:
        return chance_of(target.armor_class() - fight.special_bonus(who, special, target))

    def chance_to_save(self, who: Fighter, save: ReadySave) -> float:
        return chance_of(dc_of(save) - who.bonus_for(test_of(save)))

    def _act(self, fight: TinyFight, who: Fighter, target: Fighter) -> None:
        who.defensive = _should_defend(fight, who)
        best, twice = who.weapons[0], False
        most: i64 = -1
        for weapon in who.weapons:
            once = _worth(who, weapon, target, fight.modifier(who, target, weapon, False))
            if once > most:
                best, twice, most = weapon, False, once
            both = 2 * _worth(who, weapon, target, fight.modifier(who, target, weapon, True))
            if both > most:
                best, twice, most = weapon, True, both
        has_options = len(who.ready) > 0 or who.events & ACTION != 0
        if has_options and self._use_better(fight, who, target, float(most) * 0.05):
            return
        fight.attack(who, target, best, twice)
        if twice and who.standing and not who.loses_turns:
            second = target if target.standing else self.choose_foe(fight, who)
            if second is not None:
                fight.attack(who, second, best, True)

    def _use_better(self, fight: TinyFight, who: Fighter, foe: Fighter, most: float) -> bool:
        """Use the best power or special, if any is worth more than the best attack."""
        best, best_target = "", foe
        is_sized_up = False
        for letter in who.ready:
            if letter in _ATTACKS:
                power = who.power_attack(letter)
                worth = float(_worth(who, power, foe, fight.modifier(who, foe, power, False)))
                if worth * 0.05 > most:
                    best, best_target, most = letter, foe, worth * 0.05
            elif letter in _SUPPORT:
                if not is_sized_up:
                    self.size_up(fight, who, foe)
                    is_sized_up = True
                for target in fight.foes_of(who) if letter == CHARM else fight.friends_of(who):
                    worth = self._power_worth(fight, who, letter, target, foe)
                    if worth > most:
                        best, best_target, most = letter, target, worth
        self.weigh_specials(fight, who, ACTION, foe, most)
        if self.use_best(fight, who):
            return True
        if best:
            self._use(fight, who, best, best_target)
        return best != ""

    def _power_worth(
        self, fight: TinyFight, who: Fighter, letter: str, target: Fighter, foe: Fighter
    ) -> float:
        """What one of the powers D, E, F, G and I should be worth on this target."""
        rule = POWERS[letter]
        if not target.in_sight() or (letter == CHARM and not fight.can_pick(who, target)):
            return 0.0
        if rule.heals:
            worth = self.healing_worth(target, float(rule.heals), foe)
        elif letter == UNSEEN:
            worth = self._hiding_worth(fight, who, foe) if target is who else 0.0
        else:
            worth = self.condition_worth(
                who, power_condition(letter, letter), rule.lasts, target, foe
            )
        return worth * chance_of(rule.dc - who.bonus_for(totals.CASTING))

    def _hiding_worth(self, fight: TinyFight, who: Fighter, foe: Fighter) -> float:
        """Going unseen keeps one who is about to fall in the fight, while friends take the hits."""
        if who.is_unseen or not _is_about_to_fall(fight, who):
            return 0.0
        return self.threat(who, foe) * self.rounds * 0.5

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
        if foe is not None:
            foe.spend(COUNTER)
            fight.counter(foe, before, target, 0)


def _faces(needed: i64) -> i64:
    """How many of a d20's faces reach this number."""
    if needed > 20:
        return 0
    if needed < 1:
        return 20
    return 21 - needed


def _worth(who: Fighter, attack: Attack, target: Fighter, modifier: i64) -> i64:
    """The damage of twenty such attacks, leaving out any beyond what the target has left."""
    needed = target.armor_class() - attack.bonus - who.hit_bonus - modifier
    damage, left = attack.damage + who.damage_bonus, target.left()
    if damage <= 0:
        return 0
    if damage >= left:
        return _faces(needed) * left
    extra = damage if 2 * damage <= left else left - damage
    return _faces(needed) * damage + _faces(needed + GRIEVOUS_MARGIN) * extra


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
