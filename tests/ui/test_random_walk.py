"""A seeded random walk through the window. GMDESK_WALK=10000 gives the long run, in each game."""

import gc
import os
import sys
import traceback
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


def everything(campaign):
    kinds = [kind for kind in Kind if kind is not Kind.LOG]
    return [list(campaign.records(kind).values()) for kind in kinds], campaign.undo_label


def live_objects():
    gc.unfreeze()
    gc.collect()
    return len(gc.get_objects()), len(QApplication.allWidgets())


@pytest.mark.usefixtures("stays_in_the_window")
def test_a_random_walk_raises_nothing_and_leaks_nothing(launch, game, tmp_path, monkeypatch):
    bugs, sizes, versions = {}, [], set()
    campaign = Campaign.create(tmp_path / "walk.gmdesk", game, records=sample_records(game))
    app = launch(campaign, checks_models=False)
    walker = Walker(app, Random(SEED))

    def collect(_kind, error, trace):
        if isinstance(error, UserError):
            app.window.handle(error)
        else:
            report = "\n".join([*walker.trail, "".join(traceback.format_exception(error))])
            bugs.setdefault(traceback.format_tb(trace)[-1], report)

    with monkeypatch.context() as patch:
        patch.setattr(sys, "excepthook", collect)
        for actions in [ACTIONS // RESTARTS] * RESTARTS + [0]:
            for _ in range(actions):
                walker.step()
                versions.add(app.campaign.file.revision)
            walker.close_dialogs()
            last = app.campaign
            everything(last)  # loads it all, since closing may yet save what was being typed
            app.restart()
            assert everything(app.campaign) == everything(last)
            assert not app.campaign.unreadable
            del last  # or it would be counted
            app.finish_chores()
            sizes.append(live_objects())
    print(f"{len(versions) - 1} actions changed the campaign.")
    print(f"Objects and widgets after each restart: {sizes}")
    assert not bugs, "\n\n".join(bugs.values())
    assert len(versions) > ACTIONS / 50, "the walk hardly changed anything"
    # A module or a font loads once, in one stretch of the walk. A leak shows in most of them.
    growth = [after - before for (before, _), (after, _) in pairwise(sizes)]
    assert median_low(growth) < 1_500
    assert sizes[-1][1] < sizes[0][1] * 1.3
