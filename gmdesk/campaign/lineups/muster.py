"""How creatures become named, lettered combatants: for the tracker, the grid, paper and forecast.

These are pure functions of a fight's record.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from gmdesk.campaign.lineups.lineup import groups_of
from gmdesk.core.game import CampaignView
from gmdesk.core.play.letters import free_labels, party_letters
from gmdesk.core.records.base import Creature, Hero
from gmdesk.core.records.fights import (
    ENEMIES,
    PARTY,
    AnyFightRecord,
    AnyMonsterGroup,
    AnySeat,
    FightRecord,
    Seat,
)
from gmdesk.core.records.prep import Encounter
from gmdesk.core.records.squares import Square


class Member(Struct, frozen=True):
    """One creature of a fight that has not been started."""

    key: str  # a PC's id, or else the number of its line and its place in that line: "2 0"
    creature: Creature
    seat: AnySeat
    wave: int = 0

    @property
    def name(self) -> str:
        return self.seat.name_for(self.creature)


def with_party(
    campaign: CampaignView, fight: AnyFightRecord, squares: Mapping[str, Square]
) -> AnyFightRecord:
    """A new fight with the PCs who are present in it, and the others' letters kept free."""
    letters = party_letters(campaign)
    present = (hero for hero in campaign.party if not hero.absent)
    seats: tuple[AnySeat, ...] = tuple(
        Seat(id=hero.id, serial=serial, label=letters[hero.id], square=squares.get(hero.id))
        for serial, hero in enumerate(present, start=1)
    )
    return replace(fight, seats=seats, joined=len(seats), labels=tuple(letters.values()))


def with_hero(fight: AnyFightRecord, hero_id: str, letter: str) -> AnyFightRecord:
    """The fight with a latecomer in it, who borrows a letter if a monster has taken their own."""
    if any(seat.label == letter for seat in fight.seats):
        letter = next(free_labels({*fight.labels, *(s.label for s in fight.seats)}, hidden=False))
    seat: AnySeat = Seat(id=hero_id, serial=fight.joined + 1, label=letter)
    labels = tuple(dict.fromkeys((*fight.labels, letter)))
    return replace(fight, seats=(*fight.seats, seat), joined=seat.serial, labels=labels)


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


def cast_against(
    campaign: CampaignView, groups: Sequence[AnyMonsterGroup], squares: Mapping[str, Square]
) -> list[Member]:
    """Everyone in a fight with these groups, as the tracker will name them when each wave comes."""
    fight = with_party(campaign, FightRecord(), squares)
    cast = [Member(seat.id, _hero(campaign, seat), seat) for seat in fight.seats]
    for wave in sorted({group.wave for group in groups}):
        lines = [line for line, group in enumerate(groups) if group.wave == wave]
        fight = with_groups(fight, [groups[line] for line in lines])
        keys = [f"{line} {index}" for line in lines for index in range(groups[line].count)]
        for key, seat in zip(keys, fight.seats[len(cast) :], strict=True):
            assert seat.monster is not None
            cast.append(Member(key, seat.monster, seat, wave))
    return cast


def cast_of(campaign: CampaignView, encounter: Encounter) -> list[Member]:
    """Everyone in a prepared encounter."""
    return cast_against(campaign, groups_of(campaign, encounter), encounter.hero_squares)


def _hero(campaign: CampaignView, seat: AnySeat) -> Hero:
    hero = campaign.get(Hero, seat.id)
    assert hero is not None
    return hero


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
