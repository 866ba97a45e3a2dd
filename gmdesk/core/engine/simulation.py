"""Plays a series of fights many times on the engine of play. Compiled with it."""

from time import perf_counter
from typing import Final, final

from mypy_extensions import i64

from gmdesk.core.clock import MINUTE
from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.engine.dice import Roller
from gmdesk.core.engine.fight import Fight
from gmdesk.core.engine.simulated_fight import SimulatedFight
from gmdesk.core.engine.tactics import Tactics

BREATHER: Final = 10 * MINUTE  # between the fights of a run
_TURNS_A_GLANCE: Final = 64  # between looks at the time
_TURNS_A_GLANCE_ON_A_MAP: Final = 4  # where a turn may have sight to work out


@final
class Simulation:
    """Plays a series of fights again and again. It can stop between any two turns."""

    def __init__(
        self,
        series: list[SimulatedFight],
        tactics: Tactics[Fight[Combatant], Combatant],
        dice: Roller,
    ) -> None:
        self.series = series
        self.tactics = tactics
        self.dice = dice
        self.has_first_aid = False  # between the fights
        self.fights: i64 = 0  # times through them all
        self.turns: i64 = 0
        self._playing: i64 = -1  # the fight under way, if any
        self._is_on = False  # that fight has turns to come
        has_ground = any(each.fight.ground is not None for each in series)
        self._glance: i64 = _TURNS_A_GLANCE_ON_A_MAP if has_ground else _TURNS_A_GLANCE

    def run(self, fights: i64, deadline: float) -> None:
        """Play until there have been this many fights, or until the deadline."""
        until_glance = self._glance
        while self.fights < fights:
            if self._playing < 0:
                self.begin()
            simulated, tactics = self.series[self._playing], self.tactics
            while self._is_on:
                self._is_on = simulated.play_turn(tactics)
                self.turns += 1
                until_glance -= 1
                if until_glance <= 0:
                    if _is_past(deadline):
                        return
                    until_glance = self._glance
            self._move_on()
            until_glance -= 1
            if until_glance <= 0 and _is_past(deadline):
                return

    def begin(self) -> bool:
        """Begin the next time through. False if its first fight is over before any turn."""
        self.dice.deal(self.fights)
        self.tactics.choice_dice.deal(self.fights)
        self._begin(0)
        return self._is_on

    def _begin(self, index: i64) -> None:
        simulated = self.series[index]
        simulated.reset()
        if index > 0:
            simulated.follow(self.series[index - 1])
        simulated.begin(self.fights)
        self._playing = index
        self._is_on = len(simulated.fight.enemies) > 0 and not simulated.is_over()

    def _move_on(self) -> None:
        simulated = self.series[self._playing]
        simulated.finish()
        following = self._playing + 1
        if len(self.series) > 1 and simulated.is_won():
            self._breathe(simulated)
            if following < len(self.series):
                self._begin(following)
                return
        for index in range(following, len(self.series)):
            self.series[index].score(simulated)
        self.fights += 1
        self._playing = -1

    def _breathe(self, simulated: SimulatedFight) -> None:
        fight = simulated.fight
        fight.start_round()
        fight.pass_time(BREATHER)
        fight.wind_down(simulated.members)
        if self.has_first_aid:
            self.tactics.patch_up(fight)
        simulated.count_what_is_left()


def _is_past(deadline: float) -> bool:
    return perf_counter() > deadline
