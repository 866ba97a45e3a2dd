"""Import and export, by the command line (start-up included) and through the window."""

import csv
import io
import json
import time
from contextlib import suppress
from functools import partial
from itertools import count, pairwise

from openpyxl import Workbook

from gmdesk.campaign.campaign import Campaign
from gmdesk.core.errors import UserError
from gmdesk.exchange.importer import Importer
from gmdesk.exchange.memory_campaign import MemoryCampaign
from gmdesk.games import GAMES
from tests.benchmarks import campaigns
from tests.benchmarks.figures import Figure, elapsed_ms, median_ms, run_gmdesk

WEAPONS = ("Dagger", "Bow", "Fists", "2-handed melee")


def monster_rows(game, size):
    if game.key == "tiny-quest":
        yield ["Name", "HD", "AC", "END", "Damage", "Powers"]
        for n in range(size):
            yield [f"Beast {n}", 1 + n % 9, 10 + n % 7, 1 + n % 8, 1 + n % 2, "A x2" * (n % 3 == 0)]
    else:
        yield ["Name", "Strength", "Dexterity", "Mind", "Charisma", "Primary", "Secondary"]
        for n in range(size):
            yield [f"Beast {n}", 5 + n % 13, 5 + n % 11, 12, 9, WEAPONS[n % 4], ""]


def write_sources(folder, game, size):
    rows, stem = list(monster_rows(game, size)), folder / f"{game.key} monsters {size}"
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    sources = {"CSV": stem.with_suffix(".csv")}
    sources["CSV"].write_text(text.getvalue(), newline="")
    if game.key == "tiny-quest":
        sources["stat lines"] = stem.with_suffix(".txt")
        lines = ("{}: HD {}, AC {}, END {}, Da {}, Pow A 1/day\n".format(*row) for row in rows[1:])
        sources["stat lines"].write_text("".join(lines))
    if game.key == "tiny-quest" and size <= 10_000:
        book = Workbook(write_only=True)
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
        sources["XLSX"] = stem.with_suffix(".xlsx")
        book.save(sources["XLSX"])
    return sources


RUNS = (" ", "(", "1", "_", "- ", "a ", "HD 1 ", ";(", ": ")


def read_long_runs(game, run):
    openings = [
        "Imp: HD 1, AC 1, END 1, Pow ",
        "Imp: HD 1d8, AC 1, ",
        "Imp: HD 1+1, AC 1, Att ",
        "Pit: CR 1; Search DC 1; Disable Device DC 1; ",
        "Pit: Search DC 1, Disable DC 1 (1 ",
        "Sap: Injury, DC 1, ",
    ]
    lines = "\n".join((opening + run * 2_000)[:1_990] + "!" for opening in openings)
    cell = run * 50_000 + "!"
    header = "Name,STR,DEX,MIND,Cha,Player,Powers,Primary"
    table = f"{header}\nA,1,1,1,1,B,{cell},\nA,1,1,1,1,B,,{cell}\nA,{cell}\n{cell}"
    block = f"Imp\nAC 1\nHD 1\nDamage: 1d4{run * 300}\nBreath. {run * 9_000}!\n{run * 5_000}!"
    prose = json.dumps([{"name": "Pit trap", "desc": f"DC 1 {run * 9_000}"}])
    campaign = MemoryCampaign(game)
    for text in (lines, table, block, prose):
        with suppress(UserError):
            Importer(campaign, GAMES).read(text)


def measure(folder):
    numbers = count()

    def new(game):
        return Campaign.create(folder / f"{next(numbers)}.gmdesk", game)

    def import_ms(game, source):
        with new(game) as campaign:
            path = campaign.path
        return elapsed_ms(lambda: run_gmdesk("import", path, source)), path

    for game in GAMES.values():
        worst = max(elapsed_ms(partial(read_long_runs, game, run)) for run in RUNS)
        yield Figure(f"{game.title}: read a long run of one thing", worst, at_most=3_000)
        small = write_sources(folder, game, 10)["CSV"]
        yield Figure(f"{game.title}: import 10 monsters, CSV", import_ms(game, small)[0])
        sources, larger = (write_sources(folder, game, size) for size in (10_000, 100_000))
        for form, source in sources.items():
            took, path = sorted(import_ms(game, source) for _ in range(3))[1]
            yield Figure(f"{game.title}: import 10,000 monsters, {form}", took, at_most=2_000)
            if form in larger:
                times = import_ms(game, larger[form])[0] / took
                yield Figure(f"{game.title}: 100,000, against that", times, "x", at_most=11)
        again = median_ms(lambda: run_gmdesk("import", path, source), 3)  # noqa: B023
        yield Figure(f"{game.title}: import the same 10,000 again", again, at_most=2_000)
        for form in ("json", "csv"):
            words = ("export", path, "monsters", "--format", form)
            took = median_ms(lambda words=words: run_gmdesk(*words), 3)
            yield Figure(f"{game.title}: export 10,000 monsters, {form.upper()}", took)
        large, document = folder / f"large {game.key}.gmdesk", folder / "all.json"
        campaigns.large(large, game).close()
        took = elapsed_ms(lambda: run_gmdesk("export", large, "all", "-o", document))  # noqa: B023
        yield Figure(f"{game.title}: export all of the large campaign", took)
        yield Figure(f"{game.title}: its size", document.stat().st_size / 1e6, "MB", at_most=50)
        yield Figure(f"{game.title}: restore it", import_ms(game, document)[0])
        yield from through_the_window(new(game), sources["CSV"], larger["CSV"])


def through_the_window(campaign, source, larger):
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    from tests.ui.driver import Driver

    app = QApplication.instance() or QApplication([])
    title, gm = campaign.game.title, Driver(campaign, checks_models=False)
    yield Figure(f"{title}: open the import dialog", elapsed_ms(lambda: gm.press("Ctrl+Shift+I")))

    def preview(path):
        gm.dialog.take(path)
        gm.settle()

    turns, timer = [time.perf_counter()], QTimer(app)
    timer.timeout.connect(lambda: turns.append(time.perf_counter()))
    timer.start()
    yield Figure(f"{title}: preview 100,000", elapsed_ms(lambda: preview(larger)))
    timer.stop()
    longest = max(after - before for before, after in pairwise(turns)) * 1000
    yield Figure(f"{title}: the longest that Cancel would wait meanwhile", longest)
    yield Figure(f"{title}: preview 10,000", elapsed_ms(lambda: preview(source)))
    yield Figure(f"{title}: move down that preview", median_ms(lambda: gm.press("Down")))
    yield Figure(f"{title}: leave one out", median_ms(lambda: gm.press("Space"), 4))
    yield Figure(f"{title}: add them", elapsed_ms(lambda: gm.press("Return")))
    gm.close()
