"""Initiative, whose turn it is, and whole turns."""

from functools import partial
from itertools import takewhile

from gmdesk.campaign.actions import seating
from gmdesk.core.actions import Action, Offer, Scope
from gmdesk.core.engine import Combatant
from gmdesk.core.errors import UserError
from gmdesk.core.questions import Option
from gmdesk.core.script import read_number
from gmdesk.core.stage import AnyStage


def _unready(stage: AnyStage) -> list[Combatant]:
    fight = stage.fight
    return [who for who in fight.order if fight.rolls_initiative and who.seat.initiative is None]


def begin_when_ready(stage: AnyStage) -> None:
    if _unready(stage):
        stage.follow_up = Offer("initiative")
    elif not stage.fight.round:
        stage.fight.begin()


def typed_initiative(stage: AnyStage, who: Combatant, if_empty: str) -> int | None:
    prompt = f"{who.name}'s initiative total (d20{who.initiative_bonus:+})"
    typed = stage.ask.text("initiative", prompt, if_empty, default="", about=who.id)
    if not typed:
        return None
    total, bonus = (
        read_number(typed.removeprefix("="), -99, 199, "Initiative"),
        who.initiative_bonus,
    )
    if not 1 <= total - bonus <= 20:
        stage.ask.warn(
            f"This takes the total, which for {who.name} is {1 + bonus} to {20 + bonus}."
        )
    return total


def initiative(stage: AnyStage) -> None:
    """One total at a time, down the column. None rolls all that are left."""
    if stage.running.round:
        raise UserError("The fight has begun; edit an initiative in its cell.")
    unready = _unready(stage)
    total = (
        typed_initiative(stage, unready[0], "Enter rolls all that are left") if unready else None
    )
    stage.label = "Roll initiative" * (total is None)
    for who in unready if total is None else unready[:1]:
        seating.set_initiative(stage, who, total)
        stage.fight.tell(f"{who.name}'s initiative: {who.initiative}", who)
    begin_when_ready(stage)


def change_initiative(stage: AnyStage) -> None:
    who = stage.target("Whose initiative?", stage.fight.order)
    seating.set_initiative(stage, who, typed_initiative(stage, who, "Enter rolls it again"))
    stage.fight.tell(f"{who.name}'s initiative: {who.initiative}", who)
    if stage.fight.round:
        seating.take_place(stage, who)
    else:
        begin_when_ready(stage)


def _active(stage: AnyStage) -> Combatant:
    if stage.active is None:
        raise UserError("No one has a turn yet." if stage.running.seats else "No one is here.")
    return stage.active


def next_turn(stage: AnyStage) -> None:
    ended = _active(stage)
    if not stage.fight.stands(stage.fight.order):
        raise UserError("No one is left standing.")
    stage.fight.next_turn()
    stage.label = f"End {ended.name}'s turn"


def whole_turn(stage: AnyStage) -> None:
    """Every attack of a combatant, or of its group, whose turns are then over but for the last."""
    leader = stage.actor("Whose whole turn?")
    group = _group(stage, leader) if leader is stage.active else [leader]
    if stage.proposed_foe(leader) is None and "target" not in stage.ask.answers:
        raise UserError(f"{leader.name} has no foe standing.")
    others = [who for who in stage.everyone if who not in group]
    who_acts = f"{len(group)} {leader.record.name}" if len(group) > 1 else leader.name
    chosen = stage.targets(f"{who_acts}: target, or Enter for the weakest", others, [], most=1)
    for place, who in enumerate(group):
        if place:
            seating.move_to(stage, who, stage.fight.turn + 1)
            stage.fight.next_turn()
        stage.library.game.whole_turn(stage, who, chosen[0] if chosen else None)
    stage.label = f"{who_acts}: a whole turn"


def _group(stage: AnyStage, leader: Combatant) -> list[Combatant]:
    """Those of its kind who follow it in the order, or all who have yet to act, or it alone."""

    def is_kin(who: Combatant) -> bool:
        same = who.record.name == leader.record.name and who.seat.hidden == leader.seat.hidden
        return same and who.on_party_side == leader.on_party_side and not who.is_hero

    later = [who for who in stage.fight.order[stage.fight.turn + 1 :] if who.standing]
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
    return groups[stage.ask.pick("group", "", "G", options, "next")]


def delay(stage: AnyStage) -> None:
    who, fight = _active(stage), stage.fight
    later = [other for other in fight.order[fight.turn + 1 :] if other.standing]
    if not later:
        raise UserError(f"{who.name} is the last to act this round.")
    leader = stage.target(f"{who.name} waits until after whom?", later, default=later[0])
    place = fight.turn
    fight.order.insert(fight.order.index(leader), fight.order.pop(place))
    fight.tell(f"{who.name} delays until after {leader.name}", who, leader)
    if not who.seat.hidden:
        stage.amend(seen_turn="")
    fight.start_turn_at(place)


def act_now(stage: AnyStage) -> None:
    """Someone takes the turn. Whoever had it comes next."""
    active, fight = _active(stage), stage.fight
    others = [who for who in fight.order if who is not active and who.standing]
    who = stage.target("Who acts now?", others)
    fight.order.remove(who)
    place = fight.order.index(active)
    fight.order.insert(place, who)
    fight.tell(f"{who.name} acts ahead of {active.name}", who, active)
    fight.start_turn_at(place)


def shift(step: int, stage: AnyStage) -> None:
    order = stage.fight.order
    who = stage.target("Move whom?", order)
    seating.move_to(stage, who, max(0, min(len(order) - 1, order.index(who) + step)))
    stage.label = f"Move {who.name} {'down' if step > 0 else 'up'}"


ACTIONS = (
    Action("whole-turn", "Roll a whole turn", whole_turn, Scope.TURN, "Shift+A", rolls_itself=True),
    Action("next-turn", "Next turn", next_turn, Scope.FIGHT, "Space"),
    Action("delay", "Delay", delay, Scope.FIGHT, "L"),
    Action("act-now", "Act now", act_now, Scope.COMBATANT, "J"),
    Action("move-up", "Move up", partial(shift, -1), Scope.SELECTION, "Alt+Up"),
    Action("move-down", "Move down", partial(shift, 1), Scope.SELECTION, "Alt+Down"),
    Action("set-initiative", "Change an initiative", change_initiative, Scope.COMBATANT, "I"),
    Action("initiative", "Roll initiative", initiative, Scope.HIDDEN),
)
