"""The open campaign. Every edit goes through `commit`, which saves it and makes it undoable."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Literal, Self, cast

from msgspec import Struct

from gmdesk.campaign.codec import DECODE_ERRORS, Codec, cause_of
from gmdesk.core import limits
from gmdesk.core.errors import UserError
from gmdesk.core.fight_records import LogLine, log_prefix
from gmdesk.core.game import Game
from gmdesk.core.library import Library
from gmdesk.core.lookup import in_order
from gmdesk.core.records import Change, Kind, Present, Record, Settings
from gmdesk.store.file import CampaignFile, RowChange, Step

SUFFIX = ".gmdesk"


class Notice(Struct, frozen=True):
    """What listeners hear once a step has been taken."""

    label: str
    changes: Sequence[Change]
    how: Literal["done", "undone", "redone"] = "done"

    def touches(self, *kinds: Kind) -> bool:
        return any(change.record.kind in kinds for change in self.changes)

    def of_kind(self, kind: Kind) -> list[Change]:
        return [change for change in self.changes if change.record.kind is kind]


class Unreadable(Struct, frozen=True):
    """A record that stays in the file, but is left out of the campaign."""

    kind: Kind
    id: str
    name: str
    cause: str

    def __str__(self) -> str:
        what = f"The {self.kind} record “{self.name}”" if self.name else f"A {self.kind} record"
        return f"{what} could not be read: {self.cause}."


class Campaign(Library):
    """Each kind of record is decoded when it is first wanted."""

    def __init__(self, file: CampaignFile, game: Game) -> None:
        super().__init__(game)
        self.file = file
        self.listeners: list[Callable[[Notice], None]] = []
        self.unreadable: dict[tuple[str, str], Unreadable] = {}
        self._codec = Codec(game)
        self._records: dict[Kind, dict[str, Record]] = {}
        self._done = file.steps(undone=False)
        self._undone = file.steps(undone=True)[::-1]
        self._merging: tuple[str, list[Change]] | None = None

    @classmethod
    def create(cls, path: Path, game: Game, name: str = "", records: Iterable[Record] = ()) -> Self:
        """A new file, which starts with these records and no history. It never overwrites."""
        first = [_first_settings(path, game, name), Present(), *records]
        codec = Codec(game)
        rows = [codec.row_change(Change(None, record)) for record in first]
        return cls(CampaignFile.create(path, game.key, rows), game)

    @classmethod
    def open(cls, path: Path, games: Mapping[str, Game], read_only: bool = False) -> Self:
        """Only one may have a file open to write. Any number may read it meanwhile."""
        file = CampaignFile.open(path, read_only)
        if file.game not in games:
            file.close()
            raise UserError(f"{path} is for a game that this gmdesk lacks: “{file.game}”.")
        return cls(file, games[file.game])

    def close(self) -> None:
        self.file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def path(self) -> Path:
        return self.file.path

    # Reading.

    def records(self, kind: Kind) -> Mapping[str, Record]:
        if kind not in self._records:
            found = (*self.game.built_in(kind), *(self._read(kind) or self._stand_ins(kind)))
            self._records[kind] = {record.id: record for record in found}
        return self._records[kind]

    def log(self, fight_id: str) -> list[LogLine]:
        """One fight's log, or with no id, that of the time between fights."""
        return cast("list[LogLine]", self._read(Kind.LOG, log_prefix(fight_id)))

    def _read(self, kind: Kind, id_prefix: str = "") -> list[Record]:
        found = []
        for record_id, name, body in self.file.rows(kind, id_prefix):
            try:
                found.append(self._codec.decode(kind, body))
            except DECODE_ERRORS as error:
                self.unreadable[kind, record_id] = Unreadable(
                    kind, record_id, name, cause_of(error)
                )
        return found

    def _stand_ins(self, kind: Kind) -> list[Record]:
        """For the two records that a campaign cannot do without."""
        if kind is Kind.SETTINGS:
            return [_first_settings(self.path, self.game)]
        if kind is Kind.PRESENT:
            return [
                Present(lines=max((line.order + 1 for line in self._read(Kind.LOG)), default=0))
            ]
        return []

    # Writing.

    def commit(self, label: str, changes: Iterable[Change], merge: str = "") -> None:
        """Save the changes as one step. Steps in a row with one `merge` key become one."""
        made = [change for change in changes if change.before != change.after]
        if not made:
            return
        earlier = self.merging(merge)
        whole = _merged(earlier, made) if earlier else made
        last = self._done[-1].number if self._done else 0
        step = Step(last + (not earlier), label)
        rows = [self._codec.row_change(change) for change in made]
        history = [self._codec.row_change(each) for each in whole] if earlier else rows
        self._spare_unreadable(rows)
        self.file.commit(step, rows, history)
        self._done[len(self._done) - bool(earlier) :] = [step]
        del self._done[: -limits.UNDO_STEPS]
        self._undone.clear()
        self._merging = (merge, whole) if merge else None
        self._announce(Notice(label, made))

    def merging(self, merge: str) -> Sequence[Change]:
        """The changes so far of the step that a commit with this key would join."""
        return self._merging[1] if self._merging and self._merging[0] == merge else ()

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
        try:
            rows = self.file.changes(step)
            if undoing:
                rows = [row._replace(before=row.after, after=row.before) for row in reversed(rows)]
            changes = [self._codec.change(row) for row in rows]
        except DECODE_ERRORS as error:
            raise UserError(f"The step “{step.label}” is damaged in the file.") from error
        self._spare_unreadable(rows)
        self.file.travel(step, undoing, rows)
        destination.append(source.pop())
        self._merging = None
        self._announce(Notice(step.label, changes, "undone" if undoing else "redone"))

    def _spare_unreadable(self, rows: Sequence[RowChange]) -> None:
        for row in rows:
            if (row.kind, row.id) in self.unreadable:
                self.file.set_aside(row.kind, row.id)
                del self.unreadable[row.kind, row.id]

    def _announce(self, notice: Notice) -> None:
        unsorted = set()
        for change in notice.changes:
            record = change.record
            loaded = self._records.get(record.kind)
            if loaded is None:
                continue
            if record.id in loaded or change.after:
                self._refile(Change(loaded.get(record.id), change.after))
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
            ordered = sorted(self._records[kind].values(), key=in_order)
            self._records[kind] = {record.id: record for record in ordered}
        with ExitStack() as calls:  # every listener hears, even if one before it raises
            for listener in reversed(self.listeners):
                calls.callback(listener, notice)


def _first_settings(path: Path, game: Game, name: str = "") -> Settings:
    return Settings(name=name or path.stem[: limits.NAME_LENGTH], game=game.key)


def _merged(earlier: Sequence[Change], later: list[Change]) -> list[Change]:
    merged = {(change.record.kind, change.record.id): change for change in earlier}
    for change in later:
        key = change.record.kind, change.record.id
        merged[key] = Change(merged[key].before, change.after) if key in merged else change
    return [change for change in merged.values() if change.before or change.after]
