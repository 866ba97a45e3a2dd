"""Everyone present, loaded from the campaign for one action, and the changes that it makes.

The same stage serves in and between fights, so a trap or a power is written once.
"""

from collections.abc import Sequence
from datetime import date
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from gmdesk.core.actions import ACTOR, Offer
from gmdesk.core.clock import next_dawn, span_text
from gmdesk.core.engine import Combatant, Fight
from gmdesk.core.errors import UserError
from gmdesk.core.fields import with_values
from gmdesk.core.fight_records import AnyFightRecord, AnySeat, LogLine, Seat, log_prefix
from gmdesk.core.labels import free_labels
from gmdesk.core.library import Library
from gmdesk.core.muster import party_letters
from gmdesk.core.prep import JournalLine
from gmdesk.core.questions import ChoiceQuestion, Option, Reach, TargetQuestion
from gmdesk.core.records import Change, Creature, Hero, Kind, Record, new_id
from gmdesk.core.script import Script
from gmdesk.core.squares import distance

FightT = TypeVar("FightT", bound=Fight[Any])
CombatantT = TypeVar("CombatantT", bound=Combatant)


class Stage(Generic[FightT, CombatantT]):
    fight: FightT
    state: AnyFightRecord | None

    def __init__(self, library: Library, script: Script | None = None) -> None:
        self.library = library
        self.rules = library.rules
        self.ask = script or Script()
        self.label = ""  # for the undo step, if its first log line would not do
        self.follow_up: Offer | None = None  # armed once this action is done
        self.memo: dict[str, Any] = {}  # for the next action to find in `library.present`
        self._clock = library.present.clock
        self._written: dict[tuple[Kind, str], Record] = {}
        self._log_owners: list[tuple[int, str]] = []
        self._load(library.running_fight)

    # Who is here.

    @property
    def everyone(self) -> list[CombatantT]:
        """The order of a fight, then the PCs who are not in it."""
        seated = {who.id for who in self.fight.order}
        return self.fight.order + [who for who in self.fight.everyone if who.id not in seated]

    @property
    def heroes(self) -> list[CombatantT]:
        """The living PCs who are at the table, in roster order."""
        return [
            who
            for who in (self.find(hero.id) for hero in self.library.party if not hero.absent)
            if who is not None and not who.dead
        ]

    @property
    def active(self) -> CombatantT | None:
        active: CombatantT | None = self.fight.active()
        return active

    @property
    def running(self) -> AnyFightRecord:
        self.require_fight()
        assert self.state is not None
        return self.state

    def require_fight(self) -> None:
        if self.state is None:
            raise UserError("No fight is running.")

    def find(self, combatant_id: str) -> CombatantT | None:
        return next((who for who in self.fight.everyone if who.id == combatant_id), None)

    # Asking.

    def actor(self, prompt: str = "Who?", among: Sequence[CombatantT] | None = None) -> CombatantT:
        """Whoever the request names, or else whoever's turn it is, or else whoever the GM picks."""
        active = self.active
        if ACTOR not in self.ask.answers and active and (among is None or active in among):
            return active
        return self.target(prompt, among, key=ACTOR)

    def hero(self, prompt: str = "Which character?") -> CombatantT:
        """A PC, who may be away from the table if the request names one."""
        named = self.library.get(Hero, self.ask.answers.get(ACTOR, ""))
        if named is not None:
            who: CombatantT = self.find(named.id) or self.fight.enlist(named, Seat(id=named.id))
            return who
        return self.target(prompt, self.heroes, key=ACTOR)

    def target(
        self,
        prompt: str,
        among: Sequence[CombatantT] | None = None,
        default: CombatantT | None = None,
        key: str = "target",
    ) -> CombatantT:
        return self.targets(prompt, among, [default] if default else None, key, most=1)[0]

    def targets(
        self,
        prompt: str,
        among: Sequence[CombatantT] | None = None,
        default: Sequence[CombatantT] | None = None,
        key: str = "target",
        most: int = 0,
    ) -> list[CombatantT]:
        """One or more of those present; none only if `default` is empty. `most` 0 is no limit."""
        candidates = {who.id: who for who in (self.everyone if among is None else among)}
        if not candidates:
            raise UserError("There is no one for that.")
        proposed = None if default is None else " ".join(who.id for who in default)
        question = TargetQuestion(key, prompt, proposed, tuple(candidates), most or len(candidates))
        chosen = [
            candidates.get(each) or self.find(each) for each in self.ask.answer(question).split()
        ]
        found = [who for who in dict.fromkeys(chosen) if who is not None]
        if None in chosen or (not found and proposed != ""):
            raise UserError("Choose someone who is here.")
        if len(found) > question.most:
            raise UserError(f"That takes at most {question.most}.")
        return found

    def chosen_or_party(
        self, prompt: str, among: Sequence[CombatantT] | None = None
    ) -> list[CombatantT]:
        return self.targets(prompt, among, default=self.heroes or None)

    def able_or_party(self, prompt: str) -> list[CombatantT]:
        """Those who try something. Anyone who is down is left out."""
        able = [who for who in self.everyone if who.standing]
        party = [who for who in self.heroes if who.standing]
        chosen = self.targets(prompt, able, default=party or None)
        for who in chosen:
            self.warn_if_down(who)
        return chosen

    def foe(self, attacker: CombatantT, last: CombatantT | None = None) -> CombatantT:
        """Anyone may be attacked; the last target is proposed, or else the weakest foe."""
        others = [who for who in self.everyone if who is not attacker]
        return self.target(
            f"{attacker.name} targets whom?", others, self.proposed_foe(attacker, last)
        )

    def proposed_foe(
        self, attacker: CombatantT, chosen: CombatantT | None = None
    ) -> CombatantT | None:
        """The chosen one while it stands, and then the weakest foe that can be seen."""
        if chosen is not None and chosen.standing:
            return chosen
        seen = [who for who in self.fight.foes_of(attacker) if not who.seat.hidden]
        weakest: CombatantT | None = self.fight.weakest(seen)
        return weakest

    def trap(self, prompt: str) -> Any:
        """Those placed in the running fight come first."""
        return self.subject(Kind.TRAP, prompt, self.state.traps if self.state else ())

    def subject(self, kind: Kind, prompt: str, first: Sequence[str] = ()) -> Any:
        """The record that the request names, or one that the GM picks. `first` head the list."""
        records = self.library.records(kind)
        if kind not in self.ask.answers:
            ids = dict.fromkeys([*first, *(record.id for record in self.library.usable(kind))])
            options = tuple(
                Option(each, records[each].name, "placed here" * (each in first))
                for each in ids
                if each in records
            )
            if not options:
                raise UserError(f"This campaign has no {kind} yet.")
            self.ask.answer(ChoiceQuestion(kind, prompt, options=options))
        record = records.get(self.ask.answer(ChoiceQuestion(kind, prompt)))
        if record is None:
            raise UserError(f"That {kind} is no longer in the campaign.")
        return record

    def aim(self, actor: CombatantT, squares: int | None, blast: int = 0) -> None:
        """Say how far the action reaches, for a grid to show."""
        self.ask.reach = Reach(actor.id, squares, blast)

    def check_range(self, actor: CombatantT, target: CombatantT, squares: int) -> None:
        start, end = actor.seat.square, target.seat.square
        if self.on_grid and start and end and distance(start, end) > squares:
            away = distance(start, end)
            self.ask.warn(f"{target.name} is {away} squares away; this reaches {squares}.")

    def warn_if_down(self, who: CombatantT) -> None:
        if not who.standing:
            self.ask.warn(f"{who.name} {'has ' + who.seat.gone if who.gone else 'is down'}.")

    @property
    def on_grid(self) -> bool:
        return self.state is not None and self.state.grid is not None

    # Changing.

    def pass_time(self, seconds: int) -> int:
        """Let time pass, as far as the next roll that falls due. Gives the time that passed."""
        passed = self.fight.wait(seconds)
        if seconds and not passed:
            raise UserError("Time stands still until the save that is owed is rolled or waived.")
        if passed < seconds:
            self.ask.warn(f"Time stops after {span_text(passed)}, when a save falls due.")
        return passed

    def edit(self, who: CombatantT, **fields: Any) -> None:
        """Change a creature's record, and with it every total."""
        who.load(with_values(who.saved(), fields))

    def reseat(self, who: CombatantT, **fields: Any) -> None:
        who.seat = replace(who.seat, **fields)

    def amend(self, **fields: Any) -> None:
        self.state = replace(self.running, **fields)

    def use_up_trap(self, trap_id: str) -> None:
        if self.state is not None and trap_id in self.state.traps:
            index = self.state.traps.index(trap_id)
            self.amend(traps=self.state.traps[:index] + self.state.traps[index + 1 :])

    def keep_memo(self) -> None:
        """Pass on to the next action whatever the last one left for it."""
        self.memo = self.library.present.memo

    def write(self, record: Record) -> None:
        self._written[record.kind, record.id] = record

    @property
    def is_try_out(self) -> bool:
        return self.state is not None and self.state.try_out is not None

    def require_real_party(self) -> None:
        if self.is_try_out:
            raise UserError("End the try-out first: nothing done during one stays with the party.")

    def chronicle(self, text: str, who: CombatantT | None = None) -> None:
        """Something that the party keeps, for the journal as well as the log."""
        self.require_real_party()
        self.report(text, who)

    def report(
        self, text: str, who: CombatantT | None = None, public: str = "", recap: str | None = None
    ) -> None:
        """How a fight goes, for the log, and for the journal unless it is a try-out.

        The players' display gets `public`. Their recap gets `recap`, or else the whole text.
        """
        if who is not None and who.seat.hidden:
            recap = ""
        self.fight.tell(text, None, who, public)
        if not self.is_try_out:
            earlier = sum(kind is Kind.JOURNAL for kind, _ in self._written)
            line = JournalLine(
                id=new_id(),
                order=self.library.last_order(Kind.JOURNAL) + earlier + 1,
                text=text,
                clock=self.fight.clock,
                date=date.today().isoformat(),
                fight=self.state.id if self.state else "",
                public=recap,
            )
            self.write(line)

    def switch_to(self, state: AnyFightRecord | None) -> None:
        """Put the running fight away as it stands, and take up another or none."""
        if self.state is not None and not self.state.ended:
            self.amend(paused_at=self.fight.clock)
        self._put_away()
        self._load(state)

    def changes(self) -> list[Change]:
        self._put_away()
        present = self.library.present
        ends = [start for start, _ in self._log_owners[1:]] + [len(self.ask.log)]
        lines = [
            _numbered(self.ask.log[index], owner, present.lines + index)
            for (start, owner), end in zip(self._log_owners, ends, strict=True)
            for index in range(start, end)
        ]
        self.write(
            replace(
                present,
                clock=self._clock,
                fight=self.state.id if self.state else "",
                lines=present.lines + len(lines),
                letters=party_letters(self.library),
                memo=self.memo,
            )
        )
        changes = [
            Change(self.library.records(record.kind).get(record.id), record)
            for record in self._written.values()
        ]
        changed = [change for change in changes if change.before != change.after]
        return changed + [Change(None, line) for line in lines]

    # Loading and saving.

    def _load(self, state: AnyFightRecord | None) -> None:
        fight: Any = self.library.game.new_fight(self.rules, self.ask, self.ask.log)
        self.fight, self.state = fight, state
        self._log_owners.append((len(self.ask.log), state.id if state else ""))
        fight.clock = state.try_out.clock if state and state.try_out else self._clock
        if state is not None:
            self._seat_all(state)
        if state is None or not state.try_out:
            self._stand_by()
        if state is not None and state.paused_at is not None:
            if next_dawn(state.paused_at) <= fight.clock:
                fight.start_day([who for who in fight.order if not who.is_hero])
            self.amend(paused_at=None)
        fight.pass_time(0)  # ends what ran out while a fight was set aside or a PC was away
        fight.account_for_falls(rolls_are_owed=True)

    def _stand_by(self) -> None:
        """Bring on the PCs who have no seat, each with a letter that no combatant has."""
        letters = party_letters(self.library)
        seated = {who.id for who in self.fight.order}
        in_use = {who.seat.label for who in self.fight.order}
        spare = free_labels({*in_use, *letters.values()}, hidden=False)
        for hero in self.library.party:
            if hero.id not in seated:
                label = next(spare) if letters[hero.id] in in_use else letters[hero.id]
                self.fight.enlist(self._latest(hero), Seat(id=hero.id, label=label))

    def _seat_all(self, state: AnyFightRecord) -> None:
        fight = self.fight
        fight.round, fight.turn = state.round, state.turn
        for index, seat in enumerate(state.seats):
            hero = None if seat.monster else self.library.get(Hero, seat.id)
            record = seat.monster or seat.stand_in or (hero and self._latest(hero))
            if record is not None:
                fight.order.append(fight.enlist(record, seat))
            elif index < state.turn:  # a PC deleted from the roster
                fight.turn -= 1
        fight.turn = min(fight.turn, max(0, len(fight.order) - 1))
        fight.form_sides()

    def _latest(self, hero: Hero) -> Creature:
        written = self._written.get((hero.kind, hero.id), hero)
        assert isinstance(written, Hero)
        return written

    def _put_away(self) -> None:
        fight, state = self.fight, self.state
        trying = self.is_try_out
        if not trying:
            self._clock = fight.clock
            for who in fight.everyone:
                if who.is_hero:
                    self.write(who.saved())
        if state is None:
            return
        self.state = state = replace(
            state,
            round=fight.round,
            turn=fight.turn,
            seats=() if state.ended else tuple(_seat_of(who, trying) for who in fight.order),
            try_out=state.try_out and replace(state.try_out, clock=fight.clock),
        )
        self._note_seen_turn()
        self.write(self.running)

    def _note_seen_turn(self) -> None:
        """Through a hidden creature's turn, the players see the turn before, or else the next."""
        active, fight, shown = self.active, self.fight, self.running.seen_turn
        if active is None:
            return
        if not active.seat.hidden:
            self.amend(seen_turn=active.id, seen_round=fight.round)
        elif all(who.seat.hidden or who.id != shown for who in fight.order):
            for place in range(fight.turn, fight.turn + len(fight.order)):
                rounds, index = divmod(place, len(fight.order))
                if (who := fight.order[index]).standing and not who.seat.hidden:
                    self.amend(seen_turn=who.id, seen_round=fight.round + rounds)
                    return


def _numbered(line: LogLine, fight_id: str, number: int) -> LogLine:
    return replace(line, id=f"{log_prefix(fight_id)}{number:09}", order=number)


def _seat_of(who: Combatant, trying: bool) -> AnySeat:
    return replace(
        who.seat,
        last_round=who.last_round,
        marks={key: value for key, value in who.marks().items() if value},
        monster=None if who.is_hero else who.saved(),
        stand_in=who.saved() if who.is_hero and trying else None,
    )


AnyStage = Stage[Fight[Any], Combatant]
