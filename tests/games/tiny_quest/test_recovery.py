"""Dropping, the survival check, waking, first aid and sleep."""

import pytest

from gmdesk.core.clock import time_text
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
    assert (tiny["Wren"].wounds, time_text(tiny.clock)) == (wounds, "Day 1, 08:05")


def test_first_aid_until_healed_counts_every_try(tiny):
    tiny.do("damage", target="Wren", amount=2)
    tiny.do("first-aid", "3 12 4 5 19", until=True)
    assert (tiny["Wren"].wounds, time_text(tiny.clock)) == (0, "Day 1, 08:25")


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
    assert (tiny.hero("Odo").spent, time_text(tiny.clock)) == (spent, time)


def test_a_day_turns_at_dawn(tiny):
    tiny.edit("Odo", spent="DD")
    tiny.do("pass-time", time="21 h 59 min")
    assert tiny.hero("Odo").spent == "DD"
    tiny.do("pass-time", time="1 min")
    assert tiny.hero("Odo").spent == ""
