"""Reads random tables from Markdown, numbered lines or a spreadsheet."""

import re

from gmdesk.core.errors import UserError
from gmdesk.core.records.kinds import Kind
from gmdesk.core.text.markup import FRONT_MATTER
from gmdesk.core.text.rolls import DICE_IN_TEXT
from gmdesk.exchange.grids import (
    SAMPLE_LENGTH,
    ZIP,
    csv_rows,
    delimiter_of,
    limited_rows,
    workbook_grids,
)
from gmdesk.exchange.jobs import Job, result_of
from gmdesk.exchange.parsed import MOST_ENTRIES, TOO_MANY, ParsedEntry, ParsedFile, Problem
from gmdesk.exchange.sheets import CellGrid
from gmdesk.exchange.source import Reader, Source
from gmdesk.exchange.table_finding import (
    FoundTable,
    starts_a_table,
    tables_in_grid,
    tables_in_text,
    with_distinct_names,
)

_SPREADSHEETS = (".csv", ".tsv", ".xlsx")
_TEXTS = ("", ".md", ".markdown", ".txt")
_STATS = re.compile(r"\b(?:HD|AC|CR|DC|Hit Dice|Strength)\b", re.I)
_LONGEST_UNASKED = 200_000  # bytes that are searched for tables without being told to


def _read(source: Source, parsed: ParsedFile) -> Job[None]:
    found = yield from _tables(source, needs_dice=False)
    if not found:
        raise UserError("It has no random table: no numbered lines, and no rows under a header.")
    if len(found) > MOST_ENTRIES:
        raise UserError(TOO_MANY)
    for each in found:
        where = f"line {each.start + 1}" if each.end else "table"
        if each.problem:
            parsed.items.append(Problem(where, each.table.name, each.problem))
        else:
            parsed.items.append(ParsedEntry(each.table, where, fields=("dice", "rows")))


def _tables(source: Source, needs_dice: bool) -> Job[list[FoundTable]]:
    is_spreadsheet = source.suffix in _SPREADSHEETS
    if not is_spreadsheet:
        lines = [line for line in source.text.splitlines() if line.strip()]
        is_spreadsheet = bool(lines) and all("\t" in line.strip(" ") for line in lines[:2])
    if not is_spreadsheet and (found := tables_in_text(source.text, source.title, needs_dice)):
        return found
    is_sure = is_spreadsheet and not needs_dice
    grids = yield from _grids(source)
    return with_distinct_names(
        [
            table
            for grid in grids
            if is_sure or (grid.rows and starts_a_table(grid.rows[0][1], needs_dice))
            for table in tables_in_grid([row for _, row in grid.rows], grid.title or source.title)
        ]
    )


def _grids(source: Source) -> Job[list[CellGrid]]:
    if source.content.startswith(ZIP):
        return (yield from workbook_grids(source.content))
    rows = yield from limited_rows(csv_rows(source.text, delimiter_of(source.text[:SAMPLE_LENGTH])))
    return [CellGrid(rows)]


def _holds_only_tables(source: Source) -> bool:
    """Whether it is plainly random tables, and neither an adventure nor a list of entries."""
    if source.is_folder or source.suffix not in (*_TEXTS, ".csv", ".tsv"):
        return False
    if len(source.content) > _LONGEST_UNASKED or b"\0" in source.content:
        return False
    if _STATS.search(source.text) or not DICE_IN_TEXT.search(source.text):
        return False
    found = result_of(_tables(source, needs_dice=True))
    if not found or len({each.start for each in found}) < len(found):  # several columns of words
        return False
    body = FRONT_MATTER.sub("", source.text).splitlines()
    lines = [line for line in body if line.strip() and not line.startswith("#")]
    in_tables = sum(each.end - each.start for each in found)
    return not in_tables or len(lines) - in_tables <= len(found)


TABLES = Reader(Kind.TABLE, _read, _holds_only_tables)
