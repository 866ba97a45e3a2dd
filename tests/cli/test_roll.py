import json

import pytest

from gmdesk.cli import main


@pytest.fixture
def run(tmp_path, game, capfd):
    """Runs a command on a campaign with one table. Gives its exit code, lines and errors."""
    path, source = str(tmp_path / "Vale.gmdesk"), tmp_path / "Fen.txt"
    source.write_text("1-5 2d1 [[Skeleton|bones]]\n6 Mist\n")
    main(["new", path, "--game", game.key])
    main(["import", path, str(source), "--as", "tables"])

    def run(command, *words):
        capfd.readouterr()
        code = main([command, path, *words])
        output = capfd.readouterr()
        return code, output.out.splitlines(), output.err

    return run


def test_a_seed_repeats_its_rolls_and_nothing_changes(run, tmp_path):
    before = (tmp_path / "Vale.gmdesk").read_bytes()
    _, totals, _ = run("roll", "2d6+1", "--times", "500", "--seed", "0")
    assert set(map(int, totals)) == set(range(3, 14))
    assert run("roll", "2d6+1", "--times", "500", "--seed", "0")[1] == totals
    assert set(run("roll", "fen", "--times", "99", "--seed", "1")[1]) == {"2 bones", "Mist"}
    assert (tmp_path / "Vale.gmdesk").read_bytes() == before


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["Fenn"], "did you mean Fen?"),
        (["999d6"], "At most 100 dice"),
        (["d6", "--times", "0"], "--times is from 1"),
    ],
)
def test_a_mistake_is_named(run, words, cause):
    code, lines, error = run("roll", *words)
    assert (code, lines) == (1, [])
    assert cause in error


def test_an_exported_table_has_its_dice_and_rows_and_comes_back(run, tmp_path):
    [table] = json.loads("".join(run("export", "tables", "--own")[1]))
    assert (table["name"], table["dice"]) == ("Fen", "d6")
    assert table["rows"][1] == {"low": 6, "high": 6, "text": "Mist"}
    table["rows"][1]["text"] = "Hail"
    (tmp_path / "back.json").write_text(json.dumps([table]))
    run("import", str(tmp_path / "back.json"), "--update")
    assert "Hail" in run("roll", "Fen", "--times", "99", "--seed", "1")[1]
