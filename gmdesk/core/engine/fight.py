"""The fight engine that every game builds on. This part fires specials.

It is built in layers: `Rounds`, `Health`, `Summoning` and `Fight`. All are compiled. mypyc boxes a
loop variable named `_`, and `x if ... else 0` where x is an i64, so the hot paths have neither.
"""

from typing import Any, Final, TypeVar

from msgspec.structs import replace
from mypy_extensions import i64

from gmdesk.core import limits
from gmdesk.core.clock import HOUR, next_dawn
from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.engine.conditions import (
    LOCKED,
    NEVER,
    Amount,
    Condition,
    ConditionRule,
    ReadySave,
    rule_of,
)
from gmdesk.core.engine.dice import Parts
from gmdesk.core.engine.specials import (
    ALWAYS,
    ANY_RANGE,
    DROP,
    FOES,
    HIT,
    OTHER,
    RECHARGE,
    SELF,
    START,
    TURN,
    ReadySpecial,
)
from gmdesk.core.engine.summoning import Summoning
from gmdesk.core.records.base import Creature, Effect
from gmdesk.core.records.fights import AnySeat
from gmdesk.core.text.wording import listed

CombatantT = TypeVar("CombatantT", bound=Combatant)
_LOCKED: Final = rule_of(Effect(name="Locked on", key=LOCKED))
_NO_AURAS: Final[list[ConditionRule]] = []


_NIGHT: Final = 8 * HOUR


class Fight(Summoning[CombatantT]):
    """A game's engine. A game subclasses it with its own attacks, and fills in its hooks."""

    # What each game supplies.

    def roll_special(
        self, who: CombatantT, special: ReadySpecial, targets: list[CombatantT], extras: Parts
    ) -> list[CombatantT]:
        """Make the attack roll that a special needs, and give the targets that it reaches."""
        return targets

    def expose_to(self, victim: CombatantT, poison: Any) -> None:
        """Run one of the game's poisons on someone."""

    def spring_on(self, victim: CombatantT, trap: Any, poison: Any) -> None:
        """Run one of the game's traps on someone, with the poison that it carries, if any."""

    def sleep(self, party: list[CombatantT]) -> None:
        """Give the party a night's rest. A game adds what that heals."""
        self.pass_time(max(next_dawn(self.clock) - self.clock, _NIGHT))

    def wind_down(self, party: list[CombatantT]) -> None:
        """End what lasts only as long as a fight, in a forecast of several."""
        for who in party:
            lock = who.condition(LOCKED)
            if lock is not None:
                self.end_condition(who, lock)
            if who.is_switched_on or who.auras:
                who.is_switched_on, who.auras = False, _NO_AURAS
                who.recount()

    def get_up(self, who: CombatantT) -> None:
        """Take back what a fall did, for someone whose special has just healed them."""

    def locked_on(self, who: CombatantT) -> CombatantT | None:
        """The one whom a special binds this one to attack."""
        lock = who.condition(LOCKED) if self.is_watchful else None
        return None if lock is None else self.find(lock.owner)

    # Upkeep.

    def enlist(self, record: Creature, seat: AnySeat) -> CombatantT:
        who = super().enlist(record, seat)
        if self.ground is not None:
            self.ground.enter(who)
        if who.condition(LOCKED) is not None or any(map(_is_aura, who.specials)):
            self.is_watchful = True
        return who

    def open_fight(self) -> None:
        if self.is_watchful:
            self.review()
        for who in self.turn_order.copy():
            if who.events & RECHARGE:
                for special in who.specials:
                    if special.recharge and special.pool >= 0:
                        who.refill(special.pool)
            self.welcome(who)

    def welcome(self, who: CombatantT) -> None:
        """Fire what someone does as a fight starts, or as they join one that has begun."""
        if who.events & START and who.standing:
            self.set_off(START, who, None, 0, "")

    def open_turn(self, who: CombatantT) -> None:
        if self.is_watchful:
            self.review()
        if who.events & RECHARGE:
            self._recharge(who)
        for condition in who.conditions:
            self.tick(who, condition.rule, condition.owner)
        if who.events & ALWAYS or who.auras:
            for rule in who.passives():
                self.tick(who, rule, "")
        if who.events & TURN and who.standing:
            self.set_off(TURN, who, None, 0, "")

    def _recharge(self, who: CombatantT) -> None:
        for special in who.specials:
            if special.recharge and who.uses_left(special) < special.size:
                if self.log is not None:
                    title = f"{who.name}: {special.title} comes back"
                    self.dice.explain(title, (), f"{special.recharge}+")
                is_back = self.dice.roll(1, 6, 0) >= special.recharge
                if is_back:
                    who.refill(special.pool)
                if self.log is not None:
                    self.tell(
                        f"{who.name}'s {special.title} is {'back' if is_back else 'not back yet'}",
                        who,
                    )

    def review(self) -> None:
        """Bring up to date what depends on who still stands: locks, and auras."""
        sources = [who for who in self.turn_order if who.standing and _has_aura(who)]
        for who in self.everyone:
            lock = who.condition(LOCKED)
            if lock is not None:
                quarry = self.find(lock.owner)
                if quarry is None or not quarry.standing or self.round == 0:
                    who.is_switched_on = False
                    self.end_condition(who, lock)
            auras = self._auras_on(who, sources)
            if auras != who.auras:
                who.auras = auras
                who.recount()

    def _auras_on(self, who: CombatantT, sources: list[CombatantT]) -> list[ConditionRule]:
        auras = _NO_AURAS
        for source in sources:
            is_foe = source.on_party_side != who.on_party_side
            for special in source.specials:
                rule = special.condition
                if rule is None or not _is_aura(special) or special.is_hostile() != is_foe:
                    continue
                if special.is_switched and not source.is_switched_on:
                    continue
                is_new = rule not in auras and not who.is_immune(rule.name_key)
                if is_new and source.can_use(special) and self.reaches(source, special, who):
                    auras = [*auras, rule]
        return auras

    # Specials.

    def reaches(self, who: CombatantT, special: ReadySpecial, target: CombatantT) -> bool:
        """Whether someone is near enough for a special to land on."""
        if self.ground is not None:
            return self.ground.reaches(who, target, special.reach)
        return special.reach >= ANY_RANGE or self.surroundings.is_within(who, target, special.reach)

    def set_off(
        self, event: i64, who: CombatantT, other: CombatantT | None, cost: i64, weapon: str
    ) -> None:
        """Fire each of someone's specials that waits for this event."""
        for special in who.specials:
            if special.event != event or cost < special.at_least or not who.can_use(special):
                continue
            if event == HIT and special.weapon and special.weapon != weapon:
                continue
            if special.is_switched and who.is_switched_on:
                continue
            if not special.locks or self.locked_on(who) is None:
                self._fire(who, special, other)

    def _fire(self, who: CombatantT, special: ReadySpecial, other: CombatantT | None) -> None:
        targets = self.usual_targets(who, special, other)
        if not targets or self.is_idle(special, targets):
            return
        if self.log is not None:
            if not self.allows(who, special, targets if special.aim == OTHER else []):
                return
            targets = self._confirm_targets(who, special, targets)
        if targets:
            self.use(who, special, targets)
        if special.locks and other is not None and other.standing and self.round > 0:
            self._lock(who, other)

    def allows(self, who: CombatantT, special: ReadySpecial, targets: list[CombatantT]) -> bool:
        """Whether the GM leaves a special switched on. The switch names a lone target."""
        whom = f" on {targets[0].name}" if len(targets) == 1 and targets[0] is not who else ""
        return self.dice.allows(f"{who.name}: {special.title}{whom}")

    def is_idle(self, special: ReadySpecial, targets: list[CombatantT]) -> bool:
        """Whether it only heals, and no one that it is for is hurt."""
        if special.heal is None or special.damage is not None or special.condition is not None:
            return False
        for target in targets:
            if target.wounds:
                return False
        return not (special.summoned or special.poison or special.locks or special.is_switched)

    def candidates(self, who: CombatantT, special: ReadySpecial) -> list[CombatantT]:
        """All on whom a special for foes or friends could land, the likeliest first."""
        if special.aim == FOES or special.aim == OTHER:
            found = [
                foe for foe in self.foes_of(who) if foe.in_sight() and not self.spares(who, foe)
            ]
        else:
            can_raise = special.heal is not None
            found = [
                friend
                for friend in self.friends_of(who)
                if friend.standing or (can_raise and not (friend.gone or friend.is_slain()))
            ]
        found = [each for each in found if self.reaches(who, special, each)]
        if len(found) > special.targets:
            if special.heal is not None:
                found.sort(key=_least_hurt)
            else:
                found.sort(key=_health_left)
        return found

    def usual_targets(
        self, who: CombatantT, special: ReadySpecial, other: CombatantT | None
    ) -> list[CombatantT]:
        """Those on whom a special lands when no one chooses."""
        if special.aim == SELF:
            return [who]
        if special.aim == OTHER:
            if other is None or not other.standing or not self.reaches(who, special, other):
                return []
            return [other]
        return self.candidates(who, special)[: special.targets]

    def _confirm_targets(
        self, who: CombatantT, special: ReadySpecial, targets: list[CombatantT]
    ) -> list[CombatantT]:
        if special.aim == SELF or special.aim == OTHER:
            return targets
        everyone = self.candidates(who, special)
        if special.targets == 1:
            names = [each.name for each in everyone]
            return [everyone[self.dice.confirm_choice(f"{special.title} on", names)]]
        return [each for each in targets if self.dice.allows(f"{special.title} on {each.name}")]

    def use(
        self, who: CombatantT, special: ReadySpecial, targets: list[CombatantT], extras: Parts = ()
    ) -> None:
        """Spend a use of a special, and run it on these targets. `extras` go on its attack roll."""
        who.spend_use(special)
        reached = targets
        if special.needs_roll:
            reached = self.roll_special(who, special, targets, extras)
        elif self.log is not None:
            self._announce(who, special, targets)
        if not reached:
            return
        if special.problem:
            self.tell(f"{special.title} works only in part: {special.problem}", who)
        self.land(who, special, reached)
        for rider in special.riders:
            same = rider.aim == special.aim
            self.land(who, rider, reached if same else self.usual_targets(who, rider, reached[0]))

    def _announce(self, who: CombatantT, special: ReadySpecial, targets: list[CombatantT]) -> None:
        names = listed([each.name for each in targets if each is not who])
        public = ""
        if special.held.special.is_chosen:
            public = f"{who.name} {'casts' if special.is_spell else 'uses'} {special.title}"
        news = f"{who.name}'s {special.title}"
        self.tell(f"{news} on {names}" if names else public or news, who, targets[0], public)

    def land(
        self, who: CombatantT | None, special: ReadySpecial, targets: list[CombatantT]
    ) -> None:
        """Do what a special does to those whom it has reached. A hazard's has no user."""
        targets = self._not_immune(special, targets)
        save = special.save
        saved = [save is not None and self._saves(each, special, save) for each in targets]
        rolled: i64 = -1
        for place in range(len(targets)):
            target, has_saved = targets[place], saved[place]
            damage = special.damage
            if damage is not None and (special.halves or not has_saved):
                if rolled < 0 or special.blast == 0:  # a blast rolls once for all
                    rolled = self._roll_damage(who, special, damage, target)
                amount = rolled // 2 if has_saved else rolled
                if amount > 0 or not has_saved:
                    self.harm(target, amount, special.piercing, special.title, who)
            if not has_saved:
                self._affect(who, special, target)
        if who is not None and special.is_switched:
            who.is_switched_on = True
            who.recount()
            if self.log is not None:
                self.tell(f"{who.name}'s {special.held.source.lower()} is on", who)
        if who is not None and special.summoned:
            self.summon(who, special)
            if self.is_watchful:
                self.review()

    def _not_immune(self, special: ReadySpecial, targets: list[CombatantT]) -> list[CombatantT]:
        """The targets, without any that is immune to a hostile special by its name."""
        left = targets
        if special.is_hostile():
            for target in targets:
                if target.specials and self.shrugs_off(target, special.name_key, special.title):
                    left = [each for each in left if each is not target]
        return left

    def _saves(self, target: CombatantT, special: ReadySpecial, save: ReadySave) -> bool:
        """Whether a target saves. One who is immune to all that it does need not roll."""
        rule = special.condition
        only_afflicts = special.damage is None and special.heal is None and not special.poison
        if only_afflicts and rule is not None and target.is_immune(rule.name_key):
            return False
        return self.roll_save(target, save, special.title)

    def _roll_damage(
        self, who: CombatantT | None, special: ReadySpecial, damage: Amount, target: CombatantT
    ) -> i64:
        extra = special.bonus
        if who is not None and special.is_spell:
            extra += who.damage_bonus
        return self.roll_amount(damage, "Damage", target, extra)

    def _affect(self, who: CombatantT | None, special: ReadySpecial, target: CombatantT) -> None:
        """Give a special's healing, condition and poison to one who has not saved."""
        heal, rule = special.heal, special.condition
        if heal is not None:
            amount = self.roll_amount(heal, "Healing", target)
            if special.event == DROP and target is who and amount > 0:
                self.get_up(target)
                self.mend(target, amount, special.title)
            else:
                self.heal(target, amount, special.title)
        if target.is_slain():
            return
        if rule is not None and not (special.is_switched and special.aim == SELF):
            owner = self.active() if who is None else who
            rule, lasts = self.listed_condition(rule, special.lasts)
            self.afflict(target, rule, lasts, "" if owner is None else owner.id)
        if special.poison:
            poison = self.surroundings.poison(special.poison)
            if poison is not None:
                self.expose_to(target, poison)
            else:
                self.tell(f"There is no poison called {special.poison}", who, target)

    def _lock(self, who: CombatantT, quarry: CombatantT) -> None:
        rule = _LOCKED
        if self.log is not None:
            rule = rule_of(
                replace(rule.record, name=f"Locked on {quarry.name}"[: limits.NAME_LENGTH])
            )
            self.tell(f"{who.name} will attack only {quarry.name} until it falls", who, quarry)
        self.is_watchful = True
        self.renew(who, Condition(rule, NEVER, quarry.id))


def _has_aura(who: Combatant) -> bool:
    if who.events & ALWAYS:
        for special in who.specials:
            if _is_aura(special):
                return True
    return False


def _is_aura(special: ReadySpecial) -> bool:
    """Whether it always holds, on others than its holder."""
    return special.event == ALWAYS and special.aim != SELF and special.condition is not None


def _least_hurt(who: Combatant) -> int:
    return -who.wounds


def _health_left(who: Combatant) -> int:
    return who.left()
