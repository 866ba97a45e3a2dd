"""The things that can be printed. The window and the command line both offer this list."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from gmdesk.core.errors import UserError
from gmdesk.core.library import Library
from gmdesk.core.names import find_named, name_key
from gmdesk.core.prep import Encounter, Note, Plan
from gmdesk.core.public import public_text
from gmdesk.core.records import Hero, Kind, Record
from gmdesk.printing import documents
from gmdesk.printing.pack import pack
from gmdesk.printing.parts import Deck, Document, Section

_CARD_KINDS = (Kind.MONSTER, Kind.TRAP, Kind.POISON)


@dataclass(frozen=True)
class Job:
    title: str
    parts: Callable[[Library, Sequence[Any], bool], Sequence[Section | Deck]]  # (.., chosen, fresh)
    choices: Callable[[Library], Sequence[Any]] | None = None  # the records to choose among
    usual: Callable[[Sequence[Any]], Sequence[Any]] = lambda choices: choices
    lacking: str = ""  # what to say when nothing is chosen
    has_sheets: bool = False
    unlisted: Callable[[Library], Sequence[Any]] = lambda _library: ()  # need their exact names

    def named(self, library: Library, names: Sequence[str]) -> Sequence[Record]:
        """The choices that go by these names, or with no names, the usual ones."""
        choices = self.choices(library) if self.choices else ()
        exact = {name_key(each.name): each for each in (*self.unlisted(library), *choices)}
        found = {name: exact.get(name_key(name)) or find_named(name, choices) for name in names}
        for name, record in found.items():
            if record is None:
                raise UserError(f"There is no “{name}” to print as {self.title.lower()}.")
        return [record for record in found.values() if record] or self.usual(choices)

    def remarks(self, library: Library, chosen: Sequence[Record]) -> list[str]:
        """A warning for each note of the GM's own that is about to be printed for the players."""
        unlisted = {each.id for each in self.unlisted(library)}
        return [
            f"“{each.name}” is not a handout. Only its %%secrets%% are left out."
            for each in chosen
            if each.id in unlisted
        ]

    def document(self, library: Library, chosen: Sequence[Record], fresh: bool) -> Document:
        if self.choices and not chosen:
            raise UserError(self.lacking)
        game = library.game
        return Document(
            f"{public_text(chosen[0].name)} - {self.title}" if len(chosen) == 1 else self.title,
            public_text(library.settings.name),
            game.title,
            game.pages().look,
            game.house_rules(library.rules),
            self.parts(library, chosen, fresh),
        )


def _heroes(library: Library) -> list[Hero]:
    return library.all(Hero)


def _in_party(heroes: Sequence[Hero]) -> list[Hero]:
    return [hero for hero in heroes if hero.in_party]


def _card_entries(library: Library) -> list[Any]:
    kinds = (kind for kind in _CARD_KINDS if kind in library.game.catalogs)
    return [entry for kind in kinds for entry in library.usable(kind)]


_NO_PARTY = "There are no characters to print; add some to the party."
JOBS = {
    "pack": Job(
        "Session pack",
        lambda library, plans, fresh: [
            part for plan in plans for part in pack(library, plan, fresh)
        ],
        lambda library: library.all(Plan),
        lambda plans: plans[-1:],
        "There is no plan to make a session pack from; write one in the Planner.",
        has_sheets=True,
    ),
    "sheets": Job(
        "Character sheets", documents.sheets, _heroes, _in_party, _NO_PARTY, has_sheets=True
    ),
    "blank": Job("Blank sheet", lambda library, *_: [documents.blank(library)]),
    "summary": Job(
        "Party summary",
        lambda library, heroes, _: [documents.summary(library, heroes)],
        _heroes,
        _in_party,
        _NO_PARTY,
    ),
    "encounter": Job(
        "Encounter sheets",
        lambda library, chosen, _: [documents.encounter(library, each) for each in chosen],
        lambda library: library.all(Encounter),
        lacking="There are no encounters to print; build one under Encounters.",
    ),
    "cards": Job(
        "Cards",
        lambda library, entries, _: documents.decks(library, entries),
        _card_entries,
        lacking="There are no monsters, traps or poisons to put on cards.",
    ),
    "screen": Job("GM screen", lambda library, *_: [documents.screen(library)]),
    "handout": Job(
        "Handouts",
        lambda _library, notes, _: [documents.handout(note) for note in notes],
        lambda library: [note for note in library.all(Note) if note.topic == "handout"],
        lacking="No note is marked as a handout; choose one by name, or write one in the Planner.",
        unlisted=lambda library: [note for note in library.all(Note) if note.topic != "handout"],
    ),
    "rules": Job("Players' rules card", lambda library, *_: [documents.rules_card(library)]),
}
