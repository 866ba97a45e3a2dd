"""What the tracker shows of a fighter: its row and its buttons."""

from gmdesk.core.blocks import Gauge, Stat
from gmdesk.core.engine.dice_text import parts_text, total_of
from gmdesk.core.engine.effects import effect_parts
from gmdesk.core.play.actions import ACTOR, ActionKey, PresetAction
from gmdesk.core.play.vitals import Vitals
from gmdesk.core.rulebook.options import Rules
from gmdesk.games.stripped_down.actions import attacks
from gmdesk.games.stripped_down.actions.keys import StrippedAction
from gmdesk.games.stripped_down.engine import totals, turn
from gmdesk.games.stripped_down.engine.fighter import Fighter
from gmdesk.games.stripped_down.records.creatures import Build


def heart_gauge(build: Build, _rules: Rules) -> Gauge:
    full = totals.hearts(build)
    left = max(0, full - build.wounds)
    return Gauge("heart", full, left, "Hearts", f"{left}/{full}")


def shield_gauge(build: Build) -> Gauge:
    full, left = totals.full_shields(build), totals.shields(build)
    now = _shields_now(build)
    return Gauge(
        "shield",
        full,
        left,
        "Shields",
        f"{left}/{full}" + (f", {now} for now" if now != left else ""),
    )


def _shields_now(build: Build) -> int:
    return max(0, totals.shields(build) + total_of(effect_parts(build.effects, "defense")))


def bottle_gauge(build: Build, rules: Rules) -> Gauge:
    full = totals.bottles(build, rules)
    left = max(0, full - build.bottles_spent)
    return Gauge("bottle", full, left, "Bottles", f"{left}/{full}")


def shield_stat(build: Build) -> Stat:
    parts = (
        *totals.shield_parts(build),
        ("wear", -build.wear),
        *effect_parts(build.effects, "defense"),
    )
    worn_from = f"/{totals.full_shields(build)}" if build.wear else ""
    return Stat("Shields", f"{_shields_now(build)}{worn_from}", parts_text(parts))


def vitals(who: Fighter) -> Vitals:
    build: Build = who.saved()
    states = {"Interrupted": who.interrupted and who.standing, "Derp": build.derp.on}
    return Vitals(
        defense=shield_stat(build),
        health=heart_gauge(build, who.rules),
        move=build.move,
        states=tuple(name for name, is_on in states.items() if is_on),
        resources=(bottle_gauge(build, who.rules),) if who.full_bottles else (),
        fallen="" if who.left() else "Down" if who.is_hero else "Defeated",
    )


def buttons(who: Fighter) -> list[PresetAction]:
    build, about = who.creature, {ACTOR: who.id}
    unused = {mode.hand for mode in turn.unused_weapons(who)}
    found = [
        PresetAction(
            ActionKey.ATTACK,
            about | {"weapon": mode.key},
            attacks.attack_label(who, mode),
            attacks.attack_detail(who, mode),
            spent=not who.stock[mode.index] if mode.counted else mode.hand not in unused,
        )
        for mode in attacks.arms(who)
        if mode.counted or not mode.thrown
    ]
    found += [
        PresetAction(
            ActionKey.POWER,
            about | {"power": spell.key},
            attacks.attack_label(who, spell),
            attacks.attack_detail(who, spell),
            spent=spell.cost > who.bottles,
        )
        for spell in who.spells()
    ]
    if build.buff.text:
        is_spent = build.buff.spent >= build.buff.uses
        answers = about | {"power": attacks.BUFF}
        found.append(
            PresetAction(
                ActionKey.POWER, answers, attacks.buff_label(who), build.buff.text, is_spent
            )
        )
    if build.derp.text:
        found.append(
            PresetAction(
                StrippedAction.DERP,
                about,
                f"Derp {'on' if build.derp.on else 'off'}",
                build.derp.text,
            )
        )
    ticks = {turn.MOVE: f"Move {build.move}", turn.SECONDARY: "Secondary action"}
    return found + [
        PresetAction(
            StrippedAction.TICK,
            about | {"tick": key},
            label,
            "Tick it off",
            bool(who.ticks.get(key)),
        )
        for key, label in ticks.items()
    ]


def suggestions(build: Build) -> list[PresetAction]:
    """A button for a derp that has been left on, which switches it off."""
    return (
        [PresetAction(StrippedAction.DERP, {ACTOR: build.id}, "Derp is on")]
        if build.derp.on
        else []
    )
