"""Random tables for tests, from rows as a GM types them."""

from gmdesk.core.records.tables import RandomTable
from gmdesk.core.rulebook.table_rows import dice_for, rows_from_lines


def random_table(name, lines, dice="", **fields):
    rows = rows_from_lines(lines, dice)
    return RandomTable(name=name, dice=dice or dice_for(rows), rows=rows, **fields)
