"""A record as the file holds it, and the checksum that shows whether it has been damaged."""

import zlib
from typing import NamedTuple

from msgspec import Struct

Key = tuple[str, str]  # a record's kind and id


class Row(NamedTuple):
    name: str
    position: int
    body: str


class RowChange(Struct, frozen=True, array_like=True, tag="whole"):
    """A record before and after. None on one side is an addition or a deletion."""

    kind: str
    id: str
    before: Row | None
    after: Row | None

    @property
    def key(self) -> Key:
        return self.kind, self.id

    def reversed(self) -> "RowChange":
        return RowChange(self.kind, self.id, self.after, self.before)

    def applied_to(self, _row: Row | None) -> Row | None:
        return self.after


def checksum(content: bytes, *columns: object) -> int:
    """The CRC-32 of a row: its small columns, each followed by a NUL, and then its large one."""
    small = ("{}\0" * len(columns)).format(*columns)
    return zlib.crc32(content, zlib.crc32(small.encode()))


def record_checksum(key: Key, row: Row) -> int:
    return checksum(row.body.encode(), *key, row.name, row.position)
