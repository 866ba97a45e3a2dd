"""Having an option never makes its owner's side weaker. The benchmarks try 200 line-ups."""

import pytest

from tests.forecast.asking import COMPILED, matchup
from tests.forecast.options import gains_from_losing, worst_gains

FIGHTS = 4_000 if COMPILED else 150
ALLOWED = 3 + 3 * 100 * (0.5 / FIGHTS) ** 0.5  # points, with three standard errors of a difference


def test_no_option_hurts_its_owner_in_some_close_fights(table):
    gain, option, line, _ = worst_gains(table, 6 if COMPILED else 1, FIGHTS)[0]
    assert gain <= ALLOWED, f"{option} against {line}"


@pytest.mark.parametrize("line", ["5 Troll", "4 Barbarian"])
def test_boost_and_ward_are_not_cast_at_a_loss(tiny, line):
    gains = dict(gains_from_losing(matchup(tiny, line), FIGHTS))
    assert max(gains.values()) <= ALLOWED, gains
