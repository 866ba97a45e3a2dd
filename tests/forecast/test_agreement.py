"""The forecast against figures worked out without it."""

import csv
from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest
from icepool import d

from gmdesk.campaign.prep import edits
from gmdesk.games.tiny_quest.records.equipment import Item
from tests.forecast.asking import COMPILED, forecast_of, is_near
from tests.table import sample_enemies, stripped_enemy, stripped_hero, tiny_hero

TEXT = (Path(__file__).parents[1] / "data" / "forecasts.csv").read_text(encoding="utf-8")
DUELS = 100_000 if COMPILED else 2_500


@pytest.mark.parametrize("row", list(csv.DictReader(TEXT.splitlines())), ids=lambda r: r["enemies"])
def test_basic_agrees_with_a_separate_implementation(new_table, row):
    """Plain Python plays fewer fights, and is allowed their sampling error."""
    table = new_table(row["game"])
    if row["game"] == "stripped-down":
        table.add(*sample_enemies())
    fights = 40_000 if COMPILED else round(4_000 / float(row["rounds"]))
    fights = fights // 20 if COMPILED and row["stalemate"] == "1.000" else fights
    odds = forecast_of(table, row["enemies"], "basic", fights).odds
    for key in ("win", "loss", "stalemate", "pc_down", "pc_dead"):
        found, expected = getattr(odds, key), float(row[key])
        assert abs(found - expected) <= 0.01 if COMPILED else is_near(found, expected, fights), key
    assert odds.rounds == pytest.approx(float(row["rounds"]), rel=0.02 if COMPILED else 0.12)


def first_wins(first_deals, second_deals, first_left, second_left):
    """The exact chance that whoever strikes first wins, given each one's damage in a turn."""

    @cache
    def chance(mine, theirs):
        won = stuck = Fraction(0)
        for dealt in first_deals:
            for taken in second_deals:
                both = first_deals.probability(dealt) * second_deals.probability(taken)
                if dealt >= theirs:
                    won += both
                elif dealt == taken == 0:
                    stuck = both
                elif taken < mine:
                    won += both * chance(mine - taken, theirs - dealt)
        return won / (1 - stuck)

    return float(chance(first_left, second_left))


@pytest.mark.parametrize(("drop", "falls_at"), [("exceeds", 4), ("reaches", 3)])
def test_a_tiny_quest_duel_has_its_exact_odds(new_table, drop, falls_at):
    def deals(bonus, ac, damage):
        return (d(20) + bonus).map(lambda total: damage * ((total >= ac) + (total >= ac + 10)))

    table = new_table("tiny-quest", [tiny_hero("Bram", (2, 2, 1), armor=Item("light"))])
    edits.set_option(table.campaign, "drop", drop)
    bram, troll = deals(2 + 4 + 2, 11, 1), deals(3, 10 + 3 + 1, 2)
    leads = float((d(20) + 2 > d(20) + 3).probability(True))  # a tie goes to the Troll's +3
    win = leads * first_wins(bram, troll, falls_at, 4)
    win += (1 - leads) * (1 - first_wins(troll, bram, 4, falls_at))
    dies = float((d(20) + 4 + 2 < 15).probability(True))
    odds = forecast_of(table, "Troll", "basic", DUELS).odds
    assert is_near(odds.win, win, DUELS)
    assert is_near(odds.pc_dead, (1 - win) * dies, DUELS)


@pytest.mark.parametrize(("absorbed", "least"), [("nothing", 0), ("heart", 1)])
def test_a_stripped_down_duel_has_its_exact_odds(new_table, absorbed, least):
    def deals(rank, dice, shields):
        return (d(20) >= rank).if_else((dice - shields).clip(least, None), 0)

    table = new_table("stripped-down", [stripped_hero("Pip", (12, 6, 9, 12), "2-handed melee")])
    table.add(stripped_enemy("Boxer", (9, 9, 12, 12), "Fists"))
    edits.set_option(table.campaign, "absorbed", absorbed)
    win = first_wins(deals(6, d(12), 4), 2 @ deals(9, d(8), 2), 15, 20)
    assert is_near(forecast_of(table, "Boxer", "basic", DUELS).odds.win, win, DUELS)
