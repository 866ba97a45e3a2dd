import pytest
from PySide6.QtCore import QCoreApplication
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QFileDialog

from gmdesk.campaign.prep import edits
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Adventure, Encounter, Note, Plan
from gmdesk.core.rulebook.sheets import changed_since_printed
from gmdesk.ui.base import prefs
from gmdesk.ui.paper import printer
from gmdesk.ui.paper.dialog import PrintDialog
from tests.printing.reader import Printed
from tests.table import tiny_hero
from tests.ui.driver import run_until


def ready(window):
    window.settle()
    run_until(lambda: not (window.dialog and window.dialog.is_busy))
    window.settle()
    return window.dialog


def previewed(window):
    return Printed(ready(window).typeset.pdf)


def save(window, path):
    ready(window)
    window.click("Save as PDF")
    chooser = window.dialog
    assert isinstance(chooser, QFileDialog)
    chooser.setOption(QFileDialog.Option.DontConfirmOverwrite)
    window.type(f"{path}\n")
    window.settle()


def outdated(window):
    game, rules = window.campaign.game, window.campaign.rules
    return [pc.name for pc in window.campaign.party if changed_since_printed(game, pc, rules)]


@pytest.fixture
def print_to(qapp, monkeypatch, tmp_path):
    """Answers the system's dialog with a file. With no plugins, Qt looks for no real printer."""
    plugins = QCoreApplication.libraryPaths()
    QCoreApplication.setLibraryPaths([])

    def answer(path, pages=None):
        def run(dialog):
            dialog.printer().setOutputFileName(str(path))
            if pages:
                dialog.printer().setFromTo(*pages)
            return 1

        monkeypatch.setattr(printer.QPrintDialog, "exec", run)
        monkeypatch.setattr(printer, "_DOTS_PER_INCH", 40)
        monkeypatch.setattr(printer, "_HAS_OWN_DIALOG", True)

    yield answer
    QCoreApplication.setLibraryPaths(plugins)


def test_saving_the_sheets_notes_them_as_printed(launch, table, tmp_path):
    window = launch(table)
    names = [hero.name for hero in window.campaign.party]
    window.press("Ctrl+P")
    assert ready(window).status.text() == "4 pages"
    save(window, tmp_path / "party")
    pages = Printed((tmp_path / "party.pdf").read_bytes()).pages
    assert [page.split()[0] for page in pages] == names
    assert window.dialog is None
    assert outdated(window) == []
    edits.edit(window.campaign, window.hero(names[2]), {"concept": "Reformed"})
    assert outdated(window) == [names[2]]
    window.press("Ctrl+P")
    window.click("Changed")
    [page] = previewed(window).pages
    assert "Reformed" in page


def test_the_preview_draws_the_page_and_follows_the_options(launch, stripped):
    prefs.remember("paper", "a4")  # whatever this computer's country
    edits.edit(stripped.campaign, stripped.hero("Pip"), {"wounds": 3})
    window = launch(stripped)
    window.press("Ctrl+P")
    assert previewed(window).shapes("crossed heart") == 3
    picture = window.dialog.preview.viewport().grab().toImage()
    colours = {picture.pixelColor(100, y).name() for y in range(picture.height())}
    assert {"#ffffff", "#14424d"} <= colours
    window.click("Fresh")
    assert previewed(window).shapes("crossed heart") == 0
    window.dialog.paper.setFocus()
    window.press("End")
    assert previewed(window).size == (612, 792)
    assert prefs.recall("paper", "") == "letter"
    window.dialog.chooser.list.setFocus()
    window.press("Home", "Space")
    assert "Thok" not in previewed(window).text


def test_every_job_gives_pages_or_says_why_not(launch, table):
    window = launch(table)
    window.press("Ctrl+P", "Home")
    found = {}
    for _ in range(window.dialog.jobs.count()):
        dialog = ready(window)
        found[dialog.jobs.currentItem().text()] = dialog.preview.message
        assert (dialog.typeset is None) == bool(dialog.preview.message)
        window.press("Down")
    assert [job for job, message in found.items() if message] == [
        "Session pack",
        "Encounter sheets",
        "Handouts",
        "Maps",
        "Players' maps",
        "Tokens",
    ]
    assert "Planner" in found["Session pack"]


@pytest.mark.parametrize(
    ("record", "shown"),
    [
        (Note(name="Mira", topic="person", text="Sells eels."), "Sells eels."),
        (Encounter(name="Ambush"), "Encounter"),
        (Plan(name="Tonight"), "In this pack"),
        (Adventure(name="Saga", text="Rain."), "Rain."),
    ],
)
def test_a_record_opens_on_its_own_pages(launch, tiny, record, shown):
    [added, _] = tiny.add(record, type(record)(name="Other"))
    window = launch(tiny)
    PrintDialog(window.desk, "sheets", added).open()
    pages = previewed(window)
    assert pages.text.startswith(record.name)
    assert shown in pages.text
    assert "Other" not in pages.text


def test_the_selected_card_and_then_a_search(launch, tiny):
    window = launch(tiny)
    window.desk.show(Kind.WEAPON, tiny.entry("weapon", "Magic melee weapon").id)
    window.desk.commands.run("print-selected")
    assert previewed(window).text.startswith("Magic melee weapon")
    window.dialog.chooser.search.setFocus()
    window.type("orc gr")
    window.click("All")
    cards = previewed(window).text
    assert "Orc Grunt" in cards
    assert "Dragon" not in cards
    window.click("None")
    assert ready(window).preview.message == "Tick what you want to print."


def test_the_pack_is_one_key(launch, tiny):
    tiny.add(Plan(name="Old"), Plan(name="Tonight"))
    window = launch(tiny)
    window.press("Ctrl+Shift+P")
    assert previewed(window).bookmarks[0] == (0, "Tonight", 1)


def test_a_long_job_shows_progress_and_can_be_cancelled(launch, tiny):
    window = launch(tiny)
    dialog = PrintDialog(window.desk, "cards")
    dialog.open()
    run_until(dialog.progress.value)
    assert dialog.progress.isVisible()
    window.click("Cancel")
    assert not dialog.is_busy
    assert dialog.typeset is None
    assert dialog.preview.message.startswith("Cancelled")


def test_a_missing_glyph_and_a_failed_save_are_said_in_the_dialog(launch, new_table, tmp_path):
    window = launch(new_table("tiny-quest", [tiny_hero("Dov ᚠ")]))
    window.press("Ctrl+P")
    assert "ᚠ" in ready(window).warning.text()
    (tmp_path / "notes.pdf").write_text("My novel")
    save(window, tmp_path / "notes.pdf")
    assert "notes.pdf is not a PDF" in window.dialog.warning.text()
    assert (tmp_path / "notes.pdf").read_text() == "My novel"
    assert not window.campaign.party[0].printed


@pytest.mark.parametrize(("pages", "count", "noted"), [(None, 4, True), ((2, 3), 2, False)])
@pytest.mark.qt_log_ignore("non-native printers")  # Windows and macOS, of the file that stands in
def test_printing_sends_the_pages_asked_for(launch, tiny, print_to, tmp_path, pages, count, noted):
    print_to(tmp_path / "spool.pdf", pages)
    window = launch(tiny)
    window.press("Ctrl+P")
    ready(window)
    window.click("Print")
    assert ready(window) is None
    assert len(Printed((tmp_path / "spool.pdf").read_bytes()).pages) == count
    assert all(bool(hero.printed) == noted for hero in window.campaign.party)


def test_with_no_printer_windows_and_the_mac_say_so(launch, tiny, print_to, monkeypatch):
    monkeypatch.setattr(printer, "_HAS_OWN_DIALOG", False)
    monkeypatch.setattr(QPrinter, "outputFormat", lambda _self: QPrinter.OutputFormat.PdfFormat)
    window = launch(tiny)
    window.press("Ctrl+P")
    ready(window)
    window.click("Print…")
    assert window.dialog.warning.text().startswith("No printer is installed")


def test_a_note_of_the_gms_is_remarked_on_before_it_is_printed_for_players(launch, tiny):
    tiny.add(Note(name="The traitor", text="It is the abbot."))
    window = launch(tiny)
    PrintDialog(window.desk, "handout", window.campaign.all(Note)[0]).open()
    assert "The traitor" in ready(window).warning.text()


def test_with_no_party_print_opens_on_the_blank_sheet(game, new_table, launch):
    gm = launch(new_table(game.key, []))
    gm.pane("party")
    gm.click("Print")
    assert gm.dialog.jobs.currentItem().text() == "Blank sheet"
