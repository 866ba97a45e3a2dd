"""Short ways to ask for a forecast."""

from gmdesk.core import engine
from gmdesk.core.dice import Roller
from gmdesk.core.lineup import read_lineup
from gmdesk.forecast.matchup import RANGE, party_against
from gmdesk.forecast.outlook import final, forecast

COMPILED = not engine.__file__.endswith(".py")


def arrivals(table, line):
    return read_lineup(table.campaign, line, Roller(0))


def matchup(table, line, fresh=False):
    return party_against(table.campaign, arrivals(table, line), fresh)


def outlook(table, line, tactics=RANGE, fights=400, fresh=False):
    return final(forecast([matchup(table, line, fresh)], tactics, fights))[0]


def finished(steps):
    """What a generator returns."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return end.value


def is_near(found, expected, fights):
    """Within four standard errors, and the rounding of three decimals."""
    return abs(found - expected) <= 4 * (expected * (1 - expected) / fights) ** 0.5 + 2 / fights
