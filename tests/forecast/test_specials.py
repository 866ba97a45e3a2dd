"""Specials that need no choice, under `basic` tactics, against duels that are written out here."""

from random import Random

import pytest

from gmdesk.core.records.specials import Save, Special
from gmdesk.games.tiny_quest.records.equipment import Item
from tests.forecast.asking import COMPILED, forecast_of, is_near
from tests.specials import add_monster
from tests.table import stripped_hero, tiny_hero

FORECAST_DUELS = 20_000 if COMPILED else 1_200
PLAIN_DUELS = 20_000
STRIPPED = {
    "regenerates": Special(when="turn", heal="1d4"),
    "stuns": Special(when="hit", condition="stunned 1", save=Save(stat="Strength")),
    "burns": Special(when="hit", at_least=2, condition="burning 3 2 damage"),
    "has spines": Special(when="hurt", on="other", damage="1d6"),
    "bursts": Special(when="drop", on="foes", damage="3d6", save=Save(stat="Dex", half=True)),
    "opens fire": Special(when="start", on="foes", damage="2d6", piercing=True),
    "rages": Special(when="always", bloodied=True, condition="raging +5 damage"),
    "rises": Special(when="drop", heal="10", uses=1),
    "spits": Special(when="turn", on="foes", damage="5", piercing=True, recharge=6),
}
TINY = {
    "regenerates": Special(when="turn", heal="1", bloodied=True),
    "paralyses": Special(when="hit", condition="paralysed 2", save=Save(stat="STR", dc=20)),
    "bursts": Special(when="drop", on="foes", damage="3", save=Save(stat="DEX", dc=15, half=True)),
}


def stripped_duel(die, trick):
    """Whether Pip (15 hearts, 2 shields, 6+ for 1d12) beats a Brute (20, 1, 9+ for 1d8)."""
    pip, brute, is_stunned, burns_for, has_risen, can_spit = 15, 20, False, 0, False, True
    if trick == "opens fire":
        pip -= die(6) + die(6)
    while pip > 0:
        if burns_for:
            pip, burns_for = pip - 2, burns_for - 1
        if pip > 0 and not is_stunned and die(20) >= 6 and (lost := die(12) - 1):
            brute -= lost
            if brute > 0 and trick == "has spines":
                pip -= max(0, die(6) - 2)
        if brute <= 0 and trick == "rises" and not has_risen:
            brute, has_risen = 10, True
        if brute <= 0 and trick == "bursts":
            pip -= max(0, (die(6) + die(6) + die(6)) // (2 if die(20) >= 6 else 1) - 2)
        if brute <= 0:
            return pip > 0
        is_stunned = False
        if trick == "regenerates":
            brute = min(20, brute + die(4))
        if trick == "spits" and (can_spit or die(6) == 6):
            pip, can_spit = pip - 5, False
        rage = 5 if trick == "rages" and brute <= 10 else 0
        if die(20) >= 9 and (lost := max(0, die(8) + rage - 2)):
            pip -= lost
            is_stunned = trick == "stuns" and die(20) < 12
            burns_for = 3 if trick == "burns" and lost >= 2 else burns_for
    return False


def tiny_duel(die, trick):
    """Whether Bram (AC 14, drops at 4, +8, saves +6) beats a Brute (AC 14, END 4, +4)."""

    def damage(bonus):
        total = die(20) + bonus
        return (total >= 14) + (total >= 24)

    bram, brute, turns_to_lose = 4, 4, 0
    is_brams_turn = die(20) + 2 > die(20) + 4
    while bram > 0 and brute > 0:
        if is_brams_turn and turns_to_lose:
            turns_to_lose -= 1
        elif is_brams_turn:
            brute -= damage(8)
        else:
            if trick == "regenerates" and brute <= 2:
                brute += 1
            lost = damage(4)
            bram -= lost
            if lost and trick == "paralyses" and die(20) + 6 < 20:
                turns_to_lose = 2
        is_brams_turn = not is_brams_turn
    if brute <= 0 and trick == "bursts":
        bram -= 1 if die(20) + 6 >= 15 else 3
    return bram > 0


def share_won(duel, trick):
    random = Random(1)

    def die(sides):
        return int(random.random() * sides) + 1

    return sum(duel(die, trick) for _ in range(PLAIN_DUELS)) / PLAIN_DUELS


def check_agreement(table, duel, trick):
    found = forecast_of(table, "Brute", "basic", FORECAST_DUELS).odds.win
    as_precise_as = 1 / (1 / FORECAST_DUELS + 1 / PLAIN_DUELS)
    assert is_near(found, share_won(duel, trick), as_precise_as)
    assert not is_near(found, share_won(duel, ""), as_precise_as), "it must move the odds"


@pytest.mark.parametrize("trick", STRIPPED)
def test_a_stripped_down_duel_agrees(new_table, trick):
    table = new_table("stripped-down", [stripped_hero("Pip", (12, 6, 9, 12), "2-handed melee")])
    add_monster(table, "Brute", STRIPPED[trick], dexterity=9, hearts=20, shields=1)
    check_agreement(table, stripped_duel, trick)


@pytest.mark.parametrize("trick", TINY)
def test_a_tiny_quest_duel_agrees(new_table, trick):
    table = new_table("tiny-quest", [tiny_hero("Bram", armor=Item("light"))])
    add_monster(table, "Brute", TINY[trick], hd=4, ac=14, endurance=4)
    check_agreement(table, tiny_duel, trick)


def test_actions_do_not_fire_under_basic_tactics(tiny):
    add_monster(tiny, "Plain", hd=4, endurance=8)
    add_monster(tiny, "Breather", Special(blast=2, damage="9"), hd=4, endurance=8)
    plain, breather = (forecast_of(tiny, name, "basic", 100).odds for name in ("Plain", "Breather"))
    assert (plain.win, plain.rounds) == (breather.win, breather.rounds)


def test_a_summons_of_itself_ends_in_a_forecast(tiny):
    add_monster(tiny, "Swarm", Special(when="turn", summon="Swarm"), endurance=99)
    assert forecast_of(tiny, "Swarm", "basic", 2).odds.loss == 1
