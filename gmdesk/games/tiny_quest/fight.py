"""Tiny Quest's fight engine. Compiled by mypyc; the tracker and the forecast both run it."""

from typing import Any, Final, final

from mypy_extensions import i64

from gmdesk.core.clock import MINUTE
from gmdesk.core.dice import Dice, Parts
from gmdesk.core.effects import effect_parts
from gmdesk.core.engine import Fight
from gmdesk.core.fight_records import AnySeat, LogLine
from gmdesk.core.game import Rules
from gmdesk.core.records import Effect
from gmdesk.games.tiny_quest import totals
from gmdesk.games.tiny_quest.attack import Attack
from gmdesk.games.tiny_quest.creatures import ABILITIES
from gmdesk.games.tiny_quest.fighter import NOBODY, SEVERAL, Fighter
from gmdesk.games.tiny_quest.options import NATURALS
from gmdesk.games.tiny_quest.powers import CHARM, POWERS, UNSEEN, power_name

GRIEVOUS_MARGIN: Final = 10
ALLY_BONUS: Final = 2
PRESSED_PENALTY: Final = -2
TWO_ATTACKS_PENALTY: Final = -4
DEFENSIVE_PENALTY: Final = -4
UNCONSCIOUS: Final = "unconscious"
UNCONSCIOUS_TIME: Final = 10 * MINUTE


def _modifier(helped: bool, pressed: bool, one_of_two: bool, defensive: bool) -> i64:
    ally: i64 = ALLY_BONUS if helped else 0
    melee: i64 = PRESSED_PENALTY if pressed else 0
    split: i64 = TWO_ATTACKS_PENALTY if one_of_two else 0
    guard: i64 = DEFENSIVE_PENALTY if defensive else 0
    return ally + melee + split + guard


@final
class TinyFight(Fight[Fighter]):
    def __init__(self, rules: Rules, dice: Dice, log: list[LogLine] | None) -> None:
        super().__init__(dice, log)
        self.rules = rules
        self.naturals = rules[NATURALS.key] == "always"

    def create(self, record: Any, seat: AnySeat) -> Fighter:
        return Fighter(record, seat, self.rules)

    def start_round(self) -> None:
        for who in self.order:
            who.in_melee = False
            who.party_attacker = who.enemy_attacker = NOBODY

    def start_turn(self, who: Fighter) -> None:
        who.defensive = who.second_attack = False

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
        self.resolve(attacker, target, attack, one_of_two, helped, pressed, 0)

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
                *effect_parts(attacker.effects, "to_hit"),
                ("ally", ALLY_BONUS * helped),
                ("in melee", PRESSED_PENALTY * pressed),
                ("two attacks", TWO_ATTACKS_PENALTY * one_of_two),
                ("defensive", DEFENSIVE_PENALTY * attacker.defensive),
                ("one-off", one_off),
            )
            self.dice.explain(headline, parts, f"AC {target.armor_class()}")
            if attacker.is_hero or attack.key in POWERS:
                headline += f" with {attack.name}"
        self._mark(attacker, target, attack)
        self.attacks += 1
        bonus = attack.bonus + attacker.hit_bonus + one_off
        bonus += _modifier(helped, pressed, one_of_two, attacker.defensive)
        self.blow(attacker, target, bonus, attack.damage + attacker.damage_bonus, headline)

    def _mark(self, attacker: Fighter, target: Fighter, attack: Attack) -> None:
        mark = attacker.serial
        if self.is_helped(attacker, target):
            mark = SEVERAL
        if attacker.on_party_side:
            target.party_attacker = mark
        else:
            target.enemy_attacker = mark
        if not attack.ranged:
            target.in_melee = True

    def blow(
        self, attacker: Fighter | None, target: Fighter, bonus: i64, damage: i64, headline: str
    ) -> bool:
        """The roll against AC and its damage, for a creature or a trap. True if it hits."""
        margin = self.dice.check(bonus, target.armor_class(), self.naturals)
        if margin >= GRIEVOUS_MARGIN:
            damage *= 2
        if self.log is not None:
            damage = self._report(attacker, target, margin, damage, headline)
        if margin >= 0:
            self.wound(target, damage)
        return margin >= 0

    def _report(
        self, attacker: Fighter | None, target: Fighter, margin: i64, damage: i64, headline: str
    ) -> i64:
        outcome = "a miss"
        if margin >= 0:
            damage = self.dice.settle(f"Damage to {target.name}", max(0, damage))
            outcome = ("grievous, " if margin >= GRIEVOUS_MARGIN else "") + f"{damage} damage"
        source = attacker.name if attacker is not None else "A trap"
        public = f"{source} {'hits' if margin >= 0 else 'misses'} {target.name}"
        self.tell(f"{headline}: {self.dice.told()}, {outcome}", attacker, target, public)
        return damage

    # Damage, dropping and death.

    def harm(self, target: Fighter, amount: i64, piercing: bool, source: str) -> None:
        news = f"{target.name} takes {amount} damage" + (f" ({source})" if source else "")
        self.tell(news, None, target, f"{target.name} is hurt" if amount else "")
        self.wound(target, amount)

    def wound(self, target: Fighter, amount: i64) -> None:
        if amount <= 0 or target.dead:
            return
        if amount < target.left():
            target.wounds += amount
            return
        target.wounds = target.limit
        target.standing = False
        target.dropped = True
        if target.is_hero:
            target.survival_checks += 1
            ends = self.clock + UNCONSCIOUS_TIME
            out = Effect(name="Unconscious", key=UNCONSCIOUS, ends=ends, helpless=True)
            self.renew_effect(target, out)
        if self.log is not None:
            news = f"{target.name} {'drops' if target.is_hero else 'dies'}"
            self.tell(news, None, target, news)

    def effect_ended(self, who: Fighter, effect: Effect) -> None:
        if effect.key == UNCONSCIOUS:
            who.wounds = min(who.wounds, who.limit - 1)
            who.update_standing()
        elif effect.key in ABILITIES:
            who.load(who.saved())

    def survival_check(self, who: Fighter) -> None:
        who.survival_checks -= 1
        if not self.check(who, totals.SURVIVAL, totals.SURVIVAL_DC, "survival check", 0):
            who.survival_checks = 0
            who.dying = True

    def conclude(self) -> None:
        for who in self.order:
            while who.survival_checks > 0:
                self.survival_check(who)
            if who.dying:
                who.dead = True

    # Checks and powers.

    def check(self, who: Fighter, test: tuple[str, str], dc: i64, title: str, one_off: i64) -> bool:
        """d20 + skill + ability against a DC."""
        if self.log is not None:
            own = totals.check_parts(who.sheet, test[0], test[1])
            parts: Parts = (*own, *effect_parts(who.effects, "checks"), ("one-off", one_off))
            self.dice.explain(f"{who.name}: {title}", parts, f"DC {dc}")
        passed = self.dice.check(who.bonus_for(test) + one_off, dc, False) >= 0
        if self.log is not None:
            verdict = "succeeds" if passed else "fails"
            self.tell(f"{who.name}'s {title} {verdict}: {self.dice.told()}", who)
        return passed

    def take_back(
        self, target: Fighter, wounds: i64, effects: tuple[Effect, ...], survival_checks: i64
    ) -> None:
        """Put the target of a countered power back as it was."""
        target.wounds = wounds
        target.survival_checks = survival_checks
        target.set_effects(effects)

    def cast(self, user: Fighter, letter: str, target: Fighter, one_off: i64) -> bool:
        """Roll one of the powers D to I, and give its healing or its effect if that passes."""
        rule = POWERS[letter]
        name = letter if self.log is None else power_name(user.sheet.powers, letter)
        if not self.check(user, totals.CASTING, rule.dc, name, one_off):
            return False
        if rule.heals:
            self.heal(target, rule.heals, name)
        elif rule.lasts:
            effect = Effect(
                name="Unseen" if letter == UNSEEN else "Charmed" if letter == CHARM else name,
                key=letter,
                ends=self.clock + rule.lasts,
                owner=user.id,
                to_hit=rule.to_hit,
                defense=rule.defense,
            )
            self.renew_effect(target, effect)
            if self.log is not None:
                self.tell(f"{target.name}: {rule.summary}", user, target)
        return True
