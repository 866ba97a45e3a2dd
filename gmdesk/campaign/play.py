"""Running an action against the GM's answers so far. The preview is that same run, uncommitted."""

from collections.abc import Mapping

from msgspec import Struct, field

from gmdesk.campaign.actions import SHARED_ACTIONS
from gmdesk.campaign.campaign import Campaign
from gmdesk.core.actions import Action, Offer, Scope
from gmdesk.core.errors import UserError
from gmdesk.core.fight_records import LogLine
from gmdesk.core.game import Game
from gmdesk.core.library import Library
from gmdesk.core.records import new_id
from gmdesk.core.script import Script, Unanswered
from gmdesk.core.stage import AnyStage, Stage

_LABEL_LENGTH = 80
_IN_FIGHTS = (Scope.COMBATANT, Scope.SELECTION, Scope.FIGHT)


def actions_of(game: Game) -> dict[str, Action]:
    return {action.key: action for action in (*game.actions, *SHARED_ACTIONS)}


class Request(Struct, frozen=True):
    action: Action
    answers: Mapping[str, str] = {}
    typed_rolls: str = ""  # "14 7": they go to the rolls that have no answer, in order
    roll_the_rest: bool = False
    seed: str = field(default_factory=new_id)  # so that running it again rolls the same


class Attempt(Struct, frozen=True):
    request: Request
    stage: AnyStage
    error: str = ""
    finished: bool = False

    @property
    def script(self) -> Script:
        return self.stage.ask

    @property
    def lines(self) -> list[LogLine]:
        """What is known to happen so far."""
        return self.script.log[: self.script.sure_lines]


def attempt(library: Library, request: Request) -> Attempt:
    rolls_itself = request.roll_the_rest or request.action.rolls_itself
    script = Script(request.answers, request.typed_rolls, request.seed, rolls_itself)
    stage: AnyStage = Stage(library, script)
    try:
        if request.action.scope in _IN_FIGHTS:
            stage.require_fight()
        request.action.run(stage)
    except Unanswered:
        return Attempt(request, stage)
    except UserError as error:
        return Attempt(request, stage, str(error))
    if script.unused:
        script.warn(f"Not needed: {' '.join(script.unused)}.")
    return Attempt(request, stage, finished=not script.waiting)


def commit(campaign: Campaign, done: Attempt) -> Offer | None:
    """Save a finished attempt as one step, and give what it arms next."""
    if not done.finished:
        raise UserError(done.error or f"{done.request.action.label} still needs an answer.")
    first_line = done.lines[0].text.partition(": ")[0] if done.lines else ""
    label = done.stage.label or first_line or done.request.action.label
    campaign.commit(label[:_LABEL_LENGTH], done.stage.changes())
    return done.stage.follow_up


def perform(
    campaign: Campaign, action: str, answers: Mapping[str, str] | None = None, rolls: str = ""
) -> Attempt:
    """Attempt and commit in one go, for a caller that has every answer."""
    done = attempt(campaign, Request(actions_of(campaign.game)[action], answers or {}, rolls))
    commit(campaign, done)
    return done


def due(stage: AnyStage) -> list[list[Offer]]:
    """For each creature that owes a roll or a ruling, the ways to settle it."""
    owed = (stage.library.game.due(stage.fight, who) for who in stage.everyone if who.is_hero)
    return [list(offers) for offers in owed if offers]
