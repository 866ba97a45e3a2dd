"""Reads a Markdown file, or a folder of them such as an Obsidian vault, as notes."""

import os
import posixpath
import re
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import unquote

from gmdesk.campaign.prep.notes import TOPICS, is_linkable
from gmdesk.core import limits
from gmdesk.core.errors import UserError
from gmdesk.core.notation.cells import yes_or_no
from gmdesk.core.records.fields import checked
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Note
from gmdesk.core.text.markup import FRONT_MATTER, with_links_renamed
from gmdesk.core.text.names import name_key, natural_key
from gmdesk.exchange.decoding import CODE_PAGES
from gmdesk.exchange.foreign.formats import yaml_documents
from gmdesk.exchange.jobs import OPENING, Job, Progress
from gmdesk.exchange.linked_files import LinkedPictures
from gmdesk.exchange.parsed import (
    MOST_ENTRIES,
    TOO_MANY,
    ParsedEntry,
    ParsedFile,
    Problem,
    shortened,
)
from gmdesk.exchange.source import Reader, Source

NAME_KEY = "gmdesk_name"  # in front matter: a name that no file can have
MARKDOWN = (".md", ".markdown")
# The lines of front matter that become fields, each with any list under it.
_FIELD_LINES = re.compile(rf"^(?:topic|tags|closed|{NAME_KEY}):.*\n(?:[ \t-].*\n)*", re.M)
_FILE_LINK = re.compile(r"(?<!!)\[([^\[\]\n|]*)\]\(<?([^()<>:#\n]+\.md)(#[^()<>\n]*)?>?\)", re.I)
_EMBEDDED_NOTE = re.compile(r"!(\[\[[^\[\]\n.]+(?:\.md)?\]\])")
_BYTES_A_CHARACTER = 4


def _read(source: Source, parsed: ParsedFile) -> Job[None]:
    if source.path is None or not source.is_folder:
        name = source.title[: limits.NAME_LENGTH]
        pictures = LinkedPictures(source, source.path and source.path.parent)
        parsed.items.append(_note(source, name, "", _Names([]), pictures))
        return
    root = source.path
    files = yield from _files_under(root)
    paths = [path.relative_to(root) for path in files if path.suffix.lower() in MARKDOWN]
    if not paths:
        raise UserError("The folder has no Markdown files in it.")
    names, pictures = _Names(paths), LinkedPictures(source, root, files)
    for done, path in enumerate(paths):
        yield Progress("Reading", done, len(paths))
        file = Source(root / path, source.campaign, encoding=source.encoding)
        try:
            parsed.items.append(_note(file, names.of(path), path.as_posix(), names, pictures))
        except UserError as error:
            parsed.items.append(Problem(path.as_posix(), "", str(error)))


def _files_under(root: Path) -> Job[list[Path]]:
    """A folder's files in order, without hidden ones such as those of .obsidian and .trash."""
    files, seen = [], 0
    for folder, inner, names in os.walk(root, onerror=_refuse):
        yield OPENING
        inner[:] = sorted((name for name in inner if name[0] != "."), key=natural_key)
        seen += len(names) + len(inner)
        if seen > MOST_ENTRIES:
            raise UserError(TOO_MANY)
        shown = sorted((name for name in names if name[0] != "."), key=natural_key)
        files += [Path(folder, name) for name in shown]
    return files


def _refuse(error: OSError) -> None:
    raise UserError(f"{error.filename} could not be opened ({error.strerror}).")


class _Names:
    """A name for each file, and the note that each way of linking to a file means."""

    def __init__(self, paths: list[Path]) -> None:
        self._by_path: dict[str, str] = {}
        self._by_ending: dict[str, str] = {}
        taken = set()
        for path in sorted(paths, key=lambda path: len(path.parts)):
            folder = " ".join(path.parent.parts) or path.suffix
            name = f"{path.stem} ({folder})" if name_key(path.stem) in taken else path.stem
            taken.add(name_key(name))
            self._by_path[path.as_posix()] = name = name[: limits.NAME_LENGTH]
            parts = path.with_suffix("").parts
            for start in range(len(parts)):
                self._by_ending.setdefault(name_key("/".join(parts[start:])), name)

    def of(self, path: Path) -> str:
        return self._by_path[path.as_posix()]

    def meant_by(self, target: str, here: str) -> str | None:
        """The name of the note that a link in the file `here` leads to, if it is another."""
        bare = re.sub(r"(?i)\.md$", "", target)
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(here), bare))
        name = self._by_path.get(f"{beside}.md") or self._by_ending.get(name_key(bare))
        name = name or (PurePosixPath(bare).name if bare != target else target)
        return name if name_key(name) != name_key(target) and is_linkable(name) else None


def _note(
    file: Source, name: str, where: str, names: _Names, pictures: LinkedPictures
) -> ParsedEntry:
    if file.path and not os.path.isfile(file.path) and os.path.exists(file.path):
        raise UserError("It is not an ordinary file.")
    is_vast = len(file.content) > _BYTES_A_CHARACTER * limits.TEXT_LENGTH
    if is_vast or len(file.text) > limits.TEXT_LENGTH:
        raise UserError(f"It is longer than {limits.TEXT_LENGTH:,} characters, the most in a note.")
    doubts = []
    if file.code_page and where:
        letters = CODE_PAGES.get(file.code_page, file.code_page)
        doubts.append(f"It is not Unicode, and was read as {letters} ({file.code_page})")
    given, text = split_front_matter(re.sub(r"\r\n?", "\n", file.text))
    text = _FILE_LINK.sub(_as_link, pictures.taken_in(text, file.path, doubts))
    text = _EMBEDDED_NOTE.sub(r"\1", text)
    text = with_links_renamed(text, lambda target: names.meant_by(target, where))
    body = {"name": name, "text": text} | _fields(given, doubts)
    if where:
        body["folder"] = posixpath.dirname(where)[: limits.NAME_LENGTH]
    note = checked(body, Note)
    return ParsedEntry(note, where or "the file", doubts=doubts, about=note.folder, fields=body)


def _as_link(found: re.Match[str]) -> str:
    words, target = found[1], unquote(found[2] + (found[3] or ""))
    return f"[[{target}|{words}]]" if words else f"[[{target}]]"


def split_front_matter(text: str) -> tuple[dict[str, Any], str]:
    """What the front matter says, and the text without the lines of it that are a note's fields."""
    front = FRONT_MATTER.match(text)
    given = front and (yaml_documents(front[1]) or [None])[0]
    if not front or not isinstance(given, dict):
        # A slip elsewhere in it must not cost the note its topic.
        lines = "".join(_FIELD_LINES.findall(front[1])) if front else ""
        given = (yaml_documents(lines) or [None])[0] if lines else None
        if not front or not isinstance(given, dict):
            return {}, text
    rest = _FIELD_LINES.sub("", front[1])
    return given, (f"---\n{rest}---\n" if rest.strip() else "") + text[front.end() :]


def _fields(given: dict[str, Any], doubts: list[str]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    topic = str(given.get("topic") or "").lower()
    kind = str(given.get("type") or "").lower()
    if topic in TOPICS or (kind in TOPICS and kind != "handout"):
        fields["topic"] = topic if topic in TOPICS else kind
    tags = given.get("tags") or []
    listed = re.split(r"[,\s]+", tags) if isinstance(tags, str) else list(tags)
    if topic and topic not in TOPICS:
        doubts.append(f"“{shortened(topic)}” is not a topic, so it is a tag")
        listed.append(topic)
    if listed:
        fields["tags"] = [tag for each in listed if (tag := str(each).lstrip("#"))]
    if "closed" in given:
        fields["closed"] = bool(yes_or_no(str(given["closed"])))
    if given.get(NAME_KEY):
        fields["name"] = str(given[NAME_KEY])
    return fields


NOTES = Reader(Kind.NOTE, _read, lambda source: source.is_folder)
