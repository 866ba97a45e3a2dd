"""Putting a backup in a campaign file's place: all of it or nothing, and keeping what was there."""

import os
from contextlib import ExitStack, closing
from pathlib import Path

from gmdesk.store import queries
from gmdesk.store.connections import in_memory, on_disk
from gmdesk.store.file import CampaignFile
from gmdesk.store.pictures import FilePictures, staged_with_pictures
from gmdesk.store.places import Lock, journal_of, real_path, unused_path
from gmdesk.store.whole_files import mode_of, write_new

_DISPLACED = "before restore"


def restore(path: Path, image: bytes, usual_mode: int | None) -> Path | None:
    """Restore a closed campaign. Gives the new name of the file that it displaces."""
    real = real_path(path)
    mode = mode_of(real) or usual_mode
    pictures = FilePictures(on_disk(real), _identity_in(image))
    with (
        closing(Lock(real)),
        staged_with_pictures(real, image, mode, pictures) as part,
        ExitStack() as on_failure,
    ):
        kept = _copy_aside(real, on_failure)
        part.replace(real)
        on_failure.pop_all()
    return kept


def restore_over(file: CampaignFile, image: bytes) -> None:
    """Restore an open campaign's file. The campaign stays open, under a new name."""
    real = real_path(file.path)
    with (
        staged_with_pictures(real, image, file.mode, file.pictures) as part,
        ExitStack() as on_failure,
    ):
        file.catch_up()
        if file.trouble:  # what is on disk is not what is open, so both are kept
            _copy_aside(real, on_failure)
        with file.moving_to(unused_path(real, _DISPLACED)):
            part.replace(real)
        on_failure.pop_all()


def _identity_in(image: bytes) -> str:
    with in_memory(image) as held:
        head = queries.sound_head(held)
    return head.identity if head else ""


def _copy_aside(path: Path, on_failure: ExitStack) -> Path | None:
    """Keep a file under another name. It is copied, so that its own path is never empty."""
    kept = unused_path(path, _DISPLACED)
    exists = os.path.exists(path)
    if exists:
        write_new(kept, path, mode_of(path))
        on_failure.callback(kept.unlink)
    if os.path.exists(journal_of(path)):
        journal_of(path).rename(journal_of(kept))
        on_failure.callback(journal_of(kept).rename, journal_of(path))
    return kept if exists else None
