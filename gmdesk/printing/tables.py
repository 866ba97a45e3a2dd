"""Tables, whose cells may hold numbers, boxes or a note's formatted text."""

import re
from collections.abc import Iterable, Sequence

from reportlab.lib.colors import white
from reportlab.platypus import Flowable

from gmdesk.core.blocks import Cell, Gauge, Stat
from gmdesk.printing import shaping
from gmdesk.printing.pen import CENTRE, LEFT, RIGHT, Pen, Run
from gmdesk.printing.rows import PADDING, TableRows
from gmdesk.printing.shapes import marks

RichCell = Cell | list[Run]
_SHORT, _NARROW = 12, 90  # a column within so many characters and points is centred
_MARK = 10
_WORD = re.compile(r"[^\W\d]{2}")  # which "d6" and "1-2" are not
_TALLEST_HEADER = 120  # a taller one is set as a row, which can break and does not repeat
_LONGEST_WORD = 13  # in ems; a longer one may be broken
_TIGHTEST = 0.75  # how far the text may shrink to keep its words whole


def table(
    pen: Pen,
    header: Sequence[str],
    rows: Sequence[Sequence[RichCell]],
    shares: Sequence[float],
    width: float,
    size: float,
) -> Flowable:
    """Draw a table. One with a whole column or row left empty is ruled for a pencil."""
    look = pen.look
    fonts = [pen.display(text, look.headings) for text in header]
    head_size = size - 2 if pen.engraved else size
    cells = [[_runs(pen, cell) for cell in row] for row in rows]
    columns = [[row[index] for row in cells] for index in range(len(header))]
    edges = len(header) * (2 * PADDING + 0.5)
    least = [
        max(_longest_word(pen, [[Run(text, font)]], head_size), _longest_word(pen, column, size))
        for text, font, column in zip(header, fonts, columns, strict=True)
    ]
    squeeze = max(_TIGHTEST, min(1, (width - edges) / (sum(least) or 1)))
    size, head_size = size * squeeze, head_size * squeeze
    least = [each * squeeze + edges / len(header) for each in least]
    widths = _widths(shares or [1] * len(header), least, width)
    inner = [max(size, each - 2 * PADDING) for each in widths]
    from_the_right = _reads_from_the_right(header, columns)
    margin = RIGHT if from_the_right else LEFT
    # With no shares the columns are alike, and so are all centred.
    aligns = [
        CENTRE
        if index and (not shares or (inner[index] < _NARROW and all(map(_is_short, column))))
        else margin
        for index, column in enumerate(columns)
    ]
    colour = pen.accent if pen.engraved else white
    top = [
        pen.text([Run(text, font)], room, head_size, colour, align)
        for text, font, room, align in zip(header, fonts, inner, aligns, strict=True)
    ]
    if max(cell.wrap(width, 0)[1] for cell in top) > _TALLEST_HEADER:
        return table(pen, [""] * len(header), [header, *rows], shares, width, size)
    body = [
        [
            marks(pen, cell, room, _MARK, align)
            if isinstance(cell, Gauge)
            else pen.text(cell, room, size, align=align)
            for cell, room, align in zip(row, inner, aligns, strict=True)
        ]
        for row in cells
    ]
    for_pencil = bool(rows) and any(
        all(cell == "" for cell in line) for line in (*rows, *zip(*rows, strict=True))
    )
    if from_the_right:
        top, body, widths = top[::-1], [row[::-1] for row in body], widths[::-1]
    return TableRows.under(pen, top, body, widths, ruled=for_pencil and bool(shares))


def _reads_from_the_right(
    header: Sequence[str], columns: Sequence[Sequence[list[Run] | Gauge]]
) -> bool:
    """Whether most of a table's headings, or else most of its worded cells, run from the right."""

    def mostly(texts: Iterable[str]) -> bool:
        worded = [text for text in texts if _WORD.search(text)]
        return 2 * sum(map(shaping.reads_from_the_right, worded)) > len(worded)

    cells = (cell for column in columns for cell in column if isinstance(cell, list))
    return mostly(header) or mostly("".join([run.text for run in cell]) for cell in cells)


def _runs(pen: Pen, cell: RichCell) -> list[Run] | Gauge:
    if isinstance(cell, Stat):
        return [Run(cell.value, pen.look.bold)]
    return pen.plain_runs(cell) if isinstance(cell, str) else cell


def _is_short(cell: list[Run] | Gauge) -> bool:
    if isinstance(cell, Gauge):
        return cell.total == 1 and not cell.text
    return sum(len(run.text) for run in cell) <= _SHORT


def _longest_word(pen: Pen, cells: Sequence[list[Run] | Gauge], size: float) -> float:
    runs = (run for cell in cells if isinstance(cell, list) for run in cell)
    words = {(word, run.font) for run in runs for word in run.text.split()}
    widest = max((pen.measure(word, font, size) for word, font in words), default=0)
    return min(widest, _LONGEST_WORD * size)


def _widths(shares: Sequence[float], least: Sequence[float], width: float) -> list[float]:
    """The columns' widths by share. A narrow one takes from the rest to keep its words whole."""
    wanted = [width * share / sum(shares) for share in shares]
    floors = [each * min(1, width / sum(least)) for each in least]
    spare = [max(0, each - floor) for each, floor in zip(wanted, floors, strict=True)]
    kept = (width - sum(floors)) / (sum(spare) or 1)
    return [floor + each * kept for floor, each in zip(floors, spare, strict=True)]
