"""What a GM types: times, dice, conditions and names."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmdesk.core import clock
from gmdesk.core.engine.dice import Roller
from gmdesk.core.engine.dice_text import read_dice
from gmdesk.core.engine.effects import read_effect
from gmdesk.core.errors import UserError
from gmdesk.core.play.letters import free_labels, nth_label
from gmdesk.core.records.prep import Note
from gmdesk.core.text.names import find_named, fold, natural_key


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("10", 600),
        ("10 min", 600),
        ("1h 30m", 5400),
        ("1.5 Hours", 5400),
        ("2 days", 172_800),
        ("3 rounds", 18),
    ],
)
def test_a_length_of_time(text, seconds):
    assert clock.read_span(text) == seconds


@pytest.mark.parametrize("text", ["", "soon", "-5", "3 weeks", "99999 days"])
def test_a_length_of_time_that_is_refused(text):
    with pytest.raises(UserError):
        clock.read_span(text)


@pytest.mark.parametrize(
    ("text", "shown", "mean"),
    [
        ("2d6+1", "2d6+1", 8),
        ("D20", "1d20", 10.5),
        ("1d8 \u2212 1d4 + 2 - 1", "1d8-1d4+1", 3),
        ("7", "7", 7),
    ],
)
def test_dice(text, shown, mean):
    assert (str(read_dice(text)), read_dice(text).mean) == (shown, mean)


@pytest.mark.parametrize("text", ["", "d", "2 3", "0d6", "1d0", "101d6", "1d1001", "2d6+", "99999"])
def test_dice_that_are_refused(text):
    with pytest.raises(UserError):
        read_dice(text)


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("prone", {"name": "prone", "ends": None}),
        ("on fire 3", {"name": "on fire", "ends": 118}),
        ("blessed for 1 min +1 hit", {"name": "blessed", "ends": 160, "to_hit": 1}),
        (
            "weak -2 damage, -1 checks 2 rounds",
            {"name": "weak", "ends": 112, "damage": -2, "checks": -1},
        ),
        ("cover +2 AC", {"name": "cover", "defense": 2, "to_hit": 0}),
        ("dazed -2", {"name": "dazed", "to_hit": -2, "ends": None}),
        ("half-blind", {"name": "half-blind"}),
        ("holding 2 torches", {"name": "holding 2 torches", "ends": None}),
    ],
)
def test_a_condition(text, fields):
    effect = read_effect(text, 100, "")
    assert {key: getattr(effect, key) for key in fields} == fields


@given(st.text("0123456789dD+-. hminxy²٣", max_size=30))
def test_no_reader_fails_with_anything_but_a_message(text):
    for read in (clock.read_span, read_dice, lambda typed: read_effect(typed, 0, "")):
        try:
            assert read(text) is not None
        except UserError as error:
            assert str(error).endswith(".")  # noqa: PT017


def test_folding_ignores_case_accents_and_apostrophes():
    assert fold("Łucja O\u2019Dell \u2014 ÉOWYN") == fold("lucja o'dell - eowyn")


def test_numbers_sort_as_numbers():
    assert sorted(["Orc 10", "orc 2", "Ogre"], key=natural_key) == ["Ogre", "orc 2", "Orc 10"]


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("wolf", "Wolf"),
        ("WOLVES", "Wolf"),
        ("dire", "Dire Wolf"),
        ("orc gr", "Orc Grunt"),
        ("grunts", "Orc Grunt"),
        ("harpies", "Harpy"),
        ("elf", None),
    ],
)
def test_forgiving_names(typed, found):
    records = [
        Note(name=name) for name in ("Wolf", "Dire Wolf", "Orc Grunt", "Orc Leader", "Harpy")
    ]
    assert getattr(find_named(typed, records), "name", None) == found


def test_no_label_starts_another_and_hidden_ones_leave_no_gap():
    labels = [nth_label(n) for n in range(300)]
    assert not any(a != b and b.startswith(a) for a in labels for b in labels)
    assert next(free_labels({"a", "z"}, hidden=False)) == "b"
    assert next(free_labels({"a", "z"}, hidden=True)) == "y"


@pytest.mark.parametrize(
    "typed", ["drained 3 -2 bottles", "burning 3 1d4 fire", "slow -2 speed", "+2 blessed"]
)
def test_a_word_that_is_not_understood_never_becomes_a_modifier(typed):
    with pytest.raises(UserError):
        read_effect(typed, 0, "")


@pytest.mark.parametrize(
    ("typed", "faces"),
    [
        ("d66", {10 * tens + units for tens in range(1, 7) for units in range(1, 7)}),
        ("d%", set(range(1, 101))),
        ("2d6*10", set(range(20, 121, 10))),
        ("3d6\u00d710", set(range(30, 181, 10))),
        ("1d4 x 100 + 5", {105, 205, 305, 405}),
    ],
)
def test_dice_with_tens_percentiles_and_multipliers(typed, faces):
    dice, roller = read_dice(typed), Roller(1)
    assert {dice.roll(roller) for _ in range(4000)} == faces
    assert dice.mean == (min(faces) + max(faces)) / 2
