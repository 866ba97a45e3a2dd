"""Specials in the tracker. Ada has 20 hearts, 4 shields, Strength 9, Dexterity 6 and Mind 12.

Each Dummy has 99 hearts, 2 shields, Strength 9, Dexterity 9 and Mind 12, and hits for 1d8.
"""

from functools import partial

import pytest

from gmdesk.core.play.using import upcoming
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Encounter, EncounterLine
from gmdesk.core.records.squares import GridSize, Square
from gmdesk.games import GAMES
from gmdesk.games.stripped_down.engine.creation import buff_ideas, derp_ideas
from gmdesk.games.stripped_down.views.cards import weapon_table
from tests import specials
from tests.specials import add_monster, do_and_undo, switched_off
from tests.table import needs, said

FIRST, SECOND = "Dummy 1", "Dummy 2"
ready_made = partial(specials.ready_made, "stripped-down")


def idea(name):
    return next(each for each in buff_ideas() + derp_ideas() if each.text.startswith(name))


def built_in(kind, name):
    return next(each for each in GAMES["stripped-down"].built_in(kind) if each.name == name)


@pytest.fixture
def caster(duel):
    return lambda spell: duel("Staff", caster=True, spells=(built_in(Kind.SPELL, spell),))


def test_a_hard_hit_switches_the_berserker_on_and_locks_it_until_that_one_falls(duel):
    table = duel(derp=idea("Sees red"))
    table.do("attack", "9 7", actor=SECOND, target="Ada")
    assert not table.hero("Ada").derp.on
    done = do_and_undo(table, "attack", "9 8", actor=SECOND, target="Ada")
    assert "Ada's derp is on" in said(done)
    table.do("attack", "9 8", actor=FIRST, target="Ada")
    assert table.attempt("attack", target=FIRST).answers.warnings == [
        "Ada must attack Dummy 2 until it falls."
    ]
    table.do("attack", "6 5")
    assert table[SECOND].wounds == 5 + 2 - 2
    table.do("damage", target=SECOND, amount="99!")
    assert (table.hero("Ada").derp.on, table.effects("Ada")) == (False, [])


def test_a_derp_that_is_proposed_can_be_declined(duel):
    table, hit = duel(derp=idea("Sees red")), {"actor": FIRST, "target": "Ada"}
    off = switched_off(table.attempt("attack", "9 8", **hit))
    assert list(off) == ["Ada: Berserk #1"]
    table.do("attack", "9 8", off, **hit)
    assert (table["Ada"].wounds, table.hero("Ada").derp.on, table.effects("Ada")) == (4, False, [])


def test_a_berserker_turns_on_a_friend_who_hits_it(stripped):
    stripped.edit("Mab", derp=idea("Sees red"))
    stripped.fight("ogre")
    stripped.do("attack", "9 6", actor="Thok", target="Mab")
    assert stripped.do("attack", "1", actor="Mab").lines[0].target == stripped["Thok"].id
    stripped.do("end-fight")
    assert (stripped.hero("Mab").derp.on, stripped.effects("Mab")) == (False, [])


def test_second_wind_is_a_secondary_action_that_heals_2d6(duel):
    table = duel(buff=idea("Second wind"), wounds=15)
    done = do_and_undo(table, "power", "12")
    assert [roll.dice for roll in done.answers.rolls] == ["2d6"]
    assert (table["Ada"].wounds, table.hero("Ada").buff.spent) == (3, 1)
    assert table.attempt("attack", target=FIRST).answers.warnings == []
    assert "secondary action" in table.attempt("power").answers.warnings[-1]
    table.do("new-day")
    assert table.hero("Ada").buff.spent == 0


def test_a_rallying_cry_gives_every_friend_2_to_hit_until_the_criers_turn(stripped):
    stripped.edit("Thok", buff=idea("Rallying cry"))
    stripped.fight("ogre")
    do_and_undo(stripped, "power")
    stripped.next_turn(4)
    assert [who.hit_bonus for who in stripped.stage.everyone] == [2, 2, 2, 2, 0]
    stripped.next_turn()
    assert [who.hit_bonus for who in stripped.stage.everyone] == [0] * 5


def test_a_fireball_rolls_its_damage_once_for_all_in_its_radius(caster):
    table = caster("Fireball")
    done = do_and_undo(table, "power", "12 9", target=[FIRST, SECOND])
    assert (done.answers.reach.squares, done.answers.reach.blast) == (6, 1)
    assert (table[FIRST].wounds, table[SECOND].wounds, table["Ada"].bottles) == (7, 7, 8 - 5)


def test_a_sleep_costs_turns_and_ends_on_damage_but_not_on_a_hit_that_is_absorbed(caster):
    table = caster("Sleep")
    do_and_undo(table, "power", "12", target=[FIRST, SECOND])
    table.do("damage", target=FIRST, amount=2)
    table.do("damage", target=SECOND, amount=3)
    assert upcoming(table.stage.fight) == ["Dummy 1: loses the turn"]
    table.next_turn()
    assert (table.active, table.effects(FIRST)) == (SECOND, ["Asleep"])


def test_a_sleeper_is_not_proposed_while_a_foe_is_awake(caster):
    table = caster("Sleep")
    table.do("damage", target=FIRST, amount=5)
    table.do("condition", target=FIRST, condition="Asleep")
    assert table.stage.proposed_foe(table["Ada"]).name == SECOND


def test_regrowth_heals_each_round_until_it_ends(caster):
    table = caster("Regrowth")
    table.edit("Ada", wounds=15)
    table.do("power")
    for face in "43":
        table.next_turn(4)
        assert upcoming(table.stage.fight) == ["Ada: Regrowth"]
        do_and_undo(table, "next-turn", face)
    table.next_turn(4)
    assert upcoming(table.stage.fight) == []
    table.next_turn()
    assert (table["Ada"].wounds, table.effects("Ada")) == (15 - 4 - 3, [])


def test_a_summoned_wolf_has_three_turns_on_the_partys_side(caster):
    table = caster("Spirit Wolf")
    do_and_undo(table, "power")
    assert table["Dire Wolf"].on_party_side
    turns = []
    for _ in range(4 * 6):
        table.next_turn()
        turns.append(table.active)
    assert (turns[0], turns.count("Dire Wolf")) == ("Dire Wolf", 3)
    assert not table["Dire Wolf"].standing


def test_the_queen_calls_a_crawler_each_round_until_she_charges_or_falls(stripped):
    def brood():
        return stripped.order[5:]

    stripped.fight("brood queen")
    stripped.next_turn(3)
    assert upcoming(stripped.stage.fight) == ["Brood Queen: Call the brood"]
    do_and_undo(stripped, "next-turn")
    assert brood() == ["Vent Crawler"]
    stripped.next_turn(6)
    assert sorted(brood()) == ["Vent Crawler 1", "Vent Crawler 2"]
    stripped.do("condition", target="Brood Queen", condition="Charging 2")
    stripped.next_turn(7)
    stripped.do("damage", target="Brood Queen", amount="99!")
    stripped.next_turn(13)
    assert len(brood()) == 2


def test_a_taser_stuns_for_one_turn_if_it_costs_hearts(duel):
    table = duel(secondary="Riot Taser")
    shot = {"weapon": "hand 1 0", "target": FIRST}
    assert table.attempt("attack", "6 2", **shot).finished
    assert table.attempt("attack", "6 6", target=FIRST).finished
    assert needs(do_and_undo(table, "attack", "6 3 8", **shot)) == [6, 9]
    table.next_turn()
    assert table.active == SECOND
    table.next_turn(4)
    assert table.active == FIRST


def test_a_flash_grenade_blinds_those_who_fail_and_is_used_up(duel):
    table = duel(gear=(built_in(Kind.GEAR, "Flash Grenade"),))
    do_and_undo(table, "power", "8 9", target=[FIRST, SECOND])
    assert (table[FIRST].hit_bonus, table[SECOND].hit_bonus, table.hero("Ada").gear) == (-4, 0, ())


def test_someone_with_two_weapons_can_kick_as_well(duel):
    table = duel(secondary="Dagger", specials=(ready_made("Kick"),))
    assert needs(do_and_undo(table, "power", "6 5", target=FIRST)) == [6]
    first = table.do("attack", "6 4", target=FIRST)
    second = table.follow(first, "6 4")
    assert (table[FIRST].wounds, first.answers.warnings + second.answers.warnings) == (7, [])


def test_a_called_shot_ignores_shields(duel):
    table = duel(buff=idea("Called shot"))
    table.do("power")
    table.do("attack", "6 5", target=FIRST)
    assert table[FIRST].wounds == 5


def test_blur_doubles_the_move(duel):
    table = duel(buff=idea("Blur"))
    table.do("power")
    assert (table.vitals("Ada").move, table["Ada"].hit_bonus) == (8, 2)


def test_a_guard_takes_one_hit_for_a_friend_against_its_own_shields(stripped):
    stripped.edit("Pip", buff=idea("Get behind me"))
    stripped.fight("bandit")
    stripped.do("power", actor="Pip", target="Mab")
    for _ in range(2):
        do_and_undo(stripped, "attack", "9 7", actor="Bandit", target="Mab")
    assert (stripped["Pip"].wounds, stripped["Mab"].wounds) == (7 - 4, 7 - 2)


def test_a_stare_costs_the_first_attack_of_the_next_turn(duel):
    table = duel(buff=idea("Stare down"))
    table.do("power", target=FIRST)
    table.next_turn()
    assert "loses the first attack" in table.attempt("attack").answers.warnings[0]
    table.next_turn(5)
    assert table.attempt("attack").answers.warnings == []


def test_not_today_keeps_the_last_heart_once(duel):
    table = duel(buff=idea("Not today"))
    for left in (1, 0):
        do_and_undo(table, "damage", target="Ada", amount="50!")
        assert (table["Ada"].left(), table["Ada"].standing) == (left, bool(left))


def test_mind_spike_does_nothing_to_the_mindless(stripped):
    stripped.edit("Mab", spells=[built_in(Kind.SPELL, "Mind Spike")])
    stripped.fight("skeleton")
    assert "Skeleton is immune to Mind Spike" in said(stripped.do("power", "20", actor="Mab"))
    assert stripped["Skeleton"].wounds == 0


def test_the_card_and_the_buttons_count_a_derp_while_it_is_on(duel):
    table = duel(derp=idea("Sees red"))
    game = table.campaign.game
    for dice in ("1d8", "1d8+2"):
        stage = table.stage
        assert game.buttons(stage.fight, stage.active)[0].label == f"1-handed melee {dice}"
        assert weapon_table(table.hero("Ada"), stage.rules).rows[0][-1].value == dice
        table.do("derp")


def test_on_a_grid_a_burst_catches_only_those_in_its_radius(stripped):
    burst = ready_made("Death burst", range=None, save=None, damage="3", piercing=True)
    bomb = add_monster(stripped, "Bomb", burst)
    squares = {pc.id: Square(x, 0) for x, pc in enumerate(stripped.campaign.party, start=1)}
    line = EncounterLine(monster=bomb.id, squares=(Square(1, 1),))
    stripped.add(Encounter(name="Row", slots=(line,), grid=GridSize(), hero_squares=squares))
    stripped.do("start", encounter="Row")
    stripped.do("damage", target="Bomb", amount="99!")
    assert [pc.wounds for pc in stripped.campaign.party] == [3, 3, 0, 0]
