import pytest

from tests.printing.heroes import laden_stripped_hero
from tests.printing.reader import printed


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_every_word_of_a_long_sheet_can_be_read_back(new_table, paper):
    hero = laden_stripped_hero()
    sheet = printed(new_table("stripped-down", [hero]).campaign, "sheets", paper=paper)
    spells = (f"{spell.name} {spell.notes}" for spell in hero.spells)
    assert not sheet.lost(" ".join([hero.buff.text, hero.derp.text, hero.inventory, *spells]))
    assert (sheet.shapes("heart"), sheet.shapes("bottle")) == (24, 16)
    assert not sheet.faults()
    assert all(hero.name in page for page in sheet.pages)
