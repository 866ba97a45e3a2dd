"""Tiny Quest's fight engine. Compiled by mypyc; play and the forecast both run it."""

from functools import lru_cache
from typing import Any, Final, final

from mypy_extensions import i64

from gmdesk.core.clock import HOUR, MINUTE, next_dawn, span_text
from gmdesk.core.engine.conditions import NEVER, Condition, ConditionRule, ReadySave, rule_of
from gmdesk.core.engine.dice import Dice, Parts
from gmdesk.core.engine.dice_text import total_of
from gmdesk.core.engine.fight import Fight
from gmdesk.core.engine.specials import ReadySpecial
from gmdesk.core.records.base import Effect
from gmdesk.core.records.fights import AnySeat, LogLine
from gmdesk.core.rulebook.options import Rules
from gmdesk.games.tiny_quest.engine import totals
from gmdesk.games.tiny_quest.engine.attack import Attack, power_condition
from gmdesk.games.tiny_quest.engine.fighter import ACTED, NOBODY, SECOND_ATTACK, SEVERAL, Fighter
from gmdesk.games.tiny_quest.options import INITIATIVE, NATURALS, TERMS
from gmdesk.games.tiny_quest.records.creatures import ABILITIES
from gmdesk.games.tiny_quest.records.hazards import Poison, Trap, next_exposure_save
from gmdesk.games.tiny_quest.records.powers import (
    CHARM,
    COUNTER,
    POWERS,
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
_UNCONSCIOUS: Final = rule_of(Effect(name="Unconscious", key=UNCONSCIOUS, helpless=True))
_KNOCKED_OUT: Final = rule_of(Effect(name="Knocked out", key=KNOCKOUT, helpless=True))
_SAVES: Final = {"dex": ("Physical", "DEX"), "min": ("Physical", "MIND")}


@lru_cache(8)
def _drain_condition(ability: str, is_hero: bool) -> ConditionRule:
    if is_hero:
        return rule_of(Effect(name=f"Poison -1 {ability}", key=ability))
    return rule_of(Effect(name="Poisoned", key=ability, to_hit=-1))


def test_of(save: ReadySave) -> tuple[str, str]:
    """The skill and the ability that a special's save rolls."""
    return _SAVES.get(save.stat, totals.FORTITUDE)


def dc_of(save: ReadySave) -> i64:
    return save.dc or TERMS.usual_dc


def _modifier(helped: bool, pressed: bool, one_of_two: bool, defensive: bool) -> i64:
    ally: i64 = ALLY_BONUS if helped else 0
    melee: i64 = PRESSED_PENALTY if pressed else 0
    split: i64 = TWO_ATTACKS_PENALTY if one_of_two else 0
    guard: i64 = DEFENSIVE_PENALTY if defensive else 0
    return ally + melee + split + guard


@final
class TinyFight(Fight[Fighter]):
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

    # Damage, dropping and death.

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
        """Roll a check: d20 + skill + ability against a DC."""
        if self.log is not None:
            parts: Parts = (*who.check_parts(test), ("one-off", one_off))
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

    def roll_save(self, who: Fighter, save: ReadySave, against: str) -> bool:
        title = against if self.log is None else f"save against {against}"
        return self.save(who, test_of(save), dc_of(save), title, 0)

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
            if (
                foe.ready
                and foe.standing
                and COUNTER in foe.ready
                and not (foe.loses_turns or foe.is_charmed)
            ):
                return foe
        return None

    def counter(self, user: Fighter, used: Counterable, target: Fighter, one_off: i64) -> bool:
        """Roll Power H against the power just used, and take that back if it passes."""
        if not self.cast(user, COUNTER, user, one_off):
            return False
        target.wounds, target.survival_checks = used.wounds, used.survival_checks
        target.dying, target.dropped = used.dying, used.dropped
        target.dead = target.dead and target.is_hero
        target.set_effects(used.effects)
        target.reassess()
        self.watch_endings(target)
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
            laid = power_condition(letter, name)
            if self.shrugs_off(target, laid.name_key, name):
                return True
            self.renew(target, Condition(laid, self.clock + rule.lasts, user.id))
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
            is_caught = self.blow(None, victim, trap.attack + one_off, damage, headline, weapon="")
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

    def spring_on(self, victim: Fighter, trap: Any, poison: Any) -> None:
        self.spring(trap, poison, victim, totals.REFLEX, 0)

    def expose_to(self, victim: Fighter, poison: Any) -> None:
        self.poison(victim, poison, totals.FORTITUDE, 0)

    def poison(self, victim: Fighter, poison: Poison, test: tuple[str, str], one_off: i64) -> None:
        """The save against a poison, and what follows if it fails."""
        if self.resists_poison(victim, poison.name):
            return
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
            self.renew(victim, Condition(_KNOCKED_OUT, ends, ""))
        if poison.damage:
            self.harm(victim, poison.damage, False, poison.name)

    def _drain(self, victim: Fighter, ability: str) -> None:
        """Take one point of an ability. Each dawn gives one back, so each point waits its turn."""
        latest = self.clock
        for condition in victim.conditions:
            if condition.rule.key == ability:
                latest = max(latest, condition.ends)
        self.lay(
            victim, Condition(_drain_condition(ability, victim.is_hero), next_dawn(latest), "")
        )
        victim.reassess()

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

    def sleep(self, party: list[Fighter]) -> None:
        super().sleep(party)
        for who in party:
            self.rest(who, SLEEP_TIME)
