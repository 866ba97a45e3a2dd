"""Running traps, poisons, falls, heat and cold."""

from functools import partial

from msgspec.structs import replace

from gmdesk.core.errors import UserError
from gmdesk.core.play.actions import (
    ACTOR,
    TARGET,
    TIME_LEFT,
    Action,
    ActionKey,
    PresetAction,
    Scope,
)
from gmdesk.core.play.questions import Option
from gmdesk.core.records.kinds import Kind
from gmdesk.games.tiny_quest.actions.keys import TinyAction
from gmdesk.games.tiny_quest.actions.stage import TinyStage, changeable_test
from gmdesk.games.tiny_quest.engine import totals
from gmdesk.games.tiny_quest.engine.fighter import Fighter
from gmdesk.games.tiny_quest.records import hazards
from gmdesk.games.tiny_quest.records.creatures import Exposure
from gmdesk.games.tiny_quest.records.hazards import Poison, Trap


def search(stage: TinyStage) -> None:
    trap: Trap = stage.trap("Search for which trap?")
    searchers = stage.able_or_party(f"Who searches for {trap.name}?")
    test, one_off = changeable_test(stage, totals.SEARCH), stage.answers.one_off()
    stage.label = f"Search for {trap.name}"
    found = [stage.fight.check(who, test, trap.search_dc, "Search", one_off) for who in searchers]
    stage.fight.tell(f"{trap.name} {'is found' if any(found) else 'goes unnoticed'}")


def disable(stage: TinyStage) -> None:
    trap: Trap = stage.trap("Disable which trap?")
    able = [who for who in stage.everyone if who.standing]
    who = stage.target(f"Who tries to disable {trap.name}?", able)
    stage.warn_if_down(who)
    test = changeable_test(stage, totals.DISABLE)
    if stage.fight.check(who, test, trap.disable_dc, "Disable", stage.answers.one_off()):
        stage.fight.tell(f"{trap.name} is disabled", who)
        stage.use_up_trap(trap.id)
    else:
        stage.follow_up = PresetAction(ActionKey.SPRING, {Kind.TRAP: trap.id, TARGET: who.id})


def spring(stage: TinyStage) -> None:
    trap: Trap = stage.trap("Spring which trap?")
    victims = stage.targets(f"{trap.name} springs on whom?")
    poison = _trap_poison(stage, trap)
    stage.label = f"Spring {trap.name}"
    stage.use_up_trap(trap.id)
    test = totals.REFLEX if trap.save_dc is None else changeable_test(stage, totals.REFLEX)
    has_a_roll = trap.save_dc is not None or trap.attack is not None or poison is not None
    one_off = stage.answers.one_off() if has_a_roll else 0
    for victim in victims:
        stage.fight.spring(trap, poison, victim, test, one_off)


def _trap_poison(stage: TinyStage, trap: Trap) -> Poison | None:
    if not trap.poison:
        return None
    poisons = stage.campaign.all(Poison)
    usual = trap.poison
    if stage.campaign.get(Poison, usual) is None:
        stage.answers.warn(f"{trap.name}'s own poison is no longer in the campaign.")
        usual = ""
    options = [*(Option(each.id, each.name) for each in poisons), Option("", "None")]
    return stage.campaign.get(
        Poison, stage.answers.pick(Kind.POISON, "Poison", "O", options, usual)
    )


def apply_poison(stage: TinyStage) -> None:
    poison: Poison = stage.subject(Kind.POISON, "Which poison?")
    victims = stage.targets(f"Who is exposed to {poison.name}?")
    test, one_off = changeable_test(stage, totals.FORTITUDE), stage.answers.one_off()
    stage.label = f"Apply {poison.name}"
    for victim in victims:
        stage.fight.poison(victim, poison, test, one_off)


def fall(stage: TinyStage) -> None:
    answers = stage.answers
    fallers = stage.targets("Who falls?")
    spikes = answers.toggle("spikes", "Onto spikes", "I")
    feet = answers.number("feet", "How many feet?", 1, 5_000, usual=range(10, 210, 10))
    test, one_off = changeable_test(stage, totals.REFLEX), answers.one_off()
    stage.label = f"A fall of {feet} ft"
    for who in fallers:
        saved = stage.fight.save(who, test, feet, "save against the fall", one_off)
        damage = answers.confirm_amount(
            f"Damage to {who.name}", hazards.fall_damage(feet, spikes, saved)
        )
        stage.fight.harm(who, damage, False, f"a fall of {feet} ft")


def expose(stage: TinyStage) -> None:
    exposed = stage.chosen_or_party("Who has no protection?", stage.heroes)
    name = stage.answers.choose("weather", "From what?", [Option(n, n) for n in ("Heat", "Cold")])
    for who in exposed:
        exposure = who.character.exposure or Exposure(name, stage.fight.clock)
        stage.edit(who, exposure=replace(exposure, name=name))
        stage.fight.tell(f"{who.name} is exposed to extreme {name.lower()}", None, who)


def shelter(stage: TinyStage) -> None:
    exposed = [who for who in stage.heroes if who.character.exposure]
    if not exposed:
        raise UserError("No one is exposed to heat or cold.")
    for who in stage.targets("Who finds shelter?", exposed, default=exposed):
        if hazards.is_save_due(who.character.exposure, stage.fight.clock):
            stage.answers.warn(f"The save that {who.name} has yet to roll is skipped.")
        stage.edit(who, exposure=None)
        stage.fight.tell(f"{who.name} finds shelter", None, who)


def endure(is_rolled: bool, stage: TinyStage) -> None:
    """Roll or waive the save against heat or cold: for the PC named, or all who owe one."""
    fight = stage.fight
    owing = _owing_a_save(stage)
    chosen = [stage.hero()] if ACTOR in stage.answers.given else owing
    if not owing or any(who not in owing for who in chosen):
        raise UserError("No save against heat or cold is waiting.")
    one_off = stage.answers.one_off() if is_rolled else 0
    for who in chosen:
        exposure = who.character.exposure
        assert exposure is not None
        title, dc = (
            f"save against the {exposure.name.lower()}",
            hazards.EXPOSURE_DC + exposure.saves,
        )
        if not is_rolled:
            fight.tell(f"{who.name}'s {title} is waived", None, who)
        elif not fight.check(who, totals.FORTITUDE, dc, title, one_off):
            fight.harm(who, 1, False, exposure.name.lower())
        stage.edit(who, exposure=hazards.after_save(exposure, fight.clock, is_rolled))
    stage.keep_memo()
    has_dropped = any(who.dropped for who in chosen)
    if stage.memo.get(TIME_LEFT) and not (has_dropped or _owing_a_save(stage)):
        stage.follow_up = PresetAction(ActionKey.GO_ON)


def _owing_a_save(stage: TinyStage) -> list[Fighter]:
    return [who for who in stage.heroes if hazards.is_save_due(who.exposure(), stage.fight.clock)]


ACTIONS = (
    Action(ActionKey.SPRING, "Spring a trap", spring, Scope.ENTRY, "T", Kind.TRAP),
    Action(TinyAction.SEARCH, "Search for a trap", search, Scope.ENTRY, subject=Kind.TRAP),
    Action(TinyAction.DISABLE, "Disable a trap", disable, Scope.ENTRY, subject=Kind.TRAP),
    Action(ActionKey.POISON, "Apply a poison", apply_poison, Scope.ENTRY, "O", Kind.POISON),
    Action(TinyAction.FALL, "Fall from a height", fall, Scope.PARTY),
    Action(TinyAction.EXPOSE, "Extreme heat or cold", expose, Scope.PARTY),
    Action(TinyAction.SHELTER, "Find shelter", shelter, Scope.PARTY),
    Action(TinyAction.ENDURE, "Save against heat or cold", partial(endure, True), Scope.HIDDEN),
    Action(
        TinyAction.WAIVE_SAVE,
        "Skip a save against heat or cold",
        partial(endure, False),
        Scope.HIDDEN,
    ),
)
