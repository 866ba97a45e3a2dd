"""Run as a program: opens a window, and leaves once it is painted.

With no argument the window is bare. With `--memory`, it first visits every pane and prints its
resident megabytes.
"""

import os
import sys

import sqlmodel  # noqa: F401 - first, as the app has it
from PySide6.QtWidgets import QApplication, QMainWindow


def paint_and_leave(app):
    window = next(each for each in app.topLevelWidgets() if each.isVisible())
    while not window.windowHandle().isExposed():
        app.processEvents()
    app.processEvents()
    if "--memory" in sys.argv:
        import resource

        for key in window.workspace.entries:
            window.workspace.show_pane(key)
            app.processEvents()
        while window.workspace.desk.has_chores:
            app.processEvents()
        print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024, flush=True)
    os._exit(0)


if sys.argv[1:]:
    from gmdesk.cli import main

    QApplication.exec = paint_and_leave
    main(sys.argv[1:2])
else:
    application, bare = QApplication([]), QMainWindow()
    bare.resize(1340, 700)
    bare.show()
    paint_and_leave(application)
