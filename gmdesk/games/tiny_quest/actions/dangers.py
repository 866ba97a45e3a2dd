"""Running traps, poisons, falls, heat and cold."""

from msgspec.structs import replace

from gmdesk.core import clock
from gmdesk.core.actions import Action, Offer, Scope
from gmdesk.core.errors import UserError
from gmdesk.core.questions import Option
from gmdesk.core.records import Effect, Kind
from gmdesk.games.tiny_quest import hazards, totals
from gmdesk.games.tiny_quest.actions.stage import TinyStage, changeable_test
from gmdesk.games.tiny_quest.creatures import Exposure
from gmdesk.games.tiny_quest.fighter import Fighter
from gmdesk.games.tiny_quest.hazards import Poison, Trap

KNOCKOUT = "knockout"


def search(stage: TinyStage) -> None:
    trap: Trap = stage.trap("Search for which trap?")
    searchers = stage.chosen_or_party(f"Who searches for {trap.name}?")
    test, one_off = changeable_test(stage, totals.SEARCH), stage.ask.one_off()
    stage.label = f"Search for {trap.name}"
    found = [stage.fight.check(who, test, trap.search_dc, "Search", one_off) for who in searchers]
    stage.fight.tell(f"{trap.name} {'is found' if any(found) else 'goes unnoticed'}")


def disable(stage: TinyStage) -> None:
    trap: Trap = stage.trap("Disable which trap?")
    who = stage.target(f"Who tries to disable {trap.name}?")
    test = changeable_test(stage, totals.DISABLE)
    if stage.fight.check(who, test, trap.disable_dc, "Disable", stage.ask.one_off()):
        stage.fight.tell(f"{trap.name} is disabled", who)
        stage.use_up_trap(trap.id)
    else:
        stage.follow_up = Offer("spring", {Kind.TRAP: trap.id, "target": who.id})


def spring(stage: TinyStage) -> None:
    trap: Trap = stage.trap("Spring which trap?")
    victims = stage.targets(f"{trap.name} springs on whom?")
    poison = _trap_poison(stage, trap)
    stage.label = f"Spring {trap.name}"
    stage.use_up_trap(trap.id)
    for victim in victims:
        if _catches(stage, trap, victim) and poison is not None and not victim.dead:
            _poison(stage, poison, victim, totals.FORTITUDE, 0)


def _trap_poison(stage: TinyStage, trap: Trap) -> Poison | None:
    if not trap.poison:
        return None
    poisons = stage.library.all(Poison)
    usual = trap.poison
    if stage.library.get(Poison, usual) is None:
        stage.ask.warn(f"{trap.name}'s own poison is no longer in the campaign.")
        usual = hazards.USUAL_POISON
    options = [Option(each.id, each.name) for each in poisons]
    return stage.library.get(Poison, stage.ask.pick(Kind.POISON, "Poison", "O", options, usual))


def _catches(stage: TinyStage, trap: Trap, victim: Fighter) -> bool:
    """Make the trap's rolls and deal its damage. True if any poison on it gets through."""
    fight, one_off = stage.fight, stage.ask.one_off()
    damage, saved = trap.damage, False
    if trap.save_dc is not None:
        test = changeable_test(stage, totals.REFLEX)
        saved = fight.check(victim, test, trap.save_dc, f"save against {trap.name}", one_off)
        if saved and not trap.half_on_save:
            return False
        damage //= 1 + saved
    if trap.attack is None:
        if trap.damage:
            taken = stage.ask.settle(f"Damage to {victim.name}", damage)
            fight.harm(victim, taken, False, trap.name)
        else:
            fight.tell(
                f"{trap.name} {'misses' if saved else 'catches'} {victim.name}", None, victim
            )
        return not saved
    headline = f"{trap.name} attacks {victim.name}"
    parts = (("trap", trap.attack), ("one-off", one_off))
    stage.ask.explain(headline, parts, f"AC {victim.armor_class()}")
    stage.ask.is_attacking = True
    hit = fight.blow(None, victim, trap.attack + one_off, damage, headline)
    stage.ask.is_attacking = False
    return hit


def apply_poison(stage: TinyStage) -> None:
    poison: Poison = stage.subject(Kind.POISON, "Which poison?")
    victims = stage.targets(f"Who is exposed to {poison.name}?")
    test, one_off = changeable_test(stage, totals.FORTITUDE), stage.ask.one_off()
    stage.label = f"Apply {poison.name}"
    for victim in victims:
        _poison(stage, poison, victim, test, one_off)


def _poison(
    stage: TinyStage, poison: Poison, victim: Fighter, test: tuple[str, str], one_off: int
) -> None:
    fight = stage.fight
    if fight.check(victim, test, poison.dc, f"save against {poison.name}", one_off):
        return
    news = f"{victim.name} is poisoned"
    outcome = poison.outcome if victim.is_hero else poison.outcome_with("-1 to hit")
    fight.tell(f"{news} by {poison.name}: {outcome}", None, victim, news)
    for _ in range(0 if not poison.ability else poison.loss if victim.is_hero else 1):
        _drain(stage, poison, victim)
    if poison.knockout_minutes:
        ends = fight.clock + poison.knockout_minutes * clock.MINUTE
        fight.renew_effect(
            victim, Effect(name="Knocked out", key=KNOCKOUT, ends=ends, helpless=True)
        )
    if poison.damage:
        fight.harm(victim, poison.damage, False, poison.name)


def _drain(stage: TinyStage, poison: Poison, victim: Fighter) -> None:
    """One point of an ability. Each dawn gives one back, so each point waits its turn."""
    earlier = [each.ends or 0 for each in victim.effects if each.key == poison.ability]
    effect = Effect(
        name=f"Poison -1 {poison.ability}" if victim.is_hero else "Poisoned",
        key=poison.ability,
        ends=clock.next_dawn(max([stage.fight.clock, *earlier])),
        to_hit=0 if victim.is_hero else -1,
    )
    stage.fight.add_effect(victim, effect)
    stage.edit(victim)


def fall(stage: TinyStage) -> None:
    ask = stage.ask
    fallers = stage.targets("Who falls?")
    spikes = ask.toggle("spikes", "Onto spikes", "I")
    feet = ask.number("feet", "How many feet?", 1, 5_000)
    test, one_off = changeable_test(stage, totals.REFLEX), ask.one_off()
    stage.label = f"A fall of {feet} ft"
    for who in fallers:
        saved = stage.fight.check(who, test, feet, "save against the fall", one_off)
        damage = ask.settle(f"Damage to {who.name}", hazards.fall_damage(feet, spikes, saved))
        stage.fight.harm(who, damage, False, f"a fall of {feet} ft")


def expose(stage: TinyStage) -> None:
    exposed = stage.chosen_or_party("Who has no protection?", stage.heroes)
    name = stage.ask.choose("weather", "From what?", [Option(n, n) for n in ("Heat", "Cold")])
    for who in exposed:
        exposure = who.sheet.exposure or Exposure(name, stage.fight.clock)
        stage.edit(who, exposure=replace(exposure, name=name))
        stage.fight.tell(f"{who.name} is exposed to extreme {name.lower()}", None, who)


def shelter(stage: TinyStage) -> None:
    exposed = [who for who in stage.heroes if who.sheet.exposure]
    if not exposed:
        raise UserError("No one is exposed to heat or cold.")
    for who in stage.targets("Who finds shelter?", exposed, default=exposed):
        if hazards.exposure_saves_due(who.sheet.exposure, stage.fight.clock):
            stage.ask.warn(f"The saves that {who.name} still owes are let go.")
        stage.edit(who, exposure=None)
        stage.fight.tell(f"{who.name} finds shelter", None, who)


def endure(stage: TinyStage) -> None:
    """Every save that has fallen due. Those after a drop are let go."""
    who, fight = stage.hero(), stage.fight
    exposure: Exposure | None = who.sheet.exposure
    due = hazards.exposure_saves_due(exposure, fight.clock)
    if exposure is None or not due:
        raise UserError(f"{who.name} owes no save against heat or cold.")
    weather, one_off = exposure.name.lower(), stage.ask.one_off()
    for made in range(exposure.saves, exposure.saves + due):
        dc = hazards.EXPOSURE_DC + made
        if not fight.check(who, totals.FORTITUDE, dc, f"save against the {weather}", one_off):
            fight.harm(who, 1, False, weather)
        if who.dropped or who.dead:
            break
    stage.edit(who, exposure=replace(exposure, saves=exposure.saves + due))


ACTIONS = (
    Action("spring", "Spring a trap", spring, Scope.ENTRY, "T", Kind.TRAP),
    Action("search", "Search for a trap", search, Scope.ENTRY, subject=Kind.TRAP),
    Action("disable", "Disable a trap", disable, Scope.ENTRY, subject=Kind.TRAP),
    Action("poison", "Apply a poison", apply_poison, Scope.ENTRY, "O", Kind.POISON),
    Action("fall", "Fall", fall, Scope.PARTY),
    Action("expose", "Extreme heat or cold", expose, Scope.PARTY),
    Action("shelter", "Find shelter", shelter, Scope.PARTY),
    Action("endure", "Save against heat or cold", endure, Scope.HIDDEN),
)
