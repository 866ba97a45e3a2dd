"""Line-ups that meet a difficulty, for the GM to choose from."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QLineEdit, QProgressBar

from gmdesk.campaign.lineups.lineup import read_lineup
from gmdesk.campaign.prep import encounters
from gmdesk.core.engine.dice import Roller
from gmdesk.core.errors import UserError
from gmdesk.core.records.base import Foe
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Encounter
from gmdesk.forecast.balance import Progress, Proposal, balanced
from gmdesk.forecast.rating import Rating
from gmdesk.forecast.wording import hazards, percent
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.widgets.basics import button, combo, label, row
from gmdesk.ui.widgets.cells import Value
from gmdesk.ui.widgets.chips import Chip, Chips
from gmdesk.ui.widgets.dialog import Dialog
from gmdesk.ui.widgets.tables import CellModel, CellTable

_MOST_HABITATS = 200


class _Proposals(CellModel):
    def __init__(self, desk: Desk) -> None:
        self._hazards = hazards(desk.game)
        super().__init__(["Line-up", "Win", *self._hazards.values(), "Rounds"])
        self._campaign = desk.campaign

    def cell(self, item: Proposal, column: int) -> Value:
        odds = item.odds
        if not column:
            return encounters.slots_text(self._campaign, (s for s in item.slots if not s.ally))
        chances = (f"{percent(getattr(odds, key))}%" for key in ("win", *self._hazards))
        return (*chances, str(round(odds.rounds)))[column - 1]


class BalanceDialog(Dialog):
    """Offers line-ups of a chosen rating.

    Allies and named creatures stay. With no encounter, the choice becomes a new one.
    """

    def __init__(self, desk: Desk, encounter: Encounter | None, fresh: bool) -> None:
        super().__init__(desk.window, "Balance an encounter", (780, 420))
        self._desk, self._encounter, self._fresh = desk, encounter, fresh
        self._rating, self._seed = Rating.FAIR, 0
        self._bestiary: list[Foe] = desk.campaign.usable(Kind.MONSTER)
        tags = sorted({tag for monster in self._bestiary for tag in monster.tags})
        habitats = {"": "Any habitat"} | {tag: tag[:30] for tag in tags[:_MOST_HABITATS]}
        self.ratings = Chips("Difficulty")
        self.habitat = combo("Habitat", habitats, "", lambda _: self._search())
        self.only = QLineEdit()
        self.only.setAccessibleName("Only these monsters")
        self.only.setPlaceholderText("Or only these monsters, with commas between")
        self.only.textChanged.connect(self._search)
        self.table = CellTable(
            "Line-ups", _Proposals(desk), (0, 5, *[10] * len(hazards(desk.game)), 7)
        )
        self.table.steer_from(self.only)
        self.table.doubleClicked.connect(self._use)
        self.progress, self.note = QProgressBar(), label(role="muted", wrap=True)
        self.progress.setAccessibleName("Search")
        self.worker = desk.worker(self, self._show_progress, self._show_problem)
        self.finished.connect(self.worker.stop)
        self.use = button("Use this line-up", self._use, role="primary")
        more = button("More ideas", self._search_again, "dices")
        choices = row(self.habitat, (self.only, 1))
        body = (self.ratings, choices, (self.table, 1), self.progress, self.note)
        self.lay_out(*body, left=(more,), go=self.use)
        self.only.setFocus()
        self._choose(self._rating)

    def _choose(self, rating: Rating) -> None:
        self._rating = rating
        self.ratings.show_chips(
            [Chip(each.label, partial(self._choose, each), on=each is rating) for each in Rating]
        )
        self._search()

    def _search_again(self) -> None:
        self._seed += 1
        self._search()

    def _search(self) -> None:
        self.habitat.setEnabled(not self.only.text().strip())
        self._show_progress(Progress((), 0))
        self.worker.start(self._job())

    def _job(self) -> Iterator[Progress | None]:
        campaign, encounter = self._desk.campaign, self._encounter or Encounter()
        monsters = self._monsters()
        yield from balanced(campaign, self._rating, monsters, encounter, self._fresh, self._seed)

    def _monsters(self) -> list[Foe]:
        if not self.only.text().strip():
            habitat = self.habitat.currentData()
            return [each for each in self._bestiary if not habitat or habitat in each.tags]
        named = read_lineup(self._desk.campaign, self.only.text(), Roller(0))
        if not all(each.monster.id for each in named):
            raise UserError("Name monsters from the bestiary, without stats.")
        return list({each.monster.id: each.monster for each in named}.values())

    def _show_progress(self, progress: Progress) -> None:
        self.table.cells.show_rows(progress.proposals)
        if self.table.current is None:
            self.table.step(1)
        self.use.setEnabled(bool(progress.proposals))
        self.progress.setValue(round(progress.done * 100))
        self.progress.setVisible(progress.done < 1)
        if progress.done < 1:
            self.note.setText("Weighing line-ups…")
        elif progress.proposals:
            self.note.setText("Named creatures stay. The line-up that you use replaces the rest.")
        else:
            wanted = self._rating.label
            self.note.setText(f"No number of these came out {wanted}. Try other monsters.")

    def _show_problem(self, text: str) -> None:
        self.note.setText(text)

    def _use(self) -> None:
        proposal: Proposal | None = self.table.current
        if proposal is not None:
            label = f"Choose a line-up rated {self._rating.label}"
            made = encounters.set_slots(self._desk.campaign, self._encounter, proposal.slots, label)
            self.accept()
            self._desk.show(Kind.ENCOUNTER, made.id)
