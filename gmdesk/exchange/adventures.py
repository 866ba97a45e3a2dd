"""A Markdown adventure: its sections become scenes, with its fights and its tables."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import sha256
from itertools import pairwise
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from gmdesk.campaign.prep.notes import as_link, is_linkable
from gmdesk.core import limits
from gmdesk.core.engine.dice_text import DICE, read_dice
from gmdesk.core.errors import UserError
from gmdesk.core.notation.cells import bare
from gmdesk.core.records.base import Record
from gmdesk.core.records.fields import checked
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Adventure, Encounter, EncounterLine, Link, Scene
from gmdesk.core.text.markup import FRONT_MATTER
from gmdesk.core.text.names import name_key
from gmdesk.core.text.wording import listed, several
from gmdesk.exchange.jobs import Job, Progress
from gmdesk.exchange.linked_files import LinkedPictures
from gmdesk.exchange.naming import tidied
from gmdesk.exchange.parsed import ParsedEntry, ParsedFile, Problem, line_of
from gmdesk.exchange.prose import LINE_END
from gmdesk.exchange.source import Source
from gmdesk.exchange.table_finding import tables_in_text

RecordT = TypeVar("RecordT", bound=Record)
_HEADING = re.compile(r"(#{1,6}) +(\S.*)")
_KEYED = re.compile(r"(?:[A-Z]?[0-9]{1,3}[a-z]?[.:)]? |(?i:room|area|scene|part|act) [0-9IVA])")
_STORY_WORDS = re.compile(r"\b(?:adventure|one-shot|hooks?|synopsis)\b", re.I)
_STORY_LENGTH = 80  # characters, in a section that is more than a heading over stat lines
# What a web site's generator adds: tags, comments' marks, and kramdown's attributes.
_IMAGE_TAG = re.compile(r'<img\b[^<>]*?\bsrc="([^"<>]+)"[^<>]*>', re.I)
_SITE_MARKUP = re.compile(
    r"<figcaption\b[^<>]*>[^<>]*|</?(?:a|div|span|p|figure|figcaption|center|br)\b[^<>]*>"
    r"|<!--|-->|\{:[^{}\n]*\}|^- TOC$",
    re.I | re.M,
)
_UNFOUND_PICTURE = re.compile(r"!\[[^\[\]\n]*\]\((?!picture:)[^()\n]*\)")
_INNER_LINK = re.compile(r"\[([^\[\]\n|]+)\]\(#([^()\n]*)\)")
_COUNT_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNT = re.compile(
    rf"(?:\b({DICE}|[0-9]{{1,2}})|\b({'|'.join(_COUNT_WORDS)}))(?: ?x)? [*_\[]*$", re.I
)
_PLURALS = (("f", "ves"), ("y", "ies"), ("man", "men"), ("us", "i"))
_APPENDIX = re.compile(
    r"\b(?:appendix|bestiary|monsters|creatures|stat(?:s|istics| blocks))\b", re.I
)


@dataclass
class _Section:
    title: str
    start: int  # the number of its heading's line
    text: str
    entries: list[Record] = field(default_factory=list)  # whose stats stand in it

    @property
    def is_stat_block(self) -> bool:
        """Whether its title is only the name of the entry in it, perhaps with a number."""
        title = bare(self.title).lstrip("0123456789")
        return any(bare(each.name).lstrip("0123456789") == title for each in self.entries)


def is_adventure(source: Source, text: str, parsed: ParsedFile) -> bool:
    """Whether a text has keyed places, or calls itself an adventure, and is no bestiary."""
    if source.suffix not in ("", ".md", ".markdown") or len(text) > 10 * limits.TEXT_LENGTH:
        return False
    first, *sections = _sections(text, parsed)
    told = [each for each in sections if not each.is_stat_block and len(each.text) > _STORY_LENGTH]
    if len(told) < 2:
        return False
    if sum(bool(_KEYED.match(each.title)) for each in told) >= 2:
        return len(parsed.items) <= 3 * len(told)
    titles = " ".join([source.title, first.title, first.text[:300], *(s.title for s in told)])
    if _STORY_WORDS.search(titles):
        return len(parsed.items) <= 2 * len(told)
    return any(each.converted_from for each in parsed.found) and len(parsed.items) < len(told) - 1


def add_adventure(source: Source, text: str, parsed: ParsedFile) -> Job[None]:
    """Add the adventure, its scenes, fights and tables to the entries that were read from it."""
    yield from _Builder(source, text, parsed).build()


def _sections(text: str, parsed: ParsedFile) -> list[_Section]:
    """What stands under the title, and then each section that could be a scene."""
    lines = LINE_END.split(FRONT_MATTER.sub(lambda front: "\n" * front[0].count("\n"), text))
    headings = list(_headings(lines))
    top = min((level for _, level, _ in headings), default=0)
    levels = [level for _, level, _ in headings]
    is_keyed = bool(headings and _KEYED.match(headings[0][2]))
    has_title = levels[:1] == [top] and not is_keyed and (top == 1 or levels.count(top) == 1)
    opening = headings.pop(0) if has_title else (-1, 0, "")
    keyed = [level for _, level, title in headings if _KEYED.match(title)]
    levels = keyed if len(keyed) > 1 else [min(levels[has_title:], default=0)]
    deepest = max(set(levels), key=levels.count)
    starts = [opening, *(each for each in headings if each[1] <= deepest), (len(lines), 0, "")]
    sections = [
        _Section(title, place + 1, "\n".join(lines[place + 1 : end]))
        for (place, _, title), (end, _, _) in pairwise(starts)
    ]
    sections[0].text = "\n".join([*lines[: max(0, opening[0])], sections[0].text])
    numbers = [each.start for each in sections]
    for found in parsed.found:
        sections[max(0, bisect_right(numbers, line_of(found)) - 1)].entries.append(found.record)
    return sections


def _headings(lines: list[str]) -> Iterator[tuple[int, int, str]]:
    """Each heading's place, level and words."""
    is_code = False
    for place, line in enumerate(lines):
        is_code ^= line.startswith("```")
        if not is_code and (found := _HEADING.match(line)):
            title = tidied(_SITE_MARKUP.sub("", found[2]))
            yield place, len(found[1]), title.rstrip("# ")[: limits.NAME_LENGTH]


class _Builder:
    def __init__(self, source: Source, text: str, parsed: ParsedFile) -> None:
        self._source, self._text, self._parsed = source, text, parsed
        self._pictures = LinkedPictures(source, source.path and source.path.parent)
        self._unfound: list[str] = []  # pictures
        self._ids: set[str] = set()
        self._title = _sections(text, ParsedFile(""))[0].title or source.title
        self._title = self._title[: limits.NAME_LENGTH]
        self._by_slug: dict[str, str] = {}  # what a link within the file can lead to
        self._monsters: list[Record] = []  # those whose stats are in no scene

    def build(self) -> Job[None]:
        items = self._parsed.items
        self._add_tables()
        items[:] = [
            replace(each, record=self._identified(each.record))
            if isinstance(each, ParsedEntry)
            else each
            for each in items
        ]
        first, *sections = _sections(self._text, self._parsed)
        apart = [first, *(each for each in sections if _is_appendix(each))]
        told = [each for each in sections if not _is_appendix(each)]
        self._monsters = [e for each in apart for e in each.entries if e.kind is Kind.MONSTER]
        names = [*(each.title for each in told), *(each.record.name for each in self._parsed.found)]
        self._by_slug = {bare(name): name for name in reversed(names) if is_linkable(name)}
        scenes = []
        for done, section in enumerate(told):
            yield Progress("Reading", done, len(told))
            scenes.append(self._scene(section))
        ids = tuple(scene.id for scene in scenes if scene)
        if not ids:
            raise UserError("It has no sections under headings, which would be its scenes.")
        text = self._with_links(self._cleaned(first.text), first.entries)
        self._add(
            Adventure(name=self._title, text=text, scenes=ids), first.start, f"Scenes: {len(ids):,}"
        )
        items.sort(key=lambda item: (not _is(item, Kind.ADVENTURE), line_of(item)))
        if self._unfound:
            count = len(self._unfound)
            self._parsed.remarks.append(f"Pictures that could not be taken in: {count:,}.")

    def _identified(self, record: RecordT) -> RecordT:
        """The record with an id that follows from its name, so that a later import knows it."""
        key = f"{self._title}/{record.kind}/{record.name}"
        while key in self._ids:
            key = sha256(key.encode()).hexdigest()
        self._ids.add(key)
        return replace(record, id=sha256(key.encode()).hexdigest()[:16])

    def _add(self, record: RecordT, line: int, about: str = "") -> RecordT | None:
        where, body = f"line {max(1, line)}", msgspec.to_builtins(self._identified(record))
        try:
            record = checked(body, type(record))
        except UserError as error:
            self._parsed.items.append(Problem(where, record.name, str(error)))
            return None
        self._parsed.items.append(ParsedEntry(record, where, about=about, fields=body.keys()))
        return record

    def _add_tables(self) -> None:
        titles = {name_key(title) for _, _, title in _headings(LINE_END.split(self._text))}
        for found in tables_in_text(self._text, self._title):
            table, where = found.table, f"line {found.start + 1}"
            if name_key(table.name) in titles:  # a link of that name would lead to the scene
                table = replace(table, name=f"{table.name[:190]} table")
            if found.problem:
                self._parsed.items.append(Problem(where, table.name, found.problem))
            else:
                self._parsed.items.append(ParsedEntry(table, where, fields=("dice", "rows")))

    def _scene(self, section: _Section) -> Scene | None:
        text = self._cleaned(section.text)
        if not text and not section.entries:
            return None
        monsters = [each for each in section.entries if each.kind is Kind.MONSTER]
        monsters += [each for each in self._monsters if _mentions(each.name).search(text)]
        links = [Link(e.kind, e.id) for e in section.entries if e.kind in (Kind.TRAP, Kind.POISON)]
        lines = [EncounterLine(monster=each.id, count=_count(each.name, text)) for each in monsters]
        name = f"Fight: {section.title}"[: limits.NAME_LENGTH]
        about = listed(several(n.count, each.name) for n, each in zip(lines, monsters, strict=True))
        encounter = Encounter(name=name, slots=tuple(lines))
        if lines and (fight := self._add(encounter, section.start, about)):
            links.insert(0, Link(Kind.ENCOUNTER, fight.id))
        text = self._with_links(text, [*section.entries, *monsters])
        return self._add(Scene(name=section.title, text=text, links=tuple(links)), section.start)

    def _cleaned(self, text: str) -> str:
        """A section's Markdown, with its pictures, and links where it had the file's own."""
        text = _SITE_MARKUP.sub("", _IMAGE_TAG.sub(r"![](\1)", text))
        text = self._pictures.taken_in(text, self._source.path, self._unfound)
        text = _INNER_LINK.sub(self._inner_link, _UNFOUND_PICTURE.sub("", text))
        return re.sub(r"\n(?:[ \t]*\n)+", "\n\n", text).strip()

    def _inner_link(self, found: re.Match[str]) -> str:
        name, words = self._by_slug.get(bare(found[2])), found[1].replace("*", "")
        if name is None:
            return found[1]
        return f"[[{name}]]" if name == words else f"[[{name}|{words}]]"

    def _with_links(self, text: str, records: list[Record]) -> str:
        """The text, followed by a link to each of these that it does not link to yet."""
        names = dict.fromkeys(each.name for each in records if f"[[{each.name}" not in text)
        return f"{text}\n\n{' · '.join(map(as_link, names))}".strip()


def _is(item: ParsedEntry | Problem, kind: Kind) -> bool:
    return isinstance(item, ParsedEntry) and item.record.kind is kind


def _is_appendix(section: _Section) -> bool:
    """Whether a section only holds stats, for monsters that are met in other places."""
    has_monsters = any(each.kind is Kind.MONSTER for each in section.entries)
    is_listing = _APPENDIX.search(section.title) or section.is_stat_block
    return has_monsters and bool(is_listing) and not _KEYED.match(section.title)


@lru_cache(maxsize=2_000)
def _mentions(name: str) -> re.Pattern[str]:
    """A pattern for a name or its plural."""
    plurals = [name.removesuffix(one) + many for one, many in _PLURALS if name.endswith(one)]
    forms = "|".join(map(re.escape, [name, *plurals]))
    return re.compile(rf"(?<!\w)(?:{forms})(?:e?s)?(?!\w)", re.I)


def _count(name: str, text: str) -> int:
    """How many there are, from "4 Floating Eyeballs", "three wolves" or "2d4 rats"."""
    for found in _mentions(name).finditer(text):
        if before := _COUNT.search(text[max(0, found.start() - 20) : found.start()]):
            if before[2]:
                return _COUNT_WORDS.index(before[2].lower()) + 2
            with suppress(UserError):
                return min(max(1, round(read_dice(before[1]).mean)), limits.COMBATANTS)
    return 1
