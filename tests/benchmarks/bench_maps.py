"""A map of 100 x 100 squares with a 7,000-pixel picture, 5,000 wall segments and 100 tokens.

Then the same campaign with 500 MB of pictures in it.
"""

from datetime import UTC, datetime, timedelta
from functools import partial
from io import BytesIO
from random import Random
from statistics import median

from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.prep import edits
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.maps import Door, Map
from gmdesk.core.records.prep import Encounter, EncounterLine, Note
from gmdesk.core.records.squares import Square
from gmdesk.games import GAMES
from gmdesk.store.backups import write_backup
from gmdesk.store.folders import data_folder
from tests import dungeon
from tests.benchmarks import campaigns
from tests.benchmarks.bench_window import launch
from tests.benchmarks.figures import Figure, elapsed_ms
from tests.benchmarks.window import key_ms, painted_ms, window_on
from tests.table import Table

SQUARES, PIXELS, WALLS, TOKENS, ROOM = 100, 7_000, 5_000, 100, 10
FRAME, TWO_FRAMES, OPENING = 16, 33, 500
START = Square(49, 45)  # beside a door
HANDOUTS = 50


def large_picture():
    """Noise at two scales, which packs about as well as a painted map."""
    bands = [Image.frombytes("L", (700, 700), Random(n).randbytes(700 * 700)) for n in range(3)]
    picture = Image.merge("RGB", bands).resize((PIXELS, PIXELS), Image.Resampling.BICUBIC)
    file = BytesIO()
    picture.save(file, "JPEG", quality=85)
    return file.getvalue()


def large_map(picture):
    """A hundred rooms with rough walls and a door in each wall, and small rocks in them."""
    random, walls, doors = Random(18), [], []
    for line in range(ROOM, SQUARES, ROOM):
        for along in range(SQUARES):
            if along % ROOM == 5:
                doors += [(line, along, line, along + 1), (along, line, along + 1, line)]
            else:
                bulge = line + round(random.uniform(-0.2, 0.2), 2)
                halves = (line, along, bulge, along + 0.5), (bulge, along + 0.5, line, along + 1)
                walls += [*halves, *((y1, x1, y2, x2) for x1, y1, x2, y2 in halves)]
    while len(walls) < WALLS:
        x, y = random.randrange(SQUARES) + 0.1, random.randrange(SQUARES) + 0.1
        if int(y) != START.y:  # the row that the party walks along
            walls += [(x, y, x + 0.2, y), (x + 0.2, y, x, y + 0.2), (x, y + 0.2, x, y)]
    return Map(
        name="Warren",
        width=SQUARES,
        height=SQUARES,
        picture=picture,
        walls=tuple(walls[:WALLS]),
        doors=tuple(Door(at=each) for each in doors),
    )


def start_the_fight(gm, map_):
    random, count = Random(1), TOKENS - len(gm.campaign.party)
    squares = tuple(
        Square(random.randrange(30, 70), random.randrange(30, 60)) for _ in range(count)
    )
    line = EncounterLine(
        monster=gm.campaign.usable(Kind.MONSTER)[0].id, count=count, squares=squares
    )
    gm.add(Encounter(name="Swarm", map=map_.id, slots=(line,)))
    dungeon.enter(gm, map_, START)
    gm.do("start", encounter="Swarm")
    if not gm.campaign.running_fight.round:
        gm.do("initiative")


def figures(gm, map_):
    from gmdesk.ui.display.controls import presenter_of
    from tests.ui.screens import LEFT, point

    yield "the map opens", painted_ms(partial(gm.desk.show, Kind.MAP, map_.id)), OPENING
    start_the_fight(gm, map_)
    gm.pane("combat")
    canvas, hero = gm.tracker.grid.canvas, gm.campaign.party[0]
    canvas.picked.emit(hero.id)
    canvas.setFocus()
    yield "zoom", median(key_ms(key) for key in "0+++++++---"), FRAME
    QTest.mousePress(canvas, Qt.MouseButton.MiddleButton, pos=QPoint(300, 300))
    pans = [painted_ms(partial(QTest.mouseMove, canvas, QPoint(n, n))) for n in range(300, 400, 5)]
    QTest.mouseRelease(canvas, Qt.MouseButton.MiddleButton, pos=QPoint(300, 300))
    yield "pan", median(pans), FRAME
    QTest.qWait(1000)
    QTest.mousePress(canvas, LEFT, pos=point(canvas, START.x, START.y))
    way = [point(canvas, x, y) for y in (44, 42) for x in range(48, 40, -1)]
    yield "drag", median(painted_ms(partial(QTest.mouseMove, canvas, each)) for each in way), FRAME
    key_ms("Esc")
    QTest.mouseRelease(canvas, LEFT, pos=way[-1])
    gm.press("F8")
    presenter_of(gm.desk).window.resize(1920, 1080)
    QTest.qWait(1500)

    def with_display(key):
        return key_ms(key) + painted_ms(lambda: None)

    yield "a door, with the display", median(with_display("/") for _ in range(9)), TWO_FRAMES
    steps = ["Right"] * 8 + ["Left"] * 8
    yield "a step, with the display", median(map(with_display, steps)), TWO_FRAMES


def with_pictures(path, game):
    """The usual campaign, with handouts of 10 MB each."""
    with campaigns.usual(path, game) as campaign:
        for number in range(HANDOUTS):
            picture = campaign.pictures.keep(Random(number).randbytes(10**7))
            edits.add(campaign, Note(name=f"Handout {number}", text=f"![](picture:{picture})"))
    return path


def heavy_figures(folder, game, content):
    light, heavy = folder / "light.gmdesk", with_pictures(folder / "heavy.gmdesk", game)
    campaigns.usual(light, game).close()
    yield Figure("The file with pictures", heavy.stat().st_size / 1e6, "MB")
    for path in (light, heavy):
        launch(path)
    pairs = [[elapsed_ms(partial(launch, path)) for path in (heavy, light)] for _ in range(9)]
    yield Figure("Launch with pictures", median(a / b for a, b in pairs), "x none", at_most=1.1)
    with Campaign.open(heavy, GAMES) as campaign:
        for days in range(3):
            edits.add(campaign, Note(name="A note"))
            write_backup(campaign.file.snapshot(), datetime.now(UTC) + timedelta(days))
        files = (each for each in data_folder().rglob("*") if each.is_file())
        backed_up = sum(each.stat().st_size for each in files) / 1e6
        yield Figure("Three backups", backed_up, "MB", at_most=1.1 * HANDOUTS * 10)
        table = Table(campaign)
        start_the_fight(table, *table.add(large_map(campaign.pictures.keep(content))))
    yield Figure("Memory, with the map open", float(launch(heavy, "--memory")), "MB", at_most=400)


def measure(folder):
    content = large_picture()
    for key, game in GAMES.items():
        with window_on(campaigns.usual(folder / f"{key} map.gmdesk", game)) as gm:
            # Each game gets its own bytes, so that neither finds the picture decoded already.
            [map_] = gm.add(large_map(gm.campaign.pictures.keep(content + key.encode())))
            for name, value, most in figures(gm, map_):
                yield Figure(f"{game.title}: {name}", value, at_most=most)
    yield from heavy_figures(folder, game, content)
