"""A combatant as the Combat pane, the players' display and the encounter sheet show it."""

from msgspec import Struct
from msgspec.structs import replace

from gmdesk.core.blocks import Gauge, Stat
from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.records.base import Creature


class Vitals(Struct, frozen=True):
    """A combatant as a row of the turn order."""

    defense: Stat
    health: Gauge
    move: int
    states: tuple[str, ...] = ()  # that the rules track, other than effects
    private_states: tuple[str, ...] = ()  # any of them that would tell the players too much
    resources: tuple[Gauge, ...] = ()  # bottles and the like
    fallen: str = ""  # the game's word for it, if its wounds have felled it


def with_passives(who: Combatant) -> Creature:
    """A combatant's record for its card, with its passive conditions among its effects.

    Those of a switch, such as a derp, are left out: the record already counts them.
    """
    record: Creature = who.saved()
    switched = [special.condition for special in who.specials if special.is_switched]
    passives = [replace(rule.record, ends=None) for rule in who.passives() if rule not in switched]
    return replace(record, effects=(*record.effects, *passives)) if passives else record
