"""Dropping, the survival check, waking, first aid and sleep."""

import pytest

from tests.table import needs


def test_a_pc_stands_at_endurance_and_drops_past_it(tiny):
    tiny.do("damage", target="Wren", amount=3)
    assert tiny["Wren"].standing
    assert tiny.vitals("Wren").health.text == "3/3, the next hit drops them"
    tiny.do("damage", target="Wren", amount=9)
    assert (tiny["Wren"].standing, tiny["Wren"].wounds) == (False, 4)
    assert [offer.action for offer in tiny.due] == ["survive"]


def test_by_house_rule_a_pc_drops_on_reaching_it(tiny):
    tiny.set_option("drop", "reaches")
    tiny.do("damage", target="Wren", amount=3)
    assert not tiny["Wren"].standing


def test_the_survival_check_is_physical_and_str_against_15(tiny):
    tiny.do("damage", target="Brakka", amount=4)
    assert "needs 7+" in tiny.due[0].detail
    tiny.do("survive", "7", actor="Brakka")
    assert tiny.due == []


@pytest.mark.parametrize(("word", "dead"), [("die", True), ("spare", False)])
def test_a_failure_is_death_once_the_gm_confirms_it(tiny, word, dead):
    tiny.do("damage", target="Brakka", amount=4)
    tiny.do("survive", "6", actor="Brakka")
    assert not tiny.hero("Brakka").dead
    assert [offer.action for offer in tiny.due] == ["die"]
    tiny.do(word, actor="Brakka")
    assert tiny.hero("Brakka").dead == dead
    assert tiny.due == []


def test_the_fallen_wake_after_ten_minutes_one_short_of_dropping(tiny):
    tiny.do("damage", target="Wren", amount=4)
    tiny.do("pass-time", time="9 min")
    assert not tiny["Wren"].standing
    tiny.do("pass-time", time="1 min")
    assert (tiny["Wren"].standing, tiny["Wren"].wounds) == (True, 3)


def test_healing_wakes_no_one_but_the_gm_can(tiny):
    tiny.do("damage", target="Wren", amount=4)
    tiny.do("heal", target="Wren", amount=2)
    assert (tiny["Wren"].standing, tiny["Wren"].wounds) == (False, 2)
    tiny.do("wake", target="Wren")
    assert (tiny["Wren"].standing, tiny["Wren"].wounds) == (True, 2)


def test_a_hit_while_down_starts_it_all_again_only_at_the_dropping_value(tiny):
    tiny.do("damage", target="Wren", amount=4)
    tiny.do("spare", actor="Wren")
    tiny.do("pass-time", time="5 min")
    tiny.do("heal", target="Wren", amount=2)
    tiny.do("damage", target="Wren", amount=1)
    assert tiny.due == []
    tiny.do("damage", target="Wren", amount=1)
    assert [offer.action for offer in tiny.due] == ["survive"]
    tiny.do("pass-time", time="9 min")
    assert not tiny["Wren"].standing


@pytest.mark.parametrize(("face", "wounds"), [(11, 2), (12, 1)])
def test_first_aid_is_the_best_healers_roll_and_takes_five_minutes(tiny, face, wounds):
    tiny.do("damage", target="Wren", amount=2)
    assert needs(tiny.do("first-aid", str(face))) == [20 - 4 - 4]
    assert (tiny["Wren"].wounds, tiny.campaign.time_text(tiny.clock)) == (wounds, "Day 1, 08:05")


def test_first_aid_until_healed_counts_every_try(tiny):
    tiny.do("damage", target="Wren", amount=2)
    tiny.do("first-aid", "3 12 4 5 19", until=True)
    assert (tiny["Wren"].wounds, tiny.campaign.time_text(tiny.clock)) == (0, "Day 1, 08:25")


def test_first_aid_that_cannot_succeed_is_not_tried_for_ever(tiny):
    tiny.do("damage", target="Wren", amount=2)
    tried = tiny.attempt("first-aid", raw={"one-off": "-9"}, until=True)
    assert tried.error == "Odo cannot reach DC 20."


@pytest.mark.parametrize(("hours", "wounds"), [(5, 7), (6, 4), (11, 4), (12, 1)])
def test_each_full_six_hours_of_sleep_heal_three(tiny, hours, wounds):
    tiny.edit("Wren", level=10, wounds=7)
    tiny.do("rest", time=hours)
    assert tiny["Wren"].wounds == wounds


@pytest.mark.parametrize(
    ("new_day", "spent", "time"), [(True, "", "Day 2, 06:00"), (False, "D", "Day 1, 16:00")]
)
def test_a_nights_sleep_offers_a_new_day(tiny, new_day, spent, time):
    tiny.edit("Odo", spent="D")
    tiny.do("rest", new_day=new_day)
    assert (tiny.hero("Odo").spent, tiny.campaign.time_text(tiny.clock)) == (spent, time)


def test_a_day_turns_at_dawn(tiny):
    tiny.edit("Odo", spent="DD")
    tiny.do("pass-time", time="21 h 59 min")
    assert tiny.hero("Odo").spent == "DD"
    tiny.do("pass-time", time="1 min")
    assert tiny.hero("Odo").spent == ""


@pytest.mark.parametrize(
    ("start", "action", "answers"),
    [
        ("3 h", "rest", {"time": "5 h"}),
        ("5 h 58 min", "first-aid", {}),
        ("5 h", "pass-time", {"time": "2 h"}),
    ],
)
def test_dawn_comes_however_the_time_passed(tiny, start, action, answers):
    tiny.do("pass-time", time=f"16 h {start}")
    tiny.edit("Odo", spent="DD", wounds=1)
    tiny.do(action, "1" * (action == "first-aid"), **answers)
    assert tiny.hero("Odo").spent == ""


def test_dawn_comes_in_a_fight_and_to_a_fight_that_is_set_aside(tiny):
    tiny.fight("goblin warlock @30", 20, 19, 18, 17)
    tiny.do("power", "1", power="A", target="Wren")
    tiny.do("pause")
    tiny.do("new-day")
    tiny.do("resume")
    assert tiny["Goblin Warlock"].ready == "A"
    tiny.do("pass-time", time="23 h 59 min 54 s")
    tiny.edit("Odo", spent="DD")
    tiny.next_turn(5)
    assert tiny.hero("Odo").spent == ""


def test_the_dead_are_not_proposed_or_healed_but_can_be_raised_on_purpose(fight):
    fight.do("damage", target="Troll", amount=4)
    fight.do("damage", target="Wren", amount=1)
    fight.do("power", "20", actor="Odo", power="D", target="Troll")
    assert not fight["Troll"].standing
    assert "First aid for Wren" in fight.attempt("first-aid", "20").stage.label
    assert fight.attempt("first-aid", "20", target="Troll").error == "Troll is past healing."
    assert fight.do("heal", target="Troll", amount=1).answers.warnings
    assert fight["Troll"].standing


def test_the_dying_wait_for_the_gm_and_are_offered_the_xp_when_spared(fight):
    fight.do("damage", target="Wren", amount=4)
    fight.do("survive", "1", actor="Wren")
    fight.do("end-fight", xp=2)
    fight.do("rest")
    assert (fight["Wren"].standing, fight.hero("Wren").xp) == (False, 0)
    fight.do("spare", actor="Wren")
    assert (fight["Wren"].standing, fight.hero("Wren").xp) == (True, 2)


def test_switching_the_drop_rule_gives_the_usual_drop(tiny):
    tiny.edit("Wren", wounds=3)
    tiny.set_option("drop", "reaches")
    assert [offer.action for offer in tiny.due] == ["survive"]
    tiny.do("survive", "20", actor="Wren")
    tiny.do("pass-time", time="10 min")
    assert (tiny["Wren"].standing, tiny["Wren"].wounds) == (True, 2)


def test_a_pc_corrected_to_the_last_box_wakes_as_usual(tiny):
    tiny.do("correct", target="Wren", amount=4)
    tiny.do("pass-time", time="10 min")
    assert (tiny["Wren"].standing, tiny.due) == (True, [])
