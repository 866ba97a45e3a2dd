"""How each kind of Stripped Down entry is listed, shown, edited and made."""

from typing import Any

from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.specials import Special
from gmdesk.core.rulebook.catalog import Catalog, Column
from gmdesk.core.rulebook.options import Rules
from gmdesk.core.rulebook.shared_catalogs import companion_catalog
from gmdesk.games.stripped_down.engine import creation, totals
from gmdesk.games.stripped_down.options import has_magic, suits
from gmdesk.games.stripped_down.records.creatures import Character, Companion, Enemy, rested
from gmdesk.games.stripped_down.records.equipment import STATS, Gear, Spell, Weapon
from gmdesk.games.stripped_down.records.hazards import Hazard, Poison, Trap
from gmdesk.games.stripped_down.views import cards, forms, status


def _rank_column(stat: str) -> Column[Any]:
    return Column(
        stat if len(stat) < 5 else stat[:3],
        lambda build, _: totals.rank(build, stat),
        3 + (len(stat) < 5),
    )


def _in_genre(entry: Enemy | Hazard | Weapon | Gear, rules: Rules) -> bool:
    return suits(entry.genre, rules)


def _hazards(hazard_type: type[Hazard], singular: str, blank_damage: str) -> Catalog[Hazard]:
    return Catalog(
        hazard_type,
        singular,
        f"{singular}s",
        (
            Column("Check", lambda hazard, _: hazard.stat, 9),
            Column("Effect", lambda hazard, _: cards.hazard_effect(hazard), 44),
        ),
        forms.hazard(singular),
        cards.hazard_card,
        lambda: hazard_type(damage=blank_damage),
        advise=creation.advise_condition,
        fits=_in_genre,
    )


def _bottles_text(character: Character, rules: Rules) -> str:
    return status.bottle_gauge(character, rules).text if totals.casts(character, rules) else ""


CATALOGS: dict[Kind, Catalog[Any]] = {
    Kind.CHARACTER: Catalog[Character](
        Character,
        "Character",
        "Party",
        (
            *map(_rank_column, STATS),
            Column("Hearts", status.heart_gauge, 25),
            Column("Shields", lambda pc, _: status.shield_stat(pc), 6),
            Column("Bottles", _bottles_text, 6, has_magic),
        ),
        forms.CHARACTER,
        cards.creature_card,
        creation.blank_character,
        advise=creation.advise_character,
        random=creation.random_character,
        implied=creation.implied_by,
        fresh=rested,
    ),
    Kind.MONSTER: Catalog[Enemy](
        Enemy,
        "Enemy",
        "Bestiary",
        (
            *map(_rank_column, STATS[:2]),
            Column("Hearts", lambda enemy, _: totals.hearts(enemy), 6),
            Column("Shields", lambda enemy, _: totals.shields(enemy), 6),
            Column("Weapon", lambda enemy, _: totals.held(enemy)[0].title, 14),
        ),
        forms.ENEMY,
        cards.creature_card,
        creation.blank_enemy,
        advise=creation.advise_build,
        random=creation.random_enemy,
        implied=creation.implied_by,
        fresh=rested,
        fits=lambda enemy, rules: (
            _in_genre(enemy, rules) and (has_magic(rules) or not enemy.caster)
        ),
    ),
    Kind.TRAP: _hazards(Trap, "Trap", "2d6"),
    Kind.POISON: _hazards(Poison, "Poison", "1d6"),
    Kind.WEAPON: Catalog[Weapon](
        Weapon,
        "Weapon",
        "Weapons",
        (
            Column("Held as", lambda weapon, _: weapon.slot, 9),
            Column("Range", lambda weapon, _: "/".join(str(m.range) for m in weapon.modes), 6),
            Column("Damage", lambda weapon, _: " / ".join(map(cards.mode_text, weapon.modes)), 13),
        ),
        forms.WEAPON,
        cards.weapon_card,
        Weapon,
        fits=_in_genre,
    ),
    Kind.GEAR: Catalog[Gear](
        Gear,
        "Gear",
        "Gear",
        (Column("Effect", cards.gear_effect, 50),),
        forms.GEAR,
        cards.gear_card,
        Gear,
        fits=_in_genre,
    ),
    Kind.SPELL: Catalog[Spell](
        Spell,
        "Spell",
        "Spells",
        (
            Column("Bottles", lambda spell, _: spell.cost, 7),
            Column("Effect", lambda spell, _: cards.spell_effect(spell), 44),
        ),
        forms.SPELL,
        cards.spell_card,
        lambda: Spell(specials=(Special(range=4, roll=True, damage="1d8"),)),
        fits=lambda _spell, rules: has_magic(rules),
    ),
}

CATALOGS[Kind.COMPANION] = companion_catalog(CATALOGS[Kind.MONSTER], Companion)
