"""Plays one fight many times on the tracker's engine. Compiled with it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Final, final

from mypy_extensions import i64, mypyc_attr

from gmdesk.core.engine import Combatant, Fight

STALEMATE_ROUNDS: Final = 100


@mypyc_attr(allow_interpreted_subclasses=True)
class Tactics:
    """Chooses for a combatant what the GM or a player would choose in the tracker."""

    def take_turn(self, fight: Any, who: Any) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class Strategy:
    tactics: Mapping[str, Callable[[], Tactics]]


@final
class Simulation:
    """`fight` is played over and over, each time from the state of its twin `start`."""

    def __init__(self, fight: Fight[Combatant], start: Fight[Combatant], tactics: Tactics) -> None:
        self.fight = fight
        self.start = start
        self.tactics = tactics
        self.heroes = [who for who in fight.order if who.is_hero]
        self.fights: i64 = 0
        self.rounds: i64 = 0
        self.wins: i64 = 0
        self.losses: i64 = 0
        self.with_drop: i64 = 0
        self.with_death: i64 = 0

    def run(self, fights: i64) -> None:
        for _ in range(fights):
            self._reset()
            self._play()
            self._count()

    def _reset(self) -> None:
        fight, start = self.fight, self.start
        fight.clock = start.clock
        fight.next_ending = start.next_ending
        for index in range(i64(len(fight.everyone))):
            who = fight.everyone[index]
            who.restore(start.everyone[index])
            if fight.rolls_initiative:
                fight.roll_initiative(who)
        fight.begin()

    def _play(self) -> None:
        fight = self.fight
        while fight.round <= STALEMATE_ROUNDS:
            who = fight.order[fight.turn]
            self.tactics.take_turn(fight, who)
            if not fight.stands(fight.foes_of(who)):
                break
            fight.next_turn()
        fight.conclude()

    def _count(self) -> None:
        fight = self.fight
        self.fights += 1
        self.rounds += min(fight.round, STALEMATE_ROUNDS)
        if not fight.stands(fight.party):
            self.losses += 1
        elif not fight.stands(fight.enemies):
            self.wins += 1
        self.with_drop += any(who.dropped for who in self.heroes)
        self.with_death += any(who.dead for who in self.heroes)
