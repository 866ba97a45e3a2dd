"""Drawing a map in the window, and playing on it."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtGui import QCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gmdesk.campaign.maps import drafting
from gmdesk.campaign.maps.board import spread_out
from gmdesk.campaign.prep import edits
from gmdesk.core.geometry.areas import places_in
from gmdesk.core.play.actions import ActionKey
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.maps import Door, Map, Pin
from gmdesk.core.records.prep import Encounter, EncounterLine, Link, Treasure
from gmdesk.core.records.squares import Square
from gmdesk.games.stripped_down.records.equipment import standard_weapon
from gmdesk.ui.combat import order
from gmdesk.ui.grid.placement import edit_positions
from gmdesk.ui.widgets.cells import PADDING, share_out
from tests.dungeon import AT_THE_DOOR, HALL_DOOR, block, board, dungeon, enter, swing, walk
from tests.forecast.asking import encounter
from tests.table import stripped_hero
from tests.ui.mouse import click_health
from tests.ui.screens import LEFT, display, drag


def click_at(gm, canvas, x, y):
    """A click at a point of the map, in squares."""
    QTest.mouseClick(canvas, LEFT, pos=canvas.lens.box(x, y).topLeft().toPoint())
    gm.settle()


def choose(gm, start):
    menu = QApplication.activePopupWidget()
    [action] = [each for each in menu.actions() if each.text().startswith(start)]
    menu.close()
    action.trigger()
    gm.settle()


def the_map(gm):
    [map_] = gm.campaign.all(Map)
    return map_


def seen(gm):
    return places_in(display(gm).shown.on_map.board.fog.seen)


def test_a_map_is_drawn_keyed_explored_and_fought_on_with_the_mouse(table, launch):
    trap = table.campaign.usable(Kind.TRAP)[0]
    gm = launch(table)
    gm.press("Ctrl+Shift+M")
    gm.click("Draw a map")
    gm.type("Barrow\n")
    canvas = gm.pane("maps").board.canvas
    drag(canvas, Square(1, 1), Square(6, 5))
    drag(canvas, Square(12, 1), Square(17, 7))
    gm.click("Corridor")
    drag(canvas, Square(6, 3), Square(12, 3))
    gm.click("Door")
    click_at(gm, canvas, 7.1, 3.5)
    drawn = dungeon(with_vault=False)
    assert (the_map(gm).name, the_map(gm).walls, the_map(gm).doors) == (
        "Barrow",
        drawn.walls,
        drawn.doors,
    )
    gm.click("Pin")
    click_at(gm, canvas, 9.5, 3.5)
    choose(gm, "Pin a trap")
    gm.type(f"{trap.name}\n")
    assert the_map(gm).pins == (Pin(x=9, y=3, link=Link(Kind.TRAP, trap.id)),)

    gm.click("Play")
    click_at(gm, canvas, 3.5, 3.5)
    gm.press("F8")
    assert seen(gm) == block(1, 1, 6, 5)
    canvas = gm.tracker.grid.canvas
    click_at(gm, canvas, 7.05, 3.5)
    assert (15, 3) in seen(gm)
    drag(canvas, Square(3, 3), Square(13, 3))
    gm.settle()
    assert gm.console.prompt.text() == f"{trap.name} springs on whom?"
    assert gm.console.dialogue.highlighted == gm.campaign.party[0].id
    gm.press("Esc")
    before = {token.name: token.square for token in board(gm).tokens}
    gm.fight(gm.campaign.example_lineup)
    assert before.items() <= {token.name: token.square for token in board(gm).tokens}.items()
    gm.do("end-fight")
    gm.settle()
    assert canvas.isVisible()


def test_rooms_and_doors_are_drawn_by_keys(table, launch):
    gm = launch(table)
    gm.pane("maps")
    gm.press("Ctrl+N", "Return", "Return", "Right", "Right", "Down", "Return")
    assert places_in(the_map(gm).floor) == block(15, 10, 3, 2)
    gm.press("D", "Right", "Return")
    assert "Enter again finishes" in gm.pane("maps").board.canvas.overlay.text
    gm.press("Return")
    assert the_map(gm).doors == (Door(at=(18, 11, 18, 12)),)
    gm.press("Ctrl+Z", "Ctrl+Z")
    assert not the_map(gm).floor


def test_keys_stop_at_a_door_and_work_it_or_go_through_by_enter(table, launch):
    leader = table.campaign.party[0].name
    enter(table, dungeon())
    walk(table, leader, AT_THE_DOOR, together=True)
    gm = launch(table)
    panel = gm.pane("combat").grid
    gm.press("G", "Right", "Right")
    assert "in the way" in panel.status.text()
    assert panel.canvas.board.tokens[0].square.place == AT_THE_DOOR.place
    gm.press("/", "Right", "Right")
    assert panel.canvas.board.tokens[0].square.place == (8, 3)
    gm.press("Ctrl+Z", "Ctrl+Z")
    assert HALL_DOOR in panel.canvas.board.map.doors
    gm.press("Right", "Return")
    assert panel.canvas.board.tokens[0].square.place == (7, 3)


def test_a_click_reveals_a_room_and_a_drag_only_its_squares(table, launch):
    enter(table, dungeon())
    gm = launch(table)
    canvas = gm.pane("combat").grid.canvas
    gm.press("F8", "G", "B")
    click_at(gm, canvas, 3.5, 7.5)
    assert seen(gm) == block(1, 1, 6, 5) | block(2, 6, 3, 3)
    gm.press("B")
    drag(canvas, Square(2, 8), Square(4, 8))
    assert seen(gm) == block(1, 1, 6, 5) | block(2, 6, 3, 2)


@pytest.fixture
def bomber(new_table, launch):
    """Pip is about to throw a bomb. Two bandits are in the hall, and one behind its wall."""
    table = new_table("stripped-down", [stripped_hero("Pip")])
    table.edit("Pip", thrown=(standard_weapon("Bomb"),))
    enter(table, dungeon(), Square(1, 1))
    table.fight("3 bandit")
    swing(table, HALL_DOOR)
    for number, square in enumerate((Square(5, 5), Square(3, 4), Square(4, 6)), start=1):
        walk(table, f"Bandit {number}", square)
    gm = launch(table)
    gm.click("Bomb")
    return gm


def targets(gm):
    return [
        gm.stage.find(each).name for each in gm.console.dialogue.request.answers["target"].split()
    ]


def test_one_click_aims_a_bomb_which_does_not_pass_walls(bomber):
    click_at(bomber, bomber.tracker.grid.canvas, 5.5, 5.5)
    assert targets(bomber) == ["Bandit 1", "Bandit 2"]
    assert bomber.console.field.hasFocus()


def test_a_bomb_is_aimed_by_keys_and_the_players_see_where(bomber):
    bomber.press("F8", "F6", *["PgDown"] * 3)
    assert places_in(display(bomber).shown.on_map.overlay.blast) == block(2, 2, 5, 4)
    bomber.press("Return")
    assert sorted(targets(bomber)) == ["Bandit 1", "Bandit 2"]


def test_a_token_grows_to_four_squares_a_side(table, launch):
    table.fight(table.campaign.example_lineup)
    gm = launch(table)
    gm.press("Ctrl+G", "G", *"]]]]")
    assert gm.stage.active.seat.square.size == 4
    gm.press("M")
    choose(gm, "Make the token smaller")
    assert gm.stage.active.seat.square.size == 3


def test_a_map_has_most_of_a_small_window(table, launch):
    enter(table, dungeon())
    table.fight(table.campaign.example_lineup)
    gm = launch(table)
    gm.window.resize(1366, 768)
    gm.settle()
    panel, order = gm.tracker.grid, gm.tracker.table
    assert panel.width() * panel.height() > 1366 * 768 / 2
    assert order.rowViewportPosition(5) + order.rowHeight(5) <= order.height()


def test_an_encounter_is_set_out_on_a_map_which_its_fight_takes_the_party_to(table, launch):
    monster = table.campaign.usable(Kind.MONSTER)[0]
    map_, plan = table.add(
        dungeon(), Encounter(name="Ford", slots=(EncounterLine(monster=monster.id),))
    )
    gm = launch(table)
    edit_positions(gm.desk, plan.id)
    gm.settle()
    gm.dialog.where.activated.emit(gm.dialog.where.findData(map_.id))
    gm.settle()
    canvas = gm.dialog.editor.canvas
    drag(canvas, canvas.board.tokens[-1].square, Square(3, 7))
    gm.press("Esc")
    gm.do("start", encounter="Ford")
    assert gm[monster.name].seat.square.place == (3, 7)
    assert gm.campaign.play_state.map == gm.campaign.running_fight.map == map_.id


def test_a_key_that_is_refused_on_the_map_says_only_why(table, launch):
    enter(table, dungeon())
    walk(table, table.campaign.party[0].name, Square(1, 1))
    gm = launch(table)
    gm.pane("combat")
    gm.press("G", "/")
    assert gm.message == "No door is within reach of the selected token."


def test_the_party_is_taken_to_a_map_by_keys(table, launch):
    table.add(dungeon(entrance=Square(2, 2)))
    gm = launch(table)
    gm.press("Ctrl+K")
    gm.type("play on the map\n")
    assert {token.name for token in board(table).tokens} == {pc.name for pc in gm.campaign.party}


def test_beside_a_map_a_row_says_target_or_dead_before_anything_else(table, launch):
    enter(table, dungeon())
    table.fight(table.campaign.example_lineup)
    foe = next(who.name for who in table.stage.fight.turn_order if not who.on_party_side)
    table.do("condition", target=foe, condition="muddy")
    gm = launch(table)

    def badges():
        return [each.text for each in gm.tracker.model.cell(gm[foe], order.NAME).badges]

    assert badges() == ["muddy"]
    gm.press("D", gm.label(foe))
    assert badges() == ["Target"]
    gm.type("99!\n")
    assert badges() in (["Dead"], ["Defeated"])


def test_beside_a_map_a_secret_condition_is_still_marked(table, launch):
    enter(table, dungeon())
    table.fight(table.campaign.example_lineup)
    foe = next(who.name for who in table.stage.fight.turn_order if not who.on_party_side)
    table.do("condition", target=foe, condition="muddy")
    table.do(ActionKey.SECRET, target=foe)
    gm = launch(table)
    [badge] = gm.tracker.model.cell(gm[foe], order.NAME).badges
    assert badge.text == "muddy · secret"


@pytest.mark.parametrize(("start", "end"), [(7, 11), (11, 7), (6, 11), (5, 13)])
def test_a_corridor_that_ends_at_a_room_opens_into_it(start, end):
    rooms = Map(width=24, height=14)
    for places in (block(1, 1, 6, 5), block(12, 1, 6, 7)):
        rooms = drafting.with_room(rooms, places)
    step = 1 if end > start else -1
    joined = drafting.with_corridor(rooms, [(x, 3) for x in range(start, end + step, step)])
    assert joined.walls == ()
    assert places_in(joined.floor) - places_in(rooms.floor) == block(7, 3, 5, 1)


def test_the_first_room_does_not_move_the_squares(tiny, launch):
    gm = launch(tiny)
    canvas = gm.pane("maps").board.canvas
    gm.click("Draw a map")
    before = canvas.lens
    drag(canvas, Square(1, 1), Square(6, 5))
    assert (bool(the_map(gm).floor), canvas.lens) == (True, before)


def test_the_entrance_is_marked_shown_used_and_erased(table, launch):
    table.add(dungeon())
    gm = launch(table)
    canvas = gm.pane("maps").board.canvas
    square = canvas.lens.box(14, 2).toRect()
    bare = canvas.grab(square).toImage()
    gm.click("Pin")
    click_at(gm, canvas, 14.5, 2.5)
    choose(gm, "The party comes in here")
    gm.click("Look")
    assert canvas.grab(square).toImage() != bare
    gm.click("Play")
    assert board(gm).tokens[0].square.place == (14, 2)
    gm.pane("maps")
    gm.click("Eraser")
    click_at(gm, canvas, 14.5, 2.5)
    assert the_map(gm).entrance is None


def test_the_map_in_play_closes_in_on_the_rooms_in_use(table, launch):
    wide = drafting.with_room(dungeon(width=80, height=60), block(60, 40, 8, 8))
    enter(table, wide)
    table.fight(table.campaign.example_lineup)
    gm = launch(table)
    gm.settle()
    canvas = gm.tracker.grid.canvas
    assert canvas.lens.side >= 26
    assert all(canvas.room.contains(canvas.lens.box_of(t.square)) for t in canvas.board.tokens)
    canvas.fit()
    assert canvas.room.contains(canvas.lens.box(1, 1, 67, 47))
    assert not canvas.room.contains(canvas.lens.box(0, 0, 80, 60))


def test_beside_a_map_ten_rows_show_and_their_health_can_be_clicked(table, launch):
    enter(table, dungeon())
    table.fight(f"{table.campaign.example_lineup}, {table.campaign.example_lineup}")
    gm = launch(table)
    gm.window.resize(1366, 768)
    gm.settle()
    order_table, hero = gm.tracker.table, gm.campaign.party[0].name
    assert order_table.viewport().height() >= 10 * order_table.rowHeight(0)
    gauge = gm.vitals(hero).health
    click_health(gm, hero, 1 if gauge.counts_up else gauge.total)
    assert gm[hero].wounds == 1
    assert gm.tracker.moves.card.height() >= 150


def test_beside_a_map_and_a_long_order_an_attacks_whole_result_shows(stripped, launch):
    enter(stripped, dungeon())
    stripped.fight("8 bandit")
    gm = launch(stripped)
    gm.window.resize(1366, 768)
    gm.type(f"a{gm.label('Bandit 1')}19 3")
    gm.settle()
    outcome = gm.console.outcome
    assert "Bandit 1 takes" in outcome.text()
    assert outcome.visibleRegion().boundingRect() == outcome.rect()


def test_beside_a_map_the_console_stays_put_as_the_dice_appear(table, launch):
    enter(table, dungeon())
    table.fight(", ".join([table.campaign.example_lineup] * 2))
    foe = next(who.name for who in table.stage.fight.turn_order if not who.on_party_side)
    gm = launch(table)
    gm.desk.perform(ActionKey.ATTACK, {"actor": gm.campaign.party[0].id})
    gm.settle()
    field = gm.console.field
    at_the_target = field.mapTo(gm.window, QPoint())
    gm.press(gm.label(foe))
    assert gm.console.pad.isVisible()
    assert field.mapTo(gm.window, QPoint()) == at_the_target


def test_beside_a_map_a_condition_shows_whole_and_the_rest_are_counted(table, launch):
    enter(table, dungeon())
    table.fight(", ".join([table.campaign.example_lineup] * 2))
    foe = next(who.name for who in table.stage.fight.turn_order if not who.on_party_side)
    for each in ("paralysed 2", "regenerating 3", "frightened 4"):
        table.do("condition", target=foe, condition=each)
    gm = launch(table)
    name = gm.tracker.model.cell(gm[foe], order.NAME)
    _, badges = share_out(name, gm.tracker.table.columnWidth(order.NAME) - 2 * PADDING)
    assert [each.text.lower() for each in badges] == ["paralysed", "+2"]


def test_beside_a_map_all_that_is_left_of_a_turn_can_be_read(stripped, launch):
    enter(stripped, dungeon())
    edits.edit(
        stripped.campaign, stripped.campaign.party[0], {"name": "Bartholomew Okafor the Younger"}
    )
    stripped.fight("bandit")
    standing = launch(stripped).tracker.actor.standing
    assert standing.text() == "still has 2 attacks, move, secondary action"
    assert standing.heightForWidth(standing.width()) <= standing.height()


def test_a_pc_on_the_square_of_the_fallen_keeps_its_size_and_is_on_top(table):
    enter(table, dungeon())
    table.fight("ogre")
    table.do("damage", target="Ogre", amount="99!")
    tokens = {each.key: each for each in board(table).tokens}
    hero = tokens[table.campaign.party[0].id]
    fallen = replace(tokens[table["Ogre"].id], square=hero.square)
    (under, small), (over, whole) = spread_out([hero, fallen])
    assert (under, over, whole) == (fallen, hero, (*hero.square.place, 1, 1))
    assert small[2] < 1


def test_beside_a_map_a_long_order_leaves_out_beaten_enemies_until_one_is_selected(table, launch):
    enter(table, dungeon())
    table.fight("8 ogre")
    table.do("damage", target="Ogre 3", amount="99!")
    gm = launch(table)
    order_table, ogre = gm.tracker.table, gm.order.index("Ogre 3")

    def left_out():
        return [name for row, name in enumerate(gm.order) if order_table.isRowHidden(row)]

    if gm.active == "Ogre 3":
        gm.next_turn()
    assert left_out() == ["Ogre 3"]
    gm.tracker.grid.picked.emit(gm["Ogre 3"].id)
    assert (left_out(), order_table.currentIndex().row()) == ([], ogre)
    gm.next_turn()
    gm.do("toggle-grid")
    assert left_out() == []


def test_pinned_treasure_is_ticked_off_and_warns_the_second_time(table, launch):
    enter(table, dungeon(pins=(Pin(x=6, y=5, treasure=Treasure(name="A silver key")),)))
    gm = launch(table)
    gm.pane("combat")

    def offer():
        click_at(gm, gm.tracker.grid.canvas, 6.4, 5.4)
        choose(gm, "Hand out A silver key")
        return gm.console.dialogue.shown.answers.warnings

    assert not offer()
    gm.press("Return")
    assert board(gm).pins[0].is_spent
    assert "This has been handed out once already." in offer()


def test_a_menu_opened_by_keys_does_not_follow_the_pointer_out_of_the_window(table, launch):
    gm = launch(table)
    gm.window.resize(600, 400)
    gm.pane("maps")
    gm.press("Ctrl+N", "Return", "P")
    gm.window.move(0, 0)
    QCursor.setPos(gm.window.geometry().bottomRight() + QPoint(2000, 2000))
    gm.press("Return", "Return")
    assert gm.window.geometry().contains(QApplication.activePopupWidget().pos())


def test_a_door_that_opens_on_a_pinned_encounter_says_so_and_offers_it_first(table, launch):
    _, lurkers = table.add(
        *(replace(encounter(table, "ogre"), name=name) for name in ("Elsewhere", "Lurkers"))
    )
    pin = Pin(x=14, y=3, link=Link(Kind.ENCOUNTER, lurkers.id))
    enter(table, dungeon(pins=(pin,)), AT_THE_DOOR)
    gm = launch(table)
    gm.pane("combat")
    assert "Lurkers" not in gm.window.toast.text()
    swing(gm, HALL_DOOR)
    gm.settle()
    assert gm.window.toast.text() == "In sight: Lurkers. F5 starts a fight."
    gm.press("F5")
    assert gm.console.dialogue.question.options[0].label == "Lurkers"
