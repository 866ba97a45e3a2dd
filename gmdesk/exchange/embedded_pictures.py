"""The pictures in gmdesk's own JSON: under "pictures", each in base64 by its id.

They are cut out before the rest is read, so that they do not count towards its limit.
"""

import re
from base64 import b64decode
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import BinaryIO

from gmdesk.core import limits
from gmdesk.core.errors import UserError
from gmdesk.core.pictures import Pictures, id_of

PICTURES = "pictures"
_PIECE = 1_000_000  # bytes that are read at once, and then on to the end of the line
_LONGEST_LINE = 4 * limits.PICTURE_BYTES  # an export has a line for each picture
_EMBEDDED = re.compile(rb'"([0-9a-f]{64})"\s*:\s*"([^"]*)"')
_OWN_JSON = re.compile(rb'"(?:gmdesk|format)"\s*:\s*\d+\s*[,}]')


def embedded(pictures: Pictures, picture_ids: Iterable[str]) -> dict[str, dict[str, bytes]]:
    """The key that an object with these pictures gains, if any. JSON writes bytes in base64."""
    found = {each: content for each in sorted(picture_ids) if (content := pictures.get(each))}
    return {PICTURES: found} if found else {}


def may_embed(start: bytes) -> bool:
    """Whether a file that starts like this is gmdesk's own JSON."""
    return _OWN_JSON.search(start) is not None


def cut_out(file: BinaryIO, most_bytes: int) -> tuple[bytes, dict[str, bytes]]:
    """The JSON with its pictures emptied, and those in base64. It stops once past the limit."""
    rest = bytearray()
    cut: dict[str, bytes] = {}
    while len(rest) <= most_bytes and (lines := file.read(_PIECE) + file.readline(_LONGEST_LINE)):
        cut |= {found[1].decode(): found[2] for found in _EMBEDDED.finditer(lines)}
        rest += _EMBEDDED.sub(rb'"\1": ""', lines)
    return bytes(rest), cut


def size_without_pictures(content: bytes) -> int:
    return len(content) - sum(each.end(2) - each.start(2) for each in _EMBEDDED.finditer(content))


def take_in(cut: Mapping[str, bytes], pictures: Pictures) -> list[str]:
    """Give the campaign each sound picture. Gives a remark if any is damaged."""
    from gmdesk.core.picture_files import size_of  # which loads Pillow

    damaged = len(cut)
    for picture_id, encoded in cut.items():
        with suppress(ValueError, UserError):
            content = b64decode(encoded)
            if id_of(content) == picture_id and size_of(content):
                pictures.keep(content)
                damaged -= 1
    return [f"Damaged pictures were left out: {damaged:,} of {len(cut):,}."] if damaged else []
