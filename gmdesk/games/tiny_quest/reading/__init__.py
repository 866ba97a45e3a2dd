"""How Tiny Quest entries come in and go out."""

from gmdesk.core.foreign import ForeignMonster, ForeignTrap
from gmdesk.core.reading import Layout, Reading
from gmdesk.core.records import Kind
from gmdesk.games.tiny_quest.reading import columns, json_keys, notation, scaling

READING = Reading(
    {
        Kind.CHARACTER: Layout(
            columns.CHARACTER,
            write_line=notation.character_line,
            to_json=json_keys.character_totals,
            not_mechanics=("xp", "loot"),
        ),
        Kind.MONSTER: Layout(
            columns.MONSTER,
            notation.read_monster,
            notation.monster_line,
            json_keys.powers_by_letter,
            json_keys.powers_listed,
            to_foreign=scaling.foreign_monster,
        ),
        Kind.TRAP: Layout(
            columns.TRAP, notation.read_trap, notation.trap_line, to_foreign=scaling.foreign_trap
        ),
        Kind.POISON: Layout(
            columns.POISON,
            notation.read_poison,
            notation.poison_line,
            to_foreign=scaling.foreign_poison,
        ),
    },
    {ForeignMonster: scaling.scaled_monster, ForeignTrap: scaling.scaled_trap},
)
