import pytest
from icepool import d
from msgspec.structs import replace

from gmdesk.campaign.prep import edits
from gmdesk.core.errors import UserError
from gmdesk.core.records.specials import Special
from gmdesk.forecast import playing, wording
from gmdesk.forecast.matchup import as_it_stands
from gmdesk.forecast.playing import final, forecast
from gmdesk.games.stripped_down.engine.attack import Attack
from gmdesk.games.tiny_quest.records.creatures import Monster
from tests.forecast.asking import encounter, forecast_of, matchup, odds
from tests.table import sample_enemies, stripped_enemy, stripped_hero, tiny_hero

# Neither misses the other, and each falls to one hit.
ASSASSIN = Monster(name="Assassin", hd=40, ac=0, endurance=1, damage=9)
DUMMY = Monster(name="Dummy", hd=0, ac=0, endurance=1, damage=0)


def test_the_same_question_gets_the_same_answer_however_it_is_sliced(table, monkeypatch):
    line = table.campaign.example_lineup
    first = forecast_of(table, line, fights=60)
    table.restart()
    monkeypatch.setattr(playing, "SLICE", -1.0)
    assert forecast_of(table, line, fights=60) == first


def test_estimates_come_early_and_only_the_last_is_settled(tiny):
    steps = [step[0] for step in forecast([matchup(tiny, "2 orc gr")], "default", 301) if step]
    assert steps[0].odds.fights <= 10
    assert [each.settled for each in steps] == [False] * (len(steps) - 1) + [True]
    assert steps[-1].odds.fights == 301


def test_a_foregone_fight_settles_early(tiny):
    found = forecast_of(tiny, "giant rat", fights=None)
    assert found.odds.fights < playing.FIGHTS
    assert found.odds.margin <= 0.01


def test_focused_enemies_are_deadlier_and_the_least_armored_is_most_at_risk(tiny):
    focused, scattered = (odds(tiny, "8 orc gr", each) for each in ("focused", "scattered"))
    assert focused.pc_down > scattered.pc_down + 0.2
    assert focused.most_at_risk.name == "Ysolde"


def test_the_party_is_taken_as_it_stands_or_fresh(tiny):
    rested = forecast_of(tiny, "4 orc gr", fights=200)
    for hero in tiny.campaign.party:
        edits.edit(tiny.campaign, hero, {"wounds": 3, "spent": "ABCDDF"})
    assert forecast_of(tiny, "4 orc gr", fights=200).odds.pc_down > rested.odds.pc_down + 0.2
    assert forecast_of(tiny, "4 orc gr", fights=200, fresh=True) == rested


def test_a_party_that_is_down_loses_at_once(stripped):
    for hero in stripped.campaign.party:
        edits.edit(stripped.campaign, hero, {"wounds": 99})
    assert forecast_of(stripped, "bandit", fights=10).odds.loss == 1


def test_an_ally_fights_for_the_party_and_is_no_pc(tiny):
    alone, helped = (
        forecast_of(tiny, "6 troll" + more, fights=100) for more in ("", ", 6 dragon ally")
    )
    assert helped.odds.win > alone.odds.win + 0.2
    assert len(helped.odds.risks) == 4


def test_a_wave_comes_when_the_one_before_has_fallen(new_table):
    table = new_table("tiny-quest", [tiny_hero("Bram")])
    table.add(ASSASSIN, DUMMY)
    written = encounter(table, "dummy, assassin")
    dummy, assassin = written.slots
    waves = matchup(table, replace(written, slots=(dummy, replace(assassin, wave=1))))
    [found] = final(forecast([waves], "basic", 50))
    assert (found.odds.loss, found.odds.rounds, found.odds.attacks >= 100) == (1, 2, True)
    assert "wave" in found.assumed


def test_the_hidden_cannot_be_hit_before_they_act(new_table):
    table = new_table("stripped-down", [stripped_hero("Pip", (12, 1, 12, 12))])
    table.add(stripped_enemy("Imp", (12, 1, 12, 12), hearts=1, shields=0))
    seen, hidden = (forecast_of(table, line, fights=10).odds for line in ("imp", "imp hidden"))
    assert (seen.rounds, hidden.rounds) == (1, 2)


def test_a_run_carries_wounds_and_spent_uses(tiny):
    run = final(forecast([matchup(tiny, "7 orc gr")] * 3, "default", 200))
    alone = run[0].odds.pc_down
    assert run[2].odds.pc_down > 1 - (1 - alone) ** 3 + 0.1  # worse than three fresh fights


def test_a_spell_spent_in_one_fight_is_gone_in_the_next(new_table):
    table = new_table("stripped-down", [])
    bolt = replace(table.entry("spell", "Spark"), cost=16, specials=(Special(damage="99"),))
    table.add(stripped_hero("Mab", (12, 9, 6, 12), "Wand", caster=True, spells=(bolt,)))
    table.add(stripped_enemy("Statue", (6, 30, 12, 12), "Wand"))
    run = final(forecast([matchup(table, "statue")] * 3, "default", 4))
    assert [(each.odds.win, each.odds.stalemate) for each in run] == [(1, 0), (0, 1), (0, 1)]


def test_odds_from_the_current_turn_keep_the_order_and_the_wounds(new_table):
    table = new_table("tiny-quest", [tiny_hero("Bram")])
    table.add(replace(ASSASSIN, endurance=9))
    table.fight("assassin @3", 20)

    def win():
        return final(forecast([as_it_stands(table.stage)], "default", 20))[0].odds.win

    assert win() == 0
    table.do("damage", target="Assassin", amount=8)
    assert win() == 1
    table.next_turn()
    assert win() == 0


def test_pairs_who_cannot_hurt_each_other_are_named(new_table):
    table = new_table("stripped-down", [stripped_hero("Mab", (12, 9, 6, 12), "Staff")])
    table.add(*sample_enemies())
    assert forecast_of(table, "2 toll giant", fights=2).caveats.warnings == (
        "Mab cannot hurt Toll Giant: 1d6 never passes 6 shields.",
    )
    edits.set_option(table.campaign, "absorbed", "heart")
    assert forecast_of(table, "2 toll giant", fights=2).caveats.warnings == ()


def test_an_armor_class_out_of_reach_is_named(tiny):
    tiny.add(replace(DUMMY, ac=31, damage=1))
    assert forecast_of(tiny, "dummy", fights=2).caveats.warnings == (
        "Wren cannot hurt Dummy: +8 never reaches AC 31.",
        "Odo cannot hurt Dummy: +5 never reaches AC 31.",
    )


def test_an_empty_side_or_an_absurd_count_is_refused(new_table, tiny):
    with pytest.raises(UserError, match="No one in the party"):
        matchup(new_table("tiny-quest", []), "troll")
    with pytest.raises(UserError, match="no enemy"):
        matchup(tiny, "troll ally")
    with pytest.raises(UserError, match="at most 300"):
        matchup(tiny, "299 troll")


@pytest.mark.parametrize("dice", ["1d4", "2d4+2", "3d6-1", "5"])
def test_tactics_know_the_mean_damage_past_shields(dice):
    exact = {"1d4": d(4), "2d4+2": 2 @ d(4) + 2, "3d6-1": 3 @ d(6) - 1, "5": d(1) + 4}[dice]
    attack = Attack("", "", dice, (), 9)
    for shields in range(-2, 20):
        mean = float((exact - shields).clip(0, None).mean())
        assert attack.mean_past(shields) == pytest.approx(mean)


def test_only_the_certain_is_called_0_or_100():
    said = [wording.percent(chance) for chance in (0, 0.001, 0.5, 0.999, 1)]
    assert said == ["0", "<1", "50", ">99", "100"]


def test_the_margin_is_rounded_up(tiny):
    even = replace(odds(tiny, "giant rat", fights=2), fights=9_000, win=0.5)
    assert wording.sample_text(even) == "9,000 fights, within 2 points"  # 1.96 * sqrt(1/36000)
