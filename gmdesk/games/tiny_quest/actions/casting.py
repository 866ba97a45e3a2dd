"""Using a power or a scroll, and countering or dispelling one."""

from collections import Counter

import msgspec

from gmdesk.core.engine.effects import effect_text
from gmdesk.core.engine.specials import ACTION, ReadySpecial
from gmdesk.core.errors import UserError
from gmdesk.core.play.actions import ACTOR, Action, ActionKey, PresetAction, Scope
from gmdesk.core.play.questions import Option
from gmdesk.core.play.using import ask_targets, special_options, usable_specials
from gmdesk.core.records.fields import checked
from gmdesk.core.text.wording import numbered
from gmdesk.games.tiny_quest.actions.attacks import strike, take_action
from gmdesk.games.tiny_quest.actions.equipment import INVENTORY
from gmdesk.games.tiny_quest.actions.keys import TinyAction
from gmdesk.games.tiny_quest.actions.stage import TinyStage
from gmdesk.games.tiny_quest.engine import totals
from gmdesk.games.tiny_quest.engine.fighter import SECOND_ATTACK, Fighter
from gmdesk.games.tiny_quest.records.equipment import Item
from gmdesk.games.tiny_quest.records.powers import (
    CHARM,
    COUNTER,
    POWERS,
    Counterable,
    Power,
    uses_left,
)

SCROLL = "scroll "
JUST_USED = "just used"


def scrolls(who: Fighter) -> list[Item]:
    carried = who.character.carried if who.is_hero else ()
    return [item for item in carried if item.type == "scroll" and item.of in POWERS]


def known_powers(who: Fighter) -> dict[str, tuple[Power, int]]:
    """Each power and its uses left, under its letter, or for a second of a letter "A2"."""
    sheet, known = who.saved(), {}
    left = uses_left(sheet.powers, sheet.spent, sheet.spent_on)
    for power, uses in sorted(
        zip(sheet.powers, left, strict=True), key=lambda pair: pair[0].letter
    ):
        keys = (key.replace(" ", "") for key in numbered(power.letter))
        known[next(key for key in keys if key not in known)] = power, uses
    return known


def power_options(who: Fighter) -> list[Option]:
    known = [
        Option(key, f"{power.title} {left}/{power.uses}", POWERS[power.letter].summary)
        for key, (power, left) in known_powers(who).items()
    ]
    copies = Counter(item.of for item in scrolls(who) for _ in range(item.quantity))
    titles = {item.of: item.title for item in reversed(scrolls(who))}
    return known + [
        Option(SCROLL + of, titles[of] + (f" x{count}" if count > 1 else ""), POWERS[of].summary)
        for of, count in copies.items()
    ]


def is_ready(who: Fighter, option: str) -> bool:
    return option.startswith(SCROLL) or known_powers(who)[option][1] > 0


def use_power(stage: TinyStage) -> None:
    user = stage.actor("Who uses a power?")
    specials = usable_specials(user)
    options = power_options(user) + special_options(stage.fight, user)
    if not options:
        raise UserError(f"{user.name} has no power, item or special to use.")
    ready = (each.value for each in options if each.value in specials or is_ready(user, each.value))
    usable = next(ready, options[0].value)
    chosen = stage.answers.choose("power", f"Which of {user.name}'s powers?", options, usable)
    if chosen in specials:
        use_special(stage, user, specials[chosen])
        return
    power = (
        _read_scroll(stage, user, chosen)
        if chosen.startswith(SCROLL)
        else _spend(stage, user, chosen)
    )
    if power.letter == COUNTER:
        _counter(stage, user, power)
        return
    if user.ticks.get(SECOND_ATTACK):
        stage.answers.warn("A power cannot be one of two attacks.")
    else:
        take_action(stage, user)
    _use_on_target(stage, user, power)


def use_special(stage: TinyStage, user: Fighter, special: ReadySpecial) -> None:
    targets = ask_targets(stage, user, special)
    if special.event == ACTION:
        take_action(stage, user)
    extras = (("one-off", stage.answers.one_off()),) if special.needs_roll else ()
    stage.fight.use(user, special, targets, extras)


def _read_scroll(stage: TinyStage, user: Fighter, chosen: str) -> Power:
    character = user.saved()
    items = INVENTORY.items(character).items()
    place, scroll = next(
        (at, item) for at, item in items if item.type == "scroll" and SCROLL + item.of == chosen
    )
    user.load(INVENTORY.without(character, place, 1))
    stage.fight.tell(f"{user.name} reads a scroll", user)
    return checked({"letter": scroll.of}, Power)


def _spend(stage: TinyStage, user: Fighter, chosen: str) -> Power:
    known = known_powers(user)
    power, left = known[chosen]
    if not left:
        stage.answers.warn(f"{user.name} has no use of Power {power.letter} left today.")
        return power
    user.spend(power.letter)
    if any(key not in POWERS for key in known):
        used = [
            each.title for each, its_left in known.values() for _ in range(each.uses - its_left)
        ]
        stage.edit(user, spent_on=(*used, power.title))
    return power


def _use_on_target(stage: TinyStage, user: Fighter, power: Power) -> None:
    rule, letter = POWERS[power.letter], power.letter
    stage.aim(user, None if rule.ranged or rule.dc else 1)
    if rule.dc and letter != CHARM:
        living = [who for who in stage.everyone if not who.is_slain()]
        target = stage.target(f"{power.title} on whom?", living, default=user)
    else:
        target = stage.foe(user)
    _remember(stage, f"{user.name}'s {power.title}", target)
    if rule.dc:
        stage.warn_if_unable(user)
        if rule.heals and not target.wounds:
            stage.answers.warn(f"{target.name} is not hurt.")
        stage.fight.cast(user, letter, target, stage.answers.one_off(), power.title)
        return
    owed = target.survival_checks
    attack = totals.power_attack(user.creature, letter, stage.rules, power.title)
    strike(stage, user, target, attack, one_of_two=False)
    if target.survival_checks > owed and (foe := stage.fight.counterer(user)):
        # A counter would take the drop back, so it comes before the survival check.
        stage.follow_up = PresetAction(
            ActionKey.POWER, {ACTOR: foe.id, "power": COUNTER, "against": JUST_USED}
        )


def _remember(stage: TinyStage, name: str, target: Fighter) -> None:
    """Leave a power open to a counter by the next action."""
    stage.memo = {JUST_USED: msgspec.json.encode(stage.fight.before_power(name, target)).decode()}


def _counter(stage: TinyStage, user: Fighter, power: Power) -> None:
    fight = stage.fight
    memo = stage.campaign.play_state.memo.get(JUST_USED)
    used = msgspec.json.decode(memo, type=Counterable) if memo else None
    victim = stage.find(used.target) if used else None
    lasting = {
        f"{who.id} {condition.rule.key}": (who, condition)
        for who in stage.everyone
        for condition in who.conditions
        if condition.rule.key in POWERS
    }
    options = [Option(JUST_USED, f"Counter {used.name}")] if used and victim else []
    options += [
        Option(
            key,
            f"Dispel {each.saved().name} on {who.name}",
            effect_text(each.saved(), fight.terms, fight.clock),
        )
        for key, (who, each) in lasting.items()
    ]
    options.append(Option("other", "Something else", "Only the roll is made"))
    chosen = stage.answers.choose("against", "Counter or dispel what?", options)
    touched = victim if chosen == JUST_USED else lasting[chosen][0] if chosen in lasting else user
    assert touched is not None
    _remember(stage, f"{user.name}'s {power.title}", touched)
    stage.warn_if_unable(user)
    if used and chosen == JUST_USED:
        stage.answers.step = f"counter {used.name}"
        has_worked = fight.counter(user, used, touched, stage.answers.one_off())
    else:
        has_worked = fight.cast(user, COUNTER, user, stage.answers.one_off(), power.title)
    if has_worked and chosen in lasting:
        fight.end_condition(*lasting[chosen])
    if not has_worked:
        stage.keep_memo()  # someone else may still counter it
        if touched.survival_checks:
            stage.follow_up = PresetAction(TinyAction.SURVIVE, {ACTOR: touched.id})


ACTIONS = (
    Action(
        ActionKey.POWER,
        "Use a power, an item or a special",
        use_power,
        Scope.TURN,
        "P",
        short_label="Power or item",
    ),
)
