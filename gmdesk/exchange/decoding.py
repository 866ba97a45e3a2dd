"""A file's bytes as text. Unicode shows itself; an older code page has to be guessed or named."""

import re
from collections.abc import Mapping

from gmdesk.core.errors import UserError
from gmdesk.exchange.haul import MOST_BYTES, shortened

WESTERN = "cp1252"
CODE_PAGES = {
    WESTERN: "Western",
    "mac-roman": "Mac Roman",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp932": "Japanese",
    "gb18030": "Chinese",
    "cp949": "Korean",
}
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Runs of plain words. They would outvote the few that tell one code page from another.
_PLAIN = re.compile(rb'(?:^|[\s,;|"])(?:[!#-+\--:<-{}~]*+(?:[\s,;|"]++|\Z))*+')
_WESTERN_ODDS = 4  # another code page must be this much likelier before the GM is asked
_MOST_RIVALS = 3
_SHOWN = 24  # characters of a word


class EncodingNeededError(UserError):
    """`spellings` has a word of the file in each likely code page, the likeliest first."""

    def __init__(self, message: str, spellings: Mapping[str, str]) -> None:
        super().__init__(message)
        self.spellings = spellings


def encoding_of(content: bytes) -> str:
    import chardet

    telling = content if b"\0" in content else _PLAIN.sub(b" ", content).strip()
    guesses = chardet.detect_all(
        telling,
        ignore_threshold=True,
        max_bytes=MOST_BYTES,
        include_encodings=(*_UNICODE, *CODE_PAGES),
        compat_names=False,
    )
    odds = {each["encoding"]: each["confidence"] for each in guesses if each["encoding"]}
    if not odds:
        raise UserError("It is not text, JSON or an XLSX workbook.")
    if (likeliest := next(iter(odds))) in _UNICODE:
        return likeliest
    western = telling.decode(WESTERN, "replace")
    rivals = [n for n in odds if n in CODE_PAGES and telling.decode(n, "replace") != western]
    best_western = max((odds[name] for name in odds if name not in rivals), default=0)
    if not rivals or odds[rivals[0]] < best_western * _WESTERN_ODDS:
        return WESTERN
    word = max(telling[: _SHOWN * 50].split(), key=lambda each: sum(byte > 127 for byte in each))
    offered = [*rivals[:_MOST_RIVALS], WESTERN]
    spellings = {name: shortened(word.decode(name, "replace"), _SHOWN) for name in offered}
    possible = {name: spelt for name, spelt in spellings.items() if "\ufffd" not in spelt}
    raise EncodingNeededError("It does not say how its letters are encoded.", possible or spellings)


def decoded(content: bytes, encoding: str) -> str:
    try:
        return content.decode(encoding)
    except LookupError:
        raise UserError(f"“{encoding}” is not a text encoding.") from None
    except UnicodeError as error:
        raise UserError(f"Its text is damaged, or is not {encoding}; save it as UTF-8.") from error
