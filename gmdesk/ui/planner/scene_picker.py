"""The dialog that picks scenes for a night or for an adventure."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from gmdesk.campaign.prep import plans
from gmdesk.core.errors import UserError
from gmdesk.core.game import CampaignView
from gmdesk.core.records.prep import Adventure, Scene, SceneList
from gmdesk.core.text.names import fold, holds
from gmdesk.ui.planner.context import Context
from gmdesk.ui.widgets.basics import button, label, search_field
from gmdesk.ui.widgets.dialog import Dialog

_HOW = "Click a scene, or press Space, to pick it. They are added in the order that you pick them."


def scenes_outside(campaign: CampaignView, holder: SceneList) -> list[Scene]:
    """The scenes that a plan or adventure lacks: the adventures' first, and the played last."""
    adventures = reversed(campaign.all(Adventure))
    told = (scene for each in adventures for scene in plans.scenes_of(campaign, each))
    scenes = {each.id: each for each in (*told, *campaign.all(Scene)[::-1])}
    others = (each for each in scenes.values() if each.id not in holder.scenes)
    return sorted(others, key=lambda scene: bool(scene.played))


class ScenePicker(Dialog):
    def __init__(
        self,
        context: Context,
        title: str,
        scenes: Sequence[Scene],
        then: Callable[[list[Scene]], object],
    ) -> None:
        if not scenes:
            raise UserError("There is no other scene to pick.")
        super().__init__(context.desk.window, title, (520, 500))
        self._campaign, self._scenes, self._then = context.campaign, scenes, then
        self.field = search_field("Search the scenes")
        self.list = QListWidget()
        self.list.setAccessibleName("Scenes")
        self.list.setSelectionMode(QListWidget.SelectionMode.MultiSelection)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for scene in scenes:
            self.list.addItem(QListWidgetItem(self._words(scene)))
        self._add = button("Add", self._choose, role="primary")
        self.lay_out(self.field, (self.list, 1), label(_HOW, "small", wrap=True), go=self._add)
        self.field.textChanged.connect(self._narrow)
        self.list.itemSelectionChanged.connect(self._tick)
        self.list.setFocus()
        self._tick()

    def _words(self, scene: Scene) -> str:
        holder = plans.adventure_of(self._campaign, scene)
        planned = [each.name for each in plans.plans_with(self._campaign, scene)[-1:]]
        state = ["played"] if scene.played else [f"in {name}" for name in planned]
        about = [holder.name, *state] if holder else state
        name = plans.scene_name(scene, plans.holder_of(self._campaign, scene))
        return "  ·  ".join([name, *about])

    def _narrow(self, typed: str) -> None:
        for place in range(self.list.count()):
            item = self.list.item(place)
            item.setHidden(not holds(item.text(), fold(typed).split()))

    def _tick(self) -> None:
        count = len(self.list.selectedItems())
        self._add.setEnabled(bool(count))
        self._add.setText(f"Add {count}" if count else "Add")

    def _choose(self) -> None:
        picked = [self._scenes[self.list.row(item)] for item in self.list.selectedItems()]
        self.accept()
        self._then(picked)
