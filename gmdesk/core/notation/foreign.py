"""Entries of other games, on the d20 scale. Each game says how to scale these to its own."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct, field

from gmdesk.core.engine.dice_text import DiceSum
from gmdesk.core.engine.terms import Terms
from gmdesk.core.records.opening import GivesUp
from gmdesk.core.records.specials import Save, Special

Delivery = Literal["Injury", "Contact", "Inhaled", "Ingested"]
USUAL_DC = 15  # where a source gives none
HARM_STEPS = (10, 60)  # the most that a special's light harm averages, and its heavy
BREATH_RANGE, BREATH_BLAST = 4, 1  # squares


class ForeignAttack(Struct, frozen=True):
    name: str
    bonus: int
    damage: float  # on average
    ranged: bool = False


class ForeignBreath(Struct, frozen=True):
    name: str
    damage: float  # on average
    dc: int
    is_dodged: bool  # and not withstood
    recharge: int
    uses: int  # a day, if it has no recharge


class ForeignSpecials(Struct):
    """What a monster does beside attacking. A 0 means that it does not."""

    regeneration: int = 0  # hit points a round
    fire_stops_it: bool = False
    poison_dc: int = 0
    paralysis_dc: int = 0
    breath: ForeignBreath | None = None

    def scaled(self, terms: Terms, amounts: Sequence[str], poison: str) -> tuple[Special, ...]:
        """As a game's specials. `amounts` are its light, heavy and very heavy harm."""

        def amount(mean: float) -> str:
            return amounts[bisect_left(HARM_STEPS, mean)]

        def save(stat: str, dc: int, half: bool = False) -> Save:
            return Save(stat=terms.stat(stat), dc=dc if terms.usual_dc else 0, half=half)

        specials = []
        if self.regeneration:
            heal = amount(self.regeneration)
            unless = "burning" if self.fire_stops_it else ""
            specials.append(Special(name="Regeneration", when="turn", heal=heal, unless=unless))
        if self.poison_dc:
            specials.append(Special(name="Poisoned hit", when="hit", poison=poison))
        if self.paralysis_dc:
            resisted = save("str", self.paralysis_dc)
            specials.append(
                Special(name="Paralysing hit", when="hit", save=resisted, condition="paralysed 2")
            )
        if breath := self.breath:
            specials.append(
                Special(
                    name=breath.name,
                    range=BREATH_RANGE,
                    blast=BREATH_BLAST,
                    save=save("dex" if breath.is_dodged else "str", breath.dc, half=True),
                    damage=amount(breath.damage),
                    uses=0 if breath.recharge else breath.uses,
                    recharge=breath.recharge,
                )
            )
        return tuple(specials)


class ForeignMonster(Struct, frozen=True):
    hit_dice: float
    hit_points: int
    armor_class: int
    attack: ForeignAttack | None  # its main one
    scores: dict[str, int] = field(default_factory=dict)  # by "str", "dex", ... if it has any
    specials: ForeignSpecials = field(default_factory=ForeignSpecials)
    gives_up: GivesUp = "never"


class ForeignPoison(Struct, frozen=True):
    dc: int
    ability: str = ""  # "str", "dex", "con", "int", "wis" or "cha"
    damage: DiceSum = field(default_factory=DiceSum)
    name: str = ""
    delivery: Delivery = "Injury"
    knockout_minutes: int = 0


class ForeignTrap(Struct, frozen=True):
    search_dc: int
    disable_dc: int
    damage: DiceSum
    damage_type: str = ""
    mechanism: str = ""
    attack: int | None = None
    save_dc: int | None = None
    half_on_save: bool = False
    poison: ForeignPoison | None = None


Foreign = ForeignMonster | ForeignTrap | ForeignPoison
