"""These tests hold for every registered game, and for a toy that shares nothing with them."""

from random import Random

import pytest
from msgspec.structs import replace

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.samples import sample_records
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.maps import Map
from gmdesk.core.records.prep import Encounter, EncounterLine
from gmdesk.games import GAMES, REGISTRY
from tests.forecast.asking import COMPILED
from tests.table import Table

TOY = "scuffle"


@pytest.fixture(params=[*GAMES] if COMPILED else [*GAMES, TOY])
def game(request, monkeypatch):
    """The toy is plain Python, which cannot subclass the compiled engine."""
    monkeypatch.setitem(REGISTRY, TOY, "tests.toy_game.game")
    return GAMES[request.param]


@pytest.fixture
def table(game, tmp_path):
    """The sample adventure, one more of every kind of entry, and an encounter."""
    table = Table(Campaign.create(tmp_path / "any.gmdesk", game, records=sample_records(game)))
    for catalog in game.catalogs.values():
        table.add(replace(catalog.blank(), name=f"Blank {catalog.singular}"))
    heroes = game.catalogs[Kind.CHARACTER]
    made = heroes.random(Random(1), game.default_rules) if heroes.random else heroes.blank()
    monster = [*table.campaign.records(Kind.MONSTER)][-1]
    slots = (EncounterLine(monster=monster, count=2), EncounterLine(monster=monster, wave=1))
    table.add(replace(made, name="Newcomer"), Encounter(name="Two waves", slots=slots))
    table.add(Map(name="Bare room", width=6, height=4))
    yield table
    table.campaign.close()
