"""Reading and planning as generators, which the window's worker runs a little at a time."""

import gc
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

ResultT = TypeVar("ResultT")


class Progress(NamedTuple):
    doing: str
    done: int = 0
    total: int = 0  # 0 if it is not known


Job = Generator[Progress, None, ResultT]
OPENING = Progress("Opening")


def result_of(job: Job[ResultT]) -> ResultT:
    """Run a job to its end."""
    try:
        while True:
            next(job)
    except StopIteration as end:
        result: ResultT = end.value
        return result


@contextmanager
def gc_paused() -> Iterator[None]:
    """While many records are made, the garbage collector would go over them again and again."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
