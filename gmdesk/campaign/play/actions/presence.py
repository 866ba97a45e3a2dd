"""Who is here. A split party's other group counts as absent until the GM switches to it."""

from collections.abc import Collection

from gmdesk.campaign.play.actions import fights
from gmdesk.campaign.prep.groups import elsewhere, here
from gmdesk.core.errors import UserError
from gmdesk.core.game import CampaignStage
from gmdesk.core.play.actions import Action, ActionKey, Scope
from gmdesk.core.records.base import Creature
from gmdesk.core.records.fields import with_values
from gmdesk.core.text.wording import listed

HERE, ELSEWHERE, WHERE, WHERE_ELSE = "here", "elsewhere", "where", "where else"


def _ids(creatures: list[Creature]) -> list[str]:
    return [each.id for each in creatures]


def _group(
    stage: CampaignStage, present: Collection[str], apart: list[str], where: str, where_else: str
) -> None:
    """Put the party into two groups, each with its place. Anyone in neither is away."""
    stage.require_real_party()
    for who in stage.everyone:
        if who.is_member and who.record.absent == (who.id in present):
            stage.edit(who, absent=who.id not in present)
    places = {"whereabouts": where, "elsewhere": apart, "elsewhere_at": where_else if apart else ""}
    stage.draft.write(with_values(stage.draft.latest(stage.campaign.play_state), places))


def say_who_is_here(stage: CampaignStage) -> None:
    party, text = [each for each in stage.campaign.members if each.in_party], stage.answers.text
    present = text(HERE, "Who is here?").split()
    others = text(ELSEWHERE, "Who is elsewhere?").split()
    apart = [each.id for each in party if each.id in others and each.id not in present]
    _group(stage, present, apart, text(WHERE, "Where is that?"), text(WHERE_ELSE, "And they?"))
    stage.label = "Say who is here"


def _other_group(stage: CampaignStage) -> list[Creature]:
    others = elsewhere(stage.campaign)
    if not others:
        raise UserError("The party is not split. Party > Who is here splits it.")
    return others


def switch_groups(stage: CampaignStage) -> None:
    """Turn to the other group. A fight is set aside, and taken up when its group is here again."""
    others, state = _other_group(stage), stage.campaign.play_state
    coming, leaving = _ids(others), _ids(here(stage.campaign))
    _group(stage, coming, leaving, state.elsewhere_at, state.whereabouts)
    paused = reversed(fights.paused_fights(stage))
    theirs = (each for each in paused if any(seat.id in coming for seat in each.seats))
    stage.switch_to(next(theirs, None))
    stage.label = f"Switch to {listed(each.name for each in others)}"


def reunite(stage: CampaignStage) -> None:
    everyone = _ids([*here(stage.campaign), *_other_group(stage)])
    _group(stage, everyone, [], stage.campaign.play_state.whereabouts, "")
    stage.label = "Reunite the party"


ACTIONS = (
    Action(ActionKey.WHO_IS_HERE, "Say who is here", say_who_is_here, Scope.HIDDEN),
    Action(ActionKey.SWITCH_GROUPS, "Switch to the other group", switch_groups, Scope.PARTY),
    Action(ActionKey.REUNITE, "Reunite the party", reunite, Scope.HIDDEN),
)
