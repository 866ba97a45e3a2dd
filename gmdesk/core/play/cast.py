"""Everyone present, loaded from the campaign for one action and saved back after it."""

from typing import Any, Generic, TypeVar, cast

from msgspec.structs import replace

from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.engine.fight import Fight
from gmdesk.core.errors import UserError
from gmdesk.core.play import loading
from gmdesk.core.play.answers import Answers
from gmdesk.core.play.letters import party_letters
from gmdesk.core.play.saving import Draft, saved_fight
from gmdesk.core.records.base import Change, Hero
from gmdesk.core.records.fights import AnyFightRecord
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
        self._clock = campaign.play_state.clock
        self._load(campaign.running_fight)

    @property
    def everyone(self) -> list[CombatantT]:
        """The turn order of a fight, then the PCs who are not in it."""
        seated = {who.id for who in self.fight.turn_order}
        return self.fight.turn_order + [who for who in self.fight.everyone if who.id not in seated]

    @property
    def heroes(self) -> list[CombatantT]:
        """The living PCs who are at the table, in roster order."""
        found = (self.find(hero.id) for hero in self.campaign.party if not hero.absent)
        return [who for who in found if who is not None and not who.dead]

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
        return self.fight_record is not None and self.fight_record.grid is not None

    def require_fight(self) -> None:
        if self.fight_record is None:
            raise UserError("No fight is running.")

    def require_real_party(self) -> None:
        if self.is_try_out:
            raise UserError("End the try-out first: nothing done during one stays with the party.")

    def find(self, combatant_id: str) -> CombatantT | None:
        return next((who for who in self.fight.everyone if who.id == combatant_id), None)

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
            self.campaign.play_state,
            clock=self._clock,
            fight=self.fight_record.id if self.fight_record else "",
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
        heroes = {hero.id: self.draft.latest(hero) for hero in self.campaign.all(Hero)}
        if record is not None:
            loading.seat_everyone(fight, record, heroes)
        if not self.is_try_out:
            party = (heroes[hero.id] for hero in self.campaign.party)
            loading.add_bystanders(fight, party, party_letters(self.campaign))
        loading.catch_up(fight, record.paused_at if record else None)

    def _save(self) -> None:
        if not self.is_try_out:
            self._clock = self.fight.clock
            for who in self.fight.everyone:
                if who.is_hero:
                    self.draft.write(who.saved())
        if self.fight_record is not None:
            self.fight_record = saved_fight(self.fight_record, self.fight)
            self.draft.write(self.fight_record)
