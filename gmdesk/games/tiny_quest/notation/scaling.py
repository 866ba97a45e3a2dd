"""From the d20 scale to Tiny Quest's and back. These formulas are gmdesk's own.

They are fitted to the game's monsters that the d20 lists also have; docs/files.md shows the pairs.
"""

from functools import cache
from math import ceil

from gmdesk.core.engine.dice_text import DiceSum
from gmdesk.core.notation.foreign import ForeignAttack, ForeignMonster, ForeignPoison, ForeignTrap
from gmdesk.core.rulebook.content import built_in
from gmdesk.core.text.names import fold
from gmdesk.games.tiny_quest.options import KEY, TERMS
from gmdesk.games.tiny_quest.records.creatures import Monster, usual_endurance
from gmdesk.games.tiny_quest.records.equipment import Ability
from gmdesk.games.tiny_quest.records.hazards import Poison, Trap

HD_POWER = 0.55
AC_SHARE = 3  # points of d20 armor to one of Tiny Quest's
FRAIL_HIT_POINTS, TOUGH_HIT_POINTS = 4, 100
HEAVY_BLOW = 9
_ABILITIES: dict[str, Ability] = {"str": "STR", "con": "STR", "dex": "DEX"}
_ABILITIES |= dict.fromkeys(("int", "wis", "cha", "mind"), "MIND")


def scaled_monster(foreign: ForeignMonster) -> Monster:
    hd = max(1, round(foreign.hit_dice**HD_POWER))
    endurance = usual_endurance(hd, tough=foreign.hit_points >= TOUGH_HIT_POINTS)
    attack = foreign.attack
    return Monster(
        hd=hd,
        ac=10 + round((foreign.armor_class - 10) / AC_SHARE),
        endurance=1 if foreign.hit_points <= FRAIL_HIT_POINTS else endurance,
        damage=2 if attack and attack.damage > HEAVY_BLOW else 1,
        ranged=bool(attack and attack.ranged),
        specials=foreign.specials.scaled(
            TERMS, ("1", "2", "3"), _venom(foreign.specials.poison_dc)
        ),
        gives_up=foreign.gives_up,
    )


@cache
def _venom(dc: int) -> str:
    """The built-in poison that works by injury, lowers an ability, and is nearest to this DC."""
    venoms = (each for each in built_in(KEY, Poison) if each.delivery == "Injury" and each.ability)
    return min(venoms, key=lambda venom: abs(venom.dc - dc)).name


def _points(damage: DiceSum) -> int:
    mean = damage.mean
    return 0 if mean <= 0 else 1 if mean <= 5 else max(2, ceil(mean / 7))


def scaled_poison(foreign: ForeignPoison) -> Poison:
    ability = _ABILITIES.get(foreign.ability)
    return Poison(
        delivery=foreign.delivery,
        dc=foreign.dc,
        ability=ability or "",
        knockout_minutes=foreign.knockout_minutes,
        damage=0 if ability else _points(foreign.damage),
    )


def scaled_trap(foreign: ForeignTrap) -> Trap:
    return Trap(
        mechanism=foreign.mechanism,
        attack=foreign.attack,
        save_dc=foreign.save_dc,
        half_on_save=foreign.half_on_save,
        damage=_points(foreign.damage),
        damage_type=foreign.damage_type,
        poison=_nearest_poison(foreign.poison).id if foreign.poison else "",
        search_dc=foreign.search_dc,
        disable_dc=foreign.disable_dc,
    )


def _nearest_poison(foreign: ForeignPoison) -> Poison:
    """Of the author's four: the one of that name, or else of that ability, or else of that DC."""
    ability = _ABILITIES.get(foreign.ability, "")
    return min(
        (poison for poison in built_in(KEY, Poison) if poison.origin == "rules"),
        key=lambda poison: (
            fold(poison.name) != fold(foreign.name),
            poison.ability != ability,
            abs(poison.dc - foreign.dc),
        ),
    )


def _d20_damage(points: int) -> DiceSum:
    """1d6 for the first point, and 2d6 for each one after."""
    return DiceSum(((2 * points - 1, 6),)) if points else DiceSum()


def foreign_monster(monster: Monster) -> ForeignMonster:
    hit_dice = monster.hd ** (1 / HD_POWER)
    damage = _d20_damage(monster.damage).mean + monster.hd / 2
    attack = ForeignAttack("Attack", 2 + round(hit_dice), damage, monster.ranged)
    hit_points = round(monster.endurance * (2.5 + 1.75 * hit_dice))
    return ForeignMonster(hit_dice, hit_points, 10 + AC_SHARE * (monster.ac - 10), attack)


def foreign_trap(trap: Trap) -> ForeignTrap:
    damage = _d20_damage(trap.damage)
    return ForeignTrap(trap.search_dc, trap.disable_dc, damage, trap.damage_type, trap.mechanism)


def foreign_poison(poison: Poison) -> ForeignPoison:
    return ForeignPoison(poison.dc, damage=_d20_damage(poison.damage + bool(poison.ability)))
