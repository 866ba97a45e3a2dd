"""Records to and from the rows of the file."""

from functools import cache
from typing import Any

import msgspec

from gmdesk.core.errors import UserError
from gmdesk.core.fight_records import FightRecord, LogLine
from gmdesk.core.game import Game
from gmdesk.core.prep import Encounter, JournalLine, Note, Plan
from gmdesk.core.records import Kind, Present, Record, Settings
from gmdesk.store.rows import Row

_SHARED: tuple[type[Record], ...] = (Settings, Present, Encounter, Note, Plan, JournalLine, LogLine)
DECODE_ERRORS = (msgspec.DecodeError, ValueError)


class Codec:
    def __init__(self, game: Game) -> None:
        self._types = record_types(game)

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


def record_types(game: Game) -> dict[Kind, Any]:
    """The type of each kind of record that a campaign of this game holds."""
    own = {kind: catalog.type for kind, catalog in game.catalogs.items()}
    fight: Any = FightRecord
    shared = {each.kind: each for each in _SHARED}
    return {**shared, **own, Kind.FIGHT: fight[own[Kind.CHARACTER], own[Kind.MONSTER]]}


@cache
def _decoder(record_type: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(record_type)
