"""Picking stat lines out of the prose around them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from gmdesk.core import limits
from gmdesk.core.errors import UserError
from gmdesk.core.game import AnyGame, CampaignView
from gmdesk.core.notation.reading import Cells
from gmdesk.core.records.base import Entry
from gmdesk.core.records.kinds import Kind
from gmdesk.exchange import d20, hit_dice, labelled
from gmdesk.exchange.conversion import Original, converted
from gmdesk.exchange.memory_campaign import MemoryCampaign
from gmdesk.exchange.naming import check_is_name, tidied
from gmdesk.exchange.parsed import (
    MOST_ENTRIES,
    TOO_MANY,
    ParsedEntry,
    ParsedFile,
    Problem,
    Progress,
    shortened,
    watched,
)
from gmdesk.exchange.rows import Rows
from gmdesk.exchange.scales import Scale, has_d20_hit_dice, is_foreign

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
_TABLE_EDGE = re.compile(r"^\|(?: ?[0-9]*\.? ?\|)* ?| ?\|$")  # with a first cell that only counts
_HEADING = re.compile(r"#{1,6} +(.{1,60})")
# A short label and its value, with no name before them: "Pow A 1/day", "Disable DC 20".
_CARRIES_ON = re.compile(r"(?:[A-Za-z]{1,7} ){1,2}[+-]?[0-9][^:]*$")
_LINE_END = re.compile(r"\r\n?|[\n\x85\u2028\u2029]")


def without_markup(line: str) -> str:
    text = " ".join(line.split())
    if text.startswith("|"):
        text = _TABLE_EDGE.sub("", text)
    bullet = _BULLET.match(text)
    return _MARKUP.sub("", text[bullet.end() :] if bullet else text).strip()


def _line_readers(campaign: CampaignView) -> list[Rows]:
    layouts = campaign.game.reading.layouts
    return [Rows(campaign, kind) for kind, layout in layouts.items() if layout.read_line]


class Prose:
    """Reads the campaign's own notation, that of gmdesk's other games, and foreign ones."""

    def __init__(
        self, campaign: CampaignView, games: Mapping[str, AnyGame], scale: Scale | None
    ) -> None:
        self._scale = scale
        self._game = campaign.game
        self._own = _line_readers(campaign)
        others = (game for game in games.values() if game.key != self._game.key)
        self._others = [rows for game in others for rows in _line_readers(MemoryCampaign(game))]
        words = {
            word.strip()
            for rows in self._own
            for column in rows.layout.columns
            for word in (column.label, *column.spellings.split(","))
        }
        labels = "|".join(map(re.escape, sorted(words - {""})))
        self._stat = re.compile(rf"(?i:{labels})[: ]+(?:[+-]?[0-9]|[A-Z]\b)[^:]{{0,40}}")

    def read(
        self, text: str, parsed: ParsedFile, progress: Progress, first_number: int = 1
    ) -> None:
        """A monster whose numbers fit either scale is read on that of the others."""
        heading, start, in_doubt = "", len(parsed.items), {}
        lines = watched(_LINE_END.split(text.rstrip()), "Reading", progress)
        for number, line in _joined(lines, self._stat, first_number):
            if item := self.item(line, f"line {number}", heading):
                if isinstance(item, Problem) or item.scale is Scale.OWN:
                    in_doubt[len(parsed.items)] = (line, item.where, heading)
                parsed.items.append(item)
                if len(parsed.items) > MOST_ENTRIES:
                    raise UserError(TOO_MANY)
            elif found := _HEADING.fullmatch(line):
                heading = without_markup(found[1])
        foreign = (Scale.DESCENDING, Scale.ASCENDING)
        if any(
            isinstance(each, ParsedEntry) and each.scale in foreign for each in parsed.items[start:]
        ):
            for place, said in in_doubt.items():
                parsed.items[place] = self.item(*said, among_foreign=True) or parsed.items[place]

    def item(
        self, line: str, where: str, heading: str = "", among_foreign: bool = False
    ) -> ParsedEntry | Problem | None:
        is_long = len(line) > limits.LINE_LENGTH
        text = without_markup(line[:_OPENING] if is_long else line)
        try:
            found = self._found(text, where, heading, among_foreign)
            if not (found and is_long):
                return found
            cause = _TOO_LONG
        except UserError as error:
            cause = _TOO_LONG if is_long else str(error)
        name = shortened(text.partition(":")[0])
        return Problem(where, name, cause, {LINE: text}, partial(self._reread, where))

    def _reread(self, where: str, cells: Cells) -> ParsedEntry:
        found = self._found(without_markup(cells[LINE][: limits.LINE_LENGTH]), where, "")
        if found is None:
            raise UserError("This is not a stat line.")
        return found

    def _found(
        self, line: str, where: str, heading: str, among_foreign: bool = False
    ) -> ParsedEntry | None:
        fields = None if self._scale is Scale.OWN else labelled.fields_of_line(line)
        found = None
        if fields and _has_monster_stats(fields):
            # Powers are gmdesk's own, so their owner's line does not follow the others.
            follows = among_foreign and labelled.POWERS not in fields
            if self._scale or follows or is_foreign(fields):
                original = hit_dice.read_monster(fields, self._scale, line)
                tags = (heading.lower(),) if heading else ()
                named = replace(original, name=tidied(original.name), tags=tags)
                found = converted(self._game, named, where)
        found = found or self._in_other_notations(line, where)
        if found is None:
            return None
        check_is_name(found.record.name)
        has_choice = fields or (self._scale is Scale.OWN and found.record.kind is Kind.MONSTER)
        return replace(found, scale=Scale.OWN) if has_choice and not found.scale else found

    def _in_other_notations(self, line: str, where: str) -> ParsedEntry | None:
        if original := d20.read_trap(line):
            return converted(self._game, replace(original, name=tidied(original.name)), where)
        for rows in self._own:
            if found := _read(rows, line, where):
                return found
        for rows in self._others:
            if found := _read(rows, line, where):
                assert isinstance(found.record, Entry)
                return converted(self._game, _lent(rows, found.record, line), where)
        return None


def _has_monster_stats(fields: Cells) -> bool:
    """Whether a line is more than talk of Hit Dice: it has an AC, or Hit Dice that are dice."""
    has_number = any(map(str.isdigit, fields[labelled.HD] + fields.get(labelled.AC, "")))
    return has_number and (labelled.AC in fields or has_d20_hit_dice(fields))


def _read(rows: Rows, line: str, where: str) -> ParsedEntry | None:
    labels: list[str] = []

    def entry_from(cells: Cells) -> Entry:
        labels[:] = [label for label, text in cells.items() if text]
        entry: Entry = rows.entry(cells)
        return entry

    assert rows.layout.read_line is not None
    entry = rows.layout.read_line(line, entry_from)
    return ParsedEntry(entry, where, labels=labels) if entry else None


def _lent(rows: Rows, entry: Entry, line: str) -> Original:
    title = rows.campaign.game.title
    if rows.layout.to_foreign is None:
        raise UserError(f"It is written for {title}.")
    return Original(entry.name, rows.layout.to_foreign(entry), title, line, entry.notes)


def _joined(
    lines: Iterable[str], stat: re.Pattern[str], first_number: int
) -> Iterator[tuple[int, str]]:
    """Numbered lines. One that was wrapped in the middle of its stats is whole again."""
    start, held = 0, ""
    for number, typed in enumerate(lines, start=first_number):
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
