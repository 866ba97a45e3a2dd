"""A game's rules, topic by topic, in gmdesk's words."""

from collections.abc import Sequence
from functools import cache

import msgspec

from gmdesk.core.records.values import Data
from gmdesk.core.rulebook.content import content
from gmdesk.core.rulebook.rulebook import Rulebook


class Topic(Data, frozen=True, kw_only=True):
    title: str
    section: str
    text: str = ""  # the author's rule, as Markdown; empty where the game has none
    ruling: str = ""  # what gmdesk does where the author is silent, as Markdown
    players: bool = False  # it belongs on the players' card
    options: tuple[str, ...] = ()  # the keys of the game options that bear on it
    unless: dict[str, str] = {}  # a choice of option that leaves it off the printed pages


@cache
def _topics(game_key: str) -> tuple[Topic, ...]:
    return msgspec.convert(content(game_key, "rules").get("topic", ()), tuple[Topic, ...])


def topics(game: Rulebook) -> Sequence[Topic]:
    """A game's rules in reading order, with each section's topics together."""
    return _topics(game.key)
