"""How each side fights in a forecast. Compiled with the fight engine."""

from typing import Any, final

from gmdesk.core.simulation import Strategy, Tactics
from gmdesk.games.stripped_down.fight import StrippedFight
from gmdesk.games.stripped_down.fighter import Fighter


@final
class Basic(Tactics):
    """Every shot of each weapon's first mode, on the foe with the fewest hearts."""

    def take_turn(self, fight: Any, who: Any) -> None:
        engine: StrippedFight = fight
        attacker: Fighter = who
        for modes in attacker.hands():
            for _ in range(modes[0].shots):
                target = engine.weakest(engine.foes_of(attacker))
                if target is not None:
                    engine.shoot(attacker, modes[0], target)


STRATEGY = Strategy(tactics={"basic": Basic})
