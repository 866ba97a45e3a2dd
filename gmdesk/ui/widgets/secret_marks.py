"""Marking what is selected as a %%secret%%, and unmarking it."""

import re
from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QPushButton, QWidget

from gmdesk.core.text.markup import LINK, SECRET, SECRET_MARK
from gmdesk.ui.widgets.basics import button
from gmdesk.ui.widgets.keys import bind

SECRET_KEYS = "Ctrl+Shift+H"
_BLOCK_MARK = re.compile(r"[-+*>] |#+ |\d+[.)] |\||```")


class Marked(NamedTuple):
    text: str
    cursor: int


def with_secret_toggled(text: str, start: int, end: int) -> Marked:
    """Mark a part of the text as a secret, or unmark the secret that it lies in."""
    part = text[start:end]
    if part.strip():
        start, end = end - len(part.lstrip()), start + len(part.rstrip())
    for found in SECRET.finditer(text):
        is_open = found.end(1) == found.end()
        is_beside = start == end and (
            start == found.start() or (end == found.end() and not is_open)
        )
        if found.start() <= start and end <= found.end() and not is_beside:
            before = text[: found.start()] + found[1].strip("\n")
            return Marked(before + text[found.end() :], len(before))
    # A link is never cut in two, and a secret that is touched becomes part of this one.
    for found in LINK.finditer(text):
        if found.start() < end and start < found.end():
            start, end = min(start, found.start()), max(end, found.end())
    for found in SECRET.finditer(text):
        if found.start() <= end and start <= found.end():
            start, end = min(start, found.start()), max(end, found.end())
    before, inside, after = text[:start], text[start:end].replace(SECRET_MARK, ""), text[end:]
    if before[-1:] in ("", "\n") and _BLOCK_MARK.match(inside):
        inside = f"\n{inside}\n"  # so that a list or a heading stays one
    before, inside = (f"{each} " if each.endswith("%") else each for each in (before, inside))
    marked = f"{before}{SECRET_MARK}{inside}{SECRET_MARK}"
    return Marked(marked + after, len(marked) if inside else len(marked) - len(SECRET_MARK))


def secret_button(field: QWidget, toggle: Callable[[], object], text: str = "") -> QPushButton:
    """The button for a field, which gets the key too. A click leaves the selection as it is."""
    keys = QKeySequence(SECRET_KEYS).toString(QKeySequence.SequenceFormat.NativeText)
    hint = f"Secret: keep the selected words from the players ({keys})"
    made = button(text, toggle, "eye-off", "" if text else "quiet", hint)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    bind(SECRET_KEYS, field, toggle)
    return made
