"""Run by `test_on_two_screens`. It prints where the display is after each thing that happens."""

import json
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gmdesk.campaign.campaign import Campaign
from gmdesk.games import GAMES
from gmdesk.ui.display.controls import presenter_of
from tests.ui.driver import Driver
from tests.ui.screens import display, pixels


def place():
    window = display(gm)
    return window and [
        window.screen().name() if window.isFullScreen() else "a window",
        pixels(gm).width(),
    ]


def reopened_on(screen):
    presenter_of(gm.desk).move_to(screen)
    gm.restart()
    gm.press("F8")
    return place()


app = QApplication([])
television = app.screens()[1]
gm = Driver(Campaign.create(Path("two.gmdesk"), GAMES["tiny-quest"]))
presenter_of(gm.desk).turn_on()
found = {"opened": place()}
found["takes no focus"] = Qt.WindowType.WindowDoesNotAcceptFocus in display(gm).windowFlags()
# The offscreen platform cannot lose a screen, so its signals stand in.
app.screenRemoved.emit(television)
found["unplugged"] = place()
app.screenAdded.emit(television)
for _ in range(200):
    if display(gm) is None:
        QTest.qWait(50)
found["plugged in"] = place()
found["in a window, after a restart"] = reopened_on("a window")
found["on the TV, after a restart"] = reopened_on("TV")
gm.close()
print(json.dumps(found))
