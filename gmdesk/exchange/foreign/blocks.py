"""Stat blocks, which have a name above their stats and then features, as labelled fields."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from msgspec import Struct

from gmdesk.core import limits
from gmdesk.core.notation.cells import number_in, plain
from gmdesk.exchange.foreign import labels
from gmdesk.exchange.foreign.labels import NAME, NUMBERS, Fields, label_of
from gmdesk.exchange.foreign.lines import (
    LABEL,
    fields_of_line,
    has_own_stat,
    labels_first,
    split_stats,
)
from gmdesk.exchange.foreign.patterns import (
    ABILITY,
    DELIVERIES,
    any_case,
)
from gmdesk.exchange.naming import is_title, without_markup

_CORE = (labels.HD, labels.AC, labels.HP, labels.CR, labels.SEARCH, labels.DISABLE)
_CORE_WORDS = "|".join(re.escape(word) for label in _CORE for word in labels.STAT_WORDS[label])
_HAZARD_TYPE = any_case(rf"(?:mechanical|magic|magical) trap|(?:{DELIVERIES}) poison")
# A line that opens with a stat which only an entry has.
_ANCHOR = any_case(
    rf"(?:[\W_]|\[b\]){{0,12}}?(?:({_CORE_WORDS})(?:[\W_]|\[/b\]){{0,12}}?"
    r"(?:[0-9½¼]|$)"
    rf"|[0-9]{{1,3}} (hp),|({_HAZARD_TYPE.pattern})[\W_]*$)"
)
_OTHER_ENTRY = re.compile(
    r"(?:\bHD\W{0,3}[0-9].*\bAC|\bAC\W{0,3}[0-9].*\b(?:HD|CR)|\bEND|\bHearts|\bSearch DC"
    rf"|: (?i:{DELIVERIES}),? DC)\W{{0,3}}[0-9]|: (?:trap|poison), \w+ check"
)
_ENTRY_SIGN = re.compile("HD|AC|END|Hearts|DC|: trap|: poison")  # a quick way past most lines
_WORDED = re.compile(r"[^\W_]")  # it finds a letter or a digit
_HEADING = re.compile(r"[> ]*(#{1,6}) ")
_SECTION = any_case(
    r"(?:(?:bonus |legendary |lair |re)?actions|traits|stat(?:s|istics| ?block)|combat|offense"
    r"|defense|special abilities|(?:[| ]*(?:mod|save|ability|score))+)\W*$"
)
_SIZE = any_case(
    r"(?:tiny|small|medium|large|huge|gargantuan)(?: or \w+)? (?:swarm of \w+ )?(\w+)"
    r"(?: \(.*\))?, (?:typically )?(?:any|unaligned|lawful|neutral|chaotic)"
)
_SCORES = any_case(rf"(?:(?:{ABILITY})\b|[-+0-9()|:, ]++)++$")
_KEYED = re.compile(r"([A-Z#][\w./# ]{0,24}?|[a-z_]{2,12})(?::[ |]*| \| )(?=\S)")
_SENTENCE_END = any_case(r"(?<!\bNo)\. ")
_FEATURE = re.compile(
    r"(?!Hit\b|Miss\b|Failure|Success)[A-Z][\w'/-]*(?: [\w'/-]+){0,4}?(?: \([^()]*\))?[.:] "
)
_REACH, _FARTHEST_NAME, _LONGEST = 40, 30, 300  # lines


class Block(Struct, frozen=True):
    start: int  # the place of its first line
    end: int  # and of the line after its last
    fields: Fields
    text: str
    has_name_above: bool


def blocks_in(typed: Sequence[str]) -> Iterator[Block]:
    """Each block among a text's lines, unless it is in the notation of a gmdesk game."""
    return _Page(typed).blocks()


class _Page:
    def __init__(self, typed: Sequence[str]) -> None:
        self._typed = typed
        self._line = cache(lambda place: without_markup(typed[place][: limits.TEXT_LENGTH]))

    def blocks(self) -> Iterator[Block]:
        runs = self._runs_of_stats()
        run = next(runs, None)
        top = self._top(run[0], floor=0) if run else 0
        while run:
            following = next(runs, None)
            next_top = self._top(following[0], run[-1] + 1) if following else len(self._typed)
            if block := self._block(top, run, self._end(top, run[-1], next_top)):
                yield block
            run, top = following, next_top

    def _runs_of_stats(self) -> Iterator[list[int]]:
        """The places of the lines that open with a core stat, a list for each entry."""
        run: list[int] = []
        seen: set[str | None] = set()
        for place, line in enumerate(self._typed):
            if not (found := _ANCHOR.match(line)):
                continue
            label = label_of(found[1] or found[2] or labels.TYPE)
            if run and (label in seen or not self._carries_on(run[-1], place, label)):
                yield run
                run, seen = [], set()
            run.append(place)
            seen.add(label)
        if run:
            yield run

    def _carries_on(self, last: int, place: int, label: str | None) -> bool:
        if place - last > _REACH:
            return False
        return label == labels.CR or not any(map(self._is_name, range(last + 1, place)))

    def _is_name(self, place: int) -> bool:
        line, typed = self._line(place), self._typed[place].strip("> \t")
        if not line or _SECTION.match(line) or _SIZE.match(line) or _SCORES.match(line):
            return False
        if keyed := _KEYED.match(line):
            return label_of(keyed[1]) == NAME or typed.startswith("#")
        if typed.startswith("#") or (typed.startswith("**") and typed.count("**") == 2):
            return typed.startswith("#") or typed.endswith("**")
        is_tagline = typed[0] in "*_" and typed[0] == typed[-1]
        return not is_tagline and is_title(line) and not _stats(line) and not label_of(line)

    def _top(self, first: int, floor: int) -> int:
        """The place of the line that names the stats which start here, or else of their own."""
        if first > floor and _stats_after_name(self._line(first - 1)):
            return first - 1
        for place in range(first - 1, max(floor, first - _FARTHEST_NAME) - 1, -1):
            if _is_other_entry(self._line(place)):
                break
            if self._is_name(place):
                return place
        return first

    def _end(self, top: int, last: int, ceiling: int) -> int:
        """Where a block ends.

        A block ends with its quotation, or at a heading like its own, or at another entry.
        """
        is_quoted = self._typed[last].lstrip().startswith(">")
        own = _HEADING.match(self._typed[top])
        end = min(ceiling, last + _LONGEST)
        for place in range(last + 1, end):
            typed, line = self._typed[place], self._line(place)
            if is_quoted and not typed.strip():
                return place
            heading = _HEADING.match(typed)
            is_part = heading and (_SECTION.match(line) or (own and heading[1] > own[1]))
            if (heading and not is_part) or _is_other_entry(line):
                return place
        return end

    def _block(self, top: int, run: list[int], end: int) -> Block | None:
        lines = list(map(self._line, range(top, end)))
        own_stats = filter(has_own_stat, lines[: run[-1] - top + 2])
        if any(not _FEATURE.match(line + " ") for line in own_stats):
            return None
        named_line = _stats_after_name(lines[0]) if top < run[0] else None
        fields = named_line or {NAME: _name(lines[0]) if top < run[0] else ""}
        _read_body(fields, lines[1:] if top < run[0] else lines)
        dcs = [fields[label] for label in (labels.SEARCH, labels.DISABLE) if label in fields]
        if labels.kind_of(fields) is None or (dcs and not any(map(number_in, dcs))):
            return None
        text = "\n".join(filter(_WORDED.search, lines))
        return Block(top, end, fields, text, has_name_above=named_line is None)


def _is_other_entry(line: str) -> bool:
    return bool(_ENTRY_SIGN.search(line) and _OTHER_ENTRY.search(line[: limits.LINE_LENGTH]))


def _name(line: str) -> str:
    keyed = _KEYED.match(line)
    name = line[keyed.end() :] if keyed and label_of(keyed[1]) == NAME else line
    return name.title() if name.isupper() else name.rstrip(":")


def _stats_after_name(line: str) -> Fields | None:
    """The fields of a line such as "Ghast: HD 4+1", whose other stats follow it."""
    fields = fields_of_line(line[: limits.LINE_LENGTH])
    return fields if fields and fields[NAME] and not labels.kind_of(fields) else None


@lru_cache(maxsize=4_000)
def _stats(line: str) -> Fields:
    """The fields of a line that opens with a label. Any other has none."""
    text = labels_first(plain(line[: limits.LINE_LENGTH]))
    keyed, opening = _KEYED.match(text), LABEL.match(text)
    if opening and (label_of(opening[1]) in NUMBERS or not keyed or opening[1] == keyed[1]):
        is_sentence = text.endswith(".") and text[opening.end()].islower() and not keyed
        found = {} if is_sentence else split_stats(text)
        return found if found.keys() - {labels.UNLABELLED} else {}
    fields: Fields = {}
    if keyed and (label_of(keyed[1]) or not (text.endswith(".") or _SENTENCE_END.search(keyed[1]))):
        labels.put(fields, keyed[1], text[keyed.end() :])
    return fields


def _read_body(fields: Fields, lines: list[str]) -> None:
    """Add the stats, and the paragraphs that are left over as features or notes."""
    paragraphs: list[str] = []
    is_open, label_above = False, ""  # the last paragraph may go on; a label waits for its value
    for typed in lines:
        line = plain(typed)
        if not _WORDED.search(line) or _SECTION.match(line):
            is_open = False
            continue
        line, label_above = f"{label_above}{line}", ""
        is_wrapped = is_open and not paragraphs[-1].endswith(".")
        if is_open and labels.CR in fields and labels.HP in fields:  # 5e's stats end with the CR
            stats = {}
        elif is_open and (
            line[0].islower() or line[0] == "(" or (is_wrapped and line[0].isdigit())
        ):
            stats = _stats(line) if ":" in line[:20] else {}
        elif _SCORES.match(line):
            stats = {labels.SCORES: line}
        elif size := _SIZE.match(line):
            stats = {labels.TYPE: size[1]}
        elif len(line) < _REACH and _HAZARD_TYPE.fullmatch(line):
            stats = {labels.TYPE: line}
        elif len(line) < _REACH and label_of(line):
            label_above = f"{line.strip(':| ')}: "
            continue
        else:
            stats = {} if is_open and line.startswith("Hit:") else _stats(line)
        for label, value in stats.items():
            labels.put(fields, label, value)
        if stats:
            is_open = False
        elif is_open and not (_FEATURE.match(line) and (not is_wrapped or "Attack" in line)):
            paragraphs[-1] += f" {line}"
        else:
            paragraphs.append(line)
            is_open = True
    for paragraph in paragraphs:
        is_feature = labels.AC in fields and _FEATURE.match(paragraph)
        labels.put(fields, labels.FEATURES if is_feature else labels.NOTES, paragraph)
