"""Tiny Quest's house rules."""

from gmdesk.core.engine.terms import Terms
from gmdesk.core.rulebook.options import GameOption

KEY = "tiny-quest"
TERMS = Terms(defense="AC", stats=("STR", "DEX", "MIND"), usual_dc=15)
DROP = GameOption(
    "drop",
    "A PC drops when damage",
    {"exceeds": "exceeds Endurance", "reaches": "reaches Endurance"},
)
POWER_STAT = GameOption(
    "power_stat",
    "Powers A to C attack with",
    {"mind": "MIND", "better": "the better of MIND and the weapon stat"},
)
NATURALS = GameOption(
    "naturals",
    "A natural 20 or 1",
    {"plain": "is just a number", "always": "always hits, always misses"},
)
INITIATIVE = GameOption(
    "initiative",
    "Monsters roll initiative",
    {"each": "one by one", "kind": "once for each kind"},
)
OPTIONS = (DROP, POWER_STAT, NATURALS, INITIATIVE)
