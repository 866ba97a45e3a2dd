"""Every control has a name, and messages are announced."""

import pytest
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QKeySequenceEdit,
    QLineEdit,
    QPlainTextEdit,
    QTabBar,
    QTextEdit,
    QWidget,
)

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.samples import sample_records
from gmdesk.core.records.kinds import LINKED_KINDS, Kind
from gmdesk.ui.widgets import spoken
from gmdesk.ui.widgets.rows import Details
from gmdesk.ui.widgets.specials_editor import SpecialsEditor
from tests.ui.mouse import choose

CONTROLS = (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QTabBar,
    QTextEdit,
)
WITH_OWN_PARTS = (QAbstractSpinBox, QComboBox, QKeySequenceEdit, QLineEdit, QTabBar)
LEAVING = {"quit", "close-campaign"}


def nameless(root):
    """The controls in sight that a screen reader would have no words for."""
    found = set()
    for each in root.findChildren(QWidget):
        is_part = isinstance(each.parent(), WITH_OWN_PARTS) or isinstance(each, QHeaderView)
        is_custom = type(each).__module__.startswith("gmdesk") and "mousePressEvent" in vars(
            type(each)
        )
        if each.isVisible() and not is_part and (isinstance(each, CONTROLS) or is_custom):
            text = each.text() if isinstance(each, QAbstractButton) else ""
            if not any(map(str.isalnum, each.accessibleName() or text)):
                parent = each.parent()
                while not type(parent).__module__.startswith("gmdesk"):
                    parent = parent.parent()
                found.add(f"{type(each).__name__} {text!r} in {type(parent).__name__}")
    return found


@pytest.fixture
def gm(game, tmp_path, launch, monkeypatch):
    for ask in ("getOpenFileName", "getSaveFileName"):
        monkeypatch.setattr(f"PySide6.QtWidgets.QFileDialog.{ask}", lambda *_, **__: ("", ""))
    monkeypatch.setattr("PySide6.QtWidgets.QFileDialog.getExistingDirectory", lambda *_, **__: "")
    campaign = Campaign.create(tmp_path / "sample.gmdesk", game, "Sample", sample_records(game))
    return launch(campaign, checks_models=False)


@pytest.fixture
def heard(monkeypatch):
    """The announcements that Qt is handed."""
    messages = []

    class Listener:
        @staticmethod
        def updateAccessibility(event):
            messages.append(event.message())
            QAccessible.updateAccessibility(event)

    monkeypatch.setattr(spoken, "QAccessible", Listener)
    return messages


def test_the_walk_notices_a_control_with_no_name(gm):
    QLineEdit(gm.pane("party")).show()
    assert nameless(gm.window) == {"QLineEdit '' in PartyPane"}


def test_every_pane_and_editor_names_its_controls(gm):
    found = set()
    for key in gm.window.workspace.entries:
        found |= nameless(gm.pane(key).window())
    for kind in {*LINKED_KINDS, Kind.MAP, Kind.SCENE}.intersection(gm.desk.game.record_types):
        for record_id in list(gm.campaign.records(kind))[:1]:
            gm.desk.show(kind, record_id)
            gm.settle()
            found |= nameless(gm.window)
    for kind in gm.desk.game.catalogs:
        gm.desk.commands.run(f"new-{kind}")
        gm.settle()
        editor = gm.window.workspace.showing().browser.editor
        for details in editor.findChildren(Details):
            details.toggle.click()
        for specials in editor.findChildren(SpecialsEditor)[:1]:
            choose(gm, "Start from nothing", button=specials.add)
        found |= nameless(gm.window)
    assert not found


def test_every_command_and_dialog_names_its_controls(gm):
    gm.fight(gm.campaign.usable(Kind.MONSTER)[0].name)
    found, dialogs = set(), set()
    for key, action in list(gm.desk.commands.actions.items()):
        if key in LEAVING or (key.startswith(("new-", "theme", "text-")) and key != "new-campaign"):
            continue
        action.trigger()
        gm.settle()
        found |= nameless(gm.window)
        while front := QApplication.activePopupWidget() or gm.dialog:
            dialogs.add(type(front).__name__)
            front.hide()
            front.close()
            gm.settle()
        gm.tracker.console.stop()
    gm.window.show_start()
    gm.settle()
    assert not found | nameless(gm.window)
    assert {"PrintDialog", "SettingsDialog", "NewCampaignDialog", "Palette"} <= dialogs


def test_prompts_warnings_results_and_turns_are_announced(tiny, launch, heard):
    tiny.fight("orc grunt @1", 20, 15, 10, 5)
    gm = launch(tiny)
    gm.type(f"a{gm.label('Orc Grunt')}1\n")
    assert any(text.startswith("Brakka attacks Orc Grunt") for text in heard)
    gm.type(f"a{gm.label('Orc Grunt')}")
    assert "Brakka has already attacked or used a power this turn." in heard
    gm.press("Esc", "Space")
    assert "Wren's turn" in heard
    gm.press("Ctrl+Z")
    assert gm.message in heard


def test_a_fields_problem_is_announced(tiny, launch, heard):
    gm = launch(tiny)
    gm.press("Return")
    gm.retype(gm.pane("party").browser.editor, "level", "150")
    assert "The level must be a whole number from 1 to 99." in heard
