"""What the Combat pane shows of a fighter: its row and its buttons."""

from gmdesk.core.blocks import Gauge, Stat
from gmdesk.core.engine.dice import Parts
from gmdesk.core.engine.dice_text import parts_text, total_of
from gmdesk.core.play.vitals import Vitals
from gmdesk.core.rulebook.options import Rules
from gmdesk.games.stripped_down.engine import totals
from gmdesk.games.stripped_down.engine.fighter import Fighter
from gmdesk.games.stripped_down.records.creatures import Build


def heart_gauge(build: Build, _rules: Rules) -> Gauge:
    full = totals.hearts(build)
    left = max(0, full - build.wounds)
    return Gauge("heart", full, left, "Hearts", f"{left}/{full}")


def shield_gauge(build: Build) -> Gauge:
    """The shields that a hit meets now, after wear and with any conditions."""
    full = totals.full_shields(build)
    now = max(0, totals.shields(build) + total_of(totals.modifiers(build, "defense")))
    text = f"{now}/{full}" if now <= full else f"{now}, usually {full}"
    return Gauge("shield", max(now, full), now, "Shields", text)


def bottle_gauge(build: Build, rules: Rules) -> Gauge:
    full = totals.bottles(build, rules)
    left = max(0, full - build.bottles_spent)
    return Gauge("bottle", full, left, "Bottles", f"{left}/{full}")


def shield_stat(build: Build, passing: Parts | None = None) -> Stat:
    """Its shields as they stand, with what its conditions add, or else these `passing` parts."""
    if passing is None:
        passing = totals.modifiers(build, "defense")
    parts = (*totals.shield_parts(build), ("wear", -build.wear), *passing)
    worn_from = f"/{totals.full_shields(build)}" if build.wear else ""
    now = max(0, totals.shields(build) + total_of(passing))
    return Stat("Shields", f"{now}{worn_from}", parts_text(parts))


def vitals(who: Fighter) -> Vitals:
    build: Build = who.saved()
    states = {"Interrupted": who.interrupted and who.standing, "Derp": build.derp.on}
    passives = tuple(rule.record.name for rule in who.passives() if rule.name_key != "derp")
    return Vitals(
        defense=shield_stat(build, who.parts("defense")),
        health=heart_gauge(build, who.rules),
        move=who.speed,
        states=(*(name for name, is_on in states.items() if is_on), *passives),
        private_states=passives,
        resources=(bottle_gauge(build, who.rules),) if who.full_bottles else (),
        fallen="" if who.left() else "Down" if who.is_member else "Defeated",
    )
