"""Walking, doors and fog, in a fight or between fights. None of it writes a line of the log."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from gmdesk.campaign.maps import fog
from gmdesk.campaign.maps.setting_out import placed
from gmdesk.campaign.play.actions import seating
from gmdesk.core import limits
from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.errors import UserError
from gmdesk.core.game import CampaignStage
from gmdesk.core.geometry import routes
from gmdesk.core.geometry.areas import area_in, bounds_of, either, mask_of, only_first
from gmdesk.core.geometry.placing import Claim
from gmdesk.core.geometry.routes import Route
from gmdesk.core.geometry.segments import squares_along
from gmdesk.core.geometry.terrain import terrain_of
from gmdesk.core.play.actions import Action, ActionKey, PresetAction, Scope
from gmdesk.core.play.answers import read_number
from gmdesk.core.play.questions import YES
from gmdesk.core.play.whereabouts import (
    PIN,
    armed_traps,
    explored,
    map_in_play,
    note_explored,
    turn_of_walk,
    walked_this_turn,
)
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.maps import Area, Door, Exploration, Map
from gmdesk.core.records.squares import (
    FACINGS,
    Place,
    Square,
    covered,
    distance,
    read_square,
    square_name,
)

# The keys of a walk's answers. With a facing it is a step or a turn, which goes round nothing.
TO, FACING, SIZE, TOGETHER = "to", "facing", "token size", "together"


def require_map(stage: CampaignStage) -> Map:
    map_ = map_in_play(stage)
    if map_ is None:
        raise UserError("No one is on a map or a grid.")
    return map_


def squares_of(stage: CampaignStage, map_: Map) -> dict[str, Square]:
    """Where everyone on the map stands, by id."""
    if stage.fight_record is None:
        return fog.party_squares(stage, map_)
    grid, seats = map_.grid, (who.seat for who in stage.fight.turn_order)
    return {seat.id: grid.holding(seat.square) for seat in seats if seat.square}


# Walking.


def walk(stage: CampaignStage) -> None:
    """Move someone to a square by the shortest way. A wall only warns."""
    map_, given = require_map(stage), stage.answers.given
    squares, terrain = squares_of(stage, map_), terrain_of(map_)
    who = stage.actor("Who moves?", [each for each in stage.everyone if each.id in squares])
    if who.id not in squares:
        raise UserError(f"{who.name} is not on the map.")
    typed = stage.answers.text(TO, f"Where does {who.name} go?", "A square, such as C4")
    start, end = squares[who.id], read_square(typed, map_.grid)
    size = read_number(given.get(SIZE, str(start.size)), 1, limits.TOKEN_SQUARES, "A size")
    end = map_.grid.holding(replace(end, size=size))
    if FACING in given:
        facing = read_number(given[FACING], 0, len(FACINGS) - 1, "A facing")
        way = routes.straight(terrain, start, end)
        if stage.fight_record is None and way.cost:  # only in a fight does one back away
            facing = way.end.facing
        way = replace(way, squares=(*way.squares[:-1], replace(end, facing=facing)))
    else:
        way = routes.route(terrain, start, end)
    if not way.is_clear:
        stage.answers.warn(f"There is no clear way to {square_name(end.place)}.")
    follow(stage, who, way, together=given.get(TOGETHER) == YES)
    stage.label = f"{'Move' if way.cost else 'Turn'} {who.name}"
    stage.keep_memo()


def follow(stage: CampaignStage, who: Combatant, way: Route, together: bool = False) -> None:
    """Take someone along a route. A PC stops on a trap, whose spring is then offered."""
    map_ = require_map(stage)
    if who.is_hero:
        way = _as_far_as_a_trap(stage, map_, way)
    if stage.fight_record is not None:
        walked = (*turn_of_walk(stage, who), walked_this_turn(stage, who) + way.cost)
        stage.edit_seat(who, square=way.end, walked=walked)
        if way.cost and who is stage.active:
            stage.campaign.game.tick_move(who)
    else:
        party = fog.party_squares(stage, map_)
        if together and way.cost:
            party |= _following(stage, map_, who, way)
        note_explored(stage, map_, party=party | {who.id: way.end})
    look_around(stage, passed=way.squares if who.is_hero else ())


def toggle_trap(stage: CampaignStage, place: Place, label: str) -> None:
    """Disarm the trap that is pinned to a square, or set it again."""
    stage.require_real_party()
    map_ = require_map(stage)
    spent = set(explored(stage, map_).spent_traps) ^ {place}
    note_explored(stage, map_, spent_traps=tuple(sorted(spent)))
    stage.label = label


def _as_far_as_a_trap(stage: CampaignStage, map_: Map, way: Route) -> Route:
    traps, left = armed_traps(stage.campaign, map_, explored(stage, map_)), covered(way.squares[0])
    for steps, square in enumerate(way.squares[1:], start=1):
        for place in covered(square):
            if place in traps and place not in left:
                answers = {Kind.TRAP: traps[place], PIN: square_name(place)}
                stage.follow_up = PresetAction(ActionKey.SPRING, answers)
                return routes.along(terrain_of(map_), list(way.squares[: steps + 1]))
    return way


def _following(stage: CampaignStage, map_: Map, leader: Combatant, way: Route) -> dict[str, Square]:
    """Squares for the other PCs, in single file behind the leader."""
    party = fog.party_squares(stage, map_)
    del party[leader.id]
    line = sorted(party, key=lambda key: distance(party[key], way.squares[0]))
    trail = [*reversed(way.squares[:-1]), *(party[key] for key in line)] if way.is_clear else []
    free = {square.place: square for square in trail if distance(square, way.end)}
    wanted = [*free.values(), *[way.end] * len(line)]
    claims = [
        Claim(replace(at, size=party[key].size), friendly=True, is_new=True)
        for key, at in zip(line, wanted, strict=False)
    ]
    _, *squares = placed(map_, [Claim(way.end, friendly=True), *claims])
    return dict(zip(line, squares, strict=True))


# Seeing.


def look_around(stage: CampaignStage, passed: Sequence[Square] = (), quietly: bool = False) -> None:
    """Note all that the PCs see, from where they stand and from squares just passed."""
    map_ = map_in_play(stage)
    if map_ is None or not fog.has_fog(stage, map_):
        _meet(stage, [who for who in stage.fight.turn_order if who.seat.in_fog], quietly)
        return
    party, done = fog.party_squares(stage, map_), explored(stage, map_)
    living = (party[who.id] for who in stage.heroes if who.id in party)
    sight = fog.sight_from(map_, [*living, *passed])
    stage.party_map = map_.id
    note_explored(
        stage,
        map_,
        party=done.party | party,
        seen=area_in(either(sight, mask_of(done.seen, map_.grid)), map_.width),
        focus=passed[-1] if passed else done.focus or next(iter(party.values()), None),
    )
    _notice(stage, map_, either(sight, mask_of(done.revealed, map_.grid)), quietly)


def _notice(stage: CampaignStage, map_: Map, mask: bytes, quietly: bool = False) -> None:
    """Let the players know of the doors and the creatures on some squares."""
    terrain, done = terrain_of(map_), explored(stage, map_)

    def is_in_view(places: Iterable[Place]) -> bool:
        return any(mask[terrain.index(*place)] for place in places)

    doors = {door.at: door for door in done.doors_seen}
    doors |= {door.at: door for door in done.doors if is_in_view(squares_along(door.at))}
    note_explored(stage, map_, doors_seen=tuple(doors.values()))
    waiting = (who for who in stage.fight.turn_order if who.seat.in_fog)
    met = [who for who in waiting if who.seat.square and is_in_view(covered(who.seat.square))]
    _meet(stage, met, quietly)


def _meet(stage: CampaignStage, met: list[Combatant], quietly: bool) -> None:
    """Let the players know of creatures that they had not seen before."""
    if met:
        seating.bring_to_light(stage, met)
    for who in () if quietly else met:
        stage.fight.tell(f"{who.name} appears", who, public=f"{who.name} appears")


def reveal(stage: CampaignStage, area: Area) -> None:
    """Keep some squares in the players' view, whether or not a PC can see them."""
    map_ = _require_fog(stage)
    done, more = explored(stage, map_), mask_of(area, map_.grid)
    seen, revealed = (either(mask_of(each, map_.grid), more) for each in (done.seen, done.revealed))
    left, top, across, down = bounds_of(area)
    note_explored(
        stage,
        map_,
        seen=area_in(seen, map_.width),
        revealed=area_in(revealed, map_.width),
        focus=map_.grid.nearest(left + across // 2, top + down // 2),
    )
    _notice(stage, map_, more)
    stage.label = f"Reveal part of {map_.name}"


def conceal(stage: CampaignStage, area: Area) -> None:
    """Put some squares back in the dark, until a PC who can see them next looks around."""
    map_ = _require_fog(stage)
    done, less = explored(stage, map_), mask_of(area, map_.grid)
    seen, revealed = (only_first(mask_of(e, map_.grid), less) for e in (done.seen, done.revealed))
    note_explored(
        stage, map_, seen=area_in(seen, map_.width), revealed=area_in(revealed, map_.width)
    )
    stage.label = f"Hide part of {map_.name}"


def point_display_at(stage: CampaignStage, square: Square) -> None:
    note_explored(stage, _require_fog(stage), focus=square, centre=square)
    stage.label = f"Centre the display on {square_name(square.place)}"


def _require_fog(stage: CampaignStage) -> Map:
    map_ = require_map(stage)
    if not fog.has_fog(stage, map_):
        raise UserError("There is no fog on a plain grid, or in a try-out.")
    return map_


# Doors.


def set_door(stage: CampaignStage, door: Door, label: str) -> None:
    """Put a door as it now stands in place of the one at its spot."""
    map_, fight = require_map(stage), stage.fight_record

    def with_it(doors: tuple[Door, ...]) -> tuple[Door, ...]:
        return (*(each for each in doors if each.at != door.at), door)

    if fight is not None and fight.try_out is not None:
        stage.edit_fight(try_out=replace(fight.try_out, doors=with_it(fight.try_out.doors)))
    else:
        note_explored(stage, map_, doors=with_it(explored(stage, map_).doors))
    look_around(stage)
    stage.label = label


def swing_door(stage: CampaignStage, door: Door) -> None:
    """Open a door or shut it. Once opened, it is neither locked nor secret."""
    swung = Door(at=door.at, open=not door.open, see_through=door.see_through)
    set_door(stage, swung, "Open a door" if swung.open else "Shut a door")


# Coming and going.


def enter_map(stage: CampaignStage, map_: Map, at: Square | None, with_tokens: bool = True) -> None:
    """Bring the party to a map: around a square, or with none, back to where it stood."""
    _require_no_fight(stage)
    stage.party_map = map_.id
    if not with_tokens:
        note_explored(stage, map_, party={})
    elif at is not None:
        ids = [who.id for who in stage.party]
        claims = [Claim(at, friendly=True, is_new=True)] * len(ids)
        party = dict(zip(ids, placed(require_map(stage), claims), strict=True))
        note_explored(stage, map_, party=party, focus=at, centre=at)
    look_around(stage)
    stage.label = f"Enter {map_.name}"


def _require_no_fight(stage: CampaignStage) -> None:
    if stage.fight_record is not None:
        raise UserError(f"End {stage.fight_record.name} or set it aside first.")


def leave_map(stage: CampaignStage) -> None:
    _require_no_fight(stage)
    stage.label = f"Leave {require_map(stage).name}"
    stage.party_map = ""


def forget(stage: CampaignStage, map_: Map) -> None:
    """Make a map as if it had never been played."""
    if stage.fight_record is not None and stage.fight_record.map == map_.id:
        raise UserError(f"End {stage.fight_record.name} first.")
    stage.draft.write(Exploration(id=map_.id))
    stage.party_map = "" if stage.party_map == map_.id else stage.party_map
    stage.label = f"Reset {map_.name}"


ACTIONS = (Action(ActionKey.WALK, "Move to a square", walk, Scope.HIDDEN),)
