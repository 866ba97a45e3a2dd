"""The one table of the words that other games put before a stat, a column or a key."""

import re
from functools import lru_cache

from gmdesk.core import limits
from gmdesk.core.notation.cells import bare
from gmdesk.core.records.kinds import Kind
from gmdesk.exchange.foreign.patterns import BRACKETED, DELIVERIES

# An entry's texts by label. A stat that no conversion reads stands under the source's own word.
Fields = dict[str, str]

NAME, TYPE, TAGS, NOTES = "Name", "Type", "Tags", "Notes"
HD, AC, HP, CR, THAC0, MORALE = "HD", "AC", "HP", "CR", "THAC0", "Morale"
ATTACK, DAMAGE, POWERS, SCORES = "Attack", "Damage", "Powers", "Scores"
SAVE, SEARCH, DISABLE, EFFECT = "Save", "Search DC", "Disable DC", "Effect"
FEATURES = "Features"  # a line each: "Bite. Melee Weapon Attack: ..."
UNLABELLED = "Other words"
OWN_STAT = "Own stat"  # one that only gmdesk's games have
OTHER = "Other"  # a stat that no conversion reads
ABILITIES = ("STR", "DEX", "CON", "INT", "WIS", "CHA")
WILL = "WIL"  # which marks a monster of Cairn and its like
NUMBERS = (HD, AC, HP, CR, THAC0, MORALE, SEARCH, DISABLE)

_STATS = {
    HD: "HD, Hit Dice, Hit Die, LV",
    AC: "AC, AAC, DAC, Armor class, Armour class",
    HP: "HP, Hit points, Hits",
    CR: "CR, Challenge, Challenge rating",
    ATTACK: "Attack, Attacks, Att, Atk, Atks, At, #At, #Att, No. of attacks, Weapon, Melee",
    DAMAGE: "Damage, Dmg, Dam, Damage/attack, D",
    THAC0: "THAC0, THACO",
    MORALE: "Morale, ML, M",
    POWERS: "Powers, Power, Pow",
    SAVE: "Save, Saves, SV",
    SEARCH: "Search DC",
    DISABLE: "Disable DC, Disable Device DC",
    OTHER: "Move, Movement, MV, Speed, Save as, Saving throw, Saving throws, AL, Alignment, XP, "
    "NA, TT, No. appearing, Treasure type, Init, Initiative, Act, Special, SA, SD, SP, Skills, "
    "Senses, Languages, Immunities, Resistances, Vulnerabilities, Damage immunities, "
    "Damage resistances, Damage vulnerabilities, Condition immunities, Proficiency bonus, "
    "Challenge level/XP, Special attacks, Special qualities",
}
# These are too common as words to be picked out of a line.
_HEADERS = {
    NAME: "Name, Monster, Monsters, Monster name, Creature, Creature name, Enemy, Foe, Trap, "
    "Poison, Disease",
    TYPE: "Type, Creature type, Delivery, Method",
    TAGS: "Tags, Tag, Habitat, Habitats",
    NOTES: "Notes, Note, Description, Desc, Comment, Comments",
    AC: "Armor, Armour",
    HP: "Max HP, Average HP",
    SAVE: "Save DC, DC, Fortitude DC",
    SEARCH: "Search, Perception DC, Detect DC",
    DISABLE: "Disable, Disable Device, Disarm, Disarm DC",
    EFFECT: "Effect, Effects, Initial damage, Secondary damage",
    SCORES: "Abilities, Ability scores, Stats, Scores",
    FEATURES: "Action, Actions, Trait, Traits, Special abilities, Features, Reaction, Reactions, "
    "Bonus, Bonus actions, Legendary, Legendary actions, Items",
    "STR": "Str, Strength",
    "DEX": "Dex, Dexterity",
    "CON": "Con, Constitution",
    "INT": "Int, Intelligence",
    "WIS": "Wis, Wisdom",
    "CHA": "Cha, Charisma",
    WILL: "Wil",
    OWN_STAT: "END, Endurance, Da, Hearts",
    OTHER: "Cost, Price, Size",
}
STAT_WORDS = {label: spellings.split(", ") for label, spellings in _STATS.items()}
_LABELS = {
    bare(spelling): label
    for table in (_STATS, _HEADERS)
    for label, spellings in table.items()
    for spelling in spellings.split(", ")
}
_LONGEST = 60
_DELIVERY = re.compile(rf"\b(?:{DELIVERIES})\b", re.I)
_POISON_SAVE = re.compile(r"\b(?:constitution|con|fortitude|fort) sav", re.I)
_TRAP = re.compile(r"\btrap\b", re.I)


@lru_cache(maxsize=2_000)
def label_of(header: str) -> str | None:
    """The label that a header or a key means. "AC (asc.)" is AC."""
    start = header[:_LONGEST]
    return _LABELS.get(bare(start)) or _LABELS.get(bare(BRACKETED.sub("", start)))


def put(fields: Fields, word: str, value: str) -> None:
    """File a value under the label that this word means. Of two numbers, the first counts."""
    label = label_of(word)
    key = word if label in (None, OTHER) else label or word
    if not fields.get(key):
        fields[key] = value
    elif len(fields[key]) > limits.TEXT_LENGTH:  # it will be refused, so it need not grow
        return
    elif value and key in (FEATURES, NOTES):
        fields[key] += f"\n{value}"
    elif value and key in (ATTACK, EFFECT, SCORES, UNLABELLED):
        fields[key] += f", {value}"


def kind_of(fields: Fields) -> Kind | None:
    """What kind of entry has these fields, if any of another game's does."""
    if OWN_STAT in fields:
        return None
    if AC in fields and (HD in fields or HP in fields or CR in fields):
        return Kind.MONSTER
    if HP in fields and (CR in fields or WILL in fields):
        return Kind.MONSTER
    if SEARCH in fields or DISABLE in fields:
        return Kind.TRAP
    words, said = f"{fields.get(EFFECT, '')} {fields.get(NOTES, '')}", fields.get(TYPE, "")
    if SAVE not in fields and "DC" not in words + said:
        return None
    if _TRAP.search(f"{said} {fields.get(NAME, '')}"):
        return Kind.TRAP
    is_poison = _DELIVERY.search(said) or ("poison" in words.lower() and _POISON_SAVE.search(words))
    return Kind.POISON if is_poison else None


def as_text(fields: Fields) -> str:
    """The fields as lines, to be kept as the entry's source."""
    return "\n".join(
        value if label in (NAME, FEATURES, NOTES) else f"{label}: {value}"
        for label, value in fields.items()
        if value
    )
