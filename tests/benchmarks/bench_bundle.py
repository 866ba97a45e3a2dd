"""The app that `packaging/build.py` has built, against the installed package."""

import shutil
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

from gmdesk.games import GAMES
from tests.benchmarks import campaigns
from tests.benchmarks.figures import Figure, elapsed_ms, median_ms

APP = Path(__file__).parents[2] / "dist" / "gmdesk" / "gmdesk"


def until_its_window_shows(program, path):
    def wait():
        search = ["xdotool", "search", "--onlyvisible", "--pid", str(process.pid), "--name", "."]
        deadline = time.monotonic() + 60
        while subprocess.run(search, capture_output=True).returncode:
            assert process.poll() is None
            assert time.monotonic() < deadline, "no window has shown on this display"

    with subprocess.Popen([*program, path]) as process:
        try:
            return elapsed_ms(wait)
        finally:
            process.kill()


def measure(folder):
    if not APP.exists():
        print("| Not built: see docs/building.md | | |")
        return
    size = sum(each.lstat().st_size for each in APP.parent.rglob("*"))
    yield Figure("Unpacked", size / 1e6, "MB", at_most=185)
    game, path = GAMES["tiny-quest"], folder / "usual.gmdesk"
    campaigns.usual(path, game).close()
    commands = {
        "forecast": ["forecast", path, "6 Orc Grunt", "--fights", "100000", "--tactics", "basic"],
        "print pack": ["print", path, "pack", "-o", folder / "pack.pdf"],
        "export all": ["export", path, "all"],
    }
    for name, program in {"App": [APP], "Package": [sys.executable, "-P", "-m", "gmdesk"]}.items():
        for command, words in commands.items():
            run = partial(subprocess.run, [*program, *words], check=True, capture_output=True)
            yield Figure(f"{name}: {command}", median_ms(run, 5))
        if shutil.which("xdotool"):
            times = sorted(until_its_window_shows(program, path) for _ in range(5))
            yield Figure(f"{name}: until its window shows", times[2])
