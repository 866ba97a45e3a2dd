"""The part of the fight engine that brings summoned creatures in and out. It is compiled."""

from typing import Final, TypeVar

from msgspec.structs import replace
from mypy_extensions import i64

from gmdesk.core import limits
from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.engine.conditions import NEVER, SUMMONED, Condition, ConditionRule, rule_of
from gmdesk.core.engine.dice import Dice
from gmdesk.core.engine.health import Health
from gmdesk.core.engine.specials import ReadySpecial
from gmdesk.core.engine.terms import Terms
from gmdesk.core.records.base import Creature, Effect
from gmdesk.core.records.fights import LogLine

CombatantT = TypeVar("CombatantT", bound=Combatant)
_SUMMONED: Final = rule_of(Effect(name="Summoned", key=SUMMONED))


class Summoning(Health[CombatantT]):
    def __init__(self, dice: Dice, log: list[LogLine] | None, terms: Terms) -> None:
        super().__init__(dice, log, terms)
        self.summoned: list[CombatantT] = []
        # For a forecast: each summoned combatant and its untouched twin, by the name it was called.
        self._spares: dict[str, list[tuple[CombatantT, CombatantT]]] = {}
        self._in_use: list[tuple[str, tuple[CombatantT, CombatantT]]] = []

    def summon(self, summoner: CombatantT, special: ReadySpecial) -> None:
        """Bring creatures in on the summoner's side, to act just after it."""
        if summoner not in self.turn_order:
            self.tell("Nothing is summoned outside a fight", summoner)
            return
        place = self.turn_order.index(summoner)
        for line in range(len(special.summoned)):
            name = special.summoned[line]
            monster = self.surroundings.monster(name)
            if monster is None:
                self.tell(f"There is no {name} in the bestiary to summon", summoner)
                continue
            for _each in range(
                self.roll_amount(special.summoned_counts[line], "Summons", summoner)
            ):
                if len(self.turn_order) >= limits.COMBATANTS:
                    self.tell(f"No more can come: a fight holds {limits.COMBATANTS}", summoner)
                    return
                place += 1
                self._bring(summoner, name, monster, place, special.stay)

    def _bring(
        self, summoner: CombatantT, name: str, monster: Creature, place: i64, stay: i64
    ) -> None:
        who = self._conjure(summoner, name, monster)
        who.on_party_side, who.initiative = summoner.on_party_side, summoner.initiative
        who.is_summoned = True
        if self.ground is not None:
            who.measure_reach()
            self.ground.make_room(who, summoner, self.occupants())
        self.turn_order.insert(place, who)
        if self.round > 0 and place <= self.turn:
            self.turn += 1
        self.friends_of(who).append(who)
        self.summoned.append(who)
        if stay != NEVER:
            self.lay(who, Condition(_SUMMONED, self.clock + stay, summoner.id), plain_to_see=True)
        if self.log is not None:
            self.tell(f"{who.name} is summoned", summoner, who, f"{who.name} appears")

    def _conjure(self, summoner: CombatantT, name: str, monster: Creature) -> CombatantT:
        """A new combatant. A forecast uses again those that it made in earlier fights."""
        serial: i64 = len(self.everyone) + 1
        for other in self.everyone:
            serial = max(serial, other.serial + 1)
        spares = self._spares.get(name)
        if spares:
            who, twin = pair = spares.pop()
            who.restore(twin)
            who.serial, who.id = serial, f"summoned-{serial}"
            self.everyone.append(who)
        else:
            seat = self.surroundings.new_seat(summoner, monster, serial)
            who = self.enlist(monster, seat)
            pair = (who, self.create(monster, seat))
        self._in_use.append((name, pair))
        return who

    def condition_ended(self, who: CombatantT, rule: ConditionRule) -> None:
        if rule.key == SUMMONED:
            who.gone = True
            who.update_standing()
            if self.log is not None:
                who.seat = replace(who.seat, gone="vanished")
                self.tell(f"{who.name} vanishes", None, who, f"{who.name} vanishes")

    def dismiss_summoned(self) -> None:
        """Take out every summoned creature, so that the fight can be played again."""
        for who in self.summoned:
            self.everyone.remove(who)
            self.turn_order.remove(who)
            self.friends_of(who).remove(who)
        for name, pair in self._in_use:
            self._spares.setdefault(name, []).append(pair)
        self.summoned, self._in_use = [], []
