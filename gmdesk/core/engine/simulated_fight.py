"""One fight as the forecast plays it over and over, and its score. Compiled with the engine."""

from typing import Any, Final, final

from mypy_extensions import i64

from gmdesk.core.engine.behaviour import ReadyCue
from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.engine.fight import Fight
from gmdesk.core.engine.ground import Ground
from gmdesk.core.engine.tactics import Tactics

STALEMATE_ROUNDS: Final = 100


@final
class Wave:
    """Combatants who are in the order, but gone until their cue."""

    def __init__(self, members: list[Combatant], cue: ReadyCue) -> None:
        self.members = members
        self.cue = cue

        self.has_come = False


@final
class SimulatedFight:
    """A fight, played from the state of its twin `start`. With no enemy it is a trap or a rest."""

    def __init__(self, fight: Fight[Combatant], start: Fight[Combatant], waves: list[Wave]) -> None:
        self.fight = fight
        self.start = start
        self.waves = waves
        # Each trap with its poison: those that the ground has pinned, and those that spring first.
        self.pinned_traps: list[tuple[Any, Any]] = []
        self.opening_traps: list[tuple[Any, Any]] = []
        self.is_rest = False
        self.listed = list(fight.turn_order)
        self.heroes = [who for who in fight.turn_order if who.is_hero]
        self.members = [who for who in fight.turn_order if who.is_member]
        self._twins = list(start.turn_order)
        self._has_timed_waves = any(wave.cue.is_timed for wave in waves)
        self._last_round: i64 = max(1, start.round) + STALEMATE_ROUNDS
        # Someone of each side who stood when last looked at, so that few turns need a search.
        self._friend = fight.party[0]
        self._enemy = fight.enemies[0] if fight.enemies else self._friend
        self._first_enemy = self._enemy

        self.played: i64 = 0
        self.rounds: i64 = 0
        self.wins: i64 = 0
        self.losses: i64 = 0
        self.with_drop: i64 = 0
        self.with_death: i64 = 0
        self.own_drops: i64 = 0  # of PCs, in this fight alone
        self.drops = [0] * len(self.heroes)
        self.deaths = [0] * len(self.heroes)
        # What the PCs had left as it ended, in all the runs that got so far.
        self.health_left: i64 = 0
        self.uses_left: i64 = 0

    # Playing.

    def reset(self) -> None:
        fight, start = self.fight, self.start
        if fight.summoned:
            fight.dismiss_summoned()
            self._friend, self._enemy = fight.party[0], self._first_enemy
        fight.clock = start.clock
        fight.next_ending = start.next_ending
        for index in range(i64(len(self.listed))):
            self.listed[index].restore(self._twins[index])
        for wave in self.waves:
            wave.has_come = False
        if fight.ground is not None:
            fight.ground.reset()

    def follow(self, earlier: "SimulatedFight") -> None:
        """Take the party as another fight has left it."""
        self.fight.clock = earlier.fight.clock
        self.fight.next_ending = min(self.fight.next_ending, earlier.fight.next_ending)
        for index in range(len(self.members)):
            who = self.members[index]
            before = earlier.members[index]
            who.restore(before)
            who.dropped, who.dropped_earlier = False, before.dropped or before.dropped_earlier
            who.take_place_of(self._twins[index])  # the party is listed first
            self.fight.start_turn(who)

    def begin(self, number: i64) -> None:
        """Open the fight, for the run with this number. The PCs take turns to meet a trap."""
        fight = self.fight
        if self.is_rest:
            fight.sleep(self.members)
        for trap, poison in self.opening_traps:
            standing = [who for who in self.heroes if who.standing]
            if standing:
                fight.spring_on(standing[number % len(standing)], trap, poison)
                number += 1
        if self.start.round > 0:
            fight.round, fight.turn = self.start.round, self.start.turn
        elif fight.enemies:
            if fight.rolls_initiative:
                self._roll_initiative()
            fight.begin()

    def _roll_initiative(self) -> None:
        for who in self.listed:
            if not who.has_initiative:
                self.fight.roll_initiative(who)
        if self.fight.shares_initiative:
            monsters = [who for who in self.listed if not (who.is_member or who.has_initiative)]
            rolls = {who.kin: who.initiative for who in monsters}
            for who in monsters:
                who.initiative = rolls[who.kin]

    def play_turn(self, tactics: Tactics[Fight[Combatant], Combatant]) -> bool:
        """Play the turn that has begun, and begin the next. False once the fight is over."""
        fight = self.fight
        who = fight.turn_order[fight.turn]
        if who.standing and not who.loses_turns:
            who.lurking = False
            tactics.take_turn(fight, who)
            ground = fight.ground
            if ground is not None and ground.trap_underfoot >= 0:
                self._spring_pinned(ground, who)
            if self._may_be_over() and self.is_over():
                return False
        fight.pass_turn(who)
        return not (self._may_be_over() and self.is_over())

    def _spring_pinned(self, ground: Ground, who: Combatant) -> None:
        trap, poison = self.pinned_traps[ground.trap_underfoot]
        ground.trap_underfoot = -1
        self.fight.spring_on(who, trap, poison)

    def _may_be_over(self) -> bool:
        """A quick look, which spares most turns the whole of `is_over`."""
        both_stand = self._friend.standing and self._enemy.standing
        return not both_stand or self._has_timed_waves or self.fight.round >= self._last_round

    def is_over(self) -> bool:
        """Whether the fight has ended, once any wave that is due has come."""
        if not self._friend.standing:
            self._friend = _one_standing(self.fight.party)
            if not self._friend.standing:
                return True
        if self._has_timed_waves:
            self._bring_timed_waves()
        while not self._enemy.standing:
            self._enemy = _one_standing(self.fight.enemies)
            if not self._enemy.standing and not self._bring_next_wave():
                return True
        return self.fight.round >= self._last_round

    def _bring_timed_waves(self) -> None:
        for wave in self.waves:
            if not wave.has_come and wave.cue.has_come(self.fight.round, self.fight.enemies):
                self._bring(wave)

    def _bring_next_wave(self) -> bool:
        for wave in self.waves:
            if not wave.has_come:
                self._bring(wave)
                return True
        return False

    def _bring(self, wave: Wave) -> None:
        fight = self.fight
        wave.has_come = True
        for who in wave.members:
            if fight.ground is not None:
                fight.ground.make_room(who, who, fight.turn_order)
            who.gone = who.is_waiting = False
            who.update_standing()
            if fight.log is not None:
                fight.tell(f"{who.name} arrives", who)
        for who in wave.members:
            fight.welcome(who)

    # Scoring.

    def finish(self) -> None:
        self.fight.conclude()
        self.played += 1
        if self.fight.enemies:
            begun = self.fight.round - (self._last_round - STALEMATE_ROUNDS) + 1
            self.rounds += min(begun, STALEMATE_ROUNDS)
        else:
            self._friend = _one_standing(self.fight.party)
        self.score(self)

    def is_won(self) -> bool:
        return self._friend.standing and not (self.fight.enemies and self._enemy.standing)

    def score(self, played: "SimulatedFight") -> None:
        """Count how `played` ended: this fight, or the one that kept the party from it."""
        if played.is_won():
            self.wins += 1
        elif not played._friend.standing:
            self.losses += 1
        any_dropped = any_dead = False
        for index in range(i64(len(played.heroes))):
            hero = played.heroes[index]
            if hero.dropped and played is self:
                self.own_drops += 1
            if hero.dropped or hero.dropped_earlier:
                self.drops[index] += 1
                any_dropped = True
            if hero.dead:
                self.deaths[index] += 1
                any_dead = True
        if any_dropped:
            self.with_drop += 1
        if any_dead:
            self.with_death += 1

    def count_what_is_left(self) -> None:
        for hero in self.heroes:
            if not hero.dead:
                self.health_left += hero.left()
                self.uses_left += hero.uses_today()


def _one_standing(side: list[Combatant]) -> Combatant:
    """Someone of a side who stands, if any does. The last is likeliest to stay standing."""
    index: i64 = len(side) - 1
    while index > 0 and not side[index].standing:
        index -= 1
    return side[index]
