"""The folders and tags of notes. A folder exists for as long as a note is in it."""

from collections.abc import Iterable

from gmdesk.campaign.campaign import Campaign
from gmdesk.core.records.base import Change
from gmdesk.core.records.fields import with_values
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Note


def read_folder(typed: str) -> str:
    """A folder's path in its saved form: "People/Harrow Ford"."""
    return "/".join(filter(None, map(str.strip, typed.replace("\\", "/").split("/"))))


def read_tags(typed: str) -> tuple[str, ...]:
    """Tags with commas between them, or each after a #."""
    parts = typed.replace("#", ",").split(",")
    return tuple(dict.fromkeys(filter(None, map(str.strip, parts))))


def with_parents(folder: str) -> list[str]:
    """The folders that lead down to this one, and then itself."""
    names = folder.split("/") if folder else []
    return ["/".join(names[:depth]) for depth in range(1, len(names) + 1)]


def by_folder(note: Note) -> Iterable[str]:
    """The filing of a note under its folder and every folder around that."""
    return with_parents(note.folder)


def rename_folder(campaign: Campaign, old: str, new: str) -> None:
    """Give a folder another path. With an empty one, what it holds moves to the top."""
    changes = [
        Change(note, with_values(note, {"folder": read_folder(new + note.folder[len(old) :])}))
        for note in campaign.lookup(Kind.NOTE, by_folder).all(old)
    ]
    campaign.commit(f"Rename the folder {old}", changes)
