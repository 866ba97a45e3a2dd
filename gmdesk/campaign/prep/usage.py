"""What uses a record, and what becomes of each user when the record changes or goes."""

from collections.abc import Sequence
from functools import cache

import msgspec
from msgspec.structs import replace

from gmdesk.campaign.lineups.lineup import slot_monster
from gmdesk.campaign.lineups.unseating import unseat
from gmdesk.core.game import AnyGame, CampaignStage, CampaignView
from gmdesk.core.records.base import Change, Entry, Record
from gmdesk.core.records.fights import FightRecord
from gmdesk.core.records.kinds import ITEM_KINDS, Kind
from gmdesk.core.records.lookup import Filing
from gmdesk.core.records.prep import Encounter, EncounterLine, Link, Note, Scene, Treasure
from gmdesk.core.rulebook import references
from gmdesk.core.text.names import words_key, words_keys_meant

BOOKKEEPING = ("id", "order", "origin")


@cache  # a campaign knows a lookup by its filing
def _by_use(game: AnyGame) -> Filing:
    """The filing of records under each one that they need or hold a copy of."""

    def keys(record: Record) -> list[str]:
        links = references.needs_of(game, record) + references.copies_in(game, record)
        return [f"{link.kind} {link.id}" for link in links]

    return keys


@cache
def _by_naming(game: AnyGame) -> Filing:
    """The filing of records under each entry that their specials may name."""

    def keys(record: Record) -> list[str]:
        named = references.names_in(game, record)
        return [f"{kind} {key}" for kind, name in named for key in words_keys_meant(name)]

    return keys


def users_of(campaign: CampaignView, record: Record) -> list[Record]:
    """The records that need this one or hold a copy of it. A fight that is over does neither."""
    filing, key = _by_use(campaign.game), f"{record.kind} {record.id}"
    kinds = references.kinds_that_use(campaign.game, record.kind)
    found = [user for kind in kinds for user in campaign.lookup(kind, filing).all(key)]
    found += [user for user in naming(campaign, record) if user not in found]
    return [user for user in found if not (isinstance(user, FightRecord) and user.ended)]


def naming(campaign: CampaignView, record: Record) -> list[Record]:
    """The records with a special that names this poison or monster."""
    if record.kind not in (Kind.POISON, Kind.MONSTER):
        return []
    filing, key = _by_naming(campaign.game), f"{record.kind} {words_key(record.name)}"
    kinds = references.kinds_that_use(campaign.game, record.kind)
    return [user for kind in kinds for user in campaign.lookup(kind, filing).all(key)]


def users(campaign: CampaignView, record: Record) -> list[str]:
    """The names of whatever uses a record, for a GM who is about to delete it."""
    found, fight = users_of(campaign, record), campaign.running_fight
    if fight and fight not in found and any(seat.id == record.id for seat in fight.seats):
        found.append(fight)
    names = ((user, user.name or f"an unnamed {user.kind}") for user in found)
    return [f"the running fight ({name})" if user == fight else name for user, name in names]


def released(campaign: CampaignView, record: Record) -> list[Change]:
    """The changes that let every user of a record do without it."""
    gone, changes = Link(record.kind, record.id), []
    for user in users_of(campaign, record):
        keeping = _keeping_what_it_can(campaign, user, record)
        changes.append(Change(user, references.without(campaign.game, keeping, gone)))
    if record.kind in (Kind.CHARACTER, Kind.COMPANION) and campaign.running_fight is not None:
        stage = CampaignStage(campaign)
        for who in [who for who in stage.fight.turn_order if who.id == record.id]:
            unseat(stage, who)
        changes += [change for change in stage.changes() if change.record.id != record.id]
    return changes


def with_holders_following(
    campaign: CampaignView, changes: list[Change], earlier: Sequence[Change]
) -> list[Change]:
    """The changes, with each held copy of a weapon, gear or spell following the first of them.

    Copies are compared as they stood before `earlier`, the same undo step's changes so far, so that
    a value which is only passed on the way does not carry off a holder's own.
    """
    edit = changes[0]
    first = {(each.record.kind, each.record.id): each.before for each in earlier}
    old, new = first.get((edit.record.kind, edit.record.id)) or edit.before, edit.after
    if not (isinstance(old, Entry) and isinstance(new, Entry) and new.kind in ITEM_KINDS):
        return changes
    made = {(each.record.kind, each.record.id): each for each in changes}
    for holder in users_of(campaign, old):
        key = holder.kind, holder.id
        source = made[key].record if key in made else first.get(key) or holder
        made[key] = Change(holder, references.with_copies_updated(campaign.game, source, old, new))
    return list(made.values())


def whole_slot_changes(monster: Record) -> dict[str, object]:
    """A monster as a slot's `changes`, for a slot that follows no bestiary entry."""
    body = msgspec.json.decode(msgspec.json.encode(monster))
    return {key: value for key, value in body.items() if key not in BOOKKEEPING}


def _keeping_what_it_can(campaign: CampaignView, user: Record, gone: Record) -> Record:
    """A user with a deleted monster's numbers, or a deleted item's name, written into it."""

    def slot(old: EncounterLine) -> EncounterLine:
        if Link(Kind.MONSTER, old.monster) != Link(gone.kind, gone.id):
            return old
        return replace(old, monster="", changes=whole_slot_changes(slot_monster(campaign, old)))

    def treasure(old: Treasure) -> Treasure:
        is_gone = old.item == Link(gone.kind, gone.id)
        return replace(old, name=old.name or gone.name) if is_gone else old

    if isinstance(user, Encounter):
        before = user.prepared
        prepared = before and replace(before, slots=tuple(map(slot, before.slots)))
        return replace(user, slots=tuple(map(slot, user.slots)), prepared=prepared)
    if isinstance(user, Note) and user.stats:
        return replace(user, stats=slot(user.stats))
    if isinstance(user, Scene):
        return replace(user, treasure=tuple(map(treasure, user.treasure)))
    return user
