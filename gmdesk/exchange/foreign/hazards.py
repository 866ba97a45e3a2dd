"""A d20 or 5e trap or poison, from its labelled fields or from the DCs in its prose."""

import re
from collections.abc import Iterator
from typing import cast

from gmdesk.core.engine.dice_text import DiceSum, read_dice
from gmdesk.core.errors import UserError
from gmdesk.core.notation.cells import number_in, unreadable
from gmdesk.core.notation.foreign import USUAL_DC, Delivery, ForeignPoison, ForeignTrap
from gmdesk.exchange.foreign import labels
from gmdesk.exchange.foreign.labels import ATTACK, DAMAGE, DISABLE, EFFECT, NOTES, SAVE, SEARCH
from gmdesk.exchange.foreign.original import Original
from gmdesk.exchange.foreign.patterns import (
    DC,
    DELIVERIES,
    ROLL,
    SCORE_LOSS,
    any_case,
    mean_of,
)

_AFTERWORD = any_case(r"\b(?:Market Price|Cost|Note):")
_NOTE = any_case(r"\bNote: ?(.*?)(?: ?(?:Market Price|Cost):|$)")
_BARE_BONUS = any_case(r"^\+?([0-9]{1,2})(?= ?(?:$|\(|melee|ranged))")
_TRAP_ATTACK = any_case(
    r"\b(?:Atk|attack(?: with an?| bonus(?: of)?)?):? ([+-] ?[0-9]{1,2})\b"
    r"|([+-][0-9]{1,2}) to hit"
)
_SAVE = any_case(
    r"(?:Save DC |saving throw: DC |\bDC (?=[0-9]+(?: or [0-9]+)? (?:Ref|Fort|Will|\w+ sav)))"
    r"([0-9]{1,3})([^;)]*)"
)
_IN_PROSE = {
    SEARCH: any_case(
        r"DC ([0-9]{1,2}) (?:\w+ \()?(?:Perception|Investigation|Search|Spot)"
        r"|(?:spot|notice|find|detect|Perception)\b[^.]{0,60}?\bDC(?: is)? ([0-9]{1,2})"
        r"|DC is ([0-9]{1,2}) to (?:spot|notice)"
        r"|DC to (?:spot|notice|find)[^.]{0,40}? is ([0-9]{1,2})"
    ),
    DISABLE: any_case(
        r"DC ([0-9]{1,2}) (?:(?!DC)[^.]){0,50}?(?:thieves|disabl|disarm)"
        r"|(?:disabl|disarm)[^.]{0,60}?\bDC ([0-9]{1,2})"
    ),
}
_POISON = any_case(
    r"\bpoison \((?P<name>[^,;]{0,80}), DC (?P<dc>[0-9]{1,3})(?P<harm>(?:[^()]|\([^()]*\))*)\)"
)
_PLUS_POISON = any_case(r"(?:plus [a-z ]*|\+ ?)poison")
_LOSS = any_case(rf"(?P<dice>{ROLL}|\b[0-9]{{1,2}}){SCORE_LOSS}(?! sav)")
# Dice, unless they count missiles, rounds or levels; or a flat number that opens a bracket.
_TRAP_HARM = any_case(
    rf"(?P<dice>(?>{ROLL})|(?<=\()[0-9]{{1,2}}(?= plus|[,)]))"
    r"(?! (?!plus)[a-z]+s\b| negative)(?:/(?:x[0-9]|[0-9-]+|round))*(?: (?:plus [a-z ]*|\+)poison)?"
    r"(?:(?:,|\)(?= [a-z]+ damage))? (?!for\b|each\b|damage\b|DC\b)"
    r"(?P<type>[a-z]+(?: (?!to\b|damage\b|for\b)[a-z]+)?))?"
)
_MECHANISM = any_case(r"\b[0-9]+ ft\. deep|\b(?!of )[a-z]+ trigger\b|\bspell effect\b")
_KEPT_IN_FIELDS = any_case(r"(?:Search|Disable|Atk|mechanical$|[a-z]+ trigger$)")
_DELIVERY = any_case(DELIVERIES)
_POISON_HARM = any_case(rf"((?>{ROLL}))(?! ?(?:hours|minutes|rounds|days|turns))")
_KNOCKOUT = any_case(r"\buncon|\bparaly|\basleep|\bknockout")
_SPAN = any_case(rf"({ROLL}|\b[0-9]{{1,3}}) (minute|hour)")
_HOUR = 60


def read_trap(fields: labels.Fields) -> Original:
    whole = _trap_text(fields)
    stats = _AFTERWORD.split(whole, maxsplit=1)[0]
    unpoisoned = _POISON.sub("", stats)
    attack, save = _TRAP_ATTACK.search(stats), _SAVE.search(unpoisoned)
    harm = _TRAP_HARM.search(unpoisoned)
    # The spikes at the bottom of a pit attack only those who have fallen in.
    bonus = attack[1] or attack[2] if attack and "pit spikes" not in stats.lower() else None
    doubts: list[str] = []
    trap = ForeignTrap(
        search_dc=_trap_dc(SEARCH, fields, doubts),
        disable_dc=_trap_dc(DISABLE, fields, doubts),
        damage=read_dice(harm["dice"]) if harm else DiceSum(),
        damage_type=(harm and harm["type"]) or "",
        mechanism=", ".join(dict.fromkeys(reversed(_MECHANISM.findall(stats)))),
        attack=int(bonus.replace(" ", "")) if bonus else None,
        save_dc=int(save[1]) if save else None,
        half_on_save=bool(save and re.search("half|1/2|½", save[2].lower())),
        poison=_carried_poison(stats),
    )
    clauses = "; ".join(_clauses(_AFTERWORD.split(fields.get(EFFECT, ""), maxsplit=1)[0]))
    notes = clauses + "".join(f". {note}" for note in _NOTE.findall(fields.get(EFFECT, "")))
    used = {SEARCH, DISABLE, ATTACK, EFFECT, SAVE, DAMAGE, labels.CR, labels.TYPE}
    variant = f"CR {fields[labels.CR]}" if fields.get(labels.CR) else ""
    return Original(
        trap, "d20", used, doubts, notes=notes or fields.get(ATTACK, ""), variant=variant
    )


def _trap_text(fields: labels.Fields) -> str:
    """All that says what a trap does, worded as the d20 lists have it."""
    attack, damage, save = (fields.get(label, "") for label in (ATTACK, DAMAGE, SAVE))
    parts = [
        _BARE_BONUS.sub(r"Atk +\1", attack),
        damage and f"({damage})",
        save and re.sub(r"\D*?(?=[0-9])", "Save DC ", save.replace("(", ""), count=1),
        fields.get(EFFECT),
        fields.get(NOTES),
    ]
    return "; ".join(filter(None, parts))


def _trap_dc(label: str, fields: labels.Fields, doubts: list[str]) -> int:
    if text := fields.get(label):
        number = number_in(text)
        if number is None or not 0 <= number <= 99:
            raise unreadable(label, text, "a whole number from 0 to 99")
        return number
    if not fields.get(NOTES):
        raise UserError(f"It has no {label}.")
    if found := _IN_PROSE[label].search(fields[NOTES]):
        return int(next(filter(None, found.groups())))
    doubts.append(f"No {label} was found, so it is {USUAL_DC}")
    return USUAL_DC


def _carried_poison(stats: str) -> ForeignPoison | None:
    if found := _POISON.search(stats):
        return ForeignPoison(int(found["dc"]), *_loss(found["harm"]), found["name"])
    return ForeignPoison(USUAL_DC) if _PLUS_POISON.search(stats) else None


def _loss(effect: str) -> tuple[str, DiceSum]:
    """The first ability that a poison lowers, and by how much."""
    loss = _LOSS.search(effect.replace("/", " "))
    return (loss["ability"].lower(), read_dice(loss["dice"])) if loss else ("", DiceSum())


def _clauses(stats: str) -> Iterator[str]:
    """What the GM needs to run the trap, apart from the numbers that every trap has."""
    for clause in re.split(r";(?![^()]*\))", stats):
        if (text := clause.strip(" .")) and not _KEPT_IN_FIELDS.match(text):
            yield text


def read_poison(fields: labels.Fields) -> Original:
    said, save = fields.get(labels.TYPE, ""), fields.get(SAVE, "")
    effect = " / ".join(filter(None, map(fields.get, (EFFECT, DAMAGE)))) or fields.get(NOTES, "")
    in_words = DC.search(f"{save} {said} {effect}")
    dc = number_in(save) or (int(in_words[1]) if in_words else None)
    if dc is None:
        raise unreadable("DC", save, "a whole number") if save else UserError("It has no DC.")
    effect = DC.sub("", effect)
    delivery = _DELIVERY.search(f"{said} {fields.get(labels.NAME, '')} {effect}")
    ability, damage = _loss(effect)
    if not ability and (harm := _POISON_HARM.search(effect.replace("/", " "))):
        damage = read_dice(harm[1])
    minutes = 0
    if _KNOCKOUT.search(effect):
        span = _SPAN.search(effect)
        unit = 1 if span and span[2].lower() == "minute" else _HOUR
        minutes = round(mean_of(span[1]) * unit) if span else _HOUR
    doubts = [] if delivery else ["It does not say how it is given, so it takes an injury"]
    if not (ability or minutes or damage.mean):
        doubts.append("What it does has no numbers here, and is in its notes")
    way = cast("Delivery", delivery[0].capitalize()) if delivery else "Injury"
    poison = ForeignPoison(dc, ability, damage, delivery=way, knockout_minutes=minutes)
    return Original(poison, "d20", {labels.TYPE, SAVE}, doubts)
