"""Weapons, throws and spells at the table."""

from msgspec.structs import replace

from gmdesk.core.errors import UserError
from gmdesk.core.play.actions import ACTOR, TARGET, Action, ActionKey, PresetAction, Scope
from gmdesk.core.play.questions import Option
from gmdesk.core.records.squares import distance, is_behind
from gmdesk.core.text.wording import counted
from gmdesk.games.stripped_down.actions.keys import StrippedAction
from gmdesk.games.stripped_down.actions.stage import StrippedStage
from gmdesk.games.stripped_down.engine import totals, turn
from gmdesk.games.stripped_down.engine.attack import Attack
from gmdesk.games.stripped_down.engine.fighter import Fighter
from gmdesk.games.stripped_down.records.equipment import condition_text

BUFF = "buff"
_FACING = _FROM_BEHIND, _TARGET_BEHIND = "from behind", "target behind"


def arms(who: Fighter) -> list[Attack]:
    """Every mode of every weapon, held or thrown."""
    held = [mode for modes in who.hands() for mode in modes]
    return held + totals.thrown_attacks(who.creature, who.rules)


def attack_label(who: Fighter, attack: Attack) -> str:
    shots = f" x{attack.shots}" if attack.shots > 1 else ""
    stock = f" ({who.stock[attack.index]})" if attack.counted else ""
    cost = f" ({attack.cost})" if attack.magic else ""
    return f"{attack.name} {attack.damage_text()}".strip() + shots + stock + cost


def attack_detail(who: Fighter, attack: Attack) -> str:
    details = [
        counted(attack.cost, "bottle") if attack.magic else "",
        "heals" if attack.heals else "",
        "ignores shields" if attack.piercing else "",
        condition_text(attack.condition),
        f"up to {attack.targets} targets" if attack.targets > 1 else "",
        f"needs {totals.needed(who.saved(), attack)}+" if attack.needs_roll else "no roll",
        f"range {attack.range}",
    ]
    return ", ".join(filter(None, details))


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
        _take_secondary_action(stage, attacker)
    elif stage.fight_record is not None and not turn.shots_left(attacker, mode):
        stage.answers.warn(f"{attacker.name} has already attacked with that weapon this turn.")
    _fire(stage, attacker, mode, targets)
    _arm_next(stage, attacker, mode, targets[0])


def _arm_next(stage: StrippedStage, attacker: Fighter, used: Attack, target: Fighter) -> None:
    """Start the next shot of the same mode, or else the next weapon, on the same target."""
    ran_out = used.counted and not attacker.stock[used.index]
    has_more = not (used.magic or ran_out) and turn.shots_left(attacker, used)
    following = [used] if has_more else [] if used.thrown else turn.unused_weapons(attacker)
    if following and stage.fight.stands(stage.fight.foes_of(attacker)):
        is_foe = target.on_party_side != attacker.on_party_side
        keeps_target = is_foe and (used.repeats or not has_more)
        answers = {ACTOR: attacker.id, "weapon": following[0].key}
        if keeps_target and target.standing:
            facing = {key: given for key, given in stage.answers.given.items() if key in _FACING}
            answers |= {TARGET: target.id} | facing
        stage.follow_up = PresetAction(ActionKey.ATTACK, answers)


def whole_turn(stage: StrippedStage, attacker: Fighter, chosen: Fighter | None) -> None:
    modes = turn.unused_weapons(attacker)
    if not modes:
        stage.answers.warn(f"{attacker.name} has already attacked this turn.")
    for mode in modes or [turn.last_mode(attacker, hand) for hand in range(len(attacker.hands()))]:
        for _ in range(turn.shots_left(attacker, mode) or mode.shots):
            target = stage.proposed_foe(attacker, chosen)
            if target is not None and turn.was_shot(attacker, mode, target):
                fresh = [
                    foe
                    for foe in stage.fight.foes_of(attacker)
                    if not (turn.was_shot(attacker, mode, foe) or foe.seat.hidden)
                ]
                target = stage.fight.weakest(fresh)
            if target is not None:
                _fire(stage, attacker, mode, [target], switchable=False)


def use_power(stage: StrippedStage) -> None:
    user = stage.actor("Who casts, or uses a buff?")
    spells = {spell.key: spell for spell in user.spells()}
    options = [
        Option(key, attack_label(user, each), attack_detail(user, each))
        for key, each in spells.items()
    ]
    if user.creature.buff.text:
        options.append(Option(BUFF, buff_label(user), user.creature.buff.text))
    if not options:
        raise UserError(f"{user.name} has no spells and no buff.")
    chosen = stage.answers.choose("power", f"What does {user.name} use?", options, options[0].value)
    if chosen == BUFF:
        _use_buff(stage, user)
        return
    spell = spells[chosen]
    targets = _targets(stage, user, spell)
    if spell.cost > user.bottles:
        stage.answers.warn(f"{user.name} has {user.bottles} of the {spell.cost} bottles it costs.")
    _give_up_a_weapon(stage, user)
    _fire(stage, user, spell, targets)
    _arm_next(stage, user, spell, targets[0])


def _give_up_a_weapon(stage: StrippedStage, caster: Fighter) -> None:
    """Spend the weapon attack that a spell replaces: the last, unless the GM picks another."""
    unused = {mode.key: mode for mode in turn.unused_weapons(caster)}
    if unused:
        options = [Option(key, f"In place of {mode.name}") for key, mode in unused.items()]
        turn.give_up(
            caster, unused[stage.answers.pick("instead", "", "W", options, options[-1].value)]
        )
    elif stage.fight_record is not None:
        stage.answers.warn(f"A spell replaces a weapon attack, and {caster.name} has none left.")


def _take_secondary_action(stage: StrippedStage, who: Fighter) -> None:
    if who.ticks.get(turn.SECONDARY):
        stage.answers.warn(f"{who.name} has already taken a secondary action this turn.")
    who.ticks[turn.SECONDARY] = 1


def buff_label(who: Fighter) -> str:
    buff = who.creature.buff
    return f"Buff {max(0, buff.uses - buff.spent)}/{buff.uses}"


def _use_buff(stage: StrippedStage, user: Fighter) -> None:
    buff = user.creature.buff
    if buff.spent >= buff.uses:
        stage.answers.warn(f"{user.name} has no use of the buff left today.")
    stage.edit(user, buff=replace(buff, spent=min(buff.uses, buff.spent + 1)))
    _take_secondary_action(stage, user)
    news = stage.label = f"{user.name} uses the buff"
    stage.fight.tell(f"{news}. {buff.text}", user)
    stage.answers.warn("Afterwards, add what the buff does as a condition, damage or healing.")
    stage.answers.review()


def _targets(stage: StrippedStage, attacker: Fighter, mode: Attack) -> list[Fighter]:
    stage.aim(attacker, mode.range, mode.blast)
    among = [who for who in stage.everyone if not (mode.heals and who.is_slain())]
    if mode.targets > 1:
        return stage.targets(f"{mode.name}: up to {mode.targets} targets", among, most=mode.targets)
    if mode.magic and (mode.heals or not mode.has_amount):
        return [
            stage.target(f"{mode.name} on whom?", among, default=attacker if mode.heals else None)
        ]
    return [stage.foe(attacker)]


def _fire(
    stage: StrippedStage,
    attacker: Fighter,
    mode: Attack,
    targets: list[Fighter],
    switchable: bool = True,
) -> None:
    """One roll, and what it does to each target. A blast lands on the first."""
    answers, first = stage.answers, targets[0]

    here, there = attacker.seat.square, first.seat.square
    from_behind = target_behind = False
    if stage.on_grid and here and there and not mode.heals:
        from_behind, target_behind = is_behind(here, there), is_behind(there, here)
    if mode.needs_roll and (switchable or not stage.on_grid):
        from_behind = answers.toggle(_FROM_BEHIND, "From behind +2", "B", from_behind)
        target_behind = answers.toggle(_TARGET_BEHIND, "Target behind -2", "V", target_behind)
    _warn(stage, attacker, mode, targets)
    turn.tick_shot(attacker, mode, first)
    one_off = answers.one_off() if mode.needs_roll else 0
    stage.fight.fire(attacker, mode, targets, from_behind, target_behind, one_off)


def _warn(stage: StrippedStage, attacker: Fighter, mode: Attack, targets: list[Fighter]) -> None:
    stage.warn_if_down(attacker)
    if mode.counted and not attacker.stock[mode.index]:
        stage.answers.warn(
            f"{attacker.name} has no {attacker.creature.thrown[mode.index].title} left."
        )
    if turn.was_shot(attacker, mode, targets[0]):
        stage.answers.warn(f"{mode.name} takes a different target for each shot.")
    for target in targets:
        stage.check_range(attacker, target, mode.range + mode.blast)
    squares = [target.seat.square for target in targets if target.seat.square and stage.on_grid]
    if mode.blast and any(distance(a, b) > 2 * mode.blast for a in squares for b in squares):
        stage.answers.warn(f"No one spot has all of them within {mode.blast} squares.")


def tick(stage: StrippedStage) -> None:
    stage.require_fight()
    who = stage.actor("Whose turn is ticked off?")
    options = [Option(turn.MOVE, "Move"), Option(turn.SECONDARY, "Secondary action")]
    what = stage.answers.choose("tick", "Tick off what?", options)
    who.ticks[what] = int(not who.ticks.get(what))
    stage.label = f"{who.name}'s {what} tick"


ACTIONS = (
    Action(ActionKey.ATTACK, "Attack", attack, Scope.TURN, "A"),
    Action(ActionKey.POWER, "Cast a spell or use the buff", use_power, Scope.TURN, "P"),
    Action(StrippedAction.TICK, "Tick off a move or action", tick, Scope.TURN, "V"),
)
