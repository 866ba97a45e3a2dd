"""Conditions, in each game: by name, by what is typed after it, and from the list."""

import pytest

from gmdesk.core.engine.effects import read_effect
from gmdesk.core.play.using import upcoming
from gmdesk.core.records.base import ConditionEntry
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.specials import Special
from tests.specials import add_monster, do_and_undo, switched_off
from tests.table import needs

FIRST, SECOND = "Target 1", "Target 2"


@pytest.fixture
def fight(table):
    """The four PCs, of whom the last has the turn, then two Targets that can take 20 each."""
    health = {"endurance": 20} if table.campaign.game.has_death else {"hearts": 20, "shields": 3}
    add_monster(table, "Target", **health)
    table.fight("2 target @1", *([20, 19, 18, 17] if table.campaign.game.has_death else []))
    table.next_turn(3)
    return table


def turns_of(table, name, steps):
    count = 0
    for _ in range(steps):
        table.next_turn()
        count += table.active == name
    return count


@pytest.mark.parametrize("name", ["asleep", "Paralysed", "paralyzed", "stunned"])
def test_two_rounds_of_it_cost_two_turns(fight, name):
    fight.do("condition", target=FIRST, condition=f"{name} 2")
    assert turns_of(fight, FIRST, steps=2 * 5) == 0
    assert turns_of(fight, FIRST, steps=1) == 1


def test_applying_it_again_restarts_it(fight):
    fight.do("condition", target=FIRST, condition="paralysed 2")
    fight.next_turn(5)
    fight.do("condition", target=FIRST, condition="paralyzed 2")
    assert (len(fight.effects(FIRST)), turns_of(fight, FIRST, steps=2 * 5)) == (1, 0)


def test_only_sleep_ends_on_damage(fight):
    for typed in ("asleep 5", "paralysed 5"):
        fight.do("condition", target=FIRST, condition=typed)
    fight.do("damage", target=FIRST, amount="1!")
    assert fight.effects(FIRST) == ["paralysed"]


def test_the_held_takes_its_turn_and_cannot_move(fight):
    fight.do("condition", target=FIRST, condition="held 2")
    assert (fight.vitals(FIRST).move, turns_of(fight, FIRST, steps=1)) == (0, 1)


def test_a_side_that_sleeps_is_not_beaten_and_the_rounds_go_on(fight):
    fight.do("condition", target=fight.order, condition="asleep 2")
    assert not fight.stage.fight.is_decided()
    fight.next_turn(2)
    assert (fight.stage.fight.round, fight.effects(FIRST)) == (3, [])


def test_on_fire_burns_only_if_its_damage_is_typed(fight):
    fight.do("condition", target=FIRST, condition="on fire 3 1d4 damage")
    fight.do("condition", target=SECOND, condition="on fire 3")
    assert upcoming(fight.stage.fight) == ["Target 1: on fire"]
    for face in "423":
        do_and_undo(fight, "next-turn", face)
        fight.next_turn(5)
    fight.next_turn()
    assert (fight[FIRST].wounds, fight[SECOND].wounds, fight.effects(FIRST)) == (4 + 2 + 3, 0, [])


def test_a_turns_damage_can_be_switched_off(fight):
    fight.do("condition", target=FIRST, condition="on fire 3 1d4 damage")
    fight.do("next-turn", raw=switched_off(fight.attempt("next-turn")))
    assert (fight.active, fight[FIRST].wounds) == (FIRST, 0)


def test_a_save_at_the_end_of_each_turn_ends_it_even_if_the_turn_is_lost(fight):
    fight.do("condition", target=FIRST, condition="stunned save STR 13")
    assert needs(fight.attempt("next-turn")) == [12]  # 13 less HD 1, or Strength rank 12
    fight.do("next-turn", "11")
    fight.next_turn(4)
    fight.do("next-turn", "12")
    assert (fight.active, fight.effects(FIRST)) == (SECOND, [])


def test_damage_and_healing_take_several_targets_and_roll_once(fight):
    do_and_undo(fight, "damage", "5", target=[FIRST, SECOND], amount="1d6!")
    do_and_undo(fight, "heal", "2", target=[FIRST, SECOND], amount="1d4")
    assert (fight[FIRST].wounds, fight[SECOND].wounds) == (3, 3)


def test_a_condition_that_is_kept_heads_the_list_and_works_by_its_name(fight):
    fight.do("condition", target=FIRST, condition="Dazzled 2 -3 hit", keep=True)
    options = fight.attempt("condition", target=SECOND).answers.question.options
    assert options[0].label == "Dazzled"
    assert {"Asleep", "Held", "Paralysed", "Stunned"} < {each.label for each in options}
    fight.do("condition", target=SECOND, condition="dazzled")
    [effect] = fight[SECOND].effects
    assert (effect.to_hit, effect.ends) == (-3, fight.clock + 12)


def test_a_condition_of_the_gms_own_brings_its_specials(fight):
    burst = Special(when="drop", on="friends", damage="2", piercing=True)
    fight.add(ConditionEntry(name="Primed", specials=(burst,)))
    fight.do("condition", target=FIRST, condition="primed")
    fight.do("damage", target=FIRST, amount="20!")
    assert fight[SECOND].wounds == 2


def test_every_condition_in_the_list_can_be_read(game):
    for entry in game.built_in(Kind.CONDITION):
        assert read_effect(entry.typed, 0, "").name == entry.name
