"""The pictures of a campaign file, which are read from the disk only when they are wanted."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import RLock

from sqlalchemy import Engine

from gmdesk.core.pictures import Pictures, pictures_in
from gmdesk.store import picture_rows, queries
from gmdesk.store.connections import SQL_ERRORS, for_writing, on_disk
from gmdesk.store.picture_backups import backed_up_picture, picture_folder
from gmdesk.store.plain_sqlite import error_text
from gmdesk.store.rows import Row
from gmdesk.store.whole_files import staged


class FilePictures(Pictures):
    """Any thread may read them. One that the file cannot give comes from the backups."""

    def __init__(self, disk: Engine, identity: str) -> None:
        super().__init__()
        self.disk = disk
        self.identity = identity
        self.turn = RLock()  # at the file, so that a backup's reading never makes a write fail
        self.owed: dict[str, bytes] = {}  # those of the unsaved that a record has used
        self.lost: set[str] = set()  # those that were wanted, and are sound nowhere
        self._unsound: set[str] = set()  # those that were wanted, and are not sound in the file

    def keep(self, content: bytes) -> str:
        picture_id = super().keep(content)
        self.lost.discard(picture_id)
        return picture_id

    def get(self, picture_id: str) -> bytes | None:
        if content := super().get(picture_id):
            return content
        if row := self._sound_row(picture_id):
            return row.content
        content = backed_up_picture(self.identity, picture_id)
        if content is None and picture_id in self._unsound:
            self.lost.add(picture_id)
        return content

    def _sound_row(self, picture_id: str) -> picture_rows.StoredPicture | None:
        try:
            with self.turn, self.disk.connect() as disk:
                row = picture_rows.sound_row(disk, picture_id)
        except SQL_ERRORS:  # the file is held, or gone
            return None
        if row is None:
            self._unsound.add(picture_id)
        return row

    @property
    def are_none(self) -> bool:
        """Whether the campaign has no picture anywhere, so that no record need be searched."""
        if self.owed or picture_folder(self.identity).exists():
            return False
        with suppress(*SQL_ERRORS), self.turn, self.disk.connect() as disk:
            return not picture_rows.stored_pictures(disk)
        return True

    def note_used(self, rows: Iterable[Row | None]) -> None:
        """Have the next write save the new pictures that these rows use."""
        used = pictures_in([row.body for row in rows if row]) if self.unsaved else set()
        for picture_id in (used & self.unsaved.keys()) - self.owed.keys():
            if self._sound_row(picture_id):
                del self.unsaved[picture_id]
            else:
                self.owed[picture_id] = self.unsaved[picture_id]

    def note_saved(self) -> None:
        for picture_id in self.owed:
            del self.unsaved[picture_id]
            self._unsound.discard(picture_id)
        self.owed = {}

    def tidy(self, revision: str) -> None:
        """Drop the pictures that nothing uses, and put back those that the file has lost."""
        if self.are_none:
            return
        with suppress(*SQL_ERRORS), self.turn:
            with self.disk.connect() as disk:
                stored, used = (
                    picture_rows.stored_pictures(disk),
                    picture_rows.used_by_records(disk),
                )
                if unused := stored - used:
                    unused -= picture_rows.used_by_history(disk)
            surplus = [row.number for each in unused if (row := self._sound_row(each))]
            lacking = used - (stored - self._unsound)
            if surplus or lacking:
                self._amend(revision, surplus, lacking)

    def _amend(self, revision: str, surplus: list[int], lacking: set[str]) -> None:
        with for_writing(self.disk) as disk:
            with disk.begin():
                if queries.revision_of(disk) != revision:  # another program has replaced it
                    return
                picture_rows.drop_rows(disk, surplus)
                for picture_id in lacking:
                    spare = super().get(picture_id) or backed_up_picture(self.identity, picture_id)
                    if spare:
                        picture_rows.put_pictures(disk, {picture_id: spare})
            picture_rows.shrink(disk)


@contextmanager
def staged_with_pictures(
    path: Path, image: bytes, mode: int | None, source: Pictures
) -> Iterator[Path]:
    """A staged campaign file, with every picture that its records and its history use."""
    with staged(path, image, mode) as part:
        try:
            with on_disk(part).connect() as new, new.begin():
                for picture_id in sorted(picture_rows.used_pictures(new)):
                    if content := source.get(picture_id):
                        picture_rows.put_pictures(new, {picture_id: content})
        except SQL_ERRORS as error:
            raise OSError(None, error_text(error)) from error
        yield part
