"""Which map a fight, an encounter or the party is on, and how play has left it."""

from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.geometry.terrain import Terrain, terrain_of
from gmdesk.core.play.cast import Cast
from gmdesk.core.play.grounds import lay_ground
from gmdesk.core.records.fights import AnyFightRecord
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.maps import Door, Exploration, Map
from gmdesk.core.records.prep import Encounter
from gmdesk.core.records.squares import Place, Square, distance, read_square
from gmdesk.core.rulebook.campaign_records import CampaignRecords

AnyCast = Cast[Any, Any]
PIN = "pin"  # the key of the answer that names the square of the trap which is meant


def prepared_map(campaign: CampaignRecords, holder: Encounter | AnyFightRecord) -> Map | None:
    """The map of an encounter or a fight, as drawn. A plain grid is an empty one with no id."""
    found = campaign.get(Map, holder.map) if holder.map else None
    if found is None and holder.grid is not None:
        return Map(width=holder.grid.width, height=holder.grid.height)
    return found


def exploration_of(campaign: CampaignRecords, map_id: str) -> Exploration:
    return campaign.get(Exploration, map_id) or Exploration(id=map_id)


@lru_cache(maxsize=4)
def with_doors(map_: Map, changed: tuple[Door, ...]) -> Map:
    """The map with these doors in place of those that were drawn at the same spots."""
    now = {door.at: door for door in changed}
    return replace(map_, doors=tuple(now.get(door.at, door) for door in map_.doors))


def map_in_play(cast: AnyCast) -> Map | None:
    """The running fight's map, or else the party's, with its doors as they now stand."""
    fight, campaign = cast.fight_record, cast.campaign
    if fight is not None:
        map_ = prepared_map(campaign, fight)
    else:
        map_ = campaign.get(Map, cast.party_map) if cast.party_map else None
    if map_ is None or not map_.doors:
        return map_
    tried = fight.try_out.doors if fight and fight.try_out else ()
    return with_doors(map_, explored(cast, map_).doors + tried)


def explored(cast: AnyCast, map_: Map) -> Exploration:
    """What play has done on a map, this action included."""
    return cast.draft.latest(exploration_of(cast.campaign, map_.id))


def note_explored(cast: AnyCast, map_: Map, **fields: Any) -> None:
    cast.draft.write(replace(explored(cast, map_), **fields))


def fight_terrain(cast: AnyCast) -> Terrain | None:
    map_ = map_in_play(cast) if cast.fight_record else None
    return terrain_of(map_) if map_ else None


def armed_traps(campaign: CampaignRecords, map_: Map, done: Exploration) -> dict[Place, str]:
    """The id of each trap that is still to spring, under its pin's square."""
    pins = (pin for pin in map_.pins if pin.place not in done.spent_traps)
    links = {pin.place: pin.link for pin in pins if pin.link and pin.link.kind is Kind.TRAP}
    traps = campaign.records(Kind.TRAP) if links else {}
    return {place: link.id for place, link in links.items() if link.id in traps}


def take_ground(cast: AnyCast) -> None:
    """Tell the engine where everyone in the running fight stands."""
    map_ = map_in_play(cast)
    traps = armed_traps(cast.campaign, map_, explored(cast, map_)) if map_ else {}
    lay_ground(cast.fight, map_, cast.running.opening.distance, list(traps))


def spend_trap_pin(cast: AnyCast) -> None:
    """Note that the trap at the pin which the action was given will not spring again."""
    map_ = map_in_play(cast) if PIN in cast.answers.given and not cast.is_try_out else None
    if map_ is not None:
        place = read_square(cast.answers.given[PIN], map_.grid).place
        note_explored(cast, map_, spent_traps=(*explored(cast, map_).spent_traps, place))


def easiest_to_reach(cast: AnyCast, actor: Combatant, others: list[Combatant]) -> list[Combatant]:
    """Those in the actor's range and sight. Failing any, the nearest, in sight if one is."""
    terrain, start = fight_terrain(cast), actor.seat.square
    reach = cast.answers.reach.squares if cast.answers.reach else None
    if terrain is None or start is None or not others:
        return others

    def difficulty(who: Combatant) -> tuple[bool, int]:
        end: Square = who.seat.square or start
        if not terrain.tokens_see(start, end):
            return True, distance(start, end)
        return False, 0 if reach is None else max(0, distance(start, end) - reach)

    least = min(map(difficulty, others))
    return [who for who in others if difficulty(who) == least]


def walked_this_turn(cast: AnyCast, who: Combatant) -> int:
    return who.seat.walked[2] if who.seat.walked[:2] == turn_of_walk(cast, who) else 0


def turn_of_walk(cast: AnyCast, who: Combatant) -> tuple[int, int]:
    """The round, and the serial of whoever has the turn. A hidden creature's is none to a PC."""
    round_, active = cast.fight.round, cast.active
    if active is not None and active.seat.hidden and who.is_hero:
        round_, active = cast.running.seen_round, cast.find(cast.running.seen_turn)
    return round_, active.serial if active else 0
