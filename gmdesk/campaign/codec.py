"""Records to and from the rows of the file."""

from functools import cache
from typing import Any

import msgspec

from gmdesk.core.errors import UserError
from gmdesk.core.game import AnyGame
from gmdesk.core.records.base import Record
from gmdesk.core.records.kinds import Kind
from gmdesk.store.rows import Row

DECODE_ERRORS = (msgspec.DecodeError, ValueError)


class Codec:
    def __init__(self, game: AnyGame) -> None:
        self._types = game.record_types

    def decode(self, kind: Kind, body: str | bytes) -> Record:
        record: Record = _decoder(self._types[kind]).decode(body)
        return record

    def row(self, record: Record) -> Row:
        """The record as the file holds it. Refuses one that could not be read back."""
        try:
            body = msgspec.json.encode(record)
            self.decode(record.kind, body)
        except DECODE_ERRORS as error:
            name = record.name[:40].encode(errors="replace").decode() or f"The {record.kind}"
            raise UserError(f"{name} cannot be saved: {cause_of(error)}.") from error
        return Row(record.name, record.order, body.decode())


def cause_of(error: Exception) -> str:
    """A decoding error without msgspec's markup."""
    if isinstance(error, UnicodeError):
        return "its text has a broken character"
    text = str(error).replace("`", "").replace(" - at $.", " for ").rstrip(".")
    return text if text[:2].isupper() else text[:1].lower() + text[1:]


@cache
def _decoder(record_type: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(record_type)
