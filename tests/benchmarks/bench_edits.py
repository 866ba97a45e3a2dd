"""The same edits in the usual campaign and the large one, from the key until the repaint."""

from itertools import cycle
from statistics import median

from msgspec.structs import replace

from gmdesk.campaign.prep import edits
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Note, Plan
from gmdesk.games import GAMES
from tests.benchmarks import campaigns
from tests.benchmarks.figures import Figure
from tests.benchmarks.window import key_ms, painted_ms, window_on

_REPEATS = 21


def measure(folder):
    for game in GAMES.values():
        times = []
        for make in (campaigns.usual, campaigns.large):
            with window_on(make(folder / f"{game.key} {make.__name__}.gmdesk", game)) as driver:
                times.append(dict(_edits(driver)))
        usual, large = times
        for name, taken in usual.items():
            about = f"{game.title}: {name} (usual {taken:.1f} ms), large"
            yield Figure(about, large[name])


def _typing(text="abcdefg"):
    keys = cycle(text)
    return median(key_ms(next(keys)) for _ in range(_REPEATS))


def _repeating(work):
    return median(painted_ms(work) for _ in range(_REPEATS))


def _edits(driver):
    campaign, desk = driver.campaign, driver.desk

    def linked(record):
        record = edits.add(campaign, replace(record, name=f"Linked {record.kind}"))
        edits.add(campaign, Note(name=f"About the {record.kind}", text=f"[[{record.name}]]"))
        desk.show(record.kind, record.id)
        driver.settle()

    linked(desk.game.catalogs[Kind.MONSTER].blank())
    bestiary = driver.pane("bestiary").browser
    bestiary.edit()
    driver.settle()
    yield "type a monster's name", _typing()
    driver.press("Esc")
    for field in ("notes", "tags"):
        letters = cycle("abcdefg")

        def write(field=field, letters=letters):
            value = next(letters) if field == "notes" else (next(letters),)
            edits.edit(campaign, bestiary.selected, {field: value})

        yield f"change a monster's {field}", _repeating(write)

    def delete_the_last():
        bestiary.list.select(next(reversed(campaign.records(Kind.MONSTER))))
        bestiary.delete()

    yield "duplicate a monster", _repeating(bestiary.duplicate)
    yield "delete a monster", _repeating(delete_the_last)
    yield "undo that", _repeating(campaign.undo)

    builder = driver.pane("encounters")
    yield "add an encounter", _repeating(builder.create_new)
    driver.settle()
    yield "type an encounter's name", _typing()
    monster = bestiary.selected.name

    def add_to_lineup():
        builder.details.prompt.setText(monster)
        builder.details.prompt.returnPressed.emit()

    yield "add to a line-up", _repeating(add_to_lineup)

    planner = driver.pane("planner")
    linked(Note())
    planner.page.start_naming()
    yield "type a note's name", _typing()
    planner.page.start_writing()
    yield "type in a note", _typing()
    yield "add a note", _repeating(planner.create_new)
    desk.show(Kind.PLAN, campaign.all(Plan)[0].id)
    planner.page.start_writing()
    yield "type in a scene", _typing()
