"""Stripped Down's fight engine. Compiled by mypyc; the tracker and the forecast both run it."""

from functools import lru_cache
from typing import Any, Final, final

from msgspec.structs import replace
from mypy_extensions import i64

from gmdesk.core.clock import HOUR
from gmdesk.core.engine.dice import Dice, Parts
from gmdesk.core.engine.dice_text import read_dice, total_of
from gmdesk.core.engine.effects import effect_parts, effect_text, read_effect
from gmdesk.core.engine.fight import Fight
from gmdesk.core.records.base import Effect
from gmdesk.core.records.fights import AnySeat, LogLine
from gmdesk.core.rulebook.options import Rules
from gmdesk.core.text.wording import counted, listed
from gmdesk.games.stripped_down.engine import totals
from gmdesk.games.stripped_down.engine.attack import Attack
from gmdesk.games.stripped_down.engine.fighter import Fighter
from gmdesk.games.stripped_down.options import ABSORBED, ORDER
from gmdesk.games.stripped_down.records.hazards import Hazard

FROM_BEHIND: Final = 2
TARGET_BEHIND: Final = -2
KEPT_TICK: Final = "mode"  # ticks that start with this outlast the turn
FULL_REST: Final = 6 * HOUR


@lru_cache
def effect_of(condition: str) -> Effect:
    """A spell's or a hazard's condition, with its length in place of its end."""
    return read_effect(condition, 0, "")


@final
class StrippedFight(Fight[Fighter]):
    def __init__(self, rules: Rules, dice: Dice, log: list[LogLine] | None) -> None:
        super().__init__(dice, log)
        self.rules = rules
        self.rolls_initiative = rules[ORDER.key] == "rolled"
        self.least_loss: i64 = 1 if rules[ABSORBED.key] == "heart" else 0

    def create(self, record: Any, seat: AnySeat) -> Fighter:
        return Fighter(record, seat, self.rules)

    def start_round(self) -> None:
        """Ticks last the round, since a side may act in any order."""
        if self.log is not None:
            for who in self.turn_order:
                who.ticks = {key: n for key, n in who.ticks.items() if key.startswith(KEPT_TICK)}

    def start_day(self, whom: list[Fighter]) -> None:
        for who in whom:
            if who.creature.buff.spent:
                who.load(replace(who.saved(), buff=replace(who.creature.buff, spent=0)))
        self.tell("A new day: every use of a buff is back")

    def end_turn(self, who: Fighter) -> None:
        if who.interrupted:
            who.interrupted -= 1

    # Attacks and spells.

    def shoot(self, attacker: Fighter, attack: Attack, target: Fighter) -> None:
        """One roll at one target, with no options."""
        if self._aim(attacker, attack, target, None, False, False, 0):
            self._land(attacker, attack, target)

    def fire(
        self,
        attacker: Fighter,
        attack: Attack,
        targets: list[Fighter],
        from_behind: bool = False,
        target_behind: bool = False,
        one_off: i64 = 0,
    ) -> None:
        """One roll, and what it does to each of the targets."""
        others = targets[1:]
        if self._aim(attacker, attack, targets[0], others, from_behind, target_behind, one_off):
            for target in targets:
                self._land(attacker, attack, target)

    def _aim(
        self,
        attacker: Fighter,
        attack: Attack,
        target: Fighter,
        others: list[Fighter] | None,
        from_behind: bool,
        target_behind: bool,
        one_off: i64,
    ) -> bool:
        """The roll of one shot, throw or spell. `others` are caught by it too."""
        if attack.counted:
            attacker.spend_stock(attack)
        if attack.cost:
            attacker.bottles = max(0, attacker.bottles - attack.cost)
        behind: i64 = FROM_BEHIND if from_behind else 0
        turned: i64 = TARGET_BEHIND if target_behind else 0
        headline = ""
        if self.log is not None:
            names = ", ".join([who.name for who in [target, *(others or [])]])
            headline = f"{attacker.name}'s {attack.name} {'at' if attack.harms() else 'on'} {names}"
            parts: Parts = (
                *effect_parts(attacker.effects, "to_hit"),
                ("derp", attacker.derp_to_hit),
                ("from behind", behind),
                ("target behind", turned),
                ("one-off", one_off),
            )
            self.dice.explain(headline, parts, f"rank {attack.rank}", is_attack=not attack.heals)
        hit = True
        if attack.needs_roll:
            self.attacks += 1
            bonus = attacker.hit_bonus + attacker.derp_to_hit + behind + turned + one_off
            hit = self.dice.check(bonus, attack.rank, False) >= 0
        if self.log is not None:
            self._report_roll(attacker, attack, [target, *(others or [])], hit, headline)
        return hit

    def _report_roll(
        self, attacker: Fighter, attack: Attack, targets: list[Fighter], hit: bool, headline: str
    ) -> None:
        seen = [who for who in targets if not who.seat.hidden] or targets
        if attack.harms():
            verdict = "a hit" if hit else "a miss"
            names = listed([who.name for who in seen])
            public = f"{attacker.name} {'hits' if hit else 'misses'} {names}"
        else:
            verdict = "it works" if hit else "it fails"
            public = f"{attacker.name} casts {attack.name}"
        roll = f": {self.dice.last_roll_text()}, {verdict}" if attack.needs_roll else ""
        self.tell(headline + roll, attacker, seen[0], public, others=seen[1:])

    def _land(self, attacker: Fighter, attack: Attack, target: Fighter) -> None:
        """What a hit does to one target."""
        if attack.has_amount:
            extra = attacker.damage_bonus * (not attack.heals)
            if self.log is not None:
                effects = () if attack.heals else effect_parts(attacker.effects, "damage")
                title = f"{'Healing' if attack.heals else 'Damage'} to {target.name}"
                self.dice.explain(title, (*attack.parts, *effects), "")
            amount = self.dice.roll(attack.count, attack.sides, attack.bonus + extra)
            if attack.heals:
                self.heal(target, amount, attack.name)
            else:
                self.harm(target, amount, attack.piercing, "")
        if attack.bashes and target.standing:
            is_its_turn = self.round > 0 and self.turn_order[self.turn] is target
            target.interrupted = 2 if is_its_turn else 1
            if self.log is not None:
                self.tell(f"{target.name} is Interrupted", attacker, target)
        if attack.magic and attack.condition:
            self.afflict(target, attack.condition, attacker.id)

    def afflict(self, target: Fighter, condition: str, owner: str) -> None:
        effect = effect_of(condition)
        lasts = effect.ends
        effect = replace(effect, owner=owner, ends=None if lasts is None else self.clock + lasts)
        if target.effects:
            target.set_effects(tuple([old for old in target.effects if old.name != effect.name]))
        self.add_effect(target, effect)
        if self.log is not None:
            self.tell(
                f"{target.name} is {effect_text(target.effects[-1], 'shields', self.clock)}",
                None,
                target,
            )

    # Damage and checks.

    def harm(self, target: Fighter, amount: i64, piercing: bool, source: str) -> None:
        shields = target.protection() * (not piercing)
        loss = amount - shields
        if loss <= 0:
            loss = self.least_loss * (amount > 0)
        if self.log is not None:
            loss = self._report(target, amount, shields, loss, source)
        if loss < target.left():
            target.wounds += loss
        elif target.left():
            target.wounds = target.limit
            target.standing = False
            target.dropped = True
            if self.log is not None:
                news = f"{target.name} is {'down' if target.is_hero else 'defeated'}"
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
        """A d20 of the rank or more passes."""
        rank = totals.rank(who.creature, stat)
        parts: Parts = (*totals.check_parts(who.saved()), ("one-off", one_off))
        self.dice.explain(f"{who.name}: {title}", parts, f"rank {rank}")
        passed = self.dice.check(total_of(parts), rank, False) >= 0
        verdict = "succeeds" if passed else "fails"
        self.tell(f"{who.name}'s {title} {verdict}: {self.dice.last_roll_text()}", who)
        return passed

    def save(self, who: Fighter, stat: str, title: str, one_off: i64) -> bool:
        """A check to avoid harm. Someone who is down cannot dodge, and fails one of Dexterity."""
        if stat == "Dexterity" and not (who.standing or who.gone):
            self.tell(f"{who.name} is down, and fails the {title}", who)
            return False
        return self.check(who, stat, title, one_off)

    # Hazards and rest.

    def threaten(self, hazard: Hazard, victim: Fighter, stat: str, one_off: i64) -> bool:
        """Run a trap or a poison on one victim. True if it takes effect."""
        if self.save(victim, stat, f"{stat} check against {hazard.name}", one_off):
            return False
        if hazard.damage:
            amount = read_dice(hazard.damage).roll(self.dice, f"Damage to {victim.name}")
            self.harm(victim, max(0, amount), not hazard.shields_apply, hazard.name)
        if hazard.condition:
            active = self.active()
            self.afflict(victim, hazard.condition, "" if active is None else active.id)
        return True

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
