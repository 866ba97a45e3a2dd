"""The changes to an encounter that would move its forecast most, played on the same dice."""

from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from gmdesk.campaign.lineups.lineup import slot_monster
from gmdesk.campaign.maps.setting_out import where_pinned
from gmdesk.campaign.prep.encounters import with_monster
from gmdesk.core.errors import UserError
from gmdesk.core.game import CampaignView
from gmdesk.core.records.prep import Encounter
from gmdesk.forecast import playing
from gmdesk.forecast.matchup import Matchup, party_against
from gmdesk.forecast.odds import Odds, odds_of
from gmdesk.forecast.playing import play, work_of
from gmdesk.forecast.staging import Pausing, simulation_of

GANG_UP, SCATTER = "If they gang up", "If they scatter"
NOTICEABLE = 0.02  # a smaller change is not worth the GM's eye
_WORK_EACH = 250_000  # turns, which set the number of fights
_TRIAL = 100  # fights, to see how long one takes
_LEAST_FIGHTS = 400
_FAR_APART = 12  # squares


class Variant(Struct, frozen=True):
    """An encounter with one thing changed, or the same one met by a rested party."""

    name: str
    encounter: Encounter
    fresh: bool


class WhatIf(Struct, frozen=True):
    variant: Variant
    odds: Odds
    moved: str  # the chance that it moves most, as a field of `Odds`
    by: float


def what_ifs(
    campaign: CampaignView,
    encounter: Encounter,
    fresh: bool = False,
    seed: int = 0,
    most_fights: int | None = None,
) -> Pausing[list[WhatIf]]:
    """Each change that applies to the encounter, those that move its forecast most first."""
    most_fights = min(most_fights or playing.FIGHTS, playing.FIGHTS)
    written = party_against(campaign, encounter, fresh)
    simulation = yield from simulation_of([written], seed=seed)
    yield from play(simulation, min(_TRIAL, most_fights))
    affordable = _WORK_EACH * simulation.fights // max(1, work_of(simulation))
    fights = min(most_fights, max(affordable, _least_fights(written)))
    yield from play(simulation, fights)
    usual, found = odds_of(simulation.series[0], simulation.fights), []
    for variant in variants(campaign, encounter, fresh):
        try:
            matchup = party_against(campaign, variant.encounter, variant.fresh)
        except UserError:  # the change leaves no enemy
            continue
        yield
        if variant.encounter != encounter or matchup.entrants != written.entrants:
            changed = yield from simulation_of([matchup], seed=seed)
            yield from play(changed, usual.fights)
            found.append(_compared(variant, odds_of(changed.series[0], usual.fights), usual))
    return sorted(found, key=lambda each: -abs(each.by))


def _least_fights(matchup: Matchup) -> int:
    return _LEAST_FIGHTS if len(matchup.entrants) < 50 else _TRIAL


def _compared(variant: Variant, odds: Odds, usual: Odds) -> WhatIf:
    """Compare a variant's odds with the encounter's own.

    A death or a defeat matters more than a drop, so it is named unless it barely moves.
    """
    moves = {key: getattr(odds, key) - getattr(usual, key) for key in ("pc_dead", "win", "pc_down")}
    weights = {"pc_dead": 1.5, "win": 1.0, "pc_down": 0.25}
    moved = max(moves, key=lambda key: abs(moves[key]) * weights[key])
    return WhatIf(variant, odds, moved, moves[moved] * min(1, weights[moved] * 2))


def variants(campaign: CampaignView, encounter: Encounter, fresh: bool) -> Iterator[Variant]:
    def behaving(**fields: str) -> Encounter:
        lines = [
            line
            if line.ally
            else with_monster(campaign, line, replace(slot_monster(campaign, line), **fields))
            for line in encounter.slots
        ]
        return replace(encounter, slots=tuple(lines))

    def opening(**fields: object) -> Encounter:
        return replace(encounter, opening=replace(encounter.opening, **fields))

    enemies = [slot_monster(campaign, line) for line in encounter.slots if not line.ally]
    has_ground = bool(where_pinned(campaign, encounter).map or encounter.grid)
    waves = sorted({line.wave for line in encounter.slots if not line.ally})
    first_wave = tuple(line for line in encounter.slots if line.ally or line.wave <= waves[0])
    ambush, distance = encounter.opening.ambush, encounter.opening.distance
    changes: Sequence[tuple[str, bool, Callable[[], Encounter]]] = (
        (GANG_UP, True, lambda: behaving(goes_for="weakest")),
        (SCATTER, True, lambda: behaving(goes_for="anyone")),
        ("If they ambush", not ambush, lambda: opening(ambush="enemies")),
        ("If the party ambushes", not ambush, lambda: opening(ambush="party")),
        ("With no ambush", bool(ambush), lambda: opening(ambush="")),
        (
            "If they flee once half have fallen",
            sum(line.count for line in encounter.slots if not line.ally) > 2
            and all(each.gives_up == "never" for each in enemies),
            lambda: behaving(gives_up="half"),
        ),
        (
            "If they fight to the end",
            any(each.gives_up != "never" for each in enemies),
            lambda: behaving(gives_up="never"),
        ),
        (
            f"If they start {_FAR_APART} squares away",
            not has_ground and distance == 1,
            lambda: opening(distance=_FAR_APART),
        ),
        ("If they start close", not has_ground and distance > 1, lambda: opening(distance=1)),
        (
            "Without the waves" if len(waves) > 2 else "Without the wave",
            len(waves) > 1,
            lambda: replace(encounter, slots=first_wave),
        ),
        (
            "Without the traps" if len(encounter.traps) > 1 else "Without the trap",
            bool(encounter.traps),
            lambda: replace(encounter, traps=()),
        ),
    )
    for name, applies, change in changes:
        if applies:
            yield Variant(name, change(), fresh)
    if not fresh:
        yield Variant("If the party is rested", encounter, fresh=True)
