"""Characters and monsters, as they are saved."""

from typing import Annotated, Literal, TypeVar, get_args

from msgspec import Meta
from msgspec.structs import replace

from gmdesk.core.records.base import Foe, Hero
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.values import Count, Data, Name
from gmdesk.games.tiny_quest.records.equipment import NOTHING, Ability, Item
from gmdesk.games.tiny_quest.records.powers import Power

Skill = Literal["Combat", "Communication", "Knowledge", "Physical", "Subterfuge", "Survival"]
SKILLS: tuple[Skill, ...] = get_args(Skill)
ABILITIES: tuple[Ability, ...] = get_args(Ability)
ABILITY_FIELDS = {"STR": "strength", "DEX": "dexterity", "MIND": "mind"}
TOP_LEVEL = TOP_HD = 99

Score = Annotated[int, Meta(ge=-9, le=99)]
Letters = Annotated[
    str, Meta(pattern=r"^[A-I]{0,999}\Z", description="a capital from A to I for each use")
]


class Exposure(Data, frozen=True):
    """Heat or cold that a creature has no shelter from."""

    name: Name
    since: int
    saves: int = 0


class Character(Hero, frozen=True, kw_only=True):
    level: Annotated[int, Meta(ge=1, le=TOP_LEVEL)] = 1
    xp: Count = 0
    loot: Count = 0
    strength: Score = 0
    dexterity: Score = 0
    mind: Score = 0
    class_skills: tuple[Skill, ...] = ()
    primary: Item = Item("grace")
    backup: Item = NOTHING
    ranged: Item = NOTHING
    armor: Item = NOTHING
    shield: Item = NOTHING
    ring: Item = NOTHING
    carried: tuple[Item, ...] = (Item("pack"),)
    powers: tuple[Power, ...] = ()
    spent: Letters = ""
    spent_on: tuple[str, ...] = ()  # the titles of those spent, where two share a letter
    xp_if_spared: Count = 0  # what the last fight's survivors got while this PC was dying
    own_picks: Count = 0  # power picks that went on the GM's own powers, which are specials
    survival_checks: Count = 0  # owed
    dying: bool = False  # failed one, and waits for the GM's word
    exposure: Exposure | None = None


class Monster(Foe, frozen=True, kw_only=True):
    hd: Annotated[int, Meta(ge=0, le=TOP_HD)] = 1
    ac: Annotated[int, Meta(ge=0, le=199)] = 11
    endurance: Annotated[int, Meta(ge=1, le=999)] = 2
    damage: Annotated[int, Meta(ge=0, le=99)] = 1
    ranged: bool = False
    powers: tuple[Power, ...] = ()
    spent: Letters = ""
    spent_on: tuple[str, ...] = ()  # the titles of those spent, where two share a letter


class Companion(Monster, frozen=True, kw_only=True):
    kind = Kind.COMPANION


CreatureT = TypeVar("CreatureT", Character, Monster)


def usual_endurance(hd: int, tough: bool = False) -> int:
    usual = 2 if hd <= 1 else 4
    return max(usual, 2 * hd) if tough else usual


def new_monster(hd: int = 1, tough: bool = False) -> Monster:
    return Monster(hd=hd, ac=10 + hd, endurance=usual_endurance(hd, tough))


def with_hd(monster: Monster, hd: int) -> Monster:
    """The same monster at other Hit Dice. AC follows them, and so does a tough one's END."""
    hd = max(1, min(TOP_HD, hd))
    tough = monster.endurance >= 2 * monster.hd and monster.hd > 2
    gain = usual_endurance(hd, tough) - usual_endurance(monster.hd, tough)
    ac = min(199, max(0, monster.ac + hd - monster.hd))
    return replace(monster, hd=hd, ac=ac, endurance=min(999, max(1, monster.endurance + gain)))


def toughened(monster: Monster) -> Monster:
    endurance = usual_endurance(monster.hd, tough=True)
    return replace(monster, endurance=max(monster.endurance, endurance))


def rested(creature: CreatureT) -> CreatureT:
    """A creature unhurt, and with all its daily uses."""
    fresh = replace(creature, wounds=0, effects=(), spent="", spent_on=(), specials_used=())
    if isinstance(fresh, Character):
        return replace(fresh, survival_checks=0, dying=False, exposure=None)
    return fresh
