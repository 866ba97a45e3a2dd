"""Spells, the buff and the derp. Ada has Mind 12 and 8 bottles."""

import pytest

from gmdesk.games.stripped_down.creatures import Buff, Derp
from gmdesk.games.stripped_down.equipment import Spell
from tests.table import needs

FIRST, SECOND = "Dummy 1", "Dummy 2"


@pytest.fixture
def caster(duel):
    def start(**spell):
        spells = (Spell(**{"name": "Zap", "cost": 3, "dice": "2d6", **spell}),)
        return duel("Staff", "Dagger", caster=True, spells=spells)

    return start


@pytest.mark.parametrize(("rolls", "lost"), [("11", 0), ("12 7", 5)])
def test_a_spell_rolls_mind_meets_shields_and_costs_even_on_a_miss(caster, rolls, lost):
    table = caster()
    table.do("power", rolls, target=FIRST)
    assert (table[FIRST].wounds, table["Ada"].bottles) == (lost, 5)


def test_a_spell_gains_from_behind(caster):
    assert needs(caster().attempt("power", target=FIRST, from_behind=True)) == [10]


def test_a_spell_may_need_no_roll_and_ignore_shields(caster):
    table = caster(needs_roll=False, ignores_shields=True)
    table.do("power", "7", target=FIRST)
    assert table[FIRST].wounds == 7


def test_a_spell_replaces_one_weapon_attack(caster):
    table = caster()
    staff = table.follow(table.do("power", "1", target=FIRST), "1")
    assert staff.stage.follow_up is None
    assert "none left" in table.attempt("power", target=FIRST).script.warnings[0]


def test_too_few_bottles_warns_and_goes_ahead(caster):
    table = caster(cost=9)
    tried = table.do("power", "12 7", target=FIRST)
    assert tried.script.warnings == ["Ada has 8 of the 9 bottles it costs."]
    assert (table[FIRST].wounds, table["Ada"].bottles) == (5, 0)


def test_a_spell_of_many_targets_rolls_once_and_pays_once(caster):
    table = caster(targets=3)
    table.do("power", "12 7 9", target=[FIRST, SECOND])
    assert (table[FIRST].wounds, table[SECOND].wounds, table["Ada"].bottles) == (5, 7, 5)


def test_a_healing_spell_gives_hearts_back(caster):
    table = caster(heals=True)
    table.do("damage", target="Ada", amount="10!")
    table.do("power", "12 7")
    assert table["Ada"].wounds == 3


def test_a_spells_condition_counts_until_its_casters_turn(caster):
    table = caster(dice="", condition="Slow 1 -2 hit")
    table.do("power", "12", target=FIRST)
    table.next_turn(4)
    assert needs(table.attempt("attack", actor=FIRST, target="Ada")) == [9 + 2]
    table.next_turn()
    assert table.effects(FIRST) == []


def test_the_buff_has_daily_uses(duel):
    table = duel(buff=Buff(text="Second wind"))
    [reminder] = table.do("power").script.warnings
    assert "condition" in reminder
    assert table.do("power").script.warnings == ["Ada has no use of the buff left today.", reminder]
    table.do("new-day")
    assert table.hero("Ada").buff.spent == 0


def test_the_derps_modifiers_count_only_while_it_is_on(duel):
    table = duel(derp=Derp(text="Berserk", damage=2, to_hit=-1, shields=-3, checks=4))
    table.do("attack", "6 5", target=FIRST)
    table.do("derp")
    assert needs(table.do("attack", "7 5", target=SECOND)) == [7]
    assert (table[FIRST].wounds, table[SECOND].wounds, table["Ada"].protection()) == (3, 5, 1)
    assert needs(table.attempt("check", stat="Mind")) == [8]
