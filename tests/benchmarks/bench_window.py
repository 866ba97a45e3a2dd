"""Start-up, memory, and the lists and editors, on the usual campaign and the large one."""

import subprocess
import sys
from functools import partial
from pathlib import Path
from statistics import median

from PySide6.QtCore import Qt

from gmdesk.campaign.campaign import Campaign
from gmdesk.games import GAMES
from gmdesk.ui.base import prefs
from tests.benchmarks import campaigns
from tests.benchmarks.figures import Figure, elapsed_ms
from tests.benchmarks.window import key_ms, painted_ms, window_on
from tests.table import Table

# Each campaign's goals: start-up against a bare window, megabytes, and milliseconds an action.
SIZES = {"usual": (campaigns.usual, 1.5, 160, 16), "large": (campaigns.large, 2, 300, 50)}


def launch(*arguments):
    command = [sys.executable, "-P", Path(__file__).with_name("launch.py"), *arguments]
    return subprocess.run(command, check=True, capture_output=True, timeout=60).stdout


def start_up_ratio(path):
    launch(path)
    pairs = [(elapsed_ms(partial(launch, path)), elapsed_ms(launch)) for _ in range(15)]
    return median(ours for ours, _ in pairs), median(ours / bare for ours, bare in pairs)


def launches(about, path, most_ratio):
    """On the Party pane, as a campaign first opens; on the slowest others; and into a fight."""

    def timed(onto):
        time, ratio = start_up_ratio(path)
        return Figure(f"{about}: launch {onto} ({time:.0f} ms)", ratio, "x bare", most_ratio)

    for pane in ("party", "encounters", "planner"):
        prefs.remember("pane", pane)
        yield timed(f"on {pane}")
    with Campaign.open(path, GAMES) as campaign:
        Table(campaign).fight(campaign.example_lineup)
    yield timed("into a fight")


def slowest_switch(driver):
    workspace = driver.window.workspace
    rounds = [
        {key: painted_ms(partial(workspace.show_pane, key)) for key in workspace.entries}
        for _ in range(7)
    ]
    return max((median(each[key] for each in rounds), key) for key in workspace.entries)


def search_ms(driver):
    times = []
    for word in ("orc", "bel", "an ", "wol", "mar"):
        driver.press("Ctrl+F")
        times += [key_ms(letter if letter != " " else "Space") for letter in word]
        times += [key_ms("Backspace") for _ in word]
    return median(times)


def sort_ms(table):
    header = table.horizontalHeader()
    sorts = [(column, order) for column in range(header.count()) for order in Qt.SortOrder]
    return median(painted_ms(partial(header.setSortIndicator, *each)) for each in sorts)


def palette_ms(driver):
    driver.press("Ctrl+K")
    times = [key_ms(key) for key in [*"troll", *["Backspace"] * 5, *"bela"]]
    driver.press("Esc")
    return median(times)


def measure(folder):
    for game in GAMES.values():
        for size, (make, most_ratio, most_megabytes, most_ms) in SIZES.items():
            about, path = f"{game.title}, {size}", folder / f"{game.key} {size}.gmdesk"
            with window_on(make(path, game)) as driver:
                time, pane = slowest_switch(driver)
                yield Figure(
                    f"{about}: the slowest switch of panes ({pane})", time, at_most=most_ms
                )
                table = driver.pane("bestiary").browser.list.table
                yield Figure(f"{about}: search the bestiary", search_ms(driver), at_most=most_ms)
                yield Figure(f"{about}: sort the bestiary", sort_ms(table), at_most=most_ms)
                yield Figure(f"{about}: a key in the palette", palette_ms(driver), at_most=most_ms)
                driver.pane("party")
            megabytes = float(launch(path, "--memory"))
            yield Figure(f"{about}: peak memory", megabytes, "MB", at_most=most_megabytes)
            yield from launches(about, path, most_ratio)
