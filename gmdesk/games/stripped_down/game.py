"""Stripped Down's answers to the questions in `core.game`."""

from typing import TYPE_CHECKING

from gmdesk.core.game import Game, Rules
from gmdesk.games.stripped_down import catalogs, creation, options, status
from gmdesk.games.stripped_down.actions import attacks, checks, upkeep
from gmdesk.games.stripped_down.fight import StrippedFight

if TYPE_CHECKING:
    from gmdesk.core.pages import Pages
    from gmdesk.core.reading import Reading
    from gmdesk.core.simulation import Strategy


def _pages() -> "Pages":
    from gmdesk.games.stripped_down.pages import PAGES

    return PAGES


def _reading() -> "Reading":
    from gmdesk.games.stripped_down.reading import READING

    return READING


def _strategy() -> "Strategy":
    from gmdesk.games.stripped_down.tactics import STRATEGY

    return STRATEGY


def _example_lineup(rules: Rules) -> str:
    return "3 bandit, ogre" if options.suits("fantasy", rules) else "3 pirate, mutant"


GAME = Game(
    key=options.KEY,
    title="Stripped Down",
    blurb="Four ranks, hearts, shields and bottles, for fantasy or science fiction.",
    credit='Stripped Down is "My Stripped Down Tabletop System", from the Hylianux blog.',
    currency="",
    defense_name="shields",
    has_death=False,
    example_lineup=_example_lineup,
    improvised="3 thug",
    options=options.OPTIONS,
    catalogs=catalogs.CATALOGS,
    new_fight=StrippedFight,
    actions=(*attacks.ACTIONS, *checks.ACTIONS, *upkeep.ACTIONS),
    vitals=status.vitals,
    offers=status.offers,
    whole_turn=attacks.whole_turn,
    improvise=creation.improvise,
    wind_down=upkeep.calm_down,
    pages=_pages,
    reading=_reading,
    strategy=_strategy,
    tallies=upkeep.TALLIES,
)
