"""The 3.5 SRD's trap lines."""

import re
from collections.abc import Iterator

from gmdesk.core.engine.dice_text import DiceSum, read_dice
from gmdesk.core.errors import UserError
from gmdesk.core.notation.cells import plain, unreadable
from gmdesk.core.notation.foreign import ForeignPoison, ForeignTrap
from gmdesk.core.notation.stat_lines import name_before
from gmdesk.exchange.conversion import Original
from gmdesk.exchange.hit_dice import ROLL, SCORE_LOSS

_FLAGS = re.I | re.A

_TRAP_SIGN = re.compile(r"\bCR ?[0-9]|\bDisable Device DC ?[0-9]|\([0-9]{1,2}d[0-9]", _FLAGS)
_RATING = re.compile(r"\bCR ?[0-9/]{1,4}", _FLAGS)
_TRAP_DC = re.compile(r"\b(?:Search|Disable Device|Disable) DC", _FLAGS)
_BRACKETED = re.compile(r"\([^()]*\)")
_AFTERWORD = re.compile(r"\b(?:Market Price|Cost|Note):", _FLAGS)
_NOTE = re.compile(r"\bNote: ?(.*?)(?: ?(?:Market Price|Cost):|$)", _FLAGS)
_TRAP_ATTACK = re.compile(r"\bAtk ([+-] ?[0-9]{1,2})\b", _FLAGS)
_SAVE = re.compile(
    r"(?:Save DC |\bDC (?=[0-9]+(?: or [0-9]+)? (?:Ref|Fort|Will)))([0-9]{1,3})([^;)]*)", _FLAGS
)
_POISON = re.compile(
    r"\bpoison \((?P<name>[^,;]*), DC (?P<dc>[0-9]{1,3})(?P<harm>(?:[^()]|\([^()]*\))*)\)", _FLAGS
)
_POISON_HARM = re.compile(rf"(?P<dice>{ROLL}|\b[0-9]{{1,2}}){SCORE_LOSS}", _FLAGS)
# Dice, unless they count missiles, rounds or levels; or a flat number that opens a bracket.
_TRAP_HARM = re.compile(
    rf"(?P<dice>(?>{ROLL})|(?<=\()[0-9]{{1,2}}(?= plus|[,)]))"
    r"(?! (?!plus)[a-z]+s\b| negative)(?:/(?:x[0-9]|[0-9-]+|round))*(?: plus [a-z ]*poison)?"
    r"(?:,? (?!for\b|each\b|damage\b|DC\b)(?P<type>[a-z]+(?: (?!to\b|damage\b|for\b)[a-z]+)?))?",
    _FLAGS,
)
_MECHANISM = re.compile(r"\b[0-9]+ ft\. deep|\b(?!of )[a-z]+ trigger\b|\bspell effect\b", _FLAGS)
_KEPT_IN_FIELDS = re.compile(r"(?:Search|Disable|Atk|mechanical$|[a-z]+ trigger$)", _FLAGS)


def read_trap(line: str) -> Original | None:
    text = plain(line)
    sign = _TRAP_SIGN.search(text)
    if not sign or not _TRAP_DC.search(text):
        return None
    colon = text.find(":", 0, sign.start())
    name, whole = name_before(line, sign.start() if colon < 0 else colon + 1)
    stats = _AFTERWORD.split(whole, maxsplit=1)[0]
    poison = _POISON.search(stats)
    unpoisoned = _POISON.sub("", stats)
    attack, save = _TRAP_ATTACK.search(stats), _SAVE.search(unpoisoned)
    harm = _TRAP_HARM.search(unpoisoned)
    trap = ForeignTrap(
        search_dc=_trap_dc("Search DC", "Search DC", stats),
        disable_dc=_trap_dc("Disable DC", "Disable(?: Device)? DC", stats),
        damage=read_dice(harm["dice"]) if harm else DiceSum(),
        damage_type=(harm and harm["type"]) or "",
        mechanism=", ".join(dict.fromkeys(reversed(_MECHANISM.findall(stats)))),
        # The spikes at the bottom of a pit attack only those who have fallen in.
        attack=_signed(attack[1]) if attack and "pit spikes" not in stats.lower() else None,
        save_dc=int(save[1]) if save else None,
        half_on_save=bool(save and re.search("half|1/2|½", save[2], _FLAGS)),
        poison=_poison(poison, stats),
    )
    rating = _RATING.search(stats)
    notes = "; ".join(_clauses(stats)) + "".join(f". {note}" for note in _NOTE.findall(whole))
    return Original(name, trap, "d20", line, notes, variant=rating[0].upper() if rating else "")


def _trap_dc(label: str, pattern: str, stats: str) -> int:
    """What is in brackets is a bypass switch's, not the trap's."""
    found = re.search(rf"\b{pattern}[: ]*([^\s;,.]*)", _BRACKETED.sub("", stats), _FLAGS)
    if not found:
        raise UserError(f"It has no {label}.")
    if not re.fullmatch(r"[0-9]{1,2}", found[1]):
        raise unreadable(label, found[1], "a whole number from 0 to 99")
    return int(found[1])


def _poison(found: re.Match[str] | None, stats: str) -> ForeignPoison | None:
    if not found:
        return ForeignPoison(dc=15) if re.search(r"plus [a-z ]*poison", stats, _FLAGS) else None
    harm = _POISON_HARM.search(found["harm"].replace("/", " "))
    ability, damage = (
        (harm["ability"].lower(), read_dice(harm["dice"])) if harm else ("", DiceSum())
    )
    return ForeignPoison(int(found["dc"]), ability, damage, found["name"])


def _clauses(stats: str) -> Iterator[str]:
    """What the GM needs to run the trap, apart from the numbers that every trap has."""
    for clause in re.split(r";(?![^()]*\))", stats):
        if (text := clause.strip(" .")) and not _KEPT_IN_FIELDS.match(text):
            yield text


def _signed(text: str) -> int:
    return int(text.replace(" ", ""))
