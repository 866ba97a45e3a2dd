"""A line of another game's stats as labelled fields."""

import re
from collections.abc import Iterator
from itertools import chain

from gmdesk.core.engine.dice_text import DICE
from gmdesk.core.notation.cells import plain
from gmdesk.core.notation.stat_lines import name_before
from gmdesk.exchange.foreign import labels
from gmdesk.exchange.foreign.labels import NAME, NUMBERS, Fields, label_of
from gmdesk.exchange.foreign.patterns import (
    ABILITY,
    BRACKETED,
    DELIVERIES,
    any_case,
    masked,
)

_WORDS = sorted(chain(*labels.STAT_WORDS.values()), key=len, reverse=True)
LABEL = any_case(
    rf"(?<![\w#])(?=[a-z#])(?!d[0-9])({'|'.join(map(re.escape, _WORDS))})(?![a-z'])"
    r"[.:=| ]*+(?=[\w+½¼<-])"
)
_MEASURE = any_case(r"(?<![a-z])(?:hd|hit di[c]?e|lv|cr|wil)(?![a-z])")
_OWN_STAT = any_case(r"\b(?:end|endurance|da|hearts)[:= ]*[0-9]|[0-9] (?:end|da)\b")
_OWN_WORD = re.compile("end|da|hearts")  # a quick way past most lines
_BACKWARD = any_case(
    r"(?:^|(?<=[:,;(] )|(?<=\())([0-9][0-9d+*/-]{0,8}) ?(hd|ac|hp|damage|armou?r)(?= ?[,;]|\.?$)"
)
_CAIRN_SCORE = re.compile(r"\b([0-9]{1,2}) (STR|DEX|WIL)\b,? ?")
_NUMBER_END = any_case(r"[,;|]|\.(?: |$)| (?!hp\b|hit points\b|d[0-9]|to\b|or\b)(?=[a-z])")
_CLAUSE_END = re.compile(r"[,;|](?![0-9])")
_EDGE = " ,;|."
_TRAP_SIGN = any_case(r"\bCR ?[0-9]|\bDisable Device DC ?[0-9]|\([0-9]{1,2}d[0-9]")
_TRAP_DC = any_case(r"\b(Search|Disable Device|Disable) DC[: ]*([^\s;,.]*)")
_RATING = any_case(r"\bCR ?([0-9/]{1,4})")
_POISON = any_case(rf"(?:[:(,]| -) ?({DELIVERIES})(?: poison)?(?:[.,;:)]+ ?| (?=DC))")
_D20_POISON = any_case(rf"\b{DICE} ?(?:{ABILITY}|mind|hp)\b|saving throw")
_TRAP_PROSE = any_case(r"([^.:]{0,60}\btrap\b[^.:]{0,20})[.:] (?=.*saving throw)")


def fields_of_line(line: str) -> Fields | None:
    """The fields of a line that gives a monster, or a d20 trap or poison, with its name."""
    text = plain(line)
    if "dc" in text.lower() and (hazard := _trap(line, text) or _poison(line, text)):
        return hazard
    if not _MEASURE.search(line) or has_own_stat(line):
        return None
    line = labels_first(line)
    first = next(_labels_in(plain(line), may_open=False), None)
    if first is None:
        return None
    name, stats = name_before(line, first.start())
    fields = {NAME: name} | split_stats(stats)
    return fields if fields.keys() & {labels.HD, labels.CR, labels.WILL} else None


def has_own_stat(line: str) -> bool:
    """Whether a line gives a stat that only gmdesk's games have."""
    return bool(_OWN_WORD.search(line.lower()) and _OWN_STAT.search(line))


def labels_first(line: str) -> str:
    """The line with each "2 HD" turned into "HD 2"."""
    return _BACKWARD.sub(
        lambda stat: f"{'AC' if label_of(stat[2]) == labels.AC else stat[2]} {stat[1]}", line
    )


def split_stats(stats: str) -> Fields:
    """The fields of a run of stats that has no name before it."""
    fields: Fields = {}
    if labels.WILL in stats:
        fields = {label: score for score, label in _CAIRN_SCORE.findall(stats)}
        stats = _CAIRN_SCORE.sub("", stats)
    outside = masked(stats)
    found = list(_labels_in(outside, may_open=True))
    starts = [*(each.start() for each in found), len(stats)]
    unlabelled = [stats[: starts[0]]]
    for each, end in zip(found, starts[1:], strict=True):
        label = label_of(each[1])
        if label in NUMBERS:
            cut = _NUMBER_END.search(outside, each.end(), end)
        elif label in (labels.ATTACK, labels.DAMAGE) or len(found) == 1:
            cut = None
        else:
            cut = _CLAUSE_END.search(outside, each.end(), end)
        value_end = cut.start() if cut else end
        labels.put(fields, each[1], stats[each.end() : value_end].strip(_EDGE))
        unlabelled.append(stats[value_end:end])
    if words := ", ".join(filter(None, [each.strip(_EDGE) for each in unlabelled])):
        fields[labels.UNLABELLED] = words
    return fields


def _labels_in(text: str, may_open: bool) -> Iterator[re.Match[str]]:
    """The spellings that stand as labels: at the start of a clause, or before their number."""
    for found in LABEL.finditer(text):
        word, after = found[1], text[found.end()]
        if len(word) == 1 and not (word.isupper() and after.isdigit()):
            continue
        before = text[: found.start()].rstrip()[-1:]
        opens = before in ",;|:()]'\"*0123456789" if before else may_open
        is_numbered = label_of(word) in NUMBERS and not after.isalpha()
        is_plain_word = word in ("at", "At", "melee", "weapon") and before
        if is_numbered or (opens and not is_plain_word):
            yield found


def _trap(line: str, text: str) -> Fields | None:
    sign = _TRAP_SIGN.search(text)
    if not sign or not _TRAP_DC.search(text):
        prose = _TRAP_PROSE.match(text)
        return {NAME: line[: prose.end(1)], labels.NOTES: text[prose.end() :]} if prose else None
    colon = text.find(":", 0, sign.start())
    name, stats = name_before(line, sign.start() if colon < 0 else colon + 1)
    fields = {NAME: name, labels.EFFECT: stats}
    # What is in brackets is a bypass switch's, not the trap's.
    for word, number in _TRAP_DC.findall(BRACKETED.sub("", stats)):
        labels.put(fields, word, number)
    if rating := _RATING.search(stats):
        fields[labels.CR] = rating[1]
    return fields


def _poison(line: str, text: str) -> Fields | None:
    found = _POISON.search(text)
    if not found or not _D20_POISON.search(text):
        return None
    name = line[: found.start()].strip()
    return {NAME: name, labels.TYPE: found[1], labels.EFFECT: text[found.end() :]}
