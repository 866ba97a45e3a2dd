"""The engine's speed, and how soon the window has a forecast.

If GMDESK_PEER is a command that prints another simulator's attack rolls a second, the two are
compared in the same run.
"""

import os
import shlex
import statistics
import subprocess
import time
from functools import partial

from PySide6.QtWidgets import QApplication

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.prep import edits
from gmdesk.core.records.kinds import Kind
from gmdesk.forecast.balance import balanced
from gmdesk.forecast.playing import final, finished, forecast
from gmdesk.forecast.rating import Rating
from gmdesk.forecast.what_ifs import what_ifs
from gmdesk.games import GAMES
from gmdesk.games.tiny_quest.records.equipment import Item
from tests.benchmarks import campaigns
from tests.benchmarks.figures import Figure, elapsed_ms, median_ms, run_gmdesk
from tests.forecast.asking import COMPILED, encounter, forecast_of, matchup, on_map, two_rooms
from tests.table import Table, sample_enemies, sample_party, tiny_hero
from tests.ui.driver import Driver

BUILD = "compiled" if COMPILED else "plain Python"
FRAME = 1000 / 60


def peer_party():
    gear = {"armor": Item("light"), "backup": Item("grace", quality=-1), "ranged": Item("ranged")}
    names = ("One", "Two", "Three", "Four")
    return [tiny_hero(name, (1, 4, 0), "Combat Survival", "AD", **gear) for name in names]


def millions_a_second(table, line, tactics, fights):
    def once():
        started = time.perf_counter()
        odds = forecast_of(table, line, tactics, fights if COMPILED else fights // 20).odds
        return odds.attacks / (time.perf_counter() - started) / 1e6

    return statistics.median(once() for _ in range(5))


def on_a_map(table, line):
    """Four against six with specials, through a shut door on 30 x 30 squares."""
    campaign, title = table.campaign, f"{table.campaign.game.title} on a map"
    times = []
    for _ in range(5):  # each time on a new map, of which nothing has been worked out
        written = on_map(table, line, two_rooms(30), "J8", "U8")
        started = time.perf_counter()
        steps = filter(None, forecast([matchup(table, written)]))
        next(steps)
        first = (time.perf_counter() - started) * 1000
        close = (step for step in steps if step[0].odds.margin <= 0.02)
        times.append((first, first + elapsed_ms(partial(next, close))))
    first, close = map(statistics.median, zip(*times, strict=True))
    yield Figure(f"{title}: first estimate", first, at_most=50)
    yield Figure(f"{title}: within 2 points", close, at_most=300)
    took = median_ms(lambda: forecast_of(table, written, fights=3_000), 3)
    yield Figure(title, 3_000_000 / took, "fights/s", at_least=10_000)
    took = median_ms(lambda: finished(what_ifs(campaign, written)), 3)
    yield Figure(f"{title}: the what-ifs", took, at_most=1_000)
    monsters = campaign.usable(Kind.MONSTER)
    took = median_ms(lambda: list(balanced(campaign, Rating.FAIR, monsters, written)), 3)
    yield Figure(f"{title}: Balance", took, at_most=3_000)
    night = [matchup(table, encounter(table, line.partition(",")[0]))] * 5
    took = median_ms(lambda: final(forecast(night, first_aid=True)), 3)
    yield Figure(f"{campaign.game.title}: a night of five fights", took, at_most=2_000)


class Watch:
    """Lets the window run, and notes the longest time that it was busy."""

    def __init__(self):
        self.longest = 0.0

    def until(self, is_done):
        while not is_done():
            self.longest = max(self.longest, elapsed_ms(QApplication.processEvents))


def live_forecast(gm, title, line, goal, watch):
    pane = gm.pane("encounters")
    live, times = pane.side.live, []
    for _ in range(5):
        pane.create_new()
        pane.details.prompt.setText(line)
        gm.settle()
        started = time.perf_counter()
        pane.details.prompt.returnPressed.emit()
        times.append([])
        for is_done in (
            lambda: live.forecast,
            lambda: live.forecast.odds.margin <= 0.02,
            lambda: live.forecast.settled,
        ):
            watch.until(is_done)
            times[-1].append((time.perf_counter() - started) * 1000)
    first, close, settled = map(statistics.median, zip(*times, strict=True))
    yield Figure(f"{title}: first estimate", first, at_most=50)
    yield Figure(f"{title}: within 2 points", close, at_most=goal)
    yield Figure(f"{title}: settled, within 1 point", settled)


def balancing(gm, title, goal, watch):
    gm.pane("encounters").side.balance()
    gm.settle()
    dialog = gm.dialog

    def search(chip):
        chip.run()
        watch.until(lambda: not dialog.worker.is_busy)

    slowest = max(elapsed_ms(lambda chip=chip: search(chip)) for chip in dialog.ratings.chips)
    yield Figure(f"{title}: balanced line-ups, slowest rating", slowest, at_most=goal)
    dialog.reject()
    side = gm.pane("encounters").side
    started = time.perf_counter()
    side.shift(-1)
    watch.until(lambda: not side.shifter.is_busy)
    yield Figure(f"{title}: Easier", (time.perf_counter() - started) * 1000)


def editing(gm, title, goal):
    pane = gm.pane("encounters")
    gm.finish_chores()
    prompt, step = pane.details.prompt, pane.details.lineup.table.step

    def keys(text):
        prompt.setFocus()
        each = [elapsed_ms(lambda key=key: gm.type(key)) for key in text]
        return statistics.median(each[:-1]), each[-1]

    pane.list.select(pane.list.model.rows[0])
    typing, adding = zip(*(keys("2 orc gr\n") for _ in range(5)), strict=True)
    yield Figure(f"{title}: a key of a line-up", statistics.median(typing), at_most=goal)
    yield Figure(f"{title}: adding it", statistics.median(adding), at_most=goal)
    step(1)
    turns = iter([1, -1] * 5)
    choosing = median_ms(lambda: (pane.list.table.step(next(turns)), gm.settle()))
    yield Figure(f"{title}: choosing an encounter", choosing, at_most=goal)


def measure(folder):
    def table(name, game_key, records):
        made = Table(Campaign.create(folder / f"{name}.gmdesk", GAMES[game_key]))
        made.add(*records)
        return made

    peer = table("peer", "tiny-quest", peer_party())
    tiny = table("tiny", "tiny-quest", sample_party("tiny-quest"))
    stripped = table("sd", "stripped-down", sample_party("stripped-down") + sample_enemies())
    unit = "million rolls/s"
    basic = millions_a_second(peer, "6 Orc Grunt", "basic", 60_000)
    yield Figure(f"Tiny Quest 4 v 6, basic ({BUILD})", basic, unit)
    default = millions_a_second(peer, "6 Orc Grunt", "default", 40_000)
    yield Figure("Tiny Quest 4 v 6, default", default, unit)
    peer.campaign.close()
    if command := os.environ.get("GMDESK_PEER"):
        said = subprocess.run(shlex.split(command), check=True, capture_output=True).stdout
        theirs = float(said.split()[-1]) / 1e6
        yield Figure("The peer, on that line-up", theirs, unit)
        yield Figure("Basic, against the peer", basic / theirs, "x", at_least=5)
        yield Figure("Default, against the peer", default / theirs, "x", at_least=3)
    for title, party, line, tactics, fights in [
        ("Stripped Down 4 v 6, basic", stripped, "6 Cutpurse", "basic", 10_000),
        ("Stripped Down 4 v 6, default", stripped, "6 Cutpurse", "default", 10_000),
    ]:
        yield Figure(title, millions_a_second(party, line, tactics, fights), unit)

    yield from on_a_map(tiny, "4 Orc Grunt, Troll, Giant Spider")
    yield from on_a_map(stripped, "4 Bandit, Hedge Wizard, Giant Spider")

    QApplication.instance() or QApplication([])
    watch = Watch()
    gm = Driver(tiny.campaign, checks_models=False)
    gm.finish_chores()
    yield from live_forecast(gm, "Tiny Quest 4 v 6", "4 Orc Grunt, 2 Troll", 100, watch)
    yield from balancing(gm, "Tiny Quest", 2_000, watch)
    for hero in gm.campaign.party[:2]:
        edits.duplicate(gm.campaign, hero)
    yield from live_forecast(gm, "Tiny Quest 6 v 30", "30 Skeleton", 1_000, watch)
    gm.close()
    gm = Driver(stripped.campaign, checks_models=False)
    gm.finish_chores()
    yield from live_forecast(gm, "Stripped Down 4 v 6", "4 Cutpurse, 2 Pit Brawler", 1_000, watch)
    yield from balancing(gm, "Stripped Down", 5_000, watch)
    pane = gm.pane("encounters")
    pane.details.prompt.setText("280 Bandit")
    pane.details.prompt.returnPressed.emit()
    later = time.perf_counter() + 1
    watch.until(lambda: time.perf_counter() > later)
    gm.close()
    yield Figure("Longest stall, up to 4 v 280", watch.longest, at_most=round(FRAME))

    for size, goal in ((campaigns.usual, 16), (campaigns.large, 50)):
        path = folder / f"{size.__name__}.gmdesk"
        gm = Driver(size(path, GAMES["tiny-quest"]), checks_models=False)
        yield from editing(gm, f"Encounters, {size.__name__} campaign", goal)
        gm.close()
        took = median_ms(lambda path=path: run_gmdesk("forecast", path, "6 Orc Grunt"), 3)
        yield Figure(f"gmdesk forecast, {size.__name__} campaign", took)
