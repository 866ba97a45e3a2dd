"""How Stripped Down entries come in and go out."""

from typing import Any

from gmdesk.core.notation.foreign import ForeignMonster, ForeignPoison, ForeignTrap
from gmdesk.core.notation.reading import EntryLayout, Reading, Values
from gmdesk.core.records.kinds import Kind
from gmdesk.core.rulebook.options import Rules
from gmdesk.games.stripped_down.engine import totals
from gmdesk.games.stripped_down.notation import columns, scaling, stat_lines
from gmdesk.games.stripped_down.records.creatures import Build

_WORDS = ("nickname", "genre", "race", "inventory", "text", "wear")


def _hazards(read_line: Any) -> EntryLayout:
    return EntryLayout(columns.HAZARD, read_line, stat_lines.hazard_line, not_mechanics=_WORDS)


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
        Kind.CHARACTER: EntryLayout(
            columns.CHARACTER,
            write_line=stat_lines.creature_line,
            to_json=_totals,
            not_mechanics=_WORDS,
        ),
        Kind.MONSTER: EntryLayout(
            columns.ENEMY,
            stat_lines.read_enemy,
            stat_lines.creature_line,
            _totals,
            not_mechanics=_WORDS,
        ),
        Kind.TRAP: _hazards(stat_lines.read_trap),
        Kind.POISON: _hazards(stat_lines.read_poison),
    },
    {
        ForeignMonster: scaling.scaled_enemy,
        ForeignTrap: scaling.scaled_trap,
        ForeignPoison: scaling.scaled_poison,
    },
)
