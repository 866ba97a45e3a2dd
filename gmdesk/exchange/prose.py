"""Picking stat lines out of the prose around them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import partial

from gmdesk.core import limits
from gmdesk.core.errors import UserError
from gmdesk.core.game import Game
from gmdesk.core.library import Library
from gmdesk.core.reading import Cells
from gmdesk.core.records import Entry
from gmdesk.exchange import d20
from gmdesk.exchange.conversion import Original, converted
from gmdesk.exchange.haul import (
    MOST_ENTRIES,
    TOO_MANY,
    Found,
    Haul,
    Problem,
    Progress,
    shortened,
    watched,
)
from gmdesk.exchange.rows import Rows
from gmdesk.exchange.shelf import Shelf

LINE = "Line"
_TOO_LONG = f"It is longer than {limits.LINE_LENGTH:,} characters."
_OPENING = 300  # enough of a line that is too long to tell whether it is an entry
_BULLET = re.compile(r"(?:(?:[>•·◦▪‣●○■□►➤]+|(?:[-*+\u2013\u2014]|#+|\(?[0-9]{1,6}[.)]) ) *)+")
# Markdown's emphasis and escapes, a forum's tags, and characters that do not show.
_MARKUP = re.compile(
    r"\*+|`|(?<![^\W_])_+|(?<!_)_+(?![^\W_])|\\(?=[\[\]()+.-])"
    r"|\x1b\[[0-9;]*m|[\x00-\x08\u00ad\u200b\ufeff]"
    r"|\[/?(?:[biu*]|list|quote|spoiler|code)\]",
    re.I,
)
_HEADING = re.compile(r"#{1,6} +(.{1,60})")
# A short label and its value, with no name before them: "Pow A 1/day", "Disable DC 20".
_CARRIES_ON = re.compile(r"(?:[A-Za-z]{1,7} ){1,2}[+-]?[0-9][^:]*$")
_LINE_END = re.compile(r"\r\n?|[\n\x85\u2028\u2029]")


def without_markup(line: str) -> str:
    text = " ".join(line.split())
    bullet = _BULLET.match(text)
    return _MARKUP.sub("", text[bullet.end() :] if bullet else text).strip()


def _line_readers(library: Library) -> list[Rows]:
    layouts = library.game.reading().layouts
    return [Rows(library, kind) for kind, layout in layouts.items() if layout.read_line]


class Prose:
    """Reads the campaign's own notation, the d20 games', and that of gmdesk's other games."""

    def __init__(self, library: Library, games: Mapping[str, Game]) -> None:
        self._game = library.game
        self._own = _line_readers(library)
        others = (game for game in games.values() if game.key != self._game.key)
        self._others = [rows for game in others for rows in _line_readers(Shelf(game))]
        words = {
            word.strip()
            for rows in self._own
            for column in rows.layout.columns
            for word in (column.label, *column.spellings.split(","))
        }
        labels = "|".join(map(re.escape, sorted(words - {""})))
        self._stat = re.compile(rf"(?i:{labels})[: ]+(?:[+-]?[0-9]|[A-Z]\b)[^:]{{0,40}}")

    def read(self, text: str, haul: Haul, progress: Progress) -> None:
        heading = ""
        lines = watched(_LINE_END.split(text.rstrip()), "Reading", progress)
        for number, line in _joined(lines, self._stat):
            if item := self.item(line, f"line {number}", heading):
                haul.items.append(item)
                if len(haul.items) > MOST_ENTRIES:
                    raise UserError(TOO_MANY)
            elif found := _HEADING.fullmatch(line):
                heading = without_markup(found[1])

    def item(self, line: str, where: str, heading: str = "") -> Found | Problem | None:
        is_long = len(line) > limits.LINE_LENGTH
        text = without_markup(line[:_OPENING] if is_long else line)
        try:
            found = self._found(text, where, heading)
            if not (found and is_long):
                return found
            cause = _TOO_LONG
        except UserError as error:
            cause = _TOO_LONG if is_long else str(error)
        name = shortened(text.partition(":")[0])
        return Problem(where, name, cause, {LINE: text}, partial(self._reread, where))

    def _reread(self, where: str, cells: Cells) -> Found:
        found = self._found(without_markup(cells[LINE][: limits.LINE_LENGTH]), where, "")
        if found is None:
            raise UserError("This is not a stat line.")
        return found

    def _found(self, line: str, where: str, heading: str) -> Found | None:
        if original := d20.read_monster(line, heading) or d20.read_trap(line):
            return converted(self._game, original, where)
        for rows in self._own:
            if entry := _read(rows, line):
                return Found(entry, where)
        for rows in self._others:
            if entry := _read(rows, line):
                return converted(self._game, _lent(rows, entry, line), where)
        return None


def _read(rows: Rows, line: str) -> Entry | None:
    assert rows.layout.read_line is not None
    return rows.layout.read_line(line, rows.entry)


def _lent(rows: Rows, entry: Entry, line: str) -> Original:
    title = rows.library.game.title
    if rows.layout.to_foreign is None:
        raise UserError(f"It is written for {title}.")
    return Original(entry.name, rows.layout.to_foreign(entry), title, line, entry.notes)


def _joined(lines: Iterable[str], stat: re.Pattern[str]) -> Iterator[tuple[int, str]]:
    """Numbered lines. One that was wrapped in the middle of its stats is whole again."""
    start, held = 0, ""
    for number, typed in enumerate(lines, start=1):
        line = typed.strip()
        is_open = held.endswith((",", ";"))
        is_stat = stat.fullmatch(line) and any(map(str.isdigit, held))
        if (is_stat or (is_open and _CARRIES_ON.match(line))) and len(held) < limits.LINE_LENGTH:
            held += f"{';' * (not is_open)} {line}"
            continue
        if held:
            yield start, held
        start, held = number, line
    if held:
        yield start, held
