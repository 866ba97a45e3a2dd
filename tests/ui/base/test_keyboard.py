"""The Mac's keys, by simulating Qt's Mac branch, and the keys of a Russian layout."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QTableView

from gmdesk.core.play.questions import YES
from gmdesk.ui.base import keyboard
from gmdesk.ui.base.keyboard import latin

KEY, MODIFIER = Qt.Key, Qt.KeyboardModifier


@pytest.fixture
def mac(monkeypatch):
    """There, a table has no F2, and Return edits a cell where elsewhere it activates the row."""
    elsewhere = QTableView.keyPressEvent

    def key_press(table, event):
        if event.key() in (KEY.Key_Return, KEY.Key_Enter):
            trigger = table.EditTrigger.EditKeyPressed
            event.setAccepted(table.edit(table.currentIndex(), trigger, event))
        elif event.key() == KEY.Key_F2:
            event.ignore()
        else:
            elsewhere(table, event)

    monkeypatch.setattr(QTableView, "keyPressEvent", key_press)
    monkeypatch.setattr(keyboard, "is_mac", lambda: True)


@pytest.fixture
def fight(tiny):
    """Brakka is first. Her attack is d20+6 against the troll's AC 11, for 2 damage."""
    tiny.fight("troll @2", 40, 30, 20, 10)
    return tiny


def press(gm, key, text, modifiers=MODIFIER.NoModifier):
    """A key as the system reports it, offered to the shortcuts first."""
    QTest.sendKeyEvent(QTest.KeyAction.Click, QApplication.focusWidget(), KEY(key), text, modifiers)
    gm.settle()


def type_russian(gm, letter):
    event = QKeyEvent(QEvent.Type.KeyPress, ord(letter.upper()), MODIFIER.NoModifier, letter)
    QApplication.sendEvent(QApplication.focusWidget(), event)
    gm.settle()


def test_on_a_mac_return_opens_a_row(mac, tiny, launch):
    gm = launch(tiny)
    browser = gm.pane("party").browser
    opened = []
    browser.list.activated.connect(lambda: opened.append(browser.selected.name))
    gm.click_row(browser.list.table, 1)
    gm.press("Return")
    assert opened == [gm.campaign.party[1].name]


def test_on_a_mac_f2_corrects_a_cell(mac, fight, launch):
    gm = launch(fight)
    gm.press("F2", "2", "Return")
    gm.settle()
    assert gm["Brakka"].wounds == 2


def test_on_a_mac_the_delete_key_deletes_a_row(mac, table, launch):
    gm = launch(table)
    gm.click_row(gm.pane("party").browser.list.table, 0)
    gm.press("Backspace")
    assert len(gm.campaign.party) == 3


def test_elsewhere_backspace_deletes_no_row(monkeypatch, table, launch):
    monkeypatch.setattr(keyboard, "is_mac", lambda: False)
    gm = launch(table)
    gm.click_row(gm.pane("party").browser.list.table, 0)
    gm.press("Backspace")
    assert len(gm.campaign.party) == 4


def test_on_a_mac_an_option_is_named_for_the_option_key_and_types_nothing(mac, fight, launch):
    gm = launch(fight)
    gm.press("A")
    chips = " ".join(each.text() for each in gm.console.switches.findChildren(QAbstractButton))
    assert "[Option+F]" in chips
    assert "Alt" not in chips
    press(gm, KEY.Key_F, "ƒ", MODIFIER.AltModifier)
    assert gm.console.field.text() == ""
    assert [
        each.label for each in gm.console.dialogue.shown.answers.switches if each.value == YES
    ] != []


def test_on_a_mac_a_russian_letter_is_the_shortcut_of_its_key(mac, fight, launch):
    gm = launch(fight)
    press(gm, ord("Ф"), "ф")
    assert gm.console.dialogue.request.action.key == "attack"


def test_a_russian_layout_types_a_target_and_forces_a_hit(fight, launch):
    gm = launch(fight)
    russian = {latin(letter): letter for letter in map(chr, range(0x430, 0x450))}
    gm.press("A")
    type_russian(gm, russian[gm.label("Troll")])
    gm.type("2")
    type_russian(gm, russian["h"])
    gm.press("Return")
    assert gm["Troll"].wounds == 2
