"""Getting about the panes by keys alone."""

import pytest
from PySide6.QtWidgets import QApplication


@pytest.mark.parametrize("key", ["party", "bestiary", "planner"])
def test_keys_go_round_a_panes_tabs(table, launch, key):
    gm = launch(table)
    tabs = gm.pane(key).tabs
    gm.press("Ctrl+Tab")
    assert tabs.currentIndex() == 1
    gm.press("Ctrl+PgUp", "Ctrl+Shift+Tab")
    assert tabs.currentIndex() == tabs.count() - 1


def test_an_empty_pane_gives_the_focus_to_its_main_button(table, launch):
    gm = launch(table)
    gm.pane("party")
    gm.press("Ctrl+Tab")
    assert QApplication.focusWidget().text().strip() == "New companion"
    gm.press("Ctrl+Shift+M")
    assert QApplication.focusWidget().text().strip() == "Draw a map"


def test_home_and_end_go_to_the_ends_of_a_list(table, launch):
    gm = launch(table)
    pane = gm.pane("party")
    gm.press("End")
    assert pane.selected() == gm.campaign.party[-1]
    gm.press("Home")
    assert pane.selected() == gm.campaign.party[0]


def test_a_menu_opens_under_the_button_that_a_key_pressed(table, launch):
    gm = launch(table)
    gm.pane("encounters")
    gm.press("Ctrl+N")
    chip = gm.button("No ambush")
    chip.setFocus()
    gm.press("Space")
    menu = QApplication.activePopupWidget()
    assert menu.x() == chip.mapToGlobal(chip.rect().topLeft()).x()
    menu.close()


def test_a_long_line_beside_a_panes_title_leaves_the_title_whole(table, launch):
    header = launch(table).window.workspace.header
    header.show_heading("Rules", "A long credit. " * 40)
    header.layout().activate()
    assert header.title.width() >= header.title.sizeHint().width()


def test_ending_the_night_leaves_the_focus_on_writing_its_recap(table, launch):
    gm = launch(table)
    gm.press("Ctrl+J")
    gm.type("They ran\n")
    gm.button("End the night").setFocus()
    gm.press("Space")
    assert QApplication.focusWidget() is gm.button("Write a recap")
    gm.type("\nThey ran")
    gm.press("Esc")
    assert QApplication.focusWidget() is gm.button("Edit the recap")
