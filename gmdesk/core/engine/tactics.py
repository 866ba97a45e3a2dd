"""What every game's tactics share: whom to attack. Compiled with the fight engine."""

from typing import Any, Final, Generic, TypeVar

from mypy_extensions import mypyc_attr

from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.engine.dice import Roller
from gmdesk.core.engine.fight import Fight

FightT = TypeVar("FightT", bound=Fight[Any])
CombatantT = TypeVar("CombatantT", bound=Combatant)
_LEFT_FOR_LAST: Final = 0.01  # how much less inviting a foe is whom damage would wake


@mypyc_attr(allow_interpreted_subclasses=True)
class Tactics(Generic[FightT, CombatantT]):
    """Chooses for a combatant what the GM or a player would choose in the tracker."""

    def __init__(self, focused: bool, choice_dice: Roller) -> None:
        self.focused = focused  # the enemies gang up, as the party always does
        self.choice_dice = choice_dice  # so that the fight's dice make only the game's rolls

    def take_turn(self, fight: FightT, who: CombatantT) -> None:
        raise NotImplementedError

    def threat(self, who: CombatantT, foe: CombatantT) -> float:
        """The damage that a turn of attacks should do to this foe."""
        return 1.0

    def choose_foe(self, fight: FightT, who: CombatantT) -> CombatantT | None:
        """The foe that would fall soonest, or for scattered enemies any that they can hurt."""
        quarry: CombatantT | None = fight.locked_on(who)
        if quarry is not None and quarry.standing:
            return quarry
        foes: list[CombatantT] = fight.foes_of(who)
        if not (self.focused or who.on_party_side):
            for _try in range(len(foes)):
                anyone = foes[self.choice_dice.die(len(foes)) - 1]
                if fight.can_pick(who, anyone) and self.threat(who, anyone) > 0.0:
                    return anyone
        found: CombatantT | None = None
        best = -1.0
        for index in range(len(foes)):
            foe = foes[index]
            if fight.can_pick(who, foe):
                # Of those that it cannot hurt, too, the weakest comes first.
                progress = (self.threat(who, foe) + 0.001) / float(foe.left())
                if foe.wakes_on_damage or foe.is_charmed:
                    progress *= _LEFT_FOR_LAST
                if progress > best:
                    found, best = foe, progress
        return found
