"""A combatant as the Combat pane, the players' display and the encounter sheet show it."""

from msgspec import Struct

from gmdesk.core.blocks import Gauge, Stat


class Vitals(Struct, frozen=True):
    """A combatant as a row of the turn order."""

    defense: Stat
    health: Gauge
    move: int
    states: tuple[str, ...] = ()  # that the rules track, other than effects
    private_states: tuple[str, ...] = ()  # any of them that would tell the players too much
    resources: tuple[Gauge, ...] = ()  # bottles and the like
    fallen: str = ""  # the game's word for it, if its wounds have felled it
