"""A campaign's pictures. Each is kept once, under the SHA-256 of its bytes, and never changes."""

import re
from enum import IntEnum
from hashlib import sha256

import msgspec

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif")
# A record names a picture by its id, in a field or in a text, so one search finds every use.
_PICTURE_ID = re.compile(rb'[":]([0-9a-f]{64})(?![0-9a-f])')
_MOST_AT_HAND = 128


class Use(IntEnum):
    """What a picture is for, as the most pixels a side that this needs."""

    PORTRAIT = 640
    TEXT = 3_000  # a handout, or a place in any text
    MAP = 8_192


class Pictures:
    """Pictures in memory. An open campaign saves each with the first record that uses it."""

    def __init__(self) -> None:
        self.unsaved: dict[str, bytes] = {}
        self._at_hand: dict[str, bytes] = {}

    def add(self, content: bytes, use: Use) -> str:
        """Take in a picture file, fitted to its use, and give the id for a record to hold."""
        from gmdesk.core.picture_files import fitted  # which loads Pillow

        return self.keep(fitted(content, use))

    def keep(self, content: bytes) -> str:
        """Take in a picture that is fitted already, and give its id."""
        picture_id = id_of(content)
        self.unsaved[picture_id] = content
        return picture_id

    def take_from(self, other: "Pictures", records: object) -> None:
        """Take in the pictures of records that are being copied from another campaign."""
        for picture_id in pictures_in(records):
            if content := other.get(picture_id):
                self.keep(content)

    def get(self, picture_id: str) -> bytes | None:
        """A picture as a PNG or a JPEG, or None if it is missing or damaged."""
        return self.unsaved.get(picture_id)

    def get_often(self, picture_id: str) -> bytes | None:
        """As `get`, for a small picture that is wanted at every step. The latest stay in memory."""
        if picture_id not in self._at_hand and (content := self.get(picture_id)):
            if len(self._at_hand) >= _MOST_AT_HAND:
                del self._at_hand[next(iter(self._at_hand))]
            self._at_hand[picture_id] = content
        return self._at_hand.get(picture_id)


def id_of(content: bytes) -> str:
    return sha256(content).hexdigest()


def pictures_in(value: object) -> set[str]:
    """The ids of the pictures that a record, or anything made of records, uses at any depth."""
    return pictures_in_json(msgspec.json.encode(value))


def pictures_in_json(body: bytes) -> set[str]:
    return {found.decode() for found in _PICTURE_ID.findall(body)}
