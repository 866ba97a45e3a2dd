"""Random play, with the file closed and opened again after every step."""

import os
from collections import Counter
from math import inf

import pytest
from msgspec import Struct

from gmdesk.campaign.lineups.lineup import read_lineup
from gmdesk.campaign.play import attempts
from gmdesk.campaign.prep import edits
from gmdesk.campaign.prep.encounters import encounter_of
from gmdesk.core.blocks import Gauge
from gmdesk.core.engine.dice import Roller
from gmdesk.core.engine.simulated_fight import STALEMATE_ROUNDS
from gmdesk.core.records.kinds import Kind
from gmdesk.core.rulebook.cards import card
from gmdesk.forecast.playing import final, finished, forecast
from gmdesk.forecast.staging import BASIC, FOCUSED, simulation_of
from tests.conformance.whim import Whim
from tests.forecast.asking import matchup
from tests.random_specials import random_specials

STEPS = 60
# For a longer hunt: CONFORMANCE_SEEDS=50 pytest tests/conformance
SEEDS = range(int(os.environ.get("CONFORMANCE_SEEDS", "1")))


def snapshot(campaign):
    records = {kind: list(campaign.records(kind).values()) for kind in campaign.game.record_types}
    return records | {Kind.LOG: sorted(records[Kind.LOG], key=lambda line: line.id)}


def shown(stage):
    """Everything that the tracker shows of each combatant."""
    game = stage.campaign.game
    return {
        who.id: (who.name, game.vitals(stage.fight, who), game.all_buttons(stage.fight, who))
        for who in stage.fight.turn_order
    }


def check_sound(stage):
    game, fight = stage.campaign.game, stage.fight
    labels = [who.seat.label for who in fight.turn_order]
    assert len(set(labels)) == len(labels)
    assert not fight.turn_order or 0 <= fight.turn < len(fight.turn_order)
    for who in stage.everyone:
        vitals = game.vitals(fight, who)
        blocks = card(game, who.saved(), stage.rules, fight.clock)
        for gauge in (
            vitals.health,
            *vitals.resources,
            *(b for b in blocks if isinstance(b, Gauge)),
        ):
            assert 0 <= gauge.filled <= gauge.total
        assert 0 <= who.wounds <= who.limit
        assert not (who.standing and vitals.fallen)
        overdue = [
            each for each in who.effects if each.ends is not None and each.ends < fight.clock
        ]
        overdue = [each for each in overdue if fight.can_end(who, each)]
        assert not overdue, f"{who.name}, after: {stage.campaign.undo_label}"


def give_everyone_specials(table, random):
    """Random ones for each PC, and for the monsters of the campaign's own."""
    campaign = table.campaign
    monsters = [each for each in campaign.records(Kind.MONSTER).values() if not each.built_in]
    for creature in campaign.members + monsters:
        edits.edit(campaign, creature, {"specials": random_specials(random, campaign.game)})


@pytest.mark.parametrize("seed", SEEDS)
def test_random_play_is_saved_whole_and_undoes_exactly(table, game, seed):
    whim = Whim(table, seed)
    for option in game.options:
        table.set_option(option.key, whim.random.choice(list(option.choices)))
    give_everyone_specials(table, whim.random)
    states = [snapshot(table.campaign)]
    for _ in range(STEPS):
        tried = whim.step()
        assert snapshot(table.campaign) == states[-1], "a preview changed the campaign"
        assert attempts.attempt(table.campaign, tried.request).lines == tried.lines
        hotkeys = [switch.hotkey for switch in tried.answers.switches if switch.hotkey]
        assert len(set(hotkeys)) == len(hotkeys)
        previewed = shown(tried.stage)
        attempts.commit(table.campaign, tried)
        state = snapshot(table.campaign)
        table.restart()
        assert snapshot(table.campaign) == state
        assert shown(table.stage) == previewed, tried.request.action.key
        check_sound(table.stage)
        states += [state] * (state != states[-1])
    assert len(whim.done) > len(attempts.actions_of(game)) / 3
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
        groups = read_lineup(table.campaign, f"2 {monster.name}", Roller(1))
        [found] = final(
            forecast([matchup(table, encounter_of(table.campaign, groups))], tactics, fights=4)
        )
        assert found.odds.stalemate == 0, monster.name


def test_no_two_actions_share_a_key_or_a_shortcut(game):
    actions = (*game.actions, *attempts.SHARED_ACTIONS)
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


def test_restoring_a_combatant_misses_nothing_that_a_fight_changes(table, game):
    """Caches, whose names start with an underscore, and the roll for initiative do not count."""

    not_state = ("initiative", "precedence", "character")

    def state(who):
        names = (name for name in dir(who) if name[0] != "_" and name not in not_state)
        values = {name: getattr(who, name) for name in names}
        plain = (int, str, tuple, dict, Struct)
        return {name: value for name, value in values.items() if isinstance(value, plain)}

    for monster in table.campaign.usable(Kind.MONSTER):
        groups = read_lineup(table.campaign, f"3 {monster.name}", Roller(1))
        simulation = finished(
            simulation_of([matchup(table, encounter_of(table.campaign, groups))], FOCUSED)
        )
        [simulated] = simulation.series
        before = list(map(state, simulated.listed))
        simulation.run(1, inf)
        assert list(map(state, simulated.listed)) != before
        simulated.reset()
        assert list(map(state, simulated.listed)) == before, monster.name
