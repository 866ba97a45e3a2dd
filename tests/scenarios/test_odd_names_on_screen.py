"""Odd names are shown as typed in every pane: no markup takes effect, and no glyph is missing."""

import pytest
from msgspec.structs import replace
from PySide6.QtGui import Qt, QTextDocument, QTextLayout
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QLabel,
    QTextEdit,
    QWidget,
)

from gmdesk.campaign.prep import journal
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Encounter, EncounterLine, Link, Note, Scene, Treasure
from gmdesk.ui.look.theme import theme
from tests.printing.heroes import ODD_NAMES
from tests.scenes import listing
from tests.table import sample_party

ALL_AT_ONCE = "<b>A & Ёж 勇者</b>"
_ROLES = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole)


def as_shown(text, is_rich=None):
    """Qt guesses whether a text is markup, unless it is told."""
    if not (Qt.mightBeRichText(text) if is_rich is None else is_rich):
        return text
    document = QTextDocument()
    document.setHtml(text)
    return document.toPlainText()


def texts_of(widget):
    yield as_shown(widget.toolTip())
    if isinstance(widget, QLabel):
        told = {Qt.TextFormat.PlainText: False, Qt.TextFormat.RichText: True}
        yield as_shown(widget.text(), told.get(widget.textFormat()))
    elif isinstance(widget, QAbstractButton):
        yield "&".join(part.replace("&", "") for part in widget.text().split("&&"))
    elif isinstance(widget, QTextEdit):
        yield widget.toPlainText()
    elif isinstance(widget, QAbstractItemView) and widget.inherits("QTableView"):
        model = widget.model()
        for row in range(model.rowCount()):
            for column in range(model.columnCount()):
                shown, hint = (model.index(row, column).data(role) or "" for role in _ROLES)
                yield from (str(shown), as_shown(hint))


def check_screen(where):
    """The name is somewhere on screen, and wherever its middle is, so is the whole of it."""
    windows = [each for each in QApplication.topLevelWidgets() if each.isVisible()]
    widgets = [each for w in windows for each in w.findChildren(QWidget) if each.isVisible()]
    found = [(type(each).__name__, t) for each in widgets for t in texts_of(each) if "Ёж 勇" in t]
    assert found, where
    whole = [(kind, text) for kind, text in found if not text.endswith("…")]
    wrong = [each for each in whole if each[1].count("Ёж 勇") != each[1].count(ALL_AT_ONCE)]
    assert not wrong, where


def test_markup_in_a_name_stays_text_in_every_pane(launch, game, new_table):
    name = ALL_AT_ONCE
    table = new_table(game.key, [replace(sample_party(game.key)[0], name=name, player=name)])
    entries = table.add(
        *(
            replace(catalog.blank(), name=name, notes=name, tags=(name,))
            for kind, catalog in game.catalogs.items()
            if kind is not Kind.CHARACTER
        )
    )
    monster = table.entry("monster", name)
    [encounter, note] = table.add(
        Encounter(name=name, slots=(EncounterLine(monster=monster.id),), notes=name),
        Note(name=name, text=f"{name} [[{name}]]", topic="handout"),
    )
    records = [*entries, encounter, note, table.hero(name)]
    links = tuple(Link(each.kind, each.id) for each in records)
    scene = Scene(name=name, text=note.text, links=links, treasure=(Treasure(name=name),))
    records += [
        *table.add(*listing(name, scene)),
        journal.write_line(table.campaign, name),
    ]
    gm = launch(table, checks_models=False)
    for record in records:
        gm.desk.show(record.kind, record.id)
        gm.settle()
        check_screen(record.kind)
    planner = gm.pane("planner")
    planner.tabs.setCurrentIndex(0)
    gm.click_row(planner.list, 1)
    gm.click_row(planner.page.things.table, 0)
    check_screen("a scene")
    for command in ("from-paper", "palette"):
        gm.desk.commands.run(command)
        gm.settle()
        check_screen(command)
        gm.press("Esc")
    gm.do("start", encounter=name)
    while not gm.campaign.running_fight.round:
        gm.do("initiative")
    gm.pane("combat")
    check_screen("a fight")
    gm.press("A")
    check_screen("an attack")
    gm.press("Esc")
    for command in ("grid", "display"):
        gm.desk.commands.run(command)
        gm.settle()
        check_screen(command)
        if gm.dialog:
            gm.press("Return")
            check_screen(f"{command}, once chosen")


def test_the_planner_reads_each_odd_name_as_typed(launch, new_table):
    table = new_table(
        "tiny-quest", [replace(sample_party("tiny-quest")[0], name=n) for n in ODD_NAMES]
    )
    [note] = table.add(Note(name="All", text="\n\n".join(f"{n} / [[{n}]]" for n in ODD_NAMES)))
    gm = launch(table)
    gm.restart()
    gm.desk.show(Kind.NOTE, note.id)
    reader = gm.pane("planner").page.reader
    assert reader.toPlainText().strip().split("\n") == [f"{n} / {n}" for n in ODD_NAMES]
    assert reader.toHtml().count('href="found:') == len(ODD_NAMES)


@pytest.mark.parametrize("name", ODD_NAMES)
def test_the_windows_fonts_have_every_glyph(qapp, name):

    layout = QTextLayout(name, theme().font())
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    glyphs = [glyph for run in layout.glyphRuns() for glyph in run.glyphIndexes()]
    assert glyphs
    assert 0 not in glyphs
