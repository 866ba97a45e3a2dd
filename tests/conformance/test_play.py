"""Random play, with the file closed and opened again after every step."""

import os
from collections import Counter

import pytest

from gmdesk.campaign import play
from gmdesk.campaign.codec import record_types
from gmdesk.core.blocks import Gauge
from gmdesk.core.cards import card
from gmdesk.core.dice import Roller
from gmdesk.core.lineup import read_lineup
from gmdesk.core.records import Kind
from gmdesk.core.simulation import STALEMATE_ROUNDS
from gmdesk.forecast.matchup import BASIC, FOCUSED, party_against
from gmdesk.forecast.outlook import final, forecast
from tests.conformance.whim import Whim

STEPS = 60
# For a longer hunt: CONFORMANCE_SEEDS=50 pytest tests/conformance
SEEDS = range(int(os.environ.get("CONFORMANCE_SEEDS", "1")))


def snapshot(campaign):
    records = {kind: list(campaign.records(kind).values()) for kind in record_types(campaign.game)}
    return records | {Kind.LOG: sorted(records[Kind.LOG], key=lambda line: line.id)}


def shown(stage):
    """Everything that the tracker shows of each combatant."""
    game = stage.library.game
    return {
        who.id: (who.name, game.vitals(stage.fight, who), list(game.offers(stage.fight, who)))
        for who in stage.fight.order
    }


def check_sound(stage):
    game, fight = stage.library.game, stage.fight
    labels = [who.seat.label for who in fight.order]
    assert len(set(labels)) == len(labels)
    assert not fight.order or 0 <= fight.turn < len(fight.order)
    for who in stage.everyone:
        vitals = game.vitals(fight, who)
        blocks = card(game, who.saved(), stage.rules, fight.clock)
        for gauge in (
            vitals.health,
            *vitals.reserves,
            *(b for b in blocks if isinstance(b, Gauge)),
        ):
            assert 0 <= gauge.filled <= gauge.total
        assert 0 <= who.wounds <= who.limit
        assert not (who.standing and vitals.fallen)
        overdue = [
            each for each in who.effects if each.ends is not None and each.ends < fight.clock
        ]
        overdue = [each for each in overdue if fight.can_end(who, each)]
        assert not overdue, f"{who.name}, after: {stage.library.undo_label}"


@pytest.mark.parametrize("seed", SEEDS)
def test_random_play_is_saved_whole_and_undoes_exactly(table, game, seed):
    whim = Whim(table, seed)
    for option in game.options:
        table.set_option(option.key, whim.random.choice(list(option.choices)))
    states = [snapshot(table.campaign)]
    for _ in range(STEPS):
        tried = whim.step()
        assert snapshot(table.campaign) == states[-1], "a preview changed the campaign"
        assert play.attempt(table.campaign, tried.request).lines == tried.lines
        hotkeys = [switch.hotkey for switch in tried.script.switches if switch.hotkey]
        assert len(set(hotkeys)) == len(hotkeys)
        previewed = shown(tried.stage)
        play.commit(table.campaign, tried)
        state = snapshot(table.campaign)
        table.restart()
        assert snapshot(table.campaign) == state
        assert shown(table.stage) == previewed, tried.request.action.key
        check_sound(table.stage)
        states += [state] * (state != states[-1])
    assert len(whim.done) > len(play.actions_of(game)) / 3
    for state in reversed(states[:-1]):
        table.campaign.undo()
        assert snapshot(table.campaign) == state
    for _ in states[1:]:
        table.campaign.redo()
    assert snapshot(table.campaign) == states[-1]


def test_whole_turns_fight_the_example_line_up_to_its_end(table, game):
    table.fight(table.campaign.example_lineup)
    while (fight := table.stage.fight).stands(fight.party) and fight.stands(fight.enemies):
        assert fight.round < STALEMATE_ROUNDS
        table.do("whole-turn")
        table.next_turn()
    table.do("end-fight")
    assert table.campaign.running_fight is None


@pytest.mark.parametrize("tactics", [BASIC, FOCUSED])
def test_the_forecast_plays_every_monster(table, game, tactics):
    for monster in table.campaign.usable(Kind.MONSTER):
        arrivals = read_lineup(table.campaign, f"2 {monster.name}", Roller(1))
        [outlook] = final(forecast([party_against(table.campaign, arrivals)], [tactics], fights=4))
        assert outlook.overall.stalemate == 0, monster.name


def test_no_two_actions_share_a_key_or_a_shortcut(game):
    actions = (*game.actions, *play.SHARED_ACTIONS)
    names = Counter(name for each in actions for name in (each.key, each.shortcut) if name)
    assert [name for name, count in names.items() if count > 1] == []


def test_an_effect_runs_out_even_in_a_fight_that_is_set_aside(table, game):
    table.fight(table.campaign.example_lineup)
    foe = table.stage.fight.enemies[0].name
    table.do("condition", target=foe, condition="dazed 1 min -2 hit")
    table.do("pause")
    table.do("pass-time", time="1 h")
    table.do("resume")
    assert table.effects(foe) == []


def test_the_example_line_up_is_in_the_bestiary_under_every_setting(table, game):
    for option in game.options:
        for choice in option.choices:
            table.set_option(option.key, choice)
            assert read_lineup(table.campaign, table.campaign.example_lineup, Roller(1))
