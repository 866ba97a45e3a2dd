"""The rules for making characters and enemies."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from gmdesk.core.engine.dice import Dice, Roller
from gmdesk.core.engine.effects import effect_problem
from gmdesk.core.errors import UserError
from gmdesk.core.play.answers import read_number
from gmdesk.core.records.fields import checked, with_values
from gmdesk.core.records.specials import Special
from gmdesk.core.rulebook.content import built_in, content
from gmdesk.core.rulebook.forms import Advice
from gmdesk.core.rulebook.options import Rules
from gmdesk.core.text.random_names import random_name
from gmdesk.games.stripped_down.engine import totals
from gmdesk.games.stripped_down.options import KEY, Genre, has_magic, suits
from gmdesk.games.stripped_down.records.creatures import (
    PLAIN_RANK,
    PRIMARY_RANK,
    SECONDARY_RANK,
    Buff,
    Build,
    Character,
    Derp,
    Enemy,
)
from gmdesk.games.stripped_down.records.equipment import STATS, Spell, Weapon, standard_weapon
from gmdesk.games.stripped_down.records.hazards import Hazard

STARTING_RANKS = [PRIMARY_RANK, SECONDARY_RANK, PLAIN_RANK, PLAIN_RANK]
STARTING_WEAPON = "1-handed melee"
_GENRES: tuple[Genre, ...] = ("fantasy", "sci-fi")
_FIELDS = [stat.lower() for stat in STATS]
_TYPED_STATS = {name[:3]: name for name in _FIELDS} | {
    name: name for name in (*_FIELDS, "hearts", "shields")
}


def advise_character(character: Character, rules: Rules) -> list[Advice]:
    ranks = sorted(getattr(character, name) for name in _FIELDS)
    is_legal = ranks == STARTING_RANKS
    text = "One primary stat at 6, one secondary at 9, and the others at 12"
    unlearned = [Advice("spells", "A caster with no spells yet", warning=False)]
    return [
        Advice("strength", text, warning=not is_legal),
        *(unlearned if totals.casts(character, rules) and not character.spells else []),
        *advise_build(character, rules),
    ]


def stat_at(rank: int, character: Character) -> str:
    """The first stat that has this rank, or nothing."""
    return next((name for name in _FIELDS if getattr(character, name) == rank), "")


def ranks_with(rank: int, character: Character, stat: str) -> dict[str, int]:
    """The ranks that change when a stat takes this one. The stat that had it gets the other's."""
    holder = stat_at(rank, character)
    return ({holder: getattr(character, stat)} if holder else {}) | {stat: rank}


def advise_build(build: Build, rules: Rules) -> list[Advice]:
    usual = totals.usual_weight(build)
    too_heavy = totals.WEIGHTS[totals.WEIGHTS.index(usual) + 1 :]
    held = {"primary": build.primary, "secondary": build.secondary}
    has_fists = any(weapon and weapon.special == "fists" for weapon in held.values())
    broken = [
        ("armor", build.armor in too_heavy, f"Strength {build.strength} carries {usual} armor"),
        (
            "hand_shield",
            build.hand_shield in too_heavy,
            f"Strength {build.strength} carries a {usual} shield",
        ),
        ("secondary", has_fists and all(held.values()), "Fists replace both weapons"),
        (
            "secondary",
            build.secondary is not None and build.secondary.slot == "primary" and not has_fists,
            "The second weapon should be a secondary one",
        ),
        ("caster", build.caster and not has_magic(rules), "Magic is off in this campaign"),
        ("spells", bool(build.spells) and not build.caster, "Only a caster can use spells"),
    ]
    for key, weapon in held.items():
        if weapon is not None:
            too_weak = weapon.strength is not None and build.strength > weapon.strength
            broken.append((key, too_weak, f"{weapon.title} needs Strength {weapon.strength}"))
            broken.append(
                (key, not suits(weapon.genre, rules), f"{weapon.title} is {weapon.genre}")
            )
    return [Advice(key, text) for key, is_broken, text in broken if is_broken]


def advise_condition(entry: Hazard, _rules: Rules) -> list[Advice]:
    problem = effect_problem(entry.condition) if entry.condition else ""
    return [Advice("condition", problem)] if problem else []


def buff_ideas() -> list[Buff]:
    """gmdesk's own suggestions for a buff, each with its specials."""
    return [checked(idea, Buff) for idea in content(KEY, "ideas")["buffs"]]


def derp_ideas() -> list[Derp]:
    """gmdesk's own suggestions for a derp, each with its specials."""
    return [checked(idea, Derp) for idea in content(KEY, "ideas")["derps"]]


def implied_by(values: Mapping[str, Any]) -> dict[str, tuple[Special, ...]]:
    """The specials of a suggested buff or derp, once its text is picked."""
    ideas: dict[str, Sequence[Buff | Derp]] = {"buff": buff_ideas(), "derp": derp_ideas()}
    return {
        f"{key}.specials": idea.specials
        for key in ideas
        for idea in ideas[key]
        if idea.text == values.get(f"{key}.text")
    }


def blank_character() -> Character:
    return Character(primary=standard_weapon(STARTING_WEAPON))


def blank_enemy() -> Enemy:
    return Enemy(primary=standard_weapon(STARTING_WEAPON))


def random_character(random: Random, rules: Rules) -> Character:
    strength, dexterity, mind, charisma = random.sample(STARTING_RANKS, len(STARTING_RANKS))
    genre = random.choice([each for each in _GENRES if suits(each, rules)])
    printed = (weapon for weapon in built_in(KEY, Weapon) if weapon.origin == "rules")
    weapons = [weapon for weapon in printed if weapon.genre in (genre, "both")]
    primary = random.choice([weapon for weapon in weapons if weapon.slot == "primary"])
    secondary = random.choice([weapon for weapon in weapons if weapon.slot == "secondary"])
    caster = has_magic(rules) and mind < PLAIN_RANK
    return Character(
        name=random_name(random),
        strength=strength,
        dexterity=dexterity,
        mind=mind,
        charisma=charisma,
        primary=primary,
        secondary=None if primary.special == "fists" else secondary,
        caster=caster,
        spells=tuple(random.sample(built_in(KEY, Spell), 3)) if caster else (),
        buff=random.choice([each for each in buff_ideas() if each.specials]),  # one that is played
        derp=random.choice(derp_ideas()),
    )


def rolled_rank(stat: str, dice: Dice) -> int:
    dice.explain(stat, (), "")
    return 21 - 4 * dice.roll(1, 4, 0)


def improvise(name: str, stats: Mapping[str, str], entry: Enemy | None, dice: Dice) -> Enemy:
    """An enemy with each rank rolled, unless it is typed: str9, dex13, hearts10, shields0."""
    if unknown := stats.keys() - _TYPED_STATS.keys():
        raise UserError(f"“{min(unknown)}” is not a stat; try {name} str9 dex13 hearts10.")
    values = {_TYPED_STATS[key]: read_number(typed, 0, 999, key) for key, typed in stats.items()}
    for stat in STATS:
        if entry is None and stat.lower() not in values:
            values[stat.lower()] = rolled_rank(f"{name}'s {stat}", dice)
    return with_values(entry or blank_enemy(), values)


def random_enemy(random: Random, _rules: Rules) -> Enemy:
    return replace(
        improvise("", {}, None, Roller(random.getrandbits(64))), name=random_name(random)
    )
