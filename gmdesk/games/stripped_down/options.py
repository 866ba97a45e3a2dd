"""Stripped Down's campaign settings and house rules."""

from typing import Literal

from gmdesk.core.engine.terms import Terms
from gmdesk.core.rulebook.options import GameOption, Rules

KEY = "stripped-down"
TERMS = Terms(
    defense="shields",
    quick_action="Secondary action",
    stats=("Strength", "Dexterity", "Mind", "Charisma"),
    usual_dc=0,
    has_armor=True,
)
Genre = Literal["both", "fantasy", "sci-fi"]

GENRE = GameOption(
    "genre",
    "The setting is",
    {"both": "fantasy and science fiction", "fantasy": "fantasy", "sci-fi": "science fiction"},
    house_rule=False,
)
MAGIC = GameOption("magic", "Magic is", {"on": "on", "off": "off"}, house_rule=False)
ABSORBED = GameOption(
    "absorbed", "A hit that shields absorb costs", {"nothing": "nothing", "heart": "1 heart"}
)
PUNCH = GameOption("punch", "A punch deals", {"1d8": "1d8", "1d6": "1d6"})
ORDER = GameOption(
    "order",
    "Turn order is",
    {"sides": "the party, then the enemies", "rolled": "d20 minus Dexterity rank, highest first"},
)
INTERRUPTED = GameOption(
    "interrupted",
    "Being Interrupted",
    {"attack": "costs the first attack of the next turn", "reminder": "is only a reminder"},
)
OPTIONS = (GENRE, MAGIC, ABSORBED, PUNCH, ORDER, INTERRUPTED)


def suits(genre: Genre, rules: Rules) -> bool:
    return "both" in (genre, rules[GENRE.key]) or genre == rules[GENRE.key]


def has_magic(rules: Rules) -> bool:
    return rules[MAGIC.key] == "on"
