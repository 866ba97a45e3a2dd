"""How each side fights in a forecast. Compiled with the fight engine."""

from typing import Final, final

from mypy_extensions import i64

from gmdesk.core.clock import ROUND
from gmdesk.core.engine.dice import Roller
from gmdesk.core.engine.simulation import Tactics
from gmdesk.core.engine.strategy import Strategy
from gmdesk.games.stripped_down.engine.attack import Attack
from gmdesk.games.stripped_down.engine.fight import StrippedFight, effect_of
from gmdesk.games.stripped_down.engine.fighter import Fighter

_IN_DANGER: Final = 3  # a friend is healed with one heart in this many left
_HEARTS_A_POINT: Final = 0.3  # what +1 to hit is worth each round; +1 damage or shield is 1
_ROUNDS_AHEAD: Final = 4  # how much of a condition's length is counted on


@final
class Basic(Tactics[StrippedFight, Fighter]):
    """Every shot of each weapon's first mode, on the foe with the fewest hearts."""

    def take_turn(self, fight: StrippedFight, who: Fighter) -> None:
        for modes in who.hands():
            mode = modes[0]
            for _shot in range(mode.shots):
                target = fight.weakest(fight.foes_of(who))
                if target is not None:
                    fight.shoot(who, mode, target)


@final
class _Condition:
    """What a spell's condition is worth in hearts: above 0 it helps, and below 0 it hinders."""

    def __init__(self, text: str) -> None:
        effect = effect_of(text)
        lasts = effect.ends
        rounds = _ROUNDS_AHEAD if lasts is None else min(_ROUNDS_AHEAD, lasts // ROUND)
        self.name = effect.name
        self.worth = rounds * (effect.to_hit * _HEARTS_A_POINT + effect.damage + effect.defense)

    def is_on(self, who: Fighter) -> bool:
        for effect in who.effects:
            if effect.name == self.name:
                return True
        return False


@final
class Sensible(Tactics[StrippedFight, Fighter]):
    """For each hand, the mode or the spell that should do most; then a throw."""

    def __init__(self, focused: bool, choice_dice: Roller) -> None:
        super().__init__(focused, choice_dice)
        self._conditions: dict[str, _Condition] = {}

    def take_turn(self, fight: StrippedFight, who: Fighter) -> None:
        hands = who.hands()
        target = self._foe(fight, who, None)
        hand: i64 = len(hands)
        while hand > 0 and target is not None:
            hand -= 1  # a spell takes the place of the last weapon
            self._attack(fight, who, hands[hand], target)
            target = self._foe(fight, who, target)
        if target is not None and len(who.stock) > 0:
            self._throw(fight, who, target)

    def threat(self, who: Fighter, foe: Fighter) -> float:
        return who.turn_damage(foe.protection())

    def _foe(self, fight: StrippedFight, who: Fighter, last: Fighter | None) -> Fighter | None:
        if last is not None and last.standing:
            return last
        return self.choose_foe(who, fight.foes_of(who))

    def _attack(
        self, fight: StrippedFight, who: Fighter, modes: list[Attack], target: Fighter
    ) -> None:
        best = modes[0]
        if len(modes) > 1 or who.bottles > 0:
            most = -1.0
            for mode in modes:
                worth = _worth(fight, who, mode, target)
                if worth > most:
                    best, most = mode, worth
            if who.bottles > 0 and self._cast(fight, who, target, most):
                return
        self._fire(fight, who, best, target)

    def _throw(self, fight: StrippedFight, who: Fighter, target: Fighter) -> None:
        best: Attack | None = None
        most = 0.0
        for mode in who.throws():
            if not mode.counted or who.stock[mode.index] >= mode.shots:
                worth = _worth(fight, who, mode, target)
                if worth > most:
                    best, most = mode, worth
        if best is not None:
            self._fire(fight, who, best, target)

    def _fire(self, fight: StrippedFight, who: Fighter, attack: Attack, target: Fighter) -> None:
        if attack.targets > 1:
            fight.fire(who, attack, _spread(fight, who, target, attack.targets))
        elif not attack.repeats:
            for foe in _spread(fight, who, target, attack.shots):
                fight.shoot(who, attack, foe)
        else:
            aimed_at: Fighter | None = target
            for _shot in range(attack.shots):
                aimed_at = self._foe(fight, who, aimed_at)
                if aimed_at is not None:
                    fight.shoot(who, attack, aimed_at)

    # Spells.

    def _cast(self, fight: StrippedFight, who: Fighter, target: Fighter, most: float) -> bool:
        """Cast the best spell that it can afford, if that beats the weapon's worth."""
        best: Attack | None = None
        chosen: list[Fighter] = []
        for spell in who.spells():
            if spell.cost <= who.bottles:
                targets = self._targets(fight, who, spell, target)
                worth = 0.0
                for each in targets:
                    worth += self._spell_worth(fight, who, spell, each)
                if worth * _chance(who, spell) > most:
                    best, chosen, most = spell, targets, worth * _chance(who, spell)
        if best is not None:
            fight.fire(who, best, chosen)
        return best is not None

    def _targets(
        self, fight: StrippedFight, who: Fighter, spell: Attack, target: Fighter
    ) -> list[Fighter]:
        if spell.heals:
            return _patients(fight, who, spell.targets)
        if spell.has_amount or not spell.condition or self._condition(spell).worth < 0.0:
            return _spread(fight, who, target, spell.targets)
        friends: list[Fighter] = []
        for friend in fight.friends_of(who):
            has_room = len(friends) < spell.targets
            if has_room and friend.standing and not self._condition(spell).is_on(friend):
                friends.append(friend)
        return friends

    def _spell_worth(
        self, fight: StrippedFight, who: Fighter, spell: Attack, target: Fighter
    ) -> float:
        if spell.heals:
            # Hearts count double when they keep someone in the fight.
            return 2.0 * min(spell.mean_past(0), float(target.wounds))
        worth = _damage(fight, who, spell, target)
        if spell.condition and not self._condition(spell).is_on(target):
            gain = self._condition(spell).worth
            worth += gain if target.on_party_side == who.on_party_side else -gain
        return worth

    def _condition(self, spell: Attack) -> _Condition:
        if spell.condition not in self._conditions:
            self._conditions[spell.condition] = _Condition(spell.condition)
        return self._conditions[spell.condition]


def _spread(fight: StrippedFight, who: Fighter, first: Fighter, most: i64) -> list[Fighter]:
    """This foe, and as many others as there is room for."""
    foes = [first]
    if most > 1:
        for foe in fight.foes_of(who):
            if foe is not first and foe.in_sight() and len(foes) < most:
                foes.append(foe)
    return foes


def _patients(fight: StrippedFight, who: Fighter, most: i64) -> list[Fighter]:
    """Friends in danger, and PCs who are down."""
    patients: list[Fighter] = []
    for friend in fight.friends_of(who):
        can_mend = friend.standing or (friend.is_hero and not (friend.gone or friend.dead))
        if can_mend and friend.left() * _IN_DANGER <= friend.limit and len(patients) < most:
            patients.append(friend)
    return patients


def _chance(who: Fighter, attack: Attack) -> float:
    faces = 21 - attack.rank + who.hit_bonus + who.derp_to_hit
    return 1.0 if faces >= 20 or not attack.needs_roll else max(0.0, float(faces) * 0.05)


def _damage(fight: StrippedFight, who: Fighter, attack: Attack, target: Fighter) -> float:
    """The hearts that one hit should take."""
    if not attack.has_amount:
        return 0.0
    shields = target.protection() * (not attack.piercing)
    mean = attack.mean_past(shields - who.damage_bonus)
    return min(max(mean, float(fight.least_loss)), float(target.left()))


def _worth(fight: StrippedFight, who: Fighter, mode: Attack, target: Fighter) -> float:
    """The hearts that every shot of a weapon's mode should take."""
    if mode.targets == 1 and mode.repeats:
        return _damage(fight, who, mode, target) * float(mode.shots) * _chance(who, mode)
    worth = 0.0
    for foe in _spread(fight, who, target, mode.targets * mode.shots):
        worth += _damage(fight, who, mode, foe)
    return worth * _chance(who, mode)


def futility(fight: StrippedFight, attacker: Fighter, target: Fighter) -> str:
    """Why an attacker cannot hurt a target for long: spells and throws run out."""
    shields = target.protection() - attacker.damage_bonus
    best = max([mode for modes in attacker.hands() for mode in modes], key=lambda mode: mode.most())
    if best.mean_past(shields) > 0.0 or fight.least_loss:
        return ""
    reason = f"{best.damage_text() or 0} never passes {target.protection()} shields"
    for other in attacker.spells() + attacker.throws():
        if other.harms() and _damage(fight, attacker, other, target) > 0.0:
            return f"{reason} (only {other.name} does)"
    return reason


STRATEGY = Strategy(
    basic=Basic,
    sensible=Sensible,
    assumed="their best weapon modes, throws and spells, but no buffs",
    futility=futility,
)
