import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.samples import sample_records


@pytest.fixture
def gm(launch, tiny):
    """The window on the Planner, with a party and nothing written."""
    driver = launch(tiny)
    driver.pane("planner")
    return driver


@pytest.fixture
def pane(gm):
    return gm.pane("planner")


@pytest.fixture
def sample(launch, game, tmp_path):
    return launch(Campaign.create(tmp_path / "s.gmdesk", game, records=sample_records(game)))


@pytest.fixture
def click_link():
    def click(driver, reader, text):
        cursor = reader.document().find(text)
        assert not cursor.isNull(), f"no {text!r} in {reader.toPlainText()!r}"
        cursor.setPosition(cursor.selectionStart() + 1)
        centre = reader.cursorRect(cursor).center()
        QTest.mouseClick(reader.viewport(), Qt.MouseButton.LeftButton, pos=centre)
        driver.settle()

    return click


@pytest.fixture
def choose():
    """Picks the item that starts so, from a button's menu or else the one that has popped up."""

    def pick(driver, start, button=None):
        menu = button.menu() if button else QApplication.activePopupWidget()
        menu.aboutToShow.emit()
        action = next(each for each in menu.actions() if each.text().startswith(start))
        menu.hide()
        action.trigger()
        driver.settle()

    return pick
