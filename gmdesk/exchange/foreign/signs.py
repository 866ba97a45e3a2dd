"""Telling whether an entry's numbers are another game's, and on which scale they are."""

import re

from gmdesk.core.engine.dice_text import DICE
from gmdesk.core.notation.cells import number_in, plain
from gmdesk.core.notation.reading import Cells
from gmdesk.exchange.foreign import labels
from gmdesk.exchange.scales import Scale

UNARMORED = 10  # in ascending AC. In descending AC it is 9, and better armor is lower.
BOTH_ARMORS = 19  # a descending AC and its ascending twin add up to this, as do THAC0 and a bonus
_LOWEST_OWN_AC = 9
_ODD_HIT_DICE = re.compile(r"[½¼<]|[0-9.]+ ?(?:[*/(]|[+-] ?[0-9]|hp)|0?\.[0-9]|d[0-9]", re.I)
_DICE_OF_HIT_DICE = re.compile(r"(?:½|¼|1/[248]|[0-9]{1,3}) ?d[0-9]", re.I)
_ODD_ARMOR = re.compile(r"-[0-9]|[0-9]+ ?(?:\[|/ ?[0-9]|\( ?[0-9]+ ?\))")
_ROLLED = re.compile(rf"{DICE}|\b[0-9]-[0-9]|\bweapon\b", re.I)
_FLAT = re.compile(r"[0-9]{1,2}(?:\.0)? ?\(?(?:r|ranged|melee)?\)?(?:[,;.|]|$)", re.I)
# Among other words, dice are a blow's if they are in brackets or end a clause: not "1d6 gold".
_LOOSE_BLOW = re.compile(rf"\({DICE}|\b{DICE}(?= ?(?:[,;]|damage|dmg|$))", re.I)
_ATTACK_BONUS = re.compile(r"[+-][0-9]{1,2}(?: melee| ranged)?(?: touch)? ?\(")
_ARMOR = re.compile(r"-?[0-9]{1,2}")
_ROLLED_OR_PROSE = re.compile(rf"\b{DICE}|saving throw|\buncon|[0-9] (?:con|int|wis|cha)\b", re.I)


def has_d20_hit_dice(fields: Cells) -> bool:
    return bool(_DICE_OF_HIT_DICE.match(fields.get(labels.HD, "")))


def is_foreign(fields: labels.Fields) -> bool:
    """Whether an entry's own fields show that it was written for another game."""
    if fields.get(labels.CR) or labels.WILL in fields:
        return True
    if labels.AC in fields or labels.HD in fields:
        return _is_foreign_monster(fields)
    harms = [fields.get(label, "") for label in (labels.ATTACK, labels.DAMAGE, labels.EFFECT)]
    has_no_dc = not fields.keys() & {labels.SAVE, labels.SEARCH, labels.DISABLE}
    return has_no_dc or bool(_ROLLED_OR_PROSE.search(" ".join(harms)))


def has_own_damage(fields: Cells) -> bool:
    """Whether a monster has flat damage, or powers in its place, as gmdesk's do."""
    damage = plain(fields.get(labels.DAMAGE, ""))
    return bool(_FLAT.match(damage) if damage else fields.get(labels.POWERS))


def _is_foreign_monster(fields: Cells) -> bool:
    hit_dice, armor = (plain(fields.get(label, "")) for label in (labels.HD, labels.AC))
    if has_d20_hit_dice(fields) or _ODD_HIT_DICE.match(hit_dice) or _ODD_ARMOR.match(armor):
        return True
    count, points, worn = map(number_in, (hit_dice, fields.get(labels.HP, ""), armor))
    if count is None:
        return False
    has_many_points = points is not None and points > max(4, 2.5 * count)
    has_low_armor = worn is not None and worn < _LOWEST_OWN_AC
    if has_own_damage(fields):
        return has_many_points and has_low_armor
    blows = plain(f"{fields.get(labels.DAMAGE, '')} {fields.get(labels.ATTACK, '')}")
    has_dice = _ROLLED.search(blows) or _LOOSE_BLOW.search(fields.get(labels.UNLABELLED, ""))
    has_old_stats = bool(fields.get(labels.THAC0) or fields.get(labels.MORALE))
    return has_many_points or has_low_armor or has_old_stats or bool(has_dice)


def scale_of(fields: Cells) -> Scale:
    """The scale of a foreign monster. An AC below 10 descends, except in 5e or a d20 line."""
    is_d20_block = fields.get(labels.HD) and not fields.get(labels.HP)
    has_dice_in_points = "d" in fields.get(labels.HP, "") and labels.HD not in fields
    if (fields.get(labels.CR) and not is_d20_block) or has_dice_in_points:
        return Scale.FIFTH
    armor = _ARMOR.match(plain(fields.get(labels.AC, "")))
    blows = plain(f"{fields.get(labels.ATTACK, '')} {fields.get(labels.UNLABELLED, '')}")
    is_d20 = has_d20_hit_dice(fields) and _ATTACK_BONUS.search(blows)
    descends = armor and int(armor[0]) < UNARMORED and not is_d20
    return Scale.DESCENDING if descends else Scale.ASCENDING
