"""The open campaign. Every edit goes through `commit`, which saves it and makes it undoable."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self, cast

import msgspec

from gmdesk.campaign.codec import record_types, row_change
from gmdesk.core import limits
from gmdesk.core.errors import UserError
from gmdesk.core.fight_records import LogLine, log_prefix
from gmdesk.core.game import Game
from gmdesk.core.library import Library
from gmdesk.core.records import Change, Kind, Present, Record, Settings
from gmdesk.store.file import CampaignFile, Row, Step

SUFFIX = ".gmdesk"


@dataclass(frozen=True)
class Notice:
    """What listeners hear once a step is safely in the file."""

    label: str
    changes: Sequence[Change]
    how: Literal["done", "undone", "redone"] = "done"

    def touches(self, *kinds: Kind) -> bool:
        return any(change.record.kind in kinds for change in self.changes)

    def of_kind(self, kind: Kind) -> list[Change]:
        return [change for change in self.changes if change.record.kind is kind]


class Campaign(Library):
    """Each kind of record is read from the file when it is first wanted."""

    def __init__(self, file: CampaignFile, game: Game) -> None:
        self.game = game
        self.listeners: list[Callable[[Notice], None]] = []
        self._file = file
        self._types = record_types(game)
        self._records: dict[Kind, dict[str, Record]] = {}
        self._done = file.steps(undone=False)
        self._undone = file.steps(undone=True)[::-1]
        self._merging: tuple[str, list[Change]] | None = None

    @classmethod
    def create(cls, path: Path, game: Game, name: str = "", records: Iterable[Record] = ()) -> Self:
        """A new file, which starts with these records and no history. It never overwrites."""
        first = [Settings(name=name or path.stem, game=game.key), Present(), *records]
        return cls(CampaignFile.create(path, [row_change(Change(None, r)) for r in first]), game)

    @classmethod
    def open(cls, path: Path, games: Mapping[str, Game]) -> Self:
        file = CampaignFile.open(path)
        settings = msgspec.json.decode(file.bodies(Kind.SETTINGS)[0], type=Settings)
        return cls(file, games[settings.game])

    def close(self) -> None:
        self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def path(self) -> Path:
        return self._file.path

    # Reading.

    def records(self, kind: Kind) -> Mapping[str, Record]:
        if kind not in self._records:
            found = (*self.game.built_in(kind), *self._read(kind))
            self._records[kind] = {record.id: record for record in found}
        return self._records[kind]

    def log(self, fight_id: str) -> list[LogLine]:
        """One fight's log, or with no id, that of the time between fights."""
        return cast("list[LogLine]", self._read(Kind.LOG, log_prefix(fight_id)))

    def _read(self, kind: Kind, id_prefix: str = "") -> list[Record]:
        decoder = msgspec.json.Decoder(self._types[kind])
        return [decoder.decode(body) for body in self._file.bodies(kind, id_prefix)]

    # Writing.

    def commit(self, label: str, changes: Iterable[Change], merge: str = "") -> None:
        """Save the changes as one step. Steps in a row with one `merge` key become one."""
        made = [change for change in changes if change.before != change.after]
        if not made:
            return
        earlier = self._merging[1] if self._merging and self._merging[0] == merge else None
        whole = made if earlier is None else _merged(earlier, made)
        last = self._done[-1].number if self._done else 0
        step = Step(last + (earlier is None), label)
        self._file.commit(step, [row_change(change) for change in whole])
        self._done[len(self._done) - (earlier is not None) :] = [step]
        del self._done[: -limits.UNDO_STEPS]
        self._undone.clear()
        self._merging = (merge, whole) if merge else None
        self._announce(Notice(label, made))

    @property
    def undo_label(self) -> str:
        return self._done[-1].label if self._done else ""

    @property
    def redo_label(self) -> str:
        return self._undone[-1].label if self._undone else ""

    def undo(self) -> None:
        self._travel(self._done, self._undone, undoing=True)

    def redo(self) -> None:
        self._travel(self._undone, self._done, undoing=False)

    def _travel(self, source: list[Step], destination: list[Step], undoing: bool) -> None:
        if not source:
            raise UserError(f"There is nothing to {'undo' if undoing else 'redo'}.")
        step = source[-1]
        rows = self._file.changes(step)
        if undoing:
            rows = [row._replace(before=row.after, after=row.before) for row in reversed(rows)]
        changes = [
            Change(self._decoded(row.kind, row.before), self._decoded(row.kind, row.after))
            for row in rows
        ]
        self._file.travel(step, undoing, rows)
        destination.append(source.pop())
        self._merging = None
        self._announce(Notice(step.label, changes, "undone" if undoing else "redone"))

    def _decoded(self, kind: str, row: Row | None) -> Record | None:
        return row and msgspec.json.decode(row.body, type=self._types[Kind(kind)])

    def _announce(self, notice: Notice) -> None:
        unsorted = set()
        for change in notice.changes:
            record = change.record
            loaded = self._records.get(record.kind)
            if loaded is None:
                continue
            if change.after is None:
                loaded.pop(record.id, None)
                continue
            neighbour = loaded.get(record.id) or next(reversed(loaded.values()), record)
            if (
                record.order != neighbour.order
                if record.id in loaded
                else record.order < neighbour.order
            ):
                unsorted.add(record.kind)
            loaded[record.id] = record
        for kind in unsorted:
            self._records[kind] = dict(
                sorted(self._records[kind].items(), key=lambda r: r[1].order)
            )
        for listener in list(self.listeners):
            listener(notice)


def _merged(earlier: list[Change], later: list[Change]) -> list[Change]:
    merged = {(change.record.kind, change.record.id): change for change in earlier}
    for change in later:
        key = change.record.kind, change.record.id
        merged[key] = Change(merged[key].before, change.after) if key in merged else change
    return list(merged.values())
