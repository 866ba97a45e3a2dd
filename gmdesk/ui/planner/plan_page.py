"""A whole plan or adventure, to read through."""

from functools import partial

from gmdesk.campaign.prep import edits, nights, plans
from gmdesk.campaign.prep.notes import as_markdown
from gmdesk.core.blocks import Block, Markdown, Text
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Adventure, Plan, Scene, SceneList
from gmdesk.core.text.markup import without_title
from gmdesk.core.text.wording import counted
from gmdesk.ui.base.names import CommandKey
from gmdesk.ui.odds.night import NightDialog
from gmdesk.ui.planner.context import Context, Location
from gmdesk.ui.planner.page import NamedPage, WrittenPage
from gmdesk.ui.planner.scene_picker import ScenePicker, scenes_outside
from gmdesk.ui.widgets.basics import STRETCH, MenuItems, button, row
from gmdesk.ui.widgets.typing_runs import typing_step

_MOST_IN_FULL = 40  # of a longer adventure, only the scenes' names are shown


def add_scene(context: Context, holder: SceneList, at: int, scene: Scene | None = None) -> None:
    added = plans.add_scene(context.campaign, holder, at, scene or Scene())
    context.made.emit(Location(Kind.SCENE, added.id, holder.id))


def carry_over(context: Context, plan: Plan) -> None:
    count = len(nights.unplayed(context.campaign, plan))
    goal = nights.carry_over(context.campaign, plan)
    context.wanted.emit(Location(Kind.PLAN, goal.id))
    context.desk.say(f"{plan.name} is over, and {goal.name} starts with {counted(count, 'scene')}.")


class SceneListPage(NamedPage):
    """What the pages of a plan and of an adventure share."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.reader.handlers |= {"scene": self._open_scene, "played": self._flip_played}

    def scene_blocks(self) -> list[Block]:
        scenes = plans.scenes_of(self.campaign, self.record)
        if not scenes:
            return [Text(f"This {self.location.kind} has no scenes. Add one to write in.")]
        blocks: list[Block] = []
        for scene in scenes:
            blocks.append(self._heading(scene))
            if len(scenes) <= _MOST_IN_FULL:
                blocks += [Markdown(without_title(scene.text, scene.name)), *self._things(scene)]
        return blocks

    def _heading(self, scene: Scene) -> Block:
        name, control = as_markdown(plans.scene_heading(scene, self.record)), self.reader.control
        tick = "\u2713 played" if plans.is_played(scene, self.record) else "mark as played"
        controls = f"{control('open', 'scene', scene.id)} {control(tick, 'played', scene.id)}"
        return Markdown(f"## {name} {controls}")

    def _things(self, scene: Scene) -> list[Block]:
        held = [each.name for link in scene.links if (each := plans.target(self.campaign, link))]
        held += [", ".join(plans.treasure_words(self.campaign, each)) for each in scene.treasure]
        return [Text(f"In this scene: {' · '.join(held)}", small=True)] if held else []

    def _open_scene(self, scene_id: str) -> None:
        if scene_id in self.record.scenes:
            self.context.wanted.emit(Location(Kind.SCENE, scene_id, self.location.id))

    def _flip_played(self, scene_id: str) -> None:
        if scene := self.campaign.get(Scene, scene_id):
            was_played = plans.is_played(scene, self.record)
            nights.mark_played(self.campaign, scene, self.record, played=not was_played)

    def add_scene(self) -> None:
        add_scene(self.context, self.record, len(self.record.scenes))

    def pick_scenes(self) -> None:
        holder = self.record
        scenes, then = (
            scenes_outside(self.campaign, holder),
            partial(plans.pick, self.campaign, holder),
        )
        ScenePicker(self.context, f"Pick scenes for {holder.name}", scenes, then).open()

    def forecast(self) -> None:
        NightDialog(self.context.desk, self.record).open()

    def duplicate(self) -> None:
        copy = plans.duplicate(self.campaign, self.record)
        self.context.made.emit(Location(copy.kind, copy.id))

    def delete(self) -> None:
        holder = self.record
        plans.delete(self.campaign, holder)
        self.context.say_deleted(holder.name)

    def own_menu(self) -> MenuItems:
        return []

    def menu(self) -> MenuItems:
        return [
            ("Add a scene", self.add_scene),
            ("Pick scenes…", self.pick_scenes),
            *self.own_menu(),
            ("Forecast it…", self.forecast),
            None,
            ("Rename", self.start_naming),
            (f"Duplicate the {self.location.kind}", self.duplicate),
            ("Print the pack…", partial(self.context.run_on, self.record, CommandKey.PRINT_PACK)),
            None,
            (f"Delete the {self.location.kind}", self.delete),
        ]


class PlanPage(SceneListPage):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._pick = button("Pick scenes…", self.pick_scenes, "clipboard-list")
        self._carry = button("Carry over the rest", self._carry_over, "skip-forward")
        self.buttons = row(button("Add a scene", self.add_scene, "plus"), self._pick, self._carry)
        self.buttons.addWidget(button("Forecast…", self.forecast, "gauge", hint="The whole night"))
        self.buttons.addStretch(1)
        heading = row((self.title, 1), self.more, gap=6)
        self.lay_out([heading, self.problem, self.buttons, (self.reader, 1)], [])

    def refresh(self, is_new: bool) -> None:
        plan: Plan = self.record
        self.show_name(plan.name, is_new)
        self.reader.show_blocks(self.scene_blocks())
        self._pick.setVisible(bool(self.campaign.records(Kind.ADVENTURE)))
        self._carry.setVisible(nights.can_carry_over(self.campaign, plan))

    def _carry_over(self) -> None:
        carry_over(self.context, self.record)

    def _keep_as_adventure(self) -> None:
        adventure = plans.adventure_from(self.campaign, self.record)
        self.context.made.emit(Location(Kind.ADVENTURE, adventure.id))

    def start_writing(self) -> None:
        if self.record.scenes:
            self.context.made.emit(Location(Kind.SCENE, self.record.scenes[0], self.location.id))
        else:
            self.add_scene()

    def own_menu(self) -> MenuItems:
        return [
            ("Carry the unplayed scenes over", self._carry_over),
            ("Make an adventure of its scenes", self._keep_as_adventure),
        ]


class AdventurePage(SceneListPage, WrittenPage):
    """An adventure's page. Its own text is the background, and is read above the scenes."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.writer.setPlaceholderText("What is going on, and who is behind it?")
        add = button("Add a scene", self.add_scene, "plus")
        plan = button("Plan a night…", self._plan_a_night, "clipboard-list")
        buttons = row(add, plan, STRETCH)
        heading, *body = self.main_column()
        self.lay_out([heading, buttons, *body], [])

    def refresh(self, is_new: bool) -> None:
        adventure: Adventure = self.record
        self.show_name(adventure.name, is_new)
        self.show_text(adventure.text, is_new, self.scene_blocks() if adventure.scenes else ())

    def save_text(self, text: str) -> None:
        adventure, step = self.record, typing_step(f"{self.location.id} text")
        edits.edit(self.campaign, adventure, {"text": text}, f"Write in {adventure.name}", step)

    def _plan_a_night(self) -> None:
        def make(scenes: list[Scene]) -> None:
            plan = edits.add(self.campaign, plans.next_plan(self.campaign, scenes))
            self.context.wanted.emit(Location(Kind.PLAN, plan.id))

        scenes = sorted(plans.scenes_of(self.campaign, self.record), key=lambda s: bool(s.played))
        ScenePicker(self.context, "Pick the night's scenes", scenes, make).open()
