"""Turning a fight's grid or map on and off, sizing a plain grid, and finding everyone a square."""

from collections.abc import Sequence
from itertools import islice

from msgspec.structs import replace

from gmdesk.campaign.maps import fog
from gmdesk.campaign.maps.setting_out import as_met, placed, with_positions
from gmdesk.campaign.play.actions import exploring, seating
from gmdesk.core import limits
from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.errors import UserError
from gmdesk.core.game import CampaignStage
from gmdesk.core.geometry.placing import Claim
from gmdesk.core.geometry.terrain import terrain_of
from gmdesk.core.play.actions import Action, ActionKey, Scope
from gmdesk.core.play.whereabouts import explored, map_in_play, prepared_map, with_doors
from gmdesk.core.records.fights import AnyMonsterGroup
from gmdesk.core.records.maps import Map
from gmdesk.core.records.prep import Encounter
from gmdesk.core.records.squares import GridSize, read_grid


def set_out(stage: CampaignStage, prepared: Encounter) -> Encounter:
    """An encounter as it starts. A party that is out of its sight may go to its squares."""
    met = as_met(stage.campaign, prepared)
    is_prepared_here = prepared.hero_squares and prepared.map == stage.party_map
    if not is_prepared_here or _sees_an_enemy(stage, met):
        return met
    stage.answers.review()
    if stage.answers.toggle("prepared squares", "Move the party to its prepared squares", "Y"):
        return with_positions(stage.campaign, prepared)
    stage.answers.warn("No one can see the enemies from where the party stands.")
    return met


def _sees_an_enemy(stage: CampaignStage, encounter: Encounter) -> bool:
    drawn = prepared_map(stage.campaign, encounter)
    if drawn is None:
        return True
    map_ = with_doors(drawn, explored(stage, drawn).doors)
    sight, terrain = fog.sight_from(map_, encounter.hero_squares.values()), terrain_of(map_)
    lines = (line for line in encounter.slots if not (line.wave or line.ally))
    squares = (square for line in lines for square in line.squares if square)
    return any(sight[index] for square in squares for index in terrain.under(square))


def bring_on(
    stage: CampaignStage, groups: Sequence[AnyMonsterGroup]
) -> tuple[list[Combatant], list[AnyMonsterGroup]]:
    """Seat and place monsters. Gives those whom the players see, one by one and by group.

    On a map, a monster is hidden until a PC first sees its square.
    """
    map_ = map_in_play(stage)
    is_foggy = map_ is not None and fog.has_fog(stage, map_)
    arriving = [replace(group, hidden=group.hidden or is_foggy) for group in groups]
    newcomers = seating.seat_groups(stage, arriving)
    waiting = iter(newcomers)
    members = [list(islice(waiting, group.count)) for group in groups]
    for group, its_members in zip(groups, members, strict=True):
        for who in its_members:
            stage.edit_seat(who, in_fog=is_foggy and not group.hidden)
    place_everyone(stage, newcomers=len(newcomers))
    counts = (sum(not who.seat.hidden for who in each) for each in members)
    seen = [replace(group, count=n) for group, n in zip(groups, counts, strict=True) if n]
    return [who for who in newcomers if not who.seat.hidden], seen


def place_everyone(stage: CampaignStage, newcomers: int = 0) -> None:
    """Give a square to each who lacks one. The last `newcomers` to join yield a taken square."""
    if map_ := map_in_play(stage):
        everyone = sorted(stage.fight.turn_order, key=lambda who: who.serial)
        claims = [_claim(who, who.serial > stage.running.joined - newcomers) for who in everyone]
        for who, square in zip(everyone, placed(map_, claims), strict=True):
            stage.edit_seat(who, square=square)
    exploring.look_around(stage, quietly=True)


def _claim(who: Combatant, is_new: bool) -> Claim:
    may_be_seen = is_new and who.seat.in_fog
    return Claim(who.seat.square, who.on_party_side, who.seat.hidden and not may_be_seen, is_new)


def _lay(stage: CampaignStage, label: str, grid: GridSize | None = None, map_id: str = "") -> None:
    stage.edit_fight(grid=grid, map=map_id)
    place_everyone(stage)
    stage.label = label
    stage.keep_memo()


def toggle(stage: CampaignStage) -> None:
    """Turn the grid, or the party's map, on or off. Positions are kept."""
    fight, party_map = stage.running, stage.campaign.get(Map, stage.party_map)
    seen = [seat.square for seat in fight.seats if seat.square and not seat.hidden]
    if stage.on_grid:
        _lay(stage, f"Put the {'map' if fight.map else 'grid'} away")
    elif party_map is not None:
        _lay(stage, f"Use {party_map.name}", map_id=party_map.id)
    else:
        usual = GridSize()
        width = max([usual.width, *(square.x + square.size for square in seen)])
        height = max([usual.height, *(square.y + square.size for square in seen)])
        _lay(stage, "Use a grid", GridSize(width, height))


def resize(stage: CampaignStage) -> None:
    if stage.running.map:
        raise UserError("This fight is on a map, whose size is set under Maps.")
    most, now = limits.GRID_SQUARES, stage.running.grid or GridSize()
    example = f"Squares across and down, up to {most} x {most}"
    grid = read_grid(stage.answers.text("size", "How large is the grid?", example, str(now)))
    _lay(stage, f"Make the grid {grid}", grid)


ACTIONS = (
    Action(ActionKey.TOGGLE_GRID, "Use a grid, or put it away", toggle, Scope.HIDDEN),
    Action(ActionKey.GRID_SIZE, "Size the grid", resize, Scope.FIGHT),
    *exploring.ACTIONS,
)
