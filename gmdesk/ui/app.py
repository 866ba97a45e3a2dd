"""Starts the window."""

import gc
import sys
from collections.abc import Mapping

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from gmdesk.core.game import AnyGame
from gmdesk.store.copying import EarlyCopy
from gmdesk.store.folders import APP
from gmdesk.ui.look.icons import picture
from gmdesk.ui.shell.window import MainWindow


def run(games: Mapping[str, AnyGame], first: EarlyCopy | None) -> int:
    app = QApplication([APP, "-style", "fusion"])
    app.setApplicationName(APP)
    app.setDesktopFileName(APP)
    app.setWindowIcon(QIcon(picture(APP, 64)))
    window = MainWindow(games)
    sys.excepthook = lambda _type, error, _trace: window.handle(error)
    window.start(first)

    gc.freeze()  # the entry point paused the collector; spare it all that start-up has made
    gc.enable()
    return app.exec()
