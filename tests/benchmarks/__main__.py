"""Runs every `bench_*.py` here, or those named, and prints a table of figures for each.

A benchmark has `measure(folder)`, which yields figures and may fill the scratch folder.
"""

import importlib
import os
import sys
import tempfile
from pathlib import Path

if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
sys.path.append(
    str(Path(__file__).parents[2])
)  # last, so that an installed gmdesk is the one timed
names = sys.argv[1:] or sorted(p.stem[6:] for p in Path(__file__).parent.glob("bench_*.py"))
for name in names:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GMDESK_HOME"] = str(Path(folder, "home"))
        print(f"\n| {name.title()} | Median | Goal |\n|---|---|---|")
        for figure in importlib.import_module(f"tests.benchmarks.bench_{name}").measure(
            Path(folder)
        ):
            print(figure, flush=True)
