"""A monster that is measured in Hit Dice, old-school or d20, from its labelled fields."""

import re
from fractions import Fraction
from functools import lru_cache

from gmdesk.core.engine.dice_text import DICE, read_dice
from gmdesk.core.errors import UserError
from gmdesk.core.notation.cells import is_nothing, number_in, plain, unreadable
from gmdesk.core.notation.foreign import ForeignAttack, ForeignMonster
from gmdesk.core.notation.reading import Cells
from gmdesk.exchange import labelled
from gmdesk.exchange.conversion import NO_ATTACK, Original
from gmdesk.exchange.labelled import AC, ATTACK, DAMAGE, HD, HP, THAC0, UNLABELLED
from gmdesk.exchange.scales import UNARMORED, Scale, armor_scale, has_d20_hit_dice

_FLAGS = re.I | re.A
_BOTH_ARMORS = 19  # a descending AC and its ascending twin add up to this, as do THAC0 and a bonus
_USUAL_SIDES, _WEAPON_DAMAGE, _LESS_THAN_ONE = 8, 3.5, 0.5
_HIT_DICE = re.compile(
    r"(?P<count>½|¼|1/[248]|< ?1|[0-9]{0,3}\.[0-9]{1,3}|[0-9]{1,3}|(?=d))"
    r"(?: ?d(?P<sides>[0-9]{1,2}))?\**(?: ?(?P<bonus>[+-] ?[0-9]{1,4}))?\**"
    r"(?P<are_points> ?(?:hp|hit points?))? ?(?:[(\[](?P<aside>[^()]*)[)\]])?",
    _FLAGS,
)
_FRACTIONS = {"½": 0.5, "¼": 0.25, "<1": _LESS_THAN_ONE, "": 1}
_POINTS = re.compile(r"(?<![\w-])([0-9]{1,4}) ?(?:hp|hit points|$)|hp[: ]*([0-9]{1,4})", _FLAGS)
_LISTED_POINTS = re.compile(r"([0-9]{1,4})(?: each|(?: ?[,/] ?[0-9]+)+| ?\(.*\))", _FLAGS)
_ARMOR = re.compile(
    r"(-?[0-9]{1,2})(?:\.0)?(?: ?(?:[\[(/] ?(-?[0-9]{1,2}) ?[\])]?))?(?: ?[\[(].*)?", _FLAGS
)
_ATTACK = re.compile(
    r"(?P<name>[^()+,;]{0,60}?) ?(?<![0-9])(?P<bonus>[+-][0-9]{1,2})(?P<reach> melee| ranged)?"
    r"(?: touch)? ?\((?P<harm>[^()]*)\)",
    _FLAGS,
)
_MISSILE = re.compile(r"bow|sling|javelin|dart\b|\bray\b|\brock\b|ranged", _FLAGS)
SCORE_LOSS = r" ?(?P<ability>str|dex|con|int|wis|cha)\b"
ROLL = rf"(?<![\w/])(?:{DICE})"
_HARM = re.compile(rf"(?P<dice>{ROLL}|^[0-9]{{1,3}}\b)(?P<drains>{SCORE_LOSS})?", _FLAGS)
_SPAN = re.compile(r"(?<![\w+])([0-9]{1,2})-([0-9]{1,3})\b")
_FLAT = re.compile(r"(?:^|\()([0-9]{1,2})(?= ?(?:$|\)|\+|plus|damage|hp|points?))", _FLAGS)
_BLOW_END = re.compile(r"[,;](?! ?\))|/| or | and ", _FLAGS)
_BLOW_NAME = re.compile(r"(?<![\w])(?!x\b|d[0-9])[^\W\d_]+(?:[ '-](?!d[0-9])[^\W\d_]+)*")
_BONUS = re.compile(r"(?<![\w+])[+-][0-9]{1,2}\b(?!d)")


def read_monster(fields: Cells, scale: Scale | None, text: str) -> Original:
    """`scale` is the GM's word on which way AC runs, and `text` is what the file says."""
    stats = {label: plain(value).strip() for label, value in fields.items()}
    for label in (HD, AC):
        if not stats.get(label):
            raise UserError(f"It has no {label}.")
    count, points = _hit_dice(stats[HD])
    scale = scale or armor_scale(stats)
    armor = _armor_class(stats[AC], scale)
    attack = _d20_attack(stats) or _old_school_attack(stats, count)
    is_d20 = has_d20_hit_dice(stats)
    if attack is None and is_d20 and UNLABELLED in stats:
        raise UserError("Its line has no attack, such as Bite +4 (1d6).")
    tags = (tag.strip() for tag in fields.get(labelled.TAGS, "").split(","))
    return Original(
        fields[labelled.NAME],
        ForeignMonster(count, _hit_points(stats.get(HP, "")) or points, armor, attack),
        "Microlite20" if is_d20 else "old-school",
        text,
        notes=fields.get(labelled.NOTES, ""),
        tags=tuple(filter(None, tags)),
        doubts=() if attack else (NO_ATTACK,),
        scale=scale,
    )


@lru_cache(maxsize=1_000)
def _hit_dice(text: str) -> tuple[float, int]:
    """Their number, and the hit points that they come with or give on average."""
    found = _HIT_DICE.fullmatch(text)
    if not found:
        raise unreadable(HD, text, "Hit Dice such as 4, 4+1, 1/2 or 2d8+2")
    written = found["count"].replace(" ", "")
    count = _FRACTIONS.get(written) or float(Fraction(written))
    bonus = int((found["bonus"] or "0").replace(" ", ""))
    if found["are_points"] and not found["sides"]:  # "1 hp", or "1-4 hp"
        return _LESS_THAN_ONE, int((count - bonus) / 2 if bonus < 0 else count)
    given = _POINTS.search(found["aside"] or "")
    rolled = count * (int(found["sides"] or _USUAL_SIDES) + 1) / 2 + bonus
    return count, int(given[1] or given[2]) if given else int(rolled)


def _hit_points(text: str) -> int | None:
    if is_nothing(text):
        return None
    if first := _LISTED_POINTS.fullmatch(text):
        return int(first[1])
    points = int(read_dice(text).mean) if re.fullmatch(ROLL, text, _FLAGS) else number_in(text)
    if points is None or points < 0:
        raise unreadable(HP, text, "a whole number")
    return points


def _armor_class(text: str, scale: Scale) -> int:
    """As an ascending one. Of a pair such as 3 [16], that is the one that says so."""
    found = _ARMOR.fullmatch(text)
    if not found:
        raise unreadable(AC, text, "a number such as 14, or 5 [14]")
    first = int(found[1])
    if found[2] and first + int(found[2]) in (_BOTH_ARMORS, 2 * UNARMORED):
        return int(found[2]) if "[" in text and first <= UNARMORED else max(first, int(found[2]))
    return _BOTH_ARMORS - first if scale is Scale.DESCENDING else first


def _d20_attack(stats: Cells) -> ForeignAttack | None:
    """The first that is written as "Bite +4 (1d6)"."""
    found = _ATTACK.search(stats.get(ATTACK, "")) or _ATTACK.search(stats.get(UNLABELLED, ""))
    if not found:
        return None
    harms = [each for each in _HARM.finditer(found["harm"]) if not each["drains"]]
    damage = sum(max(1, read_dice(each["dice"]).mean) for each in harms)
    name = _blow_name(found["name"]) or "Attack"
    is_ranged = bool(_MISSILE.search(name + (found["reach"] or "")))
    return ForeignAttack(name, int(found["bonus"]), damage, is_ranged)


def _old_school_attack(stats: Cells, hit_dice: float) -> ForeignAttack | None:
    """The hardest blow, from "2 x claw (1d4), bite (2d8)" or "2 claws/1 bite" and "1-4/2-16"."""
    attacks = _blows(stats.get(ATTACK, ""))
    harms = _blows("" if is_nothing(stats.get(DAMAGE, "")) else stats[DAMAGE])
    # Without a damage of its own, a bare number among the attacks is their count.
    blows = harms or [each for each in attacks if not each.isdigit()]
    means = [_mean_damage(each) for each in blows]
    if not harms and not any(means):
        blows = [each for each in _blows(stats.get(UNLABELLED, "")) if not each.isdigit()]
        means = [_mean_damage(each) for each in blows]
    if not any(means):
        if any(char.isdigit() and char != "0" for char in "".join(harms)):
            raise unreadable(DAMAGE, stats[DAMAGE], "damage such as 1d6, 1-6 or 2")
        return None
    place = means.index(max(means))
    beside = attacks[min(place, len(attacks) - 1)] if attacks else ""
    name = _blow_name(blows[place]) or _blow_name(beside) or "Attack"
    thac0, bonus = re.match(r"[0-9]{1,2}", stats.get(THAC0, "")), _BONUS.search(beside)
    to_hit = _BOTH_ARMORS - int(thac0[0]) if thac0 else int(bonus[0] if bonus else hit_dice)
    return ForeignAttack(name, to_hit, means[place], bool(_MISSILE.search(name)))


def _blows(text: str) -> list[str]:
    cuts = list(_BLOW_END.finditer(labelled.masked(text)))
    starts, ends = [0, *(cut.end() for cut in cuts)], [*(cut.start() for cut in cuts), len(text)]
    blows = (text[start:end].strip() for start, end in zip(starts, ends, strict=True))
    return [blow for blow in blows if blow and "breath" not in blow.lower()]


@lru_cache(maxsize=1_000)
def _mean_damage(blow: str) -> float:
    if dice := re.search(ROLL, blow, _FLAGS):
        return max(1, read_dice(dice[0]).mean)
    if span := _SPAN.search(blow):
        return (int(span[1]) + int(span[2])) / 2
    if flat := _FLAT.search(blow):
        return int(flat[1])
    return _WEAPON_DAMAGE if "weapon" in blow.lower() else 0


def _blow_name(blow: str) -> str:
    found = _BLOW_NAME.search(blow.partition("(")[0])
    return found[0].capitalize() if found else ""
