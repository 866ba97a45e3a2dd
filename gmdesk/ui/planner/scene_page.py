"""A scene: its text beside what belongs to it."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox

from gmdesk.campaign.prep import edits, nights, plans
from gmdesk.campaign.prep.usage import users_of
from gmdesk.core.records.prep import Adventure, Plan, Scene, SceneList
from gmdesk.core.text.wording import listed
from gmdesk.ui.base.keyboard import spelled
from gmdesk.ui.planner.context import Context, Location
from gmdesk.ui.planner.page import WrittenPage
from gmdesk.ui.planner.plan_page import add_scene, carry_over
from gmdesk.ui.planner.scene_things import SceneThings
from gmdesk.ui.widgets.basics import STRETCH, MenuItem, MenuItems, button, row, show_if_any
from gmdesk.ui.widgets.keys import bind
from gmdesk.ui.widgets.naming import link_objection
from gmdesk.ui.widgets.typing_runs import naming_step, typing_step

_MOST_OFFERED = 20  # of the latest plans, in a menu


class ScenePage(WrittenPage):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.things = SceneThings(context, self._edit)
        self.played = QCheckBox("Played")
        self.played.setToolTip("Space, in the list")
        self.played.clicked.connect(self.flip)
        self._carry = button("Carry over the rest", self._carry_over, "skip-forward", "quiet")
        self._carry.setToolTip("End this night, and move its unplayed scenes to the next")
        self.rest = QCheckBox("Then a rest")
        self.rest.setToolTip("The party sleeps after this scene. The night's forecast counts on it")
        self.rest.clicked.connect(self._set_rest)
        marks = row(self.played, self.rest, STRETCH, self._carry)
        self.lay_out(self.main_column(), [marks, self.things])
        self.writer.setPlaceholderText("What happens here?")
        self.things.picked.connect(self.peek.show_record)
        bind("Left", self.things, lambda: context.wanted.emit(self.location))

    @property
    def _holder(self) -> SceneList | None:
        return self.context.holder(self.location)

    @property
    def _name(self) -> str:
        return plans.scene_name(self.record, self._holder)

    def _other_holders(self) -> list[SceneList]:
        scene = self.record
        holders = [
            plans.adventure_of(self.campaign, scene),
            *plans.plans_with(self.campaign, scene),
        ]
        return [each for each in holders if each and each.id != self.location.within]

    def refresh(self, is_new: bool) -> None:
        scene, holder = self.record, self._holder
        self.title.setPlaceholderText(self._name)
        self.show_name(scene.name, is_new)
        self.show_text(scene.text, is_new)
        others = listed(each.name for each in self._other_holders())
        show_if_any(self.readers, others and f"Also in {others}. An edit shows there too.")
        self.played.setChecked(plans.is_played(scene, holder))
        self.rest.setChecked(scene.rest)
        can_carry = isinstance(holder, Plan) and nights.can_carry_over(self.campaign, holder)
        self._carry.setVisible(can_carry)
        self.things.show_scene(scene, is_new)

    def _edit(self, step: str, merge: str = "", **values: Any) -> None:
        edits.edit(self.campaign, self.record, values, step, merge)

    def objection(self, name: str) -> str:
        return link_objection(self.campaign, self.record, name)

    def save_name(self, name: str) -> None:
        self._edit("Name a scene", naming_step(self.campaign, self.record), name=name)

    def save_text(self, text: str) -> None:
        self._edit(f"Write in {self._name}", typing_step(f"{self.location.id} text"), text=text)

    def flip(self) -> None:
        was_played = plans.is_played(self.record, self._holder)
        nights.mark_played(self.campaign, self.record, self._holder, played=not was_played)

    def _carry_over(self) -> None:
        if isinstance(plan := self._holder, Plan):
            carry_over(self.context, plan)

    def go_to_things(self) -> None:
        self.things.enter()

    def add_thing(self) -> None:
        self.things.add.showMenu()

    def _add_after(self, holder: SceneList, scene: Scene | None = None) -> None:
        add_scene(self.context, holder, holder.scenes.index(self.location.id) + 1, scene)

    def move_by(self, step: int) -> None:
        holder = self._holder
        if holder and 0 <= (to := holder.scenes.index(self.location.id) + step) < len(
            holder.scenes
        ):
            plans.reorder(self.campaign, holder, self.record, to)

    def _move_to(self, source: Plan, goal: Plan) -> None:
        scene = self.record
        plans.move_to(self.campaign, scene, source, goal)
        self.context.wanted.emit(Location(scene.kind, scene.id, goal.id))

    def _put_in(self, holder: SceneList) -> None:
        scene, name = self.record, self._name
        plans.pick(self.campaign, holder, [scene])
        self.context.wanted.emit(self.context.location_of(scene, self._holder))
        self.desk.say(f"{name} is in {holder.name}.")

    def delete(self) -> None:
        """Take the scene out of its plan if something else has it too, or else delete it."""
        holder, name = self._holder, self._name
        if isinstance(holder, Plan) and len(users_of(self.campaign, self.record)) > 1:
            plans.take_out(self.campaign, holder, self.record)
            self.desk.say(f"{name} is out of {holder.name}, and stays wherever else it is.")
        else:
            self._delete_everywhere()

    def _delete_everywhere(self) -> None:
        name = self._name
        edits.delete(self.campaign, self.record)
        self.context.say_deleted(name)

    def _set_rest(self) -> None:
        values = {"rest": self.rest.isChecked()}
        edits.edit(self.campaign, self.record, values, "Change whether the party rests")

    def menu(self) -> MenuItems:
        scene, holder = self.record, self._holder
        later = self.campaign.all(Plan)[::-1][:_MOST_OFFERED]
        nights_without = [each for each in later if scene.id not in each.scenes]
        adventures = [each for each in self.campaign.all(Adventure) if scene.id not in each.scenes]
        items: list[MenuItem] = []
        if holder is not None:
            items += [
                ("Add a scene after this", partial(self._add_after, holder)),
                (
                    "Duplicate the scene",
                    partial(self._add_after, holder, plans.unplayed_copy(scene)),
                ),
                (spelled("Move up\tAlt+Up"), partial(self.move_by, -1)),
                (spelled("Move down\tAlt+Down"), partial(self.move_by, 1)),
                None,
            ]
        if isinstance(holder, Plan):
            moves = [(each.name, partial(self._move_to, holder, each)) for each in nights_without]
            items.append(("Move to another night", moves))
        items += [
            (
                "Use in a night",
                [(each.name, partial(self._put_in, each)) for each in nights_without],
            ),
            (
                "Put in an adventure",
                [(each.name, partial(self._put_in, each)) for each in adventures],
            ),
            None,
        ]
        if holder is not None:
            take_out = partial(plans.take_out, self.campaign, holder, scene)
            items.append((f"Take it out of this {holder.kind}", take_out))
        return [*items, ("Delete the scene", self._delete_everywhere)]
