"""The things that can be printed. The window and the command line both offer this list."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from gmdesk.core.errors import UserError
from gmdesk.core.game import CampaignView
from gmdesk.core.records.base import Hero, Record
from gmdesk.core.records.kinds import Trait, kinds_with
from gmdesk.core.records.maps import Map
from gmdesk.core.records.prep import Adventure, Encounter, Note, Plan
from gmdesk.core.records.public import public_text
from gmdesk.core.text.names import find_named, name_key
from gmdesk.printing import documents
from gmdesk.printing.maps import pages_of_maps, token_pages
from gmdesk.printing.pack import pack
from gmdesk.printing.parts import Deck, Document, Section


@dataclass(frozen=True)
class Job:
    title: str
    parts: Callable[
        [CampaignView, Sequence[Any], bool], Sequence[Section | Deck]
    ]  # (.., chosen, fresh)
    choices: Callable[[CampaignView], Sequence[Any]] | None = None  # the records to choose among
    usual: Callable[[Sequence[Any]], Sequence[Any]] = lambda choices: choices
    lacking: str = ""  # what to say when nothing is chosen
    has_sheets: bool = False
    tiled: Callable[[CampaignView, Sequence[Any]], Sequence[Section]] | None = None  # inch squares
    unlisted: Callable[[CampaignView], Sequence[Any]] = (
        lambda _campaign: ()
    )  # need their exact names

    def named(self, campaign: CampaignView, names: Sequence[str]) -> Sequence[Record]:
        """The choices that go by these names, or with no names, the usual ones."""
        choices = self.choices(campaign) if self.choices else ()
        exact = {name_key(each.name): each for each in (*self.unlisted(campaign), *choices)}
        found = {name: exact.get(name_key(name)) or find_named(name, choices) for name in names}
        for name, record in found.items():
            if record is None:
                raise UserError(f"There is no “{name}” to print as {self.title.lower()}.")
        return [record for record in found.values() if record] or self.usual(choices)

    def remarks(self, campaign: CampaignView, chosen: Sequence[Record]) -> list[str]:
        """A warning for each note of the GM's own that is about to be printed for the players."""
        unlisted = {each.id for each in self.unlisted(campaign)}
        return [
            f"“{each.name}” is not a handout. The players will see all of it but its secrets."
            for each in chosen
            if each.id in unlisted
        ]

    def document(
        self, campaign: CampaignView, chosen: Sequence[Record], fresh: bool, tiles: bool = False
    ) -> Document:
        if self.choices and not chosen:
            raise UserError(self.lacking)
        game = campaign.game
        tiled = self.tiled if tiles else None
        return Document(
            f"{public_text(chosen[0].name)} - {self.title}" if len(chosen) == 1 else self.title,
            public_text(campaign.settings.name),
            game.title,
            game.pages.look,
            game.house_rules(campaign.rules),
            tiled(campaign, chosen) if tiled else self.parts(campaign, chosen, fresh),
            campaign.pictures,
        )


def _heroes(campaign: CampaignView) -> list[Hero]:
    return campaign.all(Hero)


def _in_party(heroes: Sequence[Hero]) -> list[Hero]:
    return [hero for hero in heroes if hero.in_party]


def _card_entries(campaign: CampaignView) -> list[Any]:
    kinds = (kind for kind in kinds_with(Trait.CARD) if kind in campaign.game.catalogs)
    return [entry for kind in kinds for entry in campaign.usable(kind)]


def _map_job(title: str, players: bool) -> Job:
    return Job(
        title,
        lambda campaign, maps, _: pages_of_maps(campaign, maps, players),
        lambda campaign: campaign.all(Map),
        lacking="There are no maps to print; draw or import one under Maps.",
        tiled=partial(pages_of_maps, players=players, tiles=True),
    )


_NO_PARTY = "There are no characters to print; add some to the party."
JOBS = {
    "pack": Job(
        "Session pack",
        lambda campaign, plans, fresh: [
            part for plan in plans for part in pack(campaign, plan, fresh)
        ],
        lambda campaign: campaign.all(Plan),
        lambda plans: plans[-1:],
        "There is no plan to make a session pack from; write one in the Planner.",
        unlisted=lambda campaign: campaign.all(Adventure),
        has_sheets=True,
    ),
    "sheets": Job(
        "Character sheets", documents.sheets, _heroes, _in_party, _NO_PARTY, has_sheets=True
    ),
    "blank": Job("Blank sheet", lambda campaign, *_: [documents.blank(campaign)]),
    "summary": Job(
        "Party summary",
        lambda campaign, heroes, _: [documents.summary(campaign, heroes)],
        _heroes,
        _in_party,
        _NO_PARTY,
    ),
    "encounter": Job(
        "Encounter sheets",
        lambda campaign, chosen, _: [documents.encounter(campaign, each) for each in chosen],
        lambda campaign: campaign.all(Encounter),
        lacking="There are no encounters to print; build one under Encounters.",
    ),
    "cards": Job(
        "Cards",
        lambda campaign, entries, _: documents.decks(campaign, entries),
        _card_entries,
        lacking="There are no monsters, traps or poisons to put on cards.",
    ),
    "screen": Job("GM screen", lambda campaign, *_: [documents.screen(campaign)]),
    "handout": Job(
        "Handouts",
        lambda _campaign, notes, _: [documents.handout(note) for note in notes],
        lambda campaign: [note for note in campaign.all(Note) if note.topic == "handout"],
        lacking="There are no handouts to print; write a note in the Planner, and make it one.",
        unlisted=lambda campaign: [note for note in campaign.all(Note) if note.topic != "handout"],
    ),
    "rules": Job("Players' rules card", lambda campaign, *_: [documents.rules_card(campaign)]),
    "maps": _map_job("Maps", players=False),
    "players-maps": _map_job("Players' maps", players=True),
    "tokens": Job(
        "Tokens",
        lambda campaign, chosen, _: [token_pages(campaign, each) for each in chosen],
        lambda campaign: campaign.all(Encounter),
        lacking="There are no encounters to make tokens for; build one under Encounters.",
    ),
}
