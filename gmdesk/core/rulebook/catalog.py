"""The description of one kind of entry, from which its list, card and editor are drawn."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, Generic, TypeVar

from msgspec import Struct

from gmdesk.core.blocks import Block, Cell
from gmdesk.core.records.base import Entry
from gmdesk.core.rulebook.forms import Advice, Form
from gmdesk.core.rulebook.options import Rules

EntryT = TypeVar("EntryT", bound=Entry)


class Column(Struct, Generic[EntryT], frozen=True):
    """A column of a list of entries. Numbers sort as numbers."""

    label: str
    cell: Callable[[EntryT, Rules], Cell | int]
    width: int = 5  # in characters
    is_used: Callable[[Rules], bool] = lambda _rules: True  # under this campaign's options


class Variation(Struct, Generic[EntryT], frozen=True):
    """A one-click change to an entry, such as one more Hit Die."""

    label: str
    apply: Callable[[EntryT], EntryT]


class Catalog(Struct, Generic[EntryT], frozen=True):
    """How one kind of entry is listed, shown, edited and made."""

    type: type[EntryT]
    singular: str
    plural: str
    columns: tuple[Column[EntryT], ...]  # after the name
    form: Form
    card: Callable[[EntryT, Rules], Sequence[Block]]  # its numbers; see `cards.card`
    blank: Callable[[], EntryT]
    advise: Callable[[EntryT, Rules], Sequence[Advice]] = lambda _entry, _rules: ()
    random: Callable[[Random, Rules], EntryT] | None = None
    variations: tuple[Variation[EntryT], ...] = ()
    fits: Callable[[EntryT, Rules], bool] = lambda _entry, _rules: True  # this campaign's genre
    fresh: Callable[[EntryT], EntryT] = lambda entry: entry  # unhurt, with nothing spent
    # (edited values by key): the other values that go with them, such as a suggestion's numbers
    implied: Callable[[Mapping[str, Any]], Mapping[str, Any]] = lambda _values: {}

    @property
    def one(self) -> str:
        """The singular with its article: "a monster", "an enemy"."""
        noun = self.singular.lower()
        return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"
