"""Picking stat lines and stat blocks out of the prose around them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, partial
from itertools import chain

from msgspec.structs import replace

from gmdesk.core import limits
from gmdesk.core.errors import UserError
from gmdesk.core.game import AnyGame, CampaignView
from gmdesk.core.notation.reading import Cells
from gmdesk.core.records.base import Entry
from gmdesk.core.records.kinds import Kind
from gmdesk.exchange.foreign import labels
from gmdesk.exchange.foreign.blocks import Block, blocks_in
from gmdesk.exchange.foreign.conversion import attempt, converted, scaled
from gmdesk.exchange.foreign.labels import Fields
from gmdesk.exchange.foreign.lines import fields_of_line
from gmdesk.exchange.foreign.original import Original
from gmdesk.exchange.foreign.signs import has_d20_hit_dice, has_own_damage, is_foreign
from gmdesk.exchange.jobs import Job, Progress
from gmdesk.exchange.memory_campaign import MemoryCampaign
from gmdesk.exchange.naming import check_is_name, without_markup
from gmdesk.exchange.parsed import (
    MOST_ENTRIES,
    TOO_MANY,
    ParsedEntry,
    ParsedFile,
    Problem,
    shortened,
)
from gmdesk.exchange.rows import Rows
from gmdesk.exchange.scales import Scale

LINE = "Line"
_TOO_LONG = f"It is longer than {limits.LINE_LENGTH:,} characters."
_NOT_A_STAT_LINE = "This is not a stat line."
_OPENING = 300  # enough of a line that is too long to tell whether it is an entry

_HEADING = re.compile(r"#{1,6} +(.{1,60})")
# A short label and its value, with no name before them: "Pow A 1/day", "Disable DC 20".
_CARRIES_ON = re.compile(r"(?:[A-Za-z]{1,7} ){1,2}[+-]?[0-9][^:]*$")
LINE_END = re.compile(r"\r\n?|\n|\x85|\u2028|\u2029")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")  # a terminal's


def _line_readers(campaign: CampaignView) -> list[Rows]:
    layouts = campaign.game.reading.layouts
    return [Rows(campaign, kind) for kind, layout in layouts.items() if layout.read_line]


class ProseReader:
    """Reads the campaign's own notation, that of gmdesk's other games, and foreign ones."""

    def __init__(
        self, campaign: CampaignView, games: Mapping[str, AnyGame], scale: Scale | None
    ) -> None:
        self._scale = scale
        self._game = campaign.game
        self._own = _line_readers(campaign)
        self._games = games
        words = {
            word.strip()
            for rows in self._own
            for column in rows.layout.columns
            for word in (column.label, *column.spellings.split(","))
        }
        spellings = "|".join(map(re.escape, sorted(words - {""})))
        self._stat = re.compile(rf"(?i:{spellings})[: ]+(?:[+-]?[0-9]|[A-Z]\b)[^:]{{0,40}}")

    @cached_property
    def _others(self) -> list[Rows]:
        """The readers of gmdesk's other games, which load only if a line needs them."""
        others = (self._games[key] for key in self._games if key != self._game.key)
        return [rows for game in others for rows in _line_readers(MemoryCampaign(game))]

    def read(self, text: str, parsed: ParsedFile, first_number: int) -> Job[None]:
        """Add a text's entries. A monster that fits either scale is read on that of the others."""
        heading, start, in_doubt = "", len(parsed.items), {}
        lines = LINE_END.split(_COLOUR_CODE.sub("", text).rstrip())
        for number, line, block in self._passages(lines, first_number):
            yield Progress("Reading", number - first_number, len(lines))
            where = f"line {number}"
            if block:
                parsed.items.append(self._block_item(block, where))
            elif item := self.item(line, where, heading):
                if isinstance(item, Problem) or item.scale is Scale.OWN:
                    in_doubt[len(parsed.items)] = (line, where, heading)
                parsed.items.append(item)
            elif found := _HEADING.fullmatch(line):
                heading = without_markup(found[1])
            if len(parsed.items) > MOST_ENTRIES:
                raise UserError(TOO_MANY)
        old_school = (Scale.DESCENDING, Scale.ASCENDING)
        if any(getattr(each, "scale", None) in old_school for each in parsed.items[start:]):
            for place, said in in_doubt.items():
                parsed.items[place] = self.item(*said, among_foreign=True) or parsed.items[place]

    def _passages(
        self, lines: list[str], first_number: int
    ) -> Iterator[tuple[int, str, Block | None]]:
        """Each stat block, and each line between them, under its number."""
        start = 0
        for block in chain(blocks_in(lines), [None]):
            if block and not (block.has_name_above or self._converts(block.fields)):
                continue  # the game's own line, wrapped
            between = lines[start : block.start if block else None]
            for number, line in _joined(between, self._stat, first_number + start):
                yield number, line, None
            if block:
                yield first_number + block.start, "", block
                start = block.end

    def _converts(self, fields: Fields, by_default: bool = False) -> bool:
        """Whether these fields are to be taken as another game's."""
        if labels.kind_of(fields) in (Kind.TRAP, Kind.POISON):
            return True
        if self._scale is not None:
            return self._scale is not Scale.OWN
        return by_default or is_foreign(fields)

    def _block_item(self, block: Block, where: str) -> ParsedEntry | Problem:
        fields = block.fields
        if self._converts(fields, by_default=not has_own_damage(fields)):
            return attempt(self._game, fields, where, self._scale, block.text)
        stats = (f"{key} {text}" for key, text in fields.items() if key != labels.NAME)
        line = f"{fields[labels.NAME]}: {', '.join(stats)}"
        return self.item(line, where) or Problem(where, fields[labels.NAME], _NOT_A_STAT_LINE)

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
            raise UserError(_NOT_A_STAT_LINE)
        return found

    def _found(
        self, line: str, where: str, heading: str, among_foreign: bool = False
    ) -> ParsedEntry | None:
        fields = fields_of_line(line) or {}
        is_monster = labels.HD in fields or labels.kind_of(fields) is Kind.MONSTER
        # Powers are gmdesk's own, so their owner's line does not follow the others.
        follows = among_foreign and labels.POWERS not in fields
        if is_monster and _has_monster_stats(fields) and self._converts(fields, follows):
            tagged = fields | {labels.TAGS: heading.lower().replace(",", "")}
            found = converted(self._game, tagged, where, self._scale, line)
        elif not is_monster and (labels.EFFECT in fields or labels.NOTES in fields):
            kind = Kind.POISON if labels.TYPE in fields else Kind.TRAP
            found = converted(self._game, fields, where, None, line, kind)
        elif own := self._in_a_games_notation(line, where):
            has_choice = is_monster or (self._scale and own.record.kind is Kind.MONSTER)
            found = replace(own, scale=Scale.OWN) if has_choice else own
        else:
            return None
        check_is_name(found.record.name)
        return found

    def _in_a_games_notation(self, line: str, where: str) -> ParsedEntry | None:
        """A line of the campaign's game, or else one of gmdesk's other game, scaled."""
        for rows in self._own:
            if found := _read(rows, line, where):
                return found
        for rows in self._others:
            if found := _read(rows, line, where):
                assert isinstance(found.record, Entry)
                title, entry = rows.campaign.game.title, found.record
                if rows.layout.to_foreign is None:
                    raise UserError(f"It is written for {title}.")
                original = Original(rows.layout.to_foreign(entry), title, notes=entry.notes)
                return scaled(self._game, original, {labels.NAME: entry.name}, where, line)
        return None


def _has_monster_stats(fields: Cells) -> bool:
    """Whether a line is more than talk of Hit Dice: it has an AC, or Hit Dice that are dice."""
    numbers = "".join(fields.get(label, "") for label in (labels.HD, labels.AC, labels.HP))
    is_whole = labels.AC in fields or labels.WILL in fields or has_d20_hit_dice(fields)
    return is_whole and any(map(str.isdigit, numbers))


def _read(rows: Rows, line: str, where: str) -> ParsedEntry | None:
    given: list[str] = []

    def entry_from(cells: Cells) -> Entry:
        given[:] = [label for label, text in cells.items() if text]
        entry: Entry = rows.entry(cells)
        return entry

    assert rows.layout.read_line is not None
    entry = rows.layout.read_line(line, entry_from)
    return ParsedEntry(entry, where, labels=given) if entry else None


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
            held += f" {line}" if is_open else f"; {line}"
            continue
        if held:
            yield start, held
        start, held = number, line
    if held:
        yield start, held
