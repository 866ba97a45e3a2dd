"""Stripped Down's answers to the questions in `core.game`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from gmdesk.core.engine.dice import Dice
from gmdesk.core.engine.specials import ReadySpecial
from gmdesk.core.game import Game
from gmdesk.core.play.actions import PresetAction
from gmdesk.core.play.vitals import Vitals
from gmdesk.core.records.base import Creature, Foe, Hero
from gmdesk.core.records.fights import LogLine
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.specials import HeldSpecial
from gmdesk.core.rulebook.options import Rules
from gmdesk.core.text.rolls import TextCheck
from gmdesk.core.text.wording import counted
from gmdesk.games.stripped_down import options
from gmdesk.games.stripped_down.actions import (
    attacks,
    buttons,
    casting,
    checks,
    equipment,
    from_paper,
    hazards,
    recovery,
)
from gmdesk.games.stripped_down.actions.stage import StrippedStage
from gmdesk.games.stripped_down.engine import creation, totals, turn
from gmdesk.games.stripped_down.engine.fight import StrippedFight
from gmdesk.games.stripped_down.engine.fighter import Fighter
from gmdesk.games.stripped_down.engine.tactics import STRATEGY
from gmdesk.games.stripped_down.notation import READING
from gmdesk.games.stripped_down.options import suits
from gmdesk.games.stripped_down.records import upgrade
from gmdesk.games.stripped_down.records.creatures import Build, Character, Enemy
from gmdesk.games.stripped_down.records.equipment import Stash
from gmdesk.games.stripped_down.views import status
from gmdesk.games.stripped_down.views.catalogs import CATALOGS
from gmdesk.games.stripped_down.views.pages import PAGES


class StrippedDown(Game[StrippedFight, Fighter]):
    key = options.KEY
    title = "Stripped Down"
    blurb = "Four ranks, hearts, shields and bottles, for fantasy or science fiction."
    credit = 'Stripped Down is "My Stripped Down Tabletop System", from the Hylianux blog.'
    terms = options.TERMS
    has_death = False
    rolls_strangers = True
    improvised = "3 thug"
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
        *hazards.ACTIONS,
        *recovery.ACTIONS,
        *equipment.ACTIONS,
    )

    def new_fight(self, rules: Rules, dice: Dice, log: list[LogLine] | None) -> StrippedFight:
        return StrippedFight(rules, dice, log)

    def example_lineup(self, rules: Rules) -> str:
        return "3 bandit, ogre" if suits("fantasy", rules) else "3 pirate, mutant"

    def improvise(self, name: str, stats: Mapping[str, str], entry: Foe | None, dice: Dice) -> Foe:
        return creation.improvise(name, stats, entry if isinstance(entry, Enemy) else None, dice)

    def vitals(self, fight: StrippedFight, who: Fighter) -> Vitals:
        return status.vitals(who)

    def buttons(self, fight: StrippedFight, who: Fighter) -> Sequence[PresetAction]:
        return buttons.buttons(who, has_turns=fight.round > 0)

    def turn_left(self, who: Fighter) -> Sequence[str]:
        ticks = {turn.MOVE: "move", turn.SECONDARY: "secondary action"}
        unticked = [words for key, words in ticks.items() if not who.ticks.get(key)]
        attacks_left = len(turn.unused_weapons(who))
        return [counted(attacks_left, "attack"), *unticked] if attacks_left else unticked

    def tick_move(self, who: Fighter) -> None:
        who.ticks[turn.MOVE] = 1

    def tick_whole_turn(self, stage: StrippedStage, who: Fighter, play: Callable[[], None]) -> None:
        attacks.tick_whole_turn(stage, who, play)

    def specials_of(self, creature: Creature, rules: Rules) -> list[HeldSpecial]:
        assert isinstance(creature, Build)
        return totals.specials(creature, rules)

    def use_special(self, stage: StrippedStage, who: Fighter, special: ReadySpecial) -> None:
        casting.use_special(stage, who, special)

    def upgraded(self, kind: Kind, body: dict[str, Any]) -> dict[str, Any]:
        return upgrade.upgraded(kind, body)

    def suggestions(self, hero: Hero) -> Sequence[PresetAction]:
        assert isinstance(hero, Character)
        return buttons.suggestions(hero)

    def check_in_text(self, check: TextCheck) -> PresetAction | None:
        return checks.preset_for(check)

    def genres(self, rules: Rules) -> Sequence[str]:
        return [genre for genre in ("fantasy", "sci-fi") if suits(genre, rules)]

    def wind_down(self, stage: StrippedStage) -> None:
        recovery.calm_down(stage)


GAME = StrippedDown()
