"""Small pieces of English: lists, counts and numbered names."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count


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


def at_most(most: int, names: Sequence[str]) -> list[str]:
    """The first names, and then how many more there are."""
    more = len(names) - most
    return [*names[:most], f"{more:,} more"] if more > 0 else list(names)
