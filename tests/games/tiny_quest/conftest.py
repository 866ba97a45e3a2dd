import pytest


@pytest.fixture
def fight(tiny):
    """Brakka, Wren, Odo and Ysolde, then a Troll (AC 11, END 4) and a Dragon (AC 13, END 8)."""
    tiny.fight("troll @5, dragon @4", 20, 19, 18, 17)
    return tiny
