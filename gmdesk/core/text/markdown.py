"""Reads the GM's Markdown into passages of styled words, which screen, display and paper draw.

The passages are a flat list, so that drawing them takes no longer than the text is long.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Literal

from msgspec import Struct
from msgspec.structs import replace

from gmdesk.core.text.markup import LINK, SECRET_MARK, TextLink, read_link
from gmdesk.core.text.rolls import TextCheck, TextDice, split_at_rolls

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

Style = Literal["bold", "italic", "struck", "code", "quiet", "secret", "tag"]
Align = Literal["", "left", "center", "right"]
SECRET_TAG = "Secret: "
BULLET = "\N{BULLET}"
LOST_PICTURE = "[a missing picture]"
_PLAIN: frozenset[Style] = frozenset()
_EMPHASES: dict[str, Style] = {"strong": "bold", "em": "italic", "s": "struck"}
_ALIGNS: dict[str, Align] = {":-": "left", "::": "center", "-:": "right"}
_INLINE_MARK = re.compile(r"[\[\\*_~`\n]")  # a text with none of these skips the inline rules
_SPARE_CELLS = 2_000  # a table that its rows leave emptier than this is read as lines


class Address(Struct, frozen=True):
    """Where [words](address) points. It is shown, and never opened or loaded."""

    text: str


Target = TextLink | Address | TextDice | TextCheck  # what a click on a span can mean


class Span(Struct, frozen=True):
    """Words in one style. A newline among them is a line break."""

    text: str
    styles: frozenset[Style] = _PLAIN
    target: Target | None = None
    picture: str = ""  # the id of a picture, for which the words only stand in


Spans = Sequence[Span]


class Passage(Struct, frozen=True):
    """A paragraph, or whatever else takes lines of its own."""

    form: Literal["paragraph", "heading", "code", "rule", "table"] = "paragraph"
    spans: Spans = ()
    level: int = 0  # of a heading
    rows: Sequence[Sequence[Spans]] = ()  # of a table, the header first, all of one length
    aligns: Sequence[Align] = ()  # of a table's columns
    marker: Span | None = None  # the bullet, or the number as typed, of the item that it starts
    depth: int = 0  # how many lists and inner quotations it stands in
    quotation: int = 0  # which of the text's quotations it stands in, counting from 1


@lru_cache(maxsize=16)
def read_markdown(source: str) -> Sequence[Passage]:
    """Read a text. One line of plain words, as most cards have, does not load the parser."""
    if source[:1].isalpha() and source.isprintable() and not _INLINE_MARK.search(source):
        return [Passage(spans=read_plain(source.rstrip()))]
    from gmdesk.core.text.markdown_rules import PARSER

    return _Reading(PARSER).passages(PARSER.parse(source))


def read_plain(text: str) -> Spans:
    """Read a text in which only [[links]] and %%secrets%% are marks."""
    if "[[" not in text and SECRET_MARK not in text:
        return [Span(words, _PLAIN, roll) for words, roll in split_at_rolls(text)] or [Span(text)]
    spans = _Spans()
    for place, part in enumerate(LINK.split(text)):
        if place % 2:
            spans.add_link(part)
        else:
            spans.add(part)
    return spans.take()


def words_of(spans: Spans) -> str:
    return "".join([span.text for span in spans])


def as_line(cells: Iterable[Spans]) -> Spans:
    """Join a table's cells, with bars between them."""
    return [span for cell in cells for span in (Span(" | "), *cell)][1:]


class _Spans:
    """Gathers a text's spans in order, and marks those that are secret.

    Every %% counts, in code and in a link too, exactly as it does when secrets are taken out for
    the players. So a secret can run across any passages.
    """

    def __init__(self) -> None:
        self.is_secret = False
        self._owes_tag = False
        self._spans: list[Span] = []

    def add(
        self, text: str, styles: frozenset[Style] = _PLAIN, target: Target | None = None
    ) -> None:
        for place, part in enumerate(text.split(SECRET_MARK)):
            if place:
                self._pass_mark()
            if self._owes_tag:
                part = part.lstrip()
            if not part:
                continue
            if self._owes_tag:
                self._owes_tag = False
                self._spans.append(Span(SECRET_TAG, frozenset({"secret", "tag"})))
            shown: frozenset[Style] = styles | {"secret"} if self.is_secret else styles
            if target or "quiet" in styles:
                self._spans.append(Span(part, shown, target))
            else:
                self._spans += [Span(words, shown, roll) for words, roll in split_at_rolls(part)]

    def add_link(self, inside: str, styles: frozenset[Style] = _PLAIN) -> None:
        link = read_link(inside)
        if link.alias and link.target.count(SECRET_MARK) % 2:
            self._pass_mark()
        self.add(link.label, styles, link)

    def add_picture(self, picture_id: str, unseen_words: str) -> None:
        self.add("[picture]")
        self._spans[-1] = replace(self._spans[-1], picture=picture_id)
        if unseen_words.count(SECRET_MARK) % 2:
            self._pass_mark()

    def take(self) -> Spans:
        """The spans since the last call, without the line break that a closing %% leaves."""
        spans, self._spans = self._spans, []
        while spans and spans[-1].text == "\n":
            spans.pop()
        return spans

    def _pass_mark(self) -> None:
        self.is_secret = self._owes_tag = not self.is_secret


class _Reading:
    """Turns the parser's tokens for one text into passages."""

    def __init__(self, parser: "MarkdownIt") -> None:
        self._parser = parser
        self._spans = _Spans()
        self._found: list[Passage] = []
        self._marker: Span | None = None
        self._lists = self._quotes = self._quotations = 0

    def passages(self, tokens: Iterable["Token"]) -> list[Passage]:
        level = 0
        for token in tokens:
            match token.type:
                case "inline":
                    if spans := self._inline(token.content):
                        self._add(Passage("heading" if level else "paragraph", spans, level))
                case "list_item_open":
                    self._add_lone_marker()
                    self._lists += 1
                    self._marker = self._marker_of(token)
                case "list_item_close":
                    self._add_lone_marker()
                    self._lists -= 1
                case "heading_open" | "heading_close":
                    level = int(token.tag[1]) if token.nesting > 0 else 0
                case "blockquote_open" | "blockquote_close":
                    if not self._quotes:
                        self._quotations += 1
                    self._quotes += token.nesting
                case "fence":
                    self._spans.add(f"{token.info}\n".lstrip(), frozenset({"quiet"}))
                    self._spans.add(token.content.rstrip())
                    self._add(Passage("code", self._spans.take()))
                case "front_matter":
                    self._add(Passage(spans=[Span(token.content, frozenset({"quiet"}))]))
                case "hr":
                    self._add_lone_marker()
                    self._add(Passage("rule"))
                case "table":
                    self._add_lone_marker()
                    self._add_table(token.meta["rows"], token.meta["dashes"])
        return self._found

    def _marker_of(self, item: "Token") -> Span:
        """A list item's marker. A plus stays a plus, since it may be a number's sign."""
        text = BULLET if item.markup in "-*" else item.info + item.markup
        return Span(text, frozenset({"secret"}) if self._spans.is_secret else _PLAIN)

    def _add(self, passage: Passage) -> None:
        if self._lists or self._quotes:
            depth = self._lists + max(0, self._quotes - 1)
            quotation = self._quotations if self._quotes else 0
            passage = replace(passage, marker=self._marker, depth=depth, quotation=quotation)
        self._found.append(passage)
        self._marker = None

    def _add_lone_marker(self) -> None:
        if self._marker is not None:
            self._add(Passage())

    def _add_table(self, typed: list[list[str]], dashes: list[str]) -> None:
        rows = [[self._inline(cell) for cell in row] for row in typed]
        # A line that only closes a secret is no row.
        rows[1:] = [row for row in rows[1:] if len(row) > 1 or any(row)]
        width = max(map(len, rows))
        if width * len(rows) > 2 * sum(map(len, rows)) + _SPARE_CELLS:
            for row in rows:
                self._add(Passage(spans=as_line(row)))
            return
        aligns = [_ALIGNS.get(each[0] + each[-1], "") for each in dashes[:width]]
        aligns += [""] * (width - len(aligns))
        whole = [[*row, *[()] * (width - len(row))] for row in rows]
        self._add(Passage("table", rows=whole, aligns=aligns))

    def _inline(self, text: str) -> Spans:
        spans = self._spans
        if not _INLINE_MARK.search(text):
            spans.add(text)
            return spans.take()
        open_styles: Counter[Style] = Counter()
        styles, address = _PLAIN, None
        for token in self._parser.inline.parse(text, self._parser, {}, []):
            match token.type:
                case "text":
                    spans.add(token.content, styles, address)
                case "softbreak" | "hardbreak":
                    spans.add("\n")
                case "code_inline":
                    spans.add(token.content, styles | {"code"}, address)
                case "link":
                    spans.add_link(token.content, styles)
                case "picture":
                    spans.add_picture(token.meta["id"], token.meta["words"])
                case "address_open":
                    address = Address(token.content)
                case "address_close":
                    spans.add(f" ({token.content})", frozenset({"quiet"}), address)
                    address = None
                case _:
                    open_styles[_EMPHASES[token.tag]] += token.nesting
                    styles = frozenset(+open_styles)
        return spans.take()
