"""Writes notes as a folder of Markdown files, which Obsidian opens and gmdesk reads back."""

import os
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path, PurePosixPath
from re import Match

import msgspec

from gmdesk.core.errors import UserError
from gmdesk.core.game import CampaignView
from gmdesk.core.records.prep import Note
from gmdesk.core.text.file_names import file_stem
from gmdesk.core.text.markup import FRONT_MATTER, PICTURE
from gmdesk.exchange.notes_in import NAME_KEY, split_front_matter
from gmdesk.store.whole_files import WriteError

_PICTURES = "pictures"
_WRITTEN = ".gmdesk-export"  # a digest of each file, by which the next export knows its own
_ID_SHOWN = 16


def save_notes(campaign: CampaignView, notes: Iterable[Note], folder: Path) -> None:
    """Write a file for each note, and their pictures. No file of anyone else's is replaced."""
    files = _files(campaign, notes)
    digests = {path: sha256(content).hexdigest() for path, content in files.items()}
    try:
        earlier = _earlier_digests(folder)
        for path, digest in digests.items():
            if os.path.lexists(folder / path):
                held = sha256((folder / path).read_bytes()).hexdigest()
                if held not in (digest, earlier.get(path)):
                    raise UserError(
                        f"{folder / path} holds other text, so nothing was written; "
                        "choose an empty folder."
                    )
        for path, content in (files | {_WRITTEN: msgspec.json.encode(earlier | digests)}).items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content)
    except OSError as error:
        raise WriteError(folder, error) from error


def _earlier_digests(folder: Path) -> dict[str, str]:
    with suppress(FileNotFoundError, msgspec.DecodeError):
        return msgspec.json.decode((folder / _WRITTEN).read_bytes(), type=dict[str, str])
    return {}


def _files(campaign: CampaignView, notes: Iterable[Note]) -> dict[str, bytes]:
    """Each file's content, by its path in the folder."""
    files: dict[str, bytes] = {}
    taken = set()  # whatever their case, which some disks ignore
    for note in notes:
        inside = PurePosixPath(*(file_stem(part) for part in note.folder.split("/") if part))
        stem, number = file_stem(note.name), 1
        while (inside / stem).as_posix().casefold() in taken:
            number += 1
            stem = f"{file_stem(note.name)} {number}"
        taken.add((inside / stem).as_posix().casefold())

        def linked(found: Match[str], depth: int = len(inside.parts)) -> str:
            content = campaign.pictures.get(found[2])
            if content is None:
                return found[0]
            suffix = "png" if content.startswith(b"\x89PNG") else "jpg"
            path = f"{_PICTURES}/{found[2][:_ID_SHOWN]}.{suffix}"
            files[path] = content
            return f"![{found[1]}]({'../' * depth}{path})"

        files[f"{inside / stem}.md"] = PICTURE.sub(linked, _markdown(note, stem)).encode()
    return files


def _markdown(note: Note, stem: str) -> str:
    """A note's text, with its fields added to its front matter."""
    given, text = split_front_matter(note.text)
    is_topic_plain = note.topic == str(given.get("type", "note")).lower() != "handout"
    fields = {
        NAME_KEY: _quoted(note.name) if note.name != stem else "",
        "topic": "" if is_topic_plain else note.topic,
        "tags": _quoted(note.tags) if note.tags else "",
        "closed": "true" if note.closed else "",
    }
    lines = "".join(f"{key}: {value}\n" for key, value in fields.items() if value)
    if not lines:
        return text
    if FRONT_MATTER.match(text):
        opening, _, rest = text.partition("\n")
        return f"{opening}\n{lines}{rest}"
    return f"---\n{lines}---\n{text}"


def _quoted(value: object) -> str:
    return msgspec.json.encode(value).decode()  # YAML reads JSON
