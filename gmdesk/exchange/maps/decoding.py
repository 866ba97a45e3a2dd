"""What the readers of map files share: their JSON's shape, and the limits of a map."""

from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from gmdesk.core import limits
from gmdesk.core.errors import UserError
from gmdesk.core.records.fields import checked
from gmdesk.core.records.maps import Map

T = TypeVar("T")
_FARTHEST = 1_000_000  # squares from a file's origin
Number = Annotated[float, Meta(ge=-_FARTHEST, le=_FARTHEST)]
Whole = Annotated[int, Meta(ge=-_FARTHEST, le=_FARTHEST)]


class Point(Struct):
    x: Number
    y: Number


def decoded_as(text: str, shape: type[T], what: str) -> T:
    """A map file's JSON. An error says which part is wrong."""
    try:
        return msgspec.json.decode(text, type=shape, strict=False)
    except msgspec.ValidationError as error:
        raise UserError(f"It is not {what}, or it is damaged ({error}).") from error
    except (msgspec.DecodeError, RecursionError) as error:
        raise UserError(
            f"It is not whole JSON, so it is damaged or cut short ({error})."
        ) from error


def check_size(width: int, height: int) -> None:
    if min(width, height) < 2 or max(width, height) > limits.MAP_SQUARES:
        raise UserError(
            f"It is {width:,} x {height:,} squares; a map has 2 to {limits.MAP_SQUARES} a side."
        )


def checked_map(name: str, **fields: Any) -> Map:
    """A map with these fields, unless it is past a limit."""
    for key, most in (("walls", limits.WALLS), ("doors", limits.DOORS), ("pins", limits.PINS)):
        if (count := len(fields.get(key, ()))) > most:
            raise UserError(f"It has {count:,} {key}; a map can have {most:,}.")
    return checked(msgspec.to_builtins({"name": name[: limits.NAME_LENGTH], **fields}), Map)
