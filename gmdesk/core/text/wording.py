"""Small pieces of English: lists, counts and numbered names."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count

# English words, of which the last is the noun: not "The Purser" or "Knight of Ash".
_PLAIN_NAME = re.compile(r"(?!.*\b(?:of|in|at|the)\b)[A-Za-z' -]*[a-z]{2}", re.I | re.A)
# The first ending that fits a name, and what takes its place. None is for what has no sure plural.
_NO_SURE_PLURAL = re.compile(r"([^s]s|fish|folk|dead|sheep|deer|men|ouse|child|\box|[io])$", re.I)
# The endings of names, with what their plurals drop and add. The first that fits counts.
_PLURALS = (
    (("human", "shaman", "talisman", "ay", "ey", "oy", "arch", "mech"), "", "s"),
    (("man",), "an", "en"),
    (("elf", "wolf", "dwarf", "thief"), "f", "ves"),
    (("y",), "y", "ies"),
    (("s", "x", "z", "sh", "ch"), "", "es"),
    (("",), "", "s"),
)


def numbered(name: str) -> Iterator[str]:
    """A name and its numbered forms: "Orc", "Orc 2", "Orc 3" and so on."""
    return chain([name], (f"{name} {number}" for number in count(2)))


def listed(names: Iterable[str], joiner: str = "and") -> str:
    """Names as a list in a sentence: "a, b and c"."""
    *first, last = [*names] or [""]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def counted(count: int, noun: str) -> str:
    """A number with its noun: "1 round", "3 rounds"."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def several(count: int, name: str) -> str:
    """Creatures of one name: "Wolf", "3 Wolves", or with no sure plural, "3 \u00d7 The Purser"."""
    if count == 1:
        return name
    if not (_PLAIN_NAME.fullmatch(name) and name[-1].islower()) or _NO_SURE_PLURAL.search(name):
        return f"{count} \u00d7 {name}"
    _, dropped, added = next(each for each in _PLURALS if name.lower().endswith(each[0]))
    return f"{count} {name.removesuffix(dropped)}{added}"


def at_most(most: int, names: Sequence[str]) -> list[str]:
    """The first names, and then how many more there are."""
    more = len(names) - most
    return [*names[:most], f"{more:,} more"] if more > 0 else list(names)
