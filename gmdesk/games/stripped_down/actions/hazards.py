"""Running traps and poisons."""

from collections.abc import Sequence

from gmdesk.core.play.actions import Action, ActionKey, Scope
from gmdesk.core.records.kinds import Kind
from gmdesk.core.text.markup import with_plain_links
from gmdesk.games.stripped_down.actions.stage import STAT_OPTIONS, StrippedStage
from gmdesk.games.stripped_down.engine.fighter import Fighter
from gmdesk.games.stripped_down.records.hazards import Hazard


def spring(stage: StrippedStage) -> None:
    trap = stage.trap("Spring which trap?")
    _threaten(stage, trap, stage.targets(f"{trap.name} springs on whom?"))
    stage.use_up_trap(trap.id)


def apply_poison(stage: StrippedStage) -> None:
    poison = stage.subject(Kind.POISON, "Which poison?")
    _threaten(stage, poison, stage.targets(f"Who is exposed to {poison.name}?"))


def _threaten(stage: StrippedStage, hazard: Hazard, victims: Sequence[Fighter]) -> None:
    stat = stage.answers.pick("stat", "Stat", "S", STAT_OPTIONS, hazard.stat)
    one_off, stage.label = stage.answers.one_off(), hazard.name
    for victim in victims:
        stage.fight.threaten(hazard, victim, stat, one_off)
    if hazard.notes and not all(roll.passed for roll in stage.answers.rolls if roll.needs):
        stage.answers.warn(with_plain_links(hazard.notes))


ACTIONS = (
    Action(ActionKey.SPRING, "Spring a trap", spring, Scope.ENTRY, "T", Kind.TRAP),
    Action(ActionKey.POISON, "Apply a poison", apply_poison, Scope.ENTRY, "O", Kind.POISON),
)
