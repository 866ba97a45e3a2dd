"""Tiny Quest's answers to the questions in `core.game`."""

from collections.abc import Callable, Mapping, Sequence

from gmdesk.core.engine.dice import Dice
from gmdesk.core.engine.specials import ReadySpecial
from gmdesk.core.game import Game
from gmdesk.core.play.actions import PresetAction
from gmdesk.core.play.vitals import Vitals
from gmdesk.core.records.base import Creature, Foe, Hero
from gmdesk.core.records.fights import LogLine
from gmdesk.core.records.specials import HeldSpecial
from gmdesk.core.rulebook.options import Rules
from gmdesk.core.text.rolls import TextCheck
from gmdesk.games.tiny_quest import options
from gmdesk.games.tiny_quest.actions import (
    attacks,
    buttons,
    casting,
    checks,
    equipment,
    from_paper,
    growth,
    hazards,
    recovery,
)
from gmdesk.games.tiny_quest.actions.stage import TinyStage
from gmdesk.games.tiny_quest.engine import creation, totals
from gmdesk.games.tiny_quest.engine.fight import TinyFight
from gmdesk.games.tiny_quest.engine.fighter import ACTED, SECOND_ATTACK, Fighter
from gmdesk.games.tiny_quest.engine.tactics import STRATEGY
from gmdesk.games.tiny_quest.notation import READING
from gmdesk.games.tiny_quest.records.creatures import Character, Monster
from gmdesk.games.tiny_quest.records.equipment import Stash
from gmdesk.games.tiny_quest.views import status
from gmdesk.games.tiny_quest.views.catalogs import CATALOGS
from gmdesk.games.tiny_quest.views.pages import PAGES


class TinyQuest(Game[TinyFight, Fighter]):
    key = options.KEY
    title = "Tiny Quest"
    blurb = "Three abilities, six skills and nine powers. Fights are short and sharp."
    credit = "Tiny Quest is by qwertyu63, after EdOWars's hack of UltraMicrolite20."
    currency = "Loot"
    terms = options.TERMS
    improvised = "2 cultist hd2"
    options = options.OPTIONS
    own_catalogs = CATALOGS
    stash_type = Stash
    inventory = equipment.INVENTORY
    pages = PAGES
    reading = READING
    strategy = STRATEGY
    paper_columns = from_paper.PAPER_COLUMNS
    actions = (
        *attacks.ACTIONS,
        *casting.ACTIONS,
        *checks.ACTIONS,
        *recovery.ACTIONS,
        *hazards.ACTIONS,
        *growth.ACTIONS,
        *equipment.ACTIONS,
    )

    def new_fight(self, rules: Rules, dice: Dice, log: list[LogLine] | None) -> TinyFight:
        return TinyFight(rules, dice, log)

    def example_lineup(self, rules: Rules) -> str:
        return "3 orc gr, troll"

    def improvise(self, name: str, stats: Mapping[str, str], entry: Foe | None, dice: Dice) -> Foe:
        return creation.improvise(name, stats, entry if isinstance(entry, Monster) else None)

    def vitals(self, fight: TinyFight, who: Fighter) -> Vitals:
        return status.vitals(who)

    def buttons(self, fight: TinyFight, who: Fighter) -> Sequence[PresetAction]:
        return buttons.buttons(who)

    def turn_left(self, who: Fighter) -> Sequence[str]:
        if who.ticks.get(SECOND_ATTACK):
            return ["a second attack"]
        return [] if who.ticks.get(ACTED) else ["an attack or a power"]

    def tick_whole_turn(self, stage: TinyStage, who: Fighter, play: Callable[[], None]) -> None:
        attacks.take_action(stage, who)
        play()

    def specials_of(self, creature: Creature, rules: Rules) -> list[HeldSpecial]:
        assert isinstance(creature, Character | Monster)
        return totals.specials(creature)

    def use_special(self, stage: TinyStage, who: Fighter, special: ReadySpecial) -> None:
        casting.use_special(stage, who, special)

    def due(self, fight: TinyFight, who: Fighter) -> Sequence[PresetAction]:
        return buttons.due(fight, who)

    def suggestions(self, hero: Hero) -> Sequence[PresetAction]:
        assert isinstance(hero, Character)
        return buttons.suggestions(hero)

    def check_in_text(self, check: TextCheck) -> PresetAction | None:
        return checks.preset_for(check)

    def award(self, stage: TinyStage, heroes: Sequence[Fighter]) -> None:
        growth.award_for_fight(stage, heroes)


GAME = TinyQuest()
