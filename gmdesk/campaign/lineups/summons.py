"""Whom a creature may bring into a fight."""

from collections.abc import Iterator
from itertools import repeat
from math import ceil

from gmdesk.core.engine.specials import NO_POOL, ready_special
from gmdesk.core.game import CampaignView
from gmdesk.core.records.base import Creature
from gmdesk.core.records.kinds import Kind

_LIKELY_USES = 3  # of a special that has more, or no limit


def likely_summons(campaign: CampaignView, creature: Creature) -> Iterator[Creature]:
    """Each monster that it summons, as many times as one is likely to come in a fight."""
    for held in campaign.game.specials_of(creature, campaign.rules):
        special = ready_special(held, NO_POOL)
        uses = min(held.size or _LIKELY_USES, _LIKELY_USES)
        for name, count in zip(special.summoned, special.summoned_counts, strict=True):
            monster = campaign.named(Kind.MONSTER, name)
            if isinstance(monster, Creature):
                yield from repeat(monster, uses * ceil(count.mean))
