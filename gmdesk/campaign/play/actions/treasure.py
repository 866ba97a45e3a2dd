"""Handing out a scene's treasure, and ticking it off in the plan."""

from msgspec.structs import replace

from gmdesk.core.game import CampaignStage
from gmdesk.core.play.actions import Action, ActionKey, Scope
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Plan

SCENE, PLACE = "scene", "place"


def hand_out(stage: CampaignStage) -> None:
    """Give out a scene's treasure through the game's own action, and mark it as given."""
    plan: Plan = stage.subject(Kind.PLAN, "From which plan?")
    scenes = list(plan.scenes)
    scene = stage.answers.number(SCENE, "Which scene?", 0, len(scenes) - 1)
    found = list(scenes[scene].treasure)
    place = stage.answers.number(PLACE, "Which treasure?", 0, len(found) - 1)
    if found[place].given:
        stage.answers.warn("This has been handed out once already.")
    for action in stage.campaign.game.actions:
        if action.key == ActionKey.TREASURE:
            action.run(stage)
    found[place] = replace(found[place], given=True)
    scenes[scene] = replace(scenes[scene], treasure=tuple(found))
    stage.draft.write(replace(plan, scenes=tuple(scenes)))


ACTIONS = (Action(ActionKey.HAND_OUT, "Hand out treasure", hand_out, Scope.HIDDEN),)
