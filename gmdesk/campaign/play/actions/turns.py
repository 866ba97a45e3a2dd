"""Initiative, and whose turn it is."""

from functools import partial

from gmdesk.campaign.play.actions import seating
from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.errors import UserError
from gmdesk.core.game import CampaignStage
from gmdesk.core.play.actions import Action, ActionKey, PresetAction, Scope
from gmdesk.core.play.answers import read_number


def _unready(stage: CampaignStage) -> list[Combatant]:
    fight = stage.fight
    return [
        who for who in fight.turn_order if fight.rolls_initiative and who.seat.initiative is None
    ]


def begin_when_ready(stage: CampaignStage) -> None:
    if _unready(stage):
        stage.follow_up = PresetAction(ActionKey.INITIATIVE)
    elif not stage.fight.round:
        stage.fight.begin()


def typed_initiative(stage: CampaignStage, who: Combatant, if_empty: str) -> int | None:
    prompt = f"{who.name}'s initiative total (d20{who.initiative_bonus:+})"
    totals = range(1 + who.initiative_bonus, 21 + who.initiative_bonus)
    typed = stage.answers.text("initiative", prompt, if_empty, "", about=who.id, numbers=totals)
    if not typed:
        return None
    total, bonus = (
        read_number(typed.removeprefix("="), -99, 199, "Initiative"),
        who.initiative_bonus,
    )
    if not 1 <= total - bonus <= 20:
        stage.answers.warn(
            f"This takes the total, which for {who.name} is {1 + bonus} to {20 + bonus}."
        )
    return total


def initiative(stage: CampaignStage) -> None:
    """Take the next initiative total that is missing, or with none typed, roll all the rest."""
    if stage.running.round:
        raise UserError("The fight has begun; edit an initiative in its cell.")
    unready = _unready(stage)
    total = (
        typed_initiative(
            stage, unready[0], "With nothing typed, gmdesk rolls for everyone who is left."
        )
        if unready
        else None
    )
    stage.label = "Roll initiative" if total is None else ""
    for who in unready if total is None else unready[:1]:
        seating.set_initiative(stage, who, total)
        stage.fight.tell(f"{who.name}'s initiative: {who.initiative}", who)
    begin_when_ready(stage)


def change_initiative(stage: CampaignStage) -> None:
    who = stage.target("Whose initiative?", stage.fight.turn_order)
    seating.set_initiative(
        stage, who, typed_initiative(stage, who, "With nothing typed, gmdesk rolls it again.")
    )
    stage.fight.tell(f"{who.name}'s initiative: {who.initiative}", who)
    if stage.fight.round:
        seating.take_place(stage, who)
    else:
        begin_when_ready(stage)


def _active(stage: CampaignStage) -> Combatant:
    if stage.active is None:
        raise UserError("No one has a turn yet." if stage.running.seats else "No one is here.")
    return stage.active


def next_turn(stage: CampaignStage) -> None:
    ended = _active(stage)
    if not stage.fight.stands(stage.fight.turn_order):
        raise UserError("No one is left standing.")
    stage.fight.next_turn()
    stage.label = f"End {ended.name}'s turn"


def delay(stage: CampaignStage) -> None:
    who, fight = _active(stage), stage.fight
    later = [other for other in fight.turn_order[fight.turn + 1 :] if other.standing]
    if not later:
        raise UserError(f"{who.name} is the last to act this round.")
    leader = stage.target(f"{who.name} waits until after whom?", later, default=later[0])
    place = fight.turn
    fight.turn_order.insert(fight.turn_order.index(leader), fight.turn_order.pop(place))
    fight.tell(f"{who.name} delays until after {leader.name}", who, leader)
    if not who.seat.hidden:
        stage.edit_fight(seen_turn="")
    fight.start_turn_at(place)


def act_now(stage: CampaignStage) -> None:
    """Give someone the turn. Whoever had it comes next."""
    active, fight = _active(stage), stage.fight
    others = [who for who in fight.turn_order if who is not active and who.standing]
    who = stage.target("Who acts now?", others)
    fight.turn_order.remove(who)
    place = fight.turn_order.index(active)
    fight.turn_order.insert(place, who)
    fight.tell(f"{who.name} acts ahead of {active.name}", who, active)
    fight.start_turn_at(place)


def shift(step: int, stage: CampaignStage) -> None:
    order = stage.fight.turn_order
    who = stage.target("Move whom?", order)
    seating.move_to(stage, who, max(0, min(len(order) - 1, order.index(who) + step)))
    stage.label = f"Move {who.name} {'down' if step > 0 else 'up'}"


ACTIONS = (
    Action(ActionKey.NEXT_TURN, "Next turn", next_turn, Scope.FIGHT, "Space"),
    Action(ActionKey.DELAY, "Delay this turn", delay, Scope.FIGHT, "L"),
    Action(ActionKey.ACT_NOW, "Act now", act_now, Scope.COMBATANT, "J"),
    Action(ActionKey.MOVE_UP, "Move up the order", partial(shift, -1), Scope.SELECTION, "Alt+Up"),
    Action(
        ActionKey.MOVE_DOWN, "Move down the order", partial(shift, 1), Scope.SELECTION, "Alt+Down"
    ),
    Action(
        ActionKey.SET_INITIATIVE, "Change an initiative", change_initiative, Scope.COMBATANT, "I"
    ),
    Action(ActionKey.INITIATIVE, "Roll initiative", initiative, Scope.HIDDEN),
)
