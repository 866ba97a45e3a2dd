"""The dialog that picks scenes for a night or for an adventure."""

from collections.abc import Callable, Sequence

from gmdesk.campaign.prep import plans
from gmdesk.core.errors import UserError
from gmdesk.core.game import CampaignView
from gmdesk.core.records.prep import Adventure, Scene, SceneList
from gmdesk.core.text.names import fold, holds
from gmdesk.ui.planner.context import Context
from gmdesk.ui.widgets.basics import button, label, search_field
from gmdesk.ui.widgets.cells import Badge, Value, Words, cell_text
from gmdesk.ui.widgets.dialog import Dialog
from gmdesk.ui.widgets.keys import bind
from gmdesk.ui.widgets.tables import CellModel, CellTable

_HOW = "A click or Space picks a scene. They are added in the order that you pick them."
_ROW_HEIGHT = 44


def scenes_outside(campaign: CampaignView, holder: SceneList) -> list[Scene]:
    """The scenes that a plan or adventure lacks: the adventures' first, and the played last."""
    adventures = reversed(campaign.all(Adventure))
    told = (scene for each in adventures for scene in plans.scenes_of(campaign, each))
    scenes = {each.id: each for each in (*told, *campaign.all(Scene)[::-1])}
    others = (each for each in scenes.values() if each.id not in holder.scenes)
    return sorted(others, key=lambda scene: bool(scene.played))


class _Scenes(CellModel):
    """Each scene over where it stands, with its number once it is picked."""

    def __init__(self, campaign: CampaignView) -> None:
        super().__init__(["", ""])
        self._campaign = campaign
        self.picked: list[Scene] = []

    def cell(self, item: Scene, column: int) -> Value:
        if column:
            return self.words(item)
        return Badge(str(self.picked.index(item) + 1), "solid") if item in self.picked else "\u25cb"

    def words(self, scene: Scene) -> Words:
        campaign = self._campaign
        holders = [plans.adventure_of(campaign, scene), *plans.plans_with(campaign, scene)[-1:]]
        name = plans.scene_name(scene, plans.holder_of(campaign, scene))
        about = " · ".join(each.name for each in holders if each) or "In no plan"
        return Words(name, about, badges=(Badge("Played" if scene.played else ""),), stacked=True)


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
        super().__init__(context.desk.window, title, (520, 540))
        self._scenes, self._then = scenes, then
        self._model = _Scenes(context.campaign)
        self.field = search_field("Search the scenes")
        self.table = CellTable("Scenes", self._model, [3, 0], _ROW_HEIGHT)
        self._add = button("Add", self._choose, role="primary")
        self._add.setEnabled(False)
        self.lay_out(self.field, (self.table, 1), label(_HOW, "small", wrap=True), go=self._add)
        self.field.textChanged.connect(self._narrow)
        self.table.pressed.connect(self._flip)
        bind("Space", self.table, self._flip)
        self._narrow("")
        self.table.setFocus()

    def _narrow(self, typed: str) -> None:
        words, model = fold(typed).split(), self._model
        model.show_rows(
            [each for each in self._scenes if holds(cell_text(model.words(each)), words)]
        )
        self.table.go_to(0)

    def _flip(self) -> None:
        scene, picked = self.table.current, self._model.picked
        if scene in picked:
            picked.remove(scene)
        elif scene is not None:
            picked.append(scene)
        self._model.show_rows(self._model.rows)
        self._add.setEnabled(bool(picked))

    def _choose(self) -> None:
        self.accept()
        self._then(self._model.picked)
