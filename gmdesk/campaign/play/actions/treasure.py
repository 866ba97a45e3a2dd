"""Handing out the treasure of a scene or of a pin, and ticking it off there."""

from msgspec.structs import replace

from gmdesk.core.game import CampaignStage
from gmdesk.core.play.actions import Action, ActionKey, Scope
from gmdesk.core.play.whereabouts import PIN
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.maps import Map
from gmdesk.core.records.prep import Scene, Treasure
from gmdesk.core.records.squares import read_square

PLACE = "place"


def hand_out(stage: CampaignStage) -> None:
    if PIN in stage.answers.given:
        _from_a_pin(stage)
    else:
        _from_a_scene(stage)


def _from_a_scene(stage: CampaignStage) -> None:
    scene: Scene = stage.subject(Kind.SCENE, "From which scene?")
    found = list(scene.treasure)
    place = stage.answers.number(PLACE, "Which treasure?", 0, len(found) - 1)
    found[place] = _give(stage, found[place])
    stage.draft.write(replace(scene, treasure=tuple(found)))


def _from_a_pin(stage: CampaignStage) -> None:
    map_: Map = stage.subject(Kind.MAP, "On which map?")
    place = read_square(stage.answers.given[PIN], map_.grid).place
    pins = tuple(
        replace(pin, treasure=_give(stage, pin.treasure))
        if pin.place == place and pin.treasure
        else pin
        for pin in map_.pins
    )
    stage.draft.write(replace(map_, pins=pins))


def _give(stage: CampaignStage, treasure: Treasure) -> Treasure:
    """Give out a treasure through the game's own action, and mark it as given."""
    if treasure.given:
        stage.answers.warn("This has been handed out once already.")
    for action in stage.campaign.game.actions:
        if action.key == ActionKey.TREASURE:
            action.run(stage)
    return replace(treasure, given=True)


ACTIONS = (Action(ActionKey.HAND_OUT, "Hand out treasure", hand_out, Scope.HIDDEN),)
