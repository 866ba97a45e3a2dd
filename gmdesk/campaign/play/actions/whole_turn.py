"""A whole turn, as the forecast's tactics would play it, for the GM to change or commit."""

from functools import partial
from itertools import takewhile

from msgspec.structs import replace

from gmdesk.campaign.play.actions import exploring, seating
from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.engine.dice import Roller
from gmdesk.core.engine.map_ground import MapGround
from gmdesk.core.errors import UserError
from gmdesk.core.game import CampaignStage
from gmdesk.core.geometry import routes
from gmdesk.core.play.actions import TARGET, Action, ActionKey, Scope
from gmdesk.core.play.questions import Option
from gmdesk.core.play.whereabouts import fight_terrain, take_ground, walked_this_turn
from gmdesk.core.records.squares import Square


def whole_turn(stage: CampaignStage) -> None:
    """The turn of a combatant, or of its group, whose turns are then over but for the last."""
    leader = stage.actor("Whose whole turn?")
    group = _group(stage, leader) if leader is stage.active else [leader]
    seating.offer_revealing(stage, group)
    has_foe = stage.fight.stands(stage.fight.foes_of(leader))
    if not has_foe and TARGET not in stage.answers.given:
        raise UserError(f"{leader.name} has no foe standing.")
    others = [who for who in stage.everyone if who not in group]
    who_acts = f"{len(group)} {leader.record.name}" if len(group) > 1 else leader.name
    prompt = f"{who_acts}: a target, or Enter to let them choose"
    chosen = stage.targets(prompt, others, [], most=1)
    stage.fight.one_off = stage.answers.one_off()
    for place, who in enumerate(group):
        if place:
            if stage.fight.is_decided() or not who.standing:
                continue
            seating.move_to(stage, who, stage.fight.turn + 1)
            stage.fight.next_turn()
            if stage.active is not who:  # it has lost its turn, which is now someone else's
                break
        stage.warn_if_unable(who)
        play = partial(_play, stage, who, chosen[0] if chosen else None)
        stage.campaign.game.tick_whole_turn(stage, who, play)
    stage.label = f"{who_acts}: a whole turn"


def _play(stage: CampaignStage, who: Combatant, target: Combatant | None) -> None:
    fight, answers = stage.fight, stage.answers
    take_ground(stage)
    tactics = stage.campaign.game.strategy.sensible(Roller(f"{answers.seed} {who.id}"))
    tactics.ordered_target = target
    if isinstance(fight.ground, MapGround):
        has_moved = walked_this_turn(stage, who) > 0
        tactics.may_move = answers.toggle("move", "Move", "Y", default=not has_moved)
    elif fight.ground is not None and answers.toggle("in reach", "Already in reach", "Y"):
        who.advanced = fight.ground.distance
    for other in fight.turn_order:
        other.lurking = other.seat.hidden and not other.seat.in_fog and other is not who
    lines = len(answers.log)
    tactics.take_turn(fight, who)
    if len(answers.log) == lines:
        fight.tell(f"{who.name} waits", who)
    if isinstance(fight.ground, MapGround):
        _follow(stage, who, fight.ground)


def _follow(stage: CampaignStage, who: Combatant, ground: MapGround) -> None:
    """Open the doors and move the token as the tactics have."""
    for door in ground.paths.opened_doors(ground.opened):
        exploring.swing_door(stage, door)
    terrain, end = fight_terrain(stage), ground.square_of(who)
    assert terrain is not None
    passed: list[Square] = [replace(end, x=tile.x, y=tile.y) for tile in ground.way]
    if end != who.seat.square:
        exploring.follow(stage, who, routes.along(terrain, passed or [end]))


def _group(stage: CampaignStage, leader: Combatant) -> list[Combatant]:
    """Ask who shares a whole turn: its kind who come next, all of its kind to come, or no one."""

    def is_kin(who: Combatant) -> bool:
        same = who.record.name == leader.record.name and who.seat.hidden == leader.seat.hidden
        return same and who.on_party_side == leader.on_party_side and not who.is_hero

    later = [who for who in stage.fight.turn_order[stage.fight.turn + 1 :] if who.standing]
    groups = {
        "next": [leader, *takewhile(is_kin, later)],
        "all": [leader, *filter(is_kin, later)],
        "alone": [leader],
    }
    by_size = {len(group): key for key, group in reversed(groups.items())}
    options = [
        Option(key, f"Group of {len(group)}" if len(group) > 1 else "Alone")
        for key, group in groups.items()
        if by_size[len(group)] == key
    ]
    return groups[stage.answers.pick("group", "", "G", options, "next")]


ACTIONS = (
    Action(
        ActionKey.WHOLE_TURN, "Whole turn", whole_turn, Scope.TURN, "Shift+A", rolls_itself=True
    ),
)
