"""The nine powers."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from gmdesk.core.clock import MINUTE, span_text
from gmdesk.core.records.base import Effect, Entry
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.specials import Specials
from gmdesk.core.records.values import Data, Name, Prose
from gmdesk.core.rulebook.special_text import special_text
from gmdesk.games.tiny_quest.options import TERMS

Letter = Literal["A", "B", "C", "D", "E", "F", "G", "H", "I"]


class PowerRule(Struct, frozen=True):
    title: str
    dc: int = 0  # of Knowledge + MIND; an attack has none
    to_hit: int = 0
    damage: int = 0
    ranged: bool = False
    heals: int = 0
    defense: int = 0
    lasts: int = 0
    outcome: str = ""

    @property
    def summary(self) -> str:
        """What it does, in words."""
        if not self.dc:
            reach = "Ranged" if self.ranged else "Melee"
            return f"{reach} attack, {self.to_hit:+} to hit, {self.damage} damage"
        return self.outcome + (f" for {span_text(self.lasts)}" if self.lasts else "")


POWERS: dict[str, PowerRule] = {
    "A": PowerRule("Bolt", to_hit=3, damage=1, ranged=True),
    "B": PowerRule("Heavy blow", to_hit=1, damage=2),
    "C": PowerRule("Sure strike", to_hit=5, damage=1),
    "D": PowerRule("Heal", dc=10, heals=2, outcome="Heals 2"),
    "E": PowerRule("Boost", dc=10, to_hit=1, lasts=MINUTE, outcome="+1 to hit"),
    "F": PowerRule("Ward", dc=10, defense=2, lasts=MINUTE, outcome="+2 AC"),
    "G": PowerRule("Unseen", dc=15, lasts=MINUTE, outcome="Unseen"),
    "H": PowerRule("Counter", dc=15, outcome="Counters or dispels a power"),
    "I": PowerRule("Charm", dc=20, lasts=2 * MINUTE, outcome="Charms a creature"),
}
UNSEEN, COUNTER, CHARM = "G", "H", "I"


class Power(Data, frozen=True, omit_defaults=False):
    """A power that a creature has, under whatever name suits it."""

    letter: Letter = "A"
    uses: Annotated[int, Meta(ge=1, le=99)] = 1
    name: Name = ""
    notes: Prose = ""

    @property
    def title(self) -> str:
        return f"{self.name or POWERS[self.letter].title} ({self.letter})"


class NamedPower(Entry, frozen=True, kw_only=True):
    """One of the nine under a name and story of its own, or with no letter, the GM's own power."""

    kind = Kind.SPELL
    letter: Literal["", Letter] = "A"
    specials: Specials = ()


class Counterable(Data, frozen=True):
    """The power just used, and its target as it was before."""

    name: str
    target: str
    wounds: int
    effects: tuple[Effect, ...]
    survival_checks: int
    dying: bool = False
    dropped: bool = False


def daily_uses(powers: Iterable[Power]) -> str:
    """A letter for each use: "BDD"."""
    return "".join(sorted(power.letter * power.uses for power in powers))


def without(uses: str, taken: str) -> str:
    for letter in taken:
        uses = uses.replace(letter, "", 1)
    return uses


def power_name(powers: Iterable[Power], letter: str) -> str:
    named = (power.name for power in powers if power.letter == letter and power.name)
    return f"{next(named, POWERS[letter].title)} ({letter})"


def uses_left(powers: Sequence[Power], spent: str, spent_on: Iterable[str]) -> list[int]:
    """Today's uses of each power. Where two share a letter, `spent_on` names the ones used."""
    left, owed, named = [power.uses for power in powers], Counter(spent), Counter(spent_on)
    for is_by_name in (True, False):
        for place, power in enumerate(powers):
            used = min(left[place], owed[power.letter])
            if is_by_name:
                used = min(used, named[power.title])
            left[place] -= used
            owed[power.letter] -= used
    return left


def with_use(
    powers: tuple[Power, ...], letter: Letter, name: str = "", notes: str = ""
) -> tuple[Power, ...]:
    """One more daily use of a power. A second name for a letter is a power of its own."""
    same_letter = [power for power in powers if power.letter == letter]
    namesakes = [power for power in same_letter if power.name == name]
    unnamed = [power for power in same_letter if not (name and power.name)]
    known = next(iter(namesakes + unnamed), None)
    if known is None:
        return (*powers, Power(letter, 1, name, notes))
    raised = Power(letter, known.uses + 1, known.name or name, known.notes or notes)
    return tuple(raised if power is known else power for power in powers)


def power_text(power: NamedPower) -> str:
    """What a power of the list does, in words."""
    if power.letter:
        return POWERS[power.letter].summary
    return " ".join(special_text(special, TERMS) for special in power.specials)
