"""The prepared fights that an exploring party has come upon."""

from gmdesk.campaign.maps import fog
from gmdesk.campaign.prep.pinning import encounters_at
from gmdesk.core.game import CampaignStage
from gmdesk.core.geometry.terrain import terrain_of
from gmdesk.core.play.whereabouts import map_in_play
from gmdesk.core.records.prep import Encounter


def encounters_in_sight(stage: CampaignStage) -> list[Encounter]:
    """Those still to be won whose pins the party can see. There are none during a fight."""
    map_ = None if stage.fight_record else map_in_play(stage)
    if map_ is None:
        return []
    waiting = [
        (pin, encounter)
        for pin in map_.pins
        for encounter in encounters_at(stage.campaign, pin)
        if encounter.ending != "won"
    ]
    if not waiting:
        return []
    terrain, mask = terrain_of(map_), fog.in_view(stage, map_)
    seen = {each.id: each for pin, each in waiting if mask[terrain.index(*pin.place)]}
    return list(seen.values())
