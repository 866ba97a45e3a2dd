"""Handing out a scene's treasure, and ticking it off there."""

from msgspec.structs import replace

from gmdesk.core.game import CampaignStage
from gmdesk.core.play.actions import Action, ActionKey, Scope
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Scene

PLACE = "place"


def hand_out(stage: CampaignStage) -> None:
    """Give out a scene's treasure through the game's own action, and mark it as given."""
    scene: Scene = stage.subject(Kind.SCENE, "From which scene?")
    found = list(scene.treasure)
    place = stage.answers.number(PLACE, "Which treasure?", 0, len(found) - 1)
    if found[place].given:
        stage.answers.warn("This has been handed out once already.")
    for action in stage.campaign.game.actions:
        if action.key == ActionKey.TREASURE:
            action.run(stage)
    found[place] = replace(found[place], given=True)
    stage.draft.write(replace(scene, treasure=tuple(found)))


ACTIONS = (Action(ActionKey.HAND_OUT, "Hand out treasure", hand_out, Scope.HIDDEN),)
