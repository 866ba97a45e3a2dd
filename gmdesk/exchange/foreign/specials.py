"""What a foreign monster plainly says of regeneration, poison, paralysis, breath and morale."""

import re

from gmdesk.core.notation.foreign import USUAL_DC, ForeignBreath, ForeignSpecials
from gmdesk.core.records.opening import GivesUp
from gmdesk.exchange.foreign import labels
from gmdesk.exchange.foreign.attacks import IS_ATTACK
from gmdesk.exchange.foreign.patterns import (
    DC,
    ROLL,
    any_case,
    mean_of,
)

_NOT_STATS = (labels.NAME, labels.FEATURES, labels.NOTES, labels.TAGS)
_BLOWS = (labels.ATTACK, labels.DAMAGE, labels.UNLABELLED)
_ANY = re.compile(r"regenerat|fast healing|poison|venom|paraly|breath")  # in lower case
_SENTENCE = re.compile(r"[^.\n]+")
_REGENERATES = any_case(
    r"^regeneration\b|\b(?:regenerat(?:ion|es?)|fast healing)(?: of)?[ :(]*[0-9]"
    r"|(?:^|[,;] )regenerat(?:ion|es)(?:[,;]|$)"
)
_HEALED = any_case(
    r"(?:regenerat\w+|healing|regains?)[ :(]*([0-9]{1,3})\b(?! rounds)|([0-9]{1,3}) ?(?:hp|hit p)"
)
_ON_A_BLOW = r"(?:\+|\bplus|\band|\bwith|&|\()(?: ?save (?:or|vs\.?))? ?"
_IMMUNITY = any_case(r"\b(?:immun|resist|unaffected)[^;)]*")
_POISONED = any_case(rf"{_ON_A_BLOW}(?:poison|venom)\b(?! gas| breath)")
_PARALYSING = any_case(rf"{_ON_A_BLOW}paraly")
_BREATH = any_case(
    rf"(?<!hold )\bbreath(?: weapon)?\b[^.;,]{{0,30}}?{ROLL}[^;]*|{ROLL}[ a-z]{{0,12}} breath\b"
)
_HARM = any_case(
    rf"({ROLL})\)?(?! ?(?:rounds|turns|minutes|hours))|damage equal to [^.]*(?:hp|hit points)"
)
_ENDURED = any_case(r"\b(?:constitution|con|fortitude)\b")
_RECHARGE = any_case(r"recharge ([1-6])")
_USES = any_case(r"\b([1-9]) ?(?:/ ?|times (?:per|a) )day")
_MORALE = any_case(r"(?P<word>[a-z]+ \()?(?P<score>[0-9]{1,2})(?![0-9'\"])")
_FEARLESS, _STEADY, _TIMID = 12, 10, 6  # on 2d6


def specials_of(
    fields: labels.Fields, features: list[tuple[str, str]], hit_points: int
) -> tuple[ForeignSpecials, set[str]]:
    """The specials, and the names of the features that they stand for."""
    stats = [text for label, text in fields.items() if label not in _NOT_STATS]
    found, used = ForeignSpecials(), set()
    if _ANY.search("; ".join(stats).lower()):
        if healing := next(filter(_REGENERATES.search, stats), None):
            found.regeneration = _healed(healing)
        blows = _IMMUNITY.sub("", "; ".join(fields.get(label, "") for label in _BLOWS))
        if poisoned := _POISONED.search(blows):
            found.poison_dc = _dc(blows[poisoned.end() :][:40])
        if paralysing := _PARALYSING.search(blows):
            found.paralysis_dc = _dc(blows[paralysing.end() :][:40])
        if breath := _BREATH.search(blows):
            found.breath = _breath("Breath", breath[0], hit_points)
    # The old school often tells of these in its description.
    for sentence in _SENTENCE.findall(fields.get(labels.NOTES, "")):
        if _REGENERATES.search(sentence):
            _add_feature(found, "Regeneration", sentence, hit_points)
        elif "breath" in fields.get(labels.ATTACK, "") and "breath" in sentence.lower():
            _add_feature(found, "Breath weapon", sentence, hit_points)
    for name, text in features:
        if _ANY.search(f"{name} {text}".lower()) and _add_feature(found, name, text, hit_points):
            used.add(name)
    return found, used


def _add_feature(found: ForeignSpecials, name: str, text: str, hit_points: int) -> bool:
    """Take in what one feature says. True if a special now stands for the whole of it."""
    title, words = name.lower(), text.lower()
    if _REGENERATES.search(title):
        found.regeneration = found.regeneration or _healed(text)
        found.fire_stops_it = "fire" in words
        return True
    if "breath" in title and not found.breath:
        found.breath = _breath(name, text, hit_points)
        return found.breath is not None
    if title in ("paralysis", "poison", "venom"):  # it explains a blow that says "+ poison"
        return bool(found.paralysis_dc if title == "paralysis" else found.poison_dc)
    if IS_ATTACK.search(text) and "saving throw" in words:
        rider = text[words.rfind(". ", 0, words.index("saving throw")) + 1 :]
        if "paraly" in words and "0 hit points" not in words:
            found.paralysis_dc = found.paralysis_dc or _dc(rider)
        elif "poison" in rider.lower():
            found.poison_dc = found.poison_dc or _dc(rider)
    return False


def _dc(text: str) -> int:
    found = DC.search(text)
    return int(found[1]) if found else USUAL_DC


def _healed(text: str) -> int:
    found = _HEALED.search(text)
    return max(1, int(found[1] or found[2])) if found else 1


def _breath(name: str, text: str, hit_points: int) -> ForeignBreath | None:
    """A breath weapon's numbers, or None if it deals no damage."""
    harm = _HARM.search(text)
    if harm is None or ("damage" not in text and name != "Breath"):
        return None
    recharge, uses = (pattern.search(f"{name} {text}") for pattern in (_RECHARGE, _USES))
    title = name.partition(" (")[0]
    return ForeignBreath(
        name="Breath" if title.lower().startswith("breath") else title,
        damage=mean_of(harm[1]) if harm[1] else hit_points,
        dc=_dc(text),
        is_dodged=not _ENDURED.search(text),
        recharge=int(recharge[1]) if recharge else 0,
        uses=int(uses[1]) if uses else 1,
    )


def gives_up(morale: str) -> GivesUp | None:
    """When a monster of this morale gives up. None if it is not a score on 2d6 or a d20."""
    found = _MORALE.match(morale)
    if found is None:
        return None
    score = float(found["score"])
    if found["word"] or score > _FEARLESS:  # "Steady (11-12)" is on a d20
        score *= _FEARLESS / 20
    return "kin" if score <= _TIMID else "half" if score <= _STEADY else "never"
