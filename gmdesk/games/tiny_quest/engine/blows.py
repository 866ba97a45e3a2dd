"""The part of Tiny Quest's fight engine that deals with attacks and damage. It is compiled."""

from typing import Any, Final

from mypy_extensions import i64

from gmdesk.core.clock import MINUTE
from gmdesk.core.engine.conditions import Condition, ConditionRule, rule_of
from gmdesk.core.engine.dice import Dice, Parts
from gmdesk.core.engine.dice_text import total_of
from gmdesk.core.engine.fight import Fight
from gmdesk.core.engine.specials import ReadySpecial
from gmdesk.core.records.base import Effect
from gmdesk.core.records.fights import AnySeat, LogLine
from gmdesk.core.rulebook.options import Rules
from gmdesk.games.tiny_quest.engine import totals
from gmdesk.games.tiny_quest.engine.attack import Attack
from gmdesk.games.tiny_quest.engine.fighter import ACTED, NOBODY, SECOND_ATTACK, SEVERAL, Fighter
from gmdesk.games.tiny_quest.options import INITIATIVE, NATURALS, TERMS
from gmdesk.games.tiny_quest.records.creatures import ABILITIES
from gmdesk.games.tiny_quest.records.powers import (
    POWERS,
    daily_uses,
)

GRIEVOUS_MARGIN: Final = 10
ALLY_BONUS: Final = 2
PRESSED_PENALTY: Final = -2
TWO_ATTACKS_PENALTY: Final = -4
DEFENSIVE_PENALTY: Final = -4
UNCONSCIOUS: Final = "unconscious"
UNCONSCIOUS_TIME: Final = 10 * MINUTE
_UNCONSCIOUS: Final = rule_of(Effect(name="Unconscious", key=UNCONSCIOUS, helpless=True))


def _modifier(helped: bool, pressed: bool, one_of_two: bool, defensive: bool) -> i64:
    ally: i64 = ALLY_BONUS if helped else 0
    melee: i64 = PRESSED_PENALTY if pressed else 0
    split: i64 = TWO_ATTACKS_PENALTY if one_of_two else 0
    guard: i64 = DEFENSIVE_PENALTY if defensive else 0
    return ally + melee + split + guard


class Blows(Fight[Fighter]):
    def __init__(self, rules: Rules, dice: Dice, log: list[LogLine] | None) -> None:
        super().__init__(dice, log, TERMS)
        self.rules = rules
        self.naturals = rules[NATURALS.key] == "always"
        self.shares_initiative = rules[INITIATIVE.key] == "kind"

    def create(self, record: Any, seat: AnySeat) -> Fighter:
        return Fighter(record, seat, self.rules)

    def start_round(self) -> None:
        for who in self.turn_order:
            who.in_melee = False
            who.party_attacker = who.enemy_attacker = NOBODY

    def start_turn(self, who: Fighter) -> None:
        who.defensive = False
        if self.log is not None:
            who.ticks[ACTED] = who.ticks[SECOND_ATTACK] = 0

    def start_day(self, whom: list[Fighter]) -> None:
        super().start_day(whom)
        for who in whom:
            who.ready = daily_uses(who.creature.powers)
        self.tell("A new day: every use of a power is back")

    # Attacks.

    def is_helped(self, attacker: Fighter, target: Fighter) -> bool:
        """Whether someone else on the attacker's side has attacked the target this round."""
        earlier = target.party_attacker if attacker.on_party_side else target.enemy_attacker
        return earlier != NOBODY and earlier != attacker.serial

    def is_pressed(self, attacker: Fighter, attack: Attack) -> bool:
        return attack.ranged and attacker.in_melee

    def modifier(self, attacker: Fighter, target: Fighter, attack: Attack, one_of_two: bool) -> i64:
        """What the automatic modifiers and the attacker's options would add to an attack."""
        helped, pressed = self.is_helped(attacker, target), self.is_pressed(attacker, attack)
        return _modifier(helped, pressed, one_of_two, attacker.defensive)

    def attack(self, attacker: Fighter, target: Fighter, attack: Attack, one_of_two: bool) -> None:
        """An attack with the automatic modifiers."""
        helped, pressed = self.is_helped(attacker, target), self.is_pressed(attacker, attack)
        self.resolve(attacker, target, attack, one_of_two, helped, pressed, self.one_off)

    def resolve(
        self,
        attacker: Fighter,
        target: Fighter,
        attack: Attack,
        one_of_two: bool,
        helped: bool,
        pressed: bool,
        one_off: i64,
    ) -> None:
        headline = ""
        if self.log is not None:
            headline = f"{attacker.name} {'shoots' if attack.ranged else 'attacks'} {target.name}"
            parts: Parts = (
                (attack.name, attack.bonus),
                *attacker.parts("to_hit"),
                ("ally", ALLY_BONUS * helped),
                ("in melee", PRESSED_PENALTY * pressed),
                ("two attacks", TWO_ATTACKS_PENALTY * one_of_two),
                ("defensive", DEFENSIVE_PENALTY * attacker.defensive),
                ("one-off", one_off),
            )
            self.dice.explain(headline, parts, f"AC {target.armor_class()}", is_attack=True)
            if attacker.is_hero or attack.key in POWERS:
                headline += f" with {attack.name}"
        self._mark(attacker, target, attack.ranged)
        self.attacks += 1
        bonus = attack.bonus + attacker.hit_bonus + one_off
        bonus += _modifier(helped, pressed, one_of_two, attacker.defensive)
        self.blow(
            attacker, target, bonus, attack.damage + attacker.damage_bonus, headline, attack.key
        )

    def _mark(self, attacker: Fighter, target: Fighter, is_ranged: bool) -> None:
        mark = attacker.serial
        if self.is_helped(attacker, target):
            mark = SEVERAL
        if attacker.on_party_side:
            target.party_attacker = mark
        else:
            target.enemy_attacker = mark
        if not is_ranged:
            target.in_melee = True

    def blow(
        self,
        attacker: Fighter | None,
        target: Fighter,
        bonus: i64,
        damage: i64,
        headline: str,
        weapon: str,
    ) -> bool:
        """The roll against AC and its damage, for a creature or a trap. True if it hits."""
        margin = self.dice.check(bonus, target.armor_class(), self.naturals)
        if margin >= GRIEVOUS_MARGIN:
            damage *= 2
        if self.log is not None:
            damage = self._report(attacker, target, margin, damage, headline)
        if margin < 0:
            return False
        if target.is_guarded:
            target = self.who_takes_hit(target)
        wounds_before = target.wounds
        self.wound(target, damage)
        self.after_hit(attacker, target, wounds_before, weapon)
        return True

    def _report(
        self, attacker: Fighter | None, target: Fighter, margin: i64, damage: i64, headline: str
    ) -> i64:
        outcome = "a miss"
        if margin >= 0:
            damage = self.dice.confirm_amount(f"Damage to {target.name}", max(0, damage))
            outcome = ("grievous, " if margin >= GRIEVOUS_MARGIN else "") + f"{damage} damage"
        source = attacker.name if attacker is not None else "A trap"
        public = f"{source} {'hits' if margin >= 0 else 'misses'} {target.name}"
        self.tell(f"{headline}: {self.dice.last_roll_text()}, {outcome}", attacker, target, public)
        return damage

    def roll_special(
        self, who: Fighter, special: ReadySpecial, targets: list[Fighter], extras: Parts
    ) -> list[Fighter]:
        """One roll against each target's AC, as for a power. It is never grievous."""
        return [target for target in targets if self._hits(who, special, target, extras)]

    def special_bonus(self, who: Fighter, special: ReadySpecial, target: Fighter) -> i64:
        """What is added to the attack roll of a special: Combat + MIND, and the usual modifiers."""
        is_pressed = special.range > 1 and who.in_melee
        own = who.bonus_for(totals.POWER_ATTACK) - who.check_bonus + who.hit_bonus
        return own + _modifier(self.is_helped(who, target), is_pressed, False, who.defensive)

    def _hits(self, who: Fighter, special: ReadySpecial, target: Fighter, extras: Parts) -> bool:
        bonus, headline = self.special_bonus(who, special, target), ""
        if self.log is not None:
            headline = f"{who.name}'s {special.title} at {target.name}"
            parts: Parts = ((special.title, bonus), *extras)
            self.dice.explain(headline, parts, f"AC {target.armor_class()}", is_attack=True)
            bonus += total_of(extras)
        self._mark(who, target, is_ranged=special.range > 1)
        self.attacks += 1
        is_hit = self.dice.check(bonus, target.armor_class(), self.naturals) >= 0
        if self.log is not None:
            public = f"{who.name} {'hits' if is_hit else 'misses'} {target.name}"
            verdict = "a hit" if is_hit else "a miss"
            self.tell(f"{headline}: {self.dice.last_roll_text()}, {verdict}", who, target, public)
        return is_hit

    # Damage and dropping.

    def take_damage(self, target: Fighter, amount: i64, piercing: bool, source: str) -> None:
        if self.log is not None:
            news = f"{target.name} takes {amount} damage" + (f" ({source})" if source else "")
            self.tell(news, None, target, f"{target.name} is hurt" if amount else "")
        self.wound(target, amount)

    def wound(self, target: Fighter, amount: i64) -> None:
        if amount <= 0 or target.dead:
            return
        if amount < target.left():
            target.wounds += amount
            return
        self._fall(target)

    def account_for_falls(self, rolls_are_owed: bool) -> None:
        for who in self.everyone:
            is_out = who.dead or who.dying or who.condition(UNCONSCIOUS) is not None
            if who.is_hero and not who.left() and not is_out:
                owed = who.survival_checks
                self._fall(who)
                if not rolls_are_owed:
                    who.survival_checks = owed

    def _fall(self, target: Fighter) -> None:
        """Drop someone. A monster dies; a PC is out ten minutes and owes a survival check."""
        target.wounds = target.limit
        target.standing = False
        target.dropped = True
        if target.is_hero:
            target.survival_checks += 1
            out = Condition(_UNCONSCIOUS, self.clock + UNCONSCIOUS_TIME, "")
            self.renew(target, out, plain_to_see=True)
        elif target.is_member:
            target.dead = True
        if self.log is not None:
            news = f"{target.name} {'drops' if target.is_hero else 'dies'}"
            self.tell(news, None, target, news)

    def get_up(self, who: Fighter) -> None:
        who.conditions = [each for each in who.conditions if each.rule.key != UNCONSCIOUS]
        who.survival_checks = max(0, who.survival_checks - 1)
        who.dead = False
        who.recount()

    def can_end(self, who: Fighter, rule: ConditionRule) -> bool:
        """Whether a condition may end. The dying do not wake until the GM says."""
        return not (who.dying and rule.key == UNCONSCIOUS)

    def condition_ended(self, who: Fighter, rule: ConditionRule) -> None:
        super().condition_ended(who, rule)
        if rule.key == UNCONSCIOUS:
            who.wounds = min(who.wounds, who.limit - 1)
            who.update_standing()
        elif rule.key in ABILITIES:
            who.reassess()
