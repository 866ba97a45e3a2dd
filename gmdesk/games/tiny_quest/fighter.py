"""A PC or a monster in play. Compiled with the fight engine."""

from typing import Any, Final, final

from msgspec.structs import replace
from mypy_extensions import i64

from gmdesk.core.dice_text import total_of
from gmdesk.core.engine import Combatant
from gmdesk.core.fight_records import AnySeat
from gmdesk.core.game import Rules
from gmdesk.games.tiny_quest import totals
from gmdesk.games.tiny_quest.attack import Attack
from gmdesk.games.tiny_quest.powers import daily_uses, without

DEFENSIVE_AC: Final = 2
NOBODY: Final = 0
SEVERAL: Final = -1


@final
class Fighter(Combatant):
    def __init__(self, record: Any, seat: AnySeat, rules: Rules) -> None:
        super().__init__(record, seat)
        self.rules = rules
        self.ac: i64 = 0
        self.weapons: list[Attack] = []
        self.ready = ""  # a letter for each use of a power that is left today
        self.survival_checks: i64 = 0
        self.dying = False
        marks = seat.marks
        self.defensive = bool(marks.get("defensive", 0))
        self.second_attack = bool(marks.get("second attack", 0))  # one of two is still to come
        self.has_acted = bool(marks.get("acted", 0))  # it has attacked or used a power this turn
        self.last_weapon: i64 = marks.get("weapon", 0)
        # This round's attacks on it: any in melee, and each side's attacker by serial.
        self.in_melee = bool(marks.get("in melee", 0))
        self.party_attacker: i64 = marks.get("party attacker", NOBODY)
        self.enemy_attacker: i64 = marks.get("enemy attacker", NOBODY)
        self._power_attacks: dict[str, Attack] = {}
        self._check_bonuses: dict[tuple[str, str], int] = {}
        self.load(record)

    def load(self, record: Any) -> None:
        self.limit = totals.falls_at(record, self.rules)
        self.ac = total_of(totals.ac_parts(record))
        self.initiative_bonus = totals.initiative(record)
        self.weapons = totals.weapons(record)
        self.ready = without(daily_uses(record.powers), record.spent)
        self._power_attacks = {}
        self._check_bonuses = {}
        if self.is_hero:
            self.survival_checks = record.survival_checks
            self.dying = record.dying
        super().load(record)

    def saved(self) -> Any:
        record = super().saved()
        record = replace(record, spent=without(daily_uses(record.powers), self.ready))
        if self.is_hero:
            record = replace(record, survival_checks=self.survival_checks, dying=self.dying)
        return record

    def marks(self) -> dict[str, int]:
        return {
            "defensive": int(self.defensive),
            "second attack": int(self.second_attack),
            "acted": int(self.has_acted),
            "weapon": self.last_weapon,
            "in melee": int(self.in_melee),
            "party attacker": self.party_attacker,
            "enemy attacker": self.enemy_attacker,
        }

    def restore(self, start: Any) -> None:
        twin: Fighter = start
        super().restore(twin)
        self.ready = twin.ready
        self.survival_checks = twin.survival_checks
        self.dying = twin.dying
        self.defensive = twin.defensive
        self.second_attack = twin.second_attack
        self.has_acted = twin.has_acted
        self.last_weapon = twin.last_weapon
        self.in_melee = twin.in_melee
        self.party_attacker = twin.party_attacker
        self.enemy_attacker = twin.enemy_attacker

    def update_standing(self) -> None:
        super().update_standing()
        self.standing = self.standing and not self.dying

    @property
    def sheet(self) -> Any:
        """Its record: a Character or a Monster."""
        return self.record

    def armor_class(self) -> i64:
        return self.ac + self.defense_bonus + (DEFENSIVE_AC if self.defensive else 0)

    def is_exposed(self) -> bool:
        """Whether it is a PC at the table who must save against heat or cold."""
        is_in_play = self.is_hero and not (self.dead or self.dying or self.sheet.absent)
        return is_in_play and self.sheet.exposure is not None

    def power_attack(self, letter: str) -> Attack:
        if letter not in self._power_attacks:
            self._power_attacks[letter] = totals.power_attack(self.sheet, letter, self.rules)
        return self._power_attacks[letter]

    def bonus_for(self, test: tuple[str, str]) -> i64:
        """What it adds to a check of this skill and ability."""
        if test not in self._check_bonuses:
            self._check_bonuses[test] = total_of(totals.check_parts(self.sheet, test[0], test[1]))
        return self._check_bonuses[test] + self.check_bonus

    def spend(self, letter: str) -> None:
        self.ready = self.ready.replace(letter, "", 1)
