"""A table's rows as numbered lines, and how well they fit its dice."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby

from gmdesk.core import limits
from gmdesk.core.engine.dice import D66
from gmdesk.core.engine.dice_text import DiceSum, read_dice
from gmdesk.core.errors import UserError
from gmdesk.core.records.tables import RandomTable, TableRow
from gmdesk.core.text.wording import at_most, listed

_D66_FACES = frozenset(10 * tens + units for tens in range(1, 7) for units in range(1, 7))
_USUAL_SIDES = (4, 6, 8, 10, 12, 20)
_MOST_NAMED = 6
# "7", "01-05", "1 to 3", "1,2", "11+" or "3 or less", perhaps in bold.
_RANGE = (
    r"[*_]{0,3}(?P<low>[0-9]{1,4})"
    r"(?:(?: ?(?:[-\u2010-\u2014\u2212]{1,2}|\.\.) ?| to |(?:, ?[0-9]{1,3}){0,8}?, ?)"
    r"(?P<high>[0-9]{1,4})|(?P<upward>\+| or (?:more|higher))|(?P<downward> or (?:less|lower)))?"
    r"[.):]?[*_]{0,3}[.):]?"
)
RANGE = re.compile(_RANGE)
NUMBERED_LINE = re.compile(
    rf"\s*(?:[-*+] )?(?P<range>{_RANGE})(?:\s+[-\u2013\u2014|:=])?(?:\s+|$|(?<=[.):])(?=[^\W\d]))"
    r"(?P<text>.*)"
)


def read_rows(cells: Iterable[tuple[str, str]], dice: str = "") -> tuple[TableRow, ...]:
    """Rows from (range, text) pairs. One without a range takes the next total of the dice."""
    totals = sorted(totals_of(dice)) if dice and not dice_problem(dice) else []
    following = dict(zip([0, *totals], totals, strict=False))
    rows: list[TableRow] = []
    for typed, text in cells:
        last = rows[-1].high if rows else 0
        low = high = following.get(last, last + 1)
        if found := RANGE.fullmatch(typed):
            low = _total(found["low"], last)
            high = _total(found["high"], low or 1) if found["high"] else low
            if found["upward"]:
                high = max([low, *totals[-1:]])
            if found["downward"]:
                low = min([low, *totals[:1]])
        if (typed and not found) or not low <= high <= limits.AMOUNT:
            raise UserError(f"“{typed[:20]}” is not a number, or a range such as 1-3.")
        if len(text) > limits.LINE_LENGTH:
            raise UserError(f"A row is at most {limits.LINE_LENGTH:,} characters.")
        if len(rows) == limits.TABLE_ROWS:
            raise UserError(f"A table has at most {limits.TABLE_ROWS:,} rows.")
        rows.append(TableRow(low, high, text))
    return tuple(rows)


def _total(digits: str, after: int) -> int:
    """A number as dice show it: late in a table, 0 is a d10's ten and 00 a hundred."""
    return int(digits) or (10 ** len(digits) if after and len(digits) < 4 else 0)


def rows_from_lines(text: str, dice: str = "") -> tuple[TableRow, ...]:
    """Rows as the GM types them, one to a line. Unless the first has a number, none needs one."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    numbered = [NUMBERED_LINE.fullmatch(line) for line in lines]
    is_numbered = bool(lines) and numbered[0] is not None
    cells = (
        (found["range"], found["text"]) if found and is_numbered else ("", line)
        for line, found in zip(lines, numbered, strict=True)
    )
    return read_rows(cells, dice)


def range_text(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}-{high}"


def rows_as_lines(rows: Iterable[TableRow]) -> str:
    return "\n".join(f"{range_text(row.low, row.high)}. {row.text}" for row in rows)


def dice_for(rows: Sequence[TableRow]) -> str:
    """The dice that these rows seem to be written for."""
    if not rows:
        return RandomTable().dice
    least, most = min(row.low for row in rows), max(row.high for row in rows)
    ends = {end for row in rows for end in (row.low, row.high)}
    if most == D66 and ends <= _D66_FACES and least == 11:
        return "d66"
    if 2 <= least <= 4 and most % least == 0 and most // least in _USUAL_SIDES:
        return f"{least}d{most // least}"
    if least == 0:
        return f"d{most + 1}-1"
    return "d100" if most == D66 else f"d{most}"  # no die of 66 sides can be written


def dice_problem(dice: str) -> str:
    """Why these cannot be a table's dice, if they cannot."""
    try:
        return "" if read_dice(dice).dice else "A table needs dice, such as d20, 2d6 or d66."
    except UserError as error:
        return str(error)


@lru_cache(maxsize=64)
def totals_of(dice: str) -> frozenset[int]:
    """Every total that the dice can show."""
    found: DiceSum = read_dice(dice)
    totals = 1  # bit n is set if the dice so far can show n more than their least
    least = 0
    for count, sides in found.dice:
        faces = _D66_FACES if sides == D66 else range(1, sides + 1)
        signed = [face if count > 0 else -face for face in faces]
        lowest = min(signed)
        for _ in range(abs(count)):
            before, totals = totals, 0
            for face in signed:
                totals |= before << (face - lowest)
            least += lowest
    bits = enumerate(reversed(f"{totals:b}"))
    return frozenset((least + n) * found.times + found.bonus for n, bit in bits if bit == "1")


def row_problems(table: RandomTable) -> list[str]:
    """The gaps and the overlaps of a table whose dice can be read."""
    totals = sorted(total for total in totals_of(table.dice) if total <= limits.AMOUNT)
    starts = Counter(row.low for row in table.rows)
    stops = Counter(row.high + 1 for row in table.rows)
    covering, open_rows = Counter[int](), 0  # how many rows each total has
    for total in range(max(stops, default=0)):
        open_rows += starts[total] - stops[total]
        covering[total] = open_rows
    problems = []
    if gaps := _runs(totals, {total for total in totals if not covering[total]}):
        problems.append(f"Gap: no row for {gaps}, so that is rolled again")
    if overlaps := _runs(totals, {total for total in totals if covering[total] > 1}):
        problems.append(f"Overlap: more than one row for {overlaps}, so the first counts")
    beyond = (
        row for row in table.rows if totals and (row.low > totals[-1] or row.high < totals[0])
    )
    if unreached := [range_text(row.low, row.high) for row in beyond]:
        problems.append(f"{table.dice} never shows {listed(at_most(_MOST_NAMED, unreached), 'or')}")
    return problems


def _runs(totals: Sequence[int], chosen: set[int]) -> str:
    """The chosen ones among the totals, as ranges: "3, 7-9 and 12"."""
    runs = [list(run) for is_chosen, run in groupby(totals, chosen.__contains__) if is_chosen]
    return listed(at_most(_MOST_NAMED, [range_text(run[0], run[-1]) for run in runs]))
