"""Every number that follows from a record. Sheets, play and the forecast all read these."""

from collections.abc import Callable

from msgspec.structs import replace

from gmdesk.core.engine.dice import Parts
from gmdesk.core.records.base import own_specials
from gmdesk.core.records.items import after_charges, item_specials
from gmdesk.core.records.specials import HeldSpecial, with_uses
from gmdesk.core.rulebook.options import Rules
from gmdesk.games.tiny_quest.engine.attack import Attack
from gmdesk.games.tiny_quest.options import DROP, POWER_STAT
from gmdesk.games.tiny_quest.records.creatures import ABILITY_FIELDS, Character, Monster
from gmdesk.games.tiny_quest.records.equipment import ARMOR, NOTHING, SLOTS, WEAPONS, Item
from gmdesk.games.tiny_quest.records.powers import POWERS, power_name

DC_SCALE = {"Easy": 10, "Moderate": 15, "Hard": 20, "Challenging": 25}
SURVIVAL_DC = 15
FIRST_AID_DC = 20
# The skill and ability of each standard roll.
SURVIVAL = FORTITUDE = ("Physical", "STR")
REFLEX = ("Physical", "DEX")
SEARCH = ("Subterfuge", "MIND")
DISABLE = ("Subterfuge", "DEX")
FIRST_AID = ("Survival", "MIND")
POWER_ATTACK = ("Combat", "MIND")
CASTING = ("Knowledge", "MIND")


def ability_parts(character: Character, name: str) -> Parts:
    ring = character.ring
    worn = [("ring", 1 + ring.quality)] if ring.type == "ring" and ring.of == name else []
    poisons = [("poison", -1) for effect in character.effects if effect.key == name]
    return ((name, getattr(character, ABILITY_FIELDS[name])), *worn, *poisons)


def ability(character: Character, name: str) -> int:
    return sum(value for _, value in ability_parts(character, name))


def skill(character: Character, name: str) -> int:
    level = character.level
    return level + 3 + level // 3 if name in character.class_skills else level


def endurance(character: Character) -> int:
    return 3 + character.level // 2


def falls_at(creature: Character | Monster, rules: Rules) -> int:
    """The damage that drops a PC or kills a monster."""
    if isinstance(creature, Monster):
        return creature.endurance
    return endurance(creature) + (rules[DROP.key] == "exceeds")


def check_parts(creature: Character | Monster, skill_name: str, ability_name: str) -> Parts:
    if isinstance(creature, Monster):
        return (("HD", creature.hd),)
    score = ability(creature, ability_name)
    return (skill_name, skill(creature, skill_name)), (ability_name, score)


def initiative(creature: Character | Monster) -> int:
    return creature.hd if isinstance(creature, Monster) else ability(creature, "DEX")


def armor_weight(character: Character) -> str:
    return character.armor.type if character.armor.type in ARMOR else "none"


def move(creature: Character | Monster) -> int:
    return ARMOR["none" if isinstance(creature, Monster) else armor_weight(creature)][1]


def ac_parts(creature: Character | Monster) -> Parts:
    if isinstance(creature, Monster):
        return (("listed", creature.ac),)
    weight, dexterity = armor_weight(creature), ability(creature, "DEX")
    shield = creature.shield
    return (
        ("base", 10),
        (f"{weight} armor", ARMOR[weight][0]),
        ("quality", creature.armor.quality if weight != "none" else 0),
        {"none": ("DEX", dexterity), "light": ("half DEX", dexterity // 2)}.get(weight, ("DEX", 0)),
        ("shield", 1 + shield.quality if shield.type == "shield" else 0),
    )


def weapon_attack(character: Character, slot: str, weapon: Item) -> Attack:
    to_hit, damage = WEAPONS[weapon.type]
    ranged = weapon.type == "ranged"
    parts = (
        *check_parts(character, "Combat", "DEX" if ranged else "STR"),
        (weapon.type.title(), to_hit),
        ("quality", weapon.quality),
    )
    name = f"{weapon.type.title()} backup" if slot == "backup" and not weapon.name else weapon.title
    return Attack(slot, name, parts, damage, ranged)


def held_weapons(character: Character) -> list[Attack]:
    """The attacks of the weapons in hand: primary, backup, ranged."""
    held = {"primary": character.primary, "backup": character.backup, "ranged": character.ranged}
    return [weapon_attack(character, *each) for each in held.items() if each[1].type in WEAPONS]


def weapons(creature: Character | Monster) -> list[Attack]:
    """A creature's weapon attacks. A PC with no weapon has bare hands."""
    if isinstance(creature, Monster):
        name = "Ranged attack" if creature.ranged else "Attack"
        return [Attack("primary", name, (("HD", creature.hd),), creature.damage, creature.ranged)]
    bare_hands = Attack("primary", "Bare hands", check_parts(creature, "Combat", "STR"), 1, False)
    return held_weapons(creature) or [bare_hands]


def power_attack(
    creature: Character | Monster, letter: str, rules: Rules, title: str = ""
) -> Attack:
    """Power A, B or C."""
    rule = POWERS[letter]
    stat = "MIND"
    if isinstance(creature, Character) and rules[POWER_STAT.key] == "better":
        stat = max(stat, "DEX" if rule.ranged else "STR", key=lambda name: ability(creature, name))
    parts = (*check_parts(creature, "Combat", stat), ("power", rule.to_hit))
    return Attack(
        letter, title or power_name(creature.powers, letter), parts, rule.damage, rule.ranged
    )


def items_in_use(character: Character) -> dict[str, Item]:
    """What is held or worn, by slot, and what works from the pack, by "carried" and its place."""
    worn = {slot: item for slot in SLOTS if (item := getattr(character, slot)).held}
    carried = enumerate(character.carried)
    return worn | {f"carried {n}": item for n, item in carried if not item.is_equipment}


def specials(creature: Character | Monster) -> list[HeldSpecial]:
    """A creature's own specials, then those of its items."""
    held = own_specials(creature)
    for place, item in items_in_use(creature).items() if isinstance(creature, Character) else ():
        for each in item_specials(item, place, can_be_used_up=not item.is_equipment):
            held.append(replace(each, weapon=place) if item.type in WEAPONS else each)
    return with_uses(held, creature.specials_used)


def with_charges_spent(character: Character, spent_of: Callable[[str, int], int]) -> Character:
    """The character with each item's charges as play has left them. What is used up is gone."""

    def after(place: str, item: Item) -> Item | None:
        return after_charges(item, spent_of(place, item.charges_used))

    worn = {slot: after(slot, getattr(character, slot)) or NOTHING for slot in SLOTS}
    carried = (after(f"carried {n}", item) for n, item in enumerate(character.carried))
    return replace(character, carried=tuple(filter(None, carried)), **worn)


def scroll_letters(creature: Character | Monster) -> str:
    """A letter for each scroll that it carries."""
    carried = creature.carried if isinstance(creature, Character) else ()
    scrolls = (item for item in carried if item.type == "scroll" and item.of in POWERS)
    return "".join(item.of * item.quantity for item in scrolls)


def without_scrolls(character: Character, letters: str) -> Character:
    """The character after reading a scroll of each of these powers."""
    carried = list(character.carried)
    for letter in letters:
        at = next(n for n, it in enumerate(carried) if it.type == "scroll" and it.of == letter)
        left = carried[at].quantity - 1
        carried[at : at + 1] = [replace(carried[at], quantity=left)] if left else []
    return replace(character, carried=tuple(carried))
