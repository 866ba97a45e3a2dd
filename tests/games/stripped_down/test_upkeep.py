"""Checks, traps, poisons, wear, rest and gifts."""

import pytest

from tests.table import needs


def test_a_check_needs_the_rank_or_more(stripped):
    assert needs(stripped.attempt("check", stat="Mind")) == [12, 12, 9, 6]
    rolls = stripped.do("check", "12 11 9 5", stat="Mind").script.rolls
    assert [roll.passed for roll in rolls] == [True, False, True, False]


def test_a_group_save_halves_before_shields(stripped):
    stripped.do("save", "1 1 6 1", save="11")
    assert [pc.wounds for pc in stripped.campaign.party] == [11 - 9, 11 - 4, 5 - 2, 11 - 2]


@pytest.mark.parametrize(
    ("trap", "rolls", "lost"),
    [("Dart Wall", "6", 0), ("Dart Wall", "5 7", 3), ("Covered Pit", "5 7", 7)],
)
def test_a_trap_is_a_check_then_dice_with_or_without_shields(stripped, trap, rolls, lost):
    stripped.do("spring", rolls, trap=trap, target="Pip")
    assert stripped.hero("Pip").wounds == lost


def test_a_poison_passes_shields_and_its_condition_ends_on_the_clock(stripped):
    stripped.do("poison", "5 3", poison="Spider Venom", target="Thok")
    assert (stripped["Thok"].wounds, stripped["Thok"].hit_bonus) == (3, -2)
    stripped.do("pass-time", time="10 min")
    assert stripped.effects("Thok") == []


def test_worn_shields_protect_less_until_they_are_mended(stripped):
    stripped.do("wear", target="Pip", shields=1)
    stripped.do("rest")
    stripped.do("damage", target="Pip", amount=6)
    stripped.do("wear", target="Pip", shields=4)
    stripped.do("damage", target="Pip", amount=6)
    assert stripped["Pip"].wounds == 5 + 2


@pytest.mark.parametrize(
    ("kept", "spent"),
    [({}, (0, 0, 0)), ({"hearts": False}, (15, 0, 0)), ({"bottles": False}, (0, 9, 0))],
)
def test_a_rest_offers_hearts_bottles_and_buff_uses(stripped, kept, spent):
    stripped.edit("Mab", wounds=15, bottles_spent=9, **{"buff.spent": 1})
    stripped.do("rest", **kept)
    mab = stripped.hero("Mab")
    assert (mab.wounds, mab.bottles_spent, mab.buff.spent) == spent


def test_gifts_change_the_totals_and_lose_nothing(stripped):
    stripped.do("give-gear", gear="Troll-hide Coat", taker="Pip")
    stripped.do("give-weapon", weapon="Bow", taker="Pip")
    for count in (2, 3):
        stripped.do("give-weapon", weapon="Javelin", taker="Pip", count=count)
    pip = stripped.hero("Pip")
    assert (stripped["Pip"].limit, pip.primary.name, pip.inventory) == (24, "Bow", "Dagger")
    assert [(each.name, each.stock) for each in pip.thrown] == [("Javelin", 5)]


def test_a_spell_given_to_a_non_caster_warns(stripped):
    tried = stripped.do("give-spell", spell="Mend", taker="Pip")
    assert tried.script.warnings == ["Only a caster can use spells."]
