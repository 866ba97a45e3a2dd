"""A night's plan as one run: its fights, traps and rests, in order."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from gmdesk.campaign.prep.pinning import loose_encounters
from gmdesk.campaign.prep.plans import is_played, scenes_of
from gmdesk.core.errors import UserError
from gmdesk.core.game import CampaignView
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Encounter, Link, Scene, SceneList
from gmdesk.forecast.matchup import Matchup, party_meeting
from gmdesk.forecast.playing import Forecast

_A_DROP = 0.2  # how much the whole party dropping counts, beside a defeat or a death


class NightStep(Struct, frozen=True):
    name: str
    matchup: Matchup


def night_of(campaign: CampaignView, plan: SceneList, fresh: bool = False) -> list[NightStep]:
    """The steps of the scenes that are still to be played."""
    scenes = [scene for scene in scenes_of(campaign, plan) if not is_played(scene, plan)]
    scenes = _with_pinned_encounters(campaign, scenes)
    steps = [step for scene in scenes for step in _steps(campaign, scene, fresh)]
    if all(step.matchup.is_rest for step in steps):
        raise UserError(
            f"No scene of {plan.name} that is still to be played has a fight or a trap."
        )
    return steps


def _with_pinned_encounters(campaign: CampaignView, scenes: list[Scene]) -> list[Scene]:
    """The scenes, with each map's loose encounters after the first mention of that map."""
    filled, met = [], set()
    for scene in scenes:
        links = []
        for link in scene.links:
            links.append(link)
            if link.kind is Kind.MAP and link.id not in met:
                met.add(link.id)
                loose = loose_encounters(campaign, link.id)
                links += [Link(Kind.ENCOUNTER, each.id) for each in loose]
        filled.append(replace(scene, links=tuple(links)))
    return filled


def _steps(campaign: CampaignView, scene: Scene, fresh: bool) -> Iterator[NightStep]:
    encounters = {
        link.id: found
        for link in scene.links
        if link.kind is Kind.ENCOUNTER and (found := campaign.get(Encounter, link.id))
    }
    elsewhere = {*scene.sprung, *(trap for each in encounters.values() for trap in each.traps)}
    for link in scene.links:
        if link.id in encounters:
            matchup = party_meeting(campaign, encounters[link.id], fresh)
            if matchup.is_fight:
                yield NightStep(encounters[link.id].name, matchup)
        elif link.kind is Kind.TRAP and link.id not in elsewhere:
            matchup = party_meeting(campaign, Encounter(traps=(link.id,)), fresh)
            yield from (NightStep(each.trap.name, matchup) for each in matchup.traps)
    if scene.rest:
        resting = replace(party_meeting(campaign, Encounter(), fresh), is_rest=True)
        yield NightStep(f"Rest after {scene.name}", resting)


def most_dangerous(matchups: Sequence[Matchup], forecasts: Sequence[Forecast]) -> int | None:
    """The place of the fight that is most dangerous to a party that gets so far, if any is."""
    dangers, before, reached = {}, 0.0, 1.0
    for place, (matchup, found) in enumerate(zip(matchups, forecasts, strict=True)):
        so_far = 1 - found.odds.win + found.odds.pc_dead
        if matchup.is_fight and reached:
            dangers[place] = (so_far - before) / reached + _A_DROP * found.fallen_here
        before, reached = so_far, found.odds.win
    return max(dangers, key=dangers.__getitem__) if any(dangers.values()) else None
