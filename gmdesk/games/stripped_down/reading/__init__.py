"""How Stripped Down entries come in and go out."""

from typing import Any

from gmdesk.core.foreign import ForeignMonster, ForeignPoison, ForeignTrap
from gmdesk.core.game import Rules
from gmdesk.core.reading import Layout, Reading, Values
from gmdesk.core.records import Kind
from gmdesk.games.stripped_down import totals
from gmdesk.games.stripped_down.creatures import Build
from gmdesk.games.stripped_down.reading import columns, notation, scaling

_WORDS = ("nickname", "genre", "race", "inventory", "text", "wear")


def _hazards(read_line: Any) -> Layout:
    return Layout(columns.HAZARD, read_line, notation.hazard_line, not_mechanics=_WORDS)


def _totals(build: Build, rules: Rules) -> Values:
    return {
        "totals": {
            "hearts": totals.hearts(build),
            "shields": totals.shields(build),
            "bottles": totals.bottles(build, rules),
        }
    }


READING = Reading(
    {
        Kind.CHARACTER: Layout(
            columns.CHARACTER,
            write_line=notation.creature_line,
            to_json=_totals,
            not_mechanics=_WORDS,
        ),
        Kind.MONSTER: Layout(
            columns.ENEMY,
            notation.read_enemy,
            notation.creature_line,
            _totals,
            not_mechanics=_WORDS,
        ),
        Kind.TRAP: _hazards(notation.read_trap),
        Kind.POISON: _hazards(notation.read_poison),
    },
    {
        ForeignMonster: scaling.scaled_enemy,
        ForeignTrap: scaling.scaled_trap,
        ForeignPoison: scaling.scaled_poison,
    },
)
