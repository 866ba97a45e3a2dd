"""The part of the fight engine that keeps the order, the turns, the clock and the log.

Play and the forecast call the same methods. The engine is compiled by mypyc, so words are
built only when there is a log to take them.
"""

from typing import Any, Final, Generic, TypeVar

from msgspec.structs import replace
from mypy_extensions import i64

from gmdesk.core.clock import DAWN, DAY, ROUND
from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.engine.conditions import NEVER, Condition, ConditionRule, condition_of, rule_of
from gmdesk.core.engine.dice import Dice
from gmdesk.core.engine.ground import Ground
from gmdesk.core.records.base import Creature, Effect
from gmdesk.core.records.fights import AnySeat, LogLine
from gmdesk.core.records.public import is_public

CombatantT = TypeVar("CombatantT", bound=Combatant)


_RANKS: Final = 1 << 20  # more than any initiative bonus or serial
_SURPRISED: Final = rule_of(Effect(name="Surprised", loses_turns=True))


class Rounds(Generic[CombatantT]):
    """Everyone present, and whose turn it is. Between fights the round is 0."""

    def __init__(self, dice: Dice, log: list[LogLine] | None) -> None:
        self.dice = dice
        self.log = log
        self.rolls_initiative = True  # or else the party acts, then its enemies
        self.shares_initiative = False  # monsters of one kind roll once between them
        self.everyone: list[CombatantT] = []
        self.turn_order: list[CombatantT] = []
        self.party: list[CombatantT] = []  # each side, in the order listed
        self.enemies: list[CombatantT] = []
        self.round: i64 = 0
        self.turn: i64 = 0
        self.clock: i64 = 0
        self.next_ending: i64 = NEVER
        self.attacks: i64 = 0
        self.ground: Ground | None = None
        self.has_facing = False  # attacks from behind count
        self.ambush = ""  # "party" or "enemies", if a side has a free round
        self.one_off: i64 = 0  # what the GM adds to the attacks of a whole turn
        self.is_watchful = False  # some specials depend on who else still stands

    # What each game supplies.

    def create(self, record: Any, seat: AnySeat) -> CombatantT:
        raise NotImplementedError

    def start_round(self) -> None:
        """Clear what lasts a round."""

    def start_turn(self, who: CombatantT) -> None:
        """Clear what lasts until this combatant's turn, whether or not it can take it."""

    def end_turn(self, who: CombatantT) -> None:
        """Clear what lasts through this combatant's turn."""

    def condition_ended(self, who: CombatantT, rule: ConditionRule) -> None:
        """Follow the end of one of the game's own conditions."""

    def can_end(self, who: CombatantT, rule: ConditionRule) -> bool:
        """Whether a condition whose time is up may end yet."""
        return True

    def start_day(self, whom: list[CombatantT]) -> None:
        """Give back what lasts a day."""
        for who in whom:
            who.refill_daily_uses()

    def next_stop(self) -> i64:
        """The time at which someone must roll before the clock can go further."""
        return NEVER

    def account_for_falls(self, rolls_are_owed: bool) -> None:
        """Give the usual drop to anyone whose wounds reached their limit without a blow."""

    def conclude(self) -> None:
        """Make every roll that was put off, as a forecast must before it counts the dead."""

    # What `Fight` supplies.

    def open_fight(self) -> None:
        """Run whatever happens as the fight starts."""

    def open_turn(self, who: CombatantT) -> None:
        """Run the upkeep at the start of a turn."""

    def close_turn(self, who: CombatantT) -> None:
        """Run the upkeep at the end of a turn."""

    # Who is here.

    def enlist(self, record: Creature, seat: AnySeat) -> CombatantT:
        """Bring a creature on, though not yet into the order."""
        who = self.create(record, seat)
        self.everyone.append(who)
        self.watch_endings(who)
        return who

    def form_sides(self) -> None:
        """List each side again, after someone has joined, left or changed sides."""
        listed = sorted(self.turn_order, key=lambda who: who.serial)
        self.party = [who for who in listed if who.on_party_side]
        self.enemies = [who for who in listed if not who.on_party_side]

    def foes_of(self, who: CombatantT) -> list[CombatantT]:
        return self.enemies if who.on_party_side else self.party

    def occupants(self) -> list[Combatant]:
        """Everyone in the order, as the ground knows them."""
        order: list[Any] = self.turn_order
        return order

    def active(self) -> CombatantT | None:
        """Whoever has the turn."""
        return self.turn_order[self.turn] if self.round and self.turn_order else None

    def find(self, combatant_id: str) -> CombatantT | None:
        for who in self.everyone:
            if who.id == combatant_id:
                return who
        return None

    def friends_of(self, who: CombatantT) -> list[CombatantT]:
        return self.party if who.on_party_side else self.enemies

    def weakest(self, side: list[CombatantT]) -> CombatantT | None:
        """The standing one with the least left, the first listed on a tie."""
        least: i64 = NEVER
        found: i64 = 0
        place: i64 = 0
        for who in side:
            left = who.left() if who.in_sight() else i64(NEVER)
            found = place if left < least else found
            least = min(left, least)
            place += 1  # noqa: SIM113 - `enumerate` compiles to slower code
        return None if least == NEVER else side[found]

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
        return self._precedence(who) > self._precedence(other)

    def _precedence(self, who: CombatantT) -> i64:
        """A number that is higher for whoever acts sooner.

        Ties of initiative go to the higher bonus, then to PCs, and then to the first listed.
        """
        if not self.rolls_initiative:
            return i64(who.on_party_side) * _RANKS - who.serial
        rolled = who.initiative * _RANKS + who.initiative_bonus
        return (2 * rolled + i64(who.is_hero)) * _RANKS - who.serial

    def begin(self) -> None:
        """Put everyone in order and start the first turn."""
        order = self.turn_order
        has_specials = self.is_watchful
        for index in range(i64(len(order))):  # sorts by insertion, which beats `sort` here
            who = order[index]
            who.precedence = self._precedence(who)
            who.last_round = 0
            has_specials = has_specials or who.events != 0
            place = index
            while place > 0:
                ahead = order[place - 1]
                if ahead.precedence >= who.precedence:
                    break
                order[place] = ahead
                place -= 1
            order[place] = who
        self.round = 1
        self.turn = 0
        if self.ambush:
            self._surprise(self.enemies if self.ambush == "party" else self.party)
        if has_specials:
            self.open_fight()
        self.start_turn_at(0)

    def _surprise(self, side: list[CombatantT]) -> None:
        for who in side:
            self.lay(who, Condition(_SURPRISED, self.clock + ROUND, who.id), plain_to_see=True)

    def flee(self, who: CombatantT) -> None:
        who.gone = True
        who.update_standing()
        if self.log is not None:
            who.seat = replace(who.seat, gone="fled")
            self.tell(f"{who.name} gives up and flees", who, None, f"{who.name} flees")

    def in_reach(self, who: CombatantT, target: CombatantT, squares: i64) -> bool:
        """Whether a target is within this range and in sight."""
        ground = self.ground
        return ground is None or ground.reaches(who, target, squares)

    def start_turn_at(self, place: i64) -> None:
        self.turn = place - 1
        self._advance()

    def next_turn(self) -> None:
        self.pass_turn(self.turn_order[self.turn])

    def pass_turn(self, who: CombatantT) -> None:
        """End the turn of whoever has it, and start the next."""
        self._finish_turn(who)
        self._advance()

    def _finish_turn(self, who: CombatantT) -> None:
        self.end_turn(who)
        if who.has_upkeep and who.standing:
            self.close_turn(who)

    def _advance(self) -> None:
        """Move on to the next who can act, going round once at most."""
        order = self.turn_order
        steps: i64 = len(order)
        while True:
            self.turn += 1
            if self.turn == len(order):
                self._next_round()
            who = order[self.turn]
            was_standing = who.standing
            steps -= 1
            if not was_standing and steps > 0 and self._has_nothing_due(who):
                continue
            if who.last_round != self.round:  # a turn that was delayed does not start again
                self._start(who)
            if who.standing:
                if not who.loses_turns or steps == 0:
                    return
                if self.log is not None:
                    self.tell(f"{who.name} loses the turn", who)
            elif steps == 0 or (was_standing and self.is_decided()):
                return
            self._finish_turn(who)

    def _has_nothing_due(self, fallen: CombatantT) -> bool:
        """Whether a forecast can pass over the turn of one who is out of the fight."""
        is_out = fallen.gone or fallen.is_slain()
        return is_out and self.log is None and self.clock < self.next_ending

    def _start(self, who: CombatantT) -> None:
        who.last_round = self.round
        if self.clock >= self.next_ending:
            self._end_conditions([who.id], all_but=False)
        self.start_turn(who)
        if who.standing and (who.has_upkeep or self.is_watchful):
            self.open_turn(who)

    def is_decided(self) -> bool:
        """Whether a side has no one left standing."""
        return not (self.stands(self.party) and self.stands(self.enemies))

    def _next_round(self) -> None:
        self.turn = 0
        self.round += 1
        self.start_round()
        self.pass_time(ROUND)

    # Time and conditions.

    def pass_time(self, seconds: i64) -> None:
        """Move the clock on. Nothing else does, so no ending and no dawn is missed."""
        since_dawn = (self.clock + DAY - DAWN) % DAY
        self.clock += seconds
        if self.clock >= self.next_ending:
            self._end_conditions([who.id for who in self.turn_order], all_but=True)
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

    def lay(self, who: CombatantT, condition: Condition, plain_to_see: bool = False) -> None:
        """Put a condition on someone. It is a secret if a hidden creature is behind it."""
        if self.log is not None and not plain_to_see:
            cause = self.hidden_cause(condition.owner)
            if cause is not None:
                condition = condition_of(
                    replace(condition.saved(), secret=True, secret_of=cause.id)
                )
        who.conditions = [*who.conditions, condition]
        who.recount()
        self.next_ending = min(self.next_ending, condition.ends)

    def renew(self, who: CombatantT, condition: Condition, plain_to_see: bool = False) -> None:
        """Put a condition on someone in place of any like it, so that its time starts again."""
        if who.conditions:
            new = condition.rule
            if new.key:
                who.conditions = [old for old in who.conditions if old.rule.key != new.key]
            else:  # one that is typed never takes the place of the game's own
                who.conditions = [
                    old
                    for old in who.conditions
                    if old.rule.key or old.rule.name_key != new.name_key
                ]
        self.lay(who, condition, plain_to_see)

    def end_condition(self, who: CombatantT, condition: Condition) -> None:
        who.conditions = [each for each in who.conditions if each is not condition]
        who.recount()
        if self.log is not None:
            effect = condition.rule.record
            news = f"{effect.name} ends for {who.name}"
            self.tell(news, None, who, news if who.is_hero and is_public(effect) else "")
        self.condition_ended(who, condition.rule)

    def watch_endings(self, who: CombatantT) -> None:
        for condition in who.conditions:
            self.next_ending = min(self.next_ending, condition.ends)

    def _end_conditions(self, owners: list[str], all_but: bool) -> None:
        """End what is overdue, and what falls due now for these owners (or for all but them)."""
        self.next_ending = NEVER
        for who in self.everyone:
            while self._end_one(who, owners, all_but):
                pass
            self.watch_endings(who)

    def _end_one(self, who: CombatantT, owners: list[str], all_but: bool) -> bool:
        for condition in who.conditions:
            if condition.ends <= self.clock:
                is_due = condition.ends < self.clock or (condition.owner in owners) != all_but
                if is_due and self.can_end(who, condition.rule):
                    self.end_condition(who, condition)
                    return True
        return False

    # The log.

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
