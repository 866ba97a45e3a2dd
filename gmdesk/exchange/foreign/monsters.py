"""A monster of the old school, d20 or 5e, from its labelled fields."""

import re
from fractions import Fraction
from functools import lru_cache

from gmdesk.core.errors import UserError
from gmdesk.core.notation.cells import is_nothing, number_in, unreadable
from gmdesk.core.notation.foreign import ForeignAttack, ForeignMonster
from gmdesk.exchange.foreign import attacks, labels
from gmdesk.exchange.foreign.labels import ABILITIES, AC, CR, HD, HP, UNLABELLED, Fields
from gmdesk.exchange.foreign.original import Original
from gmdesk.exchange.foreign.patterns import (
    ABILITY,
    ROLL,
    any_case,
    mean_of,
)
from gmdesk.exchange.foreign.signs import BOTH_ARMORS, UNARMORED, has_d20_hit_dice, scale_of
from gmdesk.exchange.foreign.specials import gives_up, specials_of
from gmdesk.exchange.scales import Scale

NO_ATTACK = "No attack was found, so it has the weakest"
_BY_POINTS = "It has no Hit Dice or CR, so its hit points gave its size"
_USUAL_SIDES, _LESS_THAN_ONE = 8, 0.5
# A 5e monster has about this many d20 Hit Dice for its challenge rating.
_DICE_PER_RATING, _DICE_AT_ZERO = 1.25, 1.0
_POINTS_PER_DIE, _POINTS_PER_RATING = 4.5, 18
_CAIRN_ARMOR = 2  # points of AC to one of its Armor
_HIT_DICE = any_case(
    r"(?P<count>½|¼|1/[248]|< ?1|[0-9]{0,3}\.[0-9]{1,3}|[0-9]{1,3}|(?=d))"
    r"(?: ?d(?P<sides>[0-9]{1,2}))?\**(?: ?(?P<bonus>[+-] ?[0-9]{1,4})(?:d[0-9]|-[0-9])?)?\**"
    r"(?P<are_points> ?(?:hp|hit points?))? ?(?:[(\[](?P<aside>[^()]*)[)\]])?"
    r"(?: ?(?:to|or|,|/) ?[0-9].*)?"
)
_FRACTIONS = {"½": 0.5, "¼": 0.25, "⅛": 0.125, "<1": _LESS_THAN_ONE, "": 1}
_POINTS = any_case(r"(?<![\w+-])([0-9]{1,4}) ?(?:hp|hit points|$)|hp[: ]*([0-9]{1,4})")
_ROLLED = any_case(ROLL)
_LISTED_POINTS = any_case(r"([0-9]{1,4})(?: each|(?: ?[,/] ?[0-9]+)+| ?\(.*\))")
_ARMOR = any_case(
    r"(-?[0-9]{1,2})(?:\.0)?(?: ?(?:[\[(/] ?(-?[0-9]{1,2}) ?[\])]?))?(?: ?[\[(].*|,? [a-z].*)?"
)
_RATING = re.compile(r"(1/[248]|[½¼⅛]|[0-9]{1,2}(?:[.,][0-9]{1,3})?)(?: ?\(.*)?")
_NAMED_SCORE = any_case(rf"\b({ABILITY})\b[ |/:]*([0-9]{{1,2}})\b")
_SCORE = re.compile("[0-9]{1,2}")
_BARE_SCORE = re.compile(r"(?<![-+(0-9])[0-9]{1,2}\b")
_MORE_THAN_A_BLOW = any_case(r"[,;/]|\b(?:or|and|plus)\b|\+ ?[a-z]|^[2-9] |\).")
_READ = {HD, AC, HP, CR, labels.THAC0, labels.TYPE, labels.SCORES, labels.WILL, *ABILITIES}
_ONE_LINE = {labels.NAME, labels.TAGS, HD, AC, UNLABELLED}  # the fields of a Microlite20 line


def read_monster(stats: Fields, scale: Scale | None) -> Original:
    """Read another game's monster from its fields.

    `scale` is the GM's word on whose numbers these are.
    """
    scale = scale or scale_of(stats)
    is_cairn = labels.WILL in stats
    hit_dice, points = _size(stats, scale)
    if is_cairn:
        armor = UNARMORED + _CAIRN_ARMOR * (number_in(stats.get(AC, "")) or 0)
    else:
        armor = _armor_class(stats.get(AC, ""), scale)
    features = attacks.features_of(stats)
    attack, doubts = _main_attack(stats, features, hit_dice)
    if not (stats.get(HD) or stats.get(CR)):
        doubts.append(_BY_POINTS)
    specials, used = specials_of(stats, features, points)
    morale = gives_up(stats.get(labels.MORALE, ""))
    used |= _READ | ({labels.MORALE} if morale else set())
    if attack:
        used |= {attack.name, *_lone_attack(stats)}
    if scale is Scale.FIFTH or is_cairn:
        game = "Cairn" if is_cairn else "5e"
    else:
        game = (
            ("d20" if CR in stats else "Microlite20") if has_d20_hit_dice(stats) else "old-school"
        )
    scores = _scores(stats)
    monster = ForeignMonster(hit_dice, points, armor, attack, scores, specials, morale or "never")
    kind = stats.get(labels.TYPE, "").lower().partition(" (")[0].partition(",")[0]
    return Original(
        monster, game, used, doubts, None if is_cairn else scale, tags=kind.split()[-1:]
    )


def _main_attack(
    stats: Fields, features: list[tuple[str, str]], hit_dice: float
) -> tuple[ForeignAttack | None, list[str]]:
    """The attack that it will have, and any doubts about that."""
    in_words, unread = attacks.fifth_attacks(features)
    attack = (
        max(in_words, key=lambda each: (not each.ranged, each.damage), default=None)
        or attacks.d20_attack(stats)
        or attacks.old_school_attack(stats, hit_dice)
    )
    doubts = [f"Its attack “{name}” could not be read" for name in unread]
    if unread and not (attack and attack.damage):
        raise UserError(f"{doubts[0]}: it needs a bonus to hit, and damage.")
    if attack is None and has_d20_hit_dice(stats) and stats.keys() <= _ONE_LINE:
        raise UserError("Its line has no attack, such as Bite +4 (1d6).")
    return attack, doubts if attack else [NO_ATTACK]


def _lone_attack(stats: Fields) -> list[str]:
    """The labels of its attack, if they give one blow and nothing else."""
    said = [label for label in (labels.ATTACK, labels.DAMAGE) if label in stats] or [UNLABELLED]
    return [] if any(_MORE_THAN_A_BLOW.search(stats.get(label, "")) for label in said) else said


def _size(stats: Fields, scale: Scale) -> tuple[float, int]:
    """Its Hit Dice on the d20 scale, and its hit points."""
    given = _hit_points(stats.get(HP, ""))
    if stats.get(HD) and (scale is not Scale.FIFTH or not (given and stats.get(CR))):
        count, rolled = _hit_dice(stats[HD])
        if scale is not Scale.FIFTH:
            return count, given or rolled
        given = given or rolled
    if stats.get(CR):
        rating = _rating(stats[CR])
    elif given is None:
        raise UserError(f"It has no {HD}.")
    elif scale is Scale.FIFTH:
        rating = given / _POINTS_PER_RATING
    else:
        return max(_LESS_THAN_ONE, given / _POINTS_PER_DIE), given
    points = round(_POINTS_PER_RATING * max(rating, 0.25)) if given is None else given
    return _DICE_AT_ZERO + _DICE_PER_RATING * rating, points


@lru_cache(maxsize=1_000)
def _rating(text: str) -> float:
    found = _RATING.fullmatch(text)
    if not found:
        raise unreadable("The challenge rating", text, "a number such as 3 or 1/4")
    return _FRACTIONS.get(found[1]) or float(Fraction(found[1].replace(",", ".")))


def _scores(stats: Fields) -> dict[str, int]:
    """Its ability scores.

    From a field each, or from "Str 21, Dex 14", or from six numbers in the usual order.
    """
    cells = ((name, stats[name].partition(" ")[0]) for name in ABILITIES if name in stats)
    pairs = [(name, score) for name, score in cells if _SCORE.fullmatch(score)]
    if text := stats.get(labels.SCORES):
        named = _NAMED_SCORE.findall(text)
        numbers = _BARE_SCORE.findall(text) if len(named) <= 1 else []
        pairs += zip(ABILITIES, numbers, strict=True) if len(numbers) == len(ABILITIES) else named
    return {name.lower(): int(score) for name, score in pairs}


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
    if -bonus > count and not found["sides"]:  # "6-8" is a range
        bonus = 0
    rolled = count * (int(found["sides"] or _USUAL_SIDES) + 1) / 2 + bonus
    return count, int(given[1] or given[2]) if given else int(rolled)


def _hit_points(text: str) -> int | None:
    if is_nothing(text):
        return None
    if first := _LISTED_POINTS.fullmatch(text):
        return int(first[1])
    points = int(mean_of(text)) if _ROLLED.fullmatch(text) else number_in(text)
    if points is None or points < 0:
        raise unreadable(HP, text, "a whole number")
    return points


def _armor_class(text: str, scale: Scale) -> int:
    """Its AC, as an ascending one. Of a pair such as 3 [16], that is the one that says so."""
    found = _ARMOR.fullmatch(text)
    if not found:
        raise unreadable(AC, text, "a number such as 14, or 5 [14]")
    first = int(found[1])
    if found[2] and first + int(found[2]) in (BOTH_ARMORS, 2 * UNARMORED):
        return int(found[2]) if "[" in text and first <= UNARMORED else max(first, int(found[2]))
    return BOTH_ARMORS - first if scale is Scale.DESCENDING else first
