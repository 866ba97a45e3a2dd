"""From a file or pasted text to the entries in it."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from gmdesk.core.errors import UserError
from gmdesk.core.game import Game
from gmdesk.core.library import Library
from gmdesk.core.names import listed
from gmdesk.core.records import Kind
from gmdesk.exchange.decoding import decoded, encoding_of
from gmdesk.exchange.documents import Documents
from gmdesk.exchange.haul import (
    MOST_BYTES,
    MOST_ENTRIES,
    TOO_LARGE,
    TOO_MANY,
    Haul,
    KindNeededError,
    Problem,
    Progress,
    shortened,
    unwatched,
    without_sweeps,
)
from gmdesk.exchange.prose import Prose
from gmdesk.exchange.sheets import ROWS_ABOVE_HEADER, Grid, Row, Sheets

PASTED = "the pasted text"
_DELIMITERS = [",", ";", "\t", "|"]
_SAMPLE_LENGTH = 8_000
_MOST_COLUMNS = 500
_MOST_ROWS = 1_048_576  # as many as a sheet can have
_JSON = re.compile(r'\s*(?:\[\s*[{\]]|\{\s*["}])')
# What a quoted cell says has no bearing on the file's separator.
_WORDS = re.compile(r'(?<![^,;\t|\r\n ])"(?:[^"]|"")*+"?|\0')
_ZIP = b"PK\x03\x04"
_END = "\uffff"


class Importer:
    """`kind` and `encoding` settle what a file does not say for itself."""

    def __init__(
        self,
        library: Library,
        games: Mapping[str, Game],
        kind: Kind | None = None,
        progress: Progress = unwatched,
        encoding: str = "",
    ) -> None:
        self._library, self._games, self._kind, self._progress = library, games, kind, progress
        self._encoding = encoding

    @without_sweeps()
    def read(self, source: Path | str) -> Haul:
        """A file, or pasted text. An error's sentence starts with its name."""
        haul = Haul(source.name if isinstance(source, Path) else PASTED)
        name = source if isinstance(source, Path) else PASTED.capitalize()
        try:
            content = _bytes_of(source) if isinstance(source, Path) else source
            if len(content) > MOST_BYTES:
                raise UserError(TOO_LARGE)
            if isinstance(content, str):
                self._read_text(content, haul)
            elif content.startswith(_ZIP):
                self._read_workbook(content, haul)
            else:
                haul.encoding = self._encoding or encoding_of(content)
                self._read_text(decoded(content, haul.encoding), haul)
        except UserError as error:
            error.args = (f"{name}: {error}",)
            raise
        if not haul.items and not haul.state:
            title = self._library.game.title
            neither = f"It has no stat lines, and no table with {title}'s columns."
            raise UserError(f"{name}: {'Its table has no rows.' if haul.has_table else neither}")
        kinds = dict.fromkeys(found.record.kind for found in haul.found) if self._kind else {}
        if self._kind and kinds and self._kind not in kinds:
            held = listed(kind.plural for kind in kinds)
            haul.remarks.append(f"It holds {held}, not {self._kind.plural}.")
        return haul

    def _read_text(self, typed: str, haul: Haul) -> None:
        text = typed.removeprefix("\ufeff").encode(errors="replace").decode()
        if not text.strip():
            raise UserError("It is empty.")
        if _JSON.match(text):
            Documents(self._library, self._games, haul, self._kind).read(text, self._progress)
            return
        prose = Prose(self._library, self._games)
        sheets = Sheets(self._library, haul, self._kind, prose)
        sample = text[:_SAMPLE_LENGTH]
        delimiter = _delimiter(sample)
        top = Grid(list(_rows(sample, delimiter)))
        if sheets.header_index(top.rows) is None:
            prose.read(text, haul, self._progress)
            if not haul.items:
                sheets.explain_no_header(top)
            return
        *rows, (number, last) = _limited(_rows(f"{text}\n{_END}", delimiter), self._progress)
        sheets.read(Grid(rows, delimiter=delimiter), self._progress)
        if last != [_END]:
            cause = "A quotation mark is never closed, so nothing from here on could be read."
            haul.items.append(Problem(f"row {number}", shortened(last[0].rstrip(_END)), cause))
        _check_count(haul)

    def _read_workbook(self, content: bytes, haul: Haul) -> None:
        sheets = Sheets(self._library, haul, self._kind, Prose(self._library, self._games))
        for grid in _grids(content, self._progress):
            before = len(haul.items)
            try:
                sheets.read(grid, self._progress)
            except UserError as error:
                if isinstance(error, KindNeededError) or not grid.title:
                    raise
                haul.items.append(Problem(f"sheet {grid.title}", "", str(error)))
            if grid.title and len(haul.items) == before:
                haul.remarks.append(f"The sheet “{grid.title}” has no entries.")
            _check_count(haul)


def _bytes_of(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise UserError(f"It could not be opened ({error.strerror}).") from error


def _delimiter(sample: str) -> str:
    from clevercsv import Detector

    dialect = Detector().detect(_WORDS.sub("x", sample), delimiters=_DELIMITERS)
    return (dialect and dialect.delimiter) or ","


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    csv.field_size_limit(MOST_BYTES + 2)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    return ((n, row) for n, row in enumerate(reader, start=1) if "".join(row).strip())


def _limited(rows: Iterator[Row], progress: Progress) -> list[Row]:
    kept = []
    for row in rows:
        kept.append(row)
        progress("Opening", 0, 0)
        if len(kept) > MOST_ENTRIES + ROWS_ABOVE_HEADER + 1:
            raise UserError(TOO_MANY)
    return kept


def _check_count(haul: Haul) -> None:
    if len(haul.items) > MOST_ENTRIES:
        raise UserError(TOO_MANY)


def _grids(content: bytes, progress: Progress) -> list[Grid]:
    from openpyxl import load_workbook

    try:
        parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
        if sum(part.file_size for part in parts) > MOST_BYTES:
            raise UserError(TOO_LARGE.replace("It is", "Unpacked, it is"))
        with warnings.catch_warnings(action="ignore"):  # about styles and the like
            book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            several = len(book.worksheets) > 1
            return [
                Grid(
                    _squared(_limited(_sheet_rows(sheet), progress)),
                    shortened(sheet.title) * several,
                )
                for sheet in book.worksheets
            ]
    except UserError:
        raise
    except Exception as error:  # a damaged workbook can raise nearly anything
        raise UserError("It is not an XLSX workbook, or it is damaged.") from error


def _squared(rows: list[Row]) -> list[Row]:
    """A workbook stores a header only as far as its last word, but its sheet is wider."""
    width = max((len(row) for _, row in rows), default=0)
    for _, row in rows[:ROWS_ABOVE_HEADER]:
        row += [""] * (width - len(row))
    return rows


def _sheet_rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs write wrong ones
    for number, values in enumerate(sheet.iter_rows(values_only=True), start=1):
        if number > _MOST_ROWS:
            raise UserError(TOO_MANY)
        row = ["" if value is None else str(value) for value in values[:_MOST_COLUMNS]]
        if "".join(row).strip():
            yield number, row
