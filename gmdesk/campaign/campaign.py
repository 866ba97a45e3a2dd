"""The open campaign. Every edit goes through `commit`, which saves it and makes it undoable."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Literal, Self, cast

from msgspec import Struct
from msgspec.structs import replace

from gmdesk.campaign.codec import DECODE_ERRORS, Codec, cause_of
from gmdesk.campaign.upgrade import Body, upgraded
from gmdesk.core import limits
from gmdesk.core.errors import UserError
from gmdesk.core.game import AnyGame, CampaignView
from gmdesk.core.records.base import Change, PlayState, Record, Settings
from gmdesk.core.records.fights import LogLine, log_prefix
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.lookup import in_order
from gmdesk.store.copying import Copy, copy_of
from gmdesk.store.file import CampaignFile
from gmdesk.store.patches import MisfitError
from gmdesk.store.queries import StoredRecord
from gmdesk.store.rows import Key, Row, RowChange

SUFFIX = ".gmdesk"
_DAMAGED = "it is damaged in the file"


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

    kind: str
    id: str
    name: str
    cause: str

    def __str__(self) -> str:
        what = f"The {self.kind} record “{self.name}”" if self.name else f"A {self.kind} record"
        return f"{what} could not be read: {self.cause}."


class _OpenStep(Struct, frozen=True):
    """The latest step, while commits with its `merge` key may still join it."""

    merge: str
    changes: list[Change]
    rows: dict[Key, RowChange]


class Campaign(CampaignView):
    """An open campaign: its records, and the steps that change them.

    Each kind of record is decoded when it is first wanted.
    """

    def __init__(self, file: CampaignFile, game: AnyGame) -> None:
        super().__init__(game)
        self.file = file
        self.pictures = file.pictures
        self.listeners: list[Callable[[Notice], None]] = []
        self.unreadable: dict[Key, Unreadable] = {}
        self._codec = Codec(game)
        self._records: dict[Kind, dict[str, Record]] = {}
        self._open_step: _OpenStep | None = None

    @classmethod
    def create(
        cls,
        path: Path,
        game: AnyGame,
        name: str = "",
        records: Iterable[Record] = (),
        options: Mapping[str, str] | None = None,
        pictures: Mapping[str, bytes] | None = None,
    ) -> Self:
        """A new file, which starts with these records and no history. It never overwrites."""
        settings = replace(_first_settings(path, game, name), options=dict(options or {}))
        first = [settings, PlayState(), *records]
        codec = Codec(game)
        rows = {_key(record): codec.row(record) for record in first}
        return cls(CampaignFile.create(path, game.key, rows, pictures), game)

    @classmethod
    def open(cls, path: Path, games: Mapping[str, AnyGame], read_only: bool = False) -> Self:
        """Open a campaign's file.

        Only one may have a file open to write. Any number may read it meanwhile.
        """
        return cls.from_copy(path, copy_of(path, read_only), games)

    @classmethod
    def from_copy(cls, path: Path, copy: Copy, games: Mapping[str, AnyGame]) -> Self:
        """Finish opening a file that is already checked and in memory."""
        file = CampaignFile.open(path, copy, partial(_upgraded, path, games))
        with ExitStack() as on_failure:
            on_failure.callback(file.close)
            campaign = cls(file, _game(path, games, file.game))
            on_failure.pop_all()
        return campaign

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
        found = map(self._decoded, self.file.rows(kind, id_prefix))
        return [record for record in found if record is not None]

    def _decoded(self, stored: StoredRecord) -> Record | None:
        """The record that a row holds. A row that holds none is noted as unreadable."""
        cause = _DAMAGED
        if stored.is_sound:
            try:
                return self._codec.decode(Kind(stored.kind), stored.body)
            except DECODE_ERRORS as error:
                cause = cause_of(error)
        report = Unreadable(str(stored.kind), str(stored.id), str(stored.name), cause)
        self.unreadable[stored.kind, stored.id] = report
        return None

    def readable_row(self, key: Key) -> Row | None:
        """A record as the file holds it, unless it is not there or cannot be read."""
        stored = self.file.row(key)
        return stored.row if stored and self._decoded(stored) else None

    def _row_before(self, key: Key) -> Row | None:
        """As `readable_row`, without decoding a record that is known to be readable."""
        if Kind(key[0]) not in self._records or key in self.unreadable:
            return self.readable_row(key)
        stored = self.file.row(key)
        return stored.row if stored else None

    def _stand_ins(self, kind: Kind) -> list[Record]:
        """New versions of the two records that a campaign cannot do without."""
        if kind is Kind.SETTINGS:
            return [_first_settings(self.path, self.game)]
        if kind is Kind.PLAY_STATE:
            return [
                PlayState(lines=max((line.order + 1 for line in self._read(Kind.LOG)), default=0))
            ]
        return []

    # Damage.

    def check_records(self) -> Iterator[None]:
        """Look for damage in every record, read yet or not. It pauses after every few."""
        for damaged in self.file.damaged_rows():
            for stored in damaged:
                self._decoded(stored)
            yield

    def damage(self) -> list[str]:
        """A sentence for each piece of damage that has been found."""
        found = [str(each) for each in self.unreadable.values()]
        if count := self.file.vanished:
            what = "A record has" if count == 1 else f"{count:,} records have"
            found.append(f"{what} vanished from the file.")
        if count := len(self.file.damaged_steps):
            what = "A step of the undo history is" if count == 1 else f"{count:,} undo steps are"
            found.append(f"{what} damaged, so Undo and Redo stop there.")
        if count := len(self.file.pictures.lost):
            what = "A picture is" if count == 1 else f"{count:,} pictures are"
            found.append(f"{what} damaged or missing, in the file and in its backups.")
        return found

    def mend(self, damaged: Sequence[Key], sound: Mapping[Key, Row]) -> None:
        """Set damaged rows aside and put sound ones in. It is no step, so Undo passes over it."""
        changes = [Change(None, self._record(key, row)) for key, row in sound.items()]
        self.file.mend(damaged, sound)
        for key in damaged:
            del self.unreadable[key]
        self._open_step = None
        self._announce(Notice("Mend", changes))

    # Writing.

    def commit(self, label: str, changes: Iterable[Change], merge: str = "") -> None:
        """Save the changes as one step. Steps in a row with one `merge` key become one."""
        made = [change for change in changes if change.before != change.after]
        if not made:
            return
        joined = self._step_to_join(merge)
        rows = {_key(change.record): self._row(change.after) for change in made}
        history = dict(joined.rows) if joined else {}
        held = self.file.held_among(rows)
        for change in made:
            key = _key(change.record)
            if key in history:
                before = history[key].before
            else:  # a stand-in has no row, so the change says what was there
                stored = self._row_before(key) if key in held else None
                before = stored or self._row(change.before)
            history[key] = RowChange(*key, before, rows[key])
        self._spare_unreadable(rows)
        step = self.file.head.current_step + (0 if joined else 1)
        kept = [each for each in history.values() if each.before or each.after]
        self.file.commit(step, label, rows, kept)
        whole = _merged(joined.changes, made) if joined else made
        self._open_step = _OpenStep(merge, whole, history) if merge else None
        self._announce(Notice(label, made))

    def merging(self, merge: str) -> Sequence[Change]:
        """The changes so far of the step that a commit with this key would join."""
        joined = self._step_to_join(merge)
        return joined.changes if joined else ()

    def _step_to_join(self, merge: str) -> _OpenStep | None:
        step = self._open_step
        return step if step and step.merge == merge and step.changes else None

    @property
    def undo_label(self) -> str:
        return self._label(self.file.done_steps[-1]) if self.file.done_steps else ""

    @property
    def redo_label(self) -> str:
        return self._label(self.file.undone_steps[0]) if self.file.undone_steps else ""

    def _label(self, step: int) -> str:
        return self.file.labels.get(step, "a damaged step")

    def undo(self) -> None:
        if not self.file.done_steps:
            raise UserError("There is nothing to undo.")
        step = self.file.done_steps[-1]
        self._travel(step, to_step=step - 1, how="undone")

    def redo(self) -> None:
        if not self.file.undone_steps:
            raise UserError("There is nothing to redo.")
        step = self.file.undone_steps[0]
        self._travel(step, to_step=step, how="redone")

    def _travel(self, step: int, to_step: int, how: Literal["undone", "redone"]) -> None:
        if step not in self.file.labels:
            raise UserError(f"That step is damaged in the file, so it cannot be {how}.")
        refusal = f"“{self._label(step)}” cannot be {how}"
        deltas = self.file.deltas_to_undo(step) if how == "undone" else self.file.deltas(step)
        rows: dict[Key, Row | None] = {}
        changes = []
        try:
            for delta in deltas:
                key = delta.key
                before = rows[key] if key in rows else self.readable_row(key)
                rows[key] = after = delta.applied_to(before)
                if before or after:
                    changes.append(Change(self._record(key, before), self._record(key, after)))
        except MisfitError as error:
            raise UserError(f"{refusal}: {error} has been damaged since.") from error
        except DECODE_ERRORS as error:
            raise UserError(f"{refusal}: {cause_of(error)}.") from error
        self._spare_unreadable(rows)
        self.file.travel(to_step, rows)
        self._open_step = None
        self._announce(Notice(self._label(step), changes, how))

    def _row(self, record: Record | None) -> Row | None:
        return None if record is None else self._codec.row(record)

    def _record(self, key: Key, row: Row | None) -> Record | None:
        return None if row is None else self._codec.decode(Kind(key[0]), row.body)

    def _spare_unreadable(self, keys: Iterable[Key]) -> None:
        """Move any unreadable row out of the way of a write."""
        if in_the_way := [key for key in keys if key in self.unreadable]:
            self.file.mend(in_the_way, {})
            for key in in_the_way:
                del self.unreadable[key]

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


def _key(record: Record) -> Key:
    return record.kind.value, record.id


def _game(path: Path, games: Mapping[str, AnyGame], key: str) -> AnyGame:
    if key not in games:
        raise UserError(f"{path} is for a game that this gmdesk lacks: “{key}”.")
    return games[key]


def _upgraded(
    path: Path, games: Mapping[str, AnyGame], game: str, kind: str, body: Body
) -> list[tuple[str, Body]]:
    records = upgraded(_game(path, games, game), Kind(kind), body)
    return [(new_kind.value, new_body) for new_kind, new_body in records]


def _first_settings(path: Path, game: AnyGame, name: str = "") -> Settings:
    return Settings(name=name or path.stem[: limits.NAME_LENGTH], game=game.key)


def _merged(earlier: Sequence[Change], later: list[Change]) -> list[Change]:
    merged = {(change.record.kind, change.record.id): change for change in earlier}
    for change in later:
        key = change.record.kind, change.record.id
        merged[key] = Change(merged[key].before, change.after) if key in merged else change
    return [change for change in merged.values() if change.before or change.after]
