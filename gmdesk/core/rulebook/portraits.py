"""What a creature looks like: the GM's picture of it, or else an icon that its name suggests."""

import re
from functools import cache, lru_cache
from itertools import pairwise

import msgspec
from msgspec import Struct

from gmdesk.core.pictures import Pictures
from gmdesk.core.records.base import Creature, Hero
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.public import public_text
from gmdesk.core.rulebook.content import resource
from gmdesk.core.text.names import fold

ABOVE_A_FACE = 0.15  # of what is cut from a tall portrait, since faces are near the top
_UNKNOWN = "monster-grasp"
# What follows these does not say what it is: "Priest of the Rat", "Wolf (young)".
_QUALIFIER = re.compile(r" of |[(,]")


class Portrait(Struct, frozen=True):
    """A PNG or a JPEG. An icon is a black shape, to be drawn in any colour."""

    content: bytes
    is_icon: bool = False


def portrait_of(creature: Creature, pictures: Pictures) -> Portrait | None:
    """A creature's picture or icon, for its token. A PC with no picture has neither."""
    return read_portrait(creature.portrait, icon_of(creature), pictures)


def read_portrait(picture_id: str, icon: str, pictures: Pictures) -> Portrait | None:
    """The picture, or the icon where there is none or it is damaged."""
    if picture_id and (content := pictures.get_often(picture_id)):
        return Portrait(content)
    return _icon_portrait(icon) if icon else None


def icon_of(creature: Creature) -> str:
    """The name of a creature's icon. It tells the players no more than an enemy's name does.

    A companion with a pet name, such as Biscuit, goes by its first tag, such as "wolf".
    """
    if isinstance(creature, Hero):
        return ""
    icon = icon_for(creature.name)
    if icon == _UNKNOWN and creature.kind is Kind.COMPANION and creature.tags:
        return icon_for(creature.tags[0])
    return icon


@lru_cache(maxsize=1024)
def icon_for(name: str) -> str:
    """The icon that the words of a monster's name choose."""
    whole = fold(public_text(name))
    for part in (_QUALIFIER.split(whole)[0], whole):
        words = re.findall(r"[^\W\d]+", part)[::-1]
        phrases = [f"{first} {second}" for second, first in pairwise(words)]
        for table in _icons_by_word():
            for word in (*phrases, *words):
                if icon := table.get(word) or table.get(word.removesuffix("s")):
                    return icon
    return _UNKNOWN


@cache
def _icons_by_word() -> list[dict[str, str]]:
    tables = msgspec.toml.decode(resource("creatures", "icons.toml").read_bytes())
    return [
        {word: icon for icon, words in tables[key].items() for word in words.split(", ")}
        for key in ("kinds", "callings")
    ]


@cache
def _icon_portrait(icon: str) -> Portrait:
    return Portrait(resource("creatures", f"{icon}.png").read_bytes(), is_icon=True)
