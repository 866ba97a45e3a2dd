"""Finding line-ups of a wanted rating, and making one harder or easier."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from gmdesk.campaign.lineups.lineup import slot_monster
from gmdesk.campaign.prep.encounters import with_count, with_monster
from gmdesk.core import limits
from gmdesk.core.errors import UserError
from gmdesk.core.game import CampaignView
from gmdesk.core.records.base import Foe
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Encounter, EncounterLine
from gmdesk.core.rulebook.catalog import Variation
from gmdesk.core.text.names import name_key
from gmdesk.forecast.matchup import party_against
from gmdesk.forecast.odds import Odds, odds_of
from gmdesk.forecast.playing import FIGHTS, play, work_of
from gmdesk.forecast.rating import Rating, possible_ratings, rating_of
from gmdesk.forecast.staging import Pausing, simulation_of

PROPOSALS = 5
_USUAL_CROWD, _LARGEST_CROWD = 10, 40
_MOST_MIXES = 80
_MOST_TURNS = 5_000_000  # of a whole search, so that one with no answer ends
_SAMPLES = (16, 40, 100, 250, 600, 1_500, 3_000)  # fights, until the answer is plain
_SURE = 2.6  # standard errors
_TOLERABLE_STALEMATE = 0.05
_LONG_FIGHT = 8  # rounds; the search goes on for something shorter

Slots = Sequence[EncounterLine]
Path = Callable[[int], Slots]  # the line-up after so many steps, which all lead one way


class Proposal(Struct, frozen=True):
    slots: Slots
    odds: Odds


class Progress(Struct, frozen=True):
    proposals: Sequence[Proposal]
    done: float  # from 0 to 1


class _Scales:
    """Weighs line-ups against the party, with no more fights than it takes."""

    def __init__(
        self, campaign: CampaignView, encounter: Encounter, fresh: bool, exact: bool
    ) -> None:
        """If `exact`, one on the edge of two ratings is played as often as its forecast is."""
        self.campaign = campaign
        self.encounter = encounter  # for its map, its opening and its traps
        self.fresh = fresh
        self.exact = exact
        self.turns = 0

    def weigh(self, slots: Slots, wanted: Rating | None) -> Pausing[tuple[int, Odds]]:
        """Below 0 if too easy and above if too hard. One left in doubt counts as outside."""
        encounter = replace(self.encounter, slots=tuple(slots))
        simulation = yield from simulation_of([party_against(self.campaign, encounter, self.fresh)])
        for fights in (*_SAMPLES, FIGHTS) if self.exact else _SAMPLES:
            yield from play(simulation, fights)
            odds = odds_of(simulation.series[0], simulation.fights)
            easiest, hardest = possible_ratings(odds, _SURE)
            if easiest == hardest or not (wanted is None or easiest <= wanted <= hardest):
                break
        if self.exact:
            easiest = hardest = rating_of(odds)
        self.turns += work_of(simulation)
        return 0 if wanted is None else easiest + hardest - 2 * wanted, odds

    def search(self, path: Path, steps: int, wanted: Rating, way: int) -> Pausing[Proposal | None]:
        """A point of that rating on a path that grows harder (`way` 1) or easier (-1)."""
        short, past, found = 0, steps + 1, None
        while past - short > 1:
            step = min(steps, 2 * short or 1) if past > steps else (short + past) // 2
            excess, odds = yield from self.weigh(path(step), wanted)
            if excess == 0 and rating_of(odds) == wanted:
                found = Proposal(path(step), odds)
                if wanted > Rating.TRIVIAL or way < 0:
                    break
                excess = -1  # any lone rat is trivial, so look for the most that still is
            short, past = (step, past) if excess * way < 0 else (short, step)
        return found


def balanced(
    campaign: CampaignView,
    wanted: Rating,
    monsters: Sequence[Foe],
    encounter: Encounter,
    fresh: bool = False,
    seed: int = 0,
) -> Iterator[Progress | None]:
    """Line-ups of these monsters, the shortest fights first, with None at each other pause.

    The encounter keeps its allies and its named creatures, and all else but its other enemies.
    """
    if not monsters:
        raise UserError("There are no monsters to choose from.")
    scales, random = _Scales(campaign, encounter, fresh, exact=False), Random(seed)
    kept = [slot for slot in encounter.slots if slot.ally or is_named(campaign, encounter, slot)]
    order = random.sample(monsters, min(len(monsters), _MOST_MIXES))
    proposals: list[Proposal] = []
    tried = set()
    for count in range(_MOST_MIXES):
        troop, other = order[count % len(order)], random.choice(order)
        mix = (troop.id, other.id, random.choice((0, 1, 1, 2, -1)))
        if troop is other or not mix[2]:
            mix = (troop.id, troop.id, 0)
        # Crowds are slow to run at the table, so they come only when smaller groups have failed.
        most = _LARGEST_CROWD if count >= _MOST_MIXES // 2 else _USUAL_CROWD
        if (mix, most) not in tried:
            tried.add((mix, most))
            path = partial(_mixed, kept, *mix)
            found = yield from scales.search(path, most, wanted, 1)
            if found and _is_worth_offering(found, proposals):
                proposals = sorted([*proposals, found], key=lambda it: it.odds.rounds)[:PROPOSALS]
        short = sum(each.odds.rounds < _LONG_FIGHT for each in proposals)
        done = max(short / PROPOSALS, scales.turns / _MOST_TURNS, count / _MOST_MIXES)
        if done >= 1:
            break
        yield Progress(proposals, done)
    yield Progress(proposals, 1)


def is_named(campaign: CampaignView, encounter: Encounter, slot: EncounterLine) -> bool:
    """Whether a line is someone in particular: alone, and renamed, a leader or the GM's own."""
    entry = campaign.get(Foe, slot.monster)
    leaders = {name_key(slot_monster(campaign, each).leader) for each in encounter.slots}
    is_leader = name_key(slot_monster(campaign, slot).name) in leaders
    is_own = entry is None or not entry.built_in
    return slot.count == 1 and (is_own or is_leader or "name" in slot.changes)


def _mixed(kept: Slots, troop: str, other: str, leaders: int, size: int) -> Slots:
    """So many of the troop, with some of the other as leaders, or for -1 with half as many."""
    others = (size + 1) // 2 if leaders < 0 else leaders
    slots = [EncounterLine(monster=other, count=others), EncounterLine(monster=troop, count=size)]
    return [*kept, *(slot for slot in slots if slot.count)]


def _is_worth_offering(found: Proposal, proposals: Sequence[Proposal]) -> bool:
    def members(proposal: Proposal) -> list[tuple[str, int]]:
        return sorted((slot.monster, slot.count) for slot in proposal.slots)

    is_new = all(members(found) != members(each) for each in proposals)
    return is_new and found.odds.stalemate <= _TOLERABLE_STALEMATE


def shifted(
    campaign: CampaignView, encounter: Encounter, way: int, fresh: bool = False
) -> Pausing[Slots]:
    """The line-up at the next rating up (`way` 1) or down (-1), or else as near as it comes.

    It tries the enemies' numbers together, then each alone, then the game's variations. A named
    creature is neither doubled nor taken out.
    """
    scales, slots = _Scales(campaign, encounter, fresh, exact=True), encounter.slots
    _, odds = yield from scales.weigh(slots, None)
    now = rating_of(odds)
    if not Rating.TRIVIAL <= now + way <= Rating.HOPELESS:
        raise UserError(f"This fight is already {now.label}, which is the end of the scale.")
    enemies = [place for place, slot in enumerate(slots) if not slot.ally]
    troops = [place for place in enemies if not is_named(campaign, encounter, slots[place])]
    room = limits.COMBATANTS - len(campaign.party) - sum(slot.count for slot in slots)
    paths: list[tuple[Path, int]] = []
    for places in [troops, *([[place] for place in troops] if len(troops) > 1 else [])]:
        count = sum(slots[place].count for place in places)
        steps = min(room, max(_LARGEST_CROWD, count)) if way > 0 else count - (places == enemies)
        if places:
            paths.append((partial(_recounted, slots, places, way), steps))
    variations = campaign.game.catalogs[Kind.MONSTER].variations
    paths += [(partial(_varied, campaign, slots, each), 8) for each in variations]
    for rating in range(now + way, len(Rating) if way > 0 else -1, way):
        for path, steps in paths:
            if found := (yield from scales.search(path, steps, Rating(rating), way)):
                return found.slots
    change = "harder" if way > 0 else "easier"
    if troops != enemies:
        raise UserError(f"No number of the others makes it {change}. Adjust the named creature.")
    raise UserError(f"No number of these enemies is {change}.")


def _recounted(slots: Slots, places: Sequence[int], way: int, steps: int) -> Slots:
    """One more or fewer a step, keeping the proportions."""
    counts = [slot.count for slot in slots]
    for _ in range(steps):
        place = min(places, key=lambda at: way * (counts[at] + way / 2) / slots[at].count)
        counts[place] += way
    return [with_count(slot, count) for slot, count in zip(slots, counts, strict=True) if count]


def _varied(campaign: CampaignView, slots: Slots, variation: Variation[Foe], steps: int) -> Slots:
    def varied(slot: EncounterLine) -> EncounterLine:
        monster = slot_monster(campaign, slot)
        for _ in range(steps):
            monster = variation.apply(monster)
        return with_monster(campaign, slot, monster)

    return [slot if slot.ally else varied(slot) for slot in slots]
