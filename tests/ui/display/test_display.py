import json
import os
import subprocess
import sys
from itertools import combinations
from pathlib import Path

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QApplication

from gmdesk.campaign.players import Handout, PlayersView, PlayersViewSource
from gmdesk.campaign.prep import edits, journal
from gmdesk.core.records.prep import Note
from gmdesk.ui.base.requests import ShowLastTime
from gmdesk.ui.display import cards
from gmdesk.ui.display.window import DisplayWindow
from tests.ui.screens import display, pixels


@pytest.fixture
def gm(table, game, launch):
    table.fight(table.campaign.example_lineup)
    gm = launch(table)
    gm.press("F8")
    return gm


def choose(box, start):
    box.activated.emit(next(n for n in range(box.count()) if box.itemText(n).startswith(start)))


def select_note(gm, **fields):
    [note] = gm.add(Note(**fields))
    gm.desk.show(note.kind, note.id)
    gm.settle()
    return note


def test_it_follows_play_and_undo_but_never_a_preview(gm):
    before = pixels(gm)
    gm.press("D", gm.label(gm.campaign.party[0].name))
    gm.type("30")
    assert pixels(gm) == before
    gm.press("Return")
    assert pixels(gm) != before
    gm.press("Ctrl+Z")
    assert pixels(gm) == before


def test_it_is_not_drawn_during_the_gms_key_press(gm):
    window = display(gm)
    before = window.shown
    gm.next_turn()
    assert window.shown == before
    assert display(gm).shown.now.name == gm.active


def test_it_goes_blank_and_comes_back_up_to_date(gm):
    gm.press("F9", "Space")
    blank = pixels(gm)
    black = blank.copy()
    black.fill("black")
    assert blank == black
    gm.press("F9")
    assert display(gm).shown.now.name == gm.active


def test_the_gm_shows_more_of_the_enemies_and_turns_it_off(gm):
    gm.press("F8")
    choose(gm.dialog.detail, "Their exact")
    assert all(each.gauges for each in display(gm).shown.figures)
    gm.click("Turn it off")
    assert (display(gm), gm.dialog) == (None, None)


def test_it_closes_with_the_campaign(gm):
    gm.press("Ctrl+W")
    assert not any(isinstance(each, DisplayWindow) for each in QApplication.topLevelWidgets())


def test_a_handout_is_shown_as_it_stood_and_is_put_away_by_the_same_key(tiny, launch):
    gm = launch(tiny)
    note = select_note(gm, name="Tom & <Jerry>", topic="handout", text="Ask [[Agnes]].")
    gm.press("F7")
    assert display(gm).shown == Handout("Tom & <Jerry>", "Ask Agnes.")
    edits.edit(gm.campaign, note, {"text": "She is the killer."})
    assert display(gm).shown.text == "Ask Agnes."
    gm.pane("party")
    gm.press("F7")
    assert isinstance(display(gm).shown, PlayersView)


def test_the_recap_is_shown_from_last_time_without_its_secrets(tiny, launch):
    journal.write_recap(tiny.campaign, None, "We fled.%%Agnes followed.%%")
    gm = launch(tiny)
    gm.desk.ask(ShowLastTime())
    gm.press("F7")
    assert display(gm).shown == Handout("Last time", "We fled.")


def test_a_long_handout_is_turned_page_by_page(tiny, launch):
    gm = launch(tiny)
    select_note(gm, name="Saga", topic="handout", text="A verse.\n\n" * 25)
    gm.press("F7")
    first = pixels(gm)
    gm.press("F7")
    assert "page 2 of" in gm.message
    assert pixels(gm) != first


def test_a_note_that_is_no_handout_is_shown_only_once_the_gm_confirms(tiny, launch):
    gm = launch(tiny)
    select_note(gm, name="The plot", text="It was Agnes.")
    gm.press("F7")
    assert display(gm) is None
    gm.click("Show it")
    assert display(gm).shown.title == "The plot"


@pytest.mark.parametrize("room", [QRectF(0, 0, 1880, 790), QRectF(0, 0, 1040, 1600)])
@pytest.mark.parametrize("count", [1, 4, 9, 30, 48])
def test_cards_fill_no_more_than_their_room_and_stay_large(room, count):
    boxes = cards.lay_out(count, room, unit=10.8)
    assert len(boxes) == count
    assert all(room.contains(box) and box.height() >= 64 for box in boxes)
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))


def test_an_order_too_long_to_read_always_keeps_the_pcs_and_the_turn(tiny):
    tiny.fight("25 orc grunt")
    for _ in range(29):
        view = PlayersViewSource(tiny.campaign).view()
        shown = [each.name for each in cards.excerpt(view, 10)]
        assert len(shown) <= 10
        assert {tiny.active, "Brakka", "Wren", "Odo", "Ysolde"} <= set(shown)
        tiny.next_turn()


@pytest.mark.parametrize("scale", [1, 2])
def test_on_two_screens(tmp_path, scale):
    """Qt reads its screens as it starts, so this runs in a process of its own."""
    screens = [
        {"name": name, "x": x, "y": 0, "width": width * scale, "height": height * scale}
        for name, x, width, height in (("Laptop", 0, 1366, 768), ("TV", 4000, 1280, 720))
    ]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
    settings = {
        "QT_QPA_PLATFORM": "offscreen:configfile=screens.json",
        "QT_SCALE_FACTOR": str(scale),
        "PYTHONPATH": os.pathsep.join(str(Path(each).resolve()) for each in sys.path),
    }
    script = Path(__file__).with_name("two_screens.py")
    ran = subprocess.run(
        [sys.executable, script],
        cwd=tmp_path,
        env=os.environ | settings,
        capture_output=True,
        timeout=120,
    )
    assert ran.returncode == 0, ran.stderr.decode()
    assert json.loads(ran.stdout) == {
        "opened": ["TV", 1280 * scale],
        "takes no focus": True,
        "unplugged": None,
        "plugged in": ["TV", 1280 * scale],
        "in a window, after a restart": ["a window", 960 * scale],
        "on the TV, after a restart": ["TV", 1280 * scale],
    }


def test_the_gms_header_says_what_the_players_see_in_every_pane(gm):
    def said():
        display(gm)
        assert gm.window.workspace.header.display.isVisible()
        return gm.window.workspace.header.display.text().strip()

    assert said() == "The fight"
    select_note(gm, name="A letter", topic="handout", text="Come at once.")
    gm.press("F7")
    assert said() == "A letter"
    gm.press("F9")
    assert said() == "Blank"
    gm.press("Shift+F8")
    assert said() == ""


def test_a_fight_takes_over_from_a_handout_but_a_turn_does_not(table, launch):
    gm = launch(table)
    select_note(gm, name="A letter", topic="handout", text="Come at once.")
    gm.press("F7")
    gm.fight(gm.campaign.example_lineup)
    assert display(gm).shown.fighting
    select_note(gm, name="A riddle", topic="handout", text="What walks?")
    gm.press("F7")
    gm.next_turn()
    assert display(gm).shown.title == "A riddle"


def test_between_fights_it_shows_the_companions_too(tiny, launch):
    tiny.do("make-companion", raw={"monster": tiny.entry("monster", "Wolf").id, "name": "Biscuit"})
    gm = launch(tiny)
    gm.press("F8")
    assert display(gm).shown.figures[-1].name == "Biscuit"


def test_the_preview_shows_the_whole_display(gm):
    gm.press("F8")
    gm.settle()
    preview = gm.dialog.preview
    assert preview.rect().contains(preview.pixmap().rect())
    assert preview.pixmap().width() > preview.width() / 2
