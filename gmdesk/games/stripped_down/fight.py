"""Stripped Down's fight engine. Compiled by mypyc; the tracker and the forecast both run it."""

from functools import lru_cache
from typing import Any, Final, final

from msgspec.structs import replace
from mypy_extensions import i64

from gmdesk.core.dice import Dice, Parts
from gmdesk.core.dice_text import total_of
from gmdesk.core.effects import effect_parts, effect_text, read_effect
from gmdesk.core.engine import Fight
from gmdesk.core.fight_records import AnySeat, LogLine
from gmdesk.core.game import Rules
from gmdesk.core.names import listed
from gmdesk.core.records import Effect
from gmdesk.games.stripped_down import totals
from gmdesk.games.stripped_down.attack import Attack
from gmdesk.games.stripped_down.fighter import Fighter
from gmdesk.games.stripped_down.options import ABSORBED, ORDER

FROM_BEHIND: Final = 2
TARGET_BEHIND: Final = -2
KEPT_TICK: Final = "mode"  # ticks that start with this outlast the turn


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
            for who in self.order:
                who.ticks = {key: n for key, n in who.ticks.items() if key.startswith(KEPT_TICK)}

    def end_turn(self, who: Fighter) -> None:
        if who.interrupted:
            who.interrupted -= 1

    # Attacks and spells.

    def shoot(self, attacker: Fighter, attack: Attack, target: Fighter) -> None:
        """One roll at one target, with no options."""
        if self.aim(attacker, attack, target, None, False, False, 0):
            self.land(attacker, attack, target)

    def aim(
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
            self.dice.explain(headline, parts, f"rank {attack.rank}")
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
        roll = f": {self.dice.told()}, {verdict}" if attack.needs_roll else ""
        self.tell(headline + roll, attacker, seen[0], public)

    def land(self, attacker: Fighter, attack: Attack, target: Fighter) -> None:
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
            is_its_turn = self.round > 0 and self.order[self.turn] is target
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
            self.tell(f"{target.name} is {effect_text(effect, self.clock)}", None, target)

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
        loss = self.dice.settle(f"Hearts that {target.name} loses", loss)
        left = max(0, target.left() - loss)
        outcome = f"loses {loss} heart{'' if loss == 1 else 's'}, {left} left"
        news = f"{target.name} takes {amount}" + (f" ({source})" if source else "")
        armor = f"{shields} shield{'' if shields == 1 else 's'}"
        if shields and amount <= shields:
            news += f": absorbed by {armor}" + (f", but {outcome}" if loss else "")
        else:
            news += (f", less {armor}" if shields else "") + f": {outcome}"
        self.tell(news, None, target)
        return loss

    def check(self, who: Fighter, stat: str, title: str, one_off: i64) -> bool:
        """A d20 of the rank or more passes."""
        rank = totals.rank(who.build, stat)
        parts: Parts = (*totals.check_parts(who.saved()), ("one-off", one_off))
        self.dice.explain(f"{who.name}: {title}", parts, f"rank {rank}")
        passed = self.dice.check(total_of(parts), rank, False) >= 0
        verdict = "succeeds" if passed else "fails"
        self.tell(f"{who.name}'s {title} {verdict}: {self.dice.told()}", who)
        return passed
