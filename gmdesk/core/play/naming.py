"""How monsters get their seats, letters and numbers, as pure functions of a fight's record."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from gmdesk.core.play.letters import free_labels
from gmdesk.core.records.fights import (
    ENEMIES,
    PARTY,
    AnyFightRecord,
    AnyMonsterGroup,
    AnySeat,
    Seat,
)


def with_groups(fight: AnyFightRecord, groups: Sequence[AnyMonsterGroup]) -> AnyFightRecord:
    """The fight with a seat added for each monster of these groups, in their order."""
    members = [(group, index) for group in groups for index in range(group.count)]
    seats: list[AnySeat] = [
        Seat(
            id=f"seat-{serial}-{fight.id}",
            serial=serial,
            side=PARTY if group.ally else ENEMIES,
            initiative=group.initiative,
            hidden=group.hidden,
            square=group.squares[index] if index < len(group.squares) else None,
            monster=group.monster,
        )
        for serial, (group, index) in enumerate(members, start=fight.joined + 1)
    ]
    return with_names(
        replace(fight, seats=(*fight.seats, *seats), joined=fight.joined + len(seats))
    )


def with_names(fight: AnyFightRecord) -> AnyFightRecord:
    """The fight with a letter and a number for each monster in sight that lacks one.

    One that has never been seen only borrows a letter and has no number, so that no gap gives it
    away. One that comes alone, and is the first of its name, shows no number.
    """
    seats = sorted(fight.seats, key=lambda seat: seat.serial)
    labels, numbers = list(fight.labels), dict(fight.numbers)
    seen = set(labels)
    in_sight = [seat for seat in seats if seat.monster and not seat.hidden]
    coming = Counter(seat.monster.name for seat in in_sight if seat.monster and not seat.numbered)
    free = free_labels(seen, hidden=False)
    named = {}
    for seat in in_sight:
        if seat.label not in seen:
            seat = replace(seat, label=next(free))
            labels.append(seat.label)
        if seat.monster and not seat.numbered:
            name = seat.monster.name
            number = numbers[name] = numbers.get(name, 0) + 1
            is_alone = number == 1 and coming[name] == 1
            seat = replace(seat, number=0 if is_alone else number, numbered=True)
        named[seat.id] = seat
    unseen = [seat for seat in seats if seat.hidden and seat.label not in seen]
    named |= {seat.id: seat for seat in _borrowing(unseen, set(labels))}
    renamed = tuple(named.get(seat.id, seat) for seat in fight.seats)
    return replace(fight, seats=renamed, labels=tuple(labels), numbers=numbers)


def _borrowing(unseen: Sequence[AnySeat], taken: set[str]) -> Iterable[AnySeat]:
    """A new letter for each who has none, or whose own has just gone to someone in sight."""
    free = free_labels(taken | {seat.label for seat in unseen}, hidden=True)
    return [replace(s, label=next(free)) for s in unseen if not s.label or s.label in taken]
