"""Taking apart a line such as "Bog Hag: HD 3, AC 12"."""

import re
from collections.abc import Container, Iterable

from gmdesk.core.errors import UserError
from gmdesk.core.notation.cells import plain, unclear
from gmdesk.core.notation.reading import SheetColumn

AFTER_NAME = r"(?::| -+ )"
_NAME_END = re.compile(AFTER_NAME)
_VALUE_END = re.compile(r"[,;|](?![0-9])|\.(?: |$)")
_LIST_END = re.compile(r"[;|]|\.(?: |$)")
_AMOUNT = r"[0-9][0-9a-z+]{0,9}(?: ranged| melee)?"
_CLAUSE_END = re.compile(r" ?(?:[,;|.)]|$)")
_EDGE = " ,;|."


def name_before(line: str, stats_start: int) -> tuple[str, str]:
    """The name, as it was typed, and the rest in plain characters."""
    text = plain(line)
    ends = list(_NAME_END.finditer(text, 0, stats_start))
    if ends:
        return line[: ends[-1].start()].strip(), text[ends[-1].end() :].strip()
    name = text[:stats_start].rstrip(" ,;|-")
    rest = text[stats_start:].strip()
    if name.endswith(("(", "[")):
        name = name[:-1]
        rest = rest.rstrip(".")[:-1] if rest.rstrip(".")[-1:] in ")]" else rest
    return line[: len(name)].strip(), rest


class LabelledStats:
    """Reads stats that each have a label, which is any spelling of a column's header."""

    def __init__(self, columns: Iterable[SheetColumn], lists: Container[str] = ()) -> None:
        self._labels = {
            spelling.strip().casefold(): column.label
            for column in columns
            for spelling in (column.label, *column.spellings.split(","))
            if spelling.strip()
        }
        self._lists = lists  # the labels whose values have commas in them
        words = "|".join(map(re.escape, sorted(self._labels, key=len, reverse=True)))
        self._label = re.compile(rf"\b({words})(?![a-z'])[.:= ]*(?=([+-]?[0-9])?)", re.I | re.A)
        self._backward = re.compile(rf"(?<![\w.+-])({_AMOUNT}) ({words})\b", re.I | re.A)

    def cells(self, line: str) -> dict[str, str] | None:
        """Read a line's stats into cells.

        None unless it looks like stats. Words that belong to no label become the notes.
        """
        line = self._backward.sub(_label_first, line)
        text = plain(line)
        found = list(self._label.finditer(text))
        numbered = [each for each in found if each[2]]
        opening = (text[each.end() :][:1].isalnum() for each in found if _opens(text, each))
        if not numbered or (len(numbered) < 2 and sum(opening) < 3):
            return None
        first = numbered[0].start()
        name_end = max((end.end() for end in _NAME_END.finditer(text, 0, first)), default=first)
        if any(each.start() < name_end <= each.end() for each in found if _opens(text, each)):
            name_end = first  # that colon was a label's own
        start = next(each.start() for each in found if each.start() >= name_end)
        name, stats = name_before(line, start)
        return {"Name": name, **self._values(stats)}

    def _values(self, stats: str) -> dict[str, str]:
        marks: dict[str, re.Match[str]] = {}
        for found in self._label.finditer(stats):
            label = self._labels[found[1].casefold()]
            if label in marks and found[2] and _opens(stats, found):
                raise UserError(f"{label} is given twice.")
            if found[2] or _opens(stats, found) or label in self._lists:
                marks.setdefault(label, found)
        starts = [found.start() for found in marks.values()] + [len(stats)]
        cells, rest = {}, [stats[: starts[0]]]
        for (label, found), end in zip(marks.items(), starts[1:], strict=True):
            ending = _LIST_END if label in self._lists else _VALUE_END
            value, *after = ending.split(stats[found.end() : end], maxsplit=1)
            cells[label] = value.strip(_EDGE + "/")
            rest += after
        notes = "; ".join(filter(None, (each.strip(_EDGE) for each in rest)))
        for found in self._backward.finditer(notes):
            if (label := self._labels[found[2].casefold()]) not in cells:
                raise unclear(label, found[0], f"{label} {found[1]}")
        return cells | {"Notes": notes}


def _label_first(stat: re.Match[str]) -> str:
    """A clause that is only "2 HD" becomes "HD 2"."""
    text = plain(stat.string)
    starts = _opens(text, stat) or text.endswith(" - ", 0, stat.start())
    return f"{stat[2]} {stat[1]}" if starts and _CLAUSE_END.match(text, stat.end()) else stat[0]


def _opens(text: str, label: re.Match[str]) -> bool:
    """Whether the label starts a clause."""
    return text[: label.start()].rstrip()[-1:] in ",;|.:("
