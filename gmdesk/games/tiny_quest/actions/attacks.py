"""Weapon attacks at the table."""

from gmdesk.core.actions import ACTOR, Action, Offer, Scope
from gmdesk.core.questions import Option
from gmdesk.games.tiny_quest.actions.stage import TinyStage
from gmdesk.games.tiny_quest.attack import Attack
from gmdesk.games.tiny_quest.fighter import Fighter
from gmdesk.games.tiny_quest.powers import CHARM, UNSEEN

_SECOND = "second of two"  # its answer is the first one's target


def attack(stage: TinyStage) -> None:
    attacker = stage.actor("Who attacks?")
    weapon = _weapon(stage, attacker)
    stage.aim(attacker, None if weapon.ranged else 1)
    is_second = attacker.second_attack or _SECOND in stage.ask.answers
    stage.ask.step = "the second of two" * is_second
    target = stage.foe(attacker, stage.find(stage.ask.answers.get(_SECOND, "")))
    two = stage.ask.toggle("two", "Two attacks -4", "T", is_second)
    if not (is_second and two):
        take_action(stage, attacker)
    strike(stage, attacker, target, weapon, two)
    attacker.second_attack = two and not is_second
    if attacker.second_attack and stage.ask.unused and target.standing:  # both dice were typed
        strike(stage, attacker, target, weapon, two)
        attacker.second_attack = False
    if attacker.second_attack:
        stage.follow_up = Offer("attack", {ACTOR: attacker.id, _SECOND: target.id})


def whole_turn(stage: TinyStage, attacker: Fighter, chosen: Fighter | None) -> None:
    weapon = _weapon(stage, attacker)
    two = stage.ask.toggle("two", "Two attacks -4", "T")
    take_action(stage, attacker)
    for _ in range(1 + two):
        target = stage.proposed_foe(attacker, chosen)
        if target is not None:
            strike(stage, attacker, target, weapon, two, switchable=False)


def take_action(stage: TinyStage, who: Fighter) -> None:
    """Use up a turn's one action, with a warning if it is already used."""
    if who.has_acted:
        stage.ask.warn(f"{who.name} has already attacked or used a power this turn.")
    who.has_acted = stage.fight.round > 0


def strike(
    stage: TinyStage,
    attacker: Fighter,
    target: Fighter,
    weapon: Attack,
    one_of_two: bool,
    switchable: bool = True,
) -> None:
    """One attack roll with a weapon or a power, with the options that it allows."""
    fight, ask = stage.fight, stage.ask

    if stage.state is not None:
        attacker.defensive = ask.toggle("defensive", "Defensive -4, +2 AC", "F", attacker.defensive)
    helped, pressed = fight.is_helped(attacker, target), fight.is_pressed(attacker, weapon)
    if switchable:
        helped = ask.toggle("ally", "Ally +2", "L", helped)
        pressed = weapon.ranged and ask.toggle("pressed", "In melee -2", "R", pressed)
    if not weapon.ranged:
        stage.check_range(attacker, target, 1)
    stage.warn_if_down(attacker)
    stage.warn_if_down(target)
    for who, key in ((target, UNSEEN), (attacker, UNSEEN), (attacker, CHARM), (target, CHARM)):
        if (effect := who.effect(key)) is not None:
            ask.warn(f"{who.name} is {effect.name}.")
    fight.resolve(attacker, target, weapon, one_of_two, helped, pressed, ask.one_off())


def _weapon(stage: TinyStage, attacker: Fighter) -> Attack:
    """The one used last, unless the GM picks another."""
    weapons = attacker.weapons
    options = [
        Option(each.key, f"{each.name} {each.bonus + attacker.hit_bonus:+}") for each in weapons
    ]
    last = weapons[min(attacker.last_weapon, len(weapons) - 1)]
    chosen = stage.ask.pick("weapon", "", "W", options, last.key)
    attacker.last_weapon = [each.key for each in weapons].index(chosen)
    return weapons[attacker.last_weapon]


def defend(stage: TinyStage) -> None:
    stage.require_fight()
    who = stage.actor("Who fights defensively?")
    if who.has_acted:
        stage.ask.warn(f"{who.name} has already acted this turn; defence is chosen first.")
    who.defensive = not who.defensive
    stage.fight.tell(
        f"{who.name} {'fights' if who.defensive else 'stops fighting'} defensively", who
    )


ACTIONS = (
    Action("attack", "Attack", attack, Scope.TURN, "A"),
    Action("defend", "Fight defensively", defend, Scope.TURN, "F"),
)
