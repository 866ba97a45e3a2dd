"""The questions that a game answers. Nothing outside `games` knows one game from another."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from msgspec import Struct

from gmdesk.core.actions import Action, Offer
from gmdesk.core.blocks import Block, Cell, Gauge, Stat
from gmdesk.core.content import built_in
from gmdesk.core.dice import Dice
from gmdesk.core.engine import Fight
from gmdesk.core.fields import Advice, Form
from gmdesk.core.fight_records import FightRecord, LogLine
from gmdesk.core.prep import Encounter, JournalLine, Note, Plan
from gmdesk.core.records import Entry, Foe, Kind, Present, Settings

if TYPE_CHECKING:
    from gmdesk.core.pages import Pages
    from gmdesk.core.reading import Reading
    from gmdesk.core.simulation import Strategy

EntryT = TypeVar("EntryT", bound=Entry)
Rules = Mapping[str, str]  # the value of every one of the game's options


class GameOption(Struct, frozen=True):
    """A campaign setting. Its first choice is the default."""

    key: str
    label: str
    choices: Mapping[str, str]
    house_rule: bool = True

    @property
    def default(self) -> str:
        return next(iter(self.choices))


class Column(Struct, Generic[EntryT], frozen=True):
    """A column of a list of entries. Numbers sort as numbers."""

    label: str
    cell: Callable[[EntryT, Rules], Cell | int]
    width: int = 5  # in characters
    is_used: Callable[[Rules], bool] = lambda _rules: True  # under this campaign's options


class Variation(Struct, Generic[EntryT], frozen=True):
    """A one-click change to an entry, such as one more Hit Die."""

    label: str
    apply: Callable[[EntryT], EntryT]


class Catalog(Struct, Generic[EntryT], frozen=True):
    """How one kind of entry is listed, shown, edited and made."""

    type: type[EntryT]
    singular: str
    plural: str
    columns: tuple[Column[EntryT], ...]  # after the name
    form: Form
    card: Callable[[EntryT, Rules], Sequence[Block]]  # its numbers; see `core.cards`
    blank: Callable[[], EntryT]
    advise: Callable[[EntryT, Rules], Sequence[Advice]] = lambda _entry, _rules: ()
    random: Callable[[Random, Rules], EntryT] | None = None
    variations: tuple[Variation[EntryT], ...] = ()
    fits: Callable[[EntryT, Rules], bool] = lambda _entry, _rules: True  # this campaign's genre
    fresh: Callable[[EntryT], EntryT] = lambda entry: entry  # unhurt, with nothing spent
    # (edited values by key): the other values that go with them, such as a suggestion's numbers
    implied: Callable[[Mapping[str, Any]], Mapping[str, Any]] = lambda _values: {}
    suggestions: Callable[[EntryT], Sequence[Offer]] = lambda _entry: ()  # such as a level earned

    @property
    def one(self) -> str:
        """ "a monster", "an enemy"."""
        noun = self.singular.lower()
        return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


class Vitals(Struct, frozen=True):
    """A combatant as a row of the tracker."""

    defense: Stat
    health: Gauge
    move: int
    marks: tuple[str, ...] = ()  # states that the rules track, other than effects
    private_marks: tuple[str, ...] = ()  # any marks that would tell the players too much
    reserves: tuple[Gauge, ...] = ()  # bottles and the like
    fallen: str = ""  # the game's word for it, if its wounds have felled it


class Tally(Struct, frozen=True):
    """A column of the table that takes in a night played from paper."""

    label: str
    hint: str
    current: Callable[[Any], str]  # (combatant)
    apply: Callable[[Any, Any, str], None]  # (stage, combatant, what was typed)
    is_used: Callable[[Rules], bool] = lambda _rules: True


class Game(Struct, frozen=True, kw_only=True, dict=True):
    key: str
    title: str
    blurb: str
    credit: str
    currency: str = ""  # what treasure is counted in, if anything
    defense_name: str = "armor"  # what a condition's bonus to defense is called
    has_death: bool = True  # its rules can kill a PC
    example_lineup: Callable[[Rules], str]  # a typed line-up that suits those options
    improvised: str  # an example of a line that makes up a monster
    options: tuple[GameOption, ...] = ()
    catalogs: Mapping[Kind, Catalog[Any]]
    new_fight: Callable[[Rules, Dice, list[LogLine] | None], Fight[Any]]
    actions: tuple[Action, ...]
    vitals: Callable[[Any, Any], Vitals]  # (fight, combatant)
    offers: Callable[[Any, Any], Sequence[Offer]]  # (fight, combatant): its weapons and powers
    whole_turn: Callable[[Any, Any, Any], None]  # (stage, combatant, target or None)
    # (name, typed stats such as {"hd": "2"}, the entry to start from if any, dice)
    improvise: Callable[[str, Mapping[str, str], Any, Dice], Foe]
    wind_down: Callable[[Any], None] = lambda _stage: None  # (stage): end what lasts a fight
    # These load their modules when first called, to keep start-up short.
    pages: Callable[[], "Pages"]
    reading: Callable[[], "Reading"]
    strategy: Callable[[], "Strategy"]
    # (fight, combatant): the rolls and rulings that it owes
    due: Callable[[Any, Any], Sequence[Offer]] = lambda _fight, _who: ()
    awards: Callable[[Any, Sequence[Any]], None] | None = None  # (stage, PCs) when a fight ends
    tallies: tuple[Tally, ...] = ()

    @cached_property
    def default_rules(self) -> Rules:
        return {option.key: option.default for option in self.options}

    @cached_property
    def record_types(self) -> Mapping[Kind, Any]:
        """The type of each kind of record that a campaign of this game holds."""
        shared = (Settings, Present, Encounter, Note, Plan, JournalLine, LogLine)
        own = {kind: catalog.type for kind, catalog in self.catalogs.items()}
        any_fight: Any = FightRecord
        fight = any_fight[own[Kind.CHARACTER], own[Kind.MONSTER]]
        return {**{each.kind: each for each in shared}, **own, Kind.FIGHT: fight}

    def built_in(self, kind: Kind) -> Sequence[Any]:
        return built_in(self.key, self.catalogs[kind].type) if kind in self.catalogs else ()

    def house_rules(self, rules: Rules) -> list[str]:
        """Each house rule that is off its default, as a sentence."""
        return [
            f"{option.label} {option.choices[rules[option.key]]}."
            for option in self.options
            if option.house_rule and rules[option.key] != option.default
        ]
