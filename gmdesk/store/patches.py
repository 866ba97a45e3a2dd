"""How the history keeps a change to a long record: only the pieces of its JSON that differ."""

from typing import NamedTuple

from msgspec import Struct

from gmdesk.core.pictures import pictures_in
from gmdesk.store.rows import Key, Row, RowChange, record_checksum

# A shorter record is kept whole. That costs little, and the history can then mend it alone.
_LONG_BODY = 2_000
_FIELD_START = ',"'


class MisfitError(ValueError):
    """A patch was given another version of the record than the one that it was made from."""


class Version(NamedTuple):
    """A row without its body."""

    name: str
    position: int
    checksum: int


class Splice(NamedTuple):
    kept: int  # how many characters stay as they are, since the splice before
    old: str
    new: str


class RowPatch(Struct, frozen=True, array_like=True, tag="patch"):
    kind: str
    id: str
    before: Version
    after: Version
    splices: list[Splice]

    @property
    def key(self) -> Key:
        return self.kind, self.id

    def reversed(self) -> "RowPatch":
        splices = [Splice(each.kept, each.new, each.old) for each in self.splices]
        return RowPatch(self.kind, self.id, self.after, self.before, splices)

    def applied_to(self, row: Row | None) -> Row:
        if row is None or record_checksum(self.key, row) != self.before.checksum:
            raise MisfitError(self.before.name or self.kind)
        pieces, place = [], 0
        for splice in self.splices:
            pieces += [row.body[place : place + splice.kept], splice.new]
            place += splice.kept + len(splice.old)
        return Row(self.after.name, self.after.position, "".join(pieces) + row.body[place:])


def shortened(change: RowChange) -> RowChange | RowPatch:
    """The change as the history keeps it."""
    before, after = change.before, change.after
    if before is None or after is None or len(before.body) + len(after.body) < 2 * _LONG_BODY:
        return change
    runs = _changed_fields(before.body, after.body)
    if pictures_in([run.old for run in runs]) != pictures_in([run.new for run in runs]):
        return change  # a splice could cut an id, and then its picture would seem unused
    old, new = (
        Version(row.name, row.position, record_checksum(change.key, row)) for row in (before, after)
    )
    return RowPatch(change.kind, change.id, old, new, _trimmed(runs))


def _changed_fields(before: str, after: str) -> list[Splice]:
    """Each run of fields that differ, at any depth, whole."""
    from rapidfuzz.distance import Levenshtein

    kept, tail = _shared_ends(before, after)
    old_fields, new_fields = (_fields(body[kept : len(body) - tail]) for body in (before, after))
    runs = []
    for run in Levenshtein.opcodes(old_fields, new_fields, score_hint=1):
        old = "".join(old_fields[run.src_start : run.src_end])
        if run.tag == "equal":
            kept += len(old)
        else:
            runs.append(Splice(kept, old, "".join(new_fields[run.dest_start : run.dest_end])))
            kept = 0
    return runs


def _shared_ends(before: str, after: str) -> tuple[int, int]:
    """How many characters of whole fields the two start with alike, and end with."""
    from rapidfuzz.distance import Postfix, Prefix

    head = max(0, before.rfind(_FIELD_START, 0, Prefix.similarity(before, after)))
    alike = Postfix.similarity(before[head:], after[head:])
    tail_start = before.find(_FIELD_START, len(before) - alike)
    return head, 0 if tail_start < 0 else len(before) - tail_start


def _fields(body: str) -> list[str]:
    """The JSON cut before each field, so that the pieces join up again. JSON holds no NUL."""
    return body.replace(_FIELD_START, f"\0{_FIELD_START}").split("\0")


def _trimmed(runs: list[Splice]) -> list[Splice]:
    """The runs, each cut down to the characters that differ."""
    from rapidfuzz.distance import Postfix, Prefix

    splices, tail = [], 0
    for kept, old, new in runs:
        head = Prefix.similarity(old, new)
        kept += tail + head
        tail = Postfix.similarity(old[head:], new[head:])
        splices.append(Splice(kept, old[head : len(old) - tail], new[head : len(new) - tail]))
    return splices
