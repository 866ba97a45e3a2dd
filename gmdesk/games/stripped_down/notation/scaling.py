"""From the d20 scale to Stripped Down's. These formulas are gmdesk's own."""

from gmdesk.core.engine.dice_text import DiceSum
from gmdesk.core.notation.foreign import ForeignAttack, ForeignMonster, ForeignPoison, ForeignTrap
from gmdesk.games.stripped_down.options import TERMS
from gmdesk.games.stripped_down.records.creatures import (
    PLAIN_RANK,
    PRIMARY_RANK,
    SECONDARY_RANK,
    Enemy,
)
from gmdesk.games.stripped_down.records.equipment import Mode, Weapon
from gmdesk.games.stripped_down.records.hazards import Poison, Trap

# The least that earns the primary rank, and the secondary.
SCORE_STEPS, HIT_POINT_STEPS, ATTACK_STEPS = (16, 13), (50, 19), (9, 4)
WEAPON_DICE = (4, 6, 8, 10, 12)
SHOT_RANGE = 6
MOST_DICE = 99
VENOM = "Spider Venom"  # the built-in poison that a poisoned hit carries


def _rank(value: int, steps: tuple[int, int]) -> int:
    return (
        PRIMARY_RANK if value >= steps[0] else SECONDARY_RANK if value >= steps[1] else PLAIN_RANK
    )


def _weapon(attack: ForeignAttack) -> Weapon:
    sides = min(WEAPON_DICE, key=lambda sides: abs((sides + 1) / 2 - attack.damage))
    mode = Mode(range=SHOT_RANGE if attack.ranged else 1, damage=f"1d{sides}")
    return Weapon(name=attack.name, modes=(mode,))


def scaled_enemy(foreign: ForeignMonster) -> Enemy:
    attack = foreign.attack or ForeignAttack("Attack", 0, 0)
    ranks = {name: _rank(score, SCORE_STEPS) for name, score in foreign.scores.items()}
    return Enemy(
        strength=ranks.get("str", _rank(foreign.hit_points, HIT_POINT_STEPS)),
        dexterity=ranks.get("dex", _rank(attack.bonus, ATTACK_STEPS)),
        mind=min(ranks.get("int", PLAIN_RANK), ranks.get("wis", PLAIN_RANK)),
        charisma=ranks.get("cha", PLAIN_RANK),
        primary=_weapon(attack),
        specials=foreign.specials.scaled(TERMS, ("1d6", "2d6", "3d6"), VENOM),
        gives_up=foreign.gives_up,
    )


def _dice(damage: DiceSum) -> str:
    """The same dice, if they are of one kind; otherwise the nearest number of d6."""
    if damage.mean <= 0:
        return ""
    if len(damage.dice) <= 1 and all(0 < count <= MOST_DICE for count, _ in damage.dice):
        return str(damage)
    return f"{min(MOST_DICE, max(1, round(damage.mean / 3.5)))}d6"


def scaled_trap(foreign: ForeignTrap) -> Trap:
    if foreign.poison and foreign.damage.mean <= 0:
        return Trap(damage=_dice(foreign.poison.damage), shields_apply=False)
    return Trap(damage=_dice(foreign.damage))


def scaled_poison(foreign: ForeignPoison) -> Poison:
    minutes = foreign.knockout_minutes
    return Poison(
        damage=_dice(foreign.damage), condition=f"asleep {minutes} min" if minutes else ""
    )
