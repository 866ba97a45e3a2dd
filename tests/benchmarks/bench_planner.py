"""Typing, searching and moving about in the planner, each timed until the window has repainted."""

from itertools import cycle
from statistics import median

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gmdesk.campaign import edits
from gmdesk.core.prep import Note, Plan
from gmdesk.core.records import Kind
from gmdesk.games import GAMES
from tests.benchmarks import campaigns
from tests.benchmarks.figures import Figure
from tests.benchmarks.window import painted_ms, window_on

_REPEATS = 21


def measure(folder):
    for make, budget in ((campaigns.usual, 16), (campaigns.large, 50)):
        with window_on(make(folder / f"{make.__name__}.gmdesk", GAMES["tiny-quest"])) as driver:
            for name, work in _work(driver):
                driver.settle()
                taken = median(painted_ms(work) for _ in range(_REPEATS))
                yield Figure(f"{name}, {make.__name__}", taken, at_most=budget)


def _keys(*keys):
    pressed = cycle(keys)
    return lambda: QTest.keyClick(QApplication.focusWidget(), next(pressed))


def _in_turn(work, *values):
    given = cycle(values)
    return lambda: work(next(given))


def _work(driver):
    """Each piece of work, with the window set up for it."""
    campaign, key = driver.campaign, Qt.Key
    pane = driver.pane("planner")
    yield "Next scene", _keys(key.Key_Down, key.Key_Down, key.Key_Up, key.Key_Up)
    yield "Switch tabs", _in_turn(pane.tabs.setCurrentIndex, 1, 2, 0)
    yield "Search", _in_turn(pane.search.setText, "b", "be", "bel", "bell", "a", "ar", "ar o")
    driver.desk.show(Kind.PLAN, campaign.all(Plan)[0].id)
    pane.page.start_writing()
    yield "Type in a scene", _keys(*"and so on")
    driver.type(" [[")
    yield "Complete a link", _keys("t", "r", "z", *[key.Key_Backspace] * 3)
    driver.press("Esc", "Esc")
    pane.tabs.setCurrentIndex(1)
    pane.list.setFocus()
    yield "Next note", _keys(key.Key_Down, key.Key_Down, key.Key_Up, key.Key_Up)
    pane.page.start_writing()
    yield "Type in a note", _keys(*"and so on")
    edits.add(campaign, Note(name="Linking", text=f"[[{pane.page.record.name}]]"))
    pane.page.start_naming()
    yield "Type a linked note's name", _keys(*"renamed")
    pane.tabs.setCurrentIndex(2)
    pane.create_new()
    yield (
        "Add a journal line",
        lambda: (pane.page.field.setText("A line"), pane.page.field.returnPressed.emit()),
    )
