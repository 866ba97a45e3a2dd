"""A scene: its text beside what belongs to it."""

from functools import partial
from typing import Any

from gmdesk.campaign.play.actions import treasure
from gmdesk.campaign.prep import plans
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Scene
from gmdesk.ui.planner.context import Context
from gmdesk.ui.planner.page import WrittenPage
from gmdesk.ui.planner.plan_page import add_scene
from gmdesk.ui.planner.scene_things import SceneThings
from gmdesk.ui.widgets.basics import MenuItems
from gmdesk.ui.widgets.keys import bind
from gmdesk.ui.widgets.typing_runs import typing_step


class ScenePage(WrittenPage):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.things = SceneThings(context, self._edit)
        self.lay_out(self.main_column(), [self.things])
        self.writer.setPlaceholderText("What happens here?")
        self.things.picked.connect(self.peek.show_record)
        bind("Left", self.things, lambda: context.wanted.emit(self.place))

    @property
    def scene(self) -> Scene:
        scene: Scene = self.record.scenes[self.place.scene]
        return scene

    def refresh(self, is_new: bool) -> None:
        self.title.setPlaceholderText(f"Scene {self.place.scene + 1}")
        self.show_name(self.scene.name, is_new)
        self.show_text(self.scene.text, is_new)
        where = {Kind.PLAN.value: self.place.id, treasure.SCENE: str(self.place.scene)}
        self.things.show_scene(self.scene, where, is_new)

    def _edit(self, step: str, merge: str = "", **values: Any) -> None:
        merge = merge and typing_step(f"{self.place.id} {self.place.scene} {merge}")
        plans.edit_scene(self.campaign, self.record, self.place.scene, step, merge, **values)

    def objection(self, name: str) -> str:
        return ""

    def save_name(self, name: str) -> None:
        self._edit("Name a scene", "name", name=name)

    def save_text(self, text: str) -> None:
        self._edit(f"Write in {plans.scene_name(self.record, self.place.scene)}", "text", text=text)

    def go_to_things(self) -> None:
        self.things.enter()

    def add_thing(self) -> None:
        self.things.add.showMenu()

    def add_after(self, scene: Scene | None = None) -> None:
        add_scene(self.context, self.place, self.place.scene + 1, scene)

    def move_by(self, step: int) -> None:
        place, to = self.place, self.place.scene + step
        if 0 <= to < len(self.record.scenes):
            plans.move_scene(self.campaign, self.record, place.scene, to)
            self.context.wanted.emit(place._replace(scene=to))

    def delete(self) -> None:
        name = plans.scene_name(self.record, self.place.scene)
        plans.delete_scene(self.campaign, self.record, self.place.scene)
        self.context.say_deleted(name)

    def menu(self) -> MenuItems:
        return [
            ("Add a scene after this", self.add_after),
            ("Duplicate the scene", partial(self.add_after, self.scene)),
            ("Move up\tAlt+Up", partial(self.move_by, -1)),
            ("Move down\tAlt+Down", partial(self.move_by, 1)),
            None,
            ("Delete the scene", self.delete),
        ]
