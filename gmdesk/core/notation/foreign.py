"""Entries of other games, on the d20 scale. Each game says how to scale these to its own."""

from dataclasses import dataclass, field

from gmdesk.core.engine.dice_text import DiceSum


@dataclass(frozen=True)
class ForeignAttack:
    name: str
    bonus: int
    damage: float  # on average
    ranged: bool = False


@dataclass(frozen=True)
class ForeignMonster:
    hit_dice: float
    hit_points: int
    armor_class: int
    attack: ForeignAttack | None  # its main one
    scores: dict[str, int] = field(default_factory=dict)  # by "str", "dex", ... if it has any


@dataclass(frozen=True)
class ForeignPoison:
    dc: int
    ability: str = ""  # "str", "dex", "con", "int", "wis" or "cha"
    damage: DiceSum = field(default_factory=DiceSum)
    name: str = ""


@dataclass(frozen=True)
class ForeignTrap:
    search_dc: int
    disable_dc: int
    damage: DiceSum
    damage_type: str = ""
    mechanism: str = ""
    attack: int | None = None
    save_dc: int | None = None
    half_on_save: bool = False
    poison: ForeignPoison | None = None


Foreign = ForeignMonster | ForeignTrap | ForeignPoison
