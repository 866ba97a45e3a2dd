"""Weapons and throws at the table."""

from collections.abc import Callable

from gmdesk.core.engine.dice import Parts
from gmdesk.core.play.actions import ACTOR, TARGET, Action, ActionKey, PresetAction, Scope
from gmdesk.core.play.questions import Option
from gmdesk.core.records.squares import is_behind
from gmdesk.games.stripped_down.actions.keys import StrippedAction
from gmdesk.games.stripped_down.actions.stage import StrippedStage
from gmdesk.games.stripped_down.engine import totals, turn
from gmdesk.games.stripped_down.engine.attack import Attack
from gmdesk.games.stripped_down.engine.fight import (
    FACING_KEYS,
    KEPT_TICK,
    facing_parts,
)
from gmdesk.games.stripped_down.engine.fighter import Fighter


def arms(who: Fighter) -> list[Attack]:
    """Every mode of every weapon, held or thrown."""
    held = [mode for modes in who.hands() for mode in modes]
    return held + totals.thrown_attacks(who.creature, who.rules)


def attack_label(who: Fighter, attack: Attack) -> str:
    shots = f" x{attack.shots}" if attack.shots > 1 else ""
    stock = f" ({who.stock[attack.index]})" if attack.counted else ""
    return f"{attack.name} {attack.damage_text(who.damage_bonus)}".strip() + shots + stock


def attack_detail(who: Fighter, attack: Attack) -> str:
    targets = f"up to {attack.targets} targets, " if attack.targets > 1 else ""
    return f"{targets}needs {attack.rank - who.hit_bonus}+, range {attack.range}"


def attack(stage: StrippedStage) -> None:
    attacker = stage.actor("Who attacks?")
    modes = {mode.key: mode for mode in arms(attacker)}
    usual = (turn.unused_weapons(attacker) or [turn.last_mode(attacker, 0)])[0]
    options = [Option(key, attack_label(attacker, mode)) for key, mode in modes.items()]
    mode = modes[stage.answers.pick("weapon", "", "W", options, usual.key)]
    if mode.shots > 1 and (left := turn.shots_left(attacker, mode)):
        stage.answers.step = f"shot {mode.shots - left + 1} of {mode.shots}"
    targets = _targets(stage, attacker, mode)
    if turn.starts_a_throw(attacker, mode):
        take_secondary_action(stage, attacker)
    elif stage.fight_record is not None and not turn.shots_left(attacker, mode):
        stage.answers.warn(f"{attacker.name} has already attacked with that weapon this turn.")
    _fire(stage, attacker, mode, targets)
    arm_next(stage, attacker, mode, targets[0])


def arm_next(stage: StrippedStage, attacker: Fighter, used: Attack | None, target: Fighter) -> None:
    """Start the next shot of the same mode, or else the next weapon, on the same target."""
    following, keeps_target = turn.unused_weapons(attacker), True
    if used is not None:
        has_stock = not used.counted or attacker.stock[used.index]
        if has_stock and turn.shots_left(attacker, used):
            following, keeps_target = [used], used.repeats
        elif used.thrown:
            following = []
    if following and stage.fight.stands(stage.fight.foes_of(attacker)):
        is_foe = target.on_party_side != attacker.on_party_side

        answers = {ACTOR: attacker.id, "weapon": following[0].key}
        if is_foe and keeps_target and target.standing:
            facing = {
                key: given for key, given in stage.answers.given.items() if key in FACING_KEYS
            }
            answers |= {TARGET: target.id} | facing
        stage.follow_up = PresetAction(ActionKey.ATTACK, answers)


def tick_whole_turn(stage: StrippedStage, who: Fighter, play: Callable[[], None]) -> None:
    """Play a whole turn with the weapons that are not yet ticked off, and tick them."""
    if not turn.unused_weapons(who):
        stage.answers.warn(f"{who.name} has already attacked this turn.")
        who.ticks = {key: n for key, n in who.ticks.items() if key.startswith(KEPT_TICK)}
    warn_if_interrupted(stage, who)
    play()
    for weapon in turn.unused_weapons(who):
        turn.give_up(who, weapon)


def take_secondary_action(stage: StrippedStage, who: Fighter) -> None:
    if who.ticks.get(turn.SECONDARY):
        stage.answers.warn(f"{who.name} has already taken a secondary action this turn.")
    who.ticks[turn.SECONDARY] = 1


def _targets(stage: StrippedStage, attacker: Fighter, mode: Attack) -> list[Fighter]:
    stage.aim(attacker, mode.range, mode.blast)
    if mode.targets > 1:
        return stage.targets(f"{mode.name}: up to {mode.targets} targets", most=mode.targets)
    return [stage.foe(attacker)]


def _fire(
    stage: StrippedStage,
    attacker: Fighter,
    mode: Attack,
    targets: list[Fighter],
) -> None:
    """One roll, and what it does to each target. A blast lands on the first."""
    _warn(stage, attacker, mode, targets)
    turn.tick_shot(attacker, mode, targets[0])
    stage.fight.fire(attacker, mode, targets, roll_extras(stage, attacker, targets[0]))


def roll_extras(stage: StrippedStage, attacker: Fighter, target: Fighter) -> Parts:
    """What facing and the GM add to an attack roll. On a grid, facing switches itself on."""
    here, there = attacker.seat.square, target.seat.square
    from_behind = target_behind = False
    if stage.on_grid and here and there:
        from_behind, target_behind = is_behind(here, there), is_behind(there, here)
    facing = facing_parts(*stage.fight.ask_facing(from_behind, target_behind))
    return (*facing, ("one-off", stage.answers.one_off()))


def warn_if_interrupted(stage: StrippedStage, who: Fighter) -> None:
    if who.interrupted and stage.fight.is_interruption_costly and not turn.has_attacked(who):
        stage.answers.warn(f"{who.name} is Interrupted, and loses the first attack of this turn.")


def _warn(stage: StrippedStage, attacker: Fighter, mode: Attack, targets: list[Fighter]) -> None:
    stage.warn_if_unable(attacker)
    if not mode.thrown:
        warn_if_interrupted(stage, attacker)
    if not mode.blast:
        stage.warn_about_target(attacker, targets[0])
    if mode.counted and not attacker.stock[mode.index]:
        stage.answers.warn(
            f"{attacker.name} has no {attacker.creature.thrown[mode.index].title} left."
        )
    if turn.was_shot(attacker, mode, targets[0]):
        stage.answers.warn(f"{mode.name} takes a different target for each shot.")
    for target in targets:
        stage.check_range(attacker, target, mode.range + mode.blast)
    stage.check_blast(targets, mode.blast)


def tick(stage: StrippedStage) -> None:
    stage.require_fight()
    who = stage.actor("Who has moved or acted?")
    options = [Option(turn.MOVE, "Move"), Option(turn.SECONDARY, "Secondary action")]
    what = stage.answers.choose("tick", "Which is used?", options)
    who.ticks[what] = int(not who.ticks.get(what))
    stage.label = f"{who.name}'s {what} tick"


ACTIONS = (
    Action(ActionKey.ATTACK, "Attack", attack, Scope.TURN, "A"),
    Action(StrippedAction.TICK, "Mark a move or action as used", tick, Scope.TURN, "V"),
)
