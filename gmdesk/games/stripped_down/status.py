"""What the tracker shows of a fighter: its row and its buttons."""

from gmdesk.core.actions import ACTOR, Offer
from gmdesk.core.blocks import Gauge, Stat
from gmdesk.core.dice_text import parts_text, total_of
from gmdesk.core.effects import effect_parts
from gmdesk.core.game import Rules, Vitals
from gmdesk.games.stripped_down import totals, turn
from gmdesk.games.stripped_down.actions import attacks
from gmdesk.games.stripped_down.creatures import Build
from gmdesk.games.stripped_down.fight import StrippedFight
from gmdesk.games.stripped_down.fighter import Fighter


def heart_gauge(build: Build, _rules: Rules) -> Gauge:
    full = totals.hearts(build)
    left = max(0, full - build.wounds)
    return Gauge("heart", full, left, "Hearts", f"{left}/{full}")


def shield_gauge(build: Build) -> Gauge:
    full, left = totals.full_shields(build), totals.shields(build)
    now = _shields_now(build)
    return Gauge(
        "shield", full, left, "Shields", f"{left}/{full}" + f", {now} for now" * (now != left)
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


def vitals(_fight: StrippedFight, who: Fighter) -> Vitals:
    build: Build = who.saved()
    marks = {"Interrupted": who.interrupted and who.standing, "Derp": build.derp.on}
    return Vitals(
        defense=shield_stat(build),
        health=heart_gauge(build, who.rules),
        move=build.move,
        marks=tuple(name for name, is_on in marks.items() if is_on),
        reserves=(bottle_gauge(build, who.rules),) if who.full_bottles else (),
        fallen="" if who.left() else "Down" if who.is_hero else "Defeated",
    )


def offers(_fight: StrippedFight, who: Fighter) -> list[Offer]:
    build, about = who.build, {ACTOR: who.id}
    unused = {mode.hand for mode in turn.unused_weapons(who)}
    found = [
        Offer(
            "attack",
            about | {"weapon": mode.key},
            attacks.attack_label(who, mode),
            attacks.attack_detail(who, mode),
            spent=not who.stock[mode.index] if mode.counted else mode.hand not in unused,
        )
        for mode in attacks.arms(who)
        if mode.counted or not mode.thrown
    ]
    found += [
        Offer(
            "power",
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
        found.append(Offer("power", answers, attacks.buff_label(who), build.buff.text, is_spent))
    if build.derp.text:
        found.append(
            Offer("derp", about, f"Derp {'on' if build.derp.on else 'off'}", build.derp.text)
        )
    ticks = {turn.MOVE: f"Move {build.move}", turn.SECONDARY: "Secondary action"}
    return found + [
        Offer("tick", about | {"tick": key}, label, "Tick it off", bool(who.ticks.get(key)))
        for key, label in ticks.items()
    ]


def suggestions(build: Build) -> list[Offer]:
    """A derp that has been left on shows in the roster, where one click switches it off."""
    return [Offer("derp", {ACTOR: build.id}, "Derp is on")] if build.derp.on else []
