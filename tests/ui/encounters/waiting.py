from PySide6.QtWidgets import QApplication

from gmdesk.ui.odds.worker import Worker


def finish_work(gm):
    """Lets every forecast and search in the window run to its end."""
    workers = gm.window.findChildren(Worker)
    while any(worker.is_busy for worker in workers):
        QApplication.processEvents()
    gm.settle()
