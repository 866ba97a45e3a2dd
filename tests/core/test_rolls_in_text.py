import pytest

from gmdesk.core.text.markdown import read_markdown, words_of
from gmdesk.core.text.rolls import TextCheck, TextDice
from gmdesk.games import GAMES


def rolls(text):
    spans = [span for passage in read_markdown(text) for span in passage.spans]
    return [span.text for span in spans if isinstance(span.target, TextDice | TextCheck)]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Take 2d6 + 1, or **d%**, or 3d6*10.", ["2d6 + 1", "d%", "3d6*10"]),
        ("1d6+1d4 fire and 1d8 -2 hit", ["1d6+1d4", "1d8"]),
        ("Climb (Physical + DEX, DC 15) or fall", ["Physical + DEX, DC 15"]),
        ("A DC 20 Knowledge + MIND check", ["DC 20 Knowledge + MIND check"]),
        ("Roll DC 15 Knowledge, or a DC 10 DEX save", ["DC 15 Knowledge", "DC 10 DEX save"]),
        ("A Survival check (DC 12) finds it", ["Survival check (DC 12)"]),
        ("Disable DC 20, Physical + DEX", ["DC 20, Physical + DEX"]),
        ("R2D2 has hd2, maps/d6.png and [[d20 names]]", []),
    ],
)
def test_dice_and_checks_are_found(text, found):
    assert rolls(text) == found


def test_the_words_stay_as_typed():
    text = "Take 2d6 + 1 on a failed Strength check."
    assert words_of(read_markdown(text)[0].spans) == text


def test_a_game_knows_only_its_own_checks():
    tiny, stripped = GAMES["tiny-quest"], GAMES["stripped-down"]
    climb, dodge = TextCheck("physical + dex, DC 15"), TextCheck("Dexterity save")
    assert tiny.check_in_text(climb).answers == {"skill": "Physical", "ability": "DEX", "dc": "15"}
    assert stripped.check_in_text(dodge).action == "save"
    assert stripped.check_in_text(climb) is tiny.check_in_text(dodge) is None
