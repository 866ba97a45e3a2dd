"""What differs between keyboards: the Mac's keys, and layouts with no Latin letters."""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

# The Russian layout's letters, in the order of the Latin ones that share their keys.
_CYRILLIC, _LATIN = "йцукенгшщзфывапролдячсмитьбю", "qwertyuiopasdfghjklzxcvbnm,."
_TO_LATIN = str.maketrans(_CYRILLIC + _CYRILLIC.upper(), _LATIN + _LATIN.upper())
_TO_CYRILLIC = dict(zip(_LATIN.upper(), _CYRILLIC.upper(), strict=True))
_MAC_NAMES = {"Ctrl": "Cmd", "Alt": "Option"}


def is_mac() -> bool:
    return sys.platform == "darwin"


def spelled(text: str) -> str:
    """A hint such as "Alt+Left", with its keys named as this keyboard names them."""
    if is_mac():
        for usual, name in _MAC_NAMES.items():
            text = text.replace(usual, name)
    return text


def latin(text: str) -> str:
    """What the same keys would have typed on a Latin layout."""
    return text.translate(_TO_LATIN)


def latin_key(event: QKeyEvent) -> int:
    """The key that was pressed, as a Latin layout would report it."""
    key = event.key()
    return ord(latin(chr(key))) if key <= sys.maxunicode else key


def with_mac_twins(shortcuts: list[QKeySequence]) -> list[QKeySequence]:
    """The shortcuts, and on a Mac the others that mean the same there."""
    if not is_mac():
        return shortcuts
    twins = (_mac_twin(each) for each in shortcuts if not each.isEmpty())
    return shortcuts + [each for each in twins if each is not None and each not in shortcuts]


def _mac_twin(shortcut: QKeySequence) -> QKeySequence | None:
    held, _, key = shortcut.toString().rpartition("+")
    if shortcut == QKeySequence(Qt.Key.Key_Delete):  # the key marked "delete" is Backspace
        return QKeySequence(Qt.Key.Key_Backspace)
    # Elsewhere Qt finds the Latin letter itself, and would find two shortcuts ambiguous.
    if key in _TO_CYRILLIC and held in ("", "Shift"):
        return QKeySequence(f"{held}+{_TO_CYRILLIC[key]}".removeprefix("+"))
    return None
