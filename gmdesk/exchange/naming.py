"""An entry's name as a file gives it: freed of markup, and told from a sentence."""

import html
import re

from gmdesk.core.errors import UserError
from gmdesk.core.notation.cells import quoted

_SUSPECT = re.compile(r"[^\w ]|_|  ")
_TAGS = "b|i|u|s|a|p|em|strong|span|font|div|h[1-6]"
_PAIRS = (
    re.compile(rf"<(?P<tag>{_TAGS})(?: [^<>]*)?>(?P<words>.*?)</(?P=tag)>", re.I),
    re.compile(r"\[(?P<tag>[biu])\](?P<words>.*?)\[/(?P=tag)\]", re.I),
    re.compile(r"(?<![\w*])(?P<mark>\*{1,3}|_{1,3}|`)(?P<words>[^\s*_`].*?)(?P=mark)(?![\w*])"),
    re.compile(r"\[(?P<words>[^\[\]]+)\]\((?:#|https?:|[\w./-]+\.(?:md|html))[^()]*\)"),
)
_BREAK = re.compile(r"<br ?/?>|_x000D_", re.I)
_ENTITY = re.compile(r"&#?\w{1,8};")
_UNSEEN = re.compile(r"[\x00-\x08\u00ad\u200b\u2060\ufeff]")
_LONGEST_MARKED_UP = 1_000
_ASIDE = re.compile(r"\([^()]*\)")
_SENTENCE = re.compile(
    r"[a-z]{5}[.!?] +[A-Z]|\|"  # the end of a sentence, or of a table's cell
    r"|^(?!.*\b(?:who|that|which)\b).*\w (?:is|are|was|were|has|have|uses?|follows?)\b(?!-)"
)
_SMALL_WORDS = frozenset(("of", "the", "a", "an", "in", "on", "and", "with", "from", "de", "von"))
_MOST_PLAIN_WORDS = 6


def tidied(name: str) -> str:
    """A name on one line, without the Markdown, HTML or forum tags that it was copied with."""
    if not _SUSPECT.search(name) or len(name) > _LONGEST_MARKED_UP:
        return name
    text = " ".join(_BREAK.sub(" ", name).split())
    for pair in (*_PAIRS, *_PAIRS):  # twice, for one inside another
        text = pair.sub(r"\g<words>", text)
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return " ".join(_UNSEEN.sub("", text).split())


def check_is_name(words: str) -> None:
    """Refuses the words before a line's stats if they read as a sentence."""
    outside = _ASIDE.sub("", words)
    plain_words = [word for word in outside.split() if word.islower() and word not in _SMALL_WORDS]
    if _SENTENCE.search(outside) or len(plain_words) > _MOST_PLAIN_WORDS:
        raise UserError(f"It has no clear name: its stats follow {quoted(words)}.")
