import shutil
from pathlib import Path

import pytest

from gmdesk.campaign.campaign import Campaign
from gmdesk.games import GAMES
from tests.table import Table


@pytest.fixture
def saved(request, tmp_path):
    """Opens a copy of a game's campaign from the test module's FOLDER."""
    tables = []

    def open_copy(key):
        copy = shutil.copy(request.module.FOLDER / f"{key}.gmdesk", tmp_path)
        tables.append(Table(Campaign.open(Path(copy), GAMES)))
        return tables[-1]

    yield open_copy
    for table in tables:
        table.campaign.close()
