"""Building an encounter's line-up. A slot keeps only what differs from its bestiary entry."""

import re
from collections.abc import Iterable, Sequence

import msgspec
from msgspec.structs import replace

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.lineups.lineup import check_headcount, groups_of, lineup_text, slot_monster
from gmdesk.campaign.prep import edits
from gmdesk.campaign.prep.notes import linking_to
from gmdesk.campaign.prep.usage import whole_slot_changes
from gmdesk.core import limits
from gmdesk.core.game import CampaignView
from gmdesk.core.records.base import Change, Foe, Record
from gmdesk.core.records.fights import AnyMonsterGroup
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Encounter, EncounterLine, Note

_UNNAMED = "Unnamed encounter"
_ROOM_FOR_A_NUMBER = 8  # that tells namesakes apart


def with_monster(campaign: CampaignView, slot: EncounterLine, monster: Foe) -> EncounterLine:
    """An encounter's line, changed to hold this version of its monster."""
    entry = campaign.get(Foe, slot.monster)
    if entry is None:
        return replace(slot, monster="", changes=whole_slot_changes(monster))
    changes = {
        key: msgspec.json.decode(msgspec.json.encode(value))
        for key, value in msgspec.structs.asdict(monster).items()
        if value != getattr(entry, key)
    }
    return replace(slot, changes=changes)


def slot_of(campaign: CampaignView, group: AnyMonsterGroup) -> EncounterLine:
    slot = EncounterLine(
        monster=group.monster.id,
        count=group.count,
        hidden=group.hidden,
        ally=group.ally,
        wave=group.wave,
        initiative=group.initiative,
    )
    return with_monster(campaign, slot, group.monster)


def encounter_of(campaign: CampaignView, groups: Sequence[AnyMonsterGroup]) -> Encounter:
    """An encounter, not in the campaign, of a typed line-up."""
    slots = tuple(slot_of(campaign, group) for group in groups)
    return Encounter(name=lineup_text(groups)[: limits.NAME_LENGTH], slots=slots)


def slots_text(campaign: CampaignView, slots: Iterable[EncounterLine]) -> str:
    return lineup_text(groups_of(campaign, Encounter(slots=tuple(slots))))


def with_count(slot: EncounterLine, count: int) -> EncounterLine:
    return replace(slot, count=count, squares=slot.squares[:count])


def place_of(slots: Sequence[EncounterLine], slot: EncounterLine) -> int:
    """The place of a line that is just like this one but for its count, or else -1."""
    kinds = [replace(each, count=slot.count, squares=slot.squares) for each in slots]
    return kinds.index(slot) if slot in kinds else -1


def joined(slots: Sequence[EncounterLine], more: Iterable[EncounterLine]) -> list[EncounterLine]:
    """The lines with more added. One that is just like an existing line raises its count."""
    found = list(slots)
    for slot in more:
        if (place := place_of(found, slot)) < 0:
            found.append(slot)
        else:
            first = found[place]
            squares = first.squares + (slot.squares if len(first.squares) == first.count else ())
            found[place] = replace(first, count=first.count + slot.count, squares=squares)
    return found


def as_prepared(encounter: Encounter) -> Encounter:
    """The encounter as it was before any fight, without its survivors or its ending."""
    first = encounter.prepared or encounter
    return replace(encounter, slots=first.slots, traps=first.traps, prepared=None, ending="")


def reset(campaign: Campaign, encounter: Encounter) -> None:
    edits.update(campaign, as_prepared(encounter), f"Reset {encounter.name}")


def ending_text(encounter: Encounter) -> str:
    """How an encounter's last fight ended, and what that means for the next."""
    if not encounter.ending:
        return ""
    result = f"The party {encounter.ending} last time."
    return f"{result} These are the survivors, with their wounds." if encounter.prepared else result


def person_as_monster(campaign: CampaignView, person: Note) -> Foe:
    """The stats of a person who has some, under the person's name."""
    assert person.stats is not None
    return replace(slot_monster(campaign, person.stats), name=person.name)


def blank(campaign: Campaign) -> Encounter:
    return Encounter(name=edits.free_name(campaign, Kind.ENCOUNTER, _UNNAMED))


def _lineup_name(campaign: CampaignView, slots: Iterable[EncounterLine]) -> str:
    """A name made of the enemies who are in sight at the start, since players may see it."""
    in_sight = (slot for slot in slots if not (slot.hidden or slot.wave or slot.ally))
    known = (slot for slot in in_sight if not slot.monster or campaign.get(Foe, slot.monster))
    return slots_text(campaign, known)[: limits.NAME_LENGTH - _ROOM_FOR_A_NUMBER] or _UNNAMED


def name_for(campaign: Campaign, encounter: Encounter, slots: Sequence[EncounterLine]) -> str:
    """An encounter's name with these lines. It follows them until the GM names or links to it."""
    stem = re.sub(r" \d+$", "", encounter.name)
    is_unnamed = stem in (_UNNAMED, _lineup_name(campaign, encounter.slots))
    name = _lineup_name(campaign, slots)
    if not is_unnamed or name == stem or linking_to(campaign, encounter.name):
        return encounter.name
    return edits.free_name(campaign, Kind.ENCOUNTER, name)


def set_slots(
    campaign: Campaign,
    encounter: Encounter | None,
    slots: Iterable[EncounterLine],
    label: str,
    merge: str = "",
    added: Sequence[Record] = (),
) -> Encounter:
    """Save an encounter's lines as one undo step, making the encounter if none is given."""
    kept = tuple(slot for slot in slots if slot.count > 0)
    before = encounter and campaign.get(Encounter, encounter.id)
    headcount = sum(slot.count for slot in kept)
    if before is None or headcount > sum(slot.count for slot in before.slots):
        check_headcount(headcount + sum(not hero.absent for hero in campaign.party))
    start = before or edits.placed(campaign, [blank(campaign)])[0]
    name = start.name if added else name_for(campaign, start, kept)  # `added` is not saved yet
    after = replace(start, slots=kept, name=name)
    changes = [*(Change(None, record) for record in added), Change(before, after)]
    campaign.commit(label[: limits.NAME_LENGTH], changes, merge)
    return after


def add_to_bestiary(
    campaign: Campaign, encounter: Encounter | None, monster: Foe, place: int | None = None
) -> Foe:
    """Make an entry of a monster, for the line at `place`, or else a new line, to follow."""
    name = edits.free_name(campaign, Kind.MONSTER, monster.name)
    [entry] = edits.placed(campaign, [replace(monster, id="", name=name, imported_as="")])
    slots = list(encounter.slots if encounter else ())
    if place is None:
        slots.append(EncounterLine(monster=entry.id))
    else:
        slots[place] = replace(slots[place], monster=entry.id, changes={})
    set_slots(campaign, encounter, slots, f"Add {name}", added=[entry])
    return entry
