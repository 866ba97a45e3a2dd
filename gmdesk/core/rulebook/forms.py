"""Descriptions of editors. A field's shape and range come from its record's annotation."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from gmdesk.core.records.kinds import Kind


class Shortcut(Struct, frozen=True):
    """A choice that is not saved itself, but is read from other fields and sets them."""

    read: Callable[[Any], Any]  # (the record)
    values: Callable[[Any, Any], Mapping[str, Any]]  # (the record, the choice): by key


class Field(Struct, frozen=True):
    key: str  # an attribute, or a dotted path to one
    label: str
    hint: str = ""  # for a list, the words of the button that adds to it
    choices: Mapping[Any, str] = {}  # what to call each allowed value
    link: Kind | None = None  # picked from these records: by id for text, else as a copy
    only: tuple[str, tuple[Any, ...]] | None = None  # of which, those with this attribute's values
    columns: tuple["Field", ...] = ()  # for a list of small records
    details: "Form" = ()  # more about each of those records, or about this one, behind a button
    ideas: Callable[[], Sequence[str]] | None = None  # texts to offer
    shortcut: Shortcut | None = None  # if its key is no attribute
    # (the record, this field's new value): the other fields that change with it, by key
    followers: Callable[[Any, Any], Mapping[str, Any]] = lambda _record, _value: {}
    is_used: Callable[[Mapping[str, str]], bool] = lambda _rules: True  # under these options


class FormSection(Struct, frozen=True):
    title: str
    lines: tuple[tuple[Field, ...], ...]  # the fields of a line stand side by side


Form = tuple[FormSection, ...]


class Advice(Struct, frozen=True):
    """A word beside a field: the points left, or a rule that is being broken."""

    key: str
    text: str
    warning: bool = True


NOTES = FormSection("Notes", ((Field("notes", "Notes"),),))
SPECIALS = FormSection("Specials", ((Field("specials", "Specials"),),))
NAME_AND_TAGS = (Field("name", "Name"), Field("tags", "Tags", "With commas"))

GOES_FOR = {
    "nearest": "The nearest, and stays on it",
    "anyone": "Anyone",
    "weakest": "The weakest",
    "attacker": "Whoever hurt it last",
}
GIVES_UP = {
    "never": "Never",
    "bloodied": "When bloodied",
    "kin": "When one of its kind falls",
    "half": "When half its side has fallen",
    "leader": "When its leader has fallen",
}
BEHAVIOUR = FormSection(
    "Behaviour",
    (
        (Field("goes_for", "Goes for", "For the forecast and Whole turn", GOES_FOR),),
        (
            Field("gives_up", "Gives up", "It flees on its next turn", GIVES_UP),
            Field("leader", "Leader", "Whose fall makes it give up"),
        ),
    ),
)
