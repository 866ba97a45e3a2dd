"""Spells, the buff and the derp. Ada has Mind 12 and 8 bottles."""

import pytest
from msgspec.structs import replace

from gmdesk.campaign.prep import edits
from gmdesk.core.records.specials import Special
from gmdesk.games.stripped_down.records.creatures import Buff, Derp
from gmdesk.games.stripped_down.records.equipment import Spell, standard_weapon
from tests.table import needs, said

FIRST, SECOND = "Dummy 1", "Dummy 2"


@pytest.fixture
def caster(duel):
    def start(cost=3, **fields):
        special = Special(**{"roll": True, "damage": "2d6", **fields})
        spells = (Spell(name="Zap", cost=cost, specials=(special,)),)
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
    table = caster(roll=False, piercing=True)
    table.do("power", "7", target=FIRST)
    assert table[FIRST].wounds == 7


def test_a_spell_replaces_one_weapon_attack(caster):
    table = caster()
    staff = table.follow(table.do("power", "1", target=FIRST), "1")
    assert staff.stage.follow_up is None
    assert "none left" in table.attempt("power", target=FIRST).answers.warnings[0]


def test_too_few_bottles_warns_and_goes_ahead(caster):
    table = caster(cost=9)
    tried = table.do("power", "12 7", target=FIRST)
    assert tried.answers.warnings == ["Ada has 8 of the 9 bottles it costs."]
    assert (table[FIRST].wounds, table["Ada"].bottles) == (5, 0)


def test_a_spell_of_many_targets_rolls_once_and_pays_once(caster):
    table = caster(targets=3)
    table.do("power", "12 7 9", target=[FIRST, SECOND])
    assert (table[FIRST].wounds, table[SECOND].wounds, table["Ada"].bottles) == (5, 7, 5)


def test_a_healing_spell_gives_hearts_back(caster):
    table = caster(on="friends", damage="", heal="2d6")
    table.do("damage", target="Ada", amount="10!")
    table.do("power", "12 7")
    assert table["Ada"].wounds == 3


def test_a_spells_condition_counts_until_its_casters_turn(caster):
    table = caster(damage="", condition="Slow 1 -2 hit")
    table.do("power", "12", target=FIRST)
    table.next_turn(4)
    assert needs(table.attempt("attack", actor=FIRST, target="Ada")) == [9 + 2]
    table.next_turn()
    assert table.effects(FIRST) == []


def test_the_buff_has_daily_uses(duel):
    table = duel(buff=Buff(text="Second wind"))
    [reminder] = table.do("power").answers.warnings
    assert "condition" in reminder
    table.next_turn(5)
    assert table.do("power").answers.warnings == [
        "Ada has no use of the buff left today.",
        reminder,
    ]
    table.do("new-day")
    assert table.hero("Ada").buff.spent == 0


def test_the_derps_modifiers_count_only_while_it_is_on(duel):
    rage = Special(when="always", condition="Derp +2 damage -1 hit -3 shields +4 checks")
    table = duel(derp=Derp(text="Berserk", specials=(rage,)))
    table.do("attack", "6 5", target=FIRST)
    table.do("derp")
    assert needs(table.do("attack", "7 5", target=SECOND)) == [7]
    assert (table[FIRST].wounds, table[SECOND].wounds, table["Ada"].protection()) == (3, 5, 1)
    assert needs(table.attempt("check", stat="Mind")) == [8]


def test_a_second_secondary_action_gets_a_warning(duel):
    table = duel(thrown=(standard_weapon("Throwing Dagger"), standard_weapon("Javelin")))
    for _shot in range(3):
        assert not table.do("attack", "1", weapon="thrown 0 1", target=FIRST).answers.warnings
    again = table.do("attack", "1", weapon="thrown 1 0", target=FIRST)
    assert again.answers.warnings == ["Ada has already taken a secondary action this turn."]


def test_holders_follow_a_spell_except_in_fields_changed_for_them(stripped):
    [spell] = stripped.add(Spell(name="Zap", specials=(Special(damage="1d6"),), cost=2))
    for taker in ("Mab", "Pip"):
        stripped.do("give-spell", spell="Zap", taker=taker)
    stripped.edit("Pip", spells=[replace(spell, cost=3)])
    for cost in (3, 4):  # on its way, the cost passes through Pip's own
        edits.edit(
            stripped.campaign,
            spell,
            {"specials": [Special(damage="2d6")], "cost": cost},
            merge="typing",
        )
    held = [
        (each.specials[0].damage, each.cost)
        for name in ("Mab", "Pip")
        for each in stripped.hero(name).spells
    ]
    assert held == [("2d6", 4), ("2d6", 3)]
    assert (
        stripped.attempt("give-spell", spell="Zap", taker="Mab").error == "Mab already knows Zap."
    )


def test_a_healing_spell_does_nothing_for_a_defeated_enemy(stripped):
    stripped.edit("Mab", spells=[stripped.entry("spell", "Mend")])
    stripped.fight("ogre, bandit")
    stripped.do("damage", target="Ogre", amount="99!")
    asked = stripped.attempt("power", "8", actor="Mab", target="Ogre")
    assert stripped["Ogre"].id not in asked.answers.asked[-1].candidates
    assert asked.stage.find(stripped["Ogre"].id).left() == 0


def test_a_condition_calls_defense_shields(stripped):
    stripped.edit("Mab", spells=[stripped.entry("spell", "Stone Skin")])
    assert "Stone Skin (+2 shields, 3 rounds)" in said(
        stripped.do("power", actor="Mab", target="Pip")
    )


def test_a_spell_that_is_only_words_is_cast_for_its_bottles(duel):
    table = duel(caster=True, spells=(Spell(name="Light", cost=1, notes="A pale glow."),))
    assert said(table.do("power")) == "Ada casts Light"
    assert table["Ada"].bottles == 7
