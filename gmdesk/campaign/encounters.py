"""Building an encounter's line-up. A slot keeps only what differs from its bestiary entry."""

from collections.abc import Iterable, Sequence

import msgspec
from msgspec.structs import replace

from gmdesk.campaign import edits
from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.references import whole_slot_changes
from gmdesk.core.fight_records import AnyArrival
from gmdesk.core.library import Library
from gmdesk.core.lineup import check_headcount
from gmdesk.core.prep import Encounter, Slot
from gmdesk.core.records import Foe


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


def joined(slots: Sequence[Slot], more: Iterable[Slot]) -> list[Slot]:
    """A newcomer that is just like one who is there raises its count."""
    found = list(slots)
    for slot in more:
        kinds = [replace(each, count=slot.count, squares=slot.squares) for each in found]
        if slot in kinds:
            place = kinds.index(slot)
            found[place] = with_count(found[place], found[place].count + slot.count)
        else:
            found.append(slot)
    return found


def with_count(slot: Slot, count: int) -> Slot:
    return replace(slot, count=count, squares=slot.squares[:count])


def set_slots(
    campaign: Campaign, encounter: Encounter, slots: Iterable[Slot], label: str, merge: str = ""
) -> None:
    """One undo step. A slot with a count of 0 goes."""
    kept = tuple(slot for slot in slots if slot.count > 0)
    present = sum(not hero.absent for hero in campaign.party)
    headcount = sum(slot.count for slot in kept)
    if headcount > sum(slot.count for slot in encounter.slots):
        check_headcount(present + headcount)
    edits.update(campaign, replace(encounter, slots=kept), label, merge)
