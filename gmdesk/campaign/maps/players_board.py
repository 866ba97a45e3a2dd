"""The board as the players get it: only what has been seen, and only who is in view."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from gmdesk.campaign.maps import fog
from gmdesk.campaign.maps.board import Board, Token
from gmdesk.campaign.maps.known import known_part
from gmdesk.campaign.maps.overlays import Aim, RangeOverlay, attack_overlay, move_area
from gmdesk.core.game import CampaignStage
from gmdesk.core.geometry.areas import area_in, both, mask_of, whole_area
from gmdesk.core.geometry.terrain import terrain_of
from gmdesk.core.play.whereabouts import explored, walked_this_turn, with_doors
from gmdesk.core.records.maps import Map
from gmdesk.core.records.squares import Place


class PlayersBoard(Struct, frozen=True):
    board: Board
    overlay: RangeOverlay  # of the PC whose turn it is
    focus: Place | None = None  # what to keep on a screen that is too small for it all
    centre: Place | None = None  # where the GM wants the middle of a map that is true to size


def players_board(
    stage: CampaignStage, map_: Map, tokens: Mapping[str, Token], aim: Aim | None
) -> PlayersBoard:
    """The board as the players may see it.

    `tokens` has everyone whom the players know of, by id. Their keys are only their letters.
    """
    mist, terrain = fog.fog_of(stage, map_), terrain_of(map_)
    lit = mask_of(mist.in_view if mist else whole_area(map_.grid), map_.grid)
    shown = {
        key: token
        for key, token in tokens.items()
        if any(lit[index] for index in terrain.under(token.square))
    }
    board = Board(map_, tuple(replace(token, key=key) for key, token in shown.items()))
    overlay = _overlay(stage, board, aim, lit)
    if mist is None:
        return PlayersBoard(Board(map_, tuple(shown.values())), overlay)
    active = next((token.square for token in shown.values() if token.active), None)
    done = explored(stage, map_)
    remembered = with_doors(stage.campaign.get(Map, map_.id) or map_, done.doors_seen)
    known = Board(known_part(remembered, mist.seen), tuple(shown.values()), fog=mist)
    focus, centre = (each.place if each else None for each in (active or done.focus, done.centre))
    return PlayersBoard(known, overlay, focus, centre)


def _overlay(stage: CampaignStage, board: Board, aim: Aim | None, lit: bytes) -> RangeOverlay:
    """How far the active PC can move, or the range and the blast of what they are aiming."""
    token = next((each for each in board.tokens if each.active), None)
    who = stage.find(token.key) if token else None
    if token is None or who is None or not who.is_hero:
        return RangeOverlay()
    if aim is None or aim.reach.origin != who.id:
        move = stage.campaign.game.vitals(stage.fight, who).move
        mover = replace(token, move=move, walked=walked_this_turn(stage, who))
        return RangeOverlay(move=move_area(board, mover, among=lit))
    aimed = attack_overlay(board, aim)
    reach, blast = (
        area_in(both(mask_of(area, board.grid), lit), board.map.width)
        for area in (aimed.reach, aimed.blast)
    )
    return RangeOverlay(reach=reach, blast=blast)
