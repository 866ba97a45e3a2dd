"""Finding every random table whose links lead round a loop, in one pass over them all."""

from contextlib import suppress
from graphlib import CycleError, TopologicalSorter

from gmdesk.campaign.tables.rolling import linked_table
from gmdesk.core.game import CampaignView
from gmdesk.core.records.tables import RandomTable
from gmdesk.core.text.markup import links_in
from gmdesk.exchange.parsed import shortened


def loop_warnings(campaign: CampaignView) -> dict[str, str]:
    """A warning for each table that cannot be rolled on for a loop, by its id."""
    leads_to = {table.id: _inner_tables(campaign, table) for table in campaign.all(RandomTable)}
    sorter = TopologicalSorter(leads_to)
    with suppress(CycleError):
        sorter.prepare()
    while sound := sorter.get_ready():
        sorter.done(*sound)
        for table_id in sound:
            del leads_to[table_id]
    return {
        table_id: f"Its link to “{shortened(name)}” leads round a loop of tables. "
        "Take out a link before you roll on it"
        for table_id, inner in leads_to.items()
        for inner_id, name in inner.items()
        if inner_id in leads_to
    }


def _inner_tables(campaign: CampaignView, table: RandomTable) -> dict[str, str]:
    """The names of the tables that a table's rows roll on, by their ids."""
    linked = (linked_table(campaign, link) for row in table.rows for link in links_in(row.text))
    return {each.id: each.name for each in linked if each}
