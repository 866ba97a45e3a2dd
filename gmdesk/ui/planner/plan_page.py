"""A whole plan, to read through."""

from functools import partial

from gmdesk.campaign.prep import plans
from gmdesk.campaign.prep.notes import as_markdown
from gmdesk.core.blocks import Block, Markdown, Text
from gmdesk.core.records.prep import Plan, Scene
from gmdesk.ui.base.names import CommandKey
from gmdesk.ui.planner.context import Context, Place
from gmdesk.ui.planner.page import NamedPage
from gmdesk.ui.widgets.basics import MenuItems, button, row


def add_scene(context: Context, place: Place, at: int, scene: Scene | None = None) -> None:
    plans.add_scene(context.campaign, context.record(place), at, scene or Scene())
    context.made.emit(place._replace(scene=at))


class PlanPage(NamedPage):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        add = button("Add a scene", self._add_scene, "plus")
        heading = row((self.title, 1), add, self.more, gap=6)
        self.lay_out([heading, self.problem, (self.reader, 1)], [])
        self.reader.handlers["scene"] = self._open_scene

    def refresh(self, is_new: bool) -> None:
        plan: Plan = self.record
        self.show_name(plan.name, is_new)
        blocks = [block for n in range(len(plan.scenes)) for block in self._scene(plan, n)]
        self.reader.show_blocks(blocks or [Text("This plan has no scenes. Add one to write in.")])

    def _scene(self, plan: Plan, place: int) -> list[Block]:
        scene, campaign = plan.scenes[place], self.campaign
        name = as_markdown(plans.scene_name(plan, place))
        opening = self.reader.control("open", "scene", str(place))
        held = [each.name for link in scene.links if (each := plans.target(campaign, link))]
        held += [", ".join(plans.treasure_words(campaign, each)) for each in scene.treasure]
        return [
            Markdown(f"## {place + 1}. {name} {opening}"),
            Markdown(scene.text),
            *[Text(" · ".join(held), "Here", small=True)] * bool(held),
        ]

    def _open_scene(self, number: str) -> None:
        if number in map(str, range(len(self.record.scenes))):
            self.context.wanted.emit(self.place._replace(scene=int(number)))

    def _add_scene(self) -> None:
        add_scene(self.context, self.place, len(self.record.scenes))

    def start_writing(self) -> None:
        if self.record.scenes:
            self.context.made.emit(self.place._replace(scene=0))
        else:
            self._add_scene()

    def menu(self) -> MenuItems:
        return [
            ("Add a scene", self._add_scene),
            ("Rename", self.start_naming),
            ("Duplicate the plan", self.duplicate),
            ("Print the pack…", partial(self.context.run_on, self.record, CommandKey.PRINT_PACK)),
            None,
            ("Delete the plan", self.delete),
        ]
