"""What the GM gives to an import: a file, a folder or pasted text."""

import re
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from gmdesk.core.errors import UserError
from gmdesk.core.game import CampaignView
from gmdesk.core.records.kinds import Kind
from gmdesk.exchange import embedded_pictures
from gmdesk.exchange.decoding import decoded
from gmdesk.exchange.jobs import Job
from gmdesk.exchange.parsed import MOST_BYTES, ParsedFile

PASTED = "the pasted text"
_START_BYTES = 65_536


class Source:
    """A file, a folder or pasted text. It is read once, when its content is first asked for."""

    def __init__(self, given: Path | str, campaign: CampaignView, encoding: str = "") -> None:
        self._given = given
        self.path = given if isinstance(given, Path) else None
        self.campaign, self.encoding = campaign, encoding
        self.most_bytes = MOST_BYTES  # a reader may raise it before it asks for the content
        self.embedded: dict[str, bytes] = {}  # the pictures cut out of `content`, in base64
        self.code_page = ""  # known once `text` has been read; empty for Unicode

    @property
    def name(self) -> str:
        return self.path.name if self.path else PASTED

    @property
    def title(self) -> str:
        """A name for a record that is made of all of it."""
        return self.path.stem if self.path else "Pasted text"

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower() if self.path else ""

    @property
    def is_folder(self) -> bool:
        return self.path is not None and self.path.is_dir()

    @cached_property
    def start(self) -> bytes:
        """Its first few thousand bytes, by which a reader can tell what it is."""
        with self._opened() as content:
            return content.read(_START_BYTES)

    @cached_property
    def content(self) -> bytes:
        with self._opened() as file:
            if embedded_pictures.may_embed(self.start):
                content, self.embedded = embedded_pictures.cut_out(file, self.most_bytes)
            else:
                content = file.read(self.most_bytes + 1)
        if len(content) > self.most_bytes:
            megabytes = self.most_bytes // 1_000_000
            raise UserError(f"It is larger than {megabytes} MB, the most that can be imported.")
        return content

    @contextmanager
    def _opened(self) -> Iterator[BinaryIO]:
        if isinstance(self._given, str):
            yield BytesIO(self._given.encode(errors="replace"))
            return
        try:
            with self._given.open("rb") as file:
                yield file
        except OSError as error:
            raise UserError(f"It could not be opened ({error.strerror}).") from error

    def has_json_key(self, key: str) -> bool:
        """Whether it is a JSON object that has this key near its start, at any depth."""
        if self.is_folder:
            return False
        is_object = self.start.removeprefix(BOM_UTF8).lstrip().startswith(b"{")
        return is_object and re.search(rb'[{,]\s*"%s"\s*:' % key.encode(), self.start) is not None

    @cached_property
    def text(self) -> str:
        text, self.code_page = decoded(self.content, self.encoding if self.path else "utf-8")
        return text.removeprefix("\ufeff")


@dataclass(frozen=True)
class Reader:
    """Makes records from a source that is no list of entries.

    `read` appends a `ParsedEntry(record, where)` or a `Problem` to the file's `items` for each
    thing found. It raises `UserError` with one sentence, "It has no ...", if there is none. A
    record needs no id or order, unless another refers to it. A slow `read` is a generator.
    """

    kind: Kind  # as `--as` names it
    read: Callable[[Source, ParsedFile], Job[None] | None]
    recognises: Callable[[Source], bool] = lambda _source: False  # it needs no `--as`
