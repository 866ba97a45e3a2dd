"""Starting, the palette, shortcuts, settings, and what holds for every pane."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QPushButton,
    QWidget,
)

from gmdesk.campaign.samples import sample_name
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.maps import Map
from gmdesk.store.folders import campaigns_folder
from gmdesk.ui.head_start import head_start
from gmdesk.ui.look.theme import DARK, theme
from tests.ui.driver import rows_of


def test_a_new_campaign_is_made_and_reopened_at_the_next_start(launch):
    gm = launch()
    gm.click("New campaign")
    gm.type("Tuesday: D&D?")
    gm.click("Stripped Down")
    gm.click("Create")
    gm.pane("traps")
    gm.restart()
    assert gm.window.windowTitle().startswith("Tuesday: D&D?")
    assert gm.campaign.path == campaigns_folder() / "Tuesday D&D.gmdesk"
    assert gm.desk.game.key == "stripped-down"


def test_a_sample_opens_and_is_listed_once_closed(game, launch):
    gm = launch()
    gm.click(f"Open the sample: {sample_name(game)}")
    assert len(gm.campaign.party) == 4
    gm.press("Ctrl+W")
    gm.restart()
    assert gm.window.workspace is None
    gm.click(f"Open the sample: {sample_name(game)}")
    assert len(list(campaigns_folder().glob("*.gmdesk"))) == 2


def test_a_foreign_file_gets_one_sentence_and_is_left_alone(launch, tmp_path):
    path = tmp_path / "letter.gmdesk"
    path.write_text("Dear all")
    gm = launch()
    gm.window.start(head_start(path))
    assert "letter.gmdesk" in gm.message
    assert (gm.window.workspace, path.read_text()) == (None, "Dear all")


@pytest.mark.parametrize(
    ("typed", "pane"),
    [("wren", "party"), ("malys", "poisons"), ("grievous", "rules"), ("unplanned", "combat")],
)
def test_the_palette_goes_to_a_record_a_rule_or_a_command(tiny, launch, typed, pane):
    gm = launch(tiny)
    gm.pane("bestiary")
    gm.press("Ctrl+K")
    gm.type(f"{typed}\n")
    assert gm.window.workspace.current == pane


def test_the_palette_rolls_dice_and_suggests_the_nearest_name(tiny, launch):
    gm = launch(tiny)
    gm.press("Ctrl+K")
    gm.type("barbrian")
    assert gm.dialog.remark.text() == "Nothing matches; did you mean Barbarian?"
    gm.press("Ctrl+A")
    gm.type("2D6 + 1\n")
    gm.type("7\n")
    assert gm.message == "Rolled 2d6+1: 8"


def test_no_two_commands_share_a_shortcut(table, launch):
    commands = launch(table).desk.commands
    keys = [keys for key in commands.all if (keys := commands.keys(key))]
    assert sorted(keys) == sorted(set(keys))


def test_a_rebound_shortcut_works_after_a_restart(tiny, launch):
    tiny.fight("troll @1", 40, 30)
    gm = launch(tiny)
    gm.press("F1")
    gm.type("next turn")
    assert rows_of(gm.dialog.table)[0][1] == "Space"
    gm.dialog.keys.setFocus()
    gm.press("A")
    assert gm.dialog.problem.text() == "A already does “Attack”."
    gm.dialog.keys.setFocus()
    gm.press("Q", "Esc")
    gm.restart()
    gm.press("Space", "Q")
    assert gm.active == "Wren"


def test_a_letter_is_only_a_command_in_the_combat_pane(tiny, launch):
    tiny.fight("troll @1", 40)
    gm = launch(tiny)
    gm.pane("bestiary")
    gm.press("Space", "A")
    assert (gm.active, gm.window.workspace.current) == ("Brakka", "bestiary")


def test_a_house_rule_reaches_the_roster_and_the_rules_pane(tiny, launch):
    gm = launch(tiny)
    gm.press("Ctrl+,")
    boxes = {box.accessibleName(): box for box in gm.dialog.findChildren(QComboBox)}
    boxes["A PC drops when damage"].setFocus()
    gm.press("Down", "Esc")
    assert gm["Brakka"].limit == 3
    rules = gm.pane("rules")
    gm.type("house rules")
    assert "House rule. A PC drops when damage reaches Endurance." in rules.card.toPlainText()


def test_the_theme_and_text_size_are_remembered(tiny, launch):
    gm = launch(tiny)
    gm.desk.commands.run("dark")
    gm.press("Ctrl+=")
    gm.restart()
    assert (theme().colors, QApplication.font().pixelSize()) == (DARK, 14)


def test_every_pane_fits_a_laptop_and_names_its_controls(game, launch):
    gm = launch()
    gm.click(f"Open the sample: {sample_name(game)}")
    unnamed = []
    for key in gm.window.workspace.entries:
        gm.pane(key)
        least = gm.window.workspace.minimumSizeHint()
        assert least.width() <= 1366, key
        assert least.height() <= 680, key
        unnamed += [
            (key, type(each).__name__)
            for each in gm.window.workspace.findChildren(QWidget)
            if each.isVisible()
            and each.focusPolicy() & Qt.FocusPolicy.TabFocus
            and not (each.accessibleName() or each.focusProxy())
            and not (isinstance(each, QAbstractButton) and each.text())
            and not isinstance(each.parent(), QAbstractSpinBox | QHeaderView)
        ]
    assert not unnamed


def test_tab_reaches_every_button_of_the_tracker(tiny, launch):
    tiny.fight("troll @1", 40)
    gm = launch(tiny)
    reached = set()
    for _ in range(70):
        gm.press("Tab")
        reached.add(QApplication.focusWidget())
    buttons = {b for b in gm.window.findChildren(QPushButton) if b.isVisible() and b.isEnabled()}
    tabs = {each for each in buttons if each.group()}  # the arrows move among the sidebar's
    assert not [each.text() for each in buttons - reached - tabs]


@pytest.mark.parametrize("key", ["Return", "Ctrl+N"])
def test_the_start_screen_makes_a_campaign_by_keyboard(launch, key):
    gm = launch()
    gm.press(key)
    assert gm.dialog.windowTitle() == "New campaign"


def test_the_palette_rolls_a_character(launch, table):
    gm = launch(table)
    gm.pane("rules")
    gm.press("Ctrl+K")
    gm.type("roll a char\n")
    assert len(gm.campaign.party) == 5


def test_the_narrowest_window_keeps_the_names_and_the_columns_come_back(launch, table):
    gm = launch(table)
    roster = gm.pane("party").browser.list.table
    header = roster.horizontalHeader()
    gm.window.resize(gm.window.minimumSize())
    gm.settle()
    assert header.sectionSize(0) >= roster.fontMetrics().horizontalAdvance("Ysolde") + 14
    gm.window.resize(1366, 740)
    gm.settle()
    assert not header.hiddenSectionCount()


def test_a_new_campaign_asks_stripped_downs_genre(launch):
    gm = launch()
    gm.click("New campaign")
    genre = next(
        box for box in gm.dialog.findChildren(QComboBox) if "setting" in box.accessibleName()
    )
    assert not genre.isEnabled()
    gm.click("Stripped Down")
    assert genre.isEnabled()
    genre.activated.emit(genre.findData("sci-fi"))
    gm.click("Create")
    assert (gm.campaign.game.key, gm.campaign.rules["genre"]) == ("stripped-down", "sci-fi")


def test_a_field_that_saves_on_leaving_is_saved_as_the_window_closes(launch, tiny):
    [cave] = tiny.add(Map(name="Cave", width=8, height=8))
    gm = launch(tiny)
    gm.desk.show(Kind.MAP, cave.id)
    gm.settle()
    fields = gm.pane("maps").findChildren(QLineEdit)
    next(each for each in fields if each.accessibleName() == "The map's name").setFocus()
    gm.press("End")
    gm.type("rn")
    gm.restart()
    assert gm.campaign.get(Map, cave.id).name == "Cavern"
