"""Typing, searching and moving about in the planner, each timed until the window has repainted."""

from functools import partial
from itertools import cycle
from statistics import median

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gmdesk.campaign.prep import edits, plans
from gmdesk.core import limits
from gmdesk.core.records.base import Change
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Note, Plan, Scene
from gmdesk.games import GAMES
from gmdesk.printing.jobs import JOBS
from gmdesk.printing.pdf import Typesetting
from gmdesk.ui.planner.context import LAST_TIME, TONIGHT
from tests.benchmarks import campaigns
from tests.benchmarks.figures import Figure
from tests.benchmarks.window import painted_ms, window_on

_REPEATS = 21
_SHAPES = {
    "list": ("", "{}. A room with a door\n"),
    "table": ("| Roll | Who | Wants |\n|-|-|-|\n", "| {} | A miller | The key to the cellar |\n"),
}


def measure(folder):
    for make, budget in ((campaigns.usual, 16), (campaigns.large, 50)):
        with window_on(make(folder / f"{make.__name__}.gmdesk", GAMES["tiny-quest"])) as driver:
            for name, work in _work(driver):
                driver.settle()
                taken = median(painted_ms(work) for _ in range(_REPEATS))
                yield Figure(f"{name}, {make.__name__}", taken, at_most=budget)
            if make is campaigns.large:
                yield from _among_folders_and_scenes(driver)
    with window_on(campaigns.usual(folder / "long.gmdesk", GAMES["tiny-quest"])) as driver:
        yield from _longest_texts(driver)


def _among_folders_and_scenes(driver):
    """The large campaign with its notes tagged and in 50 folders, and 100 plans of 10 scenes."""
    campaign = driver.campaign
    notes = campaign.all(Note)
    filed = [
        replace(each, folder=f"Book {n % 5}/{n % 50}", tags=(f"tag{n % 30}",))
        for n, each in enumerate(notes)
    ]
    campaign.commit("File", map(Change, notes, filed))
    for night in range(100):
        scenes = [Scene(name=each.name, text=each.text) for each in notes[night * 10 :][:10]]
        plans.add_with_scenes(campaign, plans.next_plan(campaign), scenes)
    driver.desk.show(Kind.NOTE, notes[-1].id)
    driver.pane("planner").page.start_writing()
    typing = median(painted_ms(_keys("a")) for _ in range(_REPEATS))
    yield Figure("Type in a note among folders, large", typing, at_most=50)
    driver.desk.commands.run("palette")
    find = _in_turn(driver.dialog.field.setText, "b", "be", "bel", "#tag1", "a", "ar", "ar o")
    yield Figure(
        "Ctrl+K among 1,000 scenes, large",
        median(painted_ms(find) for _ in range(_REPEATS)),
        at_most=50,
    )
    driver.press("Esc")


def _longest_texts(driver):
    """Opening and printing a note of the greatest length, each time a new one."""
    campaign = driver.campaign
    driver.pane("planner")
    for shape, (start, line) in _SHAPES.items():
        lines = "".join(line.format(n) for n in range(limits.TEXT_LENGTH // len(line) * 2))
        texts = [f"{n}\n\n{start}{lines}"[: limits.TEXT_LENGTH] for n in range(6)]
        notes = [edits.add(campaign, Note(name=shape, text=text)) for text in texts]
        shown = [painted_ms(partial(driver.desk.show, Kind.NOTE, each.id)) for each in notes[:3]]
        yield Figure(f"Open the longest {shape}", median(shown), at_most=1000)
        set_ = [painted_ms(partial(printed_pdf, campaign, each)) for each in notes[3:]]
        yield Figure(f"Print the longest {shape}", median(set_), at_most=2000)


def printed_pdf(campaign, note):
    return Typesetting(JOBS["handout"].document(campaign, [note], False), "a4").finish().pdf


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
    driver.desk.show(Kind.SCENE, campaign.all(Plan)[0].scenes[0])
    pane.page.start_writing()
    yield "Type in a scene", _keys(*"and so on")
    driver.type(" [[")
    yield "Complete a link", _keys("t", "r", "z", *[key.Key_Backspace] * 3)
    driver.press("Esc", "Esc")
    yield "Mark a scene as played", pane.page.flip
    yield "Show Last time", _in_turn(pane.context.wanted.emit, LAST_TIME, TONIGHT)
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
