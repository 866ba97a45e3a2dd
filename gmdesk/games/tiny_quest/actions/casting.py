"""Using a power or a scroll, and countering or dispelling one."""

from collections import Counter

import msgspec

from gmdesk.core.actions import Action, Scope
from gmdesk.core.effects import effect_text
from gmdesk.core.errors import UserError
from gmdesk.core.questions import Option
from gmdesk.core.records import Data, Effect
from gmdesk.games.tiny_quest.actions.attacks import strike
from gmdesk.games.tiny_quest.actions.stage import TinyStage
from gmdesk.games.tiny_quest.fighter import Fighter
from gmdesk.games.tiny_quest.gear import Item
from gmdesk.games.tiny_quest.powers import CHARM, COUNTER, POWERS, daily_uses, power_name

SCROLL = "scroll "
_JUST_USED = "just used"


class Counterable(Data, frozen=True):
    """The power just used, and its target as it was before."""

    name: str
    target: str
    wounds: int
    effects: tuple[Effect, ...]
    survival_checks: int


def scrolls(who: Fighter) -> list[Item]:
    carried = who.sheet.carried if who.is_hero else ()
    return [item for item in carried if item.type == "scroll" and item.of in POWERS]


def power_options(who: Fighter) -> list[Option]:
    powers = who.sheet.powers
    uses = daily_uses(powers)
    known = [
        Option(
            letter,
            f"{power_name(powers, letter)} {who.ready.count(letter)}/{uses.count(letter)}",
            POWERS[letter].summary,
        )
        for letter in dict.fromkeys(uses)
    ]
    copies = Counter(item.of for item in scrolls(who))
    titles = {item.of: item.title for item in reversed(scrolls(who))}
    return known + [
        Option(SCROLL + of, titles[of] + f" x{count}" * (count > 1), POWERS[of].summary)
        for of, count in copies.items()
    ]


def is_ready(who: Fighter, option: str) -> bool:
    return option.startswith(SCROLL) or option in who.ready


def use_power(stage: TinyStage) -> None:
    user = stage.actor("Who uses a power?")
    options = power_options(user)
    if not options:
        raise UserError(f"{user.name} has no powers or scrolls.")
    usable = next((each.value for each in options if is_ready(user, each.value)), options[0].value)
    chosen = stage.ask.choose("power", f"Which of {user.name}'s powers?", options, usable)
    letter = chosen.removeprefix(SCROLL)
    if chosen != letter:
        carried = list(user.sheet.carried)
        carried.remove(next(item for item in scrolls(user) if item.of == letter))
        stage.edit(user, carried=tuple(carried))
        stage.fight.tell(f"{user.name} reads a scroll", user)
    elif letter in user.ready:
        user.spend(letter)
    else:
        stage.ask.warn(f"{user.name} has no use of Power {letter} left today.")
    if user.second_attack and letter != COUNTER:
        stage.ask.warn("A power cannot be one of two attacks.")
    if letter == COUNTER:
        _counter(stage, user)
    else:
        _use_on_target(stage, user, letter)


def _use_on_target(stage: TinyStage, user: Fighter, letter: str) -> None:
    rule = POWERS[letter]
    name = power_name(user.sheet.powers, letter)
    stage.aim(user, None if rule.ranged or rule.dc else 1)
    if rule.dc and letter != CHARM:
        target = stage.target(f"{name} on whom?", default=user)
    else:
        target = stage.foe(user)
    stage.memo = _memo(f"{user.name}'s {name}", target)
    if rule.dc:
        stage.warn_if_down(user)
        if rule.heals and not target.wounds:
            stage.ask.warn(f"{target.name} is not hurt.")
        stage.fight.cast(user, letter, target, stage.ask.one_off())
    else:
        strike(stage, user, target, user.power_attack(letter), one_of_two=False)


def _memo(name: str, target: Fighter) -> dict[str, object]:
    before = Counterable(name, target.id, target.wounds, target.effects, target.survival_checks)
    return {_JUST_USED: msgspec.json.encode(before).decode()}


def _counter(stage: TinyStage, user: Fighter) -> None:
    fight = stage.fight
    memo = stage.library.present.memo.get(_JUST_USED)
    used = msgspec.json.decode(memo, type=Counterable) if memo else None
    victim = stage.find(used.target) if used else None
    lasting = {
        f"{who.id} {effect.key}": (who, effect)
        for who in stage.everyone
        for effect in who.effects
        if effect.key in POWERS
    }
    options = [Option(_JUST_USED, f"Counter {used.name}")] if used and victim else []
    options += [
        Option(key, f"Dispel {effect.name} on {who.name}", effect_text(effect, fight.clock))
        for key, (who, effect) in lasting.items()
    ]
    options.append(Option("other", "Something else", "Only the roll is made"))
    chosen = stage.ask.choose("against", "Counter or dispel what?", options)
    touched = victim if chosen == _JUST_USED else lasting[chosen][0] if chosen in lasting else user
    assert touched is not None
    stage.memo = _memo(f"{user.name}'s {power_name(user.sheet.powers, COUNTER)}", touched)
    stage.warn_if_down(user)
    if not fight.cast(user, COUNTER, user, stage.ask.one_off()):
        stage.memo = stage.library.present.memo  # someone else may still counter it
        return
    if chosen in lasting:
        fight.end_effect(*lasting[chosen])
    elif used and chosen == _JUST_USED:
        fight.take_back(touched, used.wounds, used.effects, used.survival_checks)
        fight.tell(f"{used.name} is countered", user, touched, "A power is countered")


ACTIONS = (Action("power", "Use a power or scroll", use_power, Scope.TURN, "P"),)
