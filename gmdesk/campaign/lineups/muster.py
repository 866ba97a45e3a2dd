"""How the party and an encounter's monsters become one list of named, lettered combatants.

Play, the grid, paper and the forecast all use these.
"""

from collections.abc import Mapping, Sequence

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from gmdesk.campaign.lineups.lineup import groups_of
from gmdesk.core.game import CampaignView
from gmdesk.core.play.letters import free_labels, party_letters
from gmdesk.core.play.naming import with_groups
from gmdesk.core.records.base import Creature
from gmdesk.core.records.fields import checked
from gmdesk.core.records.fights import (
    AnyFightRecord,
    AnyMonsterGroup,
    AnySeat,
    FightRecord,
    MonsterGroup,
    Seat,
)
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Encounter
from gmdesk.core.records.squares import Square


class Recruit(Struct, frozen=True):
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
    """A new fight with the party in it, and the letters of those who are away kept free."""
    letters = party_letters(campaign)
    companions = [] if fight.try_out else campaign.companions  # a try-out wounds copies of them
    present = (each for each in (*campaign.party, *companions) if not each.absent)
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


def cast_against(
    campaign: CampaignView, groups: Sequence[AnyMonsterGroup], squares: Mapping[str, Square]
) -> list[Recruit]:
    """Everyone in a fight with these groups, as play will name them when each wave comes."""
    fight = with_party(campaign, FightRecord(), squares)
    members = {each.id: each for each in campaign.members}
    cast = [Recruit(seat.id, members[seat.id], seat) for seat in fight.seats]
    for wave in sorted({group.wave for group in groups}):
        lines = [line for line, group in enumerate(groups) if group.wave == wave]
        fight = with_groups(fight, [groups[line] for line in lines])
        keys = [f"{line} {index}" for line in lines for index in range(groups[line].count)]
        for key, seat in zip(keys, fight.seats[len(cast) :], strict=True):
            assert seat.monster is not None
            cast.append(Recruit(key, seat.monster, seat, wave))
    return cast


def cast_of(campaign: CampaignView, encounter: Encounter) -> list[Recruit]:
    """Everyone in a prepared encounter."""
    return cast_against(campaign, groups_of(campaign, encounter), encounter.hero_squares)


def companion_copies(campaign: CampaignView) -> list[AnyMonsterGroup]:
    """The party's companions as allied monsters, for a try-out."""
    monster_type = campaign.game.catalogs[Kind.MONSTER].type
    present = (each for each in campaign.companions if not each.absent)
    return [
        MonsterGroup(monster=checked(to_builtins(each), monster_type), ally=True)
        for each in present
    ]
