"""The part of the fight engine that deals with damage, healing and conditions. It is compiled."""

from typing import TypeVar

from mypy_extensions import i64

from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.engine.conditions import (
    NEVER,
    Amount,
    Condition,
    ConditionRule,
    ReadySave,
    condition_of,
)
from gmdesk.core.engine.dice import Dice, Parts
from gmdesk.core.engine.effects import POISON, condition_key, effect_text, with_listed
from gmdesk.core.engine.rounds import Rounds
from gmdesk.core.engine.specials import ALWAYS, DROP, HIT, HURT
from gmdesk.core.engine.surroundings import Surroundings
from gmdesk.core.engine.terms import Terms
from gmdesk.core.records.fights import LogLine

CombatantT = TypeVar("CombatantT", bound=Combatant)


class Health(Rounds[CombatantT]):
    def __init__(self, dice: Dice, log: list[LogLine] | None, terms: Terms) -> None:
        super().__init__(dice, log)
        self.terms = terms
        self.surroundings = Surroundings({})
        # Those whose `drop` specials are firing or waiting to, and who felled each.
        self._fallen: list[CombatantT] = []
        self._felled_by: list[CombatantT | None] = []

    def set_off(
        self, event: i64, who: CombatantT, other: CombatantT | None, cost: i64, weapon: str
    ) -> None:
        """Fire the specials that wait for an event. `Fight` supplies this."""

    def review(self) -> None:
        """Bring up to date what depends on who still stands. `Fight` supplies this."""

    def take_damage(self, target: CombatantT, amount: i64, piercing: bool, source: str) -> None:
        """Wound someone by the game's rules. `piercing` passes armor that would lessen it."""
        raise NotImplementedError

    def roll_save(self, who: CombatantT, save: ReadySave, against: str) -> bool:
        """Make the save that a special or a condition allows."""
        dc = self.terms.dc(save.record)
        self.dice.explain(f"{who.name}: save against {against}", who.parts("checks"), f"DC {dc}")
        passed = self.dice.check(who.check_bonus, dc, False) >= 0
        self.tell(f"{who.name} {'saves' if passed else 'fails to save'} against {against}", who)
        return passed

    def harm(
        self,
        target: CombatantT,
        amount: i64,
        piercing: bool = False,
        source: str = "",
        by: CombatantT | None = None,
    ) -> None:
        """Deal damage from anything but an attack."""
        before = target.wounds
        self.take_damage(target, amount, piercing, source)
        if by is not None and by is not target and target.wounds > before:
            target.hurt_by = by.serial
        if target.reacts or self.is_watchful:
            self._react(target, before, by)

    def who_takes_hit(self, target: CombatantT) -> CombatantT:
        """Whoever guards the target of a hit, or else the target."""
        for condition in target.conditions:
            guard = self.find(condition.owner) if condition.rule.guarded else None
            if guard is None or guard is target or not guard.standing:
                continue
            if self.log is not None:
                news = f"{guard.name} takes the hit for {target.name}"
                if not self.dice.allows(news):
                    continue
                self.tell(news, guard, target, news)
            self.end_condition(target, condition)
            return guard
        return target

    def after_hit(
        self, attacker: CombatantT | None, target: CombatantT, wounds_before: i64, weapon: str
    ) -> None:
        """Follow an attack that hit. A game calls this once it has dealt the damage."""
        cost = target.wounds - wounds_before
        if cost > 0 and attacker is not None:
            target.hurt_by = attacker.serial
        if target.reacts or self.is_watchful:
            self._react(target, wounds_before, attacker)
        if cost > 0 and target.standing:
            if attacker is not None and attacker.events & HIT:
                self.set_off(HIT, attacker, target, cost, weapon)
            if target.events & HURT and target.standing:
                self.set_off(HURT, target, attacker, cost, "")

    def _react(self, target: CombatantT, wounds_before: i64, by: CombatantT | None) -> None:
        if target.wounds <= wounds_before:
            return
        if target.wakes_on_damage or target.is_charmed:
            for condition in target.conditions:
                breaks_charm = (
                    by is not None and condition.rule.is_charm and self.spares(target, by)
                )
                if condition.rule.ends_on_damage or breaks_charm:
                    self.end_condition(target, condition)
        if target.events & DROP and target.left() <= 0:
            self._drop(target, by)
        if target.events & ALWAYS:
            target.recount()
        if self.is_watchful:
            self.review()

    def _drop(self, who: CombatantT, by: CombatantT | None) -> None:
        """Fire someone's `drop` specials. In a chain of such falls each fires once, in turn."""
        if who in self._fallen:
            return
        self._fallen.append(who)
        self._felled_by.append(by)
        if len(self._fallen) > 1:
            return
        place = 0
        while place < len(self._fallen):
            self.set_off(DROP, self._fallen[place], self._felled_by[place], 0, "")
            place += 1
        self._fallen, self._felled_by = [], []

    def heal(self, target: CombatantT, amount: i64, source: str) -> None:
        """Heal by the rules, which do nothing for the dead."""
        if not target.is_slain():
            self.mend(target, amount, source)
        elif self.log is not None:
            self.tell(f"{target.name} is past healing", None, target)

    def mend(self, target: CombatantT, amount: i64, source: str) -> None:
        """Take wounds off, whatever state the target is in."""
        healed = max(0, min(amount, target.wounds))
        target.wounds -= healed
        if target.events & ALWAYS:
            target.recount()
        target.update_standing()
        if self.log is not None:
            news = f"{target.name} heals {healed}" + (f" ({source})" if source else "")
            self.tell(news, None, target, f"{target.name} is healed" if healed else "")

    def roll_amount(self, amount: Amount, title: str, target: CombatantT, extra: i64 = 0) -> i64:
        if self.log is not None:
            parts: Parts = (("bonus", amount.bonus + extra),)
            self.dice.explain(f"{title} to {target.name}", parts, "")
        if amount.count == 0:
            return max(0, amount.bonus + extra)
        return max(0, self.dice.roll(amount.count, amount.sides, amount.bonus + extra))

    def afflict(self, target: CombatantT, rule: ConditionRule, lasts: i64, owner: str) -> bool:
        """Give someone a condition for so many seconds, unless they are immune to it."""
        if target.specials and self.shrugs_off(target, rule.name_key, rule.record.name):
            return False
        ends = NEVER if lasts == NEVER else self.clock + lasts
        self.renew(target, Condition(rule, ends, owner))
        if rule.has_specials:  # one of them may hold on others
            self.is_watchful = True
        if self.log is not None:
            laid = effect_text(target.conditions[-1].saved(), self.terms, self.clock)
            self.tell(f"{target.name}: {laid}", None, target)
        return True

    def listed_condition(self, rule: ConditionRule, lasts: i64) -> tuple[ConditionRule, i64]:
        """A typed condition, with what the GM's own list adds to one of that name."""
        entry = self.surroundings.condition(rule.name_key)
        if entry is None:
            return rule, lasts
        own = condition_of(with_listed(rule.record, entry))
        return own.rule, own.ends if lasts == NEVER else lasts

    def shrugs_off(self, target: CombatantT, name_key: str, name: str) -> bool:
        """Whether someone is immune to a condition, a special or a poison. The GM may overrule."""
        if not target.is_immune(name_key):
            return False
        if self.log is not None:
            if not self.dice.allows(f"{target.name} is immune"):
                return False
            self.tell(f"{target.name} is immune to {name}", None, target)
        return True

    def resists_poison(self, victim: CombatantT, name: str) -> bool:
        if not victim.specials:
            return False
        return self.shrugs_off(
            victim, POISON if victim.is_immune(POISON) else condition_key(name), name
        )

    def spares(self, who: CombatantT, other: CombatantT) -> bool:
        """Whether someone is charmed by the other's side, and so does nothing against it."""
        if who.is_charmed:
            for condition in who.conditions:
                if condition.rule.is_charm:
                    charmer = self.find(condition.owner)
                    if charmer is None or charmer is who:
                        return other.on_party_side != who.on_party_side
                    return other.on_party_side == charmer.on_party_side
        return False

    def can_pick(self, who: CombatantT, foe: CombatantT) -> bool:
        """Whether the rules let someone choose this foe to attack."""
        if not foe.in_sight() or (who.is_charmed and self.spares(who, foe)):
            return False
        if foe.is_unseen:
            for other in self.friends_of(foe):
                if other.in_sight() and not other.is_unseen:
                    return False
        return True

    def tick(self, who: CombatantT, rule: ConditionRule, owner: str) -> None:
        """Deal a condition's damage, or give its healing, for one turn."""
        harm, healing = rule.harm, rule.healing
        if not who.standing or (harm is None and (healing is None or who.wounds == 0)):
            return
        name = rule.record.name
        if self.log is not None and not self.dice.allows(f"{name} on {who.name}"):
            return
        if harm is not None:
            self.harm(who, self.roll_amount(harm, name, who), True, name, self.find(owner))
        if healing is not None:
            self.heal(who, self.roll_amount(healing, name, who), name)

    def close_turn(self, who: CombatantT) -> None:
        for condition in who.conditions:
            save = condition.rule.save
            if save is not None and self.roll_save(who, save, condition.rule.record.name):
                self.end_condition(who, condition)
