"""Finds the random tables in a text or in a grid of cells. Nothing here needs a campaign."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest

import msgspec

from gmdesk.core import limits
from gmdesk.core.errors import UserError
from gmdesk.core.records.tables import RandomTable
from gmdesk.core.rulebook.table_rows import (
    NUMBERED_LINE,
    RANGE,
    dice_for,
    dice_problem,
    read_rows,
    totals_of,
)
from gmdesk.core.text.markdown_rules import table_cells
from gmdesk.core.text.markup import FRONT_MATTER, with_plain_links
from gmdesk.core.text.rolls import DICE_IN_TEXT

Cells = Sequence[Sequence[str]]
_HEADING = re.compile(r" {0,3}#{1,6}\s+(.*)")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_BULLET = re.compile(r"\s*[-*+\u2022]\s+(.*)")
_LINE_BREAK = re.compile(r"<br\s*/?>", re.I)
_DICE_ASIDE = re.compile(rf"[(\[]?(?:roll (?:a |on )?|dice: ?)?{DICE_IN_TEXT.pattern}[)\]]?", re.I)
_ROLL_HEADERS = {"roll", "rolls", "die", "dice", "die roll", "dice roll", "d"}
_HIGH_HEADERS = {"high", "max", "to"}
_VAGUE_HEADERS = {"", "result", "results", "text", "entry", "outcome", "value"}
# A column under one of these says more about the one before it, and is no table of its own.
_DETAIL_HEADERS = {"description", "effect", "effects", "detail", "details", "note", "notes"}
_COUNT_HEADERS = {"number", "no", "count", "quantity", "qty", "amount", "number appearing", "#"}
_MOST_CELLS = 500_000
_LONGEST_TITLE, _CAPTION_WORDS = 80, 8


@dataclass(frozen=True, slots=True)
class FoundTable:
    """A table, and the lines that it stands on, counted from 0 and without `end`."""

    table: RandomTable
    start: int = 0
    end: int = 0
    problem: str = ""  # why it cannot be read; then it has only a name


@dataclass(frozen=True, slots=True)
class _Column:
    """One table's part of a grid or of a list."""

    header: str
    dice: str
    cells: list[tuple[str, str]]  # each row's range and text


def tables_in_text(text: str, name: str = "Table", needs_dice: bool = True) -> list[FoundTable]:
    """The random tables in Markdown or in numbered lines, each under a name of its own.

    `name` is for one that has no heading. With `needs_dice`, a grid or a list counts only if its
    header or the line above names dice, as suits a text that holds other things too.
    """
    front = FRONT_MATTER.match(text)
    lines = [line.rstrip() for line in re.split(r"\r\n|\r|\n", _CONTROL.sub("", text))]
    number = front[0].count("\n") if front else 0
    heading = above = dice = ""
    blocks: list[tuple[str, list[_Column], int, int]] = []
    while number < len(lines):
        start, line = number, lines[number]
        number, columns = _block_at(lines, start, dice, needs_dice)
        if columns:
            is_caption = len(above) <= _LONGEST_TITLE and not above.endswith((".", "!", "?"))
            is_order = heading and above.lower().startswith("roll ")
            title = (_title(above) if is_caption and not is_order else "") or _title(heading)
            blocks.append((title, columns, start, number))
            above = dice = ""
        elif line.strip() and not _is_dashes(line):
            found = _HEADING.fullmatch(line)
            above = found[1] if found else line.strip()
            heading = above if found else heading
            dice = _dice_asked_for(above)
    under_title = Counter(title for title, columns, *_ in blocks for _ in columns)
    return with_distinct_names(
        [
            replace(_found(column, title, name, under_title[title] == 1), start=start, end=end)
            for title, columns, start, end in blocks
            for column in columns
        ]
    )


def tables_in_grid(cells: Cells, name: str) -> list[FoundTable]:
    """The tables of a spreadsheet. A row of one cell above a wider one is a title."""
    rows = [[_CONTROL.sub("", cell) for cell in row] for row in cells if "".join(row).strip()]
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    starts = [0] if rows else []
    for place in range(1, len(rows) - 1):
        is_title = filled[place] == 1 and filled[place + 1] > 1 and _is_header(rows[place + 1])
        if is_title or (_is_header(rows[place]) and starts[-1] != place - 1):
            starts.append(place)
    found = []
    for start, end in pairwise([*starts, len(rows)]):
        has_title = end - start > 1 and filled[start] == 1 and filled[start + 1] > 1
        title = "".join(rows[start]) if has_title else ""
        columns = _columns(rows[start + has_title : end], _dice_in(title), needs_dice=False)
        found += [_found(each, _title(title), name, len(columns) == 1) for each in columns]
    return with_distinct_names(found)


def starts_a_table(row: Sequence[str], needs_dice: bool) -> bool:
    """Whether a grid's first row is a header that names dice, or else may be a numbered row."""
    is_numbered = len(row) > 1 and bool(RANGE.fullmatch(row[0].strip()))
    return _is_header(row) or (is_numbered and not needs_dice)


def with_distinct_names(found: Sequence[FoundTable]) -> list[FoundTable]:
    """The tables, with a number after each name that has come before."""
    taken, numbers, named = set[str](), Counter[str](), []
    for each in found:
        name = stem = each.table.name
        while name.lower() in taken:
            numbers[stem] += 1
            name = f"{stem} {numbers[stem] + 1}"
        taken.add(name.lower())
        named.append(replace(each, table=msgspec.structs.replace(each.table, name=name)))
    return named


def _found(column: _Column, title: str, fallback: str, is_alone: bool) -> FoundTable:
    """A column as a table. It takes the title if it has that to itself, and else its header."""
    header = "" if column.header.lower() in _VAGUE_HEADERS else column.header
    name = ((title or header) if is_alone else (header or title)) or fallback
    name = name[: limits.NAME_LENGTH - 8]
    try:
        rows = read_rows(column.cells, column.dice)
    except UserError as error:
        return FoundTable(RandomTable(name=name), problem=str(error))
    return FoundTable(RandomTable(name=name, dice=column.dice or dice_for(rows), rows=rows))


# Words.


def _plain(text: str) -> str:
    """A heading or a header without its marks."""
    return " ".join(re.sub(r"[*_`\[\]|]|%%", " ", with_plain_links(text)).split())


def _title(text: str) -> str:
    return " ".join(_DICE_ASIDE.sub("", _plain(text)).split()).strip(" :,#-\u2013\u2014")


def _dice_in(text: str) -> str:
    found = DICE_IN_TEXT.search(_plain(text))
    return found[0].lower() if found and not dice_problem(found[0]) else ""


def _dice_asked_for(line: str) -> str:
    """The dice that a line says to roll. Those of a sentence or a stat line are not."""
    is_caption = len(_title(line).split()) <= _CAPTION_WORDS and "," not in line
    return _dice_in(line) if is_caption or re.search(r"\broll", line, re.I) else ""


def _is_roll_header(cell: str) -> bool:
    rest = _title(cell).lower()
    return rest in _ROLL_HEADERS or (not rest and bool(_dice_in(cell)))


def _is_header(row: Sequence[str]) -> bool:
    return _is_roll_header(row[0])


# Lines.


def _block_at(
    lines: Sequence[str], start: int, dice: str, needs_dice: bool
) -> tuple[int, list[_Column]]:
    """The line after the grid or the list that starts here, and the tables in it."""
    end = start + 1
    if lines[start].lstrip("> ").startswith("|") or _is_over_dashes(lines, start):
        while end < len(lines) and "|" in lines[end]:
            end += 1
        typed = (line.lstrip("> ") for line in lines[start:end])
        grid = [table_cells(line) for line in typed if not _is_dashes(line)]
        return end, _columns(grid, dice, needs_dice)
    if needs_dice and not dice:
        return end, []
    end, cells = _list_at(lines, start)
    is_table = len(cells) > 1 and (
        not needs_dice or cells[0][0] or len(cells) == len(totals_of(dice))
    )
    return (end, [_Column("", dice, cells)]) if is_table else (max(end, start + 1), [])


def _is_dashes(line: str) -> bool:
    return not line.strip(" \t|:+=-") and bool(line.strip(" \t|:+"))


def _is_over_dashes(lines: Sequence[str], number: int) -> bool:
    under = "".join(lines[number + 1 : number + 2])
    return "|" in lines[number] and "|" in under and _is_dashes(under)


def _list_at(lines: Sequence[str], start: int) -> tuple[int, list[tuple[str, str]]]:
    """The line after a numbered or bulleted list, and its items. Indented lines run on."""
    cells: list[tuple[str, str]] = []
    end = start
    for number in range(start, len(lines)):
        line = lines[number]
        numbered, bulleted = NUMBERED_LINE.fullmatch(line), _BULLET.fullmatch(line)
        if not line.strip() and cells:
            continue
        is_apart = number > end
        if numbered and not (is_apart and numbered["range"] == cells[0][0]):
            cells.append((numbered["range"], numbered["text"]))
        elif bulleted and not (cells and (cells[0][0] or is_apart)):
            cells.append(("", bulleted[1]))
        elif cells and not numbered and (line[0].isspace() or (line[0].islower() and not is_apart)):
            cells[-1] = (cells[-1][0], f"{cells[-1][1]} {line.strip()}")
        else:
            break
        end = number + 1
    if len({typed for typed, _ in cells}) == 1:  # Markdown lets every item be "1."
        cells = [("", text) for _, text in cells]
    return end, cells


# Grids.


def _columns(grid: Cells, dice: str, needs_dice: bool) -> list[_Column]:
    """The tables of a grid: one for each column of words, under the numbers to its left."""
    rows = [[" ".join(_LINE_BREAK.sub(" ", cell).split()) for cell in row] for row in grid]
    rows = [row for row in rows if any(row)]
    if len(rows) < 2:
        return []
    is_d66 = [_plain(cell) for cell in rows[0][1:]] == list("123456") and len(rows) == 7
    if is_d66:
        return [_Column("", "d66", [("", cell) for row in rows[1:] for cell in row[1:7]])]
    if RANGE.fullmatch(rows[0][0]):
        rows.insert(0, [])
    first = next(filter(None, rows[0]), "")
    if needs_dice and not (dice or _dice_in(first) or _is_roll_header(first)):
        return []
    if len(rows) * max(map(len, rows)) > _MOST_CELLS:
        raise UserError(f"A table's grid has at most {_MOST_CELLS:,} cells.")
    columns = [list(column) for column in zip_longest(*rows, fillvalue="") if any(column)]
    if not _is_numbers(columns[0], columns[0]):  # the dice may stand to the right of the words
        columns.sort(key=lambda column: not _is_roll_header(column[0]))
    numbers = [n for n, column in enumerate(columns) if _is_numbers(column, columns[0])]
    if not numbers:
        return [] if needs_dice else list(_word_columns([], columns, dice))
    found: dict[tuple[str, int], _Column] = {}
    for start, end in pairwise([*numbers, len(columns)]):
        ranges, *others = columns[start:end]
        if others and others[0][0].lower() in _HIGH_HEADERS:
            pairs = zip(ranges, others.pop(0), strict=True)
            ranges = [f"{low}-{high}" if high else low for low, high in pairs]
        if ranges[0] and not others:
            continue
        for place, column in enumerate(_word_columns(ranges, others, _dice_in(ranges[0]) or dice)):
            earlier = found.get((column.header, place))
            if earlier and earlier.cells[0][0] != column.cells[0][0]:  # it goes on side by side
                earlier.cells.extend(column.cells)
            else:
                found[column.header, place + start * len(columns) if earlier else place] = column
    return list(found.values())


def _is_numbers(column: Sequence[str], first: Sequence[str]) -> bool:
    """Whether a column holds the totals of dice. A later one must be headed like the first."""
    header, *cells = column
    if column is first and _is_roll_header(header):
        return True
    is_headed = column is first or header == first[0] or _is_roll_header(header)
    filled = [cell for cell in cells if cell]
    return is_headed and 2 * sum(bool(RANGE.fullmatch(cell)) for cell in filled) > len(filled)


def _word_columns(ranges: Sequence[str], columns: list[list[str]], dice: str) -> Iterator[_Column]:
    merged: list[list[str]] = []
    for header, *cells in columns:
        word = _plain(header).lower().rstrip(".")
        if merged and (word in _DETAIL_HEADERS | _COUNT_HEADERS or not (word or merged[-1][0])):
            pairs = zip(merged[-1][1:], cells, strict=True)
            if word in _COUNT_HEADERS:
                merged[-1][1:] = [f"{count} {words}".strip() for words, count in pairs]
            else:
                merged[-1][1:] = [": ".join(filter(None, pair)) for pair in pairs]
        else:
            merged.append([header, *cells])
    for header, *cells in merged:
        rows = [pair for pair in zip_longest(ranges[1:], cells, fillvalue="") if pair[1]]
        if rows:
            yield _Column(_title(header), dice or _dice_in(header), rows)
