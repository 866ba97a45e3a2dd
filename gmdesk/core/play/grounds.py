"""Giving a fight its ground, in play and in the forecast alike."""

from collections.abc import Sequence
from typing import Any

from gmdesk.core.engine.fight import Fight
from gmdesk.core.engine.ground import Ground
from gmdesk.core.engine.map_ground import MapGround
from gmdesk.core.records.maps import Map
from gmdesk.core.records.squares import Place


def lay_ground(fight: Fight[Any], map_: Map | None, distance: int, traps: Sequence[Place]) -> None:
    """Put everyone on a map, or with none, at a distance. At 1 the fight needs no ground."""
    if map_ is not None:
        fight.ground = MapGround(map_, traps, fight.has_facing)
    elif distance > 1:
        fight.ground = Ground(distance)
    else:
        return
    for who in fight.turn_order:
        fight.ground.enter(who)
        who.measure_reach()
