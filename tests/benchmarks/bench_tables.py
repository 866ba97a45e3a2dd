"""Rolling on tables, and finding them in a long text."""

from functools import partial

from gmdesk.campaign.play import attempts
from gmdesk.core.play.actions import ActionKey
from gmdesk.exchange.memory_campaign import MemoryCampaign
from gmdesk.exchange.table_finding import tables_in_text
from gmdesk.games import GAMES
from tests.benchmarks.figures import Figure, median_ms


def measure(_folder):
    for game in GAMES.values():
        campaign, actions = MemoryCampaign(game), attempts.actions_of(game)
        forest = {"table": "built-in:wandering-forest"}
        for key, answers in [(ActionKey.ROLL_TABLE, forest), (ActionKey.IMPROVISE_SHOP, {})]:
            request = attempts.Request(actions[key], answers, roll_the_rest=True)
            time = median_ms(partial(attempts.attempt, campaign, request))
            yield Figure(f"{game.title}: {actions[key].label}, undrawn", time, at_most=16)
    rows = "".join(f"| {total} | Row {total} |\n" for total in range(1, 7))
    text = "".join(f"## Table {n}\n\n| d6 | Result |\n|-|-|\n{rows}\n" for n in range(1_000))
    yield Figure("Find 1,000 tables in Markdown", median_ms(partial(tables_in_text, text), 3))
