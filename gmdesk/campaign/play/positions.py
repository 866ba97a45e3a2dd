"""The GM's board in play, and what the GM does on a board. Each verb is one undo step."""

from collections.abc import Callable

from msgspec.structs import replace

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.maps import fog
from gmdesk.campaign.maps.board import Board, Token, health_share
from gmdesk.campaign.maps.key import key_of
from gmdesk.campaign.maps.setting_out import moved_to, with_positions
from gmdesk.campaign.play import attempts
from gmdesk.campaign.play.actions import exploring
from gmdesk.campaign.prep import edits
from gmdesk.core.game import CampaignStage
from gmdesk.core.play.actions import ACTOR, ActionKey, PresetAction
from gmdesk.core.play.questions import YES
from gmdesk.core.play.whereabouts import map_in_play, walked_this_turn
from gmdesk.core.records.base import Change
from gmdesk.core.records.maps import Exploration, Map
from gmdesk.core.records.prep import Encounter
from gmdesk.core.records.squares import GridSize, Square, square_name
from gmdesk.core.rulebook.portraits import portrait_of


def board_in_play(stage: CampaignStage, measured: str = "") -> Board | None:
    """The fight's board, or the party's. Only the `measured` token's move is worked out."""
    map_ = map_in_play(stage)
    if map_ is None:
        return None
    squares, active = exploring.squares_of(stage, map_), stage.active
    measured = measured if stage.fight_record else ""
    tokens = tuple(
        Token(
            who.id,
            who.seat.label,
            who.name,
            squares[who.id],
            friendly=who.on_party_side,
            health=health_share(who),
            standing=who.standing,
            active=who is active,
            hidden=who.seat.hidden,
            move=stage.campaign.game.vitals(stage.fight, who).move if who.id == measured else 0,
            walked=walked_this_turn(stage, who) if who.id == measured else 0,
            portrait=portrait_of(who.record, stage.campaign.pictures),
            conditions=tuple(effect.name for effect in who.effects),
        )
        for who in stage.everyone
        if who.id in squares
    )
    return Board(map_, tokens, key_of(stage.campaign, map_), fog.fog_of(stage, map_))


def move(
    campaign: Campaign, token: Token, to: Square, run: str = "", together: bool = False
) -> PresetAction | None:
    """Move a token, and give what that arms: a trap's spring.

    With a `run`, it is a step or a turn by key, which joins the other steps of that run. It
    keeps the size of `to`, and its facing, except for a step between fights.
    """
    answers = {ACTOR: token.key, exploring.TO: square_name(to.place)}
    if run:
        answers |= {exploring.FACING: str(to.facing), exploring.SIZE: str(to.size)}
    if together:
        answers[exploring.TOGETHER] = YES
    request = attempts.Request(attempts.actions_of(campaign.game)[ActionKey.WALK], answers)
    return attempts.commit(campaign, attempts.attempt(campaign, request), merge=run)


def play(campaign: Campaign, deed: Callable[..., None], *details: object) -> None:
    """Do one of the deeds of `exploring`, which need no answers."""
    stage = CampaignStage(campaign)
    deed(stage, *details)
    stage.keep_memo()
    campaign.commit(stage.label, stage.changes())


def move_in_encounter(
    campaign: Campaign, encounter: Encounter, token: Token, to: Square, run: str = ""
) -> None:
    moved = with_positions(campaign, encounter, {token.key: to})
    edits.update(campaign, moved, f"Move {token.name}", run)


def set_encounter_grid(campaign: Campaign, encounter: Encounter, grid: GridSize | None) -> None:
    label = f"Give {encounter.name} a {grid} grid" if grid else f"Take {encounter.name}'s grid away"
    plain = moved_to(encounter, "") if encounter.map else encounter
    edits.update(campaign, with_positions(campaign, replace(plain, grid=grid)), label)


def set_encounter_map(campaign: Campaign, encounter: Encounter, map_: Map) -> None:
    edits.update(campaign, moved_to(encounter, map_.id), f"Put {encounter.name} on {map_.name}")


def redraw(campaign: Campaign, old: Map, new: Map, label: str) -> None:
    """Save a change to a map. Play forgets what it had done to any door that is drawn anew."""
    changes = [Change(old, new)]
    if done := campaign.get(Exploration, old.id):
        unchanged = {door.at for door in set(old.doors) & set(new.doors)}
        doors, seen = (
            tuple(door for door in each if door.at in unchanged)
            for each in (done.doors, done.doors_seen)
        )
        changes.append(Change(done, replace(done, doors=doors, doors_seen=seen)))
    campaign.commit(label, changes)
