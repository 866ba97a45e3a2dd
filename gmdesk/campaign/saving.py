"""Saving something made from a campaign, such as a PDF, an export or a recap."""

import os
import re
from pathlib import Path

from gmdesk.campaign.campaign import SUFFIX
from gmdesk.core.errors import UserError
from gmdesk.store.header import MAGIC
from gmdesk.store.places import real_path
from gmdesk.store.whole_files import mode_of, staged

_JSON, _TEXT = "JSON", "plain text"
# What a file is, by how it starts. The first that matches counts.
_KINDS = {
    "a PDF": re.compile(rb"%PDF"),
    "a workbook or an archive": re.compile(rb"PK\x03\x04"),
    "a picture": re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP", re.S),
    "a formatted document": re.compile(rb"\{\\rtf|\s*<(\?xml|!doctype|html|svg)", re.I),
    _JSON: re.compile(rb"(\xef\xbb\xbf)?\s*(\{|\[\s*[\]{])"),
    _TEXT: re.compile(rb"\xff\xfe|\xfe\xff|[^\0]*\Z"),
}
_SUFFIXES = {_JSON: (".json",), _TEXT: (".csv", ".tsv", ".md", ".txt")}
_START = 1024


def save_file(path: Path, content: bytes) -> None:
    """Write all of the content or none. It replaces only a file of its own kind."""
    if os.path.islink(path):
        path = real_path(path)
    if path.suffix.lower() == SUFFIX:
        raise UserError(f"{path} is a campaign's name; choose another.")
    with staged(path, content, mode_of(path)) as part:
        if os.path.exists(path):
            _check_replaceable(path, content)
        part.replace(path)


def _check_replaceable(path: Path, content: bytes) -> None:
    if not os.path.isfile(path):
        raise UserError(f"{path} is not a file that can be replaced; choose another name.")
    with path.open("r+b") as file:
        start = file.read(_START)
    if start.startswith(MAGIC):
        raise UserError(f"{path} is a campaign or another database; choose another name.")
    old, new = _kind(start), _kind(content[:_START])
    if not start or old == new:
        return
    # One sort of text is hard to tell from another, so there the name has the last word.
    if old in _SUFFIXES and path.suffix.lower() in _SUFFIXES.get(new, ()):
        return
    raise UserError(f"{path} is not {new}, so it was left alone; choose another name.")


def _kind(start: bytes) -> str:
    return next((kind for kind, mark in _KINDS.items() if mark.match(start)), "of this kind")
