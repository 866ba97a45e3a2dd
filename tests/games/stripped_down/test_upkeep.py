"""Checks, traps, poisons, wear, rest and gifts."""

import pytest
from msgspec.structs import replace

from gmdesk.campaign.play.actions.from_paper import cell_key
from gmdesk.core.records.specials import Special
from gmdesk.games.stripped_down.records.creatures import Derp
from gmdesk.games.stripped_down.records.equipment import Bonuses, standard_weapon
from tests.printing.reader import printed
from tests.table import needs


def test_a_check_needs_the_rank_or_more(stripped):
    assert needs(stripped.attempt("check", stat="Mind")) == [12, 12, 9, 6]
    rolls = stripped.do("check", "12 11 9 5", stat="Mind").answers.rolls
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
    ("answers", "spent"),
    [
        ({}, (0, 0, 1)),
        ({"hearts": False}, (15, 0, 1)),
        ({"bottles": False}, (0, 9, 1)),
        ({"time": "10 min"}, (15, 9, 1)),
        ({"time": "2 h"}, (15 - 15 // 3, 9 - 16 // 3, 1)),
        ({"time": "22 h"}, (0, 0, 0)),
        ({"new_day": True}, (0, 0, 0)),
    ],
)
def test_six_hours_restore_all_and_less_its_share_and_buffs_wait_for_dawn(stripped, answers, spent):
    stripped.edit("Mab", wounds=15, bottles_spent=9, **{"buff.spent": 1})
    stripped.do("rest", **answers)
    mab = stripped.hero("Mab")
    assert (mab.wounds, mab.bottles_spent, mab.buff.spent) == spent


def test_gifts_change_the_totals_and_lose_nothing(stripped):
    stripped.do("give-gear", gear="Troll-hide Coat", taker="Pip")
    stripped.do("give-weapon", weapon="Bow", taker="Pip")
    for count in (2, 3):
        stripped.do("give-weapon", weapon="Javelin", taker="Pip", count=count)
    pip = stripped.hero("Pip")
    assert (stripped["Pip"].limit, pip.primary.name, pip.stowed[0].name) == (24, "Bow", "Dagger")
    assert [(each.name, each.stock) for each in pip.thrown] == [("Javelin", 5)]


def test_a_spell_given_to_a_non_caster_warns(stripped):
    tried = stripped.do("give-spell", spell="Mend", taker="Pip")
    assert tried.answers.warnings == ["Only a caster can use spells."]


def test_a_replaced_weapon_is_stowed_whole_and_can_be_drawn_again(stripped):
    cleaver = replace(
        standard_weapon("2-handed melee"), nickname="Cleaver", bonuses=Bonuses(damage=2)
    )
    stripped.edit("Thok", primary=cleaver)
    stripped.do("give-weapon", weapon="Bow", taker="Thok")
    stripped.do("equip", actor="Thok")
    thok = stripped.hero("Thok")
    assert (thok.primary, [each.name for each in thok.stowed]) == (cleaver, ["Bow"])


@pytest.mark.parametrize("is_kept", [False, True])
def test_a_derp_ends_with_the_fight_unless_it_is_kept(stripped, is_kept):
    stripped.edit(
        "Pip",
        derp=Derp(
            text="Sees red", specials=(Special(when="always", condition="Derp +2 damage"),), on=True
        ),
    )
    stripped.fight("bandit")
    stripped.do("end-fight", raw={f"keep {stripped['Pip'].id}": "yes" if is_kept else "no"})
    pip = stripped.hero("Pip")
    badges = [each.label for each in stripped.campaign.game.suggestions(pip)]
    assert (pip.derp.on, badges) == (is_kept, ["Derp is on"] if is_kept else [])
    sheet = printed(stripped.campaign, "sheets", [pip]).text
    assert "2d4+2" in sheet  # two secondaries, and no more
    assert sheet.count("While on: Derp (+2 damage)") == 1


def test_a_pc_who_is_down_is_left_out_of_checks_and_cannot_dodge(stripped):
    stripped.edit("Pip", wounds=20)
    assert len(needs(stripped.attempt("check", stat="Mind"))) == 3
    assert needs(stripped.attempt("spring", trap="Covered Pit", target="Pip")) == []


def test_update_from_paper_takes_every_column(stripped):
    stripped.edit("Mab", thrown=[standard_weapon("Bomb"), standard_weapon("Javelin")])
    cells = {
        "Hearts left": "6",
        "Shields left": "1",
        "Bottles left": "5",
        "Buff uses spent": "1",
        "Thrown left": "0, 2",
        "Found": "A brass key",
    }
    stripped.do("tally", raw={cell_key(stripped["Mab"].id, key): n for key, n in cells.items()})
    mab = stripped.hero("Mab")
    assert (mab.wounds, mab.wear, mab.bottles_spent, mab.buff.spent) == (15 - 6, 2 - 1, 16 - 5, 1)
    assert ([each.stock for each in mab.thrown], mab.gear[0].name) == ([0, 2], "A brass key")
    stripped.campaign.undo()
    assert (stripped.hero("Mab").wounds, stripped.hero("Mab").gear) == (0, ())


@pytest.mark.parametrize(
    ("column", "typed", "cause"),
    [
        ("Hearts left", "16", "Mab's hearts is a whole number from 0 to 15"),
        ("Shields left", "3", "Mab's shields is a whole number from 0 to 2"),
        ("Bottles left", "lots", "Mab's bottles is a whole number from 0 to 16"),
        ("Buff uses spent", "2", "Mab's buff uses is a whole number from 0 to 1"),
        ("Thrown left", "1", "Mab has nothing to throw"),
    ],
)
def test_update_from_paper_names_a_cell_that_cannot_be_used(stripped, column, typed, cause):
    assert (
        cause in stripped.attempt("tally", raw={cell_key(stripped["Mab"].id, column): typed}).error
    )
