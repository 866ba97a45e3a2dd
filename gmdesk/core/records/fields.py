"""Reading and changing a record's fields by name, checked against their annotations."""

from collections.abc import Mapping
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import Struct, inspect

from gmdesk.core.errors import UserError
from gmdesk.core.records.values import Data

DataT = TypeVar("DataT", bound=Data)
_type_info = cache(inspect.type_info)


class FieldType(Struct, frozen=True):
    type: inspect.Type  # of one item, if `many`
    optional: bool = False
    many: bool = False
    expects: str = ""  # what a valid value looks like, where a pattern decides


@cache
def field_type(owner: type[Data], key: str) -> FieldType:
    """The annotation at a dotted key, which may pass through a list: "powers.uses"."""
    found = FieldType(_type_info(owner))
    for name in key.split("."):
        assert isinstance(found.type, inspect.StructType)
        found = _unwrapped(next(each.type for each in found.type.fields if each.name == name))
    return found


def _unwrapped(info: inspect.Type) -> FieldType:
    optional = many = False
    expects = ""
    while True:
        if isinstance(info, inspect.Metadata):
            expects, info = (info.extra_json_schema or {}).get("description", ""), info.type
        elif isinstance(info, inspect.UnionType):
            optional, info = True, info.types[0]
        elif isinstance(info, inspect.VarTupleType):
            many, info = True, info.item_type
        else:
            return FieldType(info, optional, many, expects)


def value_at(record: Data, key: str) -> Any:
    """The value at a dotted key, or None where the path meets None."""
    value: Any = record
    for name in key.split("."):
        value = None if value is None else getattr(value, name)
    return value


def with_values(record: DataT, values: Mapping[str, Any]) -> DataT:
    """A checked copy of the record with these dotted keys changed."""
    body = msgspec.to_builtins(record)
    for key, value in values.items():
        *path, last = key.split(".")
        place, held = body, record
        for name in path:
            held = getattr(held, name)
            if held is None:
                raise UserError(f"Choose the {name} first.")
            place = place.setdefault(name, msgspec.to_builtins(held))
        place[last] = msgspec.to_builtins(value)
    return checked(body, type(record))


def checked(body: Any, record_type: type[DataT]) -> DataT:
    """A record from plain values, or an error that names the field and what it takes."""
    try:
        return msgspec.convert(body, record_type)
    except msgspec.ValidationError as error:
        raise UserError(_explained(error, record_type)) from error


def _explained(error: msgspec.ValidationError, record_type: type[Data]) -> str:
    cause, _, path = str(error).partition(" - at `$.")
    key = ".".join(name.partition("[")[0] for name in path.rstrip("`").split("."))
    try:
        expected = expectation(field_type(record_type, key))
    except (StopIteration, AssertionError):  # a key of a dict, or none at all
        expected = ""
    where = key.replace("_", " ").replace(".", " ") or "entry"
    return f"The {where} must be {expected}." if expected else f"The {where} is wrong: {cause}."


def expectation(shape: FieldType) -> str:
    """What a field takes, in words."""
    match shape.type:
        case inspect.IntType(ge=int() as least, le=int() as most):
            return f"a whole number from {least} to {most:,}"
        case inspect.StrType(max_length=int() as length) if not shape.expects:
            return f"text of at most {length:,} characters"
        case inspect.LiteralType(values=values):
            return "one of " + ", ".join(str(value) for value in values if value != "")
        case inspect.BoolType():
            return "yes or no"
    return shape.expects
