"""Why a special cannot work, in words for its editor and for an import."""

from collections.abc import Callable, Iterator

from msgspec.structs import astuple

from gmdesk.core.engine.specials import unreadable_parts
from gmdesk.core.engine.summons import read_summons
from gmdesk.core.engine.terms import Terms
from gmdesk.core.records.base import Entry
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.specials import Special
from gmdesk.core.records.values import Data
from gmdesk.core.text.names import is_called
from gmdesk.core.text.wording import listed

Exists = Callable[[Kind, str], bool]  # whether there is an entry of this kind and name
_SIMPLE, _NESTED = (str, int), (Data, tuple)


def special_problems(special: Special, terms: Terms, exists: Exists, holder: str) -> dict[str, str]:
    """Each thing that is wrong with a special, by the name of its field. `holder` is a name."""
    problems = unreadable_parts(special)
    if special.poison and not exists(Kind.POISON, special.poison):
        problems["poison"] = f"There is no poison called “{special.poison}”."
    for summoned in () if "summon" in problems else read_summons(special.summon)[0]:
        if holder and is_called(holder, summoned.name):
            problems["summon"] = f"{holder} summons itself, so each one would summon more."
        elif not exists(Kind.MONSTER, summoned.name):
            problems["summon"] = f"There is no “{summoned.name}” in the bestiary."
    if special.save is not None and terms.stats and not terms.stat(special.save.stat):
        problems["save"] = f"A save takes {listed(terms.stats, 'or')}, not “{special.save.stat}”."
    does_more = special.damage or special.heal or special.poison or special.summon
    if special.when == "always" and does_more:
        problems["when"] = "Only a condition or an immunity can hold always; choose a moment."
    if special.on == "other" and special.when not in ("hit", "hurt", "drop"):
        problems["on"] = "There is no other creature at that moment; choose foes or friends."
    return problems


def entry_problems(entry: Entry, terms: Terms, exists: Exists) -> list[str]:
    """Each thing that is wrong with any special of an entry, under that special's name."""
    holder = entry.name if entry.kind is Kind.MONSTER else ""
    return [
        f"{special.title}: {problem.removesuffix('.')}"
        for special in specials_in(entry)
        for problem in special_problems(special, terms, exists, holder).values()
    ]


def specials_in(value: Data | tuple[object, ...]) -> Iterator[Special]:
    """Every special in a record, at any depth."""
    for each in filter(None, astuple(value) if isinstance(value, Data) else value):
        if isinstance(each, _SIMPLE):  # far quicker to tell than a struct
            continue
        if isinstance(each, Special):
            yield each
        elif isinstance(each, _NESTED):
            yield from specials_in(each)
