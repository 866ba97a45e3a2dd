"""Values as people type them into a spreadsheet's cell or a line of stats."""

import re
from collections.abc import Iterable
from typing import Any

from msgspec import inspect

from gmdesk.core.errors import UserError
from gmdesk.core.records.fields import FieldType, expectation
from gmdesk.core.text.names import fold

# One character for one, so that a place in the plain text is the same place in the typed one.
_PLAIN = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
    | dict.fromkeys("\u00a0\u2007\u2009\u202f\t", " ")
    | {"\u00d7": "x", "\u2019": "'", "\u2018": "'", "\u201c": '"', "\u201d": '"'}
)
# "2.0" is 2, but "2.000" could be 2,000. A rank may be written "6+".
_NUMBER = re.compile(r"(?:dc ?)?([+-]?) ?([0-9]{1,9})(?:[.,]0{0,2})?\+?")
_NOT_A_WORD = re.compile(r"[\W_]+")
_BRACKETS = re.compile(r"([^(]*)\((.*)\)", re.S)
_LIST_MARK = re.compile(r"[,;|\n]")
_CHOICE_MARK = re.compile(r"[,;|/&+\s]+")
_YES = {"yes", "y", "true", "x", "1", "1.0", "✓", "✔", "☑", "ja", "wahr", "oui", "vrai", "si"}
_NO = {"no", "n", "false", "0", "0.0", "✗", "☐", "nein", "falsch", "non", "faux"}
_NOTHING = {"", "-", "--", "n/a", "na", "none", "null"}
_SHORTEST_START = 3
_QUOTED_LENGTH = 40


def plain(text: str) -> str:
    """Text without typographic dashes, quotes and spaces."""
    return text if text.isascii() and "\t" not in text else text.translate(_PLAIN)


def bare(text: str) -> str:
    """Only the letters and digits: "Class_Skills:" is "classskills"."""
    return _NOT_A_WORD.sub("", fold(text))


def things_and_names(text: str) -> list[tuple[str, str]]:
    """The ways to read a thing that may have a name, of which either may be in brackets."""
    parts = _BRACKETS.fullmatch(text)
    pair = (parts[1].strip(), parts[2].strip()) if parts else None
    return [(text, ""), *([pair, pair[::-1]] if pair else [])]


def is_nothing(text: str) -> bool:
    return fold(text).strip() in _NOTHING


def yes_or_no(text: str) -> bool | None:
    word = fold(text).strip(" .!")
    return True if word in _YES else False if word in _NO or word in _NOTHING else None


def quoted(text: str) -> str:
    """The start of a cell, on one line and between quotation marks."""
    start = " ".join(text[:_QUOTED_LENGTH].split())
    return f"“{start}…”" if len(text) > _QUOTED_LENGTH else f"“{start}”"


def unreadable(label: str, text: str, expected: str) -> UserError:
    return UserError(f"{label} is {quoted(text)}, not {expected}.")


def unclear(label: str, text: str, example: str) -> UserError:
    """The error for words that seem to give a stat, which would otherwise take its default."""
    return UserError(f"{quoted(text)} may give its {label}; write that as in “{example}”.")


def number_in(text: str) -> int | None:
    found = _NUMBER.fullmatch(fold(text).strip())
    return int(found[1] + found[2]) if found else None


def choice_in(text: str, choices: Iterable[str]) -> str | None:
    """The choice that the text is, or the only one that it starts."""
    typed = bare(text)
    spelled = {bare(choice): choice for choice in choices}
    started = [choice for word, choice in spelled.items() if word.startswith(typed)]
    is_start = len(started) == 1 and len(typed) >= _SHORTEST_START
    return spelled.get(typed, started[0] if is_start else None) if typed else None


def fits_a_cell(shape: FieldType) -> bool:
    simple = (inspect.IntType, inspect.BoolType, inspect.StrType, inspect.LiteralType)
    return isinstance(shape.type, simple)


def is_free_text(shape: FieldType) -> bool:
    return isinstance(shape.type, inspect.StrType) and not shape.expects


def read_cell(label: str, text: str, shape: FieldType) -> Any:
    """The value of a field of this shape, or an error that names the label and the text."""
    if not shape.many:
        return _read_one(label, text, shape)
    if is_free_text(shape):
        items = [item.strip() for item in _LIST_MARK.split(text)]
    else:
        items = [item for item in _CHOICE_MARK.split(text) if fold(item) != "and"]
    return [_read_one(label, item, shape) for item in items if item]


def _read_one(label: str, text: str, shape: FieldType) -> Any:
    value: Any = None
    match shape.type:
        case inspect.IntType(ge=least, le=most):
            value = number_in(text)
            if value is not None and (
                (least is not None and value < least) or (most is not None and value > most)
            ):
                value = None
        case inspect.BoolType():
            value = yes_or_no(text)
        case inspect.LiteralType(values=values):
            choices = {str(each): each for each in values}
            chosen = choice_in(text, choices)
            value = None if chosen is None else choices[chosen]
        case inspect.StrType(pattern=str() as pattern):
            squeezed = "".join(plain(text).split())
            spellings = (squeezed.lower(), squeezed.upper())
            value = next((each for each in spellings if re.search(pattern, each)), None)
        case inspect.StrType(max_length=length):
            value = text if length is None or len(text) <= length else None
    if value is None:
        raise unreadable(label, text, expectation(shape) or "a whole number")
    return value


def cell_text(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return ", ".join(map(cell_text, value))
    return "" if value is None else str(value)
