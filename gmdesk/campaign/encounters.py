"""Building an encounter's line-up. A slot keeps only what differs from its bestiary entry."""

from collections.abc import Iterable, Sequence

import msgspec
from msgspec.structs import replace

from gmdesk.campaign import edits
from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.references import whole_slot_changes
from gmdesk.core import limits
from gmdesk.core.fight_records import AnyArrival
from gmdesk.core.library import Library
from gmdesk.core.lineup import arrivals_of, check_headcount, lineup_text
from gmdesk.core.prep import Encounter, Slot
from gmdesk.core.records import Change, Foe, Kind, Record


def with_monster(library: Library, slot: Slot, monster: Foe) -> Slot:
    """The slot, holding this version of its monster."""
    entry = library.get(Foe, slot.monster)
    if entry is None:
        return replace(slot, monster="", changes=whole_slot_changes(monster))
    changes = {
        key: msgspec.json.decode(msgspec.json.encode(value))
        for key, value in msgspec.structs.asdict(monster).items()
        if value != getattr(entry, key)
    }
    return replace(slot, changes=changes)


def slot_of(library: Library, arrival: AnyArrival) -> Slot:
    slot = Slot(
        monster=arrival.monster.id, count=arrival.count, hidden=arrival.hidden, ally=arrival.ally
    )
    return with_monster(library, slot, arrival.monster)


def slots_text(library: Library, slots: Iterable[Slot]) -> str:
    return lineup_text(arrivals_of(library, Encounter(slots=tuple(slots))))


def with_count(slot: Slot, count: int) -> Slot:
    return replace(slot, count=count, squares=slot.squares[:count])


def place_of(slots: Sequence[Slot], slot: Slot) -> int:
    """Where one just like it stands, whatever its count, or else -1."""
    kinds = [replace(each, count=slot.count, squares=slot.squares) for each in slots]
    return kinds.index(slot) if slot in kinds else -1


def joined(slots: Sequence[Slot], more: Iterable[Slot]) -> list[Slot]:
    """A newcomer that is just like one who is there raises its count."""
    found = list(slots)
    for slot in more:
        if (place := place_of(found, slot)) < 0:
            found.append(slot)
        else:
            found[place] = with_count(found[place], found[place].count + slot.count)
    return found


def blank(campaign: Campaign) -> Encounter:
    return Encounter(name=edits.free_name(campaign, Kind.ENCOUNTER, "Unnamed encounter"))


def set_slots(
    campaign: Campaign,
    encounter: Encounter | None,
    slots: Iterable[Slot],
    label: str,
    merge: str = "",
    added: Iterable[Record] = (),
) -> Encounter:
    """One undo step, which makes a new encounter if given none. A slot with a count of 0 goes."""
    kept = tuple(slot for slot in slots if slot.count > 0)
    before = encounter and campaign.get(Encounter, encounter.id)
    headcount = sum(slot.count for slot in kept)
    if before is None or headcount > sum(slot.count for slot in before.slots):
        check_headcount(headcount + sum(not hero.absent for hero in campaign.party))
    after = replace(before or edits.placed(campaign, [blank(campaign)])[0], slots=kept)
    changes = [*(Change(None, record) for record in added), Change(before, after)]
    campaign.commit(label[: limits.NAME_LENGTH], changes, merge)
    return after


def add_to_bestiary(
    campaign: Campaign, encounter: Encounter | None, monster: Foe, place: int | None = None
) -> Foe:
    """The slot at `place` then follows the new entry. With no place, a new slot does."""
    name = edits.free_name(campaign, Kind.MONSTER, monster.name)
    [entry] = edits.placed(campaign, [replace(monster, id="", name=name, imported_as="")])
    slots = list(encounter.slots if encounter else ())
    if place is None:
        slots.append(Slot(monster=entry.id))
    else:
        slots[place] = replace(slots[place], monster=entry.id, changes={})
    set_slots(campaign, encounter, slots, f"Add {name}", added=[entry])
    return entry
