"""What a benchmark reports, and how it times."""

import os
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str = "ms"
    at_most: float | None = None
    at_least: float | None = None

    def __str__(self):
        goal = ""
        if self.at_most is not None:
            goal = f"at most {self.at_most:g}" + " MISSED" * (self.value > self.at_most)
        if self.at_least is not None:
            goal = f"at least {self.at_least:g}" + " MISSED" * (self.value < self.at_least)
        digits = 2 if self.value < 10 else 1 if self.value < 100 else 0
        return f"| {self.name} | {self.value:,.{digits}f} {self.unit} | {goal} |"


def elapsed_ms(work):
    started = time.perf_counter()
    work()
    return (time.perf_counter() - started) * 1000


def median_ms(work, repeats=9):
    return statistics.median(elapsed_ms(work) for _ in range(repeats))


def run_gmdesk(*arguments):
    """The command line in a new process, as installed in this interpreter."""
    command = [sys.executable, "-P", "-m", "gmdesk", *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, env=os.environ).stdout
