"""The seeded dice are fair, and each fight's are its own."""

from collections import Counter

import pytest

from gmdesk.core.engine.dice import Roller

ROLLS_A_CELL = 50


def is_even(results, cells):
    """A chi-squared test, which fair dice fail a few times in 10,000."""
    counts = Counter(results)
    spread = sum((count - ROLLS_A_CELL) ** 2 / ROLLS_A_CELL for count in counts.values())
    return len(counts) == cells and abs(spread - (cells - 1)) < 4 * (2 * cells) ** 0.5


def first_rolls(roller, fight, count=5):
    roller.deal(fight)
    return [roller.die(20) for _ in range(count)]


@pytest.mark.parametrize("sides", [6, 7, 20, 100, 1000])
def test_every_face_is_as_likely_as_any_other(sides):
    roller = Roller(sides)
    faces = [roller.die(sides) for _ in range(sides * ROLLS_A_CELL)]
    assert (min(faces), max(faces)) == (1, sides)
    assert is_even(faces, sides)


def test_a_roll_says_nothing_of_the_next():
    roller = Roller("pairs")
    assert is_even([(roller.die(20), roller.die(20)) for _ in range(400 * ROLLS_A_CELL)], 400)


@pytest.mark.parametrize("place", [0, 1, 4])
def test_a_fight_says_nothing_of_the_next(place):
    roller = Roller(0)
    faces = [first_rolls(roller, fight)[place] for fight in range(2 * 400 * ROLLS_A_CELL)]
    assert is_even(zip(faces[::2], faces[1::2], strict=True), 400)


def test_a_fight_has_the_same_dice_whatever_was_rolled_before():
    fresh, used = Roller(7), Roller(7)
    first_rolls(used, 3, count=1000)
    first_rolls(used, 90)
    assert first_rolls(used, 12) == first_rolls(used, 12) == first_rolls(fresh, 12)
    assert first_rolls(Roller(8), 12) != first_rolls(fresh, 12)
