"""Every kind of page, gathered from a campaign. Nothing here loads reportlab."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from gmdesk.core.blocks import Block, Heading, Markdown, Table, Text, Title
from gmdesk.core.game import CampaignView
from gmdesk.core.records.base import Entry, Hero
from gmdesk.core.records.prep import Encounter, Note
from gmdesk.core.records.public import public, public_text
from gmdesk.core.rulebook.cards import card
from gmdesk.core.rulebook.sheets import NOTES, blank_sheet, party_summary, sheet
from gmdesk.core.rulebook.topics import Topic, topics
from gmdesk.core.text.markup import only_picture_in, without_title
from gmdesk.printing.encounter import encounter_sheet
from gmdesk.printing.parts import Deck, Section


def sheets(campaign: CampaignView, heroes: Sequence[Hero], fresh: bool) -> list[Section]:
    clock = None if fresh else campaign.play_state.clock
    game, rules = campaign.game, campaign.rules
    return [
        Section(
            public_text(hero.name),
            sheet(game, hero, rules, clock),
            "Character sheets",
            framed=True,
            hero=hero.id,
        )
        for hero in heroes
    ]


def blank(campaign: CampaignView) -> Section:
    blocks = blank_sheet(campaign.game, campaign.rules)
    return Section("Blank sheet", blocks, larger=-1, framed=True)


def summary(campaign: CampaignView, heroes: Sequence[Hero]) -> Section:
    table = party_summary(campaign.game, heroes, campaign.rules)
    return Section("Party summary", [Title("The party", badge="Summary"), *table, NOTES])


def encounter(campaign: CampaignView, prepared: Encounter) -> Section:
    return Section(prepared.name, encounter_sheet(campaign, prepared), "Encounters", larger=-1)


def handout(note: Note) -> Section:
    shown = public(note)
    pieces: list[Block] = [Title(shown.name), Markdown(without_title(shown.text, shown.name))]
    if only_picture_in(shown.text):  # which needs no title
        del pieces[0]
    return Section(shown.name, pieces, "Handouts", larger=4, framed=True, house_rules=False)


def decks(campaign: CampaignView, entries: Sequence[Entry]) -> list[Deck]:
    """A deck of cards for each kind of entry."""
    game, rules = campaign.game, campaign.rules
    return [
        Deck(game.catalogs[kind].plural, list(same), lambda entry: card(game, entry, rules))
        for kind, same in groupby(entries, lambda entry: entry.kind)
    ]


def screen(campaign: CampaignView) -> Section:
    game = campaign.game
    blocks = [Title("GM screen", game.credit), *_rules(campaign, topics(game))]
    own = [
        (entry.name, str(game.pages.price(entry)))
        for kind in game.pages.priced
        for entry in campaign.usable(kind)
        if not entry.built_in
    ]
    if own:
        blocks += [Heading("Your own wares"), Table(("Item", game.currency), tuple(own), (4, 1))]
    return Section("GM screen", blocks, columns=3, scales=(1, 0.7), larger=-1.5)


def rules_card(campaign: CampaignView) -> Section:
    game = campaign.game
    wanted = [topic for topic in topics(game) if topic.players]
    blocks = [Title("How to play", game.credit), *_rules(campaign, wanted)]
    return Section("Players' rules card", blocks, columns=2, scales=(1.3, 0.7), framed=True)


def _rules(campaign: CampaignView, wanted: Iterable[Topic]) -> Iterator[Block]:
    """The author's rule, or gmdesk's ruling where there is none, and this table's own."""
    game, rules = campaign.game, campaign.rules
    for topic in wanted:
        if topic.unless.items() & rules.items():
            continue
        yield Heading(topic.title)
        yield Markdown(topic.text or f"*gmdesk's ruling:* {topic.ruling}")
        for option in game.options:
            if option.key in topic.options and rules[option.key] != option.default:
                yield Text(f"{option.label} {option.choices[rules[option.key]]}.", "At this table")
