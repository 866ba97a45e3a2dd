"""The real window, for benchmarks: each timing runs from a key press until it is repainted."""

from contextlib import contextmanager

from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.benchmarks.figures import elapsed_ms


@contextmanager
def window_on(campaign):
    """Started, and left alone until its idle work is done."""
    app = QApplication.instance() or QApplication([])
    from tests.ui.driver import Driver

    driver = Driver(campaign, checks_models=False)
    driver.finish_chores()
    app.processEvents()
    yield driver
    driver.close()


def painted_ms(work):
    def work_and_paint():
        work()
        QApplication.sendPostedEvents()  # layouts and paints, which come before any timer
        QApplication.sendPostedEvents()

    taken = elapsed_ms(work_and_paint)
    QApplication.processEvents()
    return taken


def key_ms(name):
    chord = QKeySequence(name)[0]
    focus = QApplication.focusWidget()
    return painted_ms(lambda: QTest.keyClick(focus, chord.key(), chord.keyboardModifiers()))
