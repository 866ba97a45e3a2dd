"""Checks and saves, for one creature or many."""

import re

from gmdesk.core.errors import UserError
from gmdesk.core.play.actions import Action, ActionKey, PresetAction, Scope
from gmdesk.core.play.questions import Option
from gmdesk.core.text.rolls import TextCheck
from gmdesk.games.tiny_quest.actions.stage import (
    ABILITY_OPTIONS,
    SKILL_OPTIONS,
    TinyStage,
    changeable_test,
)
from gmdesk.games.tiny_quest.engine import totals

_SAVE = re.compile(r"(?:dc ?)?(\d{1,3})(?:[ ,]+(\d{1,2})(?: ?(?:damage|dmg))?)?", re.I)
_USUAL_DCS = range(1, 31)
_DAMAGES = [Option(str(amount), f"{amount or 'No'} damage") for amount in range(7)]
_SCALE = ", ".join(f"{name.lower()} {dc}" for name, dc in totals.DC_SCALE.items())


def check(stage: TinyStage) -> None:
    answers = stage.answers
    rollers = stage.able_or_party("Who rolls?")
    skill = answers.choose("skill", "Which skill?", SKILL_OPTIONS)
    ability = answers.choose("ability", f"{skill} with which ability?", ABILITY_OPTIONS)
    dc = answers.number("dc", f"DC ({_SCALE})", 0, 199, totals.DC_SCALE["Moderate"], _USUAL_DCS)
    one_off = answers.one_off()
    title = stage.label = f"{skill} + {ability} check"
    for who in rollers:
        stage.fight.check(who, (skill, ability), dc, title, one_off)


def group_save(stage: TinyStage) -> None:
    answers = stage.answers
    rollers = stage.chosen_or_party("Who saves?")
    test = changeable_test(stage, totals.REFLEX)
    halves = answers.toggle("half", "Half damage on a pass", "Z", True)
    picked = answers.pick("damage", "Damage on a failure", "", _DAMAGES, "0")
    example = "15, or 15 2 for 2 damage on a failure"
    typed = answers.text("save", "DC, then any damage", example, "15", numbers=_USUAL_DCS)
    found = _SAVE.fullmatch(typed)
    if not found:
        raise UserError(f"“{typed}” is not a DC and damage; try 15, or 15 2.")
    dc, damage, one_off = int(found[1]), int(found[2] or picked), answers.one_off()
    title = stage.label = f"{test[0]} + {test[1]} save"
    passes = [stage.fight.save(who, test, dc, title, one_off) for who in rollers]
    for who, passed in zip(rollers, passes, strict=True):
        taken = damage // 2 * halves if passed else damage
        if taken:
            stage.fight.harm(who, answers.confirm_amount(f"Damage to {who.name}", taken), False, "")


def preset_for(written: TextCheck) -> PresetAction | None:
    """The check or save for words such as "Physical + DEX, DC 15"."""
    answers = {
        key: option.value
        for key, options in (("skill", SKILL_OPTIONS), ("ability", ABILITY_OPTIONS))
        for option in options
        if option.value.lower() in written.words
    }
    if not answers:
        return None
    if "save" in written.words:
        return PresetAction(ActionKey.SAVE, answers | ({"save": written.dc} if written.dc else {}))
    return PresetAction(ActionKey.CHECK, answers | ({"dc": written.dc} if written.dc else {}))


ACTIONS = (
    Action(ActionKey.CHECK, "Roll a check", check, Scope.PARTY, "Shift+K"),
    Action(ActionKey.SAVE, "Everyone saves", group_save, Scope.PARTY, "K"),
)
