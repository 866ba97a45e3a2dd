"""YAML as plain values and HTML as Markdown, so that neither needs a reader of its own."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser
from typing import Any

from gmdesk.core.errors import UserError

TOO_DEEP = "It is nested too deeply to be a list of entries."
_DEEPEST = 40
_GROWTH = 5  # values for each character, past which aliases are a bomb
_HTML = re.compile(r"^[ \t]*<(?:table|html|!doctype html)\b", re.I | re.M)
_TAG_START = re.compile(r"<(?:(/?[a-zA-Z][a-zA-Z0-9]*+|!)[^<>]*+>)?")
_OPENINGS = {"tr": "\n|", "table": "\n", "p": "\n", "div": "\n", "li": "\n- ", "br": "\n"}
_OPENINGS |= {f"h{level}": f"\n\n{'#' * level} " for level in range(1, 7)}
_UNSHOWN = ("script", "style", "title")


def yaml_documents(text: str) -> list[Any] | None:
    """Each document as lists, dicts and strings only, or None if the text is not YAML."""
    import yaml

    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # neither makes any other object
    sizes: dict[str | None, int] = {}  # in values, by anchor
    opened: list[tuple[str | None, int]] = []
    total = 0
    try:
        for event in yaml.parse(text, loader):
            total += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
            if isinstance(event, yaml.CollectionStartEvent):
                opened.append((event.anchor, total))
            elif isinstance(event, yaml.CollectionEndEvent):
                anchor, start = opened.pop()
                sizes[anchor] = total - start
            if len(opened) > _DEEPEST:
                raise UserError(TOO_DEEP)
            if total > _GROWTH * len(text) + _DEEPEST:
                raise UserError("Its YAML aliases would make it far larger than it is.")
        return list(yaml.load_all(text, loader))
    except yaml.YAMLError:
        return None


def strings_in(data: Any) -> Iterator[str]:
    """Every text in some YAML, as a line. One with bars in it becomes a Markdown table's row."""
    if isinstance(data, str):
        yield f"| {data}" if " | " in data and not data.startswith("|") else data
    elif data:
        for each in data.values() if isinstance(data, dict) else data:
            yield from strings_in(each)


def without_html(text: str) -> str:
    """A web page, or a text with HTML tables, as Markdown. Any other text stays as it is."""
    if "<" not in text or not _HTML.search(text):
        return text
    page = _Page()
    page.feed(_TAG_START.sub(_bare_tag, text))
    page.close()
    return "".join(page.parts)


def _bare_tag(found: re.Match[str]) -> str:
    """A tag without its attributes. The parser takes very long over any that is not closed."""
    return "&lt;" if not found[1] else "" if found[1] == "!" else f"<{found[1]}>"


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._is_in_table = self._is_unshown = self._is_in_cell = False

    def handle_starttag(self, tag: str, _attributes: object) -> None:
        self._is_unshown = tag in _UNSHOWN
        if tag in ("td", "th", "tr"):
            self._end_cell()
            self._is_in_cell = tag != "tr"
        self.parts.append(" " if self._is_in_cell else _OPENINGS.get(tag, ""))
        self._is_in_table |= tag == "table"

    def handle_endtag(self, tag: str) -> None:
        self._is_unshown = False
        if tag == "table":
            self._end_cell()
            self._is_in_table = False
        if tag in _OPENINGS and not self._is_in_table:
            self.parts.append("\n")

    def _end_cell(self) -> None:
        if self._is_in_cell:
            self.parts.append(" |")
        self._is_in_cell = False

    def handle_data(self, data: str) -> None:
        if self._is_in_table:
            self.parts.append(" ".join(data.replace("|", "/").splitlines()))
        elif not self._is_unshown:
            self.parts.append(data)
