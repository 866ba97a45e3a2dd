"""How Tiny Quest entries come in and go out."""

from gmdesk.core.notation.foreign import ForeignMonster, ForeignPoison, ForeignTrap
from gmdesk.core.notation.reading import EntryLayout, Reading
from gmdesk.core.records.kinds import Kind
from gmdesk.games.tiny_quest.notation import columns, json_keys, scaling, stat_lines

READING = Reading(
    {
        Kind.CHARACTER: EntryLayout(
            columns.CHARACTER,
            write_line=stat_lines.character_line,
            to_json=json_keys.character_totals,
            not_mechanics=("xp", "loot"),
        ),
        Kind.MONSTER: EntryLayout(
            columns.MONSTER,
            stat_lines.read_monster,
            stat_lines.monster_line,
            json_keys.powers_by_letter,
            json_keys.powers_listed,
            to_foreign=scaling.foreign_monster,
        ),
        Kind.TRAP: EntryLayout(
            columns.TRAP,
            stat_lines.read_trap,
            stat_lines.trap_line,
            to_foreign=scaling.foreign_trap,
        ),
        Kind.POISON: EntryLayout(
            columns.POISON,
            stat_lines.read_poison,
            stat_lines.poison_line,
            to_foreign=scaling.foreign_poison,
        ),
    },
    {
        ForeignMonster: scaling.scaled_monster,
        ForeignTrap: scaling.scaled_trap,
        ForeignPoison: scaling.scaled_poison,
    },
)
