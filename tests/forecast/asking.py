"""Short ways to ask for a forecast."""

from msgspec.structs import replace

from gmdesk.campaign.lineups.lineup import read_lineup
from gmdesk.campaign.maps.setting_out import formed_up_at
from gmdesk.campaign.prep.encounters import encounter_of
from gmdesk.core.engine import fight
from gmdesk.core.engine.dice import Roller
from gmdesk.core.records.maps import Door, Map
from gmdesk.core.records.opening import Opening
from gmdesk.core.records.squares import read_square
from gmdesk.forecast.matchup import party_against
from gmdesk.forecast.playing import final, forecast

COMPILED = not fight.__file__.endswith(".py")


def encounter(table, line, **opening):
    groups = read_lineup(table.campaign, line, Roller(0))
    return replace(encounter_of(table.campaign, groups), opening=Opening(**opening))


def matchup(table, line, fresh=False):
    """`line` is a typed line-up or an encounter."""
    written = encounter(table, line) if isinstance(line, str) else line
    return party_against(table.campaign, written, fresh)


def forecast_of(table, line, tactics="default", fights=400, fresh=False):
    return final(forecast([matchup(table, line, fresh)], tactics, fights))[0]


def odds(table, line, tactics="default", fights=400, fresh=False):
    return forecast_of(table, line, tactics, fights, fresh).odds


def two_rooms(side=12, **door):
    """A square map with a wall down the middle, which has one door, in the fifth row."""
    half = side // 2
    walls = ((half, 0, half, 4), (half, 5, half, side))
    doors = (Door(at=(half, 4, half, 5), **door),)
    return Map(name="Two rooms", width=side, height=side, walls=walls, doors=doors)


def on_map(table, line, map_, party_at, enemies_at):
    [added] = table.add(map_)
    squares = (read_square(each, added.grid) for each in (party_at, enemies_at))
    return formed_up_at(table.campaign, encounter(table, line), added, *squares)


def is_near(found, expected, fights):
    """Within four standard errors, and the rounding of three decimals."""
    return abs(found - expected) <= 4 * (expected * (1 - expected) / fights) ** 0.5 + 2 / fights
