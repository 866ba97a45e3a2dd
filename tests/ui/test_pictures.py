import json
from base64 import b64encode

import pytest
from PIL import Image
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from gmdesk.campaign.players import PlayersViewSource, handout_of
from gmdesk.campaign.prep import edits
from gmdesk.core.blocks import Markdown
from gmdesk.core.pictures import Use
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Note
from gmdesk.core.text.markup import picture_mark
from gmdesk.ui.display.controls import presenter_of
from gmdesk.ui.display.window import DisplayWindow
from gmdesk.ui.widgets.entry_editor import EntryEditor
from gmdesk.ui.widgets.linked_card import LinkedCard
from gmdesk.ui.widgets.picture_picking import choose_picture
from gmdesk.ui.widgets.writer import Writer
from tests.pictured import BLUE, RED, add_handout, colours_in, file_of, plain
from tests.ui.driver import drop_files, run_until
from tests.ui.screens import LEFT, point


def shown(widget):
    return colours_in(widget.grab().toImage())


@pytest.fixture
def red_file(tmp_path):
    (tmp_path / "face.png").write_bytes(plain(RED))
    return tmp_path / "face.png"


@pytest.fixture
def copied_blue(qapp):
    QGuiApplication.clipboard().setImage(QImage.fromData(plain(BLUE)))
    yield
    QGuiApplication.clipboard().clear()


def editing_a_pc(gm):
    pane = gm.pane("party")
    gm.click("Edit")
    return pane.findChild(EntryEditor)


def test_a_portrait_is_dropped_or_pasted_on_the_editor_and_undone(
    table, launch, red_file, copied_blue
):
    gm = launch(table)
    editor = editing_a_pc(gm)
    drop_files(editor, red_file)
    gm.settle()
    assert RED in shown(editor.card)
    gm.press("Ctrl+V")
    assert {RED, BLUE} & shown(editor.card) == {BLUE}
    gm.press("Ctrl+Z")
    assert {RED, BLUE} & shown(editor.card) == {RED}


def test_a_damaged_portrait_is_refused_and_changes_nothing(tiny, launch, red_file):
    gm = launch(tiny)
    red_file.write_bytes(b"not a picture")
    drop_files(editing_a_pc(gm), red_file)
    gm.settle()
    assert "not a PNG" in gm.message
    assert not gm.campaign.party[0].portrait


def test_a_chosen_file_is_taken(tiny, launch, red_file):
    gm, taken = launch(tiny), []
    choose_picture(gm.window, taken.append)
    dialog = gm.window.findChild(QFileDialog)
    dialog.selectFile(str(red_file))
    dialog.accept()
    assert taken == [plain(RED)]


def test_a_picture_pasted_into_a_note_shows_when_it_is_read(tiny, launch, copied_blue):
    [note] = tiny.add(Note(name="Letter"))
    gm = launch(tiny)
    gm.desk.show(Kind.NOTE, note.id)
    gm.settle()
    next(each for each in gm.window.findChildren(Writer) if each.isVisible()).setFocus()
    gm.type("Dear Tom")
    gm.press("Ctrl+V", "Esc")
    assert gm.campaign.get(Note, note.id).text.startswith("Dear Tom\n![](picture:")
    assert BLUE in shown(gm.window)


def test_a_picture_pasted_on_the_window_is_offered_as_a_handout(tiny, launch, copied_blue):
    gm = launch(tiny)
    gm.pane("party")
    gm.press("Ctrl+V")
    assert BLUE in shown(gm.dialog)
    gm.click("Import")
    assert [note.topic for note in gm.campaign.all(Note)] == ["handout"]


def test_a_path_in_a_text_is_never_opened(tiny, launch, red_file):
    gm = launch(tiny)
    card = LinkedCard(gm.desk, "Note")
    card.show()
    card.show_blocks(
        [Markdown(f"![a]({red_file}) ![b]({red_file.as_uri()}) ![c](picture:{red_file})")]
    )
    assert RED not in shown(card)
    card.close()


@pytest.mark.parametrize("words", ["", "Dear Tom\n"])
def test_the_display_is_given_a_handouts_pictures_but_not_its_secret_ones(tiny, qtbot, words):
    pictures = tiny.campaign.pictures
    secret = picture_mark(pictures.add(plain(BLUE), Use.TEXT))
    note, red = add_handout(tiny, plain(RED), before=f"{words}%%{secret}%%\n")
    handout, window = handout_of(note, pictures), DisplayWindow()
    qtbot.addWidget(window)
    window.present(handout)
    assert list(handout.pictures) == [red]
    assert {RED, BLUE} & shown(window) == {RED}


def test_the_display_shows_the_portraits_of_those_in_sight_alone(tiny, qtbot):
    campaign, orc = tiny.campaign, tiny.campaign.named(Kind.MONSTER, "Orc Grunt")
    red, blue = (campaign.pictures.add(plain(each), Use.PORTRAIT) for each in (RED, BLUE))
    edits.edit(campaign, campaign.party[0], {"portrait": red})
    edits.edit(campaign, edits.duplicate(campaign, orc), {"name": "Lurker", "portrait": blue})
    tiny.fight("Orc Grunt, Lurker")
    window = DisplayWindow()
    qtbot.addWidget(window)
    window.resize(960, 540)
    window.present(PlayersViewSource(campaign).view())
    assert {RED, BLUE} <= shown(window)
    tiny.do("hide", target="Lurker")
    window.present(PlayersViewSource(campaign).view())
    assert {RED, BLUE} & shown(window) == {RED}


def test_the_players_see_the_first_room_five_actions_after_a_map_file_is_dropped(
    table, launch, tmp_path
):
    halves = Image.new("RGB", (400, 200), RED)
    halves.paste(BLUE, (200, 0, 400, 200))
    two_rooms = {
        "resolution": {"map_size": {"x": 8, "y": 4}},
        "line_of_sight": [[{"x": 4, "y": 0}, {"x": 4, "y": 4}]],
        "image": b64encode(file_of(halves)).decode(),
    }
    (tmp_path / "Cellar.dd2vtt").write_text(json.dumps(two_rooms))
    gm = launch(table)
    drop_files(gm.window, tmp_path / "Cellar.dd2vtt")
    gm.settle()
    gm.click("Import")
    gm.click("Play")
    canvas = gm.window.workspace.pane("maps").board.canvas
    QTest.mouseClick(canvas, LEFT, pos=point(canvas, 1, 1))
    gm.settle()
    gm.press("F8")
    display = presenter_of(gm.desk).window
    run_until(lambda: RED in shown(display), seconds=20)
    assert BLUE not in shown(display)


def test_a_picture_dropped_on_the_maps_pane_is_a_map(tiny, launch, red_file):
    gm = launch(tiny)
    gm.pane("maps")
    drop_files(gm.window, red_file)
    gm.settle()
    gm.click("Import")
    assert [each.name for each in gm.campaign.records(Kind.MAP).values()] == ["face"]
