"""No words of an editor are cut off on a small laptop's screen."""

from PySide6.QtWidgets import QCheckBox, QLineEdit

from gmdesk.core.records.kinds import Kind
from gmdesk.ui.widgets.basics import OneLine
from gmdesk.ui.widgets.form import FormEditor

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


def test_no_short_caption_is_cut_in_a_narrow_editor(table, launch):
    gm = launch(table)
    for kind in (Kind.CHARACTER, Kind.MONSTER):
        catalog = gm.campaign.game.catalogs[kind]
        editor = FormEditor(gm.campaign, type(catalog.blank()), catalog.form)
        editor.show_record(gm.campaign.party[0] if kind is Kind.CHARACTER else catalog.blank())
        editor.setParent(gm.window)
        editor.resize(480, 600)
        editor.show()
        gm.settle()
        captions = [each for each in editor.findChildren(OneLine) if each.isVisible()]
        cut = [
            c.text() for c in captions if c.fontMetrics().horizontalAdvance(c.text()) > c.width()
        ]
        assert captions
        assert [text for text in cut if len(text) < 20] == []
        assert editor.widget().width() <= editor.viewport().width()
