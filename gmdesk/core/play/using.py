"""Using a special, a spell or an item at the table: which there are, and on whom."""

from typing import Any

from gmdesk.core.clock import ROUND
from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.engine.fight import Fight
from gmdesk.core.engine.specials import ACTION, ANY_RANGE, FOES, QUICK, SELF, TURN, ReadySpecial
from gmdesk.core.play.actions import ACTOR, ActionKey, PresetAction
from gmdesk.core.play.cast import CombatantT, FightT
from gmdesk.core.play.questions import Option
from gmdesk.core.play.stage import Stage
from gmdesk.core.records.base import Effect
from gmdesk.core.records.specials import EVERYONE
from gmdesk.core.rulebook.special_text import held_text
from gmdesk.core.text.wording import listed, numbered

SPECIAL = "special"  # the key of the answer that says which
_LOSES_THE_TURN = "loses the turn"


def usable_specials(who: Combatant) -> dict[str, ReadySpecial]:
    """Those that it can choose to use, each under a key. An item that is used up is left out."""
    found: dict[str, ReadySpecial] = {}
    for special in who.specials:
        is_used_up = special.held.is_charge and not who.uses_left(special)
        if special.event & (ACTION | QUICK) and not is_used_up:
            keys = numbered(f"{SPECIAL} {special.title}")
            found[next(key for key in keys if key not in found)] = special
    return found


def special_label(who: Combatant, special: ReadySpecial) -> str:
    """Its name, with its cost or what it has left."""
    if special.cost:
        return f"{special.title} ({special.cost})"
    if special.held.is_charge:
        return f"{special.title} x{who.uses_left(special)}"
    return (
        f"{special.title} {who.uses_left(special)}/{special.size}"
        if special.size
        else special.title
    )


def special_options(fight: Fight[Any], who: Combatant) -> list[Option]:
    return [
        Option(key, special_label(who, special), held_text(special.held, fight.terms))
        for key, special in usable_specials(who).items()
    ]


def special_buttons(fight: Fight[Any], who: Combatant) -> list[PresetAction]:
    specials = usable_specials(who)
    return [
        PresetAction(
            ActionKey.USE,
            {ACTOR: who.id, SPECIAL: option.value},
            option.label,
            option.detail,
            spent=not who.can_use(specials[option.value]),
        )
        for option in special_options(fight, who)
    ]


def ask_targets(
    stage: Stage[FightT, CombatantT], who: CombatantT, special: ReadySpecial
) -> list[CombatantT]:
    """Ask whom a special is used on, and warn of any rule that using it so would break."""
    targets = _targets(stage, who, special)
    stage.warn_if_unable(who)
    if who.uses_left(special) <= 0:
        stage.answers.warn(f"{who.name} has no use of {special.title} left.")
    elif who.can_pay(special.cost) and not who.can_use(special):
        stage.answers.warn(f"{special.title}: {held_text(special.held, stage.fight.terms)}")
    for target in targets:
        stage.check_range(who, target, special.reach)
        if special.is_hostile() and not special.blast:
            stage.warn_about_target(who, target)
    stage.check_blast(targets, special.blast)
    stage.label = f"{who.name}'s {special.title}"
    stage.answers.review()
    return targets


def _targets(
    stage: Stage[FightT, CombatantT], who: CombatantT, special: ReadySpecial
) -> list[CombatantT]:
    stage.aim(who, None if special.range == ANY_RANGE else special.range, special.blast)
    among = [each for each in stage.everyone if not each.is_slain()]
    if special.aim == SELF and (special.summoned or not special.held.is_charge):
        return [who]
    if special.targets == 1:
        usual = stage.proposed_foe(who) if special.is_hostile() else who
        if special.condition is not None and special.condition.guarded:
            usual = None  # no one guards themselves
        return [stage.target(f"{special.title} on whom?", among, usual)]
    is_for_all = special.targets == EVERYONE
    proposed = stage.fight.usual_targets(who, special, None) if stage.fight_record else []
    proposed = stage.in_one_blast(proposed, special.blast)
    if not proposed and special.aim != FOES:
        proposed = stage.party[: special.targets]
    prompt = (
        f"{special.title} on whom?"
        if is_for_all
        else f"{special.title}: up to {special.targets} targets"
    )
    return stage.targets(prompt, among, proposed or None, most=0 if is_for_all else special.targets)


def upcoming(fight: Fight[Any]) -> list[str]:
    """What will fire by itself at the end of this turn, and at the start of the next."""
    active, order = fight.active(), fight.turn_order
    if active is None:
        return []
    coming = [
        f"{active.name} may end {effect.name} with {fight.terms.save_text(effect.save)}"
        for effect in active.effects
        if effect.save is not None and active.standing
    ]
    for step in range(1, len(order) + 1):
        rounds_on, place = divmod(fight.turn + step, len(order))
        who, now = order[place], fight.clock + rounds_on * ROUND
        if not who.standing:
            continue
        still_to_act = {each.id for each in order[place + 1 :]}
        lasting = [
            effect
            for effect in who.effects
            if effect.ends is None or effect.ends > now or effect.owner in still_to_act
        ]
        events = _at_start_of_turn(fight, who, lasting)
        if events:
            coming.append(f"{who.name}: {listed(events)}")
        if _LOSES_THE_TURN not in events:
            break
    return coming


def _at_start_of_turn(fight: Fight[Any], who: Combatant, lasting: list[Effect]) -> list[str]:
    """What someone's next turn starts with, given the conditions that last until then."""
    effects = lasting + [rule.record for rule in who.passives()]
    events = [effect.name for effect in effects if effect.harm or (effect.healing and who.wounds)]
    for special in who.specials:
        is_ready = special.event == TURN and who.can_use(special)
        if is_ready and not fight.is_idle(special, fight.usual_targets(who, special, None)):
            events.append(special.title)
        elif special.recharge and not who.uses_left(special):
            events.append(f"{special.title} may come back")
    if any(effect.loses_turns for effect in effects):
        events.append(_LOSES_THE_TURN)
    return events
