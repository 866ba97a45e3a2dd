"""What the fight engine asks of the campaign around it. It is compiled."""

from collections.abc import Mapping
from typing import Any

from mypy_extensions import i64, mypyc_attr

from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.records.base import Creature, Entry
from gmdesk.core.records.fights import AnySeat, Seat
from gmdesk.core.records.kinds import Kind

# Entries, by their kind and the name that a special gives.
NamedEntries = Mapping[tuple[Kind, str], Entry]


@mypyc_attr(allow_interpreted_subclasses=True)
class Surroundings:
    """The entries that specials name. A forecast has them all in hand; a stage looks them up."""

    def __init__(self, named: NamedEntries) -> None:
        self._poisons = _of_kind(named, Kind.POISON)
        self._monsters = _of_kind(named, Kind.MONSTER)
        self._conditions = _of_kind(named, Kind.CONDITION)

    def poison(self, name: str) -> Any:
        return self._poisons.get(name)

    def monster(self, name: str) -> Any:
        return self._monsters.get(name)

    def condition(self, name_key: str) -> Any:
        """The GM's own condition of this name, if the list has one."""
        return self._conditions.get(name_key)

    def is_within(self, who: Combatant, other: Combatant, squares: i64) -> bool:
        """Whether two are this near each other. With no positions, everyone is."""
        return True

    def new_seat(self, summoner: Combatant, monster: Creature, serial: i64) -> AnySeat:
        """A seat for a creature that is summoned."""
        return Seat(id=f"summoned-{serial}", serial=serial, side=summoner.seat.side)


def _of_kind(named: NamedEntries, wanted: Kind) -> dict[str, Entry]:
    return {name: entry for (kind, name), entry in named.items() if kind is wanted}
