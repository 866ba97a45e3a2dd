"""How the history keeps a change to a long record: only the pieces of its JSON that differ."""

from itertools import accumulate
from typing import NamedTuple

from msgspec import Struct

from gmdesk.core.pictures import pictures_in
from gmdesk.store.rows import Key, Row, RowChange, record_checksum

# A shorter record is kept whole. That costs little, and the history can then mend it alone.
_LONG_BODY = 2_000
_NEXT_FIELD = ',"'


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
    if pictures_in(before.body) != pictures_in(after.body):
        return change  # a splice could cut an id, and then its picture would seem unused
    old, new = (
        Version(row.name, row.position, record_checksum(change.key, row)) for row in (before, after)
    )
    return RowPatch(change.kind, change.id, old, new, _splices(before.body, after.body))


def _splices(before: str, after: str) -> list[Splice]:
    """Find the fields that differ, at any depth, and then the characters that do in each."""
    from rapidfuzz.distance import Levenshtein, Postfix, Prefix

    old_fields, new_fields = _fields(before), _fields(after)
    old_starts = [0, *accumulate(map(len, old_fields))]
    splices, place = [], 0
    for run in Levenshtein.opcodes(old_fields, new_fields, score_hint=1):
        if run.tag == "equal":
            continue
        start = old_starts[run.src_start]
        old = "".join(old_fields[run.src_start : run.src_end])
        new = "".join(new_fields[run.dest_start : run.dest_end])
        head = Prefix.similarity(old, new)
        tail = Postfix.similarity(old[head:], new[head:])
        old, new = old[head : len(old) - tail], new[head : len(new) - tail]
        splices.append(Splice(start + head - place, old, new))
        place = start + head + len(old)
    return splices


def _fields(body: str) -> list[str]:
    """The JSON cut before each field, so that the pieces join up again."""
    first, *others = body.split(_NEXT_FIELD)
    return [first, *(_NEXT_FIELD + field for field in others)]
