"""Every kind of page, gathered from a campaign. Nothing here loads reportlab."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from gmdesk.core import pages
from gmdesk.core.blocks import Block, Heading, Markdown, Table, Text, Title
from gmdesk.core.cards import card
from gmdesk.core.library import Library
from gmdesk.core.prep import Encounter, Note
from gmdesk.core.public import public, public_text
from gmdesk.core.records import Entry, Hero
from gmdesk.core.topics import Topic, topics
from gmdesk.printing.encounter import encounter_sheet
from gmdesk.printing.parts import Deck, Section


def sheets(library: Library, heroes: Sequence[Hero], fresh: bool) -> list[Section]:
    clock = None if fresh else library.present.clock
    game, rules = library.game, library.rules
    return [
        Section(
            public_text(hero.name),
            pages.sheet(game, hero, rules, clock),
            "Character sheets",
            framed=True,
            hero=hero.id,
        )
        for hero in heroes
    ]


def blank(library: Library) -> Section:
    blocks = pages.blank_sheet(library.game, library.rules)
    return Section("Blank sheet", blocks, larger=-1, framed=True)


def summary(library: Library, heroes: Sequence[Hero]) -> Section:
    table = pages.party_summary(library.game, heroes, library.rules)
    return Section("Party summary", [Title("The party", badge="Summary"), *table, pages.NOTES])


def encounter(library: Library, prepared: Encounter) -> Section:
    return Section(prepared.name, encounter_sheet(library, prepared), "Encounters", larger=-1)


def handout(note: Note) -> Section:
    shown = public(note)
    pieces: list[Block] = [Title(shown.name), Markdown(shown.text)]
    return Section(shown.name, pieces, "Handouts", larger=4, framed=True, house_rules=False)


def decks(library: Library, entries: Sequence[Entry]) -> list[Deck]:
    """One for each kind of entry."""
    game, rules = library.game, library.rules
    return [
        Deck(game.catalogs[kind].plural, list(same), lambda entry: card(game, entry, rules))
        for kind, same in groupby(entries, lambda entry: entry.kind)
    ]


def screen(library: Library) -> Section:
    game = library.game
    blocks = [Title("GM screen", game.credit), *_rules(library, topics(game))]
    own = [
        (entry.name, str(game.pages().price(entry)))
        for kind in game.pages().priced
        for entry in library.usable(kind)
        if not entry.built_in
    ]
    if own:
        blocks += [Heading("Your own wares"), Table(("Item", game.currency), tuple(own), (4, 1))]
    return Section("GM screen", blocks, columns=3, scales=(1, 0.7), larger=-1.5)


def rules_card(library: Library) -> Section:
    game = library.game
    wanted = [topic for topic in topics(game) if topic.players]
    blocks = [Title("How to play", game.credit), *_rules(library, wanted)]
    return Section("Players' rules card", blocks, columns=2, scales=(1.3, 0.7), framed=True)


def _rules(library: Library, wanted: Iterable[Topic]) -> Iterator[Block]:
    """The author's rule, or gmdesk's ruling where there is none, and this table's own."""
    game, rules = library.game, library.rules
    for topic in wanted:
        if topic.unless.items() & rules.items():
            continue
        yield Heading(topic.title)
        yield Markdown(topic.text or f"*gmdesk's ruling:* {topic.ruling}")
        for option in game.options:
            if option.key in topic.options and rules[option.key] != option.default:
                yield Text(f"{option.label} {option.choices[rules[option.key]]}.", "At this table")
