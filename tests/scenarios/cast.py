"""The scene that most scenarios start from: Mira 18, Orc Grunt 1 15, Bram 12, Orc Grunt 2 7."""

from gmdesk.games.tiny_quest.records.equipment import Item
from tests.table import tiny_hero


def mira_and_bram():
    """Mira has AC 16 and DEX 0."""
    return [
        tiny_hero("Mira", (2, 0, 3), "Combat Knowledge", "GA", armor=Item("heavy")),
        tiny_hero("Bram", (3, 1, 1), "Combat Knowledge", "DF", armor=Item("light")),
    ]


def ambush(new_table, lineup="orc grunt @15, orc grunt @7"):
    table = new_table("tiny-quest", mira_and_bram())
    table.fight(lineup, 18, 12)
    return table
