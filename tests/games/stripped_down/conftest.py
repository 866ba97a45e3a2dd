import pytest

from tests.table import stripped_enemy, stripped_hero


@pytest.fixture
def duel(new_table):
    """Starts a fight of one PC, Ada (Dexterity 6), with Dummy 1 to 4: 99 hearts, 2 shields."""

    def start(primary="1-handed melee", secondary=None, **fields):
        table = new_table(
            "stripped-down", [stripped_hero("Ada", (9, 6, 12, 12), primary, secondary, **fields)]
        )
        table.add(stripped_enemy("Dummy", hearts=99, shields=2))
        table.fight("4 dummy")
        return table

    return start
