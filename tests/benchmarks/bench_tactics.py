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

LINEUPS, ROUGH, CLOSE = 200, 400, 10_000  # fights: for every option, and again for the worst
SUSPECTS = 8
PLAYED = 150
CLOSE_FIGHTS = {"tiny-quest": "6 Troll", "stripped-down": "3 Ogre, 3 Orc Raider"}


def options(table):
    """Every option is weighed roughly. The worst line-up of the worst options is played again."""
    rough, suspects = worst_gains(table, LINEUPS, ROUGH), {}
    for _, name, line, fight in rough:
        suspects.setdefault(name, (line, fight))
    gains = [
        (gain, name, line)
        for name, (line, fight) in list(suspects.items())[:SUSPECTS]
        for _, gain in gains_from_losing(fight, CLOSE, only=name)
    ]
    for gain, name, line in sorted(gains, reverse=True)[:3]:
        title = f"{table.campaign.game.title}, of {len(rough):,} options: gained without {name}"
        yield Figure(f"{title}, against {line}", gain, "points", at_most=3)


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
