"""Weapon attacks at the table."""

from gmdesk.core.play.actions import ACTOR, Action, ActionKey, PresetAction, Scope
from gmdesk.core.play.questions import Option
from gmdesk.games.tiny_quest.actions.keys import TinyAction
from gmdesk.games.tiny_quest.actions.stage import TinyStage
from gmdesk.games.tiny_quest.engine.attack import Attack
from gmdesk.games.tiny_quest.engine.fighter import ACTED, LAST_WEAPON, SECOND_ATTACK, Fighter

_SECOND = "second of two"  # its answer is the first one's target


def attack(stage: TinyStage) -> None:
    """One attack, or one of two. If the dice of both were typed, both."""
    attacker, answers = stage.actor("Who attacks?"), stage.answers
    weapon = _weapon(stage, attacker)
    stage.aim(attacker, None if weapon.ranged else 1)
    is_second = bool(attacker.ticks.get(SECOND_ATTACK)) or _SECOND in answers.given
    if is_second:
        answers.step = "the second of two"
    target = stage.foe(attacker, stage.find(answers.given.get(_SECOND, "")))
    two = answers.toggle("two", "Two attacks -4", "T", is_second)
    if not (is_second and two):
        take_action(stage, attacker)
    strike(stage, attacker, target, weapon, one_of_two=two)
    has_another = two and not is_second
    if has_another and answers.unused and target.standing:
        strike(stage, attacker, target, weapon, one_of_two=True)
        has_another = False
    attacker.ticks[SECOND_ATTACK] = int(has_another)
    if has_another:
        stage.follow_up = PresetAction(ActionKey.ATTACK, {ACTOR: attacker.id, _SECOND: target.id})


def take_action(stage: TinyStage, who: Fighter) -> None:
    """Use up a turn's one action, with a warning if it is already used."""
    if who.ticks.get(ACTED):
        stage.answers.warn(f"{who.name} has already attacked or used a power this turn.")
    who.ticks[ACTED] = int(stage.fight.round > 0)


def strike(
    stage: TinyStage,
    attacker: Fighter,
    target: Fighter,
    weapon: Attack,
    one_of_two: bool,
) -> None:
    """One attack roll with a weapon or a power, with the options that it allows."""
    fight, answers = stage.fight, stage.answers

    if stage.fight_record is not None:
        attacker.defensive = answers.toggle(
            "defensive", "Defensive -4, +2 AC", "F", attacker.defensive
        )
    helped, pressed = fight.is_helped(attacker, target), fight.is_pressed(attacker, weapon)
    helped = answers.toggle("ally", "Ally +2", "L", helped)
    pressed = weapon.ranged and answers.toggle("pressed", "In melee -2", "R", pressed)
    if not weapon.ranged:
        stage.check_range(attacker, target, 1)
    stage.warn_if_unable(attacker)
    stage.warn_if_down(target)
    stage.warn_about_target(attacker, target)
    fight.resolve(attacker, target, weapon, one_of_two, helped, pressed, answers.one_off())


def _weapon(stage: TinyStage, attacker: Fighter) -> Attack:
    """The weapon to attack with: the one used last, unless the GM picks another."""
    weapons = attacker.weapons
    options = [
        Option(each.key, f"{each.name} {each.bonus + attacker.hit_bonus:+}") for each in weapons
    ]
    last = weapons[min(attacker.ticks.get(LAST_WEAPON, 0), len(weapons) - 1)]
    chosen = stage.answers.pick("weapon", "", "W", options, last.key)
    attacker.ticks[LAST_WEAPON] = [each.key for each in weapons].index(chosen)
    return weapons[attacker.ticks[LAST_WEAPON]]


def defend(stage: TinyStage) -> None:
    stage.require_fight()
    who = stage.actor("Who fights defensively?")
    if who.ticks.get(ACTED):
        stage.answers.warn(f"{who.name} has already acted this turn; defence is chosen first.")
    who.defensive = not who.defensive
    stage.fight.tell(
        f"{who.name} {'fights' if who.defensive else 'stops fighting'} defensively", who
    )


ACTIONS = (
    Action(ActionKey.ATTACK, "Attack", attack, Scope.TURN, "A"),
    Action(TinyAction.DEFEND, "Fight defensively", defend, Scope.TURN, "F"),
)
