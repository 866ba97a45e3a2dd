"""Handing out a scene's treasure, and ticking it off in the plan."""

from msgspec.structs import replace

from gmdesk.core.actions import Action, Scope
from gmdesk.core.prep import Plan
from gmdesk.core.records import Kind
from gmdesk.core.stage import AnyStage

SCENE, PLACE = "scene", "place"


def hand_out(stage: AnyStage) -> None:
    """The game's `treasure` action does the giving, from the same answers."""
    plan: Plan = stage.subject(Kind.PLAN, "From which plan?")
    scenes = list(plan.scenes)
    scene = stage.ask.number(SCENE, "Which scene?", 0, len(scenes) - 1)
    found = list(scenes[scene].treasure)
    place = stage.ask.number(PLACE, "Which treasure?", 0, len(found) - 1)
    if found[place].given:
        stage.ask.warn("This has been handed out once already.")
    for action in stage.library.game.actions:
        if action.key == "treasure":
            action.run(stage)
    found[place] = replace(found[place], given=True)
    scenes[scene] = replace(scenes[scene], treasure=tuple(found))
    stage.write(replace(plan, scenes=tuple(scenes)))


ACTIONS = (Action("hand-out", "Hand out treasure", hand_out, Scope.HIDDEN),)
