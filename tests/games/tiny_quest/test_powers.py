"""The nine powers. Mira has them all, with Combat +4, Knowledge +4 and MIND +3."""

import pytest

from gmdesk.games.tiny_quest.actions.casting import power_options
from gmdesk.games.tiny_quest.records.equipment import Item
from gmdesk.games.tiny_quest.records.powers import NamedPower, Power
from tests.table import needs, said, tiny_hero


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
    assert tried.answers.rolls[0].total == face + 7 + bonus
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
    table.next_turn(len(table.order))
    again = table.do("power", "10", power="B", target="Dragon")
    assert again.answers.warnings == ["Mira has no use of Power B left today."]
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


def test_the_unseen_is_not_picked_while_another_on_its_side_can_be(table):
    table.do("power", "20", power="G", target="Bram")
    tried = table.attempt("attack", actor="Dragon", target="Bram")
    assert tried.answers.warnings == ["Bram is Unseen, and others on its side can be attacked."]
    assert needs(tried) == [12 - 4]
    table.do("damage", target="Bram", amount=2)
    assert table.do("attack", "1", actor="Dragon").lines[0].target == table["Mira"].id
    table.do("damage", target="Mira", amount=4)
    assert table.attempt("attack", actor="Barbarian", target="Bram").answers.warnings == []


def test_the_charmed_does_nothing_against_the_charmers_side_until_that_side_hurts_it(table):
    table.do("power", "20", power="I", target="Dragon")
    tried = table.attempt("attack", actor="Dragon", target="Bram")
    assert tried.answers.warnings == ["Dragon is Charmed, and does nothing against that side."]
    assert needs(tried) == [12 - 4]
    table.do("attack", "10", actor="Barbarian", target="Dragon")
    assert (table["Dragon"].wounds, table.effects("Dragon")) == (1, ["Charmed"])
    table.do("attack", "10", actor="Bram", target="Dragon")
    assert table.effects("Dragon") == []


def test_a_monsters_power_adds_its_bonus_to_hd(table):
    tried = table.do("power", "7", actor="Goblin Warlock", target="Bram")
    assert (tried.answers.rolls[0].total, table["Bram"].wounds) == (12, 1)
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


def test_a_second_name_for_a_letter_is_a_second_power_with_its_own_uses(tiny):
    tiny.edit("Wren", powers=[Power("A", name="Fire Arrow")])
    tiny.add(NamedPower(name="Entangle", letter="A"))
    tiny.do("learn", spell="Entangle", actor="Wren")
    assert "Entangle (A)" in said(tiny.do("power", "1", actor="Wren", power="A2", target="Odo"))
    labels = [option.label for option in power_options(tiny["Wren"])]
    assert labels == ["Fire Arrow (A) 1/1", "Entangle (A) 0/1"]


def test_the_log_names_the_charmer(table):
    assert "Mira charms Dragon for 2 min" in said(
        table.do("power", "20", power="I", target="Dragon")
    )


def test_a_counter_is_offered_before_the_survival_check_and_outlasts_it(tiny):
    tiny.edit("Odo", powers=[Power("H")])
    tiny.edit("Wren", wounds=3)
    tiny.fight("goblin warlock @30", 20, 19, 18, 17)
    dropped = tiny.do("power", "15", power="A", target="Wren")
    assert dropped.stage.follow_up.answers["power"] == "H"
    tiny.do("survive", "1", actor="Wren")
    tiny.follow(dropped, "20")
    assert (tiny["Wren"].standing, tiny["Wren"].wounds, tiny.due) == (True, 3, [])


@pytest.mark.parametrize(
    ("action", "rolls", "answers"),
    [
        ("attack", "1", {}),
        ("power", "1", {"power": "B"}),
        ("defend", "", {}),
        ("whole-turn", "", {}),
    ],
)
def test_a_second_action_in_one_turn_gets_a_warning(fight, action, rolls, answers):
    first = fight.do("attack", "1", target="Troll", two=True)
    assert not fight.follow(first, "1").answers.warnings
    [warning] = fight.attempt(action, rolls, target="Troll", **answers).answers.warnings
    assert "already" in warning
    fight.next_turn(6)
    assert not fight.attempt(action, rolls, target="Troll", **answers).answers.warnings
