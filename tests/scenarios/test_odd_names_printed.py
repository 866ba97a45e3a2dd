from msgspec.structs import replace

from gmdesk.core.records.prep import Encounter
from tests.printing.heroes import ODD_NAMES
from tests.printing.reader import printed
from tests.table import sample_party


def test_odd_names_print_as_typed(game, new_table):
    model = sample_party(game.key)[0]
    table = new_table(game.key, [replace(model, name=name) for name in ODD_NAMES])
    table.add(Encounter(name="Ambush"))
    table.restart()
    sheets = printed(table.campaign, "sheets")
    assert [name for level, name, _ in sheets.bookmarks if level] == list(ODD_NAMES)
    assert all(page.startswith(name) for page, name in zip(sheets.pages, ODD_NAMES, strict=True))
    for pages in (sheets, printed(table.campaign, "summary"), printed(table.campaign, "encounter")):
        assert all(name in pages.text for name in ODD_NAMES)
        assert "□" not in pages.text
        assert not pages.warning
        assert not pages.faults()
