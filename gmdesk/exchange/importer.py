"""From a file or pasted text to the entries in it."""

import io
import re
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path

from gmdesk.campaign.campaign import SUFFIX, Campaign
from gmdesk.core.errors import UserError
from gmdesk.core.game import AnyGame, CampaignView
from gmdesk.core.records.kinds import Kind
from gmdesk.core.text.wording import listed
from gmdesk.exchange.adventures import add_adventure, is_adventure
from gmdesk.exchange.documents import Documents
from gmdesk.exchange.embedded_pictures import take_in
from gmdesk.exchange.export import records_of
from gmdesk.exchange.foreign.formats import strings_in, without_html, yaml_documents
from gmdesk.exchange.grids import (
    DELIMITERS,
    SAMPLE_LENGTH,
    ZIP,
    csv_rows,
    delimiter_of,
    limited_rows,
    workbook_grids,
)
from gmdesk.exchange.jobs import Job, gc_paused, result_of
from gmdesk.exchange.parsed import (
    MOST_ENTRIES,
    TOO_MANY,
    KindNeededError,
    ParsedEntry,
    ParsedFile,
    Problem,
    line_of,
    shortened,
)
from gmdesk.exchange.prose import ProseReader
from gmdesk.exchange.readers import READERS
from gmdesk.exchange.scales import Scale
from gmdesk.exchange.sheets import SAMPLE_ROWS, CellGrid, Sheets
from gmdesk.exchange.source import PASTED, Reader, Source

_JSON = re.compile(r'\s*(?:\[\s*[{\]]|\{\s*["}])')
_YAML_LIST = re.compile(r"\s*(?:---\s+)?(?:\w+:\s+)?- name: ", re.I)
_YAML_PART = re.compile(
    r"^```(?:statblock|ya?ml)[ \t]*\r?\n(?P<fenced>(?:(?!```).*\n)*+)```"
    r"|\A---[ \t]*\r?\n(?P<front>(?:(?!---).*\n)*+)---",
    re.M,
)
_DELIMITER = re.compile(r"[,;\t|]")
_ACCENTED = re.compile(r"[A-Za-z]{0,20}[^\x00-\x7f]\w{0,20}")
_MOST_ACCENTED = 20
_END = "\uffff"


class Importer:
    """Reads a source into entries and other records.

    `kind`, `encoding` and `scale` settle what a file does not say for itself.
    """

    def __init__(
        self,
        campaign: CampaignView,
        games: Mapping[str, AnyGame],
        kind: Kind | None = None,
        encoding: str = "",
        scale: Scale | None = None,
    ) -> None:
        self._campaign, self._games, self._kind = campaign, games, kind
        self._encoding, self._scale = encoding, scale

    def read(self, given: Path | str) -> ParsedFile:
        return result_of(self.reading(given))

    def reading(self, given: Path | str) -> Job[ParsedFile]:
        """Read a file, a folder or pasted text. An error's sentence starts with its name."""
        source = Source(given, self._campaign, self._encoding)
        parsed = ParsedFile(source.name)
        try:
            with gc_paused():
                yield from self._read_source(source, parsed)
        except UserError as error:
            error.args = (f"{source.path or PASTED.capitalize()}: {error}",)
            raise
        if source.embedded:
            parsed.remarks += take_in(source.embedded, self._campaign.pictures)
        if source.code_page:
            words = islice(_ACCENTED.finditer(source.text), _MOST_ACCENTED)
            parsed.code_page, parsed.accented_words = source.code_page, [word[0] for word in words]
        kinds = dict.fromkeys(found.record.kind for found in parsed.found) if self._kind else {}
        if self._kind and kinds and self._kind not in kinds:
            held = listed(kind.plural for kind in kinds)
            parsed.remarks.append(f"It holds {held}, not {self._kind.plural}.")
        return parsed

    def _read_source(self, source: Source, parsed: ParsedFile) -> Job[None]:
        if source.path and source.suffix == SUFFIX:
            self._read_campaign(source.path, parsed)
        elif reader := self._reader_of(source):
            yield from reader.read(source, parsed) or ()
        elif source.content.startswith(ZIP):
            yield from self._read_workbook(source.content, parsed)
        else:
            yield from self._read_entries(source, parsed)
        if not parsed.items and not parsed.state:
            neither = "It has no stat lines or stat blocks, and no table of stats."
            raise UserError("Its table has no rows." if parsed.has_table else neither)

    def _reader_of(self, source: Source) -> Reader | None:
        """The source's reader: None for a list of entries, and for gmdesk's own JSON."""
        if source.is_folder and self._kind not in (None, Kind.NOTE):
            raise UserError("It is a folder, which can only come in as notes.")
        readers = [each for each in READERS if self._kind in (None, each.kind)]
        if known := next((each for each in readers if each.recognises(source)), None):
            return known
        return readers[-1] if readers and self._kind and source.suffix != ".json" else None

    def _read_campaign(self, path: Path, parsed: ParsedFile) -> None:
        """Read the GM's own entries from another campaign's file, which is left as it is."""
        game = self._campaign.game
        with Campaign.open(path, self._games, read_only=True) as other:
            if other.game.key != game.key:
                raise UserError(f"It is for {other.game.title}, and this campaign is {game.title}.")
            entries = [each for kind in game.catalogs for each in records_of(other, kind, own=True)]
            self._campaign.pictures.take_from(other.pictures, entries)
        if not entries:
            raise UserError("It has no entries but the built-in ones.")
        parsed.items += [
            ParsedEntry(entry, f"{entry.kind} {number}", fields=entry.__struct_fields__)
            for number, entry in enumerate(entries, start=1)
        ]

    def _read_entries(self, source: Source, parsed: ParsedFile) -> Job[None]:
        """Read JSON, YAML, or text with any YAML and HTML that stands in it."""
        text = source.text
        if not text.strip():
            raise UserError("It is empty.")
        documents = Documents(self._campaign, self._games, parsed, self._kind, self._scale)
        if _JSON.match(text):
            yield from documents.read(text)
            return
        is_yaml = source.suffix in (".yml", ".yaml") or _YAML_LIST.match(text)
        if is_yaml and (values := yaml_documents(text)):
            if not (yield from documents.read_objects(values)):
                yield from self._read_text("\n".join(strings_in(values)), parsed)
            return
        text = without_html(text)
        pieces, end, number = [], 0, 1
        may_have_yaml = "```" in text or text.startswith("---")
        for part in _YAML_PART.finditer(text) if may_have_yaml else ():
            number += text.count("\n", end, part.start())
            values = yaml_documents(part["fenced"] or part["front"] or "")
            is_read = yield from documents.read_objects(values, source.title, f"line {number}")
            pieces += [text[end : part.start()], "\n" * part[0].count("\n") if is_read else part[0]]
            end, number = part.end(), number + part[0].count("\n")
        yield from self._read_text("".join(pieces) + text[end:], parsed)
        if is_yaml and not parsed.items:
            raise UserError("It is not valid YAML, or it is nested too deeply.")
        if pieces:
            parsed.items.sort(key=line_of)
        if self._kind is Kind.ADVENTURE or (not self._kind and is_adventure(source, text, parsed)):
            yield from add_adventure(source, text, parsed)

    def _read_text(self, text: str, parsed: ParsedFile) -> Job[None]:
        prose, sheets = self._readers(parsed)
        lines = io.StringIO(text, newline="").readlines()
        start = 0
        for first, end, delimiter in _tables(lines, sheets):
            yield from prose.read("".join(lines[start:first]), parsed, first_number=start + 1)
            above = [line for line in lines[max(start, first - 4) : first] if line.strip()]
            table = "".join(lines[first:end])
            rows = csv_rows(f"{table}\n{_END}", delimiter, first_number=first + 1)
            *body, (number, last) = yield from limited_rows(rows)
            try:
                yield from sheets.read(CellGrid(body, delimiter=delimiter, caption=above[-2:]))
            except UserError as error:
                if isinstance(error, KindNeededError) or len(table) == len(text):
                    raise
                parsed.items.append(
                    Problem(f"row {first + 1}", "", f"{error} Its rows were not read.")
                )
            if last != [_END]:
                cause = "A quotation mark is never closed, so the rest of the table was not read."
                parsed.items.append(
                    Problem(f"row {number}", shortened(last[0].rstrip(_END)), cause)
                )
            start = end
        yield from prose.read("".join(lines[start:]), parsed, first_number=start + 1)
        if not parsed.items and not parsed.has_table:
            sample = text[:SAMPLE_LENGTH]
            sheets.explain_no_header(CellGrid(list(csv_rows(sample, delimiter_of(sample)))))
        _check_count(parsed)

    def _readers(self, parsed: ParsedFile) -> tuple[ProseReader, Sheets]:
        prose = ProseReader(self._campaign, self._games, self._scale)
        return prose, Sheets(self._campaign, parsed, prose, self._kind, self._scale)

    def _read_workbook(self, content: bytes, parsed: ParsedFile) -> Job[None]:
        _, sheets = self._readers(parsed)
        grids = yield from workbook_grids(content)
        for grid in grids:
            before = len(parsed.items)
            try:
                yield from sheets.read(grid)
            except UserError as error:
                if isinstance(error, KindNeededError) or not grid.title:
                    raise
                parsed.items.append(Problem(f"sheet {grid.title}", "", str(error)))
            if grid.title and len(parsed.items) == before:
                parsed.remarks.append(f"The sheet “{grid.title}” has no entries.")
            _check_count(parsed)


def _tables(lines: list[str], sheets: Sheets) -> Iterator[tuple[int, int, str]]:
    """Each table's first line, the line after its last, and its separator.

    A Markdown table ends with its bars. Any other runs to the end of the text.
    """
    sample = "".join(lines[:SAMPLE_ROWS])[:SAMPLE_LENGTH]
    tops = {each: list(csv_rows(sample, each)) for each in DELIMITERS}
    headers = {each: sheets.header_index(top) for each, top in tops.items()}
    if any(index is not None for index in headers.values()):  # else the slow sniffer need not load
        usual = delimiter_of(sample)
        index = headers[usual]
        if index is not None and (usual != "|" or tops[usual][index][1][0].strip()):
            yield 0, len(lines), usual
            return
    number = 0
    while number < len(lines):
        line, end = lines[number], number + 1
        if not _DELIMITER.search(line):
            number = end
            continue
        delimiter = max(DELIMITERS, key=line.count)
        cells = line[:SAMPLE_LENGTH].split(delimiter)
        is_markdown = line.lstrip().startswith("|")
        if sheets.could_be_header(cells) if is_markdown else sheets.is_header(cells):
            while end < len(lines) and (not is_markdown or lines[end].lstrip().startswith("|")):
                end += 1
            yield number, end, delimiter
        number = end


def _check_count(parsed: ParsedFile) -> None:
    if len(parsed.items) > MOST_ENTRIES:
        raise UserError(TOO_MANY)
