"""Sets text in a game's type.

reportlab's Paragraph is not used: it reads its text as markup, and measures all of itself again
at every page break. Here text is only ever text, and each line is measured once.
"""

from bisect import bisect
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, groupby
from operator import attrgetter
from typing import NamedTuple

from reportlab.lib.colors import Color, HexColor, black, linearlyInterpolatedColor, white
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from gmdesk.core.pictures import Pictures
from gmdesk.core.rulebook.pages import Look
from gmdesk.core.text.markdown import Spans, read_plain
from gmdesk.core.text.markup import TextLink
from gmdesk.printing import fonts, shaping
from gmdesk.printing.flow import Sketch, Stack

INK, GREY, FAINT = black, HexColor("#555555"), HexColor("#a8a8a8")
_BEHIND_A_SECRET = HexColor("#dedede")
LEADING = 1.24
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_UNSPACED = "\u2e80"  # from here on, scripts break between any two characters
START = -1.0  # the side on which a paragraph's own script starts


class Run(NamedTuple):
    text: str
    font: str
    struck: bool = False
    secret: bool = False


class Pen:
    """One document's look and pictures, and the characters that it could not draw."""

    def __init__(self, look: Look, pictures: Pictures) -> None:
        self.look, self.pictures = look, pictures
        self.accent = HexColor(look.accent)
        self.tint: Color = linearlyInterpolatedColor(white, self.accent, 0, 1, 0.09)
        self.engraved = look.style == "engraved"
        self.missing: set[str] = set()

    def display(self, text: str, font: str) -> str:
        """The font for a heading: the bold one, if the display font lacks its alphabet."""
        return font if fonts.characters(font).issuperset(text) else self.look.bold

    def runs(self, spans: Spans, font: str = "") -> list[Run]:
        """The spans in this document's fonts. A link is its words, in bold."""
        found = []
        for span in spans:
            styles, own = span.styles, font or self.look.body
            if "bold" in styles or "tag" in styles or isinstance(span.target, TextLink):
                own = self.look.bold
            elif "italic" in styles or "quiet" in styles:
                own = self.look.italic
            found.append(Run(span.text, own, "struck" in styles, "secret" in styles))
        return found

    def plain_runs(self, text: str, font: str = "") -> list[Run]:
        """The runs of a text whose only marks are links and secrets."""
        return self.runs(read_plain(text), font)

    def measure(self, text: str, font: str, size: float) -> float:
        return size * _ems(self._drawable(Run(text, font)))

    def fitted(self, text: str, font: str, size: float, width: float) -> float:
        """The size, reduced if need be so that one line fits the width."""
        return size * min(1, width / max(1, self.measure(text, font, size)))

    def write(
        self,
        canvas: Canvas,
        x: float,
        y: float,
        text: str,
        font: str,
        size: float,
        colour: Color = INK,
        align: float = LEFT,
    ) -> None:
        """Draw one line of text on a baseline."""
        runs = _as_they_stand(self._drawable(Run(text, font)), shaping.reads_from_the_right(text))
        _write(canvas, x - align * size * _ems(runs), y, runs, size, colour)

    def text(
        self,
        runs: Sequence[Run],
        width: float,
        size: float,
        colour: Color = INK,
        align: float = LEFT,
    ) -> Flowable:
        """Wrapped text that can break across pages. Its line breaks are kept."""
        typed: list[list[Run]] = [[]]
        for run in runs:
            first, *rest = [
                self._drawable(Run(line, run.font, run.struck, run.secret))
                for line in run.text.split("\n")
            ]
            typed[-1] += first
            typed += rest

        from_the_right = shaping.reads_from_the_right("".join([run.text for run in runs]))
        if align == START:
            align = RIGHT if from_the_right else LEFT

        def flowable(as_typed: list[Run]) -> Flowable:
            line = _as_they_stand(as_typed, from_the_right)
            x = align and align * (width - size * _ems(line))
            return Sketch(
                width,
                size * LEADING,
                lambda canvas: _write(canvas, x, 0.3 * size, line, size, colour),
            )

        lines = [flowable(line) for each in typed for line in _wrapped(each, width / size)]
        return lines[0] if len(lines) == 1 else Stack(width, lines)

    def _drawable(self, run: Run) -> list[Run]:
        pieces = fonts.pieces(fonts.printable(run.text), run.font, self.missing)
        return [Run(text, font, run.struck, run.secret) for font, text in pieces if text]


@lru_cache(maxsize=8192)
def _width(text: str, font: str) -> float:
    if fonts.is_shaped(font):
        return sum(shaping.advances(text, font))
    return float(stringWidth(text, font, 1))


def _widths(run: Run) -> list[float]:
    """The width of each of its characters."""
    if fonts.is_shaped(run.font):
        return shaping.advances(run.text, run.font)
    return [_width(each, run.font) for each in run.text]


def _ems(runs: Sequence[Run]) -> float:
    return sum([_width(run.text, run.font) for run in runs])


def _wrapped(runs: list[Run], ems: float) -> Iterator[list[Run]]:
    """Break text into lines between words, and a word longer than a line wherever it must."""
    if _ems(runs) <= ems:
        yield runs
        return
    text = "".join(run.text for run in runs)
    ends = list(accumulate(len(run.text) for run in runs))
    edges = [0, *accumulate([each for run in runs for each in _widths(run)])]
    start, thai_words = 0, [0, *shaping.thai_word_starts(text)]
    while start < len(text):
        end = max(start + 1, bisect(edges, edges[start] + ems) - 1)
        if end < len(text) and text[end] < _UNSPACED:
            word = max(text.rfind(" ", start + 1, end + 1), thai_words[bisect(thai_words, end) - 1])
            end = word if word > start else end
        while start + 1 < end < len(text) and not shaping.can_break(text, end):
            end -= 1
        line = []
        for index in range(bisect(ends, start), bisect(ends, end - 1) + 1):
            run = runs[index]
            part = text[max(start, ends[index] - len(run.text)) : min(end, ends[index])]
            line.append(Run(part, run.font, run.struck, run.secret))
        yield line
        start = end + (text[end : end + 1] == " ")


def _as_they_stand(line: list[Run], from_the_right: bool) -> list[Run]:
    """A line's runs from the left. A run that is to be shaped keeps its letters as typed."""
    text = "".join([run.text for run in line])
    if not (from_the_right or shaping.has_right_to_left(text)):
        return line
    owners = [run for run in line for _ in run.text]
    partings = list(accumulate(each == "\N{ZERO WIDTH NON-JOINER}" for each in text))

    def stretch(each: shaping.Placed) -> tuple[Run, bool, int]:
        """What the characters that are shaped together have in common."""
        return owners[each.place], each.from_the_right, partings[each.place]

    runs = []
    for (run, _, _), group in groupby(shaping.left_to_right(text, from_the_right), stretch):
        characters = list(group)
        if fonts.is_shaped(run.font):
            characters.sort()
        runs.append(run._replace(text="".join([each.character for each in characters])))
    return runs


def _write(canvas: Canvas, x: float, y: float, runs: list[Run], size: float, colour: Color) -> None:
    if not runs:
        return
    if any(run.struck or run.secret for run in runs):
        _decorate(canvas, x, y, runs, size, colour)
    if any(fonts.is_shaped(run.font) for run in runs):
        _write_shaped(canvas, x, y, runs, size, colour)
        return
    line = canvas.beginText(x, y)
    line.setFillColor(colour)
    for font, same in groupby(runs, attrgetter("font")):
        line.setFont(font, size)
        line.textOut("".join([run.text for run in same]))
    canvas.drawText(line)


def _write_shaped(
    canvas: Canvas, x: float, y: float, runs: list[Run], size: float, colour: Color
) -> None:
    canvas.setFillColor(colour)
    for run in runs:
        if fonts.is_shaped(run.font):
            shaping.draw_shaped(canvas, x, y, run.text, run.font, size)
        else:
            _write(canvas, x, y, [Run(run.text, run.font)], size, colour)
        x += size * _width(run.text, run.font)


def _decorate(
    canvas: Canvas, x: float, y: float, runs: list[Run], size: float, colour: Color
) -> None:
    """Shade a line's secrets, and strike out what is struck."""
    for run in runs:
        width = size * _width(run.text, run.font)
        if run.secret:
            canvas.setFillColor(_BEHIND_A_SECRET)
            canvas.rect(x, y - 0.3 * size, width, size * LEADING, stroke=0, fill=1)
        if run.struck:
            canvas.setStrokeColor(colour)
            canvas.setLineWidth(0.05 * size)
            canvas.line(x, y + 0.27 * size, x + width, y + 0.27 * size)
        x += width
