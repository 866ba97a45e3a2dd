"""Every number that follows from a record. Sheets, the tracker and the forecast all read these."""

from functools import lru_cache

from msgspec.structs import replace

from gmdesk.core.engine.dice import Parts
from gmdesk.core.engine.dice_text import total_of
from gmdesk.core.engine.effects import effect_parts
from gmdesk.core.rulebook.options import Rules
from gmdesk.games.stripped_down.engine.attack import NO_HAND, Attack
from gmdesk.games.stripped_down.options import PUNCH, has_magic
from gmdesk.games.stripped_down.records.creatures import Build, Enemy
from gmdesk.games.stripped_down.records.equipment import Bonuses, Spell, Weapon, standard_weapon

# By row: ranks 12, 9 and 6.
HEARTS = (15, 20, 24)
BOTTLES = (8, 12, 16)
WEIGHTS = ("light", "medium", "heavy")
ARMOR_SHIELDS = {"none": 0, "light": 2, "medium": 4, "heavy": 6}
HAND_SHIELDS = {"none": 0, "light": 1, "medium": 2, "heavy": 3}
TWO_SECONDARIES = 2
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


def _bonuses(build: Build) -> list[tuple[str, Bonuses]]:
    weapons = [(weapon.title, weapon.bonuses) for weapon in held(build)]
    return weapons + [(gear.name, gear.bonuses) for gear in build.gear]


def _bonus_parts(build: Build, what: str) -> Parts:
    return tuple((name, value) for name, each in _bonuses(build) if (value := getattr(each, what)))


def derp_parts(build: Build, what: str) -> Parts:
    value: int = getattr(build.derp, what) if build.derp.on else 0
    return (("derp", value),) if value else ()


@_remembered
def rank(build: Build, stat: str) -> int:
    """The number that a check of this stat needs."""
    own: int = getattr(build, stat.lower())
    return own - sum(each.ranks for _, each in _bonuses(build) if each.stat == stat)


def needed(build: Build, attack: Attack) -> int:
    """The d20 that an attack needs, with the derp and any conditions."""
    return attack.rank - total_of(
        derp_parts(build, "to_hit") + effect_parts(build.effects, "to_hit")
    )


def check_parts(build: Build) -> Parts:
    return derp_parts(build, "checks") + effect_parts(build.effects, "checks")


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
    return base, ("hand shield", hand), *extras, *derp_parts(build, "shields")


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
        *((gear.name, gear.bonuses.damage) for gear in build.gear),
        *derp_parts(build, "damage"),
    )
    reach = weapon.bonuses.range + sum(gear.bonuses.range for gear in build.gear)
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


def spell_attacks(build: Build, rules: Rules) -> list[Attack]:
    spells = build.spells if casts(build, rules) else ()
    return [_spell(build, index, spell) for index, spell in enumerate(spells)]


def _spell(build: Build, index: int, spell: Spell) -> Attack:
    extras = (
        () if spell.heals else _bonus_parts(build, "spell_damage") + derp_parts(build, "damage")
    )
    attack = Attack(f"spell {index}", spell.name, spell.dice, extras, rank(build, "Mind"))
    attack.index, attack.range, attack.targets = index, spell.range, spell.targets
    attack.magic, attack.cost, attack.heals = True, spell.cost, spell.heals
    attack.needs_roll, attack.piercing = spell.needs_roll, spell.ignores_shields
    attack.condition = spell.condition
    return attack
