"""Checks, traps, poisons, falls, heat and cold."""

import pytest

from gmdesk.campaign import edits
from gmdesk.core.prep import Encounter, Slot
from gmdesk.games.tiny_quest import totals
from gmdesk.games.tiny_quest.hazards import Poison, Trap, fall_damage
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


def test_a_trap_whose_poison_was_deleted_says_so(tiny):
    [poison] = tiny.add(Poison(name="Gall"))
    tiny.add(Trap(name="Needle", poison=poison.id))
    edits.delete(tiny.campaign, poison)
    tried = tiny.attempt("spring", trap="Needle", target="Wren")
    assert tried.script.warnings == ["Needle's own poison is no longer in the campaign."]


def test_a_placed_trap_comes_first_and_is_used_up(tiny):
    pit = tiny.entry("trap", "Pit Trap").id
    tiny.add(Encounter(name="Hall", slots=(Slot(monster="built-in:troll"),), traps=(pit,)))
    tiny.do("start", encounter="Hall")
    assert tiny.attempt("spring").script.question.options[0].label == "Pit Trap"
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
    tiny.do("pass-time", time="21 min")
    assert tiny.due[0].detail == "Brakka owes 3 saves against the cold"
    assert needs(tiny.do("endure", "7 7 9", actor="Brakka")) == [15 - 8, 16 - 8, 17 - 8]
    assert (tiny["Brakka"].wounds, tiny.due) == (1, [])
    tiny.do("shelter")
    tiny.do("expose", target="Brakka", weather="Heat")
    tiny.do("pass-time", time="10 min")
    assert needs(tiny.attempt("endure", actor="Brakka")) == [15 - 8]


def test_exposure_stops_asking_once_it_drops_a_pc(tiny):
    tiny.do("expose", target="Wren", weather="Heat")
    tiny.do("pass-time", time="8 h")
    tiny.do("endure", "1 1 1 1", actor="Wren")
    assert [offer.action for offer in tiny.due] == ["survive"]
