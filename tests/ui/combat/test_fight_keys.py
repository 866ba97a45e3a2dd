"""Every row of the keys in a fight, and how many keys each takes."""

import pytest
from PySide6.QtWidgets import QApplication

from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.specials import Special
from tests.specials import add_monster
from tests.table import sample_enemies
from tests.ui.driver import rows_of


@pytest.fixture
def gm(tiny, launch):
    """Brakka (+6, 2 damage), Wren, Odo and Ysolde, then two orcs and a troll."""
    tiny.fight("2 orc gr @5, troll @2", 40, 30, 20, 10)
    return launch(tiny)


@pytest.fixture
def brawl(stripped, launch):
    """Thok (rank 9, 1d8 and a shield) is first. A Cutpurse has 15 hearts and 2 shields."""
    stripped.add(*sample_enemies())
    stripped.fight("3 cutpurse")
    return launch(stripped)


def log(gm):
    return [text for _, text in rows_of(gm.tracker.log.table)]


def test_an_unplanned_fight_takes_a_line_and_three_keys(table, launch):
    gm, line = launch(table), table.campaign.example_lineup
    gm.press("Ctrl+I")
    gm.type(line)
    while not gm.stage.fight.round:
        gm.press("Return")
    assert gm.keys_pressed - len(line) <= 3
    assert len(gm.order) == 8
    assert QApplication.focusWidget() is gm.tracker.table


def test_initiative_is_typed_down_the_column_and_enter_rolls_the_rest(tiny, launch):
    gm = launch(tiny)
    gm.press("Ctrl+I")
    gm.type("troll @24\n25\n3")
    assert [row[1] for row in rows_of(gm.tracker.table)] == ["25", "3", "", "", "24"]
    gm.type("0\n\n")
    assert gm.order[:3] == ["Wren", "Brakka", "Troll"]


def test_a_typed_attack_takes_five_keys_with_26_combatants(tiny, launch):
    tiny.fight("22 troll @1", 40)
    gm = launch(tiny)
    gm.press("A", "Z", "1", "4")
    assert rows_of(gm.console.rolls)[0][1].endswith("14+6 = 20 vs AC 11 · needs 5+ (80%)")
    assert gm["Troll 22"].wounds == 0
    gm.press("Return")
    assert (gm.keys_pressed, gm["Troll 22"].wounds) == (5, 2)


def test_a_label_past_z_takes_one_more_key(tiny, launch):
    tiny.fight("30 troll @1", 40)
    gm = launch(tiny)
    gm.press("D")
    gm.type("2b1\n")
    gm.press("D")
    gm.type("l2\n")
    assert (gm["Troll 24"].wounds, gm["Troll 8"].wounds) == (1, 2)


@pytest.mark.parametrize(
    ("keys", "wounds"),
    [
        ("4", 0),
        ("5", 2),
        ("15", 4),  # 21 is AC 11 + 10
        ("=11", 2),
        ("4+", 2),
        ("5-", 0),
        ("3l", 2),  # the ally's +2, switched on
        ("8f", 0),
        ("9f", 2),
        ("2w", 1),  # the backup, at +9
        ("1h", 2),
        ("20m", 0),
        ("h", 2),
        ("5 *3", 3),
    ],
)
def test_options_and_overruling_are_one_key_each(gm, keys, wounds):
    gm.press("A", gm.label("Troll"))
    gm.type(f"{keys}\n")
    assert gm.console.dialogue is None
    assert gm["Troll"].wounds == wounds


def test_a_long_result_begins_with_what_it_comes_to(tiny, launch):
    add_monster(tiny, "Bomb", Special(when="drop", on="foes", targets=4, damage="1"), endurance=1)
    tiny.fight("bomb @5", 40, 30, 20, 10)
    gm = launch(tiny)
    gm.press("A", gm.label("Bomb"))
    gm.type("19")
    first = gm.console.outcome.text().splitlines()[:5]
    assert {"Brakka: damage 0 \u2192 1", "Bomb: damage 0 \u2192 1, and falls"} <= set(first)


def test_an_empty_roll_is_rolled_and_shown_before_it_is_committed(gm):
    gm.press("A", gm.label("Troll"), "Return")
    shown = gm.console.outcome.text().splitlines()
    assert shown[0].startswith("Brakka attacks Troll")
    assert shown[0] not in log(gm)
    gm.press("Return")
    assert log(gm)[-len(shown) :] == shown


def test_an_automatic_modifier_shows_and_can_be_switched_off(gm):
    gm.press("A", gm.label("Troll"), "1", "Return", "Space", "A", gm.label("Troll"))
    assert "d20+6+2 vs AC 11" in rows_of(gm.console.rolls)[0][1]
    gm.press("L")
    assert "d20+6 vs AC 11" in rows_of(gm.console.rolls)[0][1]


def test_the_second_of_two_attacks_can_pick_another_target(gm):
    gm.press("A", gm.label("Troll"), "T", "9", "Return", gm.label("Orc Grunt 1"))
    gm.type("9\n")
    assert (gm["Troll"].wounds, gm["Orc Grunt 1"].standing, gm.console.dialogue) == (2, False, None)


def test_the_next_stripped_down_weapon_is_armed_on_the_same_target(brawl):
    brawl.press("A", brawl.label("Cutpurse 2"))
    brawl.type("14 7\n9 4\n")
    assert brawl["Cutpurse 2"].left() == 15 - (7 - 2) - (4 - 2)
    assert brawl["Cutpurse 2"].interrupted
    assert brawl.console.dialogue is None


@pytest.mark.parametrize("keys", ["9 9\n", "9\n9\n"])
def test_two_attacks_stay_on_one_target_if_only_dice_are_typed(gm, keys):
    gm.press("A", gm.label("Troll"), "T")
    gm.type(keys)
    assert (gm["Troll"].wounds, gm.console.dialogue) == (4, None)


def test_a_roll_typed_in_place_of_a_target_takes_the_one_proposed(gm):
    gm.press("A")
    gm.type("14\n")
    assert not gm["Orc Grunt 1"].standing


def test_a_result_that_is_showing_is_never_dropped_in_silence(gm):
    gm.press("A", gm.label("Troll"), "H", "D")
    assert gm.message.startswith("A result is still showing")
    gm.press("Space")
    assert (gm["Troll"].wounds, gm.active) == (2, "Wren")


def test_typed_dice_outlast_the_attack_key_and_two_spaces_apply_them(gm):
    gm.press("A", gm.label("Troll"), "9", "A")
    assert gm.console.field.text() == "9"
    gm.press("Space", "Space")
    assert (gm["Troll"].wounds, gm.active) == (2, "Wren")


def test_f2_corrects_the_selected_combatants_health(gm):
    gm.press("F2", "2", "Return")
    gm.settle()
    assert gm["Brakka"].wounds == 2


def test_a_bomb_has_no_target_until_one_is_chosen(brawl):
    brawl.do("give-weapon", weapon="Bomb", taker="Thok")
    brawl.click("Bomb")
    brawl.press("Return")
    assert brawl.console.remark.text() == "Choose one first."


def test_from_behind_holds_for_the_next_weapon(brawl):
    brawl.press("A", brawl.label("Cutpurse 1"), "B")
    brawl.type("7 3\n7 3\n")
    assert brawl["Cutpurse 1"].left() == 13


def test_a_side_acts_in_any_order(brawl):
    brawl.do("attack", "1", actor="Pip", target="Cutpurse 1")
    brawl.next_turn(7)
    brawl.press("Down", "A", brawl.label("Cutpurse 1"), "1")
    assert not brawl.console.remark.text()
    brawl.press("Return")
    assert brawl.console.prompt.text() == "Pip's Shortsword at Cutpurse 1"


def test_space_passes_up_an_armed_weapon(brawl):
    brawl.press("A", brawl.label("Cutpurse 2"), "2", "Return", "Space")
    assert (brawl.active, brawl.console.dialogue) == ("Pip", None)


@pytest.mark.parametrize(("keys", "left"), [("7 8", 15), ("7b 8", 9), ("10v 8", 15)])
def test_from_behind_and_target_behind(brawl, keys, left):
    brawl.press("A", brawl.label("Cutpurse 1"))
    brawl.type(f"{keys}\n")
    assert brawl["Cutpurse 1"].left() == left


def test_a_whole_stripped_down_turn_takes_three_keys_and_one_undo(brawl):
    before = log(brawl)
    brawl.press("Shift+A", brawl.label("Cutpurse 3"), "Return")
    attacks = [line for line in log(brawl) if "vs rank" in line]
    assert (brawl.keys_pressed, len(attacks)) == (3, 2)
    assert all("Cutpurse 3" in line for line in attacks)
    brawl.press("Ctrl+Z")
    assert log(brawl) == before


def test_a_group_rolls_together_at_proposed_targets(brawl):
    brawl.next_turn(4)
    brawl.press("Shift+A", "Return")
    assert not any("vs rank" in line for line in log(brawl))
    brawl.press("Return")
    assert sum("vs rank" in line for line in log(brawl)) == 6
    brawl.press("Space")
    assert (brawl.stage.fight.round, brawl.stage.active.is_hero) == (2, True)


@pytest.mark.parametrize(("typed", "left"), [("7", 10), ("7!", 8), ("2", 15)])
def test_damage_meets_shields_unless_told(brawl, typed, left):
    brawl.press("D", brawl.label("Cutpurse 1"))
    brawl.type(f"{typed}\n")
    assert brawl["Cutpurse 1"].left() == left
    brawl.press("H", brawl.label("Cutpurse 1"), "3", "Return")
    assert brawl["Cutpurse 1"].left() == min(15, left + 3)


def test_anyone_can_use_a_power_out_of_turn(gm):
    gm.do("damage", target="Brakka", amount=3)
    gm.press("Down", "Down", "P", "D", gm.label("Brakka"), "2", "Return")
    assert (gm["Brakka"].wounds, gm["Odo"].ready, gm.active) == (1, "D", "Brakka")


@pytest.mark.parametrize(
    ("keys", "dead"), [(["1", "4", "Return"], False), (["1", "3", "Return"], True)]
)
def test_a_drop_asks_for_the_survival_check_in_a_banner(gm, keys, dead):
    gm.press("D", gm.label("Wren"), "4", "Return")
    assert gm.dialog is None
    assert "DC 15 Physical + STR, needs 14+" in gm.window.workspace.due.text.text()
    gm.press(*keys)
    assert not gm.hero("Wren").dead
    gm.press("Ctrl+D")
    assert gm.hero("Wren").dead == dead
    assert gm.window.workspace.due.isHidden()


def test_a_survival_check_can_be_put_off_and_then_waived(gm):
    gm.press("D", gm.label("Wren"), "4", "Return", "Space")
    gm.restart()
    assert gm.active == "Odo"
    gm.click("Skip the roll")
    assert (gm.hero("Wren").survival_checks, gm["Wren"].standing) == (0, False)


def test_a_condition_has_rounds_and_modifiers(gm):
    gm.press("C", gm.label("Troll"))
    gm.type("on fire 3 -2 ac\n")
    assert rows_of(gm.tracker.table)[-1][3:] == ["9", "0/4", "on fire · 3 rounds"]
    gm.next_turn(3 * 7 - 1)
    assert gm["Troll"].effects
    gm.press("Space")
    assert gm["Troll"].armor_class() == 11


def test_an_improvised_monster_can_be_kept(gm):
    gm.press("N")
    gm.type("2 cultist hd2\n")
    gm.do("keep", target="Cultist 2")
    kept = gm.entry("monster", "Cultist")
    assert (kept.hd, kept.ac, kept.endurance, kept.damage) == (2, 12, 4, 1)


def test_improvised_stripped_down_enemies_have_rolled_ranks(brawl):
    brawl.press("N")
    brawl.type("3 thug\n")
    thug = brawl["Thug 3"].record
    assert {thug.strength, thug.dexterity, thug.mind, thug.charisma} <= {5, 9, 13, 17}


def test_everyone_saves_for_half_damage(gm):
    gm.press("K", "Return")
    gm.type("15 3\n")
    needs = [row[1].partition("needs ")[2][:3] for row in rows_of(gm.console.rolls)]
    assert needs == ["10+", "10+", "15+", "12+"]
    gm.type("10 9 15 11\n")
    assert [who.wounds for who in gm.stage.heroes] == [1, 3, 1, 3]


def test_reordering_delaying_and_acting_now(gm):
    gm.press("Down", "Alt+Down", "Alt+Down")
    assert gm.order[:4] == ["Brakka", "Odo", "Ysolde", "Wren"]
    gm.press("L", gm.label("Ysolde"), "Return")
    assert (gm.order[:3], gm.active) == (["Odo", "Ysolde", "Brakka"], "Odo")
    gm.press("J", gm.label("Brakka"), "Return")
    assert (gm.order[:3], gm.active) == (["Brakka", "Odo", "Ysolde"], "Brakka")


def test_those_who_leave_are_skipped_and_sides_can_change(gm):
    gm.press("S", gm.label("Orc Grunt 1"), "Return", "Shift+F", gm.label("Orc Grunt 2"), "Return")
    gm.press("Shift+S", gm.label("Troll"), "Return")
    gm.next_turn(4)
    assert gm.active == "Troll"
    assert [row[5] for row in rows_of(gm.tracker.table)[4:6]] == ["Surrendered", "Fled"]
    assert not gm.stage.fight.stands(gm.stage.fight.enemies)


@pytest.mark.parametrize(("column", "typed"), [(1, "35"), (2, "Old Moss"), (4, "3")])
def test_a_number_or_name_is_corrected_in_place(gm, column, typed):
    gm.click_row(gm.tracker.table, 6, column)
    gm.press("F2")
    gm.type(f"{typed}\n")
    gm.settle()
    row = next(row for row in rows_of(gm.tracker.table) if row[0] == "g")
    assert row[column].startswith(typed)
    assert (gm.active, gm.order.index(row[2])) == ("Brakka", 1 if column == 1 else 6)


def test_an_attack_by_mouse_alone(gm):
    gm.click("Grace backup")
    gm.click_row(gm.tracker.table, 6)
    gm.click("Force a hit")
    gm.click("Apply")
    assert gm["Troll"].wounds == 1


def test_the_end_offers_awards_once_and_keeps_the_log(gm):
    fight = gm.campaign.play_state.fight
    gm.press("Ctrl+E", "Return", "2", "Return")
    assert {(hero.xp, hero.loot) for hero in gm.campaign.party} == {(1, 2)}
    gm.press("Ctrl+E")
    assert gm.message == "No fight is running."
    gm.restart()
    gm.desk.show(Kind.FIGHT, fight)
    assert log(gm)[0] == "A fight begins: 2 Orc Grunts, Troll"


@pytest.mark.parametrize(
    ("start", "typed", "says"),
    [
        (["A", "G"], "25", "d20 shows 1 to 20. For a total of 25, type =25."),
        (["A"], "q", "No one to choose here has the label “q”."),
        (["R"], "2 trol, gobbo strikr", "did you mean Goblin Striker?"),
        (["R"], "orc", "could be Orc Grunt"),
        (["R"], "999 troll", "at most 300 combatants"),
        (["N"], "cultist hp9", "“hp” is not a stat"),
        (["D", "G"], "lots", "“lots” is not a number or dice"),
        (["D", "G"], "500d6", "At most 100 dice"),
        (["Ctrl+T"], "a while", "not a length of time"),
    ],
)
def test_nonsense_says_why_in_place_and_changes_nothing(gm, start, typed, says):
    step = gm.campaign.undo_label
    gm.press(*start)
    gm.type(f"{typed}\n")
    assert says in gm.console.remark.text()
    assert (gm.console.field.text(), gm.campaign.undo_label) == (typed, step)


def test_a_whole_fight_by_keyboard_alone_with_a_restart(table, launch):
    gm = launch(table)
    gm.press("Ctrl+I")
    gm.type({"tiny-quest": "2 orc gr", "stripped-down": "2 bandit"}[gm.desk.game.key] + "\n\n")
    turns = 0
    while gm.stage.fight.stands(gm.stage.fight.enemies) and gm.stage.fight.stands(
        gm.stage.fight.party
    ):
        gm.press("Shift+A", "Return", "Return", "Space")
        assert gm.dialog is None
        turns += 1
        if turns == 1:
            active = gm.active
            gm.restart()
            assert gm.active == active
    wounds = [who.wounds for who in gm.stage.heroes]
    gm.press("Ctrl+E")
    while gm.campaign.running_fight:
        gm.press("Return")
    assert [hero.wounds for hero in gm.campaign.party] == wounds
    assert len(gm.campaign.records(Kind.JOURNAL)) >= 1


def test_a_long_outcome_scrolls_and_is_not_clipped(tiny, launch):
    tiny.fight("2 orc gr @1", 20, 19, 18, 17)
    gm = launch(tiny)
    gm.type("ae19")
    outcome = gm.console.outcome
    assert outcome.isVisible()
    assert gm.console.rolls.isVisible()
    outcome.setText("Someone takes 1 damage. " * 100)
    gm.settle()
    assert outcome.height() >= outcome.heightForWidth(outcome.width())
