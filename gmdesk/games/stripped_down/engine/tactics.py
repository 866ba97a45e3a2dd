"""How each side fights in a forecast. Compiled with the fight engine."""

from typing import Any, final

from mypy_extensions import i64

from gmdesk.core.engine.appraisal import OFF_TARGET, Appraising, insert_by_worth
from gmdesk.core.engine.conditions import ConditionRule, ReadySave
from gmdesk.core.engine.dice import Parts, chance_of
from gmdesk.core.engine.ground import FAR
from gmdesk.core.engine.specials import ACTION, QUICK, ReadySpecial
from gmdesk.core.engine.strategy import Strategy
from gmdesk.core.engine.tactics import Tactics
from gmdesk.games.stripped_down.engine import turn
from gmdesk.games.stripped_down.engine.attack import Attack
from gmdesk.games.stripped_down.engine.fight import StrippedFight
from gmdesk.games.stripped_down.engine.fighter import Fighter
from gmdesk.games.stripped_down.options import INTERRUPTED


@final
class Basic(Tactics[StrippedFight, Fighter]):
    """Every shot of each weapon's first mode, on the foe with the fewest hearts."""

    def take_turn(self, fight: StrippedFight, who: Fighter) -> None:
        for modes in who.hands():
            mode = modes[0]
            for _shot in range(mode.shots):
                target = fight.weakest(fight.foes_of(who))
                if target is not None and who.standing:
                    fight.shoot(who, mode, target)


@final
class Sensible(Appraising[StrippedFight, Fighter]):
    """For each hand, the mode or the special that should do most; then a secondary action."""

    def act(self, fight: StrippedFight, who: Fighter, foe: Fighter) -> None:
        hands = who.hands()
        target: Fighter | None = foe
        has_secondary = len(who.ticks) == 0 or not who.ticks.get(turn.SECONDARY)
        if has_secondary and who.events & QUICK and self._use_quick(fight, who, foe):
            has_secondary, target = False, self._next_foe(fight, who, foe, FAR)
        hand: i64 = len(hands)
        if who.interrupted and fight.is_interruption_costly:
            hand -= 1
        while hand > 0 and target is not None:
            hand -= 1  # a special takes the place of the last weapon
            modes = hands[hand]
            if fight.log is not None:
                modes = [mode for mode in modes if turn.shots_left(who, mode)]
            if modes:
                self._attack(fight, who, modes, target)
                target = self._next_foe(fight, who, target, FAR)
        if has_secondary and target is not None and len(who.stock) > 0:
            self._throw(fight, who, target)

    def can_hurt(self, who: Fighter, foe: Fighter) -> bool:
        return who.turn_damage(who.barrier_of(foe)) > 0.0

    def weapons_reach(self, who: Fighter) -> i64:
        return who.longest_reach

    def roll_extras(self, fight: StrippedFight, who: Fighter, target: Fighter) -> Parts:
        return fight.extras(who, target)

    def threat(self, who: Fighter, foe: Fighter) -> float:
        return who.turn_damage(who.barrier_of(foe)) * _chance(who, who.hands()[0][0])

    def chance_to_land(
        self, fight: StrippedFight, who: Fighter, special: ReadySpecial, target: Fighter
    ) -> float:
        return chance_of(who.rank_for(special) - who.hit_bonus)

    def chance_to_save(self, who: Fighter, save: ReadySave) -> float:
        return chance_of(who.rank_against(save) - who.check_bonus)

    def armor_against(self, special: ReadySpecial, target: Fighter) -> i64:
        return 0 if special.piercing else target.protection()

    def share_of_turn_lost(
        self, fight: StrippedFight, rule: ConditionRule, bearer: Fighter
    ) -> float:
        is_lost = rule.name_key == INTERRUPTED.key and fight.is_interruption_costly
        return 1.0 / float(len(bearer.hands())) if is_lost and not bearer.interrupted else 0.0

    def _next_foe(
        self, fight: StrippedFight, who: Fighter, last: Fighter | None, reach: i64
    ) -> Fighter | None:
        """The foe for its next shot: the last one, while that stands."""
        if not who.standing or who.loses_turns:
            return None
        if last is not None and last.standing and not last.is_spared():
            return last
        if reach != FAR or fight.ground is None:
            return self.choose_foe(fight, who, reach, 0)
        return self.choose_foe(fight, who, who.reach, 0) or self.choose_foe(fight, who, FAR, 0)

    def _attack(
        self, fight: StrippedFight, who: Fighter, modes: list[Attack], target: Fighter
    ) -> None:
        best = modes[0]
        most = -1.0
        if len(modes) > 1 or who.events & ACTION or fight.ground is not None:
            for mode in modes:
                worth = _worth(fight, who, mode, target)
                if worth > most:
                    best, most = mode, worth
            if who.events & ACTION:
                self.weigh_specials(fight, who, ACTION, target, max(most, 0.0))
                if self.use_best(fight, who):
                    return
            if most < 0.0:  # out of reach
                return
        if fight.log is not None and len(modes) > 1:
            names = {mode.key: mode.name for mode in modes}
            best = modes[list(names).index(fight.dice.confirm_weapon(names, best.key))]
        self._fire(fight, who, best, target)

    def _use_quick(self, fight: StrippedFight, who: Fighter, target: Fighter) -> bool:
        """Use a quick special ahead of the attacks, if one is worth more than a throw."""
        throw = _best_throw(fight, who, target)
        to_beat = 0.0 if throw is None else _worth(fight, who, throw, target)
        self.weigh_specials(fight, who, QUICK, target, to_beat)
        is_used = self.use_best(fight, who)
        if is_used and fight.log is not None:
            who.ticks[turn.SECONDARY] = 1
        return is_used

    def _throw(self, fight: StrippedFight, who: Fighter, target: Fighter) -> None:
        best = _best_throw(fight, who, target)
        if best is None:
            return
        if fight.log is not None:
            if not fight.dice.allows(f"{who.name} throws: {best.name}"):
                return
            who.ticks[turn.SECONDARY] = 1
        self._fire(fight, who, best, target)

    def _fire(self, fight: StrippedFight, who: Fighter, attack: Attack, target: Fighter) -> None:
        shots = attack.shots
        if fight.log is not None and not attack.thrown:
            shots = turn.shots_left(who, attack)
        if attack.targets > 1:
            caught = _spread(fight, who, attack, target, attack.targets)
            if caught:
                fight.fire(who, attack, caught, fight.extras(who, target))
        elif not attack.repeats:
            for foe in _spread(fight, who, attack, target, shots):
                if who.standing:
                    fight.shoot(who, attack, foe)
        else:
            aimed_at: Fighter | None = target
            for _shot in range(shots):
                aimed_at = self._next_foe(fight, who, aimed_at, attack.range)
                if aimed_at is not None:
                    fight.shoot(who, attack, aimed_at)


def _best_throw(fight: StrippedFight, who: Fighter, target: Fighter) -> Attack | None:
    best: Attack | None = None
    most = 0.0
    for mode in who.throws():
        if not mode.counted or who.stock[mode.index] >= mode.shots:
            worth = _worth(fight, who, mode, target)
            if worth > most:
                best, most = mode, worth
    return best


def _spread(
    fight: StrippedFight, who: Fighter, attack: Attack, first: Fighter, most: i64
) -> list[Fighter]:
    """This foe, and as many others as the attack has room for. A blast spares friends."""
    ground = fight.ground
    if attack.blast and ground is not None:
        caught: Any = ground.blast(who, first, attack.range, attack.blast, fight.occupants())
        others: list[Fighter] = caught
        if not others:
            return others
        others = others[1:]
    elif fight.in_reach(who, first, attack.range):
        others = [
            foe
            for foe in fight.foes_of(who)
            if foe is not first
            and fight.can_pick(who, foe)
            and not foe.is_spared()
            and fight.in_reach(who, foe, attack.range)
        ]
    else:
        return []
    if len(others) >= most:
        others = _most_hurt_by(fight, who, attack, others)[: most - 1]
    others.insert(0, first)
    return others


def _most_hurt_by(
    fight: StrippedFight, who: Fighter, attack: Attack, foes: list[Fighter]
) -> list[Fighter]:
    """Foes in the order of the share of their hearts that a hit should take."""
    ranked: list[Fighter] = []
    shares: list[float] = []
    for foe in foes:
        insert_by_worth(ranked, shares, foe, _damage(fight, who, attack, foe) / float(foe.left()))
    return ranked


def _chance(who: Fighter, attack: Attack) -> float:
    return chance_of(attack.rank - who.hit_bonus)


def _damage(fight: StrippedFight, who: Fighter, attack: Attack, target: Fighter) -> float:
    """The hearts that one hit should take."""
    if not attack.has_amount:
        return 0.0
    mean = attack.mean_past(who.barrier_of(target))
    return min(max(mean, float(fight.least_loss)), float(target.left()))


def _worth(fight: StrippedFight, who: Fighter, mode: Attack, target: Fighter) -> float:
    """The hearts that every shot of a weapon's mode should take, or -1 if it does not reach."""
    if mode.targets == 1 and mode.repeats:
        if not fight.in_reach(who, target, mode.range):
            return -1.0
        return _damage(fight, who, mode, target) * float(mode.shots) * _chance(who, mode)
    foes = _spread(fight, who, mode, target, mode.targets * mode.shots)
    worth = 0.0
    for foe in foes:
        worth += _damage(fight, who, mode, foe) * (1.0 if foe is target else OFF_TARGET)
    return worth * _chance(who, mode) if foes else -1.0


def futility(fight: StrippedFight, attacker: Fighter, target: Fighter) -> str:
    """Why an attacker cannot hurt a target for long: spells and throws run out."""
    shields = attacker.barrier_of(target)
    best = max([mode for modes in attacker.hands() for mode in modes], key=lambda mode: mode.most())
    if best.mean_past(shields) > 0.0 or fight.least_loss:
        return ""
    reason = f"{best.damage_text() or 0} never passes {target.protection()} shields"
    for throw in attacker.throws():
        if _damage(fight, attacker, throw, target) > 0.0:
            return f"{reason} (only {throw.name} does)"
    for special in attacker.specials:
        amount = special.damage
        if amount is not None and special.is_hostile():
            barrier = 0 if special.piercing else target.protection()
            if amount.mean_over(barrier - amount.bonus - special.bonus) > 0.0:
                return f"{reason} (only {special.title} does)"
    return reason


def unplayed(who: Fighter) -> dict[str, str]:
    """The words of its buff and its derp, where they are all that there is of them."""
    buff, derp = who.creature.buff, who.creature.derp
    return {"buff": "" if buff.specials else buff.text, "derp": "" if derp.specials else derp.text}


STRATEGY = Strategy(
    basic=Basic,
    sensible=Sensible,
    assumed="their best weapon modes, throws, spells, buffs and items",
    futility=futility,
    unplayed=unplayed,
    states=(INTERRUPTED.key,),
)
