"""The part of a game that describes things. `core.game.Game` adds the part that is played."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from gmdesk.core.engine.dice import Dice
from gmdesk.core.engine.fight import Fight
from gmdesk.core.engine.terms import Terms
from gmdesk.core.records.base import Creature, PlayState, Record, Settings, own_specials
from gmdesk.core.records.calendar import Calendar, Reminder
from gmdesk.core.records.fights import FightRecord, LogLine
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.maps import Exploration, Map
from gmdesk.core.records.prep import Adventure, Encounter, JournalLine, Note, Plan, Scene
from gmdesk.core.records.specials import HeldSpecial
from gmdesk.core.rulebook.catalog import Catalog
from gmdesk.core.rulebook.content import built_in
from gmdesk.core.rulebook.options import GameOption, Rules
from gmdesk.core.rulebook.pages import Pages
from gmdesk.core.rulebook.shared_catalogs import shared_catalogs, with_specials
from gmdesk.core.rulebook.table_catalogs import starter_tables, table_catalogs


class Rulebook(ABC):
    """A game's name, options and kinds of entry, and the engine that its fights run on."""

    key: str  # its folder in the resources, and its name in a campaign file
    title: str
    blurb: str
    credit: str
    own_catalogs: Mapping[Kind, Catalog[Any]]
    stash_type: type[Record] | None = None  # with a list for each of its inventory's pockets
    options: tuple[GameOption, ...] = ()
    pages: Pages = Pages()
    currency = ""  # what treasure is counted in, if anything
    terms = Terms()
    has_death = True  # its rules can kill a PC

    @abstractmethod
    def new_fight(self, rules: Rules, dice: Dice, log: list[LogLine] | None) -> Fight[Any]:
        """An engine with no one in it yet. With no log, it builds no words."""

    def specials_of(self, creature: Creature, rules: Rules) -> list[HeldSpecial]:
        """All the specials that a creature holds. A game adds those of its weapons and items."""
        return own_specials(creature)

    def genres(self, rules: Rules) -> Sequence[str]:
        """The genres of starter table that suit a campaign with these options."""
        return ("fantasy",)

    @cached_property
    def catalogs(self) -> Mapping[Kind, Catalog[Any]]:
        """The game's own kinds of entry, then those that every game has."""
        tables = table_catalogs(self.genres, self.currency)
        own = {kind: with_specials(catalog) for kind, catalog in self.own_catalogs.items()}
        return {**own, **shared_catalogs(self.terms), **tables}

    @cached_property
    def default_rules(self) -> Rules:
        return {option.key: option.default for option in self.options}

    @cached_property
    def record_types(self) -> Mapping[Kind, Any]:
        """The type of each kind of record that a campaign of this game holds."""
        shared = (
            Settings,
            PlayState,
            Map,
            Exploration,
            Encounter,
            Note,
            Scene,
            Adventure,
            Plan,
            Calendar,
            Reminder,
            JournalLine,
            LogLine,
        )
        own = {kind: catalog.type for kind, catalog in self.catalogs.items()}
        stash = {Kind.STASH: self.stash_type} if self.stash_type else {}
        any_fight: Any = FightRecord
        fight = any_fight[own[Kind.CHARACTER], own[Kind.MONSTER]]
        return {**{each.kind: each for each in shared}, **own, **stash, Kind.FIGHT: fight}

    def built_in(self, kind: Kind) -> Sequence[Any]:
        """The entries of one kind that ship with gmdesk."""
        if kind is Kind.TABLE:
            return starter_tables(self.key)
        return built_in(self.key, self.catalogs[kind].type) if kind in self.catalogs else ()

    def house_rules(self, rules: Rules) -> list[str]:
        """Each house rule that is off its default, as a sentence."""
        return [
            f"{option.label} {option.choices[rules[option.key]]}."
            for option in self.options
            if option.house_rule and rules[option.key] != option.default
        ]

    def upgraded(self, kind: Kind, body: dict[str, Any]) -> dict[str, Any]:
        """The JSON of one of the game's own entries, taken from format 1 to format 2."""
        return body
