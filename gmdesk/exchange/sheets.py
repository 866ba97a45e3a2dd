"""Finding the entries in a grid of cells: its header, the kind that it holds, and its rows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from gmdesk.core.cells import bare, is_nothing
from gmdesk.core.errors import UserError
from gmdesk.core.library import Library
from gmdesk.core.names import fold, listed
from gmdesk.core.reading import Cells
from gmdesk.core.records import Kind
from gmdesk.exchange.guard import unguarded
from gmdesk.exchange.haul import (
    SHEET_KINDS,
    Found,
    Haul,
    KindNeededError,
    Problem,
    Progress,
    shortened,
    watched,
)
from gmdesk.exchange.prose import Prose
from gmdesk.exchange.rows import NAME, Rows

KIND = "Kind"  # the label of the column that says what each row is
ROWS_ABOVE_HEADER = 50
_HEADER_LENGTH = 60
_PROSE = re.compile(r"#.*|.*[.:!?]", re.S)  # a comment or a sentence, on a line with no cells
_RULE = re.compile(r"[-:=| ]*|```\w*")  # Markdown's, under a header or around a table
_TOTALS = ("total", "totals", "sum", "average")
_WORD = re.compile(r"[^\W\d_]+")

Row = tuple[int, list[str]]  # its number in the file, and its cells


@dataclass(frozen=True)
class Grid:
    rows: Sequence[Row]  # those with anything in them
    title: str = ""  # of its sheet, in a workbook of several
    delimiter: str = " "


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
        if extra := "".join(row[len(self.labels) :]).strip():
            raise UserError(
                f"It has more cells than the header; “{shortened(extra)}” is under no column."
            )
        return cells


@dataclass(frozen=True)
class Header:
    matches: dict[Kind, Match]
    usual: Match  # for rows that do not name their kind
    kind_column: int | None

    def match_for(self, row: list[str]) -> Match:
        if self.kind_column is None or self.kind_column >= len(row):
            return self.usual
        word = bare(row[self.kind_column])
        return next((each for each in self.matches.values() if word in each.rows.words), self.usual)


class Sheets:
    def __init__(self, library: Library, haul: Haul, kind: Kind | None, prose: Prose) -> None:
        self._haul, self._kind, self._prose = haul, kind, prose
        self._game = library.game
        kinds = [each for each in SHEET_KINDS if each in self._game.catalogs]
        self._rows = [Rows(library, each) for each in kinds]

    def header_index(self, rows: Sequence[Row]) -> int | None:
        """The first row near the top that has all the columns that some kind of entry needs."""
        for index, (_, row) in enumerate(rows[:ROWS_ABOVE_HEADER]):
            if any(not match.missing for match in self._matches(row).values()):
                return index
        return None

    def explain_no_header(self, grid: Grid) -> None:
        """If a row near the top is nearly a header, raises an error that says what it lacks."""
        for index, (_, row) in enumerate(grid.rows[:ROWS_ABOVE_HEADER]):
            if matches := self._matches(row):
                self._header(matches, grid, index)

    def read(self, grid: Grid, progress: Progress) -> None:
        """A later header starts another table. A row that is a stat line is read as one."""
        start, before = self.header_index(grid.rows), len(self._haul.items)
        header: Header | None = None
        for index, (number, row) in enumerate(watched(grid.rows, "Reading", progress)):
            where = f"sheet {grid.title}, row {number}" if grid.title else f"row {number}"
            item = self._item(header, row, where) if header else None
            if not isinstance(item, Found):
                if start is not None and index >= start and (matches := self._matches(row)):
                    header = self._next_header(matches, grid, index, where, is_first=index == start)
                    continue
                item = self._other_row(grid, index, where, item)
            if item is not None:
                self._haul.items.append(item)
        if start is None and len(self._haul.items) == before:
            self.explain_no_header(grid)

    def _next_header(
        self, matches: dict[Kind, Match], grid: Grid, index: int, where: str, is_first: bool
    ) -> Header | None:
        try:
            return self._header(matches, grid, index)
        except UserError as error:
            if is_first or isinstance(error, KindNeededError):
                raise
            self._haul.items.append(Problem(where, "", f"{error} Its rows were not read."))
            return None

    def _other_row(
        self, grid: Grid, index: int, where: str, problem: Problem | None
    ) -> Found | Problem | None:
        """A row that the table cannot take may be a stat line, a comment, prose or a title."""
        row = grid.rows[index][1]
        line = grid.delimiter.join(row).strip(grid.delimiter)
        if _RULE.fullmatch(line):
            return None
        as_line = self._prose.item(line, where)
        is_alone = sum(bool(cell.strip()) for cell in row) == 1
        if problem is None or isinstance(as_line, Found):
            return as_line
        is_title = any(self._matches(cells) for _, cells in grid.rows[index + 1 : index + 2])
        if (is_alone and is_title) or (len(row) == 1 and _PROSE.fullmatch(line.strip())):
            return as_line
        return problem

    def _item(self, header: Header, row: list[str], where: str) -> Found | Problem:
        match, cells = header.match_for(row), {}
        try:
            cells = match.cells(row)
            if header.kind_column is None and cells[NAME.label].lower().rstrip(":") in _TOTALS:
                raise UserError("It looks like a row of totals.")
            return _found(match.rows, where, cells)
        except UserError as error:
            cells = cells or {a: b for a, b in zip(match.labels, row, strict=False) if a}
            name, reread = shortened(cells.get(NAME.label, "")), partial(_found, match.rows, where)
            return Problem(where, name, str(error), cells, reread)

    def _matches(self, row: list[str]) -> dict[Kind, Match]:
        """Empty unless the row could be a header: it has two columns, and a name or all else."""
        matches = {}
        headers = [cell[:_HEADER_LENGTH] for cell in row]
        words = [bare(each) for each in headers]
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

    def _header(self, matches: dict[Kind, Match], grid: Grid, index: int) -> Header:
        number, row = grid.rows[index]
        body = [cells for _, cells in grid.rows[index + 1 : index + ROWS_ABOVE_HEADER]]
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
        self._haul.has_table = True
        column = column if named else None
        self._remark_on_unused(usual, row, body, column)
        return Header({} if usual.rows.kind is self._kind else whole, usual, column)

    def _likeliest(self, matches: list[Match], grid: Grid, index: int) -> Match:
        """By its columns; then by the words of its header, title, sheet and file."""
        telling = set().union(*(match.usual for match in matches))
        fits = [(not each.missing, sum(bool(each.labels[n]) for n in telling)) for each in matches]
        tied = [match for match, fit in zip(matches, fits, strict=True) if fit == max(fits)]
        above = [" ".join(row) for _, row in grid.rows[max(0, index - 2) : index + 1]]
        for text in (*reversed(above), grid.title, self._haul.source):
            words = set(_WORD.findall(fold(text)))
            hinted = [match for match in tied if match.rows.words & words]
            tied = hinted if len(hinted) == 1 else tied
        if len(tied) == 1 or tied[0].missing or index + 1 == len(grid.rows):
            return tied[0]
        kinds = [match.rows.kind for match in tied]
        choices = listed((kind.plural for kind in kinds), "or")
        raise KindNeededError(f"Its columns could be those of {choices}.", kinds)

    def _remark_on_unused(
        self, match: Match, row: list[str], body: list[list[str]], kind_column: int | None
    ) -> None:
        unused = [
            f"“{shortened(cell)}”" if cell.strip() else f"number {n + 1}"
            for n, (cell, label) in enumerate(zip(row, match.labels, strict=True))
            if not label and n != kind_column
            if cell.strip() or any(cells[n:] and cells[n].strip() for cells in body)
        ]
        remark = f"Columns not used: {listed(unused[:20])}."
        if unused and remark not in self._haul.remarks:
            self._haul.remarks.append(remark)


def _found(rows: Rows, where: str, cells: Cells) -> Found:
    doubts: list[str] = []
    return Found(rows.entry(cells, doubts), where, doubts=doubts)
