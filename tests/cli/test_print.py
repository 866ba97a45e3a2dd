import os
import subprocess
import sys

import pytest

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.prep import edits
from gmdesk.cli import main
from gmdesk.games import GAMES
from gmdesk.printing.jobs import JOBS
from tests.dungeon import dungeon
from tests.printing.reader import Printed
from tests.table import tiny_hero


def run(campaign, output, *words):
    return main(["print", str(campaign), *words, "-o", str(output)])


def test_every_job_prints_from_the_sample(game, tmp_path, capsys):
    campaign, output = tmp_path / "Vale.gmdesk", tmp_path / "out.pdf"
    main(["new", str(campaign), "--game", game.key, "--sample"])
    with Campaign.open(campaign, GAMES) as opened:
        edits.add(opened, dungeon())
    before = campaign.read_bytes()
    for job in JOBS:
        words = ["maps", "--players"] if job == "players-maps" else [job]
        assert run(campaign, output, *words, "--paper", "letter") == 0
        pages = Printed(output.read_bytes())
        assert pages.size == (612, 792)
        assert all("Vale" in page for page in pages.pages)
    assert campaign.read_bytes() == before
    assert not capsys.readouterr().err


def test_one_sheet_of_a_campaign_that_is_open(tiny, tmp_path):
    assert (
        run(tiny.campaign.path, tmp_path / "w.pdf", "sheets", "--only", "wren", "--paper", "a4")
        == 0
    )
    sheet = Printed((tmp_path / "w.pdf").read_bytes())
    assert (sheet.size, len(sheet.pages), sheet.text[:4]) == ((595, 842), 1, "Wren")


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["sheets"], "no characters"),
        (["pack"], "no plan"),
        (["cards", "--only", "Jabberwock"], "Jabberwock"),
    ],
)
def test_nothing_to_print_is_one_sentence(new_table, tmp_path, capsys, words, said):
    path = new_table("tiny-quest", []).campaign.path
    assert run(path, tmp_path / "out.pdf", *words) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert said in line
    assert path.name in line
    assert not (tmp_path / "out.pdf").exists()


def test_a_missing_glyph_is_reported_and_the_pdf_still_written(new_table, tmp_path, capsys):
    path = new_table("tiny-quest", [tiny_hero("Dov ᚠ")]).campaign.path
    assert run(path, tmp_path / "out.pdf", "sheets") == 0
    assert "ᚠ" in capsys.readouterr().err
    assert "Dov" in Printed((tmp_path / "out.pdf").read_bytes()).text


def test_printing_loads_no_qt(tiny, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(sys.path))
    script = "import sys; from gmdesk.cli import main; sys.exit(main() or 'PySide6' in sys.modules)"
    words = ["print", tiny.campaign.path, "sheets", "-o", tmp_path / "out.pdf"]
    assert subprocess.run([sys.executable, "-c", script, *words], timeout=120).returncode == 0
