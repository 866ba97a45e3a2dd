"""A creature in play, as every game has it. Compiled with the fight engine."""

from typing import Any, Final

from msgspec.structs import replace
from mypy_extensions import i64

from gmdesk.core.engine.conditions import Condition, ConditionRule, condition_of
from gmdesk.core.engine.dice import Parts
from gmdesk.core.engine.effects import effect_parts
from gmdesk.core.engine.specials import (
    ALWAYS,
    DROP,
    NO_POOL,
    RECHARGE,
    SELF,
    TURN,
    ReadySpecial,
    ready_special,
    specials_of_condition,
)
from gmdesk.core.records.base import Creature, Effect, Foe, Hero, own_specials
from gmdesk.core.records.fights import AnySeat
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.specials import HeldSpecial
from gmdesk.core.text import names

# Whom it goes for.
AS_WRITTEN: Final = -1
NEAREST: Final = 0
ANYONE: Final = 1
WEAKEST: Final = 2
ATTACKER: Final = 3
GOES_FOR: Final = {"nearest": NEAREST, "anyone": ANYONE, "weakest": WEAKEST, "attacker": ATTACKER}
# When it gives up. It never does with 0.
BLOODIED: Final = 1
KIN: Final = 2
HALF: Final = 3
LEADER: Final = 4
_GIVES_UP: Final = {"never": 0, "bloodied": BLOODIED, "kin": KIN, "half": HALF, "leader": LEADER}


class Combatant:
    """A creature in play. It falls when its wounds reach its limit.

    Its lists are replaced and never changed in place, so that `restore` can share them.
    """

    def __init__(self, record: Creature, seat: AnySeat) -> None:
        self.record = record
        self._record_id: i64 = id(record)  # compiled, it is quicker to compare than the record
        self.seat = seat
        self.id = seat.id
        self.serial: i64 = seat.serial
        self.on_party_side = seat.side == 0
        self.is_hero = isinstance(record, Hero)
        self.is_member = record.kind is not Kind.MONSTER  # its own record keeps its wounds
        self.initiative: i64 = seat.initiative or 0
        self.initiative_bonus: i64 = 0
        self.precedence: i64 = 0  # while the order is being sorted
        self.limit: i64 = 1
        # What play notes of its turn. These are shown and warned of, and never enforced.
        self.ticks: dict[str, int] = dict(seat.marks)

        self.has_initiative = seat.initiative is not None

        # How it behaves. The party gangs up.
        self.goes_for: i64 = WEAKEST
        self.gives_up: i64 = 0
        self.kin = ""  # its name and its leader's, as keys
        self.leader = ""
        self.usual_speed: i64 = 4  # squares a turn
        self.reach: i64 = 1  # the range of its best attack
        self.quarry: i64 = seat.marks.get("quarry", 0)  # the serial of the foe that it stays on
        self.hurt_by: i64 = seat.marks.get("hurt by", 0)

        # Where it stands, if the fight has ground.
        self.advanced: i64 = seat.marks.get("advanced", 0)  # squares, across open ground
        self.spot: i64 = 0
        self.x: i64 = 0
        self.y: i64 = 0
        self.size: i64 = 1
        self.facing: i64 = 0

        # What play changes.
        self.is_waiting = False  # in a forecast, it belongs to a wave that has not come
        self.is_summoned = bool(seat.marks.get("summoned"))
        self.wounds: i64 = 0
        self.gone = bool(seat.gone)
        self.dead = False
        self.dropped = False  # at any time since it was loaded
        self.dropped_earlier = False  # in a forecast of a run, in a fight before this one
        self.lurking = False  # in a forecast, hidden until its first turn
        self.last_round: i64 = seat.last_round  # in which its turn last started
        self.conditions: list[Condition] = []
        self.auras: list[ConditionRule] = []  # from others' specials that always hold
        self.spent: list[int] = []  # of each pool of uses
        self.is_switched_on = False  # its derp

        # What `recount` works out from those.
        self.standing = True
        self.is_plain = True  # it has no condition, and is under no aura
        self.helpless = False
        self.loses_turns = False
        self.is_held = False
        self.is_unseen = False
        self.is_charmed = False
        self.is_guarded = False
        self.pierces = False
        self.wakes_on_damage = False
        self.has_upkeep = False  # something happens at the start or the end of its turn
        self.reacts = False  # something follows from its wounds
        self.hit_bonus: i64 = 0
        self.defense_bonus: i64 = 0
        self.damage_bonus: i64 = 0
        self.check_bonus: i64 = 0
        self.speed: i64 = 4
        self.specials: list[ReadySpecial] = []  # its own, and its conditions'
        self.events: i64 = 0  # a bit for each event that they wait for
        self._own_specials: list[ReadySpecial] = []
        self._own_events: i64 = 0
        self._pools: list[HeldSpecial] = []
        self._uses_put_away: list[str] = []  # spent today, of items that it has since stowed

    @property
    def name(self) -> str:
        return self.seat.name_for(self.record)

    def left(self) -> i64:
        """The damage that would fell it."""
        return self.limit - self.wounds

    def in_sight(self) -> bool:
        return self.standing and not self.lurking

    def is_bloodied(self) -> bool:
        return 2 * self.wounds >= self.limit

    def is_slain(self) -> bool:
        """Whether it is past healing: dead, or a monster that has fallen to its wounds."""
        return self.dead or (not self.is_member and self.wounds >= self.limit)

    def is_spared(self) -> bool:
        """Whether its foes would rather leave it be, since damage would wake it or free it."""
        return self.wakes_on_damage or self.is_charmed

    def is_twin_of(self, other: "Combatant") -> bool:
        """Whether it is another of the same monster, with nothing but wounds on either."""
        is_plain = self.is_plain and other.is_plain and self.is_summoned == other.is_summoned
        return is_plain and self._record_id == other._record_id

    # To and from its record.

    def held_specials(self) -> list[HeldSpecial]:
        """Its specials. A game adds those of its weapons and items."""
        return own_specials(self.record)

    def measure_reach(self) -> None:
        """Set `reach`, if loading does not. It is called before anyone is moved by tactics."""

    def load(self, record: Any) -> None:
        """Take every number from the record. A game sets `limit`, then calls this."""
        self.record, self._record_id = record, id(record)
        self.dead = record.dead
        self.wounds = min(record.wounds, self.limit)
        self.kin = names.name_key(record.name)
        if isinstance(record, Foe):
            self.goes_for, self.gives_up = GOES_FOR[record.goes_for], _GIVES_UP[record.gives_up]
            self.leader = names.name_key(record.leader)
        self._load_specials()
        self.set_effects(record.effects)

    def _load_specials(self) -> None:
        pools: dict[str, HeldSpecial] = {}
        self._own_specials = []
        for held in self.held_specials():
            if held.pool:
                pools.setdefault(held.pool, held)
            pool = list(pools).index(held.pool) if held.pool else NO_POOL
            self._own_specials.append(ready_special(replace(held, spent=0), pool))
        self._own_events = _events_of(self._own_specials)
        self._pools = list(pools.values())
        self.spent = [held.spent for held in self._pools]
        self._uses_put_away = [use for use in self.record.specials_used if use not in pools]

    def saved(self) -> Any:
        """Its record, as play has left it."""
        used = [
            held.pool
            for held, spent in zip(self._pools, self.spent, strict=True)
            if held.special.uses or held.special.recharge
            for _use in range(spent)
        ]
        return replace(
            self.record,
            wounds=self.wounds,
            dead=self.dead,
            effects=self.effects,
            specials_used=tuple(used + self._uses_put_away),
        )

    def marks(self) -> dict[str, int]:
        """What is noted about this turn and round, to be kept in the seat."""
        noted = {"quarry": self.quarry, "hurt by": self.hurt_by, "advanced": self.advanced}
        return {**self.ticks, **noted, "summoned": int(self.is_summoned)}

    def restore(self, start: Any) -> None:
        """Become as `start` is, so that the forecast can play the fight again."""
        twin: Combatant = start
        if self._record_id != twin._record_id:
            self.load(twin.record)
        self.wounds = twin.wounds
        self.dead = twin.dead
        self.gone = twin.gone
        self.lurking = twin.lurking
        self.dropped = twin.dropped
        self.is_waiting = twin.is_waiting
        self.spent = twin.spent
        self.take_place_of(twin)
        if not (self.is_plain and twin.is_plain) or self._own_events & ALWAYS:
            self.conditions, self.auras = twin.conditions, twin.auras
            self.is_switched_on = twin.is_switched_on
            self.recount()
        self.standing = twin.standing

    def take_place_of(self, twin: "Combatant") -> None:
        """Stand where a twin stands, and remember what it does of the fight."""
        self.last_round = twin.last_round
        self.quarry, self.hurt_by = twin.quarry, twin.hurt_by
        self.advanced, self.facing = twin.advanced, twin.facing
        self.spot, self.x, self.y = twin.spot, twin.x, twin.y

    # Conditions.

    @property
    def effects(self) -> tuple[Effect, ...]:
        """Its conditions, as records."""
        return tuple([condition.saved() for condition in self.conditions])

    def set_effects(self, effects: tuple[Effect, ...]) -> None:
        self.conditions = [condition_of(effect) for effect in effects]
        self.recount()

    def condition(self, key: str) -> Condition | None:
        """The condition that has this key of the game's own."""
        for condition in self.conditions:
            if condition.rule.key == key:
                return condition
        return None

    def has(self, name_key: str) -> bool:
        """Whether it has a condition of this name."""
        for condition in self.conditions:
            if condition.rule.name_key == name_key:
                return True
        return False

    def is_immune(self, name_key: str) -> bool:
        for special in self.specials:
            if special.immune and name_key in special.immune:
                return True
        return False

    def passives(self) -> list[ConditionRule]:
        """The conditions that it has for as long as a special holds: its own, or someone else's."""
        found = list(self.auras)
        for special in self.specials:
            rule = special.condition
            if rule is None or not self._holds(special):
                continue
            if special.is_switched:
                if self.is_switched_on and special.aim == SELF:
                    found.append(rule)
            elif special.event == ALWAYS and special.aim == SELF:
                found.append(rule)
        return found

    def parts(self, modifier: str) -> Parts:
        """What each condition adds to its "to_hit", "defense", "damage" or "checks"."""
        rules = [condition.rule for condition in self.conditions] + self.passives()
        return effect_parts([rule.record for rule in rules], modifier)

    def recount(self) -> None:
        """Work out again all that follows from its conditions."""
        self.helpless = self.loses_turns = self.is_held = self.has_upkeep = False
        self.is_unseen = self.is_charmed = self.wakes_on_damage = False
        self.is_guarded = self.pierces = False
        self.is_plain = not self.conditions and not self.auras and not self.is_switched_on
        self.speed = self.usual_speed
        self.hit_bonus = self.defense_bonus = self.damage_bonus = self.check_bonus = 0
        self.specials, self.events = self._own_specials, self._own_events
        for condition in self.conditions:
            self._count(condition.rule)
            if condition.rule.has_specials:
                self.specials = self.specials + specials_of_condition(condition.rule.record)
                self.events = _events_of(self.specials)
        if self.events & ALWAYS or self.auras:
            for rule in self.passives():
                self._count(rule)
        self.speed = 0 if self.is_held else max(0, self.speed)
        self.has_upkeep = self.has_upkeep or self.events & (TURN | RECHARGE) != 0
        self.reacts = self.wakes_on_damage or self.is_charmed or self.events & (DROP | ALWAYS) != 0
        self.update_standing()

    def _count(self, rule: ConditionRule) -> None:
        self.hit_bonus += rule.to_hit
        self.defense_bonus += rule.defense
        self.damage_bonus += rule.damage
        self.check_bonus += rule.checks
        self.speed += rule.move
        self.pierces = self.pierces or rule.piercing
        self.is_guarded = self.is_guarded or rule.guarded
        self.helpless = self.helpless or rule.helpless
        self.loses_turns = self.loses_turns or rule.loses_turns
        self.is_held = self.is_held or rule.holds
        self.is_unseen = self.is_unseen or rule.is_unseen
        self.is_charmed = self.is_charmed or rule.is_charm
        self.wakes_on_damage = self.wakes_on_damage or rule.ends_on_damage
        if rule.harm is not None or rule.healing is not None or rule.save is not None:
            self.has_upkeep = True

    def update_standing(self) -> None:
        self.standing = self.wounds < self.limit and not (self.helpless or self.gone or self.dead)

    # Specials.

    def uses_left(self, special: ReadySpecial) -> i64:
        """The uses or charges that a special has left. One with no limit always has 1."""
        return 1 if special.pool == NO_POOL else special.size - self.spent[special.pool]

    def uses_today(self) -> i64:
        """All the uses and charges that it has left. A game adds its own."""
        left: i64 = 0
        for pool in range(len(self._pools)):
            left += self._pools[pool].size - self.spent[pool]
        return left

    def can_use(self, special: ReadySpecial) -> bool:
        """Whether a special has a use left, can be paid for, and meets its own terms."""
        return self.uses_left(special) > 0 and self.can_pay(special.cost) and self._holds(special)

    def _holds(self, special: ReadySpecial) -> bool:
        if special.bloodied and not self.is_bloodied():
            return False
        for unwanted in special.unless:
            if self.has(unwanted):
                return False
        return True

    def can_pay(self, cost: i64) -> bool:
        return True

    def pay(self, cost: i64) -> None:
        """Spend what a spell costs."""

    def spend_use(self, special: ReadySpecial) -> None:
        if special.pool != NO_POOL and self.uses_left(special) > 0:
            self.spent = self.spent.copy()
            self.spent[special.pool] += 1
        if special.cost:
            self.pay(special.cost)

    def refill(self, pool: i64) -> None:
        if self.spent[pool]:
            self.spent = self.spent.copy()
            self.spent[pool] = 0

    def refill_daily_uses(self) -> None:
        self._uses_put_away = []
        for pool in range(len(self._pools)):
            if not self._pools[pool].is_charge:
                self.refill(pool)

    def spent_of(self, pool_name: str, otherwise: int) -> int:
        """How much is spent of a pool that the game keeps count of."""
        for pool in range(len(self._pools)):
            if self._pools[pool].pool == pool_name:
                return self.spent[pool]
        return otherwise


def _events_of(specials: list[ReadySpecial]) -> i64:
    events: i64 = 0
    for special in specials:
        events |= special.event
        if special.recharge:
            events |= RECHARGE
        if special.is_switched:
            events |= ALWAYS  # its condition holds while it is on
    return events
