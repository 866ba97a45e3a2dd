"""The rules for making a character or a monster, and for raising a level."""

from collections.abc import Mapping
from itertools import product
from random import Random

from gmdesk.core.errors import UserError
from gmdesk.core.play.answers import read_number
from gmdesk.core.records.fields import with_values
from gmdesk.core.rulebook.forms import Advice
from gmdesk.core.rulebook.options import Rules
from gmdesk.core.text.random_names import random_name
from gmdesk.core.text.wording import counted, listed
from gmdesk.games.tiny_quest.records.creatures import (
    SKILLS,
    TOP_HD,
    Character,
    Monster,
    new_monster,
    with_hd,
)
from gmdesk.games.tiny_quest.records.equipment import NOTHING, Item
from gmdesk.games.tiny_quest.records.powers import POWERS, Letter, Power, daily_uses, with_use

LEVEL_COST = 10
POINTS, HIGHEST_START, LOWEST_START = 5, 4, -1
STARTING_POWERS = CLASS_SKILLS = 2
LESSER = -1
LEGAL_ARRAYS = [
    scores
    for scores in product(range(LOWEST_START, HIGHEST_START + 1), repeat=3)
    if sum(scores) == POINTS and scores.count(LOWEST_START) <= 1
]


def raises_ability_at(level: int) -> bool:
    return level % 4 == 0


def picks_power_at(level: int) -> bool:
    return level > 1 and all(level % step for step in (2, 3, 4))


def gains_at(level: int) -> str:
    gains = {
        "+1 to every skill": True,
        "+1 Endurance": level % 2 == 0,
        "+1 more to class skills": level % 3 == 0,
        "+1 to an ability": raises_ability_at(level),
        "a power pick": picks_power_at(level),
    }
    return listed(gain for gain, due in gains.items() if due)


def points_left(character: Character) -> int:
    spent = character.strength + character.dexterity + character.mind
    return POINTS + character.level // 4 - spent


def picks_left(character: Character) -> int:
    earned = STARTING_POWERS + sum(map(picks_power_at, range(character.level + 1)))
    return earned - len(daily_uses(character.powers)) - character.own_picks


def advise(character: Character, _rules: Rules) -> list[Advice]:
    scores = (character.strength, character.dexterity, character.mind)
    raises = character.level // 4
    is_new = character.level == 1 and not character.xp
    has_all = character.shield.held and character.backup.held and character.ranged.held
    broken = [
        (
            "strength",
            sum(max(0, score - HIGHEST_START) for score in scores) > raises,
            f"No ability starts above {HIGHEST_START}",
        ),
        (
            "strength",
            min(scores) < LOWEST_START or scores.count(LOWEST_START) > 1,
            "Only one ability may be lowered, and only to -1",
        ),
        (
            "shield.type",
            is_new and has_all,
            "A starting shield replaces the backup or ranged weapon",
        ),
        ("ring.of", character.ring.held and not character.ring.of, "Choose the ring's ability"),
    ]
    advice = [
        _budget("strength", points_left(character), "point"),
        _budget("class_skills", CLASS_SKILLS - len(set(character.class_skills)), "class skill"),
        _budget("powers", picks_left(character), "power use"),
    ]
    if character.xp >= LEVEL_COST:
        advice.append(Advice("xp", "Enough XP for the next level", warning=False))
    return advice + [Advice(key, text) for key, is_broken, text in broken if is_broken]


def advise_monster(monster: Monster, _rules: Rules) -> list[Advice]:
    usual, tough = new_monster(monster.hd), new_monster(monster.hd, tough=True)
    if_tough = f", or {tough.endurance} if tough" if tough != usual else ""
    text = f"Usual at HD {monster.hd}: AC {usual.ac}, END {usual.endurance}{if_tough}"
    return [Advice("hd", text, warning=False)]


def _budget(key: str, left: int, noun: str) -> Advice:
    verdict = "too many" if left < 0 else "left"
    return Advice(key, f"{counted(abs(left), noun)} {verdict}", warning=left != 0)


def blank_character() -> Character:
    return Character(
        backup=Item("grace", quality=LESSER), ranged=Item("ranged"), armor=Item("light")
    )


def random_character(random: Random, _rules: Rules) -> Character:
    strength, dexterity, mind = random.choice(LEGAL_ARRAYS)
    letters: list[Letter] = random.choices(list(POWERS), k=STARTING_POWERS)  # type: ignore[arg-type]
    powers: tuple[Power, ...] = ()
    for letter in sorted(letters):
        powers = with_use(powers, letter)
    given_up = random.choice(["backup", "ranged", "shield"])
    primary = random.choice([Item("grace", "Sword"), Item("grace", "Spear"), Item("force", "Axe")])
    return Character(
        name=random_name(random),
        strength=strength,
        dexterity=dexterity,
        mind=mind,
        class_skills=tuple(sorted(random.sample(SKILLS, CLASS_SKILLS))),
        primary=primary,
        backup=NOTHING if given_up == "backup" else Item("grace", "Dagger", LESSER),
        ranged=NOTHING if given_up == "ranged" else Item("ranged", random.choice(["Bow", "Sling"])),
        shield=NOTHING if given_up == "shield" else Item("shield"),
        armor=Item("light" if dexterity >= 3 else "heavy"),
        powers=powers,
    )


_TYPED_STATS = {"hd": "hd", "ac": "ac", "end": "endurance", "da": "damage", "dmg": "damage"}


def improvise(name: str, stats: Mapping[str, str], entry: Monster | None) -> Monster:
    """A monster from stats typed as hd2, ac13, end6 and da2 or da1r."""
    if unknown := stats.keys() - _TYPED_STATS.keys():
        raise UserError(f"“{min(unknown)}” is not a stat; try {name} hd2 ac13 end4 da1.")
    values: dict[str, int] = {
        _TYPED_STATS[key]: read_number(typed.removesuffix("r"), 0, 999, key.upper())
        for key, typed in stats.items()
    }
    hd = min(TOP_HD, values.get("hd", entry.hd if entry else 1))
    monster = with_hd(entry, hd) if entry else new_monster(hd)
    ranged = monster.ranged or any(typed.endswith("r") for typed in stats.values())
    return with_values(monster, values | {"ranged": ranged})
