"""What-ifs, watching one fight, and a night's plan."""

import pytest
from msgspec.structs import replace

from gmdesk.campaign.prep import edits, nights, plans
from gmdesk.core.errors import UserError
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Link, Plan, Scene
from gmdesk.core.records.specials import Special
from gmdesk.forecast.night import most_dangerous, night_of
from gmdesk.forecast.playing import final, finished, forecast
from gmdesk.forecast.watch import replayed, watched
from gmdesk.forecast.what_ifs import GANG_UP, what_ifs
from tests.forecast.asking import encounter, matchup, odds, on_map, two_rooms
from tests.table import stripped_enemy, stripped_hero, tiny_hero


def weighed(table, written, fights=150):
    found = finished(what_ifs(table.campaign, written, most_fights=fights))
    return {each.variant.name: each for each in found}


def test_a_what_if_gives_the_odds_that_applying_it_gives(tiny):
    found = weighed(tiny, encounter(tiny, "8 orc gr"))
    assert found[GANG_UP].odds.pc_dead > odds(tiny, "8 orc gr", fights=150).pc_dead + 0.1
    for each in found.values():
        assert odds(tiny, each.variant.encounter, fights=150) == each.odds


def test_on_the_same_dice_a_change_that_does_nothing_moves_nothing(new_table):
    alone = new_table("tiny-quest", [tiny_hero("Bram")])
    found = weighed(alone, encounter(alone, "2 orc gr"))[GANG_UP]
    assert (found.by, 0 < found.odds.win < 1) == (0, True)


def test_rest_is_a_what_if_only_for_a_party_that_needs_it(tiny):
    written = encounter(tiny, "4 orc gr")
    assert "If the party is rested" not in weighed(tiny, written, 10)
    for hero in tiny.campaign.party:
        edits.edit(tiny.campaign, hero, {"wounds": 3})
    rested = weighed(tiny, written)["If the party is rested"]
    assert rested.odds == odds(tiny, written, fights=150, fresh=True)


@pytest.mark.parametrize("has_map", [False, True])
def test_a_watched_fight_is_one_of_the_forecasts(table, has_map):
    line = {"tiny-quest": "4 troll", "stripped-down": "6 bandit, ogre"}[table.campaign.game.key]
    written = on_map(table, line, two_rooms(), "C5", "J5") if has_map else line
    ends = [finished(replayed(matchup(table, written), number))[-1] for number in range(12)]
    wins = sum(not any(f.standing and not f.friendly for f in end.figures) for end in ends)
    found = odds(table, written, fights=12)
    assert (wins / 12, sum(end.round for end in ends) / 12) == (found.win, found.rounds)


def test_the_worst_fight_costs_more_than_a_typical_one_and_that_more_than_a_lucky_one(tiny):
    ends = (
        finished(watched(matchup(tiny, "3 troll"), luck))[-1]
        for luck in ("worst", "typical", "lucky")
    )
    worst, typical, lucky = (sum(f.left for f in end.figures if f.friendly) for end in ends)
    assert worst < typical < lucky


def night(table, *scenes):
    [plan] = table.add(Plan(name="Night", scenes=tuple(each.id for each in table.add(*scenes))))
    for scene in plans.scenes_of(table.campaign, plan):
        if scene.text == "Played":
            nights.mark_played(table.campaign, scene, plan, played=True)
    steps = night_of(table.campaign, plan)
    matchups = [step.matchup for step in steps]
    found = final(forecast(matchups, fights=100, first_aid=True))
    return [step.name for step in steps], found, most_dangerous(matchups, found)


def scene_with(table, line, **fields):
    [added] = table.add(encounter(table, line))
    return Scene(name=line, links=(Link(Kind.ENCOUNTER, added.id),), **fields)


def test_a_night_plays_its_fights_traps_and_rests_in_order(stripped):
    trap = replace(stripped.campaign.usable(Kind.TRAP)[0], id="", name="Spikes", origin="own")
    [spikes] = stripped.add(trap)
    names, found, worst = night(
        stripped,
        scene_with(stripped, "ogre", text="Played"),
        scene_with(stripped, "4 bandit", rest=True),
        Scene(links=(Link(Kind.TRAP, spikes.id),)),
        scene_with(stripped, "12 bandit"),
        scene_with(stripped, "bandit"),
    )
    assert names == ["4 Bandits", "Rest after 4 bandit", "Spikes", "12 Bandits", "Bandit"]
    assert (found[0].health < 1, found[1].health, found[1].uses, worst) == (True, 1, 1, 3)


def test_a_late_fight_is_the_most_dangerous_though_the_same_pcs_dropped_earlier(new_table):
    table = new_table("stripped-down", [stripped_hero(name) for name in ("Pip", "Vex", "Mab")])
    for name, caught in (("Dart", 2), ("Spark", 1)):
        blow = Special(when="start", on="foes", targets=caught, damage="99")
        table.add(stripped_enemy(name, (20, 20, 20, 20), "Wand", hearts=1, specials=(blow,)))
    scenes = [scene_with(table, line, rest=True) for line in ("Spark", "Dart", "Spark")]
    _, found, worst = night(table, *scenes)
    assert [round(3 * each.fallen_here) for each in found] == [1, 0, 2, 0, 1, 0]
    assert worst == 2


def test_first_aid_between_fights_heals(tiny):
    _, aided, _ = night(tiny, scene_with(tiny, "5 orc gr"), scene_with(tiny, "giant rat"))
    unaided = final(forecast([matchup(tiny, "5 orc gr"), matchup(tiny, "giant rat")], fights=100))
    assert aided[0].health > unaided[0].health + 0.03


def test_a_night_with_nothing_to_forecast_says_so(tiny):
    with pytest.raises(UserError, match="has a fight or a trap"):
        night(tiny, Scene(text="They talk.", rest=True))
