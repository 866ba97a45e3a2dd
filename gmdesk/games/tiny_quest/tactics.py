"""How each side fights in a forecast. Compiled with the fight engine."""

from typing import Any, final

from gmdesk.core.simulation import Strategy, Tactics
from gmdesk.games.tiny_quest.fight import TinyFight
from gmdesk.games.tiny_quest.fighter import Fighter


@final
class Basic(Tactics):
    """One attack with the primary weapon, on the foe with the least left."""

    def take_turn(self, fight: Any, who: Any) -> None:
        engine: TinyFight = fight
        attacker: Fighter = who
        target = engine.weakest(engine.foes_of(attacker))
        if target is not None:
            engine.attack(attacker, target, attacker.weapons[0], False)


STRATEGY = Strategy(tactics={"basic": Basic})
