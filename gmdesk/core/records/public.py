"""What players may know of a record. Everything that is made for them is drawn from this."""

from typing import Any, TypeVar

import msgspec

from gmdesk.core.records.base import Effect
from gmdesk.core.records.values import Data
from gmdesk.core.text.markup import with_plain_links, without_secrets

DataT = TypeVar("DataT", bound=Data)


def public_text(text: str) -> str:
    """A text without its secrets, and with each link as the words that a reader sees."""
    return with_plain_links(without_secrets(text))


def is_public(effect: Effect) -> bool:
    return not effect.secret and bool(public_text(effect.name))


def public(record: DataT) -> DataT:
    """A record without its secret conditions, and with every text in it made public."""
    shown: DataT = _public(record)
    return shown


def _public(value: Any) -> Any:
    if isinstance(value, str):
        return public_text(value)
    if isinstance(value, tuple):
        kept = (each for each in value if not isinstance(each, Effect) or is_public(each))
        return tuple(map(_public, kept))
    if isinstance(value, Data):
        fields = msgspec.structs.asdict(value)
        return type(value)(**{name: _public(each) for name, each in fields.items()})
    return value
