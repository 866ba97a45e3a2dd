"""Running an action against the GM's answers so far. The preview is that same run, uncommitted."""

from collections.abc import Mapping
from enum import StrEnum

from msgspec import Struct, field

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.play.actions import (
    aftermath,
    combatants,
    companions,
    conditions,
    fights,
    from_paper,
    grid,
    improvising,
    inventory,
    presence,
    reminders,
    seating,
    shops,
    tables,
    time,
    treasure,
    turns,
    whole_turn,
)
from gmdesk.core.errors import UserError
from gmdesk.core.game import AnyGame, CampaignStage, CampaignView
from gmdesk.core.play.actions import ACTOR, Action, ActionKey, AnyAction, PresetAction, Scope
from gmdesk.core.play.answers import Answers, Unanswered
from gmdesk.core.records.base import new_id
from gmdesk.core.records.fights import LogLine

SHARED_ACTIONS: tuple[Action[CampaignStage], ...] = (
    *whole_turn.ACTIONS,
    *turns.ACTIONS,
    *combatants.ACTIONS,
    *conditions.ACTIONS,
    *fights.ACTIONS,
    *companions.ACTIONS,
    *time.ACTIONS,
    *reminders.ACTIONS,
    *presence.ACTIONS,
    *from_paper.ACTIONS,
    *grid.ACTIONS,
    *treasure.ACTIONS,
    *tables.ACTIONS,
    *improvising.ACTIONS,
    *shops.ACTIONS,
)
_LABEL_LENGTH = 80
_GIVING_AWAY = (ActionKey.ATTACK, ActionKey.POWER, ActionKey.USE)  # if done by someone hidden
_IN_FIGHTS = (Scope.COMBATANT, Scope.SELECTION, Scope.FIGHT)


def actions_of(game: AnyGame) -> dict[StrEnum, AnyAction]:
    actions: tuple[AnyAction, ...] = (*game.actions, *SHARED_ACTIONS, *inventory.actions_for(game))
    return {action.key: action for action in actions}


class Request(Struct, frozen=True):
    """An action with the GM's answers so far."""

    action: AnyAction
    answers: Mapping[str, str] = {}
    typed_rolls: str = ""  # "14 7": they go to the rolls that have no answer, in order
    roll_the_rest: bool = False
    seed: str = field(default_factory=new_id)  # so that running it again rolls the same


class Attempt(Struct, frozen=True):
    """One run of an action, which shows as a preview until it is committed."""

    request: Request
    stage: CampaignStage
    error: str = ""
    finished: bool = False

    @property
    def answers(self) -> Answers:
        return self.stage.answers

    @property
    def lines(self) -> list[LogLine]:
        """What is known to happen so far."""
        return self.answers.log[: self.answers.sure_lines]


def attempt(campaign: CampaignView, request: Request) -> Attempt:
    rolls_itself = request.roll_the_rest or request.action.rolls_itself
    answers = Answers(request.answers, request.typed_rolls, request.seed, rolls_itself)
    stage = CampaignStage(campaign, answers)
    try:
        if request.action.scope in _IN_FIGHTS:
            stage.require_fight()
        if request.action.key in _GIVING_AWAY:
            actor = stage.find(answers.given.get(ACTOR, "")) or stage.active
            seating.offer_revealing(stage, [actor] if actor else [])
        request.action.run(stage)
        if request.action.key is ActionKey.SPRING:
            aftermath.mark_sprung(stage)
        if stage.fight.summoned:
            seating.number_the_first(stage)
            grid.place_everyone(stage, newcomers=len(stage.fight.summoned))
        if stage.fight.is_watchful:
            stage.fight.review()
    except Unanswered:
        return Attempt(request, stage)
    except UserError as error:
        return Attempt(request, stage, str(error))
    if answers.unused:
        answers.warn(f"More rolls were typed than are needed: {' '.join(answers.unused)}.")
    return Attempt(request, stage, finished=not answers.waiting)


def commit(campaign: Campaign, done: Attempt, merge: str = "") -> PresetAction | None:
    """Save a finished attempt as one step, and give what it arms next."""
    if not done.finished:
        raise UserError(done.error or f"{done.request.action.label} still needs an answer.")
    first_line = done.lines[0].text.partition(": ")[0] if done.lines else ""
    label = done.stage.label or first_line or done.request.action.label
    campaign.commit(label[:_LABEL_LENGTH], done.stage.changes(), merge)
    return done.stage.follow_up


def perform(
    campaign: Campaign, action: StrEnum, answers: Mapping[str, str] | None = None, rolls: str = ""
) -> Attempt:
    """Attempt and commit in one go, for a caller that has every answer."""
    done = attempt(campaign, Request(actions_of(campaign.game)[action], answers or {}, rolls))
    commit(campaign, done)
    return done


def due(stage: CampaignStage) -> list[list[PresetAction]]:
    """For each creature that owes a roll or a ruling, and each wave that is due, the ways out."""
    owed = (stage.campaign.game.due(stage.fight, who) for who in stage.everyone if who.is_hero)
    return [*(list(offers) for offers in owed if offers), *fights.due_waves(stage)]
