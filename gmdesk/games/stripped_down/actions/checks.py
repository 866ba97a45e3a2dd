"""Rank checks, group saves, traps and poisons."""

from collections.abc import Sequence

from gmdesk.core.actions import Action, Scope
from gmdesk.core.dice_text import read_dice
from gmdesk.core.markup import with_plain_links
from gmdesk.core.records import Kind
from gmdesk.games.stripped_down.actions.stage import STAT_OPTIONS, StrippedStage
from gmdesk.games.stripped_down.fighter import Fighter
from gmdesk.games.stripped_down.hazards import Hazard


def check(stage: StrippedStage) -> None:
    rollers = stage.able_or_party("Who rolls?")
    stat = stage.ask.choose("stat", "Which stat?", STAT_OPTIONS)
    one_off = stage.ask.one_off()
    title = stage.label = f"{stat} check"
    for who in rollers:
        stage.fight.check(who, stat, title, one_off)


def group_save(stage: StrippedStage) -> None:
    ask = stage.ask
    rollers = stage.chosen_or_party("Who saves?")
    stat = ask.pick("stat", "Stat", "S", STAT_OPTIONS, "Dexterity")
    halves = ask.toggle("half", "Half damage on a pass", "Z", True)
    typed = ask.text("save", "Damage, if any (! ignores shields)", "2d6", default="0")
    damage, one_off = read_dice(typed.removesuffix("!")), ask.one_off()
    title = stage.label = f"{stat} save"
    passes = [stage.fight.save(who, stat, title, one_off) for who in rollers]
    amount = max(0, damage.roll(ask, "Damage"))
    for who, passed in zip(rollers, passes, strict=True):
        if taken := amount // 2 * halves if passed else amount:
            stage.fight.harm(who, taken, typed.endswith("!"), "")


def spring(stage: StrippedStage) -> None:
    trap = stage.trap("Spring which trap?")
    _threaten(stage, trap, stage.targets(f"{trap.name} springs on whom?"))
    stage.use_up_trap(trap.id)


def apply_poison(stage: StrippedStage) -> None:
    poison = stage.subject(Kind.POISON, "Which poison?")
    _threaten(stage, poison, stage.targets(f"Who is exposed to {poison.name}?"))


def _threaten(stage: StrippedStage, hazard: Hazard, victims: Sequence[Fighter]) -> None:
    stat = stage.ask.pick("stat", "Stat", "S", STAT_OPTIONS, hazard.stat)
    one_off, stage.label = stage.ask.one_off(), hazard.name
    for victim in victims:
        if stage.fight.threaten(hazard, victim, stat, one_off) and hazard.notes:
            stage.ask.warn(with_plain_links(hazard.notes))


ACTIONS = (
    Action("check", "Roll a check", check, Scope.PARTY, "Shift+K"),
    Action("save", "Everyone saves", group_save, Scope.PARTY, "K"),
    Action("spring", "Spring a trap", spring, Scope.ENTRY, "T", Kind.TRAP),
    Action("poison", "Apply a poison", apply_poison, Scope.ENTRY, "O", Kind.POISON),
)
