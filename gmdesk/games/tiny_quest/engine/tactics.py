"""How each side fights in a forecast. Compiled with the fight engine."""

from typing import Final, final

from mypy_extensions import i64

from gmdesk.core.engine.simulation import Tactics
from gmdesk.core.engine.strategy import Strategy
from gmdesk.games.tiny_quest.engine.attack import Attack
from gmdesk.games.tiny_quest.engine.fight import ALLY_BONUS, GRIEVOUS_MARGIN, TinyFight
from gmdesk.games.tiny_quest.engine.fighter import Fighter
from gmdesk.games.tiny_quest.records.powers import COUNTER

_ATTACKS: Final = "ABC"
_HEAL: Final = "D"
_BOOST: Final = "E"
_WARD: Final = "F"
_IN_DANGER: Final = 2  # so little left that one grievous hit takes it
_LONG_FIGHT: Final = 4  # what the foes have left for each friend, before E or F repays a turn


@final
class Basic(Tactics[TinyFight, Fighter]):
    """One attack with the primary weapon, on the foe with the least left."""

    def take_turn(self, fight: TinyFight, who: Fighter) -> None:
        target = fight.weakest(fight.foes_of(who))
        if target is not None:
            fight.attack(who, target, who.weapons[0], False)


@final
class Sensible(Tactics[TinyFight, Fighter]):
    """Heals a friend in danger, wards or boosts for a long fight, or makes its best attack."""

    def take_turn(self, fight: TinyFight, who: Fighter) -> None:
        if not (who.ready and self._support(fight, who)):
            self._attack(fight, who)

    def threat(self, who: Fighter, foe: Fighter) -> float:
        # Even a hopeless attack gives the next ally +2.
        return float(1 + _worth(who, who.weapons[0], foe, 0))

    def _foe(self, fight: TinyFight, who: Fighter) -> Fighter | None:
        return self.choose_foe(who, fight.foes_of(who))

    def _attack(self, fight: TinyFight, who: Fighter) -> None:
        target = self._foe(fight, who)
        if target is None:
            return
        who.defensive = _should_defend(fight, who)
        best, twice = who.weapons[0], False
        most: i64 = -1
        for weapon in who.weapons:
            once = _worth(who, weapon, target, fight.modifier(who, target, weapon, False))
            if once > most:
                best, twice, most = weapon, False, once
            both = 2 * _worth(who, weapon, target, fight.modifier(who, target, weapon, True))
            if both > most:
                best, twice, most = weapon, True, both
        power = _better_power(fight, who, target, most) if who.ready else ""
        if power:
            self._use(fight, who, power, target)
            return
        fight.attack(who, target, best, twice)
        if twice:
            second = target if target.standing else self._foe(fight, who)
            if second is not None:
                fight.attack(who, second, best, True)

    def _support(self, fight: TinyFight, who: Fighter) -> bool:
        """Use Power D, F or E, if one is worth the turn."""
        if _HEAL in who.ready:
            for friend in fight.friends_of(who):
                if friend.standing and friend.wounds >= 2 and friend.left() <= _IN_DANGER:
                    self._use(fight, who, _HEAL, friend)
                    return True
        letter = _WARD if _WARD in who.ready else _BOOST if _BOOST in who.ready else ""
        if letter and who.effect(letter) is None and _will_be_long(fight, who):
            self._use(fight, who, letter, who)
            return True
        return False

    def _use(self, fight: TinyFight, who: Fighter, letter: str, target: Fighter) -> None:
        """A power, and a foe's Power H against it if it did anything."""
        foe = fight.counterer(who)
        before = None if foe is None else fight.before_power(letter, target)
        who.spend(letter)
        if letter in _ATTACKS:
            fight.attack(who, target, who.power_attack(letter), False)
        else:
            fight.cast(who, letter, target, 0)
        if before is None or (target.wounds == before.wounds and target.effects is before.effects):
            return
        foe = fight.counterer(who)  # the first may just have fallen
        if foe is not None:
            foe.spend(COUNTER)
            fight.counter(foe, before, target, 0)


def _faces(needed: i64) -> i64:
    """How many of a d20's faces reach this number."""
    if needed > 20:
        return 0
    if needed < 1:
        return 20
    return 21 - needed


def _worth(who: Fighter, attack: Attack, target: Fighter, modifier: i64) -> i64:
    """The damage of twenty such attacks, leaving out any beyond what the target has left."""
    needed = target.armor_class() - attack.bonus - who.hit_bonus - modifier
    damage, left = attack.damage + who.damage_bonus, target.left()
    if damage <= 0:
        return 0
    if damage >= left:
        return _faces(needed) * left
    extra = damage if 2 * damage <= left else left - damage
    return _faces(needed) * damage + _faces(needed + GRIEVOUS_MARGIN) * extra


def _better_power(fight: TinyFight, who: Fighter, target: Fighter, most: i64) -> str:
    best = ""
    for letter in _ATTACKS:
        if letter in who.ready:
            power = who.power_attack(letter)
            worth = _worth(who, power, target, fight.modifier(who, target, power, False))
            if worth > most:
                best, most = letter, worth
    return best


def _should_defend(fight: TinyFight, who: Fighter) -> bool:
    """Whether it is a wounded PC whom the next hit would drop, while a sounder friend stands."""
    if who.is_hero and who.wounds > 0 and who.left() == 1:
        for friend in fight.friends_of(who):
            if friend.standing and friend.left() > 1:
                return True
    return False


def _will_be_long(fight: TinyFight, who: Fighter) -> bool:
    work: i64 = 0
    for foe in fight.foes_of(who):
        if foe.standing:
            work += foe.left()
    for friend in fight.friends_of(who):
        if friend.standing:
            work -= _LONG_FIGHT
    return work >= 0


def futility(fight: TinyFight, attacker: Fighter, target: Fighter) -> str:
    powers = [attacker.power_attack(letter) for letter in _ATTACKS if letter in attacker.ready]
    attacks = [
        each for each in attacker.weapons + powers if each.damage + attacker.damage_bonus > 0
    ]
    if not attacks:
        return "no attack deals damage"
    bonus = max([each.bonus for each in attacks]) + attacker.hit_bonus
    if fight.naturals or 20 + bonus + ALLY_BONUS >= target.armor_class():
        return ""
    return f"{int(bonus):+} never reaches AC {target.armor_class()}"


STRATEGY = Strategy(
    basic=Basic,
    sensible=Sensible,
    assumed="their best weapon, two attacks, defence and every power but Unseen and Charm",
    futility=futility,
)
