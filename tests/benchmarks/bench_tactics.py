"""Whether the tactics are sensible, and whether Whole turn plays the fight that is forecast."""

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.samples import sample_records
from gmdesk.core.records.kinds import Kind
from gmdesk.games import GAMES
from tests.benchmarks.figures import Figure
from tests.forecast.asking import encounter, odds, on_map, two_rooms
from tests.forecast.options import gains_from_losing, worst_gains
from tests.forecast.proposals import play_out, start
from tests.table import Table

LINEUPS, ALLOWED, SUSPECT = 200, 3, 2  # the last two are points
ROUGH, CLOSER, CLOSE = 300, 1_500, 10_000  # fights: for every option, and again for the suspects
PLAYED = 150
CLOSE_FIGHTS = {"tiny-quest": "6 Troll", "stripped-down": "3 Ogre, 3 Orc Raider"}


def options(table):
    """Every option is weighed roughly. Each that seems to do harm is weighed twice more."""
    found = worst_gains(table, LINEUPS, ROUGH)
    title = f"{table.campaign.game.title}, of {len(found):,} options"
    for fights in (CLOSER, CLOSE):
        found = [
            (closer, name, line, fight)
            for gain, name, line, fight in found
            if gain > SUSPECT
            for _, closer in gains_from_losing(fight, fights, only=name)
        ]
    found.sort(key=lambda each: -each[0])
    harmful = sum(gain > ALLOWED for gain, *_ in found)
    yield Figure(f"{title}: those that cost over {ALLOWED} points", harmful, "", at_most=0)
    for gain, name, line, _ in found[: max(harmful, 1)]:
        yield Figure(f"{title}: gained without {name}, against {line}", gain, "points", ALLOWED)


def agreement(table, where, written):
    """The share of wins when every proposal is accepted, beside the forecast's."""
    [added], wins = table.add(written), 0
    expected, before = odds(table, added, fights=CLOSE).win, table.campaign.undo_label
    for seed in range(PLAYED):
        start(table, added, seed)
        fight = play_out(table, seed)
        wins += fight.stands(fight.party) and not fight.stands(fight.enemies)
        while table.campaign.undo_label != before:
            table.campaign.undo()
    title = f"{table.campaign.game.title} {where}"
    yield Figure(f"{title}: forecast wins", 100 * expected, "%")
    yield Figure(f"{title}: won of {PLAYED} by Whole turn", 100 * wins / PLAYED, "%")


def measure(folder):
    for key, line in CLOSE_FIGHTS.items():
        table = Table(Campaign.create(folder / f"{key}.gmdesk", GAMES[key]))
        table.add(*(each for each in sample_records(GAMES[key]) if each.kind is Kind.CHARACTER))
        yield from options(table)
        yield from agreement(table, "with no map", encounter(table, line))
        yield from agreement(table, "on a map", on_map(table, line, two_rooms(), "C5", "J5"))
        table.campaign.close()
