"""Whom monsters go for, when they give up, and how a fight opens."""

import pytest
from msgspec.structs import replace

from gmdesk.campaign.play import attempts
from gmdesk.core.play.actions import ActionKey
from gmdesk.core.records.opening import Cue
from gmdesk.core.records.specials import Special
from gmdesk.forecast.playing import finished
from gmdesk.forecast.watch import replayed
from gmdesk.games.stripped_down.records.creatures import Buff
from gmdesk.games.tiny_quest.records.creatures import Monster
from gmdesk.games.tiny_quest.records.equipment import Item
from gmdesk.games.tiny_quest.records.hazards import Trap
from tests.forecast.asking import encounter, forecast_of, is_near, matchup, odds
from tests.forecast.proposals import accept, start
from tests.table import stripped_enemy, stripped_hero, tiny_hero

# It never misses and is never missed.
ASSASSIN = Monster(name="Assassin", hd=40, ac=0, endurance=1, damage=9)
DUMMY = Monster(name="Dummy", hd=0, ac=0, endurance=1, damage=0)
GNAT = Monster(name="Gnat", hd=40, ac=99, endurance=9, damage=0)


@pytest.fixture
def alone(new_table):
    table = new_table("tiny-quest", [tiny_hero("Bram")])
    table.add(ASSASSIN, DUMMY)
    return table


def targets_of_a_round(table, goes_for):
    table.add(replace(GNAT, goes_for=goes_for, damage=1, hd=0))
    table.fight("4 gnat @30", 1, 2, 3, 4)
    done = accept(table.campaign, ActionKey.WHOLE_TURN, {"two": "no"}, "1 1 1 1")
    return [line.target for line in done.lines]


def test_with_no_positions_each_goes_for_whoever_has_the_fewest_attackers_and_stays(tiny):
    first = targets_of_a_round(tiny, "nearest")
    assert sorted(first) == sorted(hero.id for hero in tiny.campaign.party)
    for _turn in range(5):
        tiny.next_turn()
    again = accept(tiny.campaign, ActionKey.WHOLE_TURN, {"two": "no"}, "1 1 1 1")
    assert [line.target for line in again.lines] == first


def test_those_who_go_for_the_weakest_gang_up(tiny):
    assert len(set(targets_of_a_round(tiny, "weakest"))) == 1


def test_one_who_hits_back_turns_on_whoever_hurt_it_last(tiny):
    tiny.add(replace(DUMMY, endurance=30, damage=1, goes_for="attacker"))
    tiny.fight("dummy @30", 1, 2, 3, 4)
    for name in ("Odo", "Brakka"):
        tiny.do("attack", "15", actor=name, target="Dummy")
        done = accept(tiny.campaign, ActionKey.WHOLE_TURN)
        assert done.lines[0].target == tiny[name].id


@pytest.mark.parametrize(
    ("gives_up", "damage", "flees"),
    [
        ("bloodied", {"Thug 1": 1}, False),
        ("bloodied", {"Thug 1": 2}, True),
        ("kin", {"Dummy": 1}, False),
        ("kin", {"Thug 2": 4}, True),
        ("half", {"Dummy": 1}, False),
        ("half", {"Dummy": 1, "Thug 3": 4}, True),
        ("leader", {"Thug 2": 4, "Thug 3": 4}, False),
        ("leader", {"Dummy": 1}, True),
        ("never", {"Dummy": 1, "Thug 2": 4, "Thug 3": 4, "Thug 1": 3}, False),
    ],
)
def test_a_monster_gives_up_on_its_turn(alone, gives_up, damage, flees):
    alone.add(Monster(name="Thug", endurance=4, gives_up=gives_up, leader="dummy"))
    alone.fight("3 thug @30, dummy @2", 1)
    for name, amount in damage.items():
        alone.do("damage", target=name, amount=amount)
    accept(alone.campaign, ActionKey.WHOLE_TURN, {"group": "alone"})
    assert (alone["Thug 1"].seat.gone == "fled") == flees


def test_a_typed_initiative_counts(alone):
    assert (odds(alone, "assassin @30").win, odds(alone, "assassin @-9").win) == (0, 1)


def test_an_ambush_is_one_free_round(alone):
    assert odds(alone, encounter(alone, "assassin @30", ambush="party")).win == 1
    assert odds(alone, encounter(alone, "3 assassin @30", ambush="party")).win < 1
    assert odds(alone, encounter(alone, "assassin @-9", ambush="enemies")).win == 0


@pytest.mark.parametrize(("distance", "shots"), [(7, 0), (8, 1), (13, 1), (14, 2)])
def test_an_archer_shoots_for_as_long_as_a_move_of_6_takes_to_close(new_table, distance, shots):
    table = new_table("tiny-quest", [tiny_hero("Wren", primary=Item("ranged"))])
    table.add(replace(ASSASSIN, ac=99))
    found = odds(table, encounter(table, "assassin @30", distance=distance), fights=5)
    assert (found.loss, found.rounds) == (1, shots + 1)


@pytest.mark.parametrize(
    ("cue", "rounds"),
    [(Cue(wave=1, when="round", round=3), 3), (Cue(wave=1, when="bloodied", name="gnat"), 100)],
)
def test_a_wave_comes_on_its_cue(alone, cue, rounds):
    alone.add(GNAT)
    written = encounter(alone, "gnat @30, assassin @-9", cues=(cue,))
    gnat, assassin = written.slots
    written = replace(written, slots=(gnat, replace(assassin, wave=1, changes={"ac": 99})))
    assert odds(alone, written, fights=5).rounds == rounds


def test_the_tracker_says_when_a_wave_is_due_until_it_is_held_back(alone):
    written = encounter(alone, "dummy @30, assassin", cues=(Cue(wave=1, when="round", round=2),))
    [added] = alone.add(
        replace(written, slots=(written.slots[0], replace(written.slots[1], wave=1)))
    )
    start(alone, added, 0)
    alone.next_turn()
    assert attempts.due(alone.stage) == []
    alone.next_turn()
    [[bring, hold]] = attempts.due(alone.stage)
    assert bring.detail == "Wave 1 is due: Assassin"
    accept(alone.campaign, hold.action, hold.answers)
    assert (attempts.due(alone.stage), len(alone.stage.running.reserves)) == ([], 1)


def test_an_encounters_trap_springs_once_on_any_pc(new_table):
    table = new_table("tiny-quest", [tiny_hero("Bram"), tiny_hero("Cade")])
    _, pit = table.add(DUMMY, Trap(name="Pit", damage=99))
    found = odds(table, replace(encounter(table, "dummy"), traps=(pit.id,)))
    assert sum(risk.down for risk in found.risks) == pytest.approx(1)
    assert is_near(found.risks[0].down, 0.5, 400)


def test_a_spell_that_costs_nothing_is_cast_with_no_bottles(new_table):
    table = new_table("stripped-down", [])
    doom = replace(table.entry("spell", "Spark"), cost=0, specials=(Special(damage="99"),))
    mab = stripped_hero("Mab", (12, 9, 6, 12), "Wand", caster=True, spells=(doom,))
    table.add(replace(mab, bottles_spent=99), stripped_enemy("Statue", (6, 30, 12, 12), "Wand"))
    assert odds(table, "statue", fights=5).rounds == 1


def test_a_scroll_is_read_once(new_table):
    scroll = Item("scroll", of="C")
    table = new_table("tiny-quest", [tiny_hero("Bram", carried=(scroll,))])
    table.add(replace(GNAT, ac=24))
    moments = finished(replayed(matchup(table, "gnat"), 0))
    assert sum("(C)" in line for moment in moments for line in moment.lines) == 1


def test_whole_turn_uses_up_the_scroll_that_it_reads(new_table):
    table = new_table("tiny-quest", [tiny_hero("Bram", carried=(Item("scroll", of="C"),))])
    table.add(replace(GNAT, ac=24))
    table.fight("gnat @1", 20)
    accept(table.campaign, ActionKey.WHOLE_TURN)
    assert table.hero("Bram").carried == ()


def test_what_is_only_in_a_creatures_notes_is_named(alone):
    alone.add(replace(DUMMY, name="Queen", notes="Summons a drone each round."))
    alone.add(replace(DUMMY, name="Fop", notes="Wears a splendid hat."))
    alone.add(
        replace(DUMMY, name="Adder", specials=(Special(name="Bite", when="hit", poison="Woe"),))
    )
    assert forecast_of(alone, "queen, fop, adder", fights=2).caveats.left_out == (
        "Queen: what its notes say is not played, since it has no specials.",
        "Adder: Bite is played without Woe, which the campaign does not have.",
    )


def test_a_wave_fires_what_it_does_as_a_fight_starts(alone):
    alone.add(
        replace(DUMMY, name="Bomber", specials=(Special(when="start", on="foes", damage="9"),))
    )
    written = encounter(alone, "dummy, bomber")
    written = replace(written, slots=(written.slots[0], replace(written.slots[1], wave=1)))
    assert odds(alone, written, fights=5).loss == 1
    start(alone, alone.add(written)[0], 0)
    accept(alone.campaign, ActionKey.WAVE)
    assert not alone["Bram"].standing


def test_a_quick_buff_comes_before_the_attacks_that_it_helps(new_table):
    shot = Special(name="Called shot", when="quick", condition="Called shot 1 ignores shields")
    vex = stripped_hero("Vex", (9, 1, 12, 12), "Dagger", buff=Buff(text="Aim", specials=(shot,)))
    table = new_table("stripped-down", [vex])
    table.add(stripped_enemy("Statue", (6, 30, 12, 12), "Wand", hearts=2, shields=30))
    found = odds(table, "statue", fights=5)
    assert (found.win, found.rounds) == (1, 1)


def test_a_spell_is_not_cast_at_one_who_is_immune_to_it(new_table):
    table = new_table("stripped-down", [])
    spike = table.entry("spell", "Mind Spike")
    table.add(stripped_hero("Mab", (12, 9, 6, 12), "Wand", caster=True, spells=(spike,)))
    table.fight("sentry turret")
    accept(table.campaign, ActionKey.WHOLE_TURN)
    assert table.hero("Mab").bottles_spent == 0
