"""A foreign monster's main attack, as 5e, d20 and the old school each write it."""

import re
from functools import lru_cache

from gmdesk.core.notation.cells import is_nothing, unreadable
from gmdesk.core.notation.foreign import ForeignAttack
from gmdesk.exchange.foreign.labels import ATTACK, DAMAGE, FEATURES, THAC0, UNLABELLED, Fields
from gmdesk.exchange.foreign.patterns import (
    ROLL,
    SCORE_LOSS,
    any_case,
    masked,
    mean_of,
)
from gmdesk.exchange.foreign.signs import BOTH_ARMORS
from gmdesk.exchange.parsed import shortened

_MISSILE = any_case(r"bow|sling|javelin|dart\b|\bray\b|\brock\b|ranged")
_FEATURE_NAME = re.compile(r"((?:[^.:(]|\([^()]*\)){1,80})[.:] ?(.*)")


def features_of(fields: Fields) -> list[tuple[str, str]]:
    """Each feature's name and words."""
    lines = filter(None, fields.get(FEATURES, "").split("\n"))
    return [
        (found[1], found[2]) if (found := _FEATURE_NAME.match(line)) else ("", line)
        for line in lines
    ]


# 5e: "Maul. Melee Weapon Attack: +8 to hit, reach 10 ft. Hit: 18 (3d8 + 5) bludgeoning damage."

IS_ATTACK = any_case(
    r"\b(?:melee|ranged)(?: weapon| spell)? attack(?: roll)?(?:[:.]| ?[+-])|^weapon attack"
    r"|[0-9] to hit\b(?! with spell)|^[^.]{0,40}\bto hit:"
)
_TO_HIT = any_case(
    r"(?:attack(?: roll)?|to hit)[:. ]*(?P<after>[+-] ?[0-9]{1,2})\b"
    r"|(?P<before>(?:[+-] ?)?\b[0-9]{1,2}) to hit"
)
_HIT = any_case(r"(?<!to )\bhit[:.] ?|\bon a hit\b")
# An average with its dice, dice alone, or a flat number with its type.
_DAMAGE = any_case(
    rf"\b(?P<mean>[0-9]{{1,3}})(?: ?\((?:{ROLL})[^()]*\)|(?= (?:[a-z]+ )?damage))|(?P<dice>{ROLL})"
)
# What follows the first sentence of a hit, a save or an "or" in it is an alternative or a rider.
_HIT_END = any_case(r"\. |, or | or [0-9]|, (?=[0-9])| and (?![0-9])|\bDC ?[0-9]|saving throw")
_RANGED = any_case(r"(?s)(?!.*\bmelee\b).*\branged?\b")


def fifth_attacks(features: list[tuple[str, str]]) -> tuple[list[ForeignAttack], list[str]]:
    """The features that are attacks, and the names of any that seem to be but cannot be read."""
    attacks, unread = [], []
    for name, text in features:
        if not name.startswith("Multiattack") and IS_ATTACK.search(text):
            if attack := _fifth_attack(name, text):
                attacks.append(attack)
            else:
                unread.append(shortened(name))
    return attacks, unread


def _fifth_attack(name: str, text: str) -> ForeignAttack | None:
    to_hit = _TO_HIT.search(text)
    if to_hit is None:
        return None
    hit = _HIT.search(text, to_hit.end())
    # Where "Hit:" is left out, the hit starts at the first damage.
    first = hit or _DAMAGE.search(text, to_hit.end())
    if first is None:
        return None
    harms = _HIT_END.split(text[hit.end() if hit else first.start() :], maxsplit=1)[0]
    damage = sum(int(mean) if mean else mean_of(dice) for mean, dice in _DAMAGE.findall(harms))
    bonus = int((to_hit["after"] or to_hit["before"]).replace(" ", ""))
    is_ranged = bool(_RANGED.match(text[: to_hit.end()]))
    return ForeignAttack(name.partition(" (")[0].strip(" .") or "Attack", bonus, damage, is_ranged)


# d20: "Bite +4 (1d6)". The old school: "2 x claw (1d4), bite (2d8)".

_WEAPON_DAMAGE = 3.5
_ATTACK = any_case(
    r"(?P<name>[^()+,;]{0,60}?) ?(?<![0-9])(?P<bonus>[+-][0-9]{1,2})(?P<reach> melee| ranged)?"
    r"(?: touch)? ?\((?P<harm>[^()]*)\)"
)
_SIGNED = re.compile(r"[+-][0-9]")  # a quick way past most texts
_HARM = any_case(rf"(?P<dice>{ROLL}|^[0-9]{{1,3}}\b)(?P<drains>{SCORE_LOSS})?")
_DICE = any_case(ROLL)
_SPAN = re.compile(r"(?<![\w+])([0-9]{1,2})-([0-9]{1,3})\b")
_FLAT = any_case(r"(?:^|\()([0-9]{1,2})(?= ?(?:$|\)|\+|plus|damage|hp|points?))")
_BLOW_END = any_case(r"[,;](?! ?\))|/| or | and ")
_AND_BREATH = any_case(r" \+ [a-z ]*breath")
_BLOW_NAME = re.compile(r"(?<![\w])(?!x\b|d[0-9])[^\W\d_]+(?:[ '-](?!d[0-9])[^\W\d_]+)*")
_BONUS = re.compile(r"(?<![\w+])[+-][0-9]{1,2}\b(?!d)")


def d20_attack(stats: Fields) -> ForeignAttack | None:
    """The first that is written as "Bite +4 (1d6)"."""
    texts = (stats.get(ATTACK, ""), stats.get(UNLABELLED, ""))
    found = next(filter(None, map(_ATTACK.search, filter(_SIGNED.search, texts))), None)
    if not found:
        return None
    harms = [each for each in _HARM.finditer(found["harm"]) if not each["drains"]]
    damage = sum(max(1, mean_of(each["dice"])) for each in harms)
    name = _blow_name(found["name"]) or "Attack"
    is_ranged = bool(_MISSILE.search(name + (found["reach"] or "")))
    return ForeignAttack(name, int(found["bonus"]), damage, is_ranged)


def old_school_attack(stats: Fields, hit_dice: float) -> ForeignAttack | None:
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
    to_hit = BOTH_ARMORS - int(thac0[0]) if thac0 else int(bonus[0] if bonus else hit_dice)
    return ForeignAttack(name, to_hit, means[place], bool(_MISSILE.search(name)))


def _blows(text: str) -> list[str]:
    if not text:
        return []
    cuts = list(_BLOW_END.finditer(masked(text)))
    starts, ends = [0, *(cut.end() for cut in cuts)], [*(cut.start() for cut in cuts), len(text)]
    blows = (text[start:end].strip() for start, end in zip(starts, ends, strict=True))
    blows = (_AND_BREATH.sub("", blow) for blow in blows)
    return [blow for blow in blows if blow and "breath" not in blow.lower()]


@lru_cache(maxsize=1_000)
def _mean_damage(blow: str) -> float:
    if dice := _DICE.search(blow):
        return max(1, mean_of(dice[0]))
    if span := _SPAN.search(blow):
        return (int(span[1]) + int(span[2])) / 2
    if flat := _FLAT.search(blow):
        return int(flat[1])
    return _WEAPON_DAMAGE if "weapon" in blow.lower() else 0


def _blow_name(blow: str) -> str:
    found = _BLOW_NAME.search(blow.partition("(")[0])
    return found[0].capitalize() if found else ""
