"""Monsters of the 5e SRD, as JSON."""

import re
from fractions import Fraction
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from gmdesk.core.engine.dice_text import read_dice
from gmdesk.core.errors import UserError
from gmdesk.core.notation.cells import plain, unreadable
from gmdesk.core.notation.foreign import ForeignAttack, ForeignMonster
from gmdesk.exchange.conversion import NO_ATTACK, Original
from gmdesk.exchange.hit_dice import ROLL
from gmdesk.exchange.naming import tidied
from gmdesk.exchange.parsed import shortened

Score = Annotated[int, Meta(ge=0, le=99)]
_SCORES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_FLAGS = re.I | re.A
_EMPHASIS = re.compile(r"[*_]+|</?[a-z]{1,6}>", _FLAGS)
_IS_ATTACK = re.compile(
    r"\b(?:melee|ranged)(?: weapon| spell)? attack(?: roll)?(?:[:.]| ?[+-])|^weapon attack"
    r"|[0-9] to hit\b(?! with spell)|^[^.]{0,40}\bto hit:",
    _FLAGS,
)
_TO_HIT = re.compile(
    r"(?:attack(?: roll)?|to hit)[:. ]*(?P<after>[+-] ?[0-9]{1,2})\b"
    r"|(?P<before>(?:[+-] ?)?\b[0-9]{1,2}) to hit",
    _FLAGS,
)
_HIT = re.compile(r"(?<!to )\bhit[:.] ?|\bon a hit\b", _FLAGS)
# An average with its dice, dice alone, or a flat number with its type.
_DAMAGE = re.compile(
    rf"\b(?P<mean>[0-9]{{1,3}})(?: ?\((?:{ROLL})[^()]*\)|(?= (?:[a-z]+ )?damage))|(?P<dice>{ROLL})",
    _FLAGS,
)
# What follows the first sentence of a hit, a save or an "or" in it is an alternative or a rider.
_HIT_END = re.compile(
    r"\. |, or | or [0-9]|, (?=[0-9])| and (?![0-9])|\bDC ?[0-9]|saving throw", _FLAGS
)
_RANGED = re.compile(r"(?!.*\bmelee\b).*\branged?\b", _FLAGS | re.S)
_RATING = re.compile(r"1/[248]|[0-9]{1,2}(?:\.[0-9]{1,3})?")
# A monster has about this many 3.5 Hit Dice for its challenge rating.
_DICE_PER_RATING, _DICE_AT_ZERO = 1.25, 1.0


class _Armor(Struct):
    value: Score


class _Feature(Struct):
    name: str = ""
    desc: str = ""
    attack_bonus: int | None = None
    damage_dice: str | None = None
    damage_bonus: int | None = None


class _Monster(Struct):
    name: str
    armor_class: Score | Annotated[list[_Armor], Meta(min_length=1)]
    hit_points: Annotated[int, Meta(ge=0, le=9_999)]
    challenge_rating: float | str
    size: str = ""
    type: str = ""
    strength: Score | None = None
    dexterity: Score | None = None
    constitution: Score | None = None
    intelligence: Score | None = None
    wisdom: Score | None = None
    charisma: Score | None = None
    special_abilities: list[_Feature] | None = None
    actions: list[_Feature] | None = None
    reactions: list[_Feature] | None = None
    legendary_actions: list[_Feature] | None = None


def is_monster(body: dict[str, Any]) -> bool:
    return "challenge_rating" in body or {"hit_points", "armor_class"} <= body.keys()


def read_monster(body: dict[str, Any]) -> Original:
    try:
        given = {key: value for key, value in body.items() if value != ""}
        monster = msgspec.convert(given, _Monster, strict=False)
    except msgspec.ValidationError as error:
        raise UserError(f"{error}.".replace("`", "").replace("$.", "")) from error
    rating = str(monster.challenge_rating).strip().removesuffix(".0")
    if not _RATING.fullmatch(rating):
        raise unreadable("The challenge rating", rating, "a number such as 3 or 1/4")
    armor = monster.armor_class
    attacks, unread = _attacks(monster.actions or [])
    stats = ForeignMonster(
        hit_dice=_DICE_AT_ZERO + _DICE_PER_RATING * Fraction(rating),
        hit_points=monster.hit_points,
        armor_class=armor if isinstance(armor, int) else armor[0].value,
        attack=max(attacks, key=lambda each: (not each.ranged, each.damage), default=None),
        scores={key[:3]: score for key in _SCORES if (score := getattr(monster, key)) is not None},
    )
    tags = (monster.type.lower(),) if monster.type else ()
    text = _stat_block(monster, stats, Fraction(rating))
    doubts = tuple(f"Its attack “{name}” could not be read" for name in unread)
    if unread and not any(attack.damage for attack in attacks):
        raise UserError(f"{doubts[0]}: it needs a bonus to hit, and damage.")
    doubts = doubts if attacks else (NO_ATTACK,)
    return Original(tidied(monster.name.strip()), stats, "5e", text, tags=tags, doubts=doubts)


def _attacks(actions: list[_Feature]) -> tuple[list[ForeignAttack], list[str]]:
    """The actions that are attacks, and the names of any that seem to be but cannot be read."""
    attacks, unread = [], []
    for action in actions:
        text = " ".join(_EMPHASIS.sub("", plain(action.desc)).split())
        if action.name.startswith("Multiattack"):
            continue
        if _IS_ATTACK.search(text) or (action.attack_bonus and action.damage_dice):
            if attack := _attack(action, text):
                attacks.append(attack)
            else:
                unread.append(shortened(action.name))
    return attacks, unread


def _attack(action: _Feature, text: str) -> ForeignAttack | None:
    to_hit = _TO_HIT.search(text)
    bonus = action.attack_bonus
    if to_hit:
        bonus = int((to_hit["after"] or to_hit["before"]).replace(" ", ""))
    opening_end = to_hit.end() if to_hit else 0
    hit = _HIT.search(text, opening_end)
    # Where "Hit:" is left out, the hit starts at the first damage.
    first = hit or _DAMAGE.search(text, opening_end)
    damage = _damage(text[hit.end() if hit else first.start() :]) if first else 0
    if not first and action.damage_dice:
        damage = read_dice(action.damage_dice).mean + (action.damage_bonus or 0)
    if bonus is None or not (hit or damage):
        return None
    name = action.name.partition(" (")[0].strip(" .") or "Attack"
    return ForeignAttack(name, bonus, damage, bool(_RANGED.match(text[: opening_end or 60])))


def _damage(hit: str) -> float:
    harms = _DAMAGE.finditer(_HIT_END.split(hit, maxsplit=1)[0])
    return sum(
        int(each["mean"]) if each["mean"] else read_dice(each["dice"]).mean for each in harms
    )


def _stat_block(monster: _Monster, stats: ForeignMonster, rating: Fraction) -> str:
    lines = [
        f"{monster.name}: {monster.size} {monster.type}, CR {rating}, AC {stats.armor_class}, "
        f"{monster.hit_points} hit points",
        ", ".join(f"{name.upper()} {score}" for name, score in stats.scores.items()),
    ]
    for features in (
        monster.special_abilities,
        monster.actions,
        monster.reactions,
        monster.legendary_actions,
    ):
        lines += [f"{each.name}. {each.desc}" for each in features or ()]
    return "\n".join(filter(None, lines))
