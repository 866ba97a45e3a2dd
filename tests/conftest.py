import os
import sys
from pathlib import Path
from random import Random
from unittest import mock

import pytest
from hypothesis import settings

from gmdesk.campaign.campaign import Campaign
from gmdesk.core.errors import UserError
from gmdesk.core.records import base
from gmdesk.core.rulebook import content
from gmdesk.games import GAMES
from tests.table import Table, sample_party

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("QT_QPA_FONTDIR", str(content.resource("fonts")))  # Windows has no other
settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps settings, logs and backups out of the real home folder."""
    monkeypatch.setenv("GMDESK_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def seeded_ids(monkeypatch):
    """New ids also seed the dice that gmdesk rolls. GMDESK_SEED=N tries other luck."""
    random = Random(os.environ.get("GMDESK_SEED", "0"))
    monkeypatch.setattr(base, "token_hex", lambda length: random.randbytes(length).hex())


@pytest.fixture(autouse=True, scope="session")
def toy_content():
    """The toy game's content is found as if it shipped with the others'."""
    shipped, toy = content.resource, Path(__file__).parent / "toy_game" / "content"

    def resource(*parts):
        return toy.joinpath(*parts[2:]) if parts[:2] == ("games", "scuffle") else shipped(*parts)

    with mock.patch.object(content, "resource", resource):
        yield


@pytest.fixture(params=list(GAMES))
def game(request):
    return GAMES[request.param]


@pytest.fixture
def new_table(tmp_path):
    """Makes a campaign file that holds a party: the game's sample party unless one is given."""
    tables = []

    def make(game_key, party=None):
        path = tmp_path / f"campaign {len(tables)}.gmdesk"
        table = Table(Campaign.create(path, GAMES[game_key]))
        tables.append(table)
        table.add(*(sample_party(game_key) if party is None else party))
        return table

    yield make
    for table in tables:
        table.campaign.close()


@pytest.fixture
def table(game, new_table):
    """Each game in turn, with its sample party."""
    return new_table(game.key)


@pytest.fixture
def tiny(new_table):
    return new_table("tiny-quest")


@pytest.fixture
def stripped(new_table):
    return new_table("stripped-down")


@pytest.fixture
def launch(qapp):
    """Opens the real window on a campaign or a Table (or, given nothing, as a plain start would).

    A UserError from a handler reaches the window, as in the app. Any other fails the test.
    """
    from tests.ui.driver import Driver

    drivers, fail = [], sys.excepthook

    def route(kind, error, trace):
        if isinstance(error, UserError):
            drivers[-1].window.handle(error)
        else:
            fail(kind, error, trace)

    def open_window(source=None, **options):
        drivers.append(Driver(getattr(source, "campaign", source), **options))
        return drivers[-1]

    sys.excepthook = route
    yield open_window
    for driver in drivers:
        driver.close()
    sys.excepthook = fail
