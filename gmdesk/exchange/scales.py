"""Telling which game's scale a monster's numbers are on, and saying which was taken."""

import re
from collections import Counter
from collections.abc import Iterable
from enum import StrEnum

from gmdesk.core.engine.dice_text import DICE
from gmdesk.core.notation.cells import number_in, plain
from gmdesk.core.notation.reading import Cells
from gmdesk.core.text.wording import listed
from gmdesk.exchange import labelled

UNARMORED = 10  # in ascending AC. In descending AC it is 9, and better armor is lower.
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


class Scale(StrEnum):
    OWN = "own"
    DESCENDING = "descending"
    ASCENDING = "ascending"


TITLES = {
    Scale.OWN: "gmdesk's own numbers",
    Scale.DESCENDING: "old-school, descending AC",
    Scale.ASCENDING: "old-school or d20, ascending AC",
}


def has_d20_hit_dice(fields: Cells) -> bool:
    return bool(_DICE_OF_HIT_DICE.match(fields.get(labelled.HD, "")))


def is_foreign(fields: Cells) -> bool:
    """Whether a monster's own fields show that it was written for another game."""
    hit_dice, armor = (plain(fields.get(label, "")) for label in (labelled.HD, labelled.AC))
    if has_d20_hit_dice(fields) or _ODD_HIT_DICE.match(hit_dice) or _ODD_ARMOR.match(armor):
        return True
    count, points, worn = map(number_in, (hit_dice, fields.get(labelled.HP, ""), armor))
    if count is None:
        return False
    has_many_points = points is not None and points > max(4, 2.5 * count)
    has_low_armor = worn is not None and worn < _LOWEST_OWN_AC
    damage = plain(fields.get(labelled.DAMAGE, ""))
    if _FLAT.match(damage) or (not damage and fields.get(labelled.POWERS)):
        return has_many_points and has_low_armor  # flat damage and powers are as gmdesk's
    blows = f"{damage} {fields.get(labelled.ATTACK, '')}"
    has_dice = _ROLLED.search(blows) or _LOOSE_BLOW.search(fields.get(labelled.UNLABELLED, ""))
    has_old_stats = bool(fields.get(labelled.THAC0) or fields.get(labelled.MORALE))
    return has_many_points or has_low_armor or has_old_stats or bool(has_dice)


def armor_scale(fields: Cells) -> Scale:
    """Which way a foreign monster's AC runs. One below 10 descends, except in a d20 line."""
    armor = _ARMOR.match(plain(fields.get(labelled.AC, "")))
    blows = plain(f"{fields.get(labelled.ATTACK, '')} {fields.get(labelled.UNLABELLED, '')}")
    is_d20 = has_d20_hit_dice(fields) and _ATTACK_BONUS.search(blows)
    descends = armor and int(armor[0]) < UNARMORED and not is_d20
    return Scale.DESCENDING if descends else Scale.ASCENDING


def scales_taken(scales: Iterable[Scale]) -> str:
    """A sentence that says how many monsters were read on each scale, if any had a choice."""
    counts = Counter(scales)
    parts = [f"{counts[scale]:,} as “{title}”" for scale, title in TITLES.items() if counts[scale]]
    return f"Monsters' scale: {listed(parts)}." if parts else ""
