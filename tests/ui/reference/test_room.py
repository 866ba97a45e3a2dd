"""No words of an editor are cut off on a small laptop's screen."""

from PySide6.QtWidgets import QCheckBox, QLineEdit

from gmdesk.ui.widgets.basics import OneLine

_FIELD_PADDING = 20


def cut_off(editor):
    for each in editor.findChildren(OneLine) + editor.findChildren(QCheckBox):
        if each.isVisible() and each.sizeHint().width() > each.width():
            yield each.text()
    for each in editor.findChildren(QLineEdit):
        needed = each.fontMetrics().horizontalAdvance(each.placeholderText()) + _FIELD_PADDING
        if each.isVisible() and each.placeholderText() and needed > each.width():
            yield each.placeholderText()


def test_every_editors_captions_and_hints_fit(launch, table):
    gm, found = launch(table), []
    for key in ("party", "bestiary", "traps", "poisons", "gear"):
        pane = gm.pane(key)
        for tab in range(pane.tabs.count()):
            pane.tabs.setCurrentIndex(tab)
            pane.create_new()
            gm.settle()
            found += [(pane.tabs.tabText(tab), text) for text in cut_off(pane.browser.editor)]
    assert found == []
