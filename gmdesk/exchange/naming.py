"""Lines and names as a file gives them: freed of markup, and told from a sentence."""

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
_TITLE = re.compile(r"(?![a-z])\w[^.!?;:|]{0,59}:?")
_BULLET = re.compile(r"(?:(?:[>•·◦▪‣●○■□►▶➤]+|(?:[-*+\u2013\u2014]|#+|\(?[0-9]{1,6}[.)]) ) *)+")
# Markdown's emphasis and escapes, a forum's tags, and characters that do not show.
_MARKUP = re.compile(
    r"\*+|`|(?<![^\W_])_+|(?<!_)_+(?![^\W_])|\\(?=[\[\]()+.-])"
    r"|[\x00-\x08\u00ad\u200b\ufeff]"
    r"|\[/?(?:[biu*]|list|quote|spoiler|code)\]",
    re.I,
)
_MAY_BE_MARKUP = re.compile(r"[*`_\\\[\x00-\x08\u00ad\u200b\ufeff]")
_LINK = re.compile(r"\[([^\[\]]+)\]\((?:#|https?:)[^()]*\)")
_TABLE_EDGE = re.compile(r"^\|(?: ?[0-9]*\.? ?\|)* ?| ?\|$")  # with a first cell that only counts


def without_markup(line: str) -> str:
    """A line's words, without its bullet, its emphasis or the bars at its ends."""
    text = " ".join(line.split())
    if text.startswith("|"):
        text = _TABLE_EDGE.sub("", text)
    if bullet := _BULLET.match(text):
        text = text[bullet.end() :]
    return _MARKUP.sub("", _LINK.sub(r"\1", text)).strip() if _MAY_BE_MARKUP.search(text) else text


def is_title(line: str) -> bool:
    """Whether a line that stands alone could be a name, and not a part of a sentence."""
    return bool(_TITLE.fullmatch(line)) and len(_plain_words(_ASIDE.sub("", line))) <= 2


def _plain_words(text: str) -> list[str]:
    return [word for word in text.split() if word.islower() and word not in _SMALL_WORDS]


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
    if _SENTENCE.search(outside) or len(_plain_words(outside)) > _MOST_PLAIN_WORDS:
        raise UserError(f"It has no clear name: its stats follow {quoted(words)}.")
