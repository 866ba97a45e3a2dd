"""How each kind of Tiny Quest entry is listed, shown, edited and made."""

from typing import Any

from gmdesk.core.blocks import Stat
from gmdesk.core.engine.dice_text import sum_stat
from gmdesk.core.engine.effects import effect_parts
from gmdesk.core.records.kinds import Kind
from gmdesk.core.rulebook.catalog import Catalog, Column, Variation
from gmdesk.core.rulebook.options import Rules
from gmdesk.core.rulebook.shared_catalogs import companion_catalog
from gmdesk.games.tiny_quest.engine import creation, totals
from gmdesk.games.tiny_quest.records.creatures import (
    Character,
    Companion,
    Monster,
    new_monster,
    rested,
    toughened,
    with_hd,
)
from gmdesk.games.tiny_quest.records.equipment import GearWare, Ware, WeaponWare
from gmdesk.games.tiny_quest.records.hazards import Poison, Trap
from gmdesk.games.tiny_quest.records.powers import (
    POWERS,
    NamedPower,
    daily_uses,
    power_text,
    without,
)
from gmdesk.games.tiny_quest.views import cards, forms, status


def _powers_left(pc: Character, _rules: Rules) -> Stat:
    """How many of the day's uses are left, and in its tooltip, of which powers."""
    uses = daily_uses(pc.powers)
    left = without(uses, pc.spent)
    names = ", ".join(POWERS[letter].title for letter in left)
    return Stat("", f"{len(left)} of {len(uses)} left" if uses else "", names)


CHARACTERS = Catalog[Character](
    Character,
    "Character",
    "Party",
    (
        Column("Level", lambda pc, _: pc.level),
        Column("AC", lambda pc, _: cards.ac_stat(pc), 4),
        Column("Damage", status.damage_gauge, 13),
        Column(
            "To hit",
            lambda pc, _: sum_stat(
                "", totals.weapons(pc)[0].parts + effect_parts(pc.effects, "to_hit")
            ),
            4,
        ),
        Column("Search", lambda pc, _: sum_stat("", totals.check_parts(pc, *totals.SEARCH)), 6),
        Column("Powers", _powers_left, 8),
        Column("XP", lambda pc, _: pc.xp, 3),
        Column("Loot", lambda pc, _: pc.loot, 4),
    ),
    forms.CHARACTER,
    cards.character_card,
    creation.blank_character,
    advise=creation.advise,
    random=creation.random_character,
    fresh=rested,
)
MONSTERS = Catalog(
    Monster,
    "Monster",
    "Bestiary",
    (
        Column("HD", lambda monster, _: monster.hd, 3),
        Column("AC", lambda monster, _: monster.ac, 3),
        Column("END", lambda monster, _: monster.endurance, 4),
        Column("Damage", lambda monster, _: cards.damage_text(monster), 6),
        Column("Powers", lambda monster, _: cards.powers_text(monster), 11),
    ),
    forms.MONSTER,
    cards.monster_card,
    new_monster,
    advise=creation.advise_monster,
    fresh=rested,
    variations=(
        Variation("Raise HD", lambda monster: with_hd(monster, monster.hd + 1)),
        Variation("Lower HD", lambda monster: with_hd(monster, monster.hd - 1)),
        Variation("Make tough", toughened),
    ),
)
TRAPS = Catalog(
    Trap,
    "Trap",
    "Traps",
    (
        Column("When sprung", lambda trap, _: trap.threat, 18),
        Column("Damage", lambda trap, _: trap.damage, 7),
        Column("Search", lambda trap, _: trap.search_dc, 6),
        Column("Disable", lambda trap, _: trap.disable_dc, 7),
    ),
    forms.TRAP,
    cards.trap_card,
    lambda: Trap(attack=10),
)
POISONS = Catalog(
    Poison,
    "Poison",
    "Poisons",
    (
        Column("Delivery", lambda poison, _: poison.delivery, 9),
        Column("DC", lambda poison, _: poison.dc, 4),
        Column("Effect", lambda poison, _: poison.outcome, 20),
    ),
    forms.POISON,
    cards.poison_card,
    lambda: Poison(ability="STR"),
)
_WARE_COLUMNS: tuple[Column[Ware], ...] = (
    Column("Effect", lambda ware, _: cards.ware_effect(ware), 44),
    Column("Loot", lambda ware, _: ware.price),
)
CATALOGS: dict[Kind, Catalog[Any]] = {
    Kind.CHARACTER: CHARACTERS,
    Kind.COMPANION: companion_catalog(MONSTERS, Companion),
    Kind.MONSTER: MONSTERS,
    Kind.TRAP: TRAPS,
    Kind.POISON: POISONS,
    Kind.WEAPON: Catalog[Ware](
        WeaponWare,
        "Weapon",
        "Weapons",
        _WARE_COLUMNS,
        forms.WEAPON,
        cards.ware_card,
        lambda: WeaponWare(type="melee"),
    ),
    Kind.GEAR: Catalog[Ware](
        GearWare, "Gear", "Gear", _WARE_COLUMNS, forms.GEAR, cards.ware_card, GearWare
    ),
    Kind.SPELL: Catalog(
        NamedPower,
        "Power",
        "Powers",
        (
            Column("Power", lambda power, _: power.letter, 6),
            Column("Effect", lambda power, _: power_text(power), 44),
        ),
        forms.POWER,
        cards.power_card,
        NamedPower,
    ),
}
