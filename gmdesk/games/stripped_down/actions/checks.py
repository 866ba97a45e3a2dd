"""Rank checks and group saves."""

from gmdesk.core.engine.dice_text import read_dice
from gmdesk.core.play.actions import Action, ActionKey, PresetAction, Scope
from gmdesk.core.text.rolls import TextCheck
from gmdesk.games.stripped_down.actions.stage import STAT_OPTIONS, StrippedStage


def check(stage: StrippedStage) -> None:
    rollers = stage.able_or_party("Who rolls?")
    stat = stage.answers.choose("stat", "Which stat?", STAT_OPTIONS)
    one_off = stage.answers.one_off()
    title = stage.label = f"{stat} check"
    for who in rollers:
        stage.fight.check(who, stat, title, one_off)


def group_save(stage: StrippedStage) -> None:
    answers = stage.answers
    rollers = stage.chosen_or_party("Who saves?")
    stat = answers.pick("stat", "Stat", "S", STAT_OPTIONS, "Dexterity")
    halves = answers.toggle("half", "Half damage on a pass", "Z", True)
    example = "7, 2d6, or 7! to ignore shields"
    typed = answers.text("save", "Damage on a failure, if any", example, "0", numbers=range(30))
    damage, one_off = read_dice(typed.removesuffix("!")), answers.one_off()
    title = stage.label = f"{stat} save"
    passes = [stage.fight.save(who, stat, title, one_off) for who in rollers]
    amount = max(0, damage.roll(answers, "Damage"))
    for who, passed in zip(rollers, passes, strict=True):
        if taken := amount // 2 * halves if passed else amount:
            stage.fight.harm(who, taken, typed.endswith("!"), "")


def preset_for(written: TextCheck) -> PresetAction | None:
    """The check or save for words such as "Dexterity check"."""
    stats = [option.value for option in STAT_OPTIONS if option.value.lower() in written.words]
    action = ActionKey.SAVE if "save" in written.words else ActionKey.CHECK
    return PresetAction(action, {"stat": stats[0]}) if stats else None


ACTIONS = (
    Action(ActionKey.CHECK, "Roll a check", check, Scope.PARTY, "Shift+K"),
    Action(ActionKey.SAVE, "Everyone saves", group_save, Scope.PARTY, "K"),
)
