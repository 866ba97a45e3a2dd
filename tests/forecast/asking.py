"""Short ways to ask for a forecast."""

from gmdesk.campaign.lineups.lineup import read_lineup
from gmdesk.core.engine import fight
from gmdesk.core.engine.dice import Roller
from gmdesk.forecast.matchup import RANGE, party_against
from gmdesk.forecast.outlook import final, forecast

COMPILED = not fight.__file__.endswith(".py")


def groups(table, line):
    return read_lineup(table.campaign, line, Roller(0))


def matchup(table, line, fresh=False):
    return party_against(table.campaign, groups(table, line), fresh)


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
