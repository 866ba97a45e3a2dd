"""Tiny Quest's fight engine. Compiled by mypyc; play and the forecast both run it."""

from functools import lru_cache
from typing import Any, Final, final

from mypy_extensions import i64

from gmdesk.core.clock import HOUR, MINUTE, next_dawn, span_text
from gmdesk.core.engine.conditions import NEVER, Condition, ConditionRule, ReadySave, rule_of
from gmdesk.core.engine.dice import Parts
from gmdesk.core.records.base import Effect
from gmdesk.games.tiny_quest.engine import totals
from gmdesk.games.tiny_quest.engine.attack import power_condition
from gmdesk.games.tiny_quest.engine.blows import Blows
from gmdesk.games.tiny_quest.engine.fighter import Fighter
from gmdesk.games.tiny_quest.options import TERMS
from gmdesk.games.tiny_quest.records.hazards import Poison, Trap, next_exposure_save
from gmdesk.games.tiny_quest.records.powers import (
    CHARM,
    COUNTER,
    POWERS,
    Counterable,
    power_name,
)

_SURVIVAL: Final = totals.SURVIVAL
_SURVIVAL_DC: Final = totals.SURVIVAL_DC
KNOCKOUT: Final = "knockout"
FIRST_AID_TIME: Final = 5 * MINUTE
SLEEP_TIME: Final = 6 * HOUR
SLEEP_HEALS: Final = 3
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


@final
class TinyFight(Blows):
    """Adds checks, powers, traps, poisons and rest to the attacks of `Blows`."""

    # Death.

    def survival_check(self, who: Fighter) -> None:
        who.survival_checks -= 1
        if not self.check(who, _SURVIVAL, _SURVIVAL_DC, "survival check", 0):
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
