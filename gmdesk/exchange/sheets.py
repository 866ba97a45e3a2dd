"""Finding the entries in a grid of cells: its header, the kind that it holds, and its rows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from gmdesk.core.errors import UserError
from gmdesk.core.game import CampaignView
from gmdesk.core.notation.cells import bare, is_nothing
from gmdesk.core.notation.reading import Cells
from gmdesk.core.records.kinds import Kind
from gmdesk.core.text.names import fold
from gmdesk.core.text.wording import listed
from gmdesk.exchange.foreign.labels import ABILITIES, CR, HD, label_of
from gmdesk.exchange.foreign.tables import ForeignTable, kind_in_header
from gmdesk.exchange.formulas import unguarded
from gmdesk.exchange.jobs import Job, Progress
from gmdesk.exchange.parsed import (
    SHEET_KINDS,
    KindNeededError,
    ParsedEntry,
    ParsedFile,
    Problem,
    shortened,
)
from gmdesk.exchange.prose import ProseReader
from gmdesk.exchange.rows import NAME, Rows
from gmdesk.exchange.scales import Scale

KIND = "Kind"  # the label of the column that says what each row is
SAMPLE_ROWS = 50  # under a header, which tell what kind of table it is
_MOST_NAMED = 20
_HEADER_LENGTH = 60
_PROSE = re.compile(r"#.*|.*[.:!?]", re.S)  # a comment or a sentence, on a line with no cells
_RULE = re.compile(r"[-:=| ]*|```\w*")  # Markdown's, under a header or around a table
_TOTALS = ("total", "totals", "sum", "average")
_HEADER_WORDS = re.compile(r"([^0-9(\[]{1,60}+)(?:[(\[].*)?", re.S)  # and then any aside
_WORD = re.compile(r"[^\W\d_]+")

Row = tuple[int, list[str]]  # its number in the file, and its cells


@dataclass(frozen=True)
class CellGrid:
    rows: Sequence[Row]  # those with anything in them
    title: str = ""  # of its sheet, in a workbook of several
    delimiter: str = " "
    caption: Sequence[str] = ()  # the lines just above it, in a text


@dataclass(frozen=True)
class Match:
    """A header, as one kind of entry would read it."""

    rows: Rows
    labels: list[str | None]

    @property
    def missing(self) -> list[str]:
        return self.rows.missing(dict.fromkeys(filter(None, self.labels)))

    @property
    def usual(self) -> set[int]:
        """The places of the columns that its kind's template has."""
        columns = (self.rows.columns.get(label or "") for label in self.labels)
        return {
            n for n, each in enumerate(columns) if each and each.in_template and each.key != "notes"
        }

    def cells(self, row: list[str]) -> dict[str, str]:
        cells: dict[str, str] = dict.fromkeys(filter(None, self.labels), "")
        for label, cell in zip(self.labels, row, strict=False):
            if label and (text := unguarded(cell).strip()):
                if cells[label] and label in self.rows.lists:
                    text = ", ".join(each for each in (cells[label], text) if not is_nothing(each))
                elif cells[label] not in ("", text):
                    raise UserError(f"Two columns give {label}, and they differ.")
                cells[label] = text
        return cells


@dataclass(frozen=True)
class Header:
    matches: dict[Kind, Match]
    usual: Match  # for rows that do not name their kind
    kind_column: int | None
    scale: Scale | None = None  # OWN where its monsters might have been another game's

    def match_for(self, row: list[str]) -> Match:
        if self.kind_column is None or self.kind_column >= len(row):
            return self.usual
        word = bare(row[self.kind_column])
        return next((each for each in self.matches.values() if word in each.rows.words), self.usual)


class Sheets:
    """Reads tables of entries. `kind` and `scale` are the GM's word on what the tables hold."""

    def __init__(
        self,
        campaign: CampaignView,
        parsed: ParsedFile,
        prose: ProseReader,
        kind: Kind | None,
        scale: Scale | None,
    ) -> None:
        self._parsed, self._prose, self._kind, self._scale = parsed, prose, kind, scale
        self._game = campaign.game
        kinds = [each for each in SHEET_KINDS if each in self._game.catalogs]
        self._rows = [Rows(campaign, each) for each in kinds]
        self._spellings = {word for rows in self._rows for word in rows.spellings}
        self._unused: dict[str, None] = {}  # columns, in the order in which they were met
        self._unheaded: list[int] = []  # the places of the columns that have no header

    def is_header(self, row: list[str]) -> bool:
        """Whether a row has all the columns that some kind of entry needs."""
        headers = filter(None, map(_HEADER_WORDS.fullmatch, row))
        if sum(self._is_label(words[1]) for words in headers) < 2:  # a quick way past most rows
            return False
        is_whole = any(not match.missing for match in self._matches(row).values())
        return is_whole or self._foreign_table(row) is not None

    def _is_label(self, words: str) -> bool:
        return bare(words) in self._spellings or bool(label_of(words))

    def header_index(self, rows: Sequence[Row]) -> int | None:
        return next((index for index, (_, row) in enumerate(rows) if self.is_header(row)), None)

    def explain_no_header(self, grid: CellGrid) -> None:
        """If a row near the top is nearly a header, raises an error that says what it lacks."""
        for index, (_, row) in enumerate(grid.rows[:SAMPLE_ROWS]):
            if matches := self._matches(row):
                self._header(matches, grid, index)

    def read(self, grid: CellGrid) -> Job[None]:
        """Read a table's rows.

        A later header starts another table. A row that is a stat line is read as one.
        """
        start, before = self.header_index(grid.rows), len(self._parsed.items)
        header: Header | ForeignTable | None = None
        for index, (number, row) in enumerate(grid.rows):
            yield Progress("Reading", index, len(grid.rows))
            where = f"sheet {grid.title}, row {number}" if grid.title else f"row {number}"
            item = self._item(header, row, where) if header else None
            if not isinstance(item, ParsedEntry):
                if start is not None and index >= start and self.could_be_header(row):
                    header = self._next_header(grid, index, where, is_first=index == start)
                    continue
                item = self._other_row(grid, index, where, item)
            if item is not None:
                self._parsed.items.append(item)
        if start is None and len(self._parsed.items) == before:
            self.explain_no_header(grid)
        self._remark_on_unused()

    def could_be_header(self, row: list[str]) -> bool:
        """Whether a row reads as a header, though it may lack a column."""
        return bool(self._matches(row) or self._foreign_table(row))

    def _foreign_table(self, row: list[str]) -> ForeignTable | None:
        return ForeignTable(self._game, row, self._scale) if kind_in_header(row) else None

    def _next_header(
        self, grid: CellGrid, index: int, where: str, is_first: bool
    ) -> Header | ForeignTable | None:
        row = grid.rows[index][1]
        matches, foreign = self._matches(row), self._foreign_table(row)
        whole = {kind for kind, match in matches.items() if not match.missing}
        scale = self._scale if foreign and foreign.kind is Kind.MONSTER else None
        if foreign is None or (matches and scale is Scale.OWN):
            is_foreign = False
        elif Kind.CHARACTER in whole:
            is_foreign = CR in map(label_of, row)
        elif not whole and {HD, ABILITIES[0]} <= set(map(label_of, row)):
            is_foreign = True  # no monster of gmdesk's games has both
        else:
            is_foreign = bool(scale) or not matches or foreign.looks_foreign(_body(grid, index))
        try:
            if is_foreign and scale is Scale.OWN:
                raise UserError(f"Its columns are not {self._game.title}'s own.")
            if foreign and is_foreign:
                self._note_columns(row, foreign.labels)
                return foreign
            header = self._header(matches, grid, index)
        except UserError as error:
            if is_first or isinstance(error, KindNeededError):
                raise
            self._parsed.items.append(Problem(where, "", f"{error} Its rows were not read."))
            return None
        return (
            replace(header, scale=Scale.OWN) if foreign and foreign.kind is Kind.MONSTER else header
        )

    def _other_row(
        self, grid: CellGrid, index: int, where: str, problem: Problem | None
    ) -> ParsedEntry | Problem | None:
        """A row that the table cannot take may be a stat line, a comment, prose or a title."""
        row = grid.rows[index][1]
        line = grid.delimiter.join(row).strip(grid.delimiter)
        if _RULE.fullmatch(line):
            return None
        as_line = self._prose.item(line, where)
        is_alone = sum(bool(cell.strip()) for cell in row) == 1
        if problem is None or isinstance(as_line, ParsedEntry):
            return as_line
        is_title = any(self.could_be_header(cells) for _, cells in grid.rows[index + 1 : index + 2])
        if (is_alone and is_title) or (len(row) == 1 and _PROSE.fullmatch(line.strip())):
            return as_line
        return problem

    def _item(
        self, header: Header | ForeignTable, row: list[str], where: str
    ) -> ParsedEntry | Problem:
        reader: Match | ForeignTable
        if isinstance(header, ForeignTable):
            reader, read = header, partial(header.found, where)
        else:
            reader = header.match_for(row)
            read = partial(_found, reader.rows, where, header.scale)
        has_kind = isinstance(header, Header) and header.kind_column is not None
        cells = {}
        try:
            if extra := "".join(row[len(reader.labels) :]).strip():
                raise UserError(
                    f"It has more cells than the header; “{shortened(extra)}” is under no column."
                )
            cells = reader.cells(row)
            if not has_kind and cells[NAME.label].lower().rstrip(":") in _TOTALS:
                raise UserError("It looks like a row of totals.")
            found = read(cells)
        except UserError as error:
            cells = cells or {a: b for a, b in zip(reader.labels, row, strict=False) if a}
            return Problem(where, shortened(cells.get(NAME.label, "")), str(error), cells, read)
        for place in self._unheaded:
            if place < len(row) and row[place].strip():
                self._unused[f"number {place + 1}"] = None
        return found

    def _matches(self, row: list[str]) -> dict[Kind, Match]:
        """How each kind of entry would read a row as its header.

        Empty unless the row could be a header: it has two columns, and a name or all else.
        """
        matches: dict[Kind, Match] = {}
        headers = [cell[:_HEADER_LENGTH] for cell in row]
        words = [bare(each) for each in headers]
        if tuple(label_of(word) for word in words if word) == ABILITIES:  # in a 5e stat block
            return matches
        for rows in self._rows if len(row) > 1 else ():
            labels = [rows.label_for(each) if each else None for each in headers]
            # Beside "Name", a column headed "Monster" is something else; so is "HP" beside "END".
            taken = {label for label in labels if label and bare(label) in words} - rows.lists
            labels = [
                None if label in taken and bare(label) != word else label
                for label, word in zip(labels, words, strict=True)
            ]
            match = Match(rows, labels)
            is_named = NAME.label in labels or match.missing == [NAME.label]
            if is_named and len({labels[n] for n in match.usual}) >= 2:
                matches[rows.kind] = match
        return matches

    def _header(self, matches: dict[Kind, Match], grid: CellGrid, index: int) -> Header:
        number, row = grid.rows[index]
        body = _body(grid, index)
        whole = {kind: match for kind, match in matches.items() if not match.missing}
        column = next((n for n, cell in enumerate(row) if bare(cell) == bare(KIND)), None)
        said = {bare(cells[column]) for cells in body if column is not None and cells[column:]}
        named = [match for match in whole.values() if match.rows.words & said]
        if self._kind in matches and (self._kind in whole or not whole):
            usual = matches[self._kind]
        elif named:
            usual = named[0]
        else:
            usual = self._likeliest(list(matches.values()), grid, index)
        if usual.missing:
            raise UserError(
                f"The header in row {number} has no {listed(usual.missing, 'or')} column, which "
                f"{self._game.title} {usual.rows.kind.plural} need."
            )
        column = column if named else None
        self._note_columns(
            row, [KIND if n == column else each for n, each in enumerate(usual.labels)]
        )
        return Header({} if usual.rows.kind is self._kind else whole, usual, column)

    def _likeliest(self, matches: list[Match], grid: CellGrid, index: int) -> Match:
        """The best match: by its columns, then by its header, title, sheet and file."""
        telling = set().union(*(match.usual for match in matches))
        fits = [(not each.missing, sum(bool(each.labels[n]) for n in telling)) for each in matches]
        tied = [match for match, fit in zip(matches, fits, strict=True) if fit == max(fits)]
        above = [" ".join(row) for _, row in grid.rows[max(0, index - 2) : index + 1]]
        for text in (*reversed([*grid.caption, *above]), grid.title, self._parsed.source):
            words = set(_WORD.findall(fold(text)))
            hinted = [match for match in tied if match.rows.words & words]
            tied = hinted if len(hinted) == 1 else tied
        if len(tied) == 1 or tied[0].missing or index + 1 == len(grid.rows):
            return tied[0]
        kinds = [match.rows.kind for match in tied]
        choices = listed((kind.plural for kind in kinds), "or")
        raise KindNeededError(f"Its columns could be those of {choices}.", kinds)

    def _note_columns(self, row: list[str], labels: Sequence[str | None]) -> None:
        """Takes note of a new table's columns that will not be read."""
        self._parsed.has_table = True
        unread = [place for place, label in enumerate(labels) if not label]
        self._unheaded = [place for place in unread if not row[place].strip()]
        headers = (f"“{shortened(row[place])}”" for place in unread if row[place].strip())
        self._unused |= dict.fromkeys(headers)

    def _remark_on_unused(self) -> None:
        names = list(self._unused)
        if len(names) > _MOST_NAMED:
            names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED:,} more"]
        remark = f"Columns not used: {listed(names)}."
        if names and remark not in self._parsed.remarks:
            self._parsed.remarks.append(remark)
        self._unused.clear()


def _body(grid: CellGrid, index: int) -> list[list[str]]:
    """The first rows under a header."""
    return [cells for _, cells in grid.rows[index + 1 : index + SAMPLE_ROWS]]


def _found(rows: Rows, where: str, scale: Scale | None, cells: Cells) -> ParsedEntry:
    doubts: list[str] = []
    entry = rows.entry(cells, doubts)
    fields = rows.fields_in_more(cells)
    return ParsedEntry(entry, where, doubts=doubts, scale=scale, labels=cells.keys(), fields=fields)
