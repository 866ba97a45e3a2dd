"""Knowing a built-in entry as release 1.0 exported it, though gmdesk has changed it since.

An export holds the built-in entries too, and 2.0 has reworded half of the monsters or given them
specials. Without these checksums, each of those would come in as a second copy, as if the GM had
changed it.
"""

import zlib

import msgspec

from gmdesk.campaign.prep.usage import BOOKKEEPING
from gmdesk.core.game import AnyGame
from gmdesk.core.records.base import Entry
from gmdesk.core.rulebook.content import content


def is_as_first_released(game: AnyGame, entry: Entry) -> bool:
    """Whether an imported entry says just what the built-in one of its name said in 1.0."""
    checksums = content(game.key, "release-1").get(entry.kind.plural, {})
    return entry.name in checksums and checksums[entry.name] == checksum_of(entry)


def checksum_of(entry: Entry) -> int:
    """The CRC-32 of what an entry says, in today's format, without its place in a campaign."""
    fields = msgspec.to_builtins(entry).items()
    said = {key: value for key, value in fields if key not in BOOKKEEPING and value != {}}
    return zlib.crc32(msgspec.json.encode(said, order="sorted"))
