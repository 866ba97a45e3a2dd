"""What the GM gives to an import: a file, a folder or pasted text."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from gmdesk.core.errors import UserError
from gmdesk.core.game import CampaignView
from gmdesk.core.records.kinds import Kind
from gmdesk.exchange.decoding import decoded
from gmdesk.exchange.parsed import MOST_BYTES, TOO_LARGE, ParsedFile, Progress, unwatched

PASTED = "the pasted text"


class Source:
    """A file, a folder or pasted text. It is read once, when its content is first asked for."""

    def __init__(
        self,
        given: Path | str,
        campaign: CampaignView,
        progress: Progress = unwatched,
        encoding: str = "",
    ) -> None:
        self._given = given
        self.path = given if isinstance(given, Path) else None
        self.campaign, self.progress, self.encoding = campaign, progress, encoding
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
    def content(self) -> bytes:
        if isinstance(self._given, str):
            content = self._given.encode(errors="replace")
        else:
            try:
                with self._given.open("rb") as file:
                    content = file.read(MOST_BYTES + 1)
            except OSError as error:
                raise UserError(f"It could not be opened ({error.strerror}).") from error
        if len(content) > MOST_BYTES:
            raise UserError(TOO_LARGE)
        return content

    @cached_property
    def text(self) -> str:
        text, self.code_page = decoded(self.content, self.encoding if self.path else "utf-8")
        return text.removeprefix("\ufeff")


@dataclass(frozen=True)
class Reader:
    """Makes records from a source that is no list of entries.

    `read` appends a `ParsedEntry(record, where)` or a `Problem` to the file's `items` for each
    thing found. It raises `UserError` with one sentence, "It has no ...", if there is none. A
    record needs no id or order, unless another refers to it.
    """

    kind: Kind  # as `--as` names it
    read: Callable[[Source, ParsedFile], None]
    recognises: Callable[[Source], bool] = lambda _source: False  # it needs no `--as`
