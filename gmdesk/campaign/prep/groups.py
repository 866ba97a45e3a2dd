"""The party's two groups: those who are here, and those who are elsewhere."""

from gmdesk.core.game import CampaignView
from gmdesk.core.records.base import Creature


def here(campaign: CampaignView) -> list[Creature]:
    return [each for each in campaign.members if each.in_party and not each.absent]


def elsewhere(campaign: CampaignView) -> list[Creature]:
    """The other group of a split party, which is empty while the party is whole."""
    apart = campaign.play_state.elsewhere
    return [each for each in campaign.members if each.id in apart and each.in_party and each.absent]
