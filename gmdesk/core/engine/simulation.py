"""Plays fights many times on the tracker's engine. Compiled with it."""

from time import perf_counter
from typing import Final, final

from mypy_extensions import i64

from gmdesk.core.clock import MINUTE
from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.engine.fight import Fight
from gmdesk.core.engine.tactics import Tactics

STALEMATE_ROUNDS: Final = 100
BREATHER: Final = 10 * MINUTE  # between the fights of a run
_TURNS_A_GLANCE: Final = 32  # between looks at the time


@final
class SimulatedFight:
    """One fight, played over and over from the state of its twin `start`, and its score."""

    def __init__(
        self, fight: Fight[Combatant], start: Fight[Combatant], waves: list[list[Combatant]]
    ) -> None:
        self.fight = fight
        self.start = start
        self.waves = waves  # each is in the order, but gone until the one before it has fallen
        self.listed = list(fight.turn_order)
        self.heroes = [who for who in fight.turn_order if who.is_hero]
        self.first_round: i64 = max(1, start.round)
        self.arrived: i64 = 0
        # Someone of each side who stood when last looked at, so that few turns need a search.
        self.friend = fight.party[0]
        self.enemy = fight.enemies[0]
        self.played: i64 = 0
        self.rounds: i64 = 0
        self.wins: i64 = 0
        self.losses: i64 = 0
        self.with_drop: i64 = 0
        self.with_death: i64 = 0
        self.drops = [0] * len(self.heroes)
        self.deaths = [0] * len(self.heroes)

    def reset(self) -> None:
        fight, start = self.fight, self.start
        if fight.summoned:
            fight.dismiss_summoned()
        fight.clock = start.clock
        fight.next_ending = start.next_ending
        for index in range(len(self.listed)):
            self.listed[index].restore(start.turn_order[index])
        self.arrived = 0

    def follow(self, earlier: "SimulatedFight") -> None:
        """Take the PCs as another fight, and a breather, have left them."""
        earlier.fight.start_round()
        earlier.fight.pass_time(BREATHER)
        self.fight.clock = earlier.fight.clock
        self.fight.next_ending = min(self.fight.next_ending, earlier.fight.next_ending)
        for index in range(len(self.heroes)):
            self.heroes[index].restore(earlier.heroes[index])
            self.fight.start_turn(self.heroes[index])

    def begin(self) -> None:
        fight = self.fight
        if self.start.round > 0:
            fight.round, fight.turn = self.start.round, self.start.turn
            return
        if fight.rolls_initiative:
            for who in self.listed:
                fight.roll_initiative(who)
            if fight.shares_initiative:
                rolls = {
                    who.record.name: who.initiative for who in self.listed if not who.is_member
                }
                for who in self.listed:
                    if not who.is_member:
                        who.initiative = rolls[who.record.name]
        fight.begin()

    def is_over(self) -> bool:
        if not self.friend.standing:
            self.friend = _one_standing(self.fight.party)
            if not self.friend.standing:
                return True
        while not self.enemy.standing:
            self.enemy = _one_standing(self.fight.enemies)
            if not self.enemy.standing and not self._next_wave():
                return True
        return self.fight.round - self.first_round >= STALEMATE_ROUNDS

    def _next_wave(self) -> bool:
        if self.arrived == len(self.waves):
            return False
        for who in self.waves[self.arrived]:
            who.gone = False
            who.update_standing()
        self.arrived += 1
        return True

    def finish(self) -> None:
        self.fight.conclude()
        self.played += 1
        begun = self.fight.round - self.first_round + 1
        self.rounds += min(begun, STALEMATE_ROUNDS)
        self.score(self)

    def is_won(self) -> bool:
        return self.friend.standing and not self.enemy.standing

    def score(self, played: "SimulatedFight") -> None:
        """Count how `played` ended: this fight, or the one that kept the party from it."""
        if played.is_won():
            self.wins += 1
        elif not played.friend.standing:
            self.losses += 1
        any_dropped = any_dead = False
        for index in range(len(played.heroes)):
            hero = played.heroes[index]
            if hero.dropped:
                self.drops[index] += 1
                any_dropped = True
            if hero.dead:
                self.deaths[index] += 1
                any_dead = True
        if any_dropped:
            self.with_drop += 1
        if any_dead:
            self.with_death += 1


def _one_standing(side: list[Combatant]) -> Combatant:
    """Someone of a side who stands, if any does. The last is likeliest to stay standing."""
    index: i64 = len(side) - 1
    while index > 0 and not side[index].standing:
        index -= 1
    return side[index]


@final
class Simulation:
    """Plays a series of fights again and again. It can stop between any two turns."""

    def __init__(
        self, series: list[SimulatedFight], tactics: Tactics[Fight[Combatant], Combatant]
    ) -> None:
        self.series = series
        self.tactics = tactics
        self.fights: i64 = 0  # times through them all
        self.turns: i64 = 0
        self._playing: i64 = -1  # the bout under way, if any

    def run(self, fights: i64, deadline: float) -> None:
        """Play until there have been this many fights, or until the deadline."""
        while self.fights < fights:
            if self._playing < 0:
                self._begin(0)
            if not self._play(self.series[self._playing], deadline):
                return
            self._move_on()

    def _begin(self, index: i64) -> None:
        simulated = self.series[index]
        simulated.reset()
        if index > 0:
            simulated.follow(self.series[index - 1])
        simulated.begin()
        self._playing = index

    def _play(self, simulated: SimulatedFight, deadline: float) -> bool:
        """Play turns until the fight ends, which gives True, or until the deadline."""
        fight, tactics = simulated.fight, self.tactics
        while not simulated.is_over():
            self.turns += 1
            if self.turns % _TURNS_A_GLANCE == 0 and _is_past(deadline):
                return False
            who = fight.turn_order[fight.turn]
            if who.standing and not who.loses_turns:
                who.lurking = False
                tactics.take_turn(fight, who)
                if simulated.is_over():
                    break
            fight.next_turn()
        return True

    def _move_on(self) -> None:
        simulated = self.series[self._playing]
        simulated.finish()
        following = self._playing + 1
        if simulated.is_won() and following < len(self.series):
            self._begin(following)
            return
        for index in range(following, len(self.series)):
            self.series[index].score(simulated)
        self.fights += 1
        self._playing = -1


def _is_past(deadline: float) -> bool:
    return perf_counter() > deadline
