"""Where everyone stands before a fight begins."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from gmdesk.campaign.lineups import muster
from gmdesk.campaign.maps.board import Board, Token
from gmdesk.campaign.prep.pinning import pinned_at
from gmdesk.core.errors import UserError
from gmdesk.core.game import CampaignView
from gmdesk.core.geometry.placing import Claim, arranged, formed_up, square_opposite
from gmdesk.core.geometry.terrain import terrain_of
from gmdesk.core.play.whereabouts import exploration_of, prepared_map
from gmdesk.core.records.fights import PARTY
from gmdesk.core.records.maps import Map
from gmdesk.core.records.prep import Encounter
from gmdesk.core.records.squares import EAST, Square, square_name
from gmdesk.core.rulebook.portraits import portrait_of


def placed(map_: Map, claims: Sequence[Claim], enemies_at: Square | None = None) -> list[Square]:
    """A square for each claim. On a map, each side gathers by its first who is in sight.

    Failing that, the party gathers at the entrance, and its enemies a few steps from the party.
    """
    if not map_.id:
        return arranged(map_.grid, claims)
    terrain = terrain_of(map_)
    friends = (each.square for each in claims if each.friendly and not each.hidden and each.square)
    party_at = next(friends, None)
    if party_at is None and enemies_at is not None:
        party_at = square_opposite(terrain, enemies_at)
    party_at = map_.grid.holding(party_at or entrance_of(map_))
    return formed_up(terrain, claims, party_at, enemies_at or square_opposite(terrain, party_at))


def entrance_of(map_: Map) -> Square:
    """The map's entrance, or if it has none, the free square nearest to its middle."""
    if map_.entrance is not None:
        return map_.entrance
    terrain = terrain_of(map_)
    free = (terrain.place(index) for index, cost in enumerate(terrain.costs) if cost)
    across, down = map_.width // 2, map_.height // 2
    nearest = min(free, key=lambda at: abs(at[0] - across) + abs(at[1] - down), default=(0, 0))
    return Square(*nearest, EAST)


def encounter_board(campaign: CampaignView, encounter: Encounter) -> Board | None:
    """An encounter's map. Whoever has no square yet stands where the fight would put them."""
    map_ = prepared_map(campaign, encounter)
    if map_ is None:
        return None
    cast = muster.cast_of(campaign, encounter)
    claims = [Claim(each.seat.square, each.seat.side == PARTY, each.seat.hidden) for each in cast]
    squares = placed(map_, claims, pinned_at(campaign, map_, encounter))
    tokens = (
        Token(
            each.key,
            each.seat.label,
            _noted(each),
            at,
            friendly=claim.friendly,
            hidden=claim.hidden,
            portrait=portrait_of(each.creature, campaign.pictures),
        )
        for each, claim, at in zip(cast, claims, squares, strict=True)
    )
    return Board(map_, tuple(tokens))


def _noted(member: muster.Recruit) -> str:
    hidden = " (hidden)" if member.seat.hidden else ""
    wave = f" (wave {member.wave})" if member.wave else ""
    return member.name + hidden + wave


def with_positions(
    campaign: CampaignView, encounter: Encounter, moved: Mapping[str, Square] | None = None
) -> Encounter:
    """The encounter with a square written down for everyone on its board."""
    board = encounter_board(campaign, encounter)
    if board is None:
        return encounter
    squares = {token.key: token.square for token in board.tokens} | dict(moved or {})
    slots = tuple(
        replace(slot, squares=tuple(squares.pop(f"{line} {n}") for n in range(slot.count)))
        for line, slot in enumerate(encounter.slots)
    )
    return replace(encounter, slots=slots, hero_squares=encounter.hero_squares | squares)


def moved_to(encounter: Encounter, map_id: str) -> Encounter:
    """The encounter on another map, or on none, where its old squares would mean nothing."""
    slots = tuple(replace(slot, squares=()) for slot in encounter.slots)
    return replace(encounter, map=map_id, grid=None, slots=slots, hero_squares={})


def formed_up_at(
    campaign: CampaignView,
    encounter: Encounter,
    map_: Map,
    party_at: Square | None,
    enemies_at: Square | None,
) -> Encounter:
    """The encounter on a map, with each side on the free squares nearest to its own."""
    encounter, terrain = moved_to(encounter, map_.id), terrain_of(map_)
    for square in filter(None, (party_at, enemies_at)):
        if not terrain.costs[terrain.index(square.x, square.y)]:
            raise UserError(f"No one can stand on {square_name(square.place)} of {map_.name}.")
    cast = muster.cast_of(campaign, encounter)
    claims = [Claim(None, each.seat.side == PARTY) for each in cast]
    if party_at is not None:
        enemies_at = enemies_at or square_opposite(terrain, party_at)
        squares = formed_up(terrain, claims, party_at, enemies_at)
    else:
        squares = placed(map_, claims, enemies_at)
    moved = {each.key: square for each, square in zip(cast, squares, strict=True)}
    return with_positions(campaign, encounter, moved)


def where_pinned(campaign: CampaignView, encounter: Encounter) -> Encounter:
    """An encounter that says nothing of where it is fought, on the map that it is pinned to."""
    if encounter.map or encounter.grid or encounter.opening.distance > 1:
        return encounter
    pinned_to = (each for each in campaign.all(Map) if pinned_at(campaign, each, encounter))
    return next((moved_to(encounter, each.id) for each in pinned_to), encounter)


def as_met(campaign: CampaignView, encounter: Encounter) -> Encounter:
    """An encounter as the party meets it now. If that is on their map, they stay where they are.

    One with no map is met on the party's, unless it has a plain grid and is not pinned there.
    """
    here = campaign.get(Map, campaign.play_state.map) if campaign.play_state.map else None
    is_pinned_here = here and pinned_at(campaign, here, encounter)
    if here and not encounter.map and (encounter.grid is None or is_pinned_here):
        encounter = moved_to(encounter, here.id)
    if here and encounter.map == here.id:
        encounter = replace(encounter, hero_squares=exploration_of(campaign, here.id).party)
    return with_positions(campaign, encounter) if encounter.map else encounter
