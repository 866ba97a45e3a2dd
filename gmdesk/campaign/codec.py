"""Records to and from the rows of the file."""

from typing import Any

import msgspec

from gmdesk.core.fight_records import FightRecord, LogLine
from gmdesk.core.game import Game
from gmdesk.core.prep import Encounter, JournalLine, Note, Plan
from gmdesk.core.records import Change, Kind, Present, Record, Settings
from gmdesk.store.file import Row, RowChange

_SHARED: tuple[type[Record], ...] = (Settings, Present, Encounter, Note, Plan, JournalLine, LogLine)


def record_types(game: Game) -> dict[Kind, Any]:
    """The type of each kind of record that a campaign of this game holds."""
    own = {kind: catalog.type for kind, catalog in game.catalogs.items()}
    fight: Any = FightRecord
    shared = {each.kind: each for each in _SHARED}
    return {**shared, **own, Kind.FIGHT: fight[own[Kind.CHARACTER], own[Kind.MONSTER]]}


def row_change(change: Change) -> RowChange:
    return RowChange(change.record.kind, change.record.id, _row(change.before), _row(change.after))


def _row(record: Record | None) -> Row | None:
    if record is None:
        return None
    return Row(record.name, record.order, msgspec.json.encode(record).decode())
