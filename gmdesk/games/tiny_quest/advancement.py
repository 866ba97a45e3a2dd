"""The rules for making a character and raising its level."""

from itertools import product
from random import Random

from gmdesk.core.fields import Advice
from gmdesk.core.game import Rules
from gmdesk.core.names import listed
from gmdesk.core.random_names import random_name
from gmdesk.games.tiny_quest.creatures import SKILLS, Character, Monster, new_monster
from gmdesk.games.tiny_quest.gear import NOTHING, Item
from gmdesk.games.tiny_quest.powers import POWERS, Letter, Power, daily_uses, with_use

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
    return earned - len(daily_uses(character.powers))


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
    if_tough = f", or {tough.endurance} if tough" * (tough != usual)
    text = f"Usual at HD {monster.hd}: AC {usual.ac}, END {usual.endurance}{if_tough}"
    return [Advice("hd", text, warning=False)]


def _budget(key: str, left: int, noun: str) -> Advice:
    counted = f"{abs(left)} {noun}{'s' * (abs(left) != 1)}"
    return Advice(key, f"{counted} {'too many' if left < 0 else 'left'}", warning=left != 0)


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
