"""What the party can see of a map now, and what it has seen before."""

from collections.abc import Iterable

from gmdesk.campaign.maps.board import Fog
from gmdesk.campaign.maps.setting_out import placed
from gmdesk.core.game import CampaignStage
from gmdesk.core.geometry.areas import area_in, both, either, mask_of
from gmdesk.core.geometry.placing import Claim
from gmdesk.core.geometry.terrain import terrain_of
from gmdesk.core.play.whereabouts import explored
from gmdesk.core.records.maps import Map
from gmdesk.core.records.squares import Square


def has_fog(stage: CampaignStage, map_: Map) -> bool:
    """Whether play on this map has fog. A plain grid has none, and nor has a try-out."""
    return bool(map_.id) and not stage.is_try_out


def party_squares(stage: CampaignStage, map_: Map) -> dict[str, Square]:
    """Where each PC and companion stands, by id. One who has no square joins the others."""
    if stage.fight_record is not None:
        seats = (who.seat for who in stage.fight.turn_order if who.is_member and not who.gone)
        return {seat.id: seat.square for seat in seats if seat.square}
    kept, ids = explored(stage, map_).party, [who.id for who in stage.party]
    if not kept:
        return {}
    claims = [Claim(kept.get(each), friendly=True) for each in ids]
    return dict(zip(ids, placed(map_, claims), strict=True))


def sight_from(map_: Map, squares: Iterable[Square]) -> bytes:
    """The mask of all that can be seen from any of these squares."""
    terrain = terrain_of(map_)
    sights = (terrain.sight(index) for square in squares for index in terrain.under(square))
    return either(bytes(terrain.count), *sights)


def in_view(stage: CampaignStage, map_: Map) -> bytes:
    """The mask of what a living PC sees or the GM has revealed, less what the GM has hidden."""
    done, living = explored(stage, map_), {who.id for who in stage.heroes}
    eyes = (square for key, square in party_squares(stage, map_).items() if key in living)
    lit = either(sight_from(map_, eyes), mask_of(done.revealed, map_.grid))
    return both(lit, mask_of(done.seen, map_.grid))


def fog_of(stage: CampaignStage, map_: Map) -> Fog | None:
    if not has_fog(stage, map_):
        return None
    seen = mask_of(explored(stage, map_).seen, map_.grid)
    return Fog(area_in(seen, map_.width), area_in(in_view(stage, map_), map_.width))
