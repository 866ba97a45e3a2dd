"""What uses a record, and how each user lets go of it when it is deleted."""

import msgspec
from msgspec.structs import replace

from gmdesk.campaign.actions.seating import unseat
from gmdesk.core.library import Library
from gmdesk.core.lineup import slot_monster
from gmdesk.core.prep import Encounter, Link, Plan, Scene, Slot
from gmdesk.core.records import Change, Kind, Record
from gmdesk.core.stage import AnyStage, Stage

BOOKKEEPING = ("id", "order", "origin")


def by_part(prepared: Encounter | Plan) -> list[str]:
    """The ids of the records that it uses."""
    if isinstance(prepared, Encounter):
        return [*(slot.monster for slot in prepared.slots), *prepared.traps]
    return [
        link.id
        for scene in prepared.scenes
        for link in (*scene.links, *(each.item for each in scene.treasure))
        if link
    ]


def users(library: Library, record: Record) -> list[str]:
    """The names of the encounters, plans and running fight that use the record."""
    names = [change.record.name for change in _prepared(library, record)]
    fight = library.running_fight
    if fight is not None:
        held = {seat.monster.id if seat.monster else seat.id for seat in fight.seats}
        if record.id in held | {each.monster.id for each in fight.reserves} | set(fight.traps):
            names.append(f"the running fight ({fight.name})")
    return names


def released(library: Library, record: Record) -> list[Change]:
    changes = _prepared(library, record)
    if record.kind is Kind.CHARACTER and library.running_fight is not None:
        stage: AnyStage = Stage(library)
        for who in [who for who in stage.fight.order if who.id == record.id]:
            unseat(stage, who)
        changes += [change for change in stage.changes() if change.record.id != record.id]
    return changes


def whole_slot_changes(monster: Record) -> dict[str, object]:
    """A monster as a slot's `changes`, for a slot that follows no bestiary entry."""
    body = msgspec.json.decode(msgspec.json.encode(monster))
    return {key: value for key, value in body.items() if key not in BOOKKEEPING}


def _prepared(library: Library, record: Record) -> list[Change]:
    link = Link(record.kind, record.id)
    changes = [
        Change(
            plan, replace(plan, scenes=tuple(_scene(each, link, record) for each in plan.scenes))
        )
        for plan in library.lookup(Kind.PLAN, by_part).all(record.id)
    ]
    if record.kind in (Kind.MONSTER, Kind.TRAP):
        changes += [
            Change(
                encounter,
                replace(
                    encounter,
                    slots=tuple(_slot(library, slot, record) for slot in encounter.slots),
                    traps=tuple(trap for trap in encounter.traps if Link(Kind.TRAP, trap) != link),
                ),
            )
            for encounter in library.lookup(Kind.ENCOUNTER, by_part).all(record.id)
        ]
    return [change for change in changes if change.before != change.after]


def _slot(library: Library, slot: Slot, record: Record) -> Slot:
    if slot.monster != record.id:
        return slot
    return replace(slot, monster="", changes=whole_slot_changes(slot_monster(library, slot)))


def _scene(scene: Scene, link: Link, record: Record) -> Scene:
    treasure = tuple(
        replace(each, item=None, name=each.name or record.name) if each.item == link else each
        for each in scene.treasure
    )
    return replace(
        scene, links=tuple(each for each in scene.links if each != link), treasure=treasure
    )
