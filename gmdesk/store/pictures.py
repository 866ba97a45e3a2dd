"""The pictures of a campaign file, which are read from the disk only when they are wanted."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import RLock

from sqlalchemy import Engine

from gmdesk.core.pictures import Pictures, pictures_in
from gmdesk.store import picture_rows, queries
from gmdesk.store.connections import SQL_ERRORS, error_text, for_writing, on_disk
from gmdesk.store.picture_backups import backed_up_picture, picture_folder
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
        content = (
            super().get(picture_id)
            or self._from_file(picture_id)
            or backed_up_picture(self.identity, picture_id)
        )
        if content is None and picture_id in self._unsound:
            self.lost.add(picture_id)
        return content

    def _from_file(self, picture_id: str) -> bytes | None:
        try:
            with self.turn, self.disk.begin() as disk:
                content = picture_rows.sound_picture(disk, picture_id)
        except SQL_ERRORS:  # the file is held, or gone
            return None
        if content is None:
            self._unsound.add(picture_id)
        return content

    @property
    def are_none(self) -> bool:
        """Whether the campaign has no picture anywhere, so that no record need be searched."""
        if self.owed or picture_folder(self.identity).exists():
            return False
        with suppress(*SQL_ERRORS), self.turn, self.disk.begin() as disk:
            return not picture_rows.stored_pictures(disk)
        return True

    def note_used(self, rows: Iterable[Row | None]) -> None:
        """Have the next write save the new pictures that these rows use."""
        if self.unsaved:
            used = pictures_in([row.body for row in rows if row])
            self.owed |= {each: self.unsaved[each] for each in used & self.unsaved.keys()}

    def note_saved(self) -> None:
        for picture_id in self.owed:
            del self.unsaved[picture_id]
            self._unsound.discard(picture_id)
        self.owed = {}

    def tidy(self, revision: str) -> None:
        """Drop the pictures that nothing uses, and put back those that the file has lost."""
        if self.are_none:
            return
        with suppress(*SQL_ERRORS), self.turn, for_writing(self.disk) as disk:
            with disk.begin():
                if queries.revision_of(disk) != revision:  # another program has replaced it
                    return
                stored = picture_rows.stored_pictures(disk)
                used = picture_rows.used_by_records(disk)
                unused = stored - used
                if unused:
                    unused -= picture_rows.used_by_history(disk)
                for picture_id in unused:
                    picture_rows.drop_picture(disk, picture_id)
                for picture_id in used - (stored - self._unsound):
                    spare = super().get(picture_id) or backed_up_picture(self.identity, picture_id)
                    if spare:
                        picture_rows.put_pictures(disk, {picture_id: spare})
            if unused:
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
