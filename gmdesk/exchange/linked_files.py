"""The pictures that a Markdown file points to, taken from the folder that it lies in."""

import os
import re
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from gmdesk.core.errors import UserError
from gmdesk.core.pictures import SUFFIXES, Use
from gmdesk.core.text.markup import picture_mark
from gmdesk.exchange.parsed import shortened
from gmdesk.exchange.source import Source

# ![[map.png|300]], or ![words](maps/map.png "title").
_PICTURE = re.compile(
    r"!\[\[(?P<embedded>[^\[\]|\n]+?)(?:\\?\|[^\[\]\n]*)?\]\]"
    r'|!\[(?P<words>[^\[\]\n]*)\]\(<?(?P<address>[^()<>"\n]+?)>?(?: "[^"\n]*")?\)'
)
_ELSEWHERE = re.compile(r"[a-z]+:", re.I)  # on the web, or in the campaign already


class LinkedPictures:
    """Takes in the pictures that a text's links name.

    Only a picture under `root` is ever opened. `files` may also be found by name alone.
    """

    def __init__(self, source: Source, root: Path | None, files: Iterable[Path] = ()) -> None:
        self._campaign = source.campaign
        self._root = root.resolve() if root else None
        self._by_name = {path.name.casefold(): path for path in reversed(list(files))}
        self._ids: dict[Path, str] = {}

    def taken_in(self, text: str, note: Path | None, doubts: list[str]) -> str:
        """The text, showing the campaign's copy of each picture. One that fails stays as typed."""

        def replaced(found: re.Match[str]) -> str:
            address = found["embedded"] or unquote(found["address"])
            given = PurePosixPath(address.strip().replace("\\", "/"))
            if given.suffix.lower() not in SUFFIXES or _ELSEWHERE.match(address):
                return found[0]
            try:
                words = given.stem if found["embedded"] else found["words"]
                return picture_mark(self._id(given, note), words)
            except UserError as error:
                doubts.append(f"“{shortened(given.name)}” was left out: {str(error).rstrip('.')}")
                return found[0]

        return _PICTURE.sub(replaced, text)

    def _id(self, given: PurePosixPath, note: Path | None) -> str:
        path = self._found(given, note)
        if path is None:
            raise UserError("It is not in the folder.")
        if path not in self._ids:
            content = Source(path, self._campaign).content
            self._ids[path] = self._campaign.pictures.add(content, Use.TEXT)
        return self._ids[path]

    def _found(self, given: PurePosixPath, note: Path | None) -> Path | None:
        if self._root is None or note is None:
            return None
        by_name = self._by_name.get(given.name.casefold())
        for place in (note.parent / given, self._root / str(given).lstrip("/"), by_name):
            if place and os.path.isfile(place) and place.resolve().is_relative_to(self._root):
                return place.resolve()
        return None
