import pytest

from gmdesk.exchange.importer import Importer
from gmdesk.exchange.planning import planned
from gmdesk.games import GAMES


@pytest.fixture
def empty(game, new_table):
    return new_table(game.key, party=[]).campaign


@pytest.fixture
def quest(new_table):
    return new_table("tiny-quest", party=[]).campaign


@pytest.fixture
def down(new_table):
    return new_table("stripped-down", party=[]).campaign


@pytest.fixture
def bring(tmp_path):
    """Imports a file, pasted text, or bytes as a file of this name. Returns the plan."""

    def bring(campaign, source, kind=None, name="source.txt"):
        if isinstance(source, bytes):
            (tmp_path / name).write_bytes(source)
            source = tmp_path / name
        plan = planned(campaign, Importer(campaign, GAMES, kind).read(source))
        plan.commit(campaign)
        return plan

    return bring
