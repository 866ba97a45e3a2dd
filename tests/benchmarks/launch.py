"""Run as a program: opens a window, and leaves once it is painted.

With no argument the window is bare. With `--memory`, it first visits every pane and prints its
peak resident megabytes, as Linux counts them.
"""

import os
import sys


def paint_and_leave(app):
    window = next(each for each in app.topLevelWidgets() if each.isVisible())
    while not window.windowHandle().isExposed():
        app.processEvents()
    app.processEvents()
    if "--memory" in sys.argv:
        for key in window.workspace.entries:
            window.workspace.show_pane(key)
            app.processEvents()
        while window.workspace.desk.has_chores:
            app.processEvents()
        with open("/proc/self/status") as status:  # noqa: PTH123 - the bare window loads no more
            peak = next(line for line in status if line.startswith("VmHWM"))
        print(int(peak.split()[1]) / 1024, flush=True)
    os._exit(0)


class LeaveAtTheEventLoop:
    """Hooks in only once the app itself has loaded Qt, so that its imports keep their order."""

    def find_spec(self, name, *_):
        if name == "gmdesk.ui.shell.window":
            sys.modules["PySide6.QtWidgets"].QApplication.exec = paint_and_leave


if sys.argv[1:]:
    from gmdesk.cli import main

    sys.meta_path.insert(0, LeaveAtTheEventLoop())
    main(sys.argv[1:2])
else:
    import sqlmodel  # noqa: F401
    from PySide6.QtWidgets import QApplication, QMainWindow

    application, bare = QApplication([]), QMainWindow()
    bare.resize(1340, 700)
    bare.show()
    paint_and_leave(application)
