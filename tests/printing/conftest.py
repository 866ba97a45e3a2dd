import pytest

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.samples import sample_records


@pytest.fixture
def sample(game, tmp_path):
    with Campaign.create(tmp_path / "Vale.gmdesk", game, records=sample_records(game)) as campaign:
        yield campaign
