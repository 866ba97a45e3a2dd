"""Tiny Quest's fight engine. Compiled by mypyc; the tracker and the forecast both run it."""

from typing import Any, Final, final

from mypy_extensions import i64

from gmdesk.core.clock import HOUR, MINUTE, next_dawn, span_text
from gmdesk.core.engine.dice import Dice, Parts
from gmdesk.core.engine.effects import effect_parts
from gmdesk.core.engine.fight import NEVER, Fight
from gmdesk.core.records.base import Effect
from gmdesk.core.records.fights import AnySeat, LogLine
from gmdesk.core.rulebook.options import Rules
from gmdesk.games.tiny_quest.engine import totals
from gmdesk.games.tiny_quest.engine.attack import Attack
from gmdesk.games.tiny_quest.engine.fighter import ACTED, NOBODY, SECOND_ATTACK, SEVERAL, Fighter
from gmdesk.games.tiny_quest.options import NATURALS
from gmdesk.games.tiny_quest.records.creatures import ABILITIES
from gmdesk.games.tiny_quest.records.hazards import Poison, Trap, next_exposure_save
from gmdesk.games.tiny_quest.records.powers import (
    CHARM,
    COUNTER,
    POWERS,
    UNSEEN,
    Counterable,
    daily_uses,
    power_name,
)

GRIEVOUS_MARGIN: Final = 10
ALLY_BONUS: Final = 2
PRESSED_PENALTY: Final = -2
TWO_ATTACKS_PENALTY: Final = -4
DEFENSIVE_PENALTY: Final = -4
UNCONSCIOUS: Final = "unconscious"
UNCONSCIOUS_TIME: Final = 10 * MINUTE
KNOCKOUT: Final = "knockout"
FIRST_AID_TIME: Final = 5 * MINUTE
SLEEP_TIME: Final = 6 * HOUR
SLEEP_HEALS: Final = 3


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
        for who in self.turn_order:
            who.in_melee = False
            who.party_attacker = who.enemy_attacker = NOBODY

    def start_turn(self, who: Fighter) -> None:
        who.defensive = False
        if self.log is not None:
            who.ticks[ACTED] = who.ticks[SECOND_ATTACK] = 0

    def start_day(self, whom: list[Fighter]) -> None:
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
        self.resolve(attacker, target, attack, one_of_two, helped, pressed, one_off=0)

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
            self.dice.explain(headline, parts, f"AC {target.armor_class()}", is_attack=True)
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
            damage = self.dice.confirm_amount(f"Damage to {target.name}", max(0, damage))
            outcome = ("grievous, " if margin >= GRIEVOUS_MARGIN else "") + f"{damage} damage"
        source = attacker.name if attacker is not None else "A trap"
        public = f"{source} {'hits' if margin >= 0 else 'misses'} {target.name}"
        self.tell(f"{headline}: {self.dice.last_roll_text()}, {outcome}", attacker, target, public)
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
        self._fall(target)

    def account_for_falls(self, rolls_are_owed: bool) -> None:
        for who in self.everyone:
            is_out = who.dead or who.dying or who.effect(UNCONSCIOUS) is not None
            if who.is_hero and not who.left() and not is_out:
                owed = who.survival_checks
                self._fall(who)
                if not rolls_are_owed:
                    who.survival_checks = owed

    def _fall(self, target: Fighter) -> None:
        """A monster dies. A PC is out for ten minutes, and owes a survival check."""
        target.wounds = target.limit
        target.standing = False
        target.dropped = True
        if target.is_hero:
            target.survival_checks += 1
            ends = self.clock + UNCONSCIOUS_TIME
            out = Effect(name="Unconscious", key=UNCONSCIOUS, ends=ends, helpless=True)
            self.renew_effect(target, out, plain_to_see=True)
        if self.log is not None:
            news = f"{target.name} {'drops' if target.is_hero else 'dies'}"
            self.tell(news, None, target, news)

    def can_end(self, who: Fighter, effect: Effect) -> bool:
        """The dying do not wake: they wait for the GM's word."""
        return not (who.dying and effect.key == UNCONSCIOUS)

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
            who.update_standing()

    def conclude(self) -> None:
        for who in self.turn_order:
            while who.survival_checks > 0:
                self.survival_check(who)
            if who.dying:
                who.dead = True

    # Checks and powers.

    def check(self, who: Fighter, test: tuple[str, str], dc: i64, title: str, one_off: i64) -> bool:
        """d20 + skill + ability against a DC."""
        if self.log is not None:
            own = totals.check_parts(who.creature, test[0], test[1])
            parts: Parts = (*own, *effect_parts(who.effects, "checks"), ("one-off", one_off))
            self.dice.explain(f"{who.name}: {title}", parts, f"DC {dc}")
        passed = self.dice.check(who.bonus_for(test) + one_off, dc, False) >= 0
        if self.log is not None:
            verdict = "succeeds" if passed else "fails"
            self.tell(f"{who.name}'s {title} {verdict}: {self.dice.last_roll_text()}", who)
        return passed

    def save(self, who: Fighter, test: tuple[str, str], dc: i64, title: str, one_off: i64) -> bool:
        """A check to avoid harm. The helpless cannot dodge, so they fail one that takes DEX."""
        if test[1] == "DEX" and not (who.standing or who.gone):
            self.tell(f"{who.name} is helpless, and fails the {title}", who)
            return False
        return self.check(who, test, dc, title, one_off)

    def before_power(self, name: str, target: Fighter) -> Counterable:
        """Note a power's target as it is now, for a counter to put back."""
        return Counterable(
            name,
            target.id,
            target.wounds,
            target.effects,
            target.survival_checks,
            target.dying,
            target.dropped,
        )

    def counterer(self, user: Fighter) -> Fighter | None:
        """The first foe who could counter this one's power."""
        for foe in self.foes_of(user):
            if foe.standing and COUNTER in foe.ready:
                return foe
        return None

    def counter(self, user: Fighter, used: Counterable, target: Fighter, one_off: i64) -> bool:
        """Roll Power H against the power just used, and take that back if it passes."""
        if not self.cast(user, COUNTER, user, one_off):
            return False
        target.wounds, target.survival_checks = used.wounds, used.survival_checks
        target.dying, target.dropped = used.dying, used.dropped
        target.set_effects(used.effects)
        self._watch(used.effects)
        self.tell(f"{used.name} is countered", user, target, "A power is countered")
        return True

    def cast(
        self, user: Fighter, letter: str, target: Fighter, one_off: i64, title: str = ""
    ) -> bool:
        """Roll one of the powers D to I, and give its healing or its effect if that passes."""
        rule = POWERS[letter]
        name = letter if self.log is None else title or power_name(user.creature.powers, letter)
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
                charm = f"{user.name} charms {target.name} for {span_text(rule.lasts)}"
                news = charm if letter == CHARM else f"{target.name}: {rule.summary}"
                self.tell(news, user, target)
        return True

    # Traps and poisons.

    def spring(
        self,
        trap: Trap,
        poison: Poison | None,
        victim: Fighter,
        test: tuple[str, str],
        one_off: i64,
    ) -> None:
        """Run a trap on one victim. The one-off modifier goes to the first roll that it makes."""
        damage: i64 = trap.damage
        is_caught = True
        if trap.save_dc is not None:
            is_caught = not self.save(
                victim, test, trap.save_dc, f"save against {trap.name}", one_off
            )
            one_off = 0
            if not is_caught:
                if not trap.half_on_save:
                    return
                damage //= 2
        if trap.attack is not None:
            headline = f"{trap.name} attacks {victim.name}"
            parts: Parts = (("trap", trap.attack), ("one-off", one_off))
            self.dice.explain(headline, parts, f"AC {victim.armor_class()}", is_attack=True)
            is_caught = self.blow(None, victim, trap.attack + one_off, damage, headline)
            one_off = 0
        elif trap.damage:
            self.harm(
                victim,
                self.dice.confirm_amount(f"Damage to {victim.name}", damage),
                False,
                trap.name,
            )
        else:
            self.tell(
                f"{trap.name} {'catches' if is_caught else 'misses'} {victim.name}", None, victim
            )
        if is_caught and poison is not None and not victim.is_slain():
            self.poison(victim, poison, totals.FORTITUDE, one_off)

    def poison(self, victim: Fighter, poison: Poison, test: tuple[str, str], one_off: i64) -> None:
        """The save against a poison, and what follows if it fails."""
        if self.save(victim, test, poison.dc, f"save against {poison.name}", one_off):
            return
        if self.log is not None:
            news = f"{victim.name} is poisoned"
            outcome = poison.outcome if victim.is_hero else poison.outcome_with("-1 to hit")
            self.tell(f"{news} by {poison.name}: {outcome}", self.hidden_cause(""), victim, news)
        if poison.ability:
            for _point in range(poison.loss if victim.is_hero else 1):
                self._drain(victim, poison.ability)
        if poison.knockout_minutes:
            ends = self.clock + poison.knockout_minutes * MINUTE
            self.renew_effect(
                victim, Effect(name="Knocked out", key=KNOCKOUT, ends=ends, helpless=True)
            )
        if poison.damage:
            self.harm(victim, poison.damage, False, poison.name)

    def _drain(self, victim: Fighter, ability: str) -> None:
        """Take one point of an ability. Each dawn gives one back, so each point waits its turn."""
        earlier = [each.ends or 0 for each in victim.effects if each.key == ability]
        effect = Effect(
            name=f"Poison -1 {ability}" if victim.is_hero else "Poisoned",
            key=ability,
            ends=next_dawn(max([int(self.clock), *earlier])),
            to_hit=0 if victim.is_hero else -1,
        )
        self.add_effect(victim, effect)
        victim.load(victim.saved())

    # Between fights.

    def next_stop(self) -> i64:
        stop: i64 = NEVER
        for who in self.everyone:
            exposure = who.exposure()
            if exposure is not None:
                stop = min(stop, next_exposure_save(exposure))
        return stop

    def first_aid(self, healer: Fighter, patient: Fighter, one_off: i64) -> bool:
        """Five minutes of first aid. False if a save that fell due cut them short."""
        if self.wait(FIRST_AID_TIME) < FIRST_AID_TIME:
            return False
        if self.check(healer, totals.FIRST_AID, totals.FIRST_AID_DC, "first aid", one_off):
            self.heal(patient, 1, "first aid")
        return True

    def rest(self, who: Fighter, seconds: i64) -> None:
        """Heal for each full six hours of sleep."""
        if who.wounds and seconds >= SLEEP_TIME and not who.dying:
            self.heal(who, seconds // SLEEP_TIME * SLEEP_HEALS, "sleep")
