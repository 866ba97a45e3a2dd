import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from gmdesk.core.records.prep import Encounter, EncounterLine
from gmdesk.core.records.squares import GridSize, Square
from gmdesk.games.stripped_down.records.equipment import standard_weapon
from gmdesk.ui.grid.placement import edit_positions
from tests.table import stripped_hero
from tests.ui.screens import LEFT, drag, point


@pytest.fixture
def gm(table, game, launch):
    table.fight(table.campaign.example_lineup)
    gm = launch(table)
    gm.press("Ctrl+G")
    return gm


def at(gm, name=None):
    return gm[name or gm.active].seat.square


def click(gm, square, button=LEFT):
    canvas = gm.tracker.grid.canvas
    QTest.mouseClick(canvas, button, pos=point(canvas, square.x, square.y))
    gm.settle()


def test_a_drag_is_one_step_which_warns_and_survives_a_restart(gm):
    start = at(gm)
    drag(gm.tracker.grid.canvas, start, Square(0, 0))
    assert at(gm).place == (0, 0)
    assert "a move is only" in gm.tracker.grid.status.text()
    gm.restart()
    assert gm.tracker.grid.canvas.board.token(gm[gm.active].id).square == at(gm)
    gm.press("Ctrl+Z")
    assert at(gm) == start


def test_escape_gives_up_a_drag(gm):
    canvas, start = gm.tracker.grid.canvas, at(gm)
    QTest.mousePress(canvas, LEFT, pos=point(canvas, start.x, start.y))
    QTest.mouseMove(canvas, point(canvas, 1, 1))
    gm.press("Esc")
    QTest.mouseRelease(canvas, LEFT, pos=point(canvas, 1, 1))
    assert (at(gm), gm.campaign.undo_label) == (start, "Use a grid")


def test_a_run_of_keys_is_one_step_and_the_fights_keys_still_work(gm):
    name, start = gm.active, at(gm)
    gm.press("G", "Up", "Up", "PgUp", "Shift+Down", "E", "Return")
    first = Square(start.x + 1, start.y - 3, 5)
    assert at(gm) == first
    assert gm.tracker.table.hasFocus()
    gm.press("G", "Left", "Ctrl+Z")
    assert at(gm) == first
    gm.press("Ctrl+Z")
    assert at(gm) == start
    gm.press("Space")
    assert gm.active != name


def test_a_right_click_turns_the_selected_token(gm):
    start = at(gm)
    click(gm, Square(start.x, start.y - 3), Qt.MouseButton.RightButton)
    assert at(gm) == Square(start.x, start.y, 0)


def test_clicking_a_token_targets_it_and_dragging_one_does_not(gm):
    foe = gm.stage.fight.foes_of(gm.stage.active)[-1]
    gm.press("A")
    drag(gm.tracker.grid.canvas, foe.seat.square, Square(1, 1))
    assert gm.console.dialogue.question.key == "target"
    click(gm, Square(1, 1))
    assert gm.console.dialogue.request.answers["target"] == foe.id
    assert gm.console.field.hasFocus()


def test_a_bomb_shows_its_two_squares_under_the_pointer(new_table, launch):
    table = new_table("stripped-down", [stripped_hero("Pip")])
    table.edit("Pip", thrown=(standard_weapon("Bomb"),))
    table.fight("3 bandit")
    gm = launch(table)
    gm.press("Ctrl+G")
    gm.click("Bomb")
    panel, middle = gm.tracker.grid, at(gm, "Bandit 1")
    QTest.mouseMove(panel.canvas, point(panel.canvas, middle.x - 2, middle.y))
    assert "The blast catches b, c, d." in panel.status.text()
    QTest.mouseMove(panel.canvas, point(panel.canvas, middle.x - 2, middle.y - 3))
    assert len(panel.canvas.overlay.reached) == 1
    aimed = panel.canvas.overlay
    click(gm, Square(middle.x - 2, middle.y - 3))
    assert panel.canvas.overlay.blast == aimed.blast
    assert panel.canvas.overlay.targets == aimed.reached


def test_zoom_and_pan_keep_the_grid_in_reach(gm):
    canvas = gm.tracker.grid.canvas
    fitted = canvas.lens
    gm.press("G", "+", "+")
    zoomed = canvas.lens
    assert zoomed.side > fitted.side
    QTest.mousePress(canvas, Qt.MouseButton.MiddleButton, pos=QPoint(50, 50))
    QTest.mouseMove(canvas, QPoint(80, 60))
    QTest.mouseRelease(canvas, Qt.MouseButton.MiddleButton, pos=QPoint(80, 60))
    assert (canvas.lens.corner - zoomed.corner).toPoint() == QPoint(30, 10)
    gm.press(*["Ctrl+Left"] * 20, "Up")
    assert canvas.rect().contains(point(canvas, at(gm).x, at(gm).y))
    gm.press("0")
    assert canvas.lens == fitted


def test_the_grid_says_what_it_needs(table, game, launch):
    gm = launch(table)
    gm.press("Ctrl+G")
    assert gm.message == "No fight is running."
    gm.fight(gm.campaign.example_lineup)
    gm.pane("combat")
    gm.press("G")
    assert gm.message.startswith("This fight has no grid.")


def test_positions_are_prepared_in_the_encounter(table, launch):
    monster = table.campaign.usable("monster")[0]
    [plan] = table.add(Encounter(name="Ford", slots=(EncounterLine(monster=monster.id, count=2),)))
    gm = launch(table)
    edit_positions(gm.desk, plan.id)
    gm.settle()
    dialog = gm.dialog
    gm.press("Space")
    dialog.squares.setFocus()
    gm.press("Ctrl+A")
    gm.type("200\n")
    assert "100 x 100" in dialog.problem.text()
    gm.press("Ctrl+A")
    gm.type("12 x 8\n")
    canvas = dialog.editor.canvas
    drag(canvas, canvas.board.tokens[-1].square, Square(11, 0))
    gm.press("Down", "Ctrl+Z", "Esc")
    assert gm.dialog is None
    gm.do("start", encounter="Ford")
    assert gm.campaign.running_fight.grid == GridSize(12, 8)
    assert at(gm, f"{monster.name} 2") == Square(11, 0, 6)
