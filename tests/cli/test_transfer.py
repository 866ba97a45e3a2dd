import json
import subprocess
import sys

import pytest

from gmdesk.campaign.campaign import Campaign
from gmdesk.cli import main
from gmdesk.games import GAMES
from tests.exchange.entries import DATA


@pytest.fixture
def gmdesk(tmp_path, capsysbinary):
    """Runs a command on a new campaign of a game. Returns its status, output and errors."""

    def run(game, command, *words):
        path = tmp_path / f"{game}.gmdesk"
        if not path.exists():
            main(["new", str(path), "--game", game])
        status = main([command, str(path), *map(str, words)])
        return status, *(each.decode() for each in capsysbinary.readouterr())

    return run


def test_the_tiny_quest_party_has_the_rules_totals(gmdesk):
    ran = gmdesk("tiny-quest", "import", DATA / "tiny-quest-party.csv")
    assert ran == (0, "Added 4 characters.\n", "")
    totals = [pc["totals"] for pc in json.loads(gmdesk("tiny-quest", "export", "characters")[1])]
    assert [each["ac"] for each in totals] == [17, 15, 17, 14]
    assert [each["weapons"][0]["to_hit"] for each in totals] == [6, 6, 5, 5]
    assert totals[1]["weapons"][2] == {"to_hit": 8, "damage": 1}
    assert totals[3]["weapons"][1] == {"to_hit": 0, "damage": 2}
    assert (totals[0]["endurance"], totals[0]["skills"]["Combat"]) == (3, 4)


def test_the_stripped_down_samples_have_the_rules_totals(gmdesk):
    def totals(kind):
        listed = json.loads(gmdesk("stripped-down", "export", kind, "--own")[1])
        return [
            tuple(each["totals"][key] for key in ("hearts", "shields", "bottles"))
            for each in listed
        ]

    gmdesk("stripped-down", "import", DATA / "stripped-down-party.csv")
    gmdesk("stripped-down", "import", DATA / "stripped-down-enemies.csv", "--as", "monsters")
    assert totals("characters") == [(24, 9, 0), (20, 4, 0), (15, 2, 0), (15, 2, 16)]
    assert totals("monsters") == [(15, 2, 0), (20, 4, 0), (24, 6, 0), (24, 9, 0)]


def test_the_keys_that_scripts_rely_on(gmdesk):
    def entry(kind, name):
        listed = json.loads(gmdesk("tiny-quest", "export", kind)[1])
        return next(each for each in listed if each["name"] == name).items()

    warlock = {"hd": 2, "ac": 11, "endurance": 2, "damage": 1, "ranged": True, "powers": {"A": 1}}
    assert entry("monsters", "Goblin Warlock") >= warlock.items()
    pit = {"search_dc": 20, "disable_dc": 20, "damage": 2, "attack": None, "save_dc": 20}
    assert entry("traps", "Pit Trap") >= pit.items()
    assert entry("poisons", "Deathblade") >= {"delivery": "Injury", "dc": 20}.items()
    assert gmdesk("tiny-quest", "export", "monsters", "--own")[1] == "[]\n"


def test_a_bad_line_is_named_and_the_status_is_0(gmdesk):
    status, _, errors = gmdesk("tiny-quest", "import", DATA / "messy" / "forum-post.txt")
    assert status == 0
    assert "forum-post.txt: line 16 (Mire King): HD is “lots”" in errors


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Just words.", "no stat lines"),
        ("Imp: HD x, AC 1, END 1", "HD is “x”"),
        ("Name,Stat\nPit,Dex", "could be those of traps or poisons; say which with --as."),
    ],
)
def test_when_nothing_can_be_read_the_status_is_1(gmdesk, tmp_path, text, cause):
    (tmp_path / "mine.txt").write_text(text)
    status, output, errors = gmdesk("stripped-down", "import", tmp_path / "mine.txt")
    assert (status, output, errors.count("\n")) == (1, "", 1)
    assert "mine.txt" in errors
    assert cause in errors


def test_export_reads_a_campaign_that_is_open_and_never_writes_over_it(gmdesk, tmp_path):
    path = tmp_path / "tiny-quest.gmdesk"
    with Campaign.create(path, GAMES["tiny-quest"]):
        before = path.read_bytes()
        assert gmdesk("tiny-quest", "export", "traps", "--format", "csv")[1].startswith("Name,")
        assert gmdesk("tiny-quest", "export", "all", "-o", path)[0] == 1
        assert "not a file" in gmdesk("tiny-quest", "export", "all", "-o", tmp_path)[2]
        assert gmdesk("tiny-quest", "export", "all", "--format", "csv")[0] == 1
        assert path.read_bytes() == before


def test_neither_command_imports_qt(tmp_path):
    path, party = tmp_path / "a.gmdesk", DATA / "tiny-quest-party.csv"
    Campaign.create(path, GAMES["tiny-quest"]).close()
    script = f"""
import sys
sys.path[:0] = {sys.path!r}
from gmdesk.cli import main
status = main(["import", {str(path)!r}, {str(party)!r}]) + main(["export", {str(path)!r}, "all"])
sys.exit(status or "PySide6" in sys.modules)
"""
    assert (
        subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=120).returncode
        == 0
    )


def test_the_code_page_is_named_and_can_be_chosen(gmdesk, tmp_path):
    source, name = tmp_path / "monsters.csv", "K\u0131z\u0131l Şahin"
    source.write_bytes(f"Name,HD,AC,END\n{name},1,11,2".encode("cp1254"))
    errors = gmdesk("tiny-quest", "import", source)[2]
    assert f"Turkish (cp1254): “{name}”. For other letters, give --encoding" in errors
    assert "not a text encoding" in gmdesk("tiny-quest", "import", source, "--encoding", "zip")[2]
    assert "Kýzýl Þahin" in gmdesk("tiny-quest", "import", source, "--encoding", "cp1252")[2]


def test_the_scale_is_named_and_an_update_takes_another(gmdesk, tmp_path):
    source = tmp_path / "monsters.txt"
    source.write_text("Oaf: HD 6, HP 30, AC 4, Atk claw (1d8)")
    assert "1 as “old-school, descending AC”" in gmdesk("tiny-quest", "import", source)[2]
    _, said, errors = gmdesk("tiny-quest", "import", source, "--scale", "ascending", "--update")
    assert said == "Updated 1 monster.\n"
    assert "updated AC (12 here, 8 in the file)" in errors


def test_notes_come_from_a_folder_and_go_to_one(gmdesk, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "Letter.md").write_text("---\ntopic: handout\n---\nCome soon.")
    (tmp_path / "in" / "Bad.md").write_bytes(bytes(range(32)))
    status, said, errors = gmdesk("tiny-quest", "import", tmp_path / "in")
    assert (status, said, "Bad.md" in errors) == (0, "Added 1 note; 1 could not be read.\n", True)
    [note] = json.loads(gmdesk("tiny-quest", "export", "notes")[1])
    assert (note["name"], note["topic"], note["text"]) == ("Letter", "handout", "Come soon.")
    assert gmdesk("tiny-quest", "export", "notes", "--format", "markdown")[0] == 1
    gmdesk("tiny-quest", "export", "notes", "--format", "markdown", "-o", tmp_path / "out")
    assert (tmp_path / "out" / "Letter.md").read_text() == "---\ntopic: handout\n---\nCome soon."


def test_a_file_of_which_nothing_can_be_read_gets_one_sentence(gmdesk, tmp_path):
    (tmp_path / "bad.txt").write_text("Imp: HD lots, AC 11, END 2\n" * 30)
    status, _, errors = gmdesk("tiny-quest", "import", tmp_path / "bad.txt")
    assert (status, errors.count("\n")) == (1, 1)
    assert "None of its 30 entries could be read; the first is at line 1 (Imp): HD" in errors
