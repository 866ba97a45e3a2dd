"""What an action is given: everyone present, and the ways to ask about them and change them.

The same stage serves in and between fights, so a trap or a power is written once.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from gmdesk.core.clock import span_text
from gmdesk.core.errors import UserError
from gmdesk.core.play.actions import ACTOR, SEVERAL, TARGET, PresetAction
from gmdesk.core.play.answers import Answers
from gmdesk.core.play.cast import Cast, CombatantT, FightT
from gmdesk.core.play.nights import tonight
from gmdesk.core.play.questions import ChoiceQuestion, Option, Reach, TargetQuestion
from gmdesk.core.play.whereabouts import (
    easiest_to_reach,
    fight_terrain,
    spend_trap_pin,
)
from gmdesk.core.records.base import Entry, Hero
from gmdesk.core.records.fields import with_values
from gmdesk.core.records.fights import Seat
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import JournalLine
from gmdesk.core.records.squares import distance
from gmdesk.core.rulebook.campaign_records import CampaignRecords
from gmdesk.core.text.wording import counted


class Stage(Cast[FightT, CombatantT]):
    def __init__(self, campaign: CampaignRecords, answers: Answers | None = None) -> None:
        super().__init__(campaign, answers)

        self.label = ""  # for the undo step, if its first log line would not do
        self.follow_up: PresetAction | None = None  # started once this action is done

    # Asking.

    def actor(self, prompt: str = "Who?", among: Sequence[CombatantT] | None = None) -> CombatantT:
        """Ask who acts. It is whoever the request names, or else whoever has the turn."""
        active = self.active
        if ACTOR not in self.answers.given and active and (among is None or active in among):
            return active
        return self.target(prompt, among, key=ACTOR)

    def hero(self, prompt: str = "Which character?") -> CombatantT:
        """Ask for a PC. One whom the request names may be away from the table."""
        named = self.campaign.get(Hero, self.answers.given.get(ACTOR, ""))
        if named is not None:
            who: CombatantT = self.find(named.id) or self.fight.enlist(named, Seat(id=named.id))
            return who
        return self.target(prompt, self.heroes, key=ACTOR)

    def target(
        self,
        prompt: str,
        among: Sequence[CombatantT] | None = None,
        default: CombatantT | None = None,
        key: str = TARGET,
    ) -> CombatantT:
        return self.targets(prompt, among, [default] if default else None, key, most=1)[0]

    def targets(
        self,
        prompt: str,
        among: Sequence[CombatantT] | None = None,
        default: Sequence[CombatantT] | None = None,
        key: str = TARGET,
        most: int = 0,
    ) -> list[CombatantT]:
        """Ask for some of those present. `most` 0 is no limit. An empty `default` allows none."""
        candidates = {who.id: who for who in (self.everyone if among is None else among)}
        if not (candidates or self.everyone):
            raise UserError("No one is here. Make a character, or mark one as present.")
        if not candidates:
            raise UserError("No one here can be chosen for that.")
        proposed = None if default is None else " ".join(who.id for who in default)
        question = TargetQuestion(key, prompt, proposed, tuple(candidates), most or len(candidates))
        chosen = [
            candidates.get(each) or self.find(each)
            for each in self.answers.answer(question).split()
        ]
        found = [who for who in dict.fromkeys(chosen) if who is not None]
        if None in chosen or (not found and proposed != ""):
            raise UserError("Choose someone who is here.")
        if len(found) > question.most:
            raise UserError(f"Choose at most {question.most}.")
        return found

    def chosen_or_party(
        self, prompt: str, among: Sequence[CombatantT] | None = None
    ) -> list[CombatantT]:
        return self.targets(prompt, among, default=(self.heroes if among else self.party) or None)

    def one_or_several(self, prompt: str) -> list[CombatantT]:
        """Ask for a target, whose letter answers at once, or with a switch, for several."""
        if self.answers.toggle(SEVERAL, "Several targets", "S"):
            return self.targets(prompt, key="targets")
        is_list = " " in self.answers.given.get(TARGET, "")
        return self.targets(prompt, most=0 if is_list else 1)

    def able_or_party(self, prompt: str) -> list[CombatantT]:
        """Ask who tries something, proposing the party. Anyone who is down is left out."""
        able = [who for who in self.everyone if who.standing]
        party = [who for who in self.heroes if who.standing]
        chosen = self.targets(prompt, able, default=party or None)
        for who in chosen:
            self.warn_if_unable(who)
        return chosen

    def foe(self, attacker: CombatantT, last: CombatantT | None = None) -> CombatantT:
        """Ask whom someone attacks, proposing their last target or else the weakest foe."""
        others = [who for who in self.everyone if who is not attacker]
        proposed = self.proposed_foe(attacker, last)
        target = self.target(f"{attacker.name} targets whom?", others, proposed)
        self._check_sight(attacker, target)
        return target

    def proposed_foe(
        self, attacker: CombatantT, chosen: CombatantT | None = None
    ) -> CombatantT | None:
        """The foe to attack: the chosen one while it stands, then the weakest within reach.

        One whom damage would wake comes last.
        """
        chosen = self.fight.locked_on(attacker) or chosen
        if chosen is not None and chosen.standing:
            return chosen
        foes = self.fight.foes_of(attacker)
        seen = [who for who in foes if not who.seat.hidden and self.fight.can_pick(attacker, who)]
        awake = [who for who in seen if not who.is_spared()] or seen
        weakest: CombatantT | None = self.fight.weakest(easiest_to_reach(self, attacker, awake))
        return weakest

    def trap(self, prompt: str) -> Any:
        """Ask for a trap, listing first those that are placed in the running fight."""
        return self.subject(Kind.TRAP, prompt, self.fight_record.traps if self.fight_record else ())

    def subject(
        self, kind: Kind, prompt: str, first: Sequence[str] = (), last: Mapping[str, str] = {}
    ) -> Any:
        """Ask for a record of one kind, unless the request names it.

        `first` head the list, and then the GM's own. `last` end it, each with a word that says why.
        """
        records = self.campaign.records(kind)
        if kind not in self.answers.given:
            usable = self.campaign.usable(kind)
            own_first = sorted(usable, key=lambda each: isinstance(each, Entry) and each.built_in)
            ids = dict.fromkeys([*first, *(record.id for record in own_first)])
            options = tuple(
                Option(
                    each, records[each].name, "placed here" if each in first else last.get(each, "")
                )
                for each in sorted(ids, key=lambda each: each in last)
                if each in records
            )
            if not options:
                raise UserError(f"This campaign has no {kind} yet.")
            self.answers.answer(ChoiceQuestion(kind, prompt, options=options))
        record = records.get(self.answers.answer(ChoiceQuestion(kind, prompt)))
        if record is None:
            raise UserError(f"That {kind} is no longer in the campaign.")
        return record

    def aim(self, actor: CombatantT, squares: int | None, blast: int = 0) -> None:
        """Say how far the action reaches, for a grid to show."""
        self.answers.reach = Reach(actor.id, squares, blast)

    def check_range(self, actor: CombatantT, target: CombatantT, squares: int) -> None:
        """Warn of a target that is too far away, or out of sight of anything but a blast."""
        start, end = actor.seat.square, target.seat.square
        if self.on_grid and start and end and distance(start, end) > squares:
            away = distance(start, end)
            self.answers.warn(f"{target.name} is {away} squares away; this reaches {squares}.")
        if not (self.answers.reach and self.answers.reach.blast):
            self._check_sight(actor, target)

    def in_one_blast(self, targets: Sequence[CombatantT], blast: int) -> list[CombatantT]:
        """The first target, and each later one that the same blast has room for."""
        if not (blast and self.on_grid):
            return list(targets)
        caught: list[CombatantT] = []
        for who in targets:
            at, taken = who.seat.square, filter(None, (each.seat.square for each in caught))
            if at is None or all(distance(at, other) <= 2 * blast for other in taken):
                caught.append(who)
        return caught

    def check_blast(self, targets: Sequence[CombatantT], blast: int) -> None:
        """Warn of targets that stand too far apart for one blast."""
        if len(self.in_one_blast(targets, blast)) < len(targets):
            self.answers.warn(f"No one spot has all of them within {counted(blast, 'square')}.")

    def _check_sight(self, actor: CombatantT, target: CombatantT) -> None:
        terrain, start, end = fight_terrain(self), actor.seat.square, target.seat.square
        if terrain and start and end and not terrain.tokens_see(start, end):
            self.answers.warn(f"{actor.name} cannot see {target.name} from there.")

    def warn_if_down(self, who: CombatantT) -> None:
        if not who.standing:
            self.answers.warn(f"{who.name} {'has ' + who.seat.gone if who.gone else 'is down'}.")

    def warn_if_unable(self, who: CombatantT) -> None:
        """Warn if someone who is about to act cannot."""
        self.warn_if_down(who)
        for effect in who.effects:
            if effect.loses_turns:
                self.answers.warn(f"{who.name} is {effect.name}, and loses its turns.")

    def warn_about_target(self, attacker: CombatantT, target: CombatantT) -> None:
        """Warn if a charm, a lock or being Unseen should keep this attack from being made."""
        fight, quarry = self.fight, self.fight.locked_on(attacker)
        if fight.spares(attacker, target):
            self.answers.warn(f"{attacker.name} is Charmed, and does nothing against that side.")
        elif target.is_unseen and target.standing and not fight.can_pick(attacker, target):
            self.answers.warn(f"{target.name} is Unseen, and others on its side can be attacked.")
        if fight.spares(target, attacker):
            self.answers.warn(f"{target.name} is Charmed, and damage from this side ends that.")
        if quarry not in (None, target):
            self.answers.warn(f"{attacker.name} must attack {quarry.name} until it falls.")

    # Changing.

    def pass_time(self, seconds: int) -> int:
        """Let time pass, as far as the next roll that falls due. Gives the time that passed."""
        passed = self.fight.wait(seconds)
        if seconds and not passed:
            raise UserError(
                "Time stands still until the save that is waiting is rolled or skipped."
            )
        if passed < seconds:
            self.answers.warn(f"Time stops after {span_text(passed)}, when a save falls due.")
        return passed

    def edit(self, who: CombatantT, **fields: Any) -> None:
        """Change a creature's record, and with it every total."""
        who.load(with_values(who.saved(), fields))

    def edit_seat(self, who: CombatantT, **fields: Any) -> None:
        who.seat = replace(who.seat, **fields)

    def edit_fight(self, **fields: Any) -> None:
        self.fight_record = replace(self.running, **fields)

    def use_up_trap(self, trap_id: str) -> None:
        spend_trap_pin(self)
        if self.fight_record is not None and trap_id in self.fight_record.traps:
            index = self.fight_record.traps.index(trap_id)
            self.edit_fight(
                traps=self.fight_record.traps[:index] + self.fight_record.traps[index + 1 :]
            )

    def keep_memo(self) -> None:
        """Pass on to the next action whatever the last one left for it."""
        self.memo = self.campaign.play_state.memo

    def journal_gain(self, text: str, who: CombatantT | None = None) -> None:
        """Note something that the party keeps, in the journal as well as the log."""
        self.require_real_party()
        self.report(text, who)

    def report(
        self, text: str, who: CombatantT | None = None, public: str = "", recap: str | None = None
    ) -> None:
        """Note how a fight goes: in the log, and in the journal unless it is a try-out.

        The players' display gets `public`. Their recap gets `recap`, or else the whole text.
        """
        if who is not None and who.seat.hidden:
            recap = ""
        self.fight.tell(text, None, who, public)
        if not self.is_try_out:
            date, night = tonight(self.campaign)
            line = JournalLine(
                text=text,
                clock=self.fight.clock,
                date=date,
                night=night,
                fight=self.fight_record.id if self.fight_record else "",
                public=recap,
            )
            self.draft.write_in_journal(line)
