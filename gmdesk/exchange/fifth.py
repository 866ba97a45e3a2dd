"""Monsters of the 5e SRD, as JSON."""

import re
from fractions import Fraction
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from gmdesk.core.cells import plain, unreadable
from gmdesk.core.errors import UserError
from gmdesk.core.foreign import ForeignAttack, ForeignMonster
from gmdesk.exchange.conversion import Original

Score = Annotated[int, Meta(ge=0, le=99)]
_SCORES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_TO_HIT = re.compile(r"([+-][0-9]{1,2}) to hit")
_DAMAGE = re.compile(r"(?:Hit:\W*|plus )([0-9]{1,3})\b")
_RATING = re.compile(r"1/[248]|[0-9]{1,2}(?:\.[0-9]{1,3})?")
# A monster has about this many 3.5 Hit Dice for its challenge rating.
_DICE_PER_RATING, _DICE_AT_ZERO = 1.25, 1.0


class _Armor(Struct):
    value: Score


class _Feature(Struct):
    name: str = ""
    desc: str = ""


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
    attacks = filter(None, map(_attack, monster.actions or ()))
    stats = ForeignMonster(
        hit_dice=_DICE_AT_ZERO + _DICE_PER_RATING * Fraction(rating),
        hit_points=monster.hit_points,
        armor_class=armor if isinstance(armor, int) else armor[0].value,
        attack=max(attacks, key=lambda each: (not each.ranged, each.damage), default=None),
        scores={key[:3]: score for key in _SCORES if (score := getattr(monster, key)) is not None},
    )
    tags = (monster.type.lower(),) if monster.type else ()
    text = _stat_block(monster, stats, Fraction(rating))
    return Original(monster.name.strip(), stats, "5e", text, tags=tags)


def _attack(action: _Feature) -> ForeignAttack | None:
    text = plain(action.desc)
    to_hit = _TO_HIT.search(text)
    if not to_hit:
        return None
    # What follows the first sentence of the hit, or an "or" in it, is an alternative or a rider.
    hit = re.split(r"\. |, or | or [0-9]", text[max(0, text.find("Hit:")) :], maxsplit=1)[0]
    damage = sum(map(int, _DAMAGE.findall(hit)))
    name = action.name.partition(" (")[0].strip() or "Attack"
    return ForeignAttack(name, int(to_hit[1]), damage, text.lstrip("_* ").startswith("Ranged"))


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
