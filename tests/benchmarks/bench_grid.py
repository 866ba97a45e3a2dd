"""The grid and the players' display, in a usual fight and with 100 tokens on 60 x 60 squares."""

from functools import partial
from statistics import median

from PySide6.QtTest import QTest

from gmdesk.core.records.kinds import Kind
from gmdesk.games import GAMES
from tests.benchmarks import campaigns
from tests.benchmarks.figures import Figure
from tests.benchmarks.window import key_ms, painted_ms, window_on

FRAME = 16
SIZES = {"8 tokens": (8, "20 x 14"), "100 tokens": (100, "60 x 60")}


def grid_figures(gm):
    from tests.ui.screens import LEFT, point

    canvas, drags, drops = gm.tracker.grid.canvas, [], []
    for row in range(7):
        start = gm.stage.active.seat.square
        QTest.mousePress(canvas, LEFT, pos=point(canvas, start.x, start.y))
        path = [point(canvas, x, row) for x in range(10, 0, -1)]
        drags += [painted_ms(partial(QTest.mouseMove, canvas, each)) for each in path]
        drops.append(painted_ms(partial(QTest.mouseRelease, canvas, LEFT, pos=path[-1])))
    yield "drag a token one square", median(drags)
    yield "drop it, saved", median(drops)
    yield "step it by key, saved", median(key_ms(key) for key in ["Down", "Right"] * 5)
    yield "zoom", median(key_ms(key) for key in "+++++-----")
    key_ms("Esc")


def display_figures(gm):
    from gmdesk.ui.display.controls import presenter_of

    yield "next turn, display off", median(key_ms("Space") for _ in range(9))
    gm.press("F8")
    presenter = presenter_of(gm.desk)
    presenter.window.resize(1920, 1080)
    gm.settle()
    turns = [(key_ms("Space"), painted_ms(presenter.refresh)) for _ in range(9)]
    yield "next turn, display on", median(key for key, _ in turns)
    yield "then draw the display, 1920 x 1080", median(drawn for _, drawn in turns)


def measure(folder):
    for key, game in GAMES.items():
        for size, (count, squares) in SIZES.items():
            with window_on(campaigns.usual(folder / f"{key} {count}.gmdesk", game)) as gm:
                monster = gm.campaign.usable(Kind.MONSTER)[0]
                gm.fight(f"{count - len(gm.campaign.party)} {monster.name}")
                gm.do("grid-size", size=squares)
                gm.pane("combat")
                for figures in (grid_figures, display_figures):
                    for name, value in figures(gm):
                        yield Figure(f"{game.title}, {size}: {name}", value, at_most=FRAME)
