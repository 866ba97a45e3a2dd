"""Everyone present, loaded from the campaign for one action and saved back after it."""

from typing import Any, Generic, TypeVar, cast

from msgspec.structs import replace

from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.engine.fight import Fight
from gmdesk.core.engine.surroundings import Surroundings
from gmdesk.core.errors import UserError
from gmdesk.core.play import loading
from gmdesk.core.play.answers import Answers
from gmdesk.core.play.letters import party_letters
from gmdesk.core.play.naming import with_groups
from gmdesk.core.play.saving import Draft, saved_fight
from gmdesk.core.records.base import Change, Creature
from gmdesk.core.records.fights import AnyFightRecord, AnyMonsterGroup, AnySeat, MonsterGroup
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.squares import distance
from gmdesk.core.rulebook.campaign_records import CampaignRecords

FightT = TypeVar("FightT", bound=Fight[Any])
CombatantT = TypeVar("CombatantT", bound=Combatant)


class Cast(Generic[FightT, CombatantT]):
    """The game's engine with the running fight, if there is one, and the party in it."""

    fight: FightT
    fight_record: AnyFightRecord | None

    def __init__(self, campaign: CampaignRecords, answers: Answers | None = None) -> None:
        self.campaign = campaign
        self.rules = campaign.rules
        self.answers = answers or Answers()
        self.memo: dict[str, Any] = {}  # for the next action to find in the state of play
        self.draft = Draft(campaign, self.answers.log)
        self.party_map = campaign.play_state.map  # its id
        self._clock = campaign.play_state.clock
        self._load(campaign.running_fight)

    @property
    def everyone(self) -> list[CombatantT]:
        """The turn order of a fight, then the PCs who are not in it."""
        seated = {who.id for who in self.fight.turn_order}
        return self.fight.turn_order + [who for who in self.fight.everyone if who.id not in seated]

    @property
    def heroes(self) -> list[CombatantT]:
        """The living PCs who are at the table, in the party's order."""
        found = (self.find(hero.id) for hero in self.campaign.party if not hero.absent)
        return [who for who in found if who is not None and not who.dead]

    @property
    def party(self) -> list[CombatantT]:
        """Those PCs, and the companions who are with them."""
        found = (self.find(each.id) for each in self.campaign.companions if not each.absent)
        return self.heroes + [who for who in found if who is not None and not who.dead]

    @property
    def active(self) -> CombatantT | None:
        """Whoever has the turn."""
        active: CombatantT | None = self.fight.active()
        return active

    @property
    def running(self) -> AnyFightRecord:
        """The record of the running fight, for an action that needs one."""
        self.require_fight()
        assert self.fight_record is not None
        return self.fight_record

    @property
    def is_try_out(self) -> bool:
        return self.fight_record is not None and self.fight_record.try_out is not None

    @property
    def on_grid(self) -> bool:
        """Whether a fight is running on a plain grid or on a map."""
        return bool(self.fight_record and (self.fight_record.grid or self.fight_record.map))

    def require_fight(self) -> None:
        if self.fight_record is None:
            raise UserError("No fight is running.")

    def require_real_party(self) -> None:
        if self.is_try_out:
            raise UserError("End the try-out first: nothing done during one stays with the party.")

    def find(self, combatant_id: str) -> CombatantT | None:
        found: CombatantT | None = self.fight.find(combatant_id)
        return found

    def switch_to(self, record: AnyFightRecord | None) -> None:
        """Put the running fight away as it stands, and take up another or none."""
        if self.fight_record is not None and not self.fight_record.ended:
            self.fight_record = replace(self.fight_record, paused_at=self.fight.clock)
        self._save()
        self._load(record)

    def changes(self) -> list[Change]:
        """Every record that now differs from the campaign's."""
        self._save()
        play_state = replace(
            self.draft.latest(self.campaign.play_state),
            clock=self._clock,
            fight=self.fight_record.id if self.fight_record else "",
            map=self.party_map,
            letters=party_letters(self.campaign),
            memo=self.memo,
        )
        return self.draft.changes(play_state)

    def _load(self, record: AnyFightRecord | None) -> None:
        fight = self.campaign.rulebook.new_fight(self.rules, self.answers, self.answers.log)
        self.fight = cast("FightT", fight)
        self.fight_record = record and replace(record, paused_at=None)
        self.draft.log_to(record.id if record else "")
        fight.clock = record.try_out.clock if record and record.try_out else self._clock
        fight.surroundings = _Surroundings(self)
        members = {each.id: self.draft.latest(each) for each in self.campaign.members}
        if record is not None:
            loading.seat_everyone(fight, record, members)
        if not self.is_try_out:
            party = (members[each.id] for each in self.campaign.members if each.in_party)
            loading.add_bystanders(fight, party, party_letters(self.campaign))
        loading.catch_up(fight, record.paused_at if record else None)

    def as_seated(self) -> AnyFightRecord:
        """The running fight's record, with its seats as this action has left them so far."""
        order = self.fight.turn_order
        seats = (replace(who.seat, monster=None if who.is_member else who.record) for who in order)
        return replace(self.running, seats=tuple(seats))

    def take_seats(self, seated: AnyFightRecord) -> list[AnySeat]:
        """Take up a record from `naming`, and give the seats in it that no one has yet."""
        self.fight_record = seated
        present = {who.id: who for who in self.fight.turn_order}
        for seat in seated.seats:
            if seat.id in present:
                present[seat.id].seat = seat
        return [seat for seat in seated.seats if seat.id not in present]

    def _save(self) -> None:
        if self.fight.is_watchful:
            self.fight.review()
        if not self.is_try_out:
            self._clock = self.fight.clock
            for who in self.fight.everyone:
                if who.is_member:
                    self.draft.write(who.saved())
        if self.fight_record is not None:
            self.fight_record = saved_fight(self.fight_record, self.fight)
            self.draft.write(self.fight_record)


class _Surroundings(Surroundings):
    """Looks up what a special names when it fires, and gives summoned creatures their letters."""

    def __init__(self, present: Cast[Any, Any]) -> None:
        super().__init__({})
        self._present = present

    def poison(self, name: str) -> Any:
        return self._present.campaign.named(Kind.POISON, name)

    def monster(self, name: str) -> Any:
        return self._present.campaign.named(Kind.MONSTER, name)

    def condition(self, name_key: str) -> Any:
        return self._present.campaign.own_condition(name_key)

    def is_within(self, who: Combatant, other: Combatant, squares: int) -> bool:
        here, there = who.seat.square, other.seat.square
        return not (self._present.on_grid and here and there) or distance(here, there) <= squares

    def new_seat(self, summoner: Combatant, monster: Creature, serial: int) -> AnySeat:
        group: AnyMonsterGroup = MonsterGroup(
            monster=monster,
            hidden=summoner.seat.hidden,
            ally=summoner.on_party_side,
            initiative=summoner.seat.initiative,
            squares=(summoner.seat.square,),
        )
        [seat] = self._present.take_seats(with_groups(self._present.as_seated(), [group]))
        return replace(seat, in_fog=summoner.seat.in_fog)
