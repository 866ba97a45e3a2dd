"""What a game brings to the forecast."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic

from gmdesk.core.engine.tactics import CombatantT, FightT, Tactics


@dataclass(frozen=True)
class Strategy(Generic[FightT, CombatantT]):
    basic: type[Tactics[FightT, CombatantT]]  # the fixed yardstick
    sensible: type[Tactics[FightT, CombatantT]]
    assumed: str  # what `sensible` uses, to follow "Both sides use"
    # Why an attacker cannot hurt a target, or nothing if it can.
    futility: Callable[[FightT, CombatantT, CombatantT], str]

    # Texts of a combatant's own that no special carries out, each under what it is called.
    unplayed: Callable[[CombatantT], dict[str, str]] = lambda _who: {}
    states: tuple[str, ...] = ()  # conditions that the game plays by their names alone
