"""What Windows and macOS do differently, simulated where this is neither."""

import sys

import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QFileOpenEvent, QScreen
from PySide6.QtWidgets import QApplication, QListView, QMenu

from gmdesk.core.text.file_names import file_stem
from gmdesk.games import GAMES
from gmdesk.ui.look.theme import BODY_FONT, USUAL_TEXT_SIZE
from gmdesk.ui.shell.window import MainWindow


def test_a_mac_opens_a_double_clicked_campaign_and_not_its_own_script(
    launch, tiny, monkeypatch, tmp_path
):
    script = tmp_path / "gmdesk"
    script.write_text("#!python")
    monkeypatch.setattr(sys, "argv", [str(script)])
    tiny.campaign.close()
    gm = launch()
    gm.window.eventFilter(QApplication.instance(), QFileOpenEvent(str(script)))
    assert (gm.window.workspace, gm.message) == (None, "")
    gm.window.eventFilter(QApplication.instance(), QFileOpenEvent(str(tiny.campaign.path)))
    assert len(gm.campaign.party) == 4


def test_the_first_window_fits_1080p_at_150_percent(qtbot, monkeypatch):
    monkeypatch.setattr(QScreen, "availableSize", lambda _screen: QSize(1280, 672))
    window = MainWindow(GAMES)
    qtbot.addWidget(window)
    assert 1200 < window.width() <= 1280
    assert 600 < window.height() <= 672 - 31  # Windows' title bar


def test_menus_and_lists_have_gmdesks_font(launch):
    launch()
    for font in (QApplication.font(QMenu()), QApplication.font(QListView())):
        assert (font.family(), font.pixelSize()) == (BODY_FONT, USUAL_TEXT_SIZE)


@pytest.mark.parametrize(
    ("name", "stem"),
    [("Con", "Con_"), ("nul.2", "nul_.2"), ("COM1", "COM1_"), ("Con game", "Con game")],
)
def test_a_file_never_takes_the_name_of_a_windows_device(name, stem):
    assert file_stem(name) == stem
