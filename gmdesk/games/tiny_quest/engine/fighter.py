"""A PC or a monster in play. Compiled with the fight engine."""

from typing import Any, Final, final

from msgspec.structs import replace
from mypy_extensions import i64

from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.engine.dice import Parts, chance_of
from gmdesk.core.engine.dice_text import total_of
from gmdesk.core.records.fights import AnySeat
from gmdesk.core.records.specials import HeldSpecial
from gmdesk.core.rulebook.options import Rules
from gmdesk.games.tiny_quest.engine import totals
from gmdesk.games.tiny_quest.engine.attack import Attack, ReadyPower
from gmdesk.games.tiny_quest.records.creatures import ABILITIES, Character, Exposure, Monster
from gmdesk.games.tiny_quest.records.powers import COUNTER, POWERS, daily_uses, without

DEFENSIVE_AC: Final = 2
NOBODY: Final = 0
SEVERAL: Final = -1
# A turn's ticks: it has acted this turn, one of two attacks is to come, and its last weapon.
ACTED: Final = "acted"
SECOND_ATTACK: Final = "second attack"
LAST_WEAPON: Final = "weapon"


_USUAL_AC: Final = 13


def _usual_damage(attack: Attack) -> float:
    return chance_of(_USUAL_AC - attack.bonus) * float(attack.damage)


def _without_the_outdone(weapons: list[Attack]) -> list[Attack]:
    """The weapons that are better in some way than each one listed before them."""
    kept: list[Attack] = []
    for weapon in weapons:
        if not any(each.is_as_good_as(weapon) for each in kept):
            kept.append(weapon)
    return kept


@final
class Numbers:
    """The totals that follow from a record. Poison changes them, so a fighter keeps each set."""

    def __init__(self, creature: Character | Monster) -> None:
        self.creature = creature
        self.ac: i64 = total_of(totals.ac_parts(creature))
        self.initiative: i64 = totals.initiative(creature)
        self.weapons = totals.weapons(creature)
        self.useful_weapons = _without_the_outdone(self.weapons)
        self.power_attacks: dict[str, Attack] = {}
        self.powers: dict[str, list[ReadyPower]] = {}  # by the letters that are left
        self._checks: dict[str, dict[str, int]] = {}

    def check(self, skill: str, ability: str) -> i64:
        by_ability = self._checks.get(skill)
        if by_ability is None:
            parts = [totals.check_parts(self.creature, skill, each) for each in ABILITIES]
            by_ability = self._checks[skill] = dict(
                zip(ABILITIES, map(total_of, parts), strict=True)
            )
        return by_ability[ability]


@final
class Fighter(Combatant):
    def __init__(self, record: Any, seat: AnySeat, rules: Rules) -> None:
        super().__init__(record, seat)
        self.rules = rules
        self.ac: i64 = 0
        self.weapons: list[Attack] = []
        self.ready = ""  # a letter for each use of a power that is left today
        self.scrolls = ""  # and for each scroll
        self.survival_checks: i64 = 0
        self.dying = False
        marks = seat.marks
        self.defensive = bool(marks.get("defensive", 0))
        # This round's attacks on it: any in melee, and each side's attacker by serial.
        self.in_melee = bool(marks.get("in melee", 0))
        self.party_attacker: i64 = marks.get("party attacker", NOBODY)
        self.enemy_attacker: i64 = marks.get("enemy attacker", NOBODY)
        self._drains = ""  # the abilities that it has lost points of
        self._numbers = Numbers(record)
        self._numbers_by_drains: dict[str, Numbers] = {}
        self.load(record)

    def load(self, record: Any) -> None:
        self.limit = totals.falls_at(record, self.rules)
        self.ready = without(daily_uses(record.powers), record.spent)
        self.scrolls = totals.scroll_letters(record)
        self.usual_speed = totals.move(record)
        if self.is_hero:
            self.survival_checks = record.survival_checks
            self.dying = record.dying
        super().load(record)
        self._drains = self._drained()
        if self._numbers.creature is not record:
            self._numbers = Numbers(record)
        self._numbers_by_drains = {self._drains: self._numbers}
        self._take(self._numbers)

    def held_specials(self) -> list[HeldSpecial]:
        return totals.specials(self.creature)

    def measure_reach(self) -> None:
        """Note the range of the weapon that does most against a usual AC, or of a bow on a tie."""
        self.reach = max(self.weapons, key=lambda it: (_usual_damage(it), it.range)).range

    def reassess(self) -> None:
        """Work out its totals again, after poison has taken or given back a point of an ability."""
        self._drains = self._drained()
        if self._drains not in self._numbers_by_drains:
            self._numbers_by_drains[self._drains] = Numbers(
                replace(self.creature, effects=self.effects)
            )
        self._take(self._numbers_by_drains[self._drains])

    def _drained(self) -> str:
        drains = ""
        for condition in self.conditions:
            if condition.rule.key in ABILITIES:
                drains += condition.rule.key
        return drains

    def _take(self, numbers: Numbers) -> None:
        self._numbers = numbers
        self.ac, self.initiative_bonus, self.weapons = (
            numbers.ac,
            numbers.initiative,
            numbers.weapons,
        )

    def saved(self) -> Any:
        record = super().saved()
        record = replace(record, spent=without(daily_uses(record.powers), self.ready))
        if self.is_hero:
            record = replace(record, survival_checks=self.survival_checks, dying=self.dying)
            if self.spent:
                record = totals.with_charges_spent(record, self.spent_of)
            if read := without(totals.scroll_letters(record), self.scrolls):
                record = totals.without_scrolls(record, read)
        return record

    def marks(self) -> dict[str, int]:
        return {
            **super().marks(),
            "defensive": int(self.defensive),
            "in melee": int(self.in_melee),
            "party attacker": self.party_attacker,
            "enemy attacker": self.enemy_attacker,
        }

    def restore(self, start: Any) -> None:
        twin: Fighter = start
        could_be_drained = not (self.is_plain and twin.is_plain)
        super().restore(twin)
        if could_be_drained and self._drains is not twin._drains:
            self.reassess()
        self.ready = twin.ready
        self.scrolls = twin.scrolls
        self.survival_checks = twin.survival_checks
        self.dying = twin.dying
        self.defensive = twin.defensive

        self.in_melee = twin.in_melee
        self.party_attacker = twin.party_attacker
        self.enemy_attacker = twin.enemy_attacker

    def update_standing(self) -> None:
        super().update_standing()
        self.standing = self.standing and not self.dying

    @property
    def creature(self) -> Character | Monster:
        """Its record, as it was when loaded. `saved` gives it as it now stands."""
        record: Any = self.record
        creature: Character | Monster = record
        return creature

    @property
    def character(self) -> Character:
        """Its record, for a fighter that is known to be a PC."""
        assert isinstance(self.record, Character)
        return self.record

    def armor_class(self) -> i64:
        return self.ac + self.defense_bonus + (DEFENSIVE_AC if self.defensive else 0)

    def exposure(self) -> Exposure | None:
        """The heat or cold that it must save against, if it is a PC who is still in play."""
        is_in_play = self.is_hero and not (self.dead or self.dying or self.character.absent)
        return self.character.exposure if is_in_play else None

    def power_attack(self, letter: str) -> Attack:
        known = self._numbers.power_attacks
        if letter not in known:
            known[letter] = totals.power_attack(self._numbers.creature, letter, self.rules)
        return known[letter]

    def useful_weapons(self) -> list[Attack]:
        return self._numbers.useful_weapons

    def usable_powers(self) -> list[ReadyPower]:
        """Each power that it has a use or a scroll of, and could use on its turn."""
        letters = self.ready + self.scrolls if self.scrolls else self.ready
        found = self._numbers.powers.get(letters)
        if found is None:
            bonus = self._numbers.check(*totals.CASTING)
            found = self._numbers.powers[letters] = [
                ReadyPower(each, None if POWERS[each].dc else self.power_attack(each), bonus)
                for each in dict.fromkeys(letters.replace(COUNTER, ""))
            ]
        return found

    def bonus_for(self, test: tuple[str, str]) -> i64:
        """What it adds to a check of this skill and ability."""
        return self._numbers.check(test[0], test[1]) + self.check_bonus

    def check_parts(self, test: tuple[str, str]) -> Parts:
        """What it adds to a check of this skill and ability, part by part."""
        return totals.check_parts(self._numbers.creature, test[0], test[1]) + self.parts("checks")

    def spend(self, letter: str) -> None:
        """Use up one of today's uses of a power, or with none left, a scroll of it."""
        if letter in self.ready:
            self.ready = self.ready.replace(letter, "", 1)
        else:
            self.scrolls = self.scrolls.replace(letter, "", 1)

    def uses_today(self) -> i64:
        return super().uses_today() + len(self.ready) + len(self.scrolls)
