"""A seeded random walk through the window. GMDESK_WALK=10000 gives the long run, in each game."""

import gc
import os
import sys
import traceback
from collections import Counter
from functools import lru_cache
from hashlib import sha256
from itertools import pairwise
from random import Random
from statistics import median_low

import pytest
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QFileDialog

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.samples import sample_records
from gmdesk.core.errors import UserError
from gmdesk.core.records.kinds import Kind
from gmdesk.ui.paper import printer
from gmdesk.ui.shell.window import MainWindow
from tests.ui.walk import Walker

ACTIONS = int(os.environ.get("GMDESK_WALK", "120"))
SEED = int(os.environ.get("GMDESK_WALK_SEED", "1"))
RESTARTS = max(2, ACTIONS // 500)
MOST_GROWTH = 1_000  # objects in a stretch, which leaves 300 to 800; a leaked window is 10,000
CACHE = type(lru_cache(print))


@pytest.fixture
def stays_in_the_window(monkeypatch):
    """The system's own dialogs are cancelled, so the walk touches no other file and no printer."""
    for name in ("getOpenFileName", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, name, lambda *_, **__: ("", ""))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_, **__: "")
    monkeypatch.setattr(QFileDialog, "open", QFileDialog.close)
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda _: True)
    monkeypatch.setattr(printer, "choose_printer", lambda *_: None)
    for name in ("ask_new", "show_start"):  # it keeps to one campaign
        monkeypatch.setattr(MainWindow, name, lambda _: None)
    yield
    QApplication.clipboard().clear()


def digest(campaign):
    """A hash of all that a campaign says. The records themselves would count as a leak."""
    kinds = [kind for kind in Kind if kind is not Kind.LOG]
    records = [list(campaign.records(kind).values()) for kind in kinds]
    return sha256(repr((records, campaign.undo_label)).encode()).hexdigest()


def empty_the_bounded_caches():
    """A function of its own, since the last cache looked at may be one that holds a window."""
    for cache in [each for each in gc.get_objects() if type(each) is CACHE]:
        if cache.cache_info().maxsize:
            cache.cache_clear()


def left_behind():
    """The live objects by type, once no campaign is open and every bounded cache is empty."""
    gc.unfreeze()
    empty_the_bounded_caches()
    while gc.collect():  # a widget's last callbacks let go of more
        pass
    return Counter(type(each).__name__ for each in gc.get_objects())


@pytest.mark.usefixtures("stays_in_the_window")
def test_a_random_walk_raises_nothing_and_leaks_nothing(launch, game, tmp_path, monkeypatch):
    bugs, versions, widgets, left = {}, set(), [], [left_behind()]
    path = tmp_path / "walk.gmdesk"
    app = launch(Campaign.create(path, game, records=sample_records(game)), checks_models=False)
    walker = Walker(app, Random(SEED))

    def collect(_kind, error, trace):
        if isinstance(error, UserError):
            app.window.handle(error)
        else:
            report = "\n".join([*walker.trail, "".join(traceback.format_exception(error))])
            bugs.setdefault(traceback.format_tb(trace)[-1], report)

    def close():
        """Gives a digest of the campaign as it was closed."""
        campaign = app.campaign
        digest(campaign)  # loads it all, since closing may yet save what was being typed
        app.close()
        return digest(campaign)

    with monkeypatch.context() as patch:
        patch.setattr(sys, "excepthook", collect)
        for actions in [ACTIONS // RESTARTS] * RESTARTS + [0]:
            for _ in range(actions):
                walker.step()
                versions.add(app.campaign.file.revision)
            walker.close_dialogs()
            used = len(QApplication.allWidgets())
            as_closed = close()
            left.append(left_behind())
            app.start()
            assert digest(app.campaign) == as_closed
            assert not app.campaign.unreadable
            app.finish_chores()
            widgets.append((used, len(QApplication.allWidgets())))
    # A module or a font loads once, in one stretch of the walk. A leak shows in most of them.
    growth = [after.total() - before.total() for before, after in pairwise(left[1:])]
    print(f"{len(versions) - 1} actions changed the campaign.")
    print(f"More objects left by each stretch: {growth}")
    print(f"In all: {(left[-1] - left[1]).most_common(12)}")
    print(f"Widgets at the end of each, and in a new window: {widgets}")
    assert not bugs, "\n\n".join(bugs.values())
    assert len(versions) > ACTIONS / 50, "the walk hardly changed anything"
    for name in ("MainWindow", "Desk", "Campaign"):
        assert max(each[name] for each in left[1:]) <= left[0][name], f"a closed {name} lives on"
    assert median_low(growth) < MOST_GROWTH
    assert all(used < 3 * new for used, new in widgets), "widgets pile up in an open window"
