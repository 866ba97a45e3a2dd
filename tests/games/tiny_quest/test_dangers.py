"""Checks, traps, poisons, falls, heat and cold."""

import pytest

from gmdesk.campaign.prep import edits, usage
from gmdesk.core.records.prep import Encounter, EncounterLine
from gmdesk.games.tiny_quest.engine import totals
from gmdesk.games.tiny_quest.records.hazards import Poison, Trap, fall_damage
from tests.table import needs, said


def test_a_check_shows_what_each_of_the_party_needs(tiny):
    tried = tiny.attempt("check", skill="Knowledge", ability="MIND", dc=15)
    assert needs(tried) == [15 - 1, 15 - 2, 15 - 8, 15 - 8]


def test_any_ability_goes_with_any_skill(tiny):
    tried = tiny.attempt("check", target="Brakka", skill="Communication", ability="STR", dc=20)
    assert needs(tried) == [20 - 1 - 4]


def test_a_group_save_deals_full_or_half_damage(tiny):
    tiny.do("save", "10 9 15 1", save="15 3")
    assert [pc.wounds for pc in tiny.campaign.party] == [1, 3, 1, 3]


def test_search_and_disable_are_subterfuge_unless_changed(tiny):
    trap = {"trap": "Poisoned Arrow Trap", "target": "Wren"}
    assert needs(tiny.attempt("search", **trap)) == [19 - 4 - 1]
    assert needs(tiny.attempt("disable", **trap)) == [15 - 4 - 4]
    assert needs(tiny.attempt("search", skill="Survival", ability="DEX", **trap)) == [19 - 1 - 4]


def test_a_failed_disable_offers_to_spring_the_trap(tiny):
    failed = tiny.do("disable", "11", trap="Basic Arrow Trap", target="Wren")
    tiny.follow(failed, "5")
    assert tiny["Wren"].wounds == 1


@pytest.mark.parametrize(
    ("trap", "face", "wounds"),
    [
        *[("Basic Arrow Trap", 4, 0), ("Basic Arrow Trap", 5, 1), ("Basic Arrow Trap", 15, 2)],
        *[("Camouflaged Pit Trap", 9, 1), ("Camouflaged Pit Trap", 10, 0)],
        *[("Pit Trap", 14, 2), ("Pit Trap", 15, 0)],
        *[("Fire Trap", 7, 2), ("Fire Trap", 8, 1)],
    ],
)
def test_a_trap_attacks_or_allows_a_save(tiny, trap, face, wounds):
    """Wren has AC 15, and +5 to Physical + DEX."""
    tiny.do("spring", str(face), trap=trap, target="Wren")
    assert tiny.hero("Wren").wounds == wounds


@pytest.mark.parametrize(
    ("rolls", "wounds", "strength"), [("4", 0, 4), ("5 12", 1, 4), ("5 11", 1, 3)]
)
def test_the_poisoned_arrow_carries_deathblade_on_a_hit(tiny, rolls, wounds, strength):
    tiny.do("spring", rolls, trap="Poisoned Arrow Trap", target="Brakka")
    brakka = tiny.hero("Brakka")
    assert (brakka.wounds, totals.ability(brakka, "STR")) == (wounds, strength)


def test_the_gm_may_pick_another_poison_for_it(tiny):
    tiny.do("spring", "5 1", trap="Poisoned Arrow Trap", poison="Drow Poison", target="Brakka")
    assert tiny.effects("Brakka") == ["Knocked out"]


def test_a_poison_that_a_trap_carries_is_in_use_and_no_other_takes_its_place(tiny):
    [poison] = tiny.add(Poison(name="Gall"))
    tiny.add(Trap(name="Needle", poison=poison.id))
    assert usage.users(tiny.campaign, poison) == ["Needle"]
    edits.delete(tiny.campaign, poison)
    assert needs(tiny.attempt("spring", trap="Needle", target="Wren")) == []


def test_a_one_off_counts_for_the_poison_of_a_trap_that_makes_no_other_roll(tiny):
    [plain] = needs(tiny.attempt("spring", trap="Spore Puff", target="Wren"))
    helped = tiny.attempt("spring", raw={"one-off": "2"}, trap="Spore Puff", target="Wren")
    assert needs(helped) == [plain - 2]


def test_the_helpless_are_left_out_and_fail_saves_to_dodge(tiny):
    tiny.do("poison", "1", poison="Drow Poison", target="Wren")
    assert "Wren" not in said(tiny.do("search", "9 9 9", trap="Pit Trap"))
    assert (
        tiny["Wren"].id not in tiny.attempt("disable", trap="Pit Trap").answers.question.candidates
    )
    tiny.do("spring", trap="Pit Trap", target="Wren")
    assert tiny["Wren"].wounds == 2


def test_a_placed_trap_comes_first_and_is_used_up(tiny):
    pit = tiny.entry("trap", "Pit Trap").id
    tiny.add(Encounter(name="Hall", slots=(EncounterLine(monster="built-in:troll"),), traps=(pit,)))
    tiny.do("start", encounter="Hall")
    assert tiny.attempt("spring").answers.question.options[0].label == "Pit Trap"
    tiny.do("spring", "1", trap="Pit Trap", target="Troll")
    assert (tiny["Troll"].wounds, tiny.campaign.running_fight.traps) == (2, ())


def test_ability_loss_stacks_and_returns_a_point_of_each_a_day(tiny):
    for poison in ("Deathblade", "Deathblade", "Insanity Mist"):
        tiny.do("poison", "1", poison=poison, target="Brakka")
    seen = []
    for _ in range(3):
        brakka = tiny["Brakka"]
        seen.append((brakka.weapons[0].bonus, brakka.power_attack("B").bonus))
        tiny.do("new-day")
    assert seen == [(4, 4), (5, 5), (6, 5)]


def test_drow_poison_knocks_out_for_an_hour_and_nothing_more(tiny):
    tiny.do("poison", "9", poison="Drow Poison", target="Brakka")
    tiny.do("pass-time", time="59 min")
    assert (tiny["Brakka"].standing, tiny["Brakka"].wounds, tiny.due) == (False, 0, [])
    tiny.do("pass-time", time="1 min")
    assert tiny["Brakka"].standing


@pytest.mark.parametrize("poison", ["Deathblade", "Grave Dust"])
def test_a_poisoned_monster_gets_minus_one_to_hit(fight, poison):
    assert "-1 to hit" in said(fight.do("poison", "1", poison=poison, target="Troll"))
    assert needs(fight.attempt("attack", actor="Troll", target="Wren")) == [15 - 3 + 1]


@pytest.mark.parametrize(
    ("feet", "spikes", "failed", "saved"),
    [
        *[(9, False, 0, 0), (10, False, 1, 0), (39, False, 3, 1), (40, False, 4, 2)],
        *[
            (10, True, 1, 0),
            (20, True, 3, 1),
            (30, True, 4, 2),
            (40, True, 6, 3),
            (90, True, 11, 5),
        ],
    ],
)
def test_a_fall_deals_one_for_ten_feet_and_spikes_add_halves(feet, spikes, failed, saved):
    assert [fall_damage(feet, spikes, passed) for passed in (False, True)] == [failed, saved]


def test_a_falls_dc_is_its_depth(tiny):
    tried = tiny.do("fall", "15 14", target=["Wren", "Brakka"], feet=20, spikes=True)
    assert needs(tried) == [20 - 5, 20 - 5]
    assert (tiny["Wren"].wounds, tiny["Brakka"].wounds) == (1, 3)


def test_exposure_asks_every_ten_minutes_at_a_rising_dc_until_shelter(tiny):
    tiny.do("expose", target="Brakka", weather="Cold")
    tiny.do("pass-time", time="9 min")
    assert tiny.due == []
    start = tiny.clock
    tiny.do("pass-time", time="21 min")
    assert (tiny.clock - start, tiny.due[0].detail) == (60, "Brakka must save against the cold")
    for dc, face in ((15, "7"), (16, "7")):
        saved = tiny.do("endure", face)
        assert needs(saved) == [dc - 8]
        tiny.follow(saved)
    assert tiny.do("endure", "9").stage.follow_up is None
    assert (tiny["Brakka"].wounds, tiny.due, tiny.clock - start) == (1, [], 21 * 60)
    tiny.do("shelter")
    tiny.do("expose", target="Brakka", weather="Heat")
    tiny.do("pass-time", time="10 min")
    assert needs(tiny.attempt("endure", actor="Brakka")) == [15 - 8]


def test_sleep_in_the_cold_stops_at_the_first_save_and_no_unrolled_save_raises_the_dc(tiny):
    tiny.edit("Brakka", wounds=2)
    tiny.do("expose", target="Brakka", weather="Cold")
    start = tiny.clock
    tiny.do("rest")
    assert (tiny.clock - start, tiny["Brakka"].wounds) == (10 * 60, 2)
    assert "save that is waiting" in tiny.attempt("pass-time", time="1 h").error
    tiny.do("waive-save")
    tiny.do("pass-time", time="1 h")
    assert needs(tiny.attempt("endure")) == [15 - 8]
