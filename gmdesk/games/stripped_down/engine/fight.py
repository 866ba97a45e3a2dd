"""Stripped Down's fight engine. Compiled by mypyc; play and the forecast both run it."""

from functools import lru_cache
from typing import Any, Final, final

from msgspec.structs import replace
from mypy_extensions import i64

from gmdesk.core.clock import HOUR
from gmdesk.core.engine.conditions import NEVER, ConditionRule, ReadySave
from gmdesk.core.engine.dice import Dice, Parts
from gmdesk.core.engine.dice_text import total_of
from gmdesk.core.engine.fight import Fight
from gmdesk.core.engine.specials import NO_POOL, ReadySpecial
from gmdesk.core.records.fights import AnySeat, LogLine
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.specials import HeldSpecial, Special
from gmdesk.core.rulebook.options import Rules
from gmdesk.core.text.wording import counted, listed
from gmdesk.games.stripped_down.engine.attack import Attack
from gmdesk.games.stripped_down.engine.fighter import Fighter
from gmdesk.games.stripped_down.options import ABSORBED, INTERRUPTED, ORDER, TERMS
from gmdesk.games.stripped_down.records.hazards import Hazard

FROM_BEHIND: Final = 2
TARGET_BEHIND: Final = -2
KEPT_TICK: Final = "mode"  # ticks that start with this outlast the turn
FULL_REST: Final = 6 * HOUR
_INTERRUPTED: Final = "interrupted"  # as a condition or an immunity names it


FACING_KEYS: Final = "from behind", "target behind"


def _for_facing(from_behind: bool, target_behind: bool) -> i64:
    bonus: i64 = FROM_BEHIND if from_behind else 0
    return bonus + TARGET_BEHIND if target_behind else bonus


def facing_parts(from_behind: bool, target_behind: bool) -> Parts:
    return (
        (FACING_KEYS[0], _for_facing(from_behind, False)),
        (FACING_KEYS[1], _for_facing(False, target_behind)),
    )


@lru_cache(256)
def _hazard_special(special: Special) -> ReadySpecial:
    return ReadySpecial(HeldSpecial(special=special), NO_POOL)


@final
class StrippedFight(Fight[Fighter]):
    def __init__(self, rules: Rules, dice: Dice, log: list[LogLine] | None) -> None:
        super().__init__(dice, log, TERMS)
        self.is_interruption_costly = rules[INTERRUPTED.key] == "attack"
        self.rules = rules
        self.has_facing = True
        self.rolls_initiative = rules[ORDER.key] == "rolled"
        self.least_loss: i64 = 1 if rules[ABSORBED.key] == "heart" else 0

    def create(self, record: Any, seat: AnySeat) -> Fighter:
        return Fighter(record, seat, self.rules)

    def start_round(self) -> None:
        """Clear the ticks, which last the round, since a side may act in any order."""
        if self.log is not None:
            for who in self.turn_order:
                who.ticks = {key: n for key, n in who.ticks.items() if key.startswith(KEPT_TICK)}

    def start_day(self, whom: list[Fighter]) -> None:
        super().start_day(whom)
        for who in whom:
            if who.creature.buff.spent:
                who.load(replace(who.saved(), buff=replace(who.creature.buff, spent=0)))
        self.tell("A new day: every use of a buff is back")

    def end_turn(self, who: Fighter) -> None:
        if who.interrupted:
            who.interrupted -= 1

    # Attacks and spells.

    def shoot(self, attacker: Fighter, attack: Attack, target: Fighter) -> None:
        """Make one attack roll at one target, with only what facing adds."""
        if self.log is not None:
            self.fire(attacker, attack, [target], self.extras(attacker, target))
            return
        if attack.counted:
            attacker.spend_stock(attack)
        extra: i64 = 0
        ground = self.ground
        if ground is not None:
            extra = _for_facing(
                ground.is_behind(attacker, target), ground.is_behind(target, attacker)
            )
        if self._hits(attacker, attack.rank, extra):
            self._land(attacker, attack, target)

    def extras(self, attacker: Fighter, target: Fighter) -> Parts:
        """What facing and the GM add to a roll that tactics have chosen."""
        ground = self.ground
        if ground is not None and ground.has_facing:
            from_behind = ground.is_behind(attacker, target)
            target_behind = ground.is_behind(target, attacker)
        elif self.log is None:
            return ()
        else:
            from_behind, target_behind = self.ask_facing(False, False)
        return (*facing_parts(from_behind, target_behind), ("one-off", self.one_off))

    def ask_facing(self, from_behind: bool, target_behind: bool) -> tuple[bool, bool]:
        """Let the GM say who is behind whom."""
        return (
            self.dice.toggle(FACING_KEYS[0], "From behind +2", "B", from_behind),
            self.dice.toggle(FACING_KEYS[1], "Target behind -2", "V", target_behind),
        )

    def fire(
        self, attacker: Fighter, attack: Attack, targets: list[Fighter], extras: Parts = ()
    ) -> None:
        """Make one attack roll, with any `extras` added, and apply it to each target."""
        if attack.counted:
            attacker.spend_stock(attack)
        if self._roll(attacker, attack.name, attack.rank, targets, extras, attack.has_amount):
            for target in targets:
                self._land(attacker, attack, target)

    def roll_special(
        self, who: Fighter, special: ReadySpecial, targets: list[Fighter], extras: Parts
    ) -> list[Fighter]:
        """Make one attack roll for all of a special's targets."""
        harms = special.damage is not None
        has_worked = self._roll(who, special.title, who.rank_for(special), targets, extras, harms)
        return targets if has_worked else []

    def _hits(self, attacker: Fighter, rank: i64, extra: i64) -> bool:
        self.attacks += 1
        return self.dice.check(attacker.hit_bonus + extra, rank, False) >= 0

    def _roll(
        self,
        attacker: Fighter,
        name: str,
        rank: i64,
        targets: list[Fighter],
        extras: Parts,
        harms: bool,
    ) -> bool:
        """The roll of one shot, throw or spell, with its line in the log."""
        if self.log is None:
            return self._hits(attacker, rank, total_of(extras) if extras else 0)
        names = ", ".join([who.name for who in targets])
        headline = f"{attacker.name}'s {name} {'at' if harms else 'on'} {names}"
        self.dice.explain(headline, (*attacker.parts("to_hit"), *extras), f"rank {rank}", harms)
        is_hit = self._hits(attacker, rank, total_of(extras))
        seen = [who for who in targets if not who.seat.hidden] or targets
        if harms:
            verdict = "a hit" if is_hit else "a miss"
            whom = listed([who.name for who in seen])
            public = f"{attacker.name} {'hits' if is_hit else 'misses'} {whom}"
        else:
            verdict, public = "it works" if is_hit else "it fails", f"{attacker.name} uses {name}"
        news = f"{headline}: {self.dice.last_roll_text()}, {verdict}"
        self.tell(news, attacker, seen[0], public, others=seen[1:])
        return is_hit

    def _land(self, attacker: Fighter, attack: Attack, target: Fighter) -> None:
        """What a weapon's hit does to one target."""
        if target.is_guarded:
            target = self.who_takes_hit(target)
        wounds_before = target.wounds
        if attack.has_amount:
            if self.log is not None:
                self.dice.explain(
                    f"Damage to {target.name}", (*attack.parts, *attacker.parts("damage")), ""
                )
            amount = self.dice.roll(
                attack.count, attack.sides, attack.bonus + attacker.damage_bonus
            )
            self.take_damage(target, amount, attacker.pierces, "")
        if attack.bashes and target.standing:
            self._interrupt(target, attacker)
        self.after_hit(attacker, target, wounds_before, attack.weapon)

    def _interrupt(self, target: Fighter, by: Fighter | None) -> None:
        if target.specials and self.shrugs_off(target, _INTERRUPTED, "being Interrupted"):
            return
        target.interrupted = 2 if self.active() is target else 1
        if self.log is not None:
            self.tell(f"{target.name} is Interrupted", by, target)

    def afflict(self, target: Fighter, rule: ConditionRule, lasts: i64, owner: str) -> bool:
        """Give someone a condition. A bare "Interrupted" is the state that a bash gives."""
        if rule.name_key == _INTERRUPTED and lasts == NEVER and self.round > 0:
            self._interrupt(target, None)
            return True
        return super().afflict(target, rule, lasts, owner)

    # Damage and checks.

    def take_damage(self, target: Fighter, amount: i64, piercing: bool, source: str) -> None:
        shields: i64 = 0
        if not piercing:
            shields = target.protection()
        loss = amount - shields
        if loss <= 0:
            loss = min(self.least_loss, max(amount, 0))
        if self.log is not None:
            loss = self._report(target, amount, shields, loss, source)
        if loss < target.left():
            target.wounds += loss
        elif target.left():
            target.wounds = target.limit
            target.standing = False
            target.dropped = True
            if self.log is not None:
                news = f"{target.name} is {'down' if target.is_member else 'defeated'}"
                self.tell(news, None, target, news)

    def _report(self, target: Fighter, amount: i64, shields: i64, loss: i64, source: str) -> i64:
        loss = self.dice.confirm_amount(f"Hearts that {target.name} loses", loss)
        left = max(0, target.left() - loss)
        outcome = f"loses {counted(loss, 'heart')}, {left} left"
        news = f"{target.name} takes {amount}" + (f" ({source})" if source else "")
        armor = counted(shields, "shield")
        if shields and amount <= shields:
            news += f": absorbed by {armor}" + (f", but {outcome}" if loss else "")
        else:
            news += (f", less {armor}" if shields else "") + f": {outcome}"
        self.tell(news, None, target)
        return loss

    def check(self, who: Fighter, stat: str, title: str, one_off: i64) -> bool:
        """Roll a check: a d20 of the rank or more passes. `stat` is in any spelling."""
        rank: i64 = who.ranks[stat if len(stat) == 3 else stat[:3].lower()]
        if self.log is not None:
            parts: Parts = (*who.parts("checks"), ("one-off", one_off))
            self.dice.explain(f"{who.name}: {title}", parts, f"rank {rank}")
        passed = self.dice.check(who.check_bonus + one_off, rank, False) >= 0
        if self.log is not None:
            verdict = "succeeds" if passed else "fails"
            self.tell(f"{who.name}'s {title} {verdict}: {self.dice.last_roll_text()}", who)
        return passed

    def save(self, who: Fighter, stat: str, title: str, one_off: i64) -> bool:
        """A check to avoid harm. Someone who is down cannot dodge, and fails one of Dexterity."""
        if not (who.standing or who.gone) and stat[:3].lower() == "dex":
            self.tell(f"{who.name} is down, and fails the {title}", who)
            return False
        return self.check(who, stat, title, one_off)

    def roll_save(self, who: Fighter, save: ReadySave, against: str) -> bool:
        stat = save.stat if save.stat in who.ranks else "str"
        title = "" if self.log is None else f"{TERMS.stat(stat)} check against {against}"
        return self.save(who, stat, title, 0)

    # Hazards and rest.

    def threaten(self, hazard: Hazard, victim: Fighter, stat: str, one_off: i64) -> None:
        """Run a trap or a poison on one victim, as the special that it amounts to."""
        if hazard.kind is Kind.POISON and self.resists_poison(victim, hazard.name):
            return
        title = "" if self.log is None else f"{stat} check against {hazard.name}"
        if not self.save(victim, stat, title, one_off):
            self.land(None, _hazard_special(hazard.as_special), [victim])

    def spring_on(self, victim: Fighter, trap: Any, poison: Any) -> None:
        self.threaten(trap, victim, trap.stat, 0)

    def sleep(self, party: list[Fighter]) -> None:
        super().sleep(party)
        for who in party:
            self.rest(who, FULL_REST, True, True)

    def expose_to(self, victim: Fighter, poison: Any) -> None:
        self.threaten(poison, victim, poison.stat, 0)

    def rest(self, who: Fighter, seconds: i64, hearts: bool, bottles: bool) -> None:
        """Give back hearts and bottles: all after six hours, and a share of them after less."""
        share = min(seconds, FULL_REST)
        if hearts and who.wounds:
            healed = min(who.wounds, who.limit * share // FULL_REST)
            self.heal(
                who, self.dice.confirm_amount(f"Hearts that {who.name} gets back", healed), "rest"
            )
        spent = who.full_bottles - who.bottles
        if bottles and spent:
            refilled = min(spent, who.full_bottles * share // FULL_REST)
            refilled = min(
                spent, self.dice.confirm_amount(f"Bottles that {who.name} gets back", refilled)
            )
            who.bottles += refilled
            self.tell(f"{who.name} gets back {counted(refilled, 'bottle')}", None, who)
