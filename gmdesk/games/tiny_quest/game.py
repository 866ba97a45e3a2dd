"""Tiny Quest's answers to the questions in `core.game`."""

from typing import TYPE_CHECKING

from gmdesk.core.game import Game
from gmdesk.games.tiny_quest import catalogs, options, status
from gmdesk.games.tiny_quest.actions import (
    attacks,
    casting,
    checks,
    dangers,
    growth,
    recovery,
    shop,
)
from gmdesk.games.tiny_quest.fight import TinyFight

if TYPE_CHECKING:
    from gmdesk.core.pages import Pages
    from gmdesk.core.reading import Reading
    from gmdesk.core.simulation import Strategy


def _pages() -> "Pages":
    from gmdesk.games.tiny_quest.pages import PAGES

    return PAGES


def _reading() -> "Reading":
    from gmdesk.games.tiny_quest.reading import READING

    return READING


def _strategy() -> "Strategy":
    from gmdesk.games.tiny_quest.tactics import STRATEGY

    return STRATEGY


GAME = Game(
    key=options.KEY,
    title="Tiny Quest",
    blurb="Three abilities, six skills and nine powers. Fights are short and sharp.",
    credit="Tiny Quest is by qwertyu63, after EdOWars's hack of UltraMicrolite20.",
    currency="Loot",
    defense_name="AC",
    example_lineup=lambda _rules: "3 orc gr, troll",
    improvised="2 cultist hd2",
    options=options.OPTIONS,
    catalogs=catalogs.CATALOGS,
    new_fight=TinyFight,
    actions=(
        *attacks.ACTIONS,
        *casting.ACTIONS,
        *checks.ACTIONS,
        *recovery.ACTIONS,
        *dangers.ACTIONS,
        *growth.ACTIONS,
        *shop.ACTIONS,
    ),
    vitals=status.vitals,
    offers=status.offers,
    due=status.due,
    whole_turn=attacks.whole_turn,
    improvise=catalogs.improvise,
    pages=_pages,
    reading=_reading,
    strategy=_strategy,
    awards=growth.award_for_fight,
    tallies=growth.TALLIES,
)
