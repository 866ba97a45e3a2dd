"""Keeping a CSV file's cells text in a spreadsheet, by an apostrophe that import takes off."""

import re

_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,8}")
# The start of a formula, or all of what would become a number, a date, a time or a truth value.
_NOT_TEXT = re.compile(
    r"[\s']*(?:[=+\-@\uff1d\uff0b\uff0d\uff20]|\.?[0-9][-+0-9.,/:e% ]*\Z|(?:true|false)\Z)"
    r"|'*[\t\r]",
    re.I,
)


def is_number(text: str) -> bool:
    return bool(_WHOLE_NUMBER.fullmatch(text))


def guarded(text: str) -> str:
    return f"'{text}" if _NOT_TEXT.match(text) and not is_number(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text[:1] == "'" and _NOT_TEXT.match(text) else text
