"""The GM's library: an ordinary campaign file for each game, copied from and never linked to."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec

from gmdesk.campaign.campaign import SUFFIX, Campaign
from gmdesk.campaign.prep.notes import linked
from gmdesk.campaign.tables.results import item_named, needs_of_table
from gmdesk.core.engine.effects import condition_key, effect_problem, read_effect
from gmdesk.core.errors import UserError
from gmdesk.core.game import AnyGame, CampaignView
from gmdesk.core.records.base import Entry, Record
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.tables import RandomTable, Shop
from gmdesk.core.rulebook import references
from gmdesk.exchange.import_plan import ImportPlan
from gmdesk.exchange.parsed import ParsedEntry, ParsedFile
from gmdesk.exchange.planning import planned
from gmdesk.store.folders import data_folder

_NAME = "My library"


def library_path(game: AnyGame) -> Path:
    return data_folder() / "library" / f"{game.key}{SUFFIX}"


def open_library(game: AnyGame, read_only: bool = False) -> Campaign:
    """The game's library, which is made when it is first wanted."""
    path = library_path(game)
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        Campaign.create(path, game, _NAME).close()
    return Campaign.open(path, {game.key: game}, read_only)


def can_be_shelved(record: Record) -> bool:
    """Whether the library takes it: any entry of the GM's own, but none of the party."""
    is_own = isinstance(record, Entry) and not record.built_in
    return is_own and record.kind not in (Kind.CHARACTER, Kind.COMPANION)


def own_entries(campaign: CampaignView) -> list[Record]:
    records = (each for kind in campaign.game.catalogs for each in campaign.records(kind).values())
    return list(filter(can_be_shelved, records))


def put(campaign: Campaign, entries: Sequence[Record]) -> ImportPlan:
    """Copy entries to the library. Each replaces its namesake there; what they bring does not."""
    _refuse_the_library_itself(campaign)
    with open_library(campaign.game) as library:
        return _copy(campaign, entries, library, campaign.settings.name, updates=True)


def take(campaign: Campaign, library: CampaignView, entries: Sequence[Record]) -> ImportPlan:
    """Copy entries from the library, as one undo step. Nothing of the campaign's is changed."""
    _refuse_the_library_itself(campaign)
    return _copy(library, entries, campaign, "from my library", updates=False)


def _refuse_the_library_itself(campaign: Campaign) -> None:
    if campaign.path.resolve() == library_path(campaign.game).resolve():
        raise UserError("This campaign is your library.")


def _copy(
    source: CampaignView, entries: Sequence[Record], target: Campaign, label: str, updates: bool
) -> ImportPlan:
    records = with_all_needs(source, entries)
    items = [ParsedEntry(each, each.name, fields=each.__struct_fields__) for each in records]
    updating = range(len(entries)) if updates else ()
    plan = planned(target, ParsedFile(label, list(items)), updating=updating)
    target.pictures.take_from(source.pictures, [item.record for item in items])
    target.pictures.take_from(source.pictures, records)
    plan.commit(target)
    return plan


def with_all_needs(campaign: CampaignView, entries: Sequence[Record]) -> list[Record]:
    """The entries, then every entry of the GM's own that they refer to, however indirectly."""
    found = {(each.kind, each.id): each for each in entries}
    waiting = list(entries)
    while waiting:
        for other in _referred_to(campaign, waiting.pop()):
            if other and can_be_shelved(other) and (other.kind, other.id) not in found:
                found[other.kind, other.id] = other
                waiting.append(other)
    return list(found.values())


def _referred_to(campaign: CampaignView, record: Record) -> Iterator[Record | None]:
    game = campaign.game
    for link in (*references.needs_of(game, record), *references.copies_in(game, record)):
        yield campaign.records(link.kind).get(link.id)
    for kind, name in references.names_in(game, record):
        yield campaign.named(kind, name)
    for condition in _conditions_laid(msgspec.to_builtins(record)):
        if not effect_problem(condition):
            yield campaign.own_condition(condition_key(read_effect(condition, 0, "").name))
    for text in references.texts_of(game, record):
        yield from linked(campaign, text)
    if isinstance(record, Shop):
        yield from (item_named(campaign, line.item) for line in record.stock)
    if isinstance(record, RandomTable):
        yield from needs_of_table(campaign, record)


def _conditions_laid(value: object) -> Iterator[str]:
    """The conditions that the specials in a record's plain values lay, at any depth."""
    if isinstance(value, dict):
        if condition := value.get("condition"):
            yield condition
        value = tuple(value.values())
    if isinstance(value, list | tuple):
        for each in value:
            yield from _conditions_laid(each)
