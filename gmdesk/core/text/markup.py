"""The marks that work in every text: [[links]], %%secrets%% and front matter."""

import re
from collections.abc import Callable, Iterator

from msgspec import Struct

from gmdesk.core.text.names import name_key

# [[Name]], [[Name#Heading]] or [[Name|alias]]. In a table the bar may be written \|.
LINK = re.compile(r"\[\[([^\[\]\n]+)\]\]")
# ![any words](picture:ID) stands for one of the campaign's pictures. The words are not shown.
PICTURE = re.compile(r"!\[([^\[\]\n]*)\]\(picture:([0-9a-f]{64})\)")
SECRET_MARK = "%%"
# A secret that is never closed runs to the end, so that a slip hides too much and not too little.
SECRET = re.compile(r"%%(.*?)(?:%%|\Z)", re.S)
# Lines of `key: value` between two rules, at the very top.
FRONT_MATTER = re.compile(
    r"\A\ufeff?---[ \t]*\r?\n(?=[\w-]+:)(.*?)^(?:---|\.\.\.)[ \t]*(?:\r?\n|\Z)", re.S | re.M
)
_FIRST_HEADING = re.compile(r"\s*#{1,6}[ \t]+(.*)\n*")
_ALIAS_MARK = re.compile(r"\\?\|")
_UNFIT_FOR_A_PICTURE = re.compile(r"[\[\]%|]")


class TextLink(Struct, frozen=True):
    """What stands between [[ and ]]."""

    target: str  # the name, with any #heading
    alias: str = ""

    @property
    def name(self) -> str:
        return self.target.partition("#")[0].strip()

    @property
    def heading(self) -> str:
        return self.target.partition("#")[2].strip()

    @property
    def label(self) -> str:
        """The words that a reader sees."""
        return self.alias or self.target


def read_link(inside: str) -> TextLink:
    target, *alias = _ALIAS_MARK.split(inside, maxsplit=1)
    return TextLink(target.strip(), "".join(alias).strip())


def links_in(text: str) -> Iterator[TextLink]:
    return map(read_link, LINK.findall(text))


def picture_mark(picture_id: str, words: str = "") -> str:
    """What stands for a picture in a text. The words remind its writer which one it is."""
    return f"![{' '.join(_UNFIT_FOR_A_PICTURE.sub(' ', words).split())}](picture:{picture_id})"


def only_picture_in(text: str) -> str:
    """The id of the picture that is all of a text, if one is."""
    found = PICTURE.fullmatch(text.strip())
    return found[2] if found else ""


def with_links_renamed(text: str, new_name: Callable[[str], str | None]) -> str:
    """The text with each link's name replaced, where `new_name` gives one for it.

    A link keeps its heading and its alias. A name may itself hold a #, so the whole is tried first.
    """

    def renamed(found: re.Match[str]) -> str:
        link = read_link(found[1])
        for old in (link.target, link.name):
            if old and (new := new_name(old)) is not None:
                return found[0].replace(old, new, 1)
        return found[0]

    return LINK.sub(renamed, text)


def with_plain_links(text: str) -> str:
    """The text with each link as the words that a reader sees."""
    return LINK.sub(lambda found: read_link(found[1]).label, text)


def without_title(text: str, title: str) -> str:
    """A text to show under its title, without a first heading that only repeats it."""
    heading = _FIRST_HEADING.match(text)
    if heading and name_key(heading[1].strip("#*_ \t\r")) == name_key(title):
        return text[heading.end() :]
    return text


def without_secrets(text: str) -> str:
    """The text as players may read it, with no gap to show where a secret stood."""
    shown = FRONT_MATTER.sub("", text)
    if SECRET_MARK not in shown:
        return shown
    first, *rest = SECRET.split(shown)[::2]
    parts = [first]
    for part in rest:
        while len(parts) > 1 and not parts[-1]:
            parts.pop()
        parts[-1:] = _closed_up(parts[-1], part)
    return "".join(parts).strip()


def _closed_up(before: str, after: str) -> tuple[str, str]:
    """Two texts that had a secret between them, with only the wider of their two gaps kept."""
    left, right = before.rstrip(), after.lstrip()
    gap_before, gap_after = before[len(left) :], after[: len(after) - len(right)]
    if not gap_after and right[:1] in tuple(".,;:!?)"):
        return left, right
    is_wider = gap_after.count("\n") >= gap_before.count("\n") and gap_after
    return left, (gap_after if is_wider else gap_before) + right
