"""Another game's monster as labelled fields, from a line of stats or from a table's header."""

import re
from collections.abc import Iterator
from functools import lru_cache

from gmdesk.core.notation.cells import bare, plain
from gmdesk.core.notation.stat_lines import name_before

NAME, HD, AC, HP, ATTACK, DAMAGE = "Name", "HD", "AC", "HP", "Attack", "Damage"
THAC0, MORALE, POWERS, NOTES, TAGS = "THAC0", "Morale", "Powers", "Notes", "Tags"
OTHER = "Other"  # stats that no conversion uses
UNLABELLED = "Unlabelled"  # a line's words that belong to no label
OWN_STAT = "Own stat"  # one that only gmdesk's games have

_STAT_SPELLINGS = {
    HD: "HD, Hit Dice, Hit Die",
    AC: "AC, AAC, DAC, Armor class, Armour class",
    HP: "HP, Hit points, Hits",
    ATTACK: "Attack, Attacks, Att, Atk, Atks, At, #At, #Att, No. of attacks, Weapon",
    DAMAGE: "Damage, Dmg, Dam, Damage/attack, D",
    THAC0: "THAC0, THACO",
    MORALE: "Morale, ML",
    POWERS: "Powers, Power, Pow",
    OTHER: "Move, Movement, MV, Speed, Save, Saves, Save as, SV, AL, Alignment, XP, NA, TT, "
    "Init, Act, Special, SA, SD, SP",
}
_HEADER_SPELLINGS = _STAT_SPELLINGS | {
    NAME: "Name, Monster, Monsters, Monster name, Creature, Creature name, Enemy, Foe",
    NOTES: "Notes, Note, Description, Comment, Comments",
    TAGS: "Tags, Tag, Habitat, Habitats",
    OWN_STAT: "END, Endurance, Da, Hearts",
}
_LABELS = {
    bare(spelling): label
    for label, spellings in _HEADER_SPELLINGS.items()
    for spelling in spellings.split(", ")
}
_FLAGS = re.I | re.A
_WORDS = sorted(", ".join(_STAT_SPELLINGS.values()).split(", "), key=len, reverse=True)
_LABEL = re.compile(
    rf"(?<![\w#])(?!d[0-9])({'|'.join(map(re.escape, _WORDS))})(?![a-z'])[.:= ]*+(?=[\w+½¼<-])",
    _FLAGS,
)
_HAS_HIT_DICE = re.compile(r"(?<![a-z])(?:hd|hit di[c]?e)(?![a-z])", _FLAGS)
_OWN_STAT = re.compile(r"\b(?:end|endurance|da|hearts)[:= ]*[0-9]|[0-9] (?:end|da)\b", _FLAGS)
_BACKWARD = re.compile(
    r"(?:(?<=[:,;(] )|(?<=\())([0-9][0-9d+*/-]{0,8}) ?(hd|ac|hp|damage)(?= ?[,;]|\.?$)", _FLAGS
)
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_NUMBER_END = re.compile(
    r"[,;|]|\.(?: |$)| (?!hp\b|hit points\b|d[0-9]|to\b|or\b)(?=[a-z])", _FLAGS
)
_CLAUSE_END = re.compile(r"[,;|]")
_NUMBERS = (HD, AC, HP, THAC0)
_EDGE = " ,;|."


@lru_cache(maxsize=1_000)
def label_of(header: str) -> str | None:
    """The field that a column's header means. "AC (asc.)" is AC."""
    return _LABELS.get(bare(header)) or _LABELS.get(bare(_BRACKETED.sub("", header)))


def without_label(label: str, cell: str) -> str:
    """A cell without its own label, which some tables repeat: "AC 16" under AC is "16"."""
    found = _LABEL.match(cell)
    return cell[found.end() :] if found and label_of(found[1]) == label else cell


def masked(text: str) -> str:
    """The text with whatever is in brackets blanked out, each other character in its place."""
    return _BRACKETED.sub(lambda found: ")" * len(found[0]), text)


def fields_of_line(line: str) -> dict[str, str] | None:
    """The fields of a line that gives Hit Dice, unless it is in the notation of a gmdesk game."""
    if not _HAS_HIT_DICE.search(line) or _OWN_STAT.search(line):
        return None
    line = _BACKWARD.sub(r"\2 \1", line)
    first = next(_labels_in(plain(line), may_open=False), None)
    if first is None:
        return None
    name, stats = name_before(line, first.start())
    outside = masked(stats)
    found = list(_labels_in(outside, may_open=True))
    starts = [*(each.start() for each in found), len(stats)]
    fields, unlabelled = {NAME: name}, [stats[: starts[0]]]
    for each, end in zip(found, starts[1:], strict=True):
        label = label_of(each[1]) or OTHER
        ending = _NUMBER_END if label in _NUMBERS else _CLAUSE_END
        cut = None if label in (ATTACK, DAMAGE) else ending.search(outside, each.end(), end)
        value_end = cut.start() if cut else end
        fields.setdefault(label, stats[each.end() : value_end].strip(_EDGE))
        unlabelled.append(stats[value_end:end])
    fields[UNLABELLED] = ", ".join(filter(None, (each.strip(_EDGE) for each in unlabelled)))
    return fields if HD in fields else None


def _labels_in(text: str, may_open: bool) -> Iterator[re.Match[str]]:
    """The spellings that stand as labels: at the start of a clause, or before their number."""

    def is_label(found: re.Match[str]) -> bool:
        before = text[: found.start()].rstrip()[-1:]
        if label_of(found[1]) in _NUMBERS and not text[found.end()].isalpha():
            return True
        if found[1] in ("at", "At", "d"):  # plain words, far more often
            return False
        return before in tuple(",;|:()]'*0123456789") if before else may_open

    return filter(is_label, _LABEL.finditer(text))
