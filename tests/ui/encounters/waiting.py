from gmdesk.ui.base.worker import Worker
from tests.ui.driver import run_until


def finish_work(gm):
    """Lets every forecast and search in the window run to its end."""
    workers = gm.window.findChildren(Worker)
    run_until(lambda: not any(worker.is_busy for worker in workers))
    gm.settle()
