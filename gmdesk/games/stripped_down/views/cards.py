"""Each entry's numbers, as the window and the printed cards show them."""

from collections.abc import Sequence

from msgspec.structs import replace

from gmdesk.core.blocks import Block, Gauge, Stat, Stats, Table, Text
from gmdesk.core.engine.dice import Parts
from gmdesk.core.engine.dice_text import parts_text, total_of
from gmdesk.core.records.base import Entry
from gmdesk.core.records.items import stock_text
from gmdesk.core.records.specials import HeldSpecial
from gmdesk.core.rulebook.options import Rules
from gmdesk.core.rulebook.special_text import condition_text, held_text, special_text
from gmdesk.games.stripped_down.engine import totals
from gmdesk.games.stripped_down.engine.attack import Attack
from gmdesk.games.stripped_down.options import TERMS, has_magic
from gmdesk.games.stripped_down.records.creatures import Build, Character
from gmdesk.games.stripped_down.records.equipment import (
    STATS,
    Bonuses,
    Gear,
    Mode,
    Spell,
    Weapon,
)
from gmdesk.games.stripped_down.records.hazards import Hazard
from gmdesk.games.stripped_down.views import status

_BONUS_NAMES = ("hearts", "shields", "damage", "range")
_MAGIC_BONUS_NAMES = ("bottles", "spell_damage")


def rank_stat(build: Build, stat: str) -> Stat:
    rank = totals.rank(build, stat) - total_of(totals.modifiers(build, "checks"))
    chance = max(0, min(20, 21 - rank)) * 5
    return Stat(stat, f"{rank}+", f"A d20 of {rank} or more passes: {chance}%")


def damage_stat(attack: Attack, passing: Parts = ()) -> Stat:
    """A weapon's damage, with any `passing` parts from conditions."""
    return Stat("", attack.damage_text(total_of(passing)), parts_text(attack.parts + passing))


def targets_text(attack: Attack) -> str:
    return f"{attack.targets} within {attack.blast}" if attack.blast else str(attack.shots)


def _remark(build: Build, mode: Attack) -> str:
    """What follows a weapon's name: its stock, or for one with a name of its own, its type."""
    if mode.counted:
        return f" ({build.thrown[mode.index].stock} left)"
    weapon = totals.held(build)[mode.hand]
    is_named = weapon.nickname and isinstance(build, Character)  # an enemy's claws need no type
    return f" ({weapon.name})" if is_named and not mode.index else ""


def weapon_table(build: Build, rules: Rules) -> Table:
    held = [mode for modes in totals.weapon_attacks(build, rules) for mode in modes]
    thrown = [mode for mode in totals.thrown_attacks(build, rules) if mode.counted]
    rows = tuple(
        (
            mode.name + _remark(build, mode),
            f"{totals.needed(build, 'Dexterity')}+",
            str(mode.range),
            targets_text(mode),
            damage_stat(mode, totals.modifiers(build, "damage")),
        )
        for mode in held + thrown
    )
    return Table(("Weapon", "Roll", "Range", "Targets", "Damage"), rows, (3, 0.8, 1, 1.3, 1.3))


def spell_effect(spell: Spell) -> str:
    """What a spell does. That it takes an action goes without saying."""
    texts = (special_text(replace(each, roll=False), TERMS) for each in spell.specials)
    effect = " ".join(text.removeprefix("Action").lstrip(",: ") for text in texts)
    return effect[:1].upper() + effect[1:]


def spell_table(build: Build, rules: Rules) -> Table:
    bonus = total_of(totals.spell_bonus(build))

    def row(spell: Spell) -> tuple[str, ...]:
        needs_roll = any(each.roll for each in spell.specials)
        roll = f"{totals.needed(build, 'Mind')}+" if needs_roll else "none"
        extra = (
            f" {bonus:+} damage." if bonus and any(each.damage for each in spell.specials) else ""
        )
        return spell.name, roll, str(spell.cost), spell_effect(spell) + extra

    rows = tuple(map(row, build.spells if totals.casts(build, rules) else ()))
    return Table(("Spell", "Roll", "Cost", "Effect"), rows, (2.2, 0.8, 0.8, 3.6))


def bonuses_text(bonuses: Bonuses, rules: Rules) -> str:
    names = _BONUS_NAMES + _MAGIC_BONUS_NAMES if has_magic(rules) else _BONUS_NAMES
    values = {name.replace("_", " "): getattr(bonuses, name) for name in names}
    ranks = {f"{bonuses.stat} rank": -bonuses.ranks} if bonuses.stat else {}
    return ", ".join(
        f"{value:+} {name.removesuffix('s') if abs(value) == 1 else name}"
        for name, value in (values | ranks).items()
        if value
    )


def _gear_name(gear: Gear) -> str:
    return gear.name + stock_text(gear) + (", stowed" if gear.stowed else "")


def gear_text(build: Build, rules: Rules) -> str:
    things = [
        (each.title, each.bonuses) for each in totals.held(build) if each.bonuses != Bonuses()
    ]
    things += [(_gear_name(each), each.bonuses) for each in build.gear]
    things += [(f"{each.title}, stowed", each.bonuses) for each in build.stowed]
    texts = [(name, bonuses_text(bonuses, rules)) for name, bonuses in things]
    return "; ".join(f"{name} ({text})" if text else name for name, text in texts)


def item_notes(build: Build) -> list[Text]:
    """What the GM has written about each weapon and piece of gear, such as its magic."""
    weapons = (*totals.held(build), *build.stowed, *build.thrown)
    named: list[tuple[str, Entry]] = [(weapon.title, weapon) for weapon in weapons]
    named += [(gear.name, gear) for gear in build.gear]
    return [
        Text(item.notes, name, small=True)
        for name, item in named
        if item.notes and not item.built_in
    ]


def buff_gauge(build: Build) -> Gauge:
    uses, spent = build.buff.uses, min(build.buff.uses, build.buff.spent)
    return Gauge("box", uses, spent, "Buff uses", f"{spent} of {uses} spent")


def creature_card(build: Build, rules: Rules) -> list[Block]:
    casts = totals.casts(build, rules)
    blocks: list[Block | None] = [
        Stats(tuple(rank_stat(build, stat) for stat in STATS)),
        status.heart_gauge(build, rules),
        status.shield_gauge(build),
        status.bottle_gauge(build, rules) if casts else None,
        weapon_table(build, rules),
        spell_table(build, rules) if casts and build.spells else None,
    ]
    held = totals.specials(build, rules)
    buff = f"Buff, {max(0, build.buff.uses - build.buff.spent)} of {build.buff.uses}"
    derp = "Derp, on" if build.derp.on else "Derp"
    words = [
        *_described("Gear", gear_text(build, rules)),
        *_described(buff, build.buff.text, [each for each in held if each.pool == totals.BUFF]),
        *_described(derp, build.derp.text, [each for each in held if each.is_switched]),
    ]
    if isinstance(build, Character):
        words += [*_described("Race", build.race), *_described("Inventory", build.inventory)]
    return [*filter(None, blocks), *item_notes(build), *words]


def _described(lead: str, text: str, held: Sequence[HeldSpecial] = ()) -> list[Text]:
    """Some words, if there are any, over what their specials do in small type."""
    if not text:
        return []
    return [Text(text, lead), *(Text(held_text(each, TERMS), small=True) for each in held)]


def mode_text(mode: Mode) -> str:
    return mode.damage + (f" x{mode.targets}" if mode.targets > 1 else "")


def weapon_card(weapon: Weapon, rules: Rules) -> list[Block]:
    rows = tuple(
        (
            mode.name.capitalize() or "Attack",
            str(mode.range),
            f"{mode.targets} within {mode.blast}" if mode.blast else str(mode.targets),
            mode.damage,
        )
        for mode in weapon.modes
    )
    texts = {
        "Held as": weapon.slot,
        "Bonuses": bonuses_text(weapon.bonuses, rules),
        "Needs": f"Strength rank {weapon.strength} or better" if weapon.strength else "",
    }
    table = Table(("Mode", "Range", "Targets", "Damage"), rows, (2, 1, 1.4, 1.2))
    return [table, *(Text(text, lead) for lead, text in texts.items() if text)]


def gear_card(gear: Gear, rules: Rules) -> list[Block]:
    bonuses = bonuses_text(gear.bonuses, rules)
    return [*_described("Bonuses", bonuses), *_described("Charges", charges_text(gear))]


def charges_text(gear: Gear) -> str:
    if not (gear.charges and any(special.is_chosen for special in gear.specials)):
        return ""
    return "Used up when it is used" if gear.charges == 1 else str(gear.charges)


def gear_effect(gear: Gear, rules: Rules) -> str:
    specials = (special_text(special, TERMS) for special in gear.specials)
    return " ".join(filter(None, [bonuses_text(gear.bonuses, rules), *specials]))


def spell_card(spell: Spell, _rules: Rules) -> list[Block]:
    needs_roll = any(each.roll for each in spell.specials)
    return [
        Stats((Stat("Bottles", str(spell.cost)), Stat("Roll", "Mind" if needs_roll else "None")))
    ]


def hazard_effect(hazard: Hazard) -> str:
    shields = "less shields" if hazard.shields_apply else "ignoring shields"
    effects = [
        hazard.damage and f"{hazard.damage} {shields}",
        hazard.condition and condition_text(hazard.condition, TERMS),
    ]
    return "; ".join(filter(None, effects)) or "see the notes"


def hazard_card(hazard: Hazard, _rules: Rules) -> list[Block]:
    return [
        Stats((Stat("Check", hazard.stat), Stat("Damage", hazard.damage or "None"))),
        Text(hazard_effect(hazard), lead="On a failed check"),
    ]
