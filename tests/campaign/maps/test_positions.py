import pytest

from gmdesk.campaign.maps.overlays import Aim, attack_overlay, move_overlay
from gmdesk.campaign.maps.setting_out import encounter_board
from gmdesk.campaign.play import positions
from gmdesk.campaign.prep import edits
from gmdesk.core.geometry.routes import route
from gmdesk.core.geometry.terrain import terrain_of
from gmdesk.core.play.questions import Reach
from gmdesk.core.records.prep import Encounter, EncounterLine
from gmdesk.core.records.specials import Special
from gmdesk.core.records.squares import EAST, WEST, GridSize, Square
from tests.specials import add_monster
from tests.table import needs


def squares(table):
    return {who.name: who.seat.square for who in table.stage.fight.turn_order}


def board(table, measured=None):
    return positions.board_in_play(table.stage, table[measured].id if measured else "")


def put(table, name, *square):
    positions.move(table.campaign, board(table).token(table[name].id), Square(*square), run=name)


@pytest.fixture
def skirmish(stripped):
    stripped.fight("3 bandit")
    stripped.do("toggle-grid")
    return stripped


def test_a_fight_has_no_grid_until_asked_and_keeps_positions_while_it_is_off(table, game):
    table.fight(table.campaign.example_lineup)
    assert board(table) is None
    table.do("grid-size", size="40 x 30")
    put(table, table.active, 39, 29)
    before = squares(table)
    table.do("toggle-grid")
    assert board(table) is None
    table.do("toggle-grid")
    table.restart()
    assert (board(table).grid, squares(table)) == (GridSize(40, 30), before)


def test_everyone_who_joins_or_is_left_off_the_edge_gets_a_free_square(table, game):
    late = table.campaign.party[0].name
    table.edit(late, absent=True)
    table.fight(table.campaign.example_lineup)
    table.do("toggle-grid")
    table.do("reinforce", raw={"line-up": table.campaign.example_lineup})
    table.do("bring-in")
    table.do("grid-size", size="5")
    places = [(each.x, each.y) for each in squares(table).values()]
    assert len(set(places)) == len(places)
    assert max(map(max, places)) < 5


def test_a_grid_past_the_limit_is_refused(skirmish):
    assert "100 x 100 squares, not 500 x 9" in skirmish.attempt("grid-size", size="500x9").error


@pytest.mark.parametrize(("armor", "move"), [("none", 6), ("light", 5), ("heavy", 4)])
def test_a_move_is_measured_by_armor_and_only_warns(tiny, armor, move):
    worn = {"armor.type": armor} if armor != "none" else {"armor": type(tiny.hero("Wren").armor)()}
    tiny.edit("Wren", **worn)
    tiny.fight("orc grunt")
    tiny.do("toggle-grid")
    seen = board(tiny, "Wren")
    wren, start = seen.token(tiny["Wren"].id), Square(0, 0)
    terrain = terrain_of(seen.map)
    assert not move_overlay(seen, wren, route(terrain, start, Square(move, move))).is_warning
    too_far = move_overlay(seen, wren, route(terrain, start, Square(move + 1, 0)))
    assert too_far.is_warning
    assert too_far.text == f"Wren moves {move + 1} squares; a move is only {move}"


def test_positions_give_the_bonus_from_behind_and_the_penalty_for_a_target_behind(skirmish):
    def needed(own_facing, their_facing):
        put(skirmish, "Thok", 1, 1, own_facing)
        put(skirmish, "Bandit 1", 2, 1, their_facing)
        return needs(skirmish.attempt("attack", actor="Thok", target="Bandit 1"))[0]

    # Thok's Dexterity rank is 9.
    assert [needed(EAST, WEST), needed(EAST, EAST), needed(WEST, WEST)] == [9, 7, 11]


def test_range_and_a_blast_name_who_they_reach(skirmish):
    for name, x in (("Thok", 0), ("Bandit 1", 4), ("Bandit 2", 6), ("Bandit 3", 7)):
        put(skirmish, name, x, 0)
    thok, first, third = (skirmish[name].id for name in ("Thok", "Bandit 1", "Bandit 3"))
    shot = attack_overlay(board(skirmish), Aim(Reach(thok, 6), (third,)))
    assert (shot.text, shot.is_warning) == ("Range 6 reaches e, f", True)
    bomb = attack_overlay(board(skirmish), Aim(Reach(thok, 4, blast=2), (first,)))
    assert (bomb.text, bomb.is_warning) == ("Range 4 reaches e. The blast catches e, f", False)
    short = attack_overlay(board(skirmish), Aim(Reach(thok, 4, blast=2), at=Square(2, 0)))
    assert short.reached == {thok, first}


def test_a_move_leaves_a_power_open_to_a_counter(tiny):
    tiny.fight("troll @1", 20, 15, 10, 5)
    tiny.do("power", "15", power="B", target="Troll")
    memo = tiny.campaign.play_state.memo
    tiny.do("toggle-grid")
    put(tiny, "Odo", 0, 0)
    assert memo
    assert tiny.campaign.play_state.memo == memo


def test_a_fight_starts_where_its_encounter_showed_everyone(table):
    campaign, monster = table.campaign, table.campaign.usable("monster")[0].id
    slots = (
        EncounterLine(monster=monster, wave=1),
        EncounterLine(monster=monster, count=2, hidden=True),
    )
    [plan] = table.add(Encounter(name="Ford", slots=slots))
    positions.set_encounter_grid(campaign, plan, GridSize(12, 9))
    plan = table.entry("encounter", "Ford")
    wave = encounter_board(campaign, plan).token("0 0")
    positions.move_in_encounter(campaign, plan, wave, Square(11, 8, 7))
    plan = table.entry("encounter", "Ford")
    plan = edits.edit(
        campaign, plan, {"slots": (*plan.slots, EncounterLine(monster=monster, count=2))}
    )
    prepared = {each.label: each.square for each in encounter_board(campaign, plan).tokens}
    table.do("start", encounter="Ford")
    table.do("wave")
    assert {each.label: each.square for each in board(table).tokens} == prepared
    assert prepared["g"] == Square(11, 8, 7)
    put(table, campaign.party[0].name, 0, 0)
    assert table.entry("encounter", "Ford") == plan


def test_a_specials_blast_is_not_proposed_on_foes_that_no_one_square_would_catch(table):
    add_monster(table, "Drake", Special(name="Breath", damage="1", range=4, blast=1))
    table.fight("drake")
    table.do("grid-size", size="40 x 30")
    west, east, *others = (hero.name for hero in table.campaign.party)
    for name, x in (("Drake", 5), (west, 2), (east, 8), *((name, 30) for name in others)):
        put(table, name, x, 0)
    breath = {"actor": table["Drake"].id, "special": "special Breath"}
    proposed = table.attempt("use", raw=breath)
    assert proposed.answers.given["target"] in (table[west].id, table[east].id)
    both = table.attempt("use", raw=breath | {"target": f"{table[west].id} {table[east].id}"})
    assert "No one spot has all of them within 1 square." in both.answers.warnings
