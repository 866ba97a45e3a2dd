"""Every number that follows from a record. Sheets, play and the forecast all read these."""

from functools import lru_cache

from msgspec.structs import replace

from gmdesk.core.engine.dice import Parts
from gmdesk.core.engine.dice_text import total_of
from gmdesk.core.engine.effects import effect_parts, effect_problem, read_effect
from gmdesk.core.records.base import own_specials
from gmdesk.core.records.items import item_specials
from gmdesk.core.records.specials import HeldSpecial, Special, used_together, with_uses
from gmdesk.core.rulebook.options import Rules
from gmdesk.games.stripped_down.engine.attack import NO_HAND, Attack
from gmdesk.games.stripped_down.options import PUNCH, has_magic
from gmdesk.games.stripped_down.records.creatures import Build, Enemy
from gmdesk.games.stripped_down.records.equipment import (
    Bonuses,
    Gear,
    Weapon,
    standard_weapon,
)

# By row: ranks 12, 9 and 6.
HEARTS = (15, 20, 24)
BOTTLES = (8, 12, 16)
WEIGHTS = ("light", "medium", "heavy")
ARMOR_SHIELDS = {"none": 0, "light": 2, "medium": 4, "heavy": 6}
HAND_SHIELDS = {"none": 0, "light": 1, "medium": 2, "heavy": 3}
TWO_SECONDARIES = 2
BUFF = "buff"  # the pool of a buff's uses
_ONLY_WORDS = Special(on="self")  # a spell with no specials is still cast, for its bottles
# Every action loads every combatant, and few of them have changed.
_remembered = lru_cache(1024)


def row(rank: int) -> int:
    """The nearest row of the game's tables."""
    return 2 if rank <= 7 else 1 if rank <= 10 else 0


def usual_weight(build: Build) -> str:
    return WEIGHTS[row(build.strength)]


def held(build: Build) -> list[Weapon]:
    """The weapons in hand. Fists replace both, and are what empty hands have."""
    weapons = [weapon for weapon in (build.primary, build.secondary) if weapon is not None]
    fists = [weapon for weapon in weapons if weapon.special == "fists"]
    return fists[:1] or weapons or [standard_weapon("Fists")]


def worn(build: Build) -> list[Gear]:
    return [gear for gear in build.gear if not gear.stowed]


def _bonuses(build: Build) -> list[tuple[str, Bonuses]]:
    weapons = [(weapon.title, weapon.bonuses) for weapon in held(build)]
    return weapons + [(gear.name, gear.bonuses) for gear in worn(build)]


def _bonus_parts(build: Build, what: str) -> Parts:
    return tuple((name, value) for name, each in _bonuses(build) if (value := getattr(each, what)))


@_remembered
def rank(build: Build, stat: str) -> int:
    """The number that a check of this stat needs."""
    own: int = getattr(build, stat.lower())
    return own - sum(each.ranks for _, each in _bonuses(build) if each.stat == stat)


def modifiers(build: Build, what: str) -> Parts:
    """What its conditions and its derp, if that is on, add to one number, such as "to_hit"."""
    of_derp = (each for each in build.derp.specials if build.derp.on and each.aimed_at == "self")
    typed = (each.condition for each in of_derp if not effect_problem(each.condition))
    return effect_parts([*build.effects, *(read_effect(each, 0, "") for each in typed)], what)


def needed(build: Build, stat: str) -> int:
    """The d20 that an attack roll of this stat needs, with any conditions."""
    return rank(build, stat) - total_of(modifiers(build, "to_hit"))


def heart_parts(build: Build) -> Parts:
    listed = build.hearts if isinstance(build, Enemy) else None
    base = ("Strength", HEARTS[row(build.strength)]) if listed is None else ("listed", listed)
    return base, *_bonus_parts(build, "hearts")


@_remembered
def hearts(build: Build) -> int:
    return max(1, total_of(heart_parts(build)))


def shield_parts(build: Build) -> Parts:
    """What a creature's shields are made of, before wear."""
    listed = build.shields if isinstance(build, Enemy) else None
    armor = build.armor or usual_weight(build)
    base = (f"{armor} armor", ARMOR_SHIELDS[armor]) if listed is None else ("listed", listed)
    in_hand = any(weapon.special == "shield" for weapon in held(build))
    hand = HAND_SHIELDS[build.hand_shield or usual_weight(build)] * in_hand
    # Of two hand shields only the better one protects, with its bonus.
    shields = [each.bonuses.shields for each in held(build) if each.special == "shield"]
    unused = -min(shields) if len(shields) > 1 else 0
    extras = (*_bonus_parts(build, "shields"), ("second shield", unused))
    return base, ("hand shield", hand), *extras


def full_shields(build: Build) -> int:
    return max(0, total_of(shield_parts(build)))


@_remembered
def shields(build: Build) -> int:
    return max(0, full_shields(build) - build.wear)


def casts(build: Build, rules: Rules) -> bool:
    return build.caster and has_magic(rules)


def bottles(build: Build, rules: Rules) -> int:
    if not casts(build, rules):
        return 0
    return max(0, BOTTLES[row(build.mind)] + total_of(_bonus_parts(build, "bottles")))


def _modes(build: Build, weapon: Weapon, key: str, extras: Parts, rules: Rules) -> list[Attack]:
    extras = (
        *extras,
        ("customised", weapon.bonuses.damage),
        *((gear.name, gear.bonuses.damage) for gear in worn(build)),
    )
    reach = weapon.bonuses.range + sum(gear.bonuses.range for gear in worn(build))
    needed = rank(build, "Dexterity")
    attacks = []
    for index, mode in enumerate(weapon.modes):
        name = f"{weapon.title}, {mode.name}" if mode.name else weapon.title
        is_punch = weapon.special == "fists" and mode.damage == PUNCH.default
        dice = rules[PUNCH.key] if is_punch else mode.damage
        attack = Attack(f"{key} {index}", name, dice, extras, needed)
        attack.index = index
        attack.range = max(1, mode.range + reach)
        attack.blast = mode.blast
        attack.shots, attack.targets = (1, mode.targets) if mode.blast else (mode.targets, 1)
        attack.repeats = mode.repeats
        attack.bashes = weapon.special == "shield"
        attacks.append(attack)
    return attacks


def weapon_attacks(build: Build, rules: Rules) -> list[list[Attack]]:
    """The modes of each held weapon, primary first."""
    weapons = held(build)
    paired = len(weapons) == 2 and all(weapon.slot == "secondary" for weapon in weapons)
    extras = (("two secondaries", TWO_SECONDARIES * paired),)
    hands = [_modes(build, each, f"hand {n}", extras, rules) for n, each in enumerate(weapons)]
    for hand, modes in enumerate(hands):
        for attack in modes:
            attack.hand = hand
    return hands


def thrown_attacks(build: Build, rules: Rules) -> list[Attack]:
    """Each mode of each thrown weapon in stock, and then whatever lies about."""
    improvised = replace(standard_weapon("Improvised Throwing Object"), nickname="Improvised throw")
    has_own = any(weapon.special == "improvised" for weapon in build.thrown)
    attacks = []
    for index, weapon in enumerate(build.thrown + ((improvised,) if not has_own else ())):
        for attack in _modes(build, weapon, f"thrown {index}", (), rules):
            attack.hand, attack.index = NO_HAND, index
            attack.thrown, attack.counted = True, weapon.special != "improvised"
            attacks.append(attack)
    return attacks


def spell_bonus(build: Build) -> Parts:
    """What its weapons and gear add to the damage of its spells."""
    return _bonus_parts(build, "spell_damage")


def specials(build: Build, rules: Rules) -> list[HeldSpecial]:
    """A creature's spells, its own specials, and those of its weapons, gear, buff and derp."""
    return list(_specials(build, casts(build, rules)))


@_remembered
def _specials(build: Build, can_cast: bool) -> tuple[HeldSpecial, ...]:
    found = []
    bonus = spell_bonus(build)
    for spell in build.spells if can_cast else ():
        like = HeldSpecial(
            special=Special(), source=spell.name, is_spell=True, cost=spell.cost, bonus=bonus
        )
        found += used_together(spell.specials or (_ONLY_WORDS,), like)
    found += own_specials(build)
    weapons = {f"hand {n}": weapon for n, weapon in enumerate(held(build))}
    weapons |= {f"thrown {n}": weapon for n, weapon in enumerate(build.thrown)}
    for key, weapon in weapons.items():
        found += [
            HeldSpecial(special=each, source=weapon.title, weapon=key) for each in weapon.specials
        ]
    for place, gear in enumerate(build.gear):
        found += [] if gear.stowed else item_specials(gear, f"gear {place}")
    found += [
        HeldSpecial(special=each, source="Derp", is_switched=True) for each in build.derp.specials
    ]
    buff = build.buff
    like = HeldSpecial(
        special=Special(),
        source="Buff",
        pool=BUFF,
        size=buff.uses,
        spent=min(buff.uses, buff.spent),
    )
    of_buff = [replace(each, uses=0) for each in buff.specials]  # the buff counts their uses
    return *with_uses(found, build.specials_used), *used_together(of_buff, like)
