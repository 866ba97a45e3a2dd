import json

import pytest

from gmdesk.cli import main


@pytest.fixture
def run(tiny, capsys):
    def forecast(*words):
        status = main(["forecast", str(tiny.campaign.path), *words])
        return status, *capsys.readouterr()

    tiny.campaign.close()
    return forecast


@pytest.mark.parametrize("tactics", ["basic", "default", "focused"])
@pytest.mark.parametrize("fights", [1, 33])
def test_json_has_exactly_the_fights_asked_for(run, tactics, fights):
    status, out, _ = run("2 Troll", "--fights", str(fights), "--tactics", tactics, "--json")
    found = json.loads(out)
    assert (status, found["fights"]) == (0, fights)
    assert found["win"] + found["loss"] + found["stalemate"] == pytest.approx(1)
    assert found["attacks"] / fights >= found["rounds"] >= 1
    assert found["pc_dead"] <= found["pc_down"]


def test_a_seed_decides_the_answer(run):
    first, again, other = (run("4 Troll", "--fights=40", "--json", "--seed", n) for n in "112")
    assert first == again != other


def test_several_lineups_are_reported_as_a_run(run):
    _, out, _ = run("orc gr", "40 troll", "--fights=20")
    assert "Orc Grunt: Trivial" in out
    assert "40 Troll: Hopeless" in out
    assert "between fights" in out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["2 Trol Kng"], "no “Trol Kng” in the bestiary"),
        ([""], "at least one enemy"),
        (["0 Troll"], "starts at 1"),
        (["1000000000 Troll"], "at most 300"),
        (["Troll", "--fights", "0"], "--fights is from 1"),
        (["Troll", "--tactics", "sly"], "not “sly”"),
    ],
)
def test_a_mistake_gets_one_sentence_that_names_the_file(run, words, cause):
    status, out, error = run(*words)
    assert (status, out, error.count("\n")) == (1, "", 1)
    assert cause in error
    assert ".gmdesk" in error


def test_a_game_without_death_gives_no_chance_of_it(stripped, capsys):
    main(["forecast", str(stripped.campaign.path), "ogre", "--fights=20"])
    report = capsys.readouterr().out
    assert "A PC drops" in report
    assert "dies" not in report
