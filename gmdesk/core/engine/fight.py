"""What every game's fight engine shares: turn order, the clock, and timed effects.

The tracker and the forecast call the same methods. This module and each game's engine are
compiled by mypyc, so words are built only when there is a log to take them. mypyc boxes a loop
variable named `_`, and `x if ... else 0` where x is an i64, so the hot paths have neither.
"""

from typing import Any, Final, Generic, TypeVar

from msgspec.structs import replace
from mypy_extensions import i64, mypyc_attr

from gmdesk.core.clock import DAWN, DAY, ROUND
from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.engine.dice import Dice
from gmdesk.core.records.base import Creature, Effect
from gmdesk.core.records.fights import AnySeat, LogLine
from gmdesk.core.records.public import is_public

NEVER: Final = 1 << 60


CombatantT = TypeVar("CombatantT", bound=Combatant)


@mypyc_attr(allow_interpreted_subclasses=True)
class Fight(Generic[CombatantT]):
    """A game's engine, with everyone present in it. Between fights the round is 0."""

    def __init__(self, dice: Dice, log: list[LogLine] | None) -> None:
        self.dice = dice
        self.log = log
        self.rolls_initiative = True  # or else the party acts, then its enemies
        self.everyone: list[CombatantT] = []
        self.turn_order: list[CombatantT] = []
        self.party: list[CombatantT] = []  # each side, in the order listed
        self.enemies: list[CombatantT] = []
        self.round: i64 = 0
        self.turn: i64 = 0
        self.clock: i64 = 0
        self.next_ending: i64 = NEVER
        self.attacks: i64 = 0

    # What each game supplies.

    def create(self, record: Any, seat: AnySeat) -> CombatantT:
        raise NotImplementedError

    def harm(self, target: CombatantT, amount: i64, piercing: bool, source: str) -> None:
        """Damage from anything but an attack. `piercing` passes armor that would lessen it."""
        raise NotImplementedError

    def start_round(self) -> None:
        """Clear what lasts a round."""

    def start_turn(self, who: CombatantT) -> None:
        """Clear what lasts until this combatant's turn, whether or not it can take it."""

    def end_turn(self, who: CombatantT) -> None:
        """Clear what lasts through this combatant's turn."""

    def effect_ended(self, who: CombatantT, effect: Effect) -> None:
        """Follow the end of one of the game's own effects."""

    def can_end(self, who: CombatantT, effect: Effect) -> bool:
        """Whether an effect whose time is up may end yet."""
        return True

    def start_day(self, whom: list[CombatantT]) -> None:
        """Give back what lasts a day."""

    def next_stop(self) -> i64:
        """The time at which someone must roll before the clock can go further."""
        return NEVER

    def account_for_falls(self, rolls_are_owed: bool) -> None:
        """Give the usual drop to anyone whose wounds reached their limit without a blow."""

    def conclude(self) -> None:
        """Make every roll that was put off, as a forecast must before it counts the dead."""

    # Who is here.

    def enlist(self, record: Creature, seat: AnySeat) -> CombatantT:
        """Bring a creature on, though not yet into the order."""
        who = self.create(record, seat)
        self.everyone.append(who)
        self._watch(who.effects)
        return who

    def form_sides(self) -> None:
        """List each side again, after someone has joined, left or changed sides."""
        listed = sorted(self.turn_order, key=lambda who: who.serial)
        self.party = [who for who in listed if who.on_party_side]
        self.enemies = [who for who in listed if not who.on_party_side]

    def foes_of(self, who: CombatantT) -> list[CombatantT]:
        return self.enemies if who.on_party_side else self.party

    def active(self) -> CombatantT | None:
        """Whoever has the turn."""
        return self.turn_order[self.turn] if self.round and self.turn_order else None

    def friends_of(self, who: CombatantT) -> list[CombatantT]:
        return self.party if who.on_party_side else self.enemies

    def weakest(self, side: list[CombatantT]) -> CombatantT | None:
        """The standing one with the least left, the first listed on a tie."""
        least: i64 = NEVER
        found: CombatantT | None = None
        for who in side:
            if who.in_sight():
                left = who.left()
                if left < least:
                    found, least = who, left
        return found

    def stands(self, side: list[CombatantT]) -> bool:
        for who in side:
            if who.standing:
                return True
        return False

    # Turns.

    def roll_initiative(self, who: CombatantT) -> None:
        if self.log is not None:
            self.dice.explain(f"{who.name}'s initiative", (("bonus", who.initiative_bonus),), "")
        who.initiative = self.dice.roll(1, 20, who.initiative_bonus)

    def goes_before(self, who: CombatantT, other: CombatantT) -> bool:
        if self.rolls_initiative:
            return who.acts_before(other)
        if who.on_party_side != other.on_party_side:
            return who.on_party_side
        return who.serial < other.serial

    def begin(self) -> None:
        """Put everyone in order and start the first turn."""
        order = self.turn_order
        for index in range(1, len(order)):
            who = order[index]
            place = index
            while place > 0:
                ahead = order[place - 1]
                if not self.goes_before(who, ahead):
                    break
                order[place] = ahead
                place -= 1
            order[place] = who
        for who in order:
            who.last_round = 0
        self.round = 1
        self.start_turn_at(0)

    def start_turn_at(self, place: i64) -> None:
        self.turn = place - 1
        self._advance()

    def next_turn(self) -> None:
        self.end_turn(self.turn_order[self.turn])
        self._advance()

    def _advance(self) -> None:
        """Move on to the next who stands, going round once at most."""
        count: i64 = len(self.turn_order)
        for _step in range(count):
            self.turn += 1
            if self.turn == count:
                self._next_round()
            who = self.turn_order[self.turn]
            if who.last_round != self.round:  # a turn that was delayed does not start again
                who.last_round = self.round
                if self.clock >= self.next_ending:
                    self._end_effects([who.id], False)
                self.start_turn(who)
            if who.standing:
                return
            self.end_turn(who)

    def _next_round(self) -> None:
        self.turn = 0
        self.round += 1
        self.start_round()
        self.pass_time(ROUND)

    # Time and effects.

    def pass_time(self, seconds: i64) -> None:
        """Move the clock on. Nothing else does, so no ending and no dawn is missed."""
        since_dawn = (self.clock + DAY - DAWN) % DAY
        self.clock += seconds
        if self.clock >= self.next_ending:
            self._end_effects([who.id for who in self.turn_order], True)
        if since_dawn + seconds >= DAY:
            self.start_day(self.everyone)

    def wait(self, seconds: i64) -> i64:
        """Let time pass, as far as the next roll that falls due. Gives the time that passed."""
        passing = max(0, min(seconds, self.next_stop() - self.clock))
        self.pass_time(passing)
        return passing

    def hidden_cause(self, owner: str) -> CombatantT | None:
        """The hidden creature behind a deed: its owner, or with none, whoever has the turn."""
        if self.log is not None:
            for who in self.turn_order:
                if who.seat.hidden and (who.id == owner or (not owner and who is self.active())):
                    return who
        return None

    def add_effect(self, who: CombatantT, effect: Effect, plain_to_see: bool = False) -> None:
        """Lay an effect, which is a secret if a hidden creature is behind it."""
        cause = None if plain_to_see else self.hidden_cause(effect.owner)
        if cause is not None:
            effect = replace(effect, secret=True, secret_of=cause.id)
        who.set_effects((*who.effects, effect))
        self._watch((effect,))

    def renew_effect(self, who: CombatantT, effect: Effect, plain_to_see: bool = False) -> None:
        """Add an effect in place of any with the same key."""
        if who.effects:
            who.set_effects(tuple([old for old in who.effects if old.key != effect.key]))
        self.add_effect(who, effect, plain_to_see)

    def end_effect(self, who: CombatantT, effect: Effect) -> None:
        index = who.effects.index(effect)
        who.set_effects(who.effects[:index] + who.effects[index + 1 :])
        if self.log is not None:
            news = f"{effect.name} ends for {who.name}"
            self.tell(news, None, who, news if who.is_hero and is_public(effect) else "")
        self.effect_ended(who, effect)

    def _watch(self, effects: tuple[Effect, ...]) -> None:
        for effect in effects:
            ends = effect.ends
            if ends is not None and ends < self.next_ending:
                self.next_ending = ends

    def _end_effects(self, owners: list[str], all_but: bool) -> None:
        """End what is overdue, and what falls due now for these owners (or for all but them)."""
        self.next_ending = NEVER
        for who in self.everyone:
            for effect in who.effects:
                ends = effect.ends
                if ends is None or ends > self.clock:
                    continue
                is_due = ends < self.clock or (effect.owner in owners) != all_but
                if is_due and self.can_end(who, effect):
                    self.end_effect(who, effect)
            self._watch(who.effects)

    # Wounds and words.

    def heal(self, target: CombatantT, amount: i64, source: str) -> None:
        """Healing by the rules, which does nothing for the dead."""
        if not target.is_slain():
            self.mend(target, amount, source)
        elif self.log is not None:
            self.tell(f"{target.name} is past healing", None, target)

    def mend(self, target: CombatantT, amount: i64, source: str) -> None:
        """Take wounds off, whatever state the target is in."""
        healed = max(0, min(amount, target.wounds))
        target.wounds -= healed
        target.update_standing()
        if self.log is not None:
            news = f"{target.name} heals {healed}" + (f" ({source})" if source else "")
            self.tell(news, None, target, f"{target.name} is healed" if healed else "")

    def tell(
        self,
        text: str,
        actor: Combatant | None = None,
        target: Combatant | None = None,
        public: str = "",
        others: list[CombatantT] | None = None,
    ) -> None:
        """Write a log line. The players get `public`, unless it concerns someone hidden."""
        if self.log is None:
            return
        secret = any(who is not None and who.seat.hidden for who in [actor, target])
        self.log.append(
            LogLine(
                text=text,
                public="" if secret else public,
                actor=actor.id if actor else "",
                target=target.id if target else "",
                others=tuple([who.id for who in others or []]),
                round=self.round,
                clock=self.clock,
            )
        )
