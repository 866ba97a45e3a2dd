import json

import pytest

from gmdesk.cli import main
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Link, Plan, Scene
from tests.forecast.asking import encounter, two_rooms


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
    assert "40 Trolls: Hopeless" in out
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
        (["Troll", "--ambush", "both"], "not “both”"),
        (["Troll", "--distance", "0"], "--distance is from 1"),
        (["Troll", "--map", "Crypt"], "no map called “Crypt”"),
        (["Troll", "--party-at", "C4"], "squares of a --map"),
        (["Troll", "--plan", "Night"], "Give one of"),
        ([], "Give one of"),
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


def test_json_has_the_what_ifs_and_both_ends_of_the_range(run):
    found = json.loads(run("8 orc gr", "--fights=60", "--json")[1])
    focused = json.loads(run("8 orc gr", "--fights=60", "--json", "--tactics=focused")[1])
    gang_up = next(each for each in found["what_if"] if each["name"] == "If they gang up")
    assert gang_up["pc_dead"] == found["tactics"]["focused"]["pc_dead"] == focused["pc_dead"]
    assert (list(found["tactics"]), found["left_out"]) == (["default", "scattered", "focused"], [])


def test_an_ambush_and_a_distance_count(run):
    def down(*words):
        return json.loads(run("4 troll", "--fights=60", "--json", *words)[1])["pc_down"]

    assert down("--ambush", "enemies") > down() > down("--distance", "30")


def test_ranks_that_the_dice_chose_are_shown(stripped, capsys):
    main(["forecast", str(stripped.campaign.path), "6 thug str9", "--fights=5"])
    assert "What was not typed for Thug was rolled" in capsys.readouterr().out


def test_a_map_an_encounter_and_a_plan_are_found_by_name(tiny, capsys):
    _, fight = tiny.add(two_rooms(locked=True), encounter(tiny, "troll"))
    [scene] = tiny.add(Scene(links=(Link(Kind.ENCOUNTER, fight.id),), rest=True))
    tiny.add(Plan(name="Night one", scenes=(scene.id,)))

    def asked(*words):
        assert main(["forecast", str(tiny.campaign.path), *words, "--fights=4", "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    on_map = ("troll", "--map", "two rooms", "--party-at", "B2", "--enemies-at")
    assert (asked(*on_map, "K9")["stalemate"], asked(*on_map, "B9")["stalemate"]) == (1, 0)
    assert asked("--encounter", "troll")["name"] == "Troll"
    assert [each["name"][:5] for each in asked("--plan", "night one")] == ["Troll", "Rest "]
