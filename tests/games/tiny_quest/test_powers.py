"""The nine powers. Mira has them all, with Combat +4, Knowledge +4 and MIND +3."""

import pytest

from gmdesk.games.tiny_quest.gear import Item
from tests.table import needs, tiny_hero


@pytest.fixture
def table(new_table):
    mira = tiny_hero(
        "Mira", (1, 1, 3), "Combat Knowledge", "ABCDEFGHHI", primary=Item("grace", quality=2)
    )
    bram = tiny_hero("Bram", carried=(Item("scroll", of="D"),))
    table = new_table("tiny-quest", [mira, bram])
    table.fight("dragon @5, goblin warlock @4, barbarian @3", 20, 19)
    return table


@pytest.mark.parametrize(("letter", "bonus", "damage"), [("A", 3, 1), ("B", 1, 2), ("C", 5, 1)])
def test_attack_powers_use_mind_and_no_weapon_bonus(table, letter, bonus, damage):
    face = max(2, 13 - 7 - bonus)
    tried = table.do("power", str(face), power=letter, target="Dragon")
    assert tried.script.rolls[0].total == face + 7 + bonus
    assert table["Dragon"].wounds == damage
    assert table["Dragon"].in_melee == (letter != "A")


def test_a_power_can_be_grievous(table):
    table.do("power", "15", power="B", target="Dragon")
    assert table["Dragon"].wounds == 4


@pytest.mark.parametrize(
    ("letter", "dc"), list(zip("DEFGHI", (10, 10, 10, 15, 15, 20), strict=True))
)
def test_the_others_are_knowledge_and_mind_against_a_dc(table, letter, dc):
    assert needs(table.attempt("power", power=letter, target="Bram")) == [dc - 7]


@pytest.mark.parametrize("letter", "BDF")
def test_a_use_is_spent_on_a_failure(table, letter):
    table.do("power", "1", power=letter, target="Dragon")
    assert table.hero("Mira").spent == letter
    assert (table["Dragon"].wounds, table.effects("Dragon")) == (0, [])


def test_a_power_with_no_use_left_warns_and_goes_ahead(table):
    table.do("power", "1", power="B", target="Dragon")
    again = table.do("power", "10", power="B", target="Dragon")
    assert again.script.warnings == ["Mira has no use of Power B left today."]
    assert (table["Dragon"].wounds, table.hero("Mira").spent) == (2, "B")


def test_d_heals_two(table):
    table.do("damage", target="Bram", amount=3)
    table.do("power", "3", power="D", target="Bram")
    assert table["Bram"].wounds == 1


def test_e_adds_one_to_hit_and_f_two_to_ac_on_top_of_defending(table):
    [before] = needs(table.attempt("attack", actor="Bram", target="Dragon"))
    table.do("power", "3", power="E", target="Bram")
    table.do("power", "3", power="F", target="Bram")
    assert needs(table.attempt("attack", actor="Bram", target="Dragon")) == [before - 1]
    table.do("defend", actor="Bram")
    assert table["Bram"].armor_class() == 12 + 2 + 2


@pytest.mark.parametrize(("letter", "minutes"), [("E", 1), ("F", 1), ("G", 1), ("I", 2)])
def test_timed_powers_last_their_minutes(table, letter, minutes):
    table.do("power", "20", power=letter, target="Bram")
    table.do("end-fight")
    table.do("pass-time", time=f"{10 * minutes - 1} rounds")
    assert table.effects("Bram")
    table.do("pass-time", time="1 round")
    assert table.effects("Bram") == []


def test_casting_again_refreshes_and_does_not_stack(table):
    table.do("power", "3", power="F", target="Bram")
    table.next_turn(5)
    table.do("power", "3", power="F", target="Bram")
    [ward] = table["Bram"].effects
    assert (ward.ends - table.clock, table["Bram"].armor_class()) == (60, 14)


@pytest.mark.parametrize(("letter", "word"), [("G", "Unseen"), ("I", "Charmed")])
def test_unseen_and_charmed_remind_and_change_no_number(table, letter, word):
    table.do("power", "20", power=letter, target="Bram")
    tried = table.attempt("attack", actor="Dragon", target="Bram")
    assert (tried.script.warnings, needs(tried)) == ([f"Bram is {word}."], [12 - 4])


def test_a_monsters_power_adds_its_bonus_to_hd(table):
    tried = table.do("power", "7", actor="Goblin Warlock", target="Bram")
    assert (tried.script.rolls[0].total, table["Bram"].wounds) == (12, 1)
    assert needs(table.attempt("power", actor="Barbarian")) == [10 - 4]


def test_h_cancels_the_power_just_used_and_both_uses_stay_spent(table):
    table.do("damage", target="Bram", amount=3)
    table.do("power", "10", actor="Goblin Warlock", target="Bram")
    table.do("power", "8", power="H", against="just used")
    assert (table["Bram"].standing, table["Bram"].wounds, table.due) == (True, 3, [])
    assert (table.hero("Mira").spent, table["Goblin Warlock"].ready) == ("H", "")


def test_after_a_failed_counter_another_can_be_tried(table):
    table.do("power", "10", actor="Goblin Warlock", target="Bram")
    table.do("power", "7", power="H", against="just used")
    assert table["Bram"].wounds == 1
    table.do("power", "8", power="H", against="just used")
    assert table["Bram"].wounds == 0


def test_h_dispels_a_lasting_power(table):
    table.do("power", "10", actor="Barbarian")
    table.next_turn()
    table.do("power", "8", actor="Mira", power="H", against=f"{table['Barbarian'].id} E")
    assert table.effects("Barbarian") == []


@pytest.mark.parametrize(("face", "wounds"), [(7, 2), (8, 0)])
def test_a_scroll_needs_the_usual_roll_and_is_used_up_either_way(table, face, wounds):
    table.do("damage", target="Bram", amount=2)
    table.do("power", str(face), actor="Bram")
    assert (table["Bram"].wounds, table.hero("Bram").carried) == (wounds, ())
