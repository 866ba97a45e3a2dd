"""The cells of a workbook, or of a text with separators."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from gmdesk.core.errors import UserError
from gmdesk.exchange.jobs import OPENING, Job
from gmdesk.exchange.parsed import (
    MOST_BYTES,
    MOST_ENTRIES,
    TOO_LARGE,
    TOO_MANY,
    shortened,
)
from gmdesk.exchange.sheets import SAMPLE_ROWS, CellGrid, Row

DELIMITERS = [",", ";", "\t", "|"]
SAMPLE_LENGTH = 8_000
_MOST_CELLS = 20_000_000  # of a sheet, the empty ones between others included
_MOST_ROWS = 1_048_576  # as many as a sheet can have
# What a quoted cell says has no bearing on the file's separator.
_WORDS = re.compile(r'(?<![^,;\t|\r\n ])"(?:[^"]|"")*+"?|\0')
ZIP = b"PK\x03\x04"


def delimiter_of(sample: str) -> str:
    from clevercsv import Detector

    dialect = Detector().detect(_WORDS.sub("x", sample), delimiters=DELIMITERS)
    return (dialect and dialect.delimiter) or ","


def csv_rows(text: str, delimiter: str, first_number: int = 1) -> Iterator[Row]:
    csv.field_size_limit(MOST_BYTES + 2)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    return ((n, row) for n, row in enumerate(reader, start=first_number) if "".join(row).strip())


def limited_rows(rows: Iterator[Row]) -> Job[list[Row]]:
    kept = []
    for row in rows:
        kept.append(row)
        yield OPENING
        if len(kept) > MOST_ENTRIES + SAMPLE_ROWS + 1:
            raise UserError(TOO_MANY)
    return kept


def workbook_grids(content: bytes) -> Job[list[CellGrid]]:
    from openpyxl import load_workbook

    try:
        parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
        if sum(part.file_size for part in parts) > MOST_BYTES:
            raise UserError(TOO_LARGE.replace("It is", "Unpacked, it is"))
        with warnings.catch_warnings(action="ignore"):  # about styles and the like
            book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            grids = []
            for sheet in book.worksheets:
                rows = yield from limited_rows(_sheet_rows(sheet))
                title = shortened(sheet.title) if len(book.worksheets) > 1 else ""
                grids.append(CellGrid(_squared(rows), title))
            return grids
    except UserError:
        raise
    except Exception as error:  # a damaged workbook can raise nearly anything
        raise UserError("It is not an XLSX workbook, or it is damaged.") from error


def _squared(rows: list[Row]) -> list[Row]:
    """Pad the rows to one width.

    A workbook stores a header only as far as its last word, but its sheet is wider.
    """
    width = max((len(row) for _, row in rows), default=0)
    for _, row in rows[:SAMPLE_ROWS]:
        row += [""] * (width - len(row))
    return rows


def _sheet_rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs write wrong ones
    cells = 0
    for number, values in enumerate(sheet.iter_rows(values_only=True), start=1):
        if number > _MOST_ROWS:
            raise UserError(TOO_MANY)
        row = ["" if value is None else str(value) for value in values]
        cells += len(row)
        if cells > _MOST_CELLS:
            raise UserError(
                f"A sheet spans more than {_MOST_CELLS:,} cells, the most that is read."
            )
        if "".join(row).strip():
            yield number, row
