import pytest

from gmdesk.exchange.arrival import planned
from gmdesk.exchange.sources import Importer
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
    """Imports a file, pasted text, or bytes as a file of this name. Returns the arrival."""

    def bring(campaign, source, kind=None, name="source.txt"):
        if isinstance(source, bytes):
            (tmp_path / name).write_bytes(source)
            source = tmp_path / name
        arrival = planned(campaign, Importer(campaign, GAMES, kind).read(source))
        arrival.commit(campaign)
        return arrival

    return bring
