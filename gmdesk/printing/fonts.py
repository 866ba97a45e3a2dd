"""The embedded fonts. reportlab drops a glyph that a font lacks, so each is looked up here."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import Any

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from gmdesk.core.rulebook.content import resource

FALLBACKS = ("Inter-Regular", "WenQuanYiMicroHei", "NotoEmoji-Regular")
STAND_IN = "\N{WHITE SQUARE}"
# The fonts of scripts whose letters change shape or place beside each other, with their letters.
_SHAPED = {
    "NotoSansHebrew": re.compile("[\u0590-\u05ff\ufb1d-\ufb4f]"),
    "NotoNaskhArabic": re.compile("[\u0600-\u08ff\u200c\ufb50-\ufdff\ufe70-\ufefc]"),
    "NotoSansThaiLooped": re.compile("[\u0e00-\u0e7f]"),
}
# U+200C stays before an Arabic letter, where it keeps two letters from joining.
_INVISIBLE = re.compile(
    "[\u00ad\u200b\u200d-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]"
    "|\u200c(?![\u0600-\u06ff])"
)
_SPACES = re.compile(r"[^\S\N{NO-BREAK SPACE}]+")
_ASTRAL = re.compile(r"<([0-9A-F]{5,6})>")


class _Font(TTFont):
    def addObjects(self, doc: Any) -> None:
        """Embed the font, mending reportlab's map from glyphs to text past U+FFFF (emoji)."""
        super().addObjects(doc)
        for key, stream in doc.idToObject.items():
            if key.startswith("toUnicodeCMap:"):
                stream.content = _ASTRAL.sub(
                    lambda code: f"<{chr(int(code[1], 16)).encode('utf-16-be').hex()}>",
                    stream.content,
                )


@cache
def characters(font: str) -> frozenset[str]:
    """What a font can draw. The first call loads it."""
    loaded: Any = _Font(font, str(resource("fonts", f"{font}.ttf")), asciiReadable=False)
    pdfmetrics.registerFont(loaded)
    return frozenset(chr(code) for code, glyph in loaded.face.charToGlyph.items() if glyph and code)


def is_shaped(font: str) -> bool:
    return font.partition("-")[0] in _SHAPED


def printable(text: str) -> str:
    """The text with accents composed, each run of spaces as one, and no invisible marks."""
    if not text.isascii():
        text = _INVISIBLE.sub("", unicodedata.normalize("NFC", text))
    return _SPACES.sub(" ", text)


def pieces(text: str, font: str, missing: set[str]) -> Iterator[tuple[str, str]]:
    """The text as (font, part). Characters that no font has are added to `missing`."""
    if characters(font).issuperset(text):
        yield font, text
        return

    weight = "Bold" if font.endswith("Bold") else "Regular"

    def font_for(character: str) -> str | None:
        own = (f"{name}-{weight}" for name, letters in _SHAPED.items() if letters.match(character))
        choices = (*own, font, *FALLBACKS)
        return next((each for each in choices if character in characters(each)), None)

    for found, group in groupby(text, font_for):
        part = "".join(group)
        if found is None:
            missing.update(part)
        yield (found, part) if found else (FALLBACKS[0], STAND_IN * len(part))
