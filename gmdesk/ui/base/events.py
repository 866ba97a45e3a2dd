"""Keeping errors inside the event handlers that Qt calls."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def errors_shown() -> Iterator[None]:
    """Hand an error to the window, as PySide6 does with one from a slot.

    One that leaves an overridden method can crash PySide6, if Python code led to the event.
    """
    try:
        yield
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)
