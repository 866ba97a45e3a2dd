"""Names as people type them: folded for search, sorted naturally, and matched forgivingly."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Protocol, TypeVar

from gmdesk.core.errors import UserError
from gmdesk.core.text.wording import at_most, listed


class Named(Protocol):
    @property
    def name(self) -> str: ...


RecordT = TypeVar("RecordT", bound=Named)

# Letters with strokes and ligatures have no decomposed form.
_PLAIN = str.maketrans(
    dict.fromkeys("'\u2019\u2018\u02bc`\u00b4", "")
    | dict.fromkeys(map(chr, range(0x300, 0x370)), "")
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "æ": "ae", "œ": "oe", "þ": "th", "\u0131": "i"}
)
_NUMBER = re.compile(r"\d+")
_WORD = re.compile(r"[^\s,()/-]+")
_PLURALS = (("ves", "f"), ("ies", "y"), ("men", "man"), ("es", ""), ("s", ""))
_NEAR_ENOUGH, _A_SLIP = 70, 80


def fold(text: str) -> str:
    """Text without case, accents or apostrophes."""
    if text.isascii():
        return text.lower().replace("'", "").replace("`", "")
    return unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN)).translate(_PLAIN)


def name_key(name: str) -> str:
    """The key under which two spellings of a name count as the same."""
    return fold(name).strip()


def holds(text: str, folded_words: Iterable[str]) -> bool:
    folded = fold(text)
    return all(word in folded for word in folded_words)


def natural_key(text: str) -> str:
    """A key that sorts "Orc 2" before "Orc 10"."""
    return _NUMBER.sub(lambda number: number[0].zfill(12), fold(text))


def nearest(typed: str, names: Iterable[str], only_slips: bool = False) -> str | None:
    """The name most like a mistyped one, if any is near. A slip is a letter or two."""
    from rapidfuzz import fuzz, process

    scorer, cutoff = (fuzz.ratio, _A_SLIP) if only_slips else (fuzz.WRatio, _NEAR_ENOUGH)
    found = process.extractOne(
        typed, list(names), scorer=scorer, processor=fold, score_cutoff=cutoff
    )
    return found[0] if found else None


def _spellings(typed: str) -> list[list[str]]:
    """Its words, then the same with the last as each singular that it might have."""
    words = _WORD.findall(fold(typed)) or [""]
    return [words] + [
        [*words[:-1], words[-1].removesuffix(plural) + singular]
        for plural, singular in _PLURALS
        if words[-1].endswith(plural) and len(words[-1]) > len(plural) + 1
    ]


def keys_like(typed: str, keys: Iterable[str]) -> set[str]:
    """A quick sieve: it keeps every name's key that `find_named` could take the words for."""
    found, every = set(), list(keys)
    for spelling in _spellings(typed):
        holding = every
        for word in spelling:
            holding = [key for key in holding if word in key]
        found.update(holding)
    return found


def is_called(name: str, typed: str) -> bool:
    """Whether what was typed is this whole name, or its plural."""
    return words_key(name) in words_keys_meant(typed)


def words_key(name: str) -> str:
    """A name's words, folded, without the marks between them."""
    return " ".join(_WORD.findall(fold(name)))


def words_keys_meant(typed: str) -> list[str]:
    """The `words_key` of each whole name that what was typed may be, or be the plural of."""
    return [" ".join(words) for words in _spellings(typed) if words != [""]]


def find_named(typed: str, records: Iterable[RecordT], whole: bool = False) -> RecordT | None:
    """The record meant by a whole name, a plural or, unless `whole`, its words' starts."""
    spellings = _spellings(typed)
    if spellings == [[""]]:
        return None
    names = [(record, _WORD.findall(fold(record.name))) for record in records]
    for fits in (list.__eq__,) if whole else (list.__eq__, _has_words, _has_word_starts):
        for spelling in spellings:
            found = [record for record, name in names if fits(name, spelling)]
            if len(found) == 1 or (found and fits is list.__eq__):
                return found[-1]
            if found:
                choices = at_most(4, [record.name for record in found])
                raise UserError(f"“{typed}” could be {listed(choices, 'or')}.")
    return None


def _has_words(name: list[str], words: list[str]) -> bool:
    return all(word in name for word in words)


def _has_word_starts(name: list[str], starts: list[str]) -> bool:
    return all(any(word.startswith(start) for word in name) for start in starts)
