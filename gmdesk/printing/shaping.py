"""Hebrew, Arabic and Thai on paper.

python-bidi orders a line, HarfBuzz shapes its words, and BudouX finds where Thai words end.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate, groupby, pairwise
from operator import attrgetter
from typing import Any, NamedTuple
from unicodedata import bidirectional

import budoux
import uharfbuzz
from bidi import algorithm
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfgen.canvas import Canvas

from gmdesk.core.rulebook.content import resource

_PRIVATE_USE = 0xE000  # reportlab draws characters, so a glyph that is none is given one from here
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
# Between a Thai vowel that leads and its letter, or between a letter and what follows or marks it.
_THAI_SYLLABLE = re.compile("[\u0e40-\u0e44].|.[\u0e30-\u0e3a\u0e45-\u0e4e]")
_THAI = re.compile("[\u0e00-\u0e7f]{2,}")


class Glyph(NamedTuple):
    """One shape of a word. Its lengths are in ems."""

    character: str  # that stands for it in its font
    place: int  # in the text, of the first character that it draws
    advance: float
    right: float
    up: float


class Placed(NamedTuple):
    """One character of a line, in the order in which they stand from the left."""

    place: int  # in the text
    character: str  # mirrored, if it is a bracket that runs from the right
    from_the_right: bool


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and _RIGHT_TO_LEFT.search(text) is not None


def reads_from_the_right(paragraph: str) -> bool:
    """Whether its first letter is of a script that runs from the right."""
    return has_right_to_left(paragraph) and algorithm.get_base_level(paragraph) == 1


def can_break(text: str, place: int) -> bool:
    """Whether a line may end before this character: a Thai vowel stays with its letter."""
    return _THAI_SYLLABLE.match(text, place - 1) is None


def thai_word_starts(text: str) -> Iterator[int]:
    """Where each word but the first begins in the stretches of Thai, which has no spaces."""
    for stretch in _THAI.finditer(text):
        words = _thai_parser().parse(stretch[0])
        yield from (stretch.start() + end for end in accumulate(map(len, words[:-1])))


@cache
def _thai_parser() -> budoux.Parser:
    return budoux.load_default_thai_parser()


def from_the_right(text: str) -> str:
    """A short text as it stands in a paragraph that runs from the right: "1." as ".1"."""
    return "".join([each.character for each in left_to_right(text, from_the_right=True)])


def left_to_right(line: str, from_the_right: bool) -> Iterator[Placed]:
    """A line's characters as they stand, in a paragraph of that direction.

    These are the steps of python-bidi's `get_display`, which does not say where each came from.
    """
    storage = algorithm.get_empty_storage()
    storage["base_level"], storage["base_dir"] = (1, "R") if from_the_right else (0, "L")
    algorithm.get_embedding_levels(line, storage)
    for place, each in enumerate(storage["chars"]):
        each["place"] = place
    algorithm.explicit_embed_and_overrides(storage)
    algorithm.resolve_weak_types(storage)
    algorithm.resolve_neutral_types(storage, False)
    algorithm.resolve_implicit_levels(storage, False)
    algorithm.reorder_resolved_levels(storage, False)
    algorithm.apply_mirroring(storage, False)
    return (Placed(each["place"], each["ch"], each["level"] % 2 == 1) for each in storage["chars"])


@lru_cache(maxsize=4096)
def glyphs(text: str, font: str) -> list[Glyph]:
    """The shapes of a text of one script and direction, from the left."""
    shaper, buffer = _shaper(font), uharfbuzz.Buffer()
    buffer.add_codepoints([ord(each) for each in text])
    buffer.guess_segment_properties()
    if not any(bidirectional(each) in ("R", "AL") for each in text):  # Thai, or Arabic digits
        buffer.direction = "ltr"
    uharfbuzz.shape(shaper, buffer)
    em = shaper.face.upem
    return [
        Glyph(
            _character_for(font, info.codepoint),
            info.cluster,
            at.x_advance / em,
            at.x_offset / em,
            at.y_offset / em,
        )
        for info, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True)
    ]


def advances(text: str, font: str) -> list[float]:
    """The width of each character in ems, as it is shaped among its neighbours."""
    widths = [0.0] * len(text)
    for glyph in glyphs(text, font):
        widths[glyph.place] += glyph.advance
    return widths


def draw_shaped(canvas: Canvas, x: float, y: float, text: str, font: str, size: float) -> None:
    """Draw a text glyph by glyph. The PDF keeps what was typed too, to be found and copied."""
    starts = sorted({glyph.place for glyph in glyphs(text, font)})
    ends = dict(pairwise([*starts, len(text)]))
    for start, cluster in groupby(glyphs(text, font), attrgetter("place")):
        typed = text[start : ends[start]].encode("utf-16-be").hex()
        canvas.addLiteral(f"/Span <</ActualText <FEFF{typed}>>> BDC")
        shapes = canvas.beginText()
        shapes.setFont(font, size)
        placed = []
        for glyph in cluster:
            placed.append((glyph, x + size * glyph.right, y + size * glyph.up))
            x += size * glyph.advance
        # The letter comes before its marks, since a reader of PDFs takes the line from the first.
        for glyph, left, baseline in sorted(placed, key=lambda each: not each[0].advance):
            shapes.setTextOrigin(left, baseline)
            shapes.textOut(glyph.character)
        canvas.drawText(shapes)
        canvas.addLiteral("EMC")


@cache
def _shaper(font: str) -> Any:
    return uharfbuzz.Font(uharfbuzz.Face(resource("fonts", f"{font}.ttf").read_bytes()))


def _character_for(font: str, glyph: int) -> str:
    loaded: Any = pdfmetrics.getFont(font)
    face = loaded.face
    if glyph in face.glyphToChar:
        return chr(face.glyphToChar[glyph][0])
    code = _PRIVATE_USE + glyph
    face.charToGlyph[code] = glyph
    face.charWidths[code] = face.hmetrics[glyph][0] * 1000 / face.unitsPerEm
    return chr(code)
