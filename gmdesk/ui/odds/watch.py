"""Watch one: a lucky, a typical or the worst fight of a forecast, turn by turn."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QTimer

from gmdesk.campaign.maps.board import Board, Token
from gmdesk.forecast.matchup import Matchup
from gmdesk.forecast.watch import Glimpse, Luck, Moment, watched
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.grid.canvas import BoardCanvas
from gmdesk.ui.widgets.basics import STRETCH, button, column, label, row
from gmdesk.ui.widgets.cells import Badge, Value, Words
from gmdesk.ui.widgets.chips import Chip, Chips
from gmdesk.ui.widgets.dialog import Dialog
from gmdesk.ui.widgets.tables import CellModel, CellTable

_LUCKS: dict[Luck, str] = {"lucky": "A lucky one", "typical": "A typical one", "worst": "The worst"}
_TURN_MS = 900


class _Turns(CellModel):
    def cell(self, item: Moment, column: int) -> Value:
        if column:
            first, *rest = item.lines or ["The fight opens"]
            return Words(first, ". ".join(rest), stacked=bool(rest))
        return str(item.round or "")


class _Figures(CellModel):
    def cell(self, item: Glimpse, column: int) -> Value:
        if column:
            return f"{item.left} damage" if item.standing else ""
        marks = item.conditions or (() if item.standing else ("Down",))
        badges = tuple(Badge(each, "warning" if item.standing else "danger") for each in marks[:2])
        return Words(f"{item.label}  {item.name}", bold=item.friendly, badges=badges)


class WatchDialog(Dialog):
    def __init__(self, desk: Desk, name: str, matchup: Matchup) -> None:
        has_map = matchup.map is not None
        super().__init__(desk.window, f"Watch {name}", (1200, 660) if has_map else (900, 560))
        self._matchup = matchup
        self.lucks = Chips("Which fight")
        self.turns = CellTable("Turns", _Turns(["Round", "Turn"]), (6, 0), row_height=40)
        self.turns.selectionModel().currentRowChanged.connect(self._show_moment)
        self.figures = CellTable("Combatants", _Figures(["Who", "Falls after"]), (0, 11))
        self.story = label(wrap=True)
        self.story.setMinimumHeight(4 * self.story.fontMetrics().lineSpacing())
        self.board = BoardCanvas(desk.campaign.pictures.get)
        self.board.setVisible(has_map)
        if matchup.map is not None:  # while the fights are played
            self.board.show_board(Board(matchup.map, ()))
        self.worker = desk.worker(self, self._show_moments, self.story.setText)
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._play_on)
        self.play = button("Play", self._toggle_play, "play", "primary")
        steps = (
            button("Back", partial(self.turns.step, -1), "chevron-up"),
            button("Next", partial(self.turns.step, 1), "chevron-down"),
        )
        self.finished.connect(self.worker.stop)
        self.finished.connect(self._timer.stop)
        if has_map:
            lists = column((self.figures, 2), (self.turns, 3))
            body = row((column((self.board, 1), self.story), 3), (lists, 2), gap=12)
        else:
            body = row((column((self.turns, 1), self.story), 3), (self.figures, 2), gap=12)
        self.lay_out(row((self.lucks, 1), STRETCH), (body, 1), left=(self.play, *steps))
        self.turns.setFocus()
        self.choose("typical")

    def choose(self, luck: Luck) -> None:
        def job() -> Iterator[list[Moment] | None]:
            yield (yield from watched(self._matchup, luck))

        chips = [Chip(_LUCKS[each], partial(self.choose, each), on=each == luck) for each in _LUCKS]
        self.lucks.show_chips(chips)
        self.story.setText("Playing some fights to choose from…")
        self.worker.start(job())

    def _show_moments(self, moments: list[Moment]) -> None:
        self.turns.cells.show_rows(moments)
        self.turns.go_to(0)
        self._show_moment()
        if self.board.board.tokens:
            self.board.close_in_on(self.board.board.tokens[0].square)

    def _show_moment(self) -> None:
        moment: Moment | None = self.turns.current
        if moment is None:
            return
        self.story.setText(". ".join(moment.lines))
        self.figures.cells.show_rows(moment.figures)
        if moment.map is not None:
            tokens = (_token(each, moment) for each in moment.figures)
            self.board.show_board(Board(moment.map, tuple(tokens)))

    def _toggle_play(self) -> None:
        if self._timer.isActive():
            self._timer.stop()
        else:
            self._timer.start(_TURN_MS)
        self.play.setText("Pause" if self._timer.isActive() else "Play")

    def _play_on(self) -> None:
        if self.turns.currentIndex().row() >= len(self.turns.cells.rows) - 1:
            self._toggle_play()
        else:
            self.turns.step(1)


def _token(figure: Glimpse, moment: Moment) -> Token:
    assert figure.square is not None
    return Token(
        key=figure.id,
        label=figure.label,
        name=figure.name,
        square=figure.square,
        friendly=figure.friendly,
        health=figure.left / figure.limit,
        standing=figure.standing,
        active=figure.id == moment.actor,
        conditions=figure.conditions,
    )
