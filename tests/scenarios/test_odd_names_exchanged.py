"""Awkward names are the same text after an export and an import, and never a formula."""

import csv
import io

import pytest
from msgspec.structs import replace

from gmdesk.cli import main
from tests.printing.heroes import ODD_NAMES
from tests.table import sample_party
from tests.ui.driver import rows_of


@pytest.mark.parametrize("words", ["characters", "characters --format csv", "all"])
def test_names_come_back_the_same(game, new_table, launch, tmp_path, capsysbinary, words):
    party = [replace(sample_party(game.key)[0], name=name, player=name) for name in ODD_NAMES]
    assert main(["export", str(new_table(game.key, party).campaign.path), *words.split()]) == 0
    exported = capsysbinary.readouterr().out
    if "csv" in words:
        cells = [cell for row in csv.reader(io.StringIO(exported.decode())) for cell in row]
        assert not any(cell.startswith(("=", "+", "@")) for cell in cells)
    (tmp_path / "party").write_bytes(exported)

    gm = launch(new_table(game.key, party=[]))
    gm.press("Ctrl+Shift+I")
    gm.dialog.take(tmp_path / "party")
    gm.settle()
    shown = rows_of(gm.dialog.preview.table)[: len(ODD_NAMES)]
    assert all(row[1].startswith(name) for row, name in zip(shown, ODD_NAMES, strict=True))
    gm.press("Return")
    assert [(pc.name, pc.player) for pc in gm.campaign.party] == [
        (name, name) for name in ODD_NAMES
    ]
