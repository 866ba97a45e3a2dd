"""What `gmdesk forecast` does: it reads the question, plays it, and prints the answer."""

import json
from argparse import Namespace
from collections.abc import Sequence
from typing import Any, TypeVar

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from gmdesk.campaign.lineups.lineup import read_lineup
from gmdesk.campaign.maps.setting_out import formed_up_at, moved_to
from gmdesk.campaign.prep.encounters import encounter_of
from gmdesk.cli.output import say
from gmdesk.cli.reading import reading
from gmdesk.core.blocks import Stats
from gmdesk.core.engine.dice import Roller
from gmdesk.core.errors import UserError
from gmdesk.core.game import AnyGame, CampaignView
from gmdesk.core.play.answers import Answers
from gmdesk.core.records.base import Foe, Record
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.maps import Map
from gmdesk.core.records.opening import MOST_DISTANCE
from gmdesk.core.records.prep import Encounter, Plan
from gmdesk.core.records.squares import read_square
from gmdesk.core.text.names import find_named, nearest
from gmdesk.core.text.wording import listed
from gmdesk.forecast import wording
from gmdesk.forecast.matchup import Matchup, party_against
from gmdesk.forecast.night import most_dangerous, night_of
from gmdesk.forecast.odds import Odds
from gmdesk.forecast.playing import Forecast, final, finished, forecast
from gmdesk.forecast.staging import DEFAULT, FOCUSED, SCATTERED, TACTICS
from gmdesk.forecast.what_ifs import GANG_UP, NOTICEABLE, SCATTER, WhatIf, what_ifs

RecordT = TypeVar("RecordT", bound=Record)
_MOST_FIGHTS = 10_000_000
_WHAT_IFS_SHOWN = 4


class _Step(Struct, frozen=True):
    name: str
    matchup: Matchup
    encounter: Encounter | None = None
    rolled: tuple[str, ...] = ()  # a sentence for each enemy whose numbers the dice chose


def run(given: Namespace) -> None:
    with reading(given.campaign) as campaign:
        try:
            _check(given)
            steps = _steps(campaign, given)
        except UserError as error:
            raise UserError(f"{given.campaign}: {error}") from error
        changes = _what_ifs(campaign, steps, given)
    matchups = [step.matchup for step in steps]
    is_night = given.plan is not None
    found = final(forecast(matchups, given.tactics, given.fights, given.seed, first_aid=is_night))
    worst = most_dangerous(matchups, found) if is_night else None
    if given.json:
        documents = [
            _document(step, each, given.tactics, changes)
            for step, each in zip(steps, found, strict=True)
        ]
        if is_night:
            for place, each in enumerate(found):
                left = {"health": each.health, "uses": each.uses}
                documents[place] |= left | {"most_dangerous": place == worst}
        say(json.dumps(documents if is_night or len(steps) > 1 else documents[0], indent=2))
        return
    for step, each in zip(steps, found, strict=True):
        say(_report(campaign.game, step, each, changes, is_night))
    if worst is not None:
        say(f"The most dangerous fight is {steps[worst].name}.")
    say(found[0].assumed)


# The question.


def _check(given: Namespace) -> None:
    if given.tactics not in TACTICS:
        raise UserError(f"--tactics is {listed(TACTICS, 'or')}, not “{given.tactics}”.")
    if given.fights is not None and not 1 <= given.fights <= _MOST_FIGHTS:
        raise UserError(f"--fights is from 1 to {_MOST_FIGHTS:,}, not {given.fights:,}.")
    subjects = [bool(given.lineups), given.encounter is not None, given.plan is not None]
    if subjects.count(True) != 1:
        raise UserError("Give one of a line-up, --encounter NAME and --plan NAME.")
    if given.distance is not None and not 1 <= given.distance <= MOST_DISTANCE:
        raise UserError(f"--distance is from 1 to {MOST_DISTANCE}, not {given.distance:,}.")
    if given.ambush not in (None, "party", "enemies"):
        raise UserError(f"--ambush is party or enemies, not “{given.ambush}”.")
    if given.map is None and (given.party_at or given.enemies_at):
        raise UserError("--party-at and --enemies-at are squares of a --map.")
    if given.map is not None and given.distance is not None:
        raise UserError("Give --map or --distance; on a map the squares set the distance.")
    if given.plan is not None and (given.map or given.distance or given.ambush):
        raise UserError("A plan's encounters each say how they open, so give it no other opening.")


def _steps(campaign: CampaignView, given: Namespace) -> list[_Step]:
    if given.plan is not None:
        night = night_of(campaign, _named(campaign, Plan, given.plan), given.fresh)
        return [_Step(step.name, step.matchup) for step in night]
    asked: list[tuple[Encounter, tuple[str, ...]]] = []
    if given.encounter is not None:
        asked.append((_named(campaign, Encounter, given.encounter), ()))
    asked += [_typed(campaign, line, given.seed) for line in given.lineups]
    opened = [(_opened(campaign, encounter, given), rolled) for encounter, rolled in asked]
    return [
        _Step(each.name, party_against(campaign, each, given.fresh), each, rolled)
        for each, rolled in opened
    ]


def _typed(campaign: CampaignView, line: str, seed: int) -> tuple[Encounter, tuple[str, ...]]:
    """A line-up as an encounter, with a sentence for each enemy whose numbers the dice chose."""
    groups = read_lineup(campaign, line, Roller(seed))
    dice = Answers()  # it notes each roll that the line leaves to chance
    read_lineup(campaign, line, dice)
    rolled = tuple(
        _as_rolled(campaign, each.monster)
        for each in groups
        if any(roll.title.startswith(each.monster.name) for roll in dice.rolls)
    )
    return encounter_of(campaign, groups), rolled


def _as_rolled(campaign: CampaignView, monster: Foe) -> str:
    blocks = campaign.game.catalogs[Kind.MONSTER].card(monster, campaign.rules)
    stats = (stat for block in blocks if isinstance(block, Stats) for stat in block.stats)
    numbers = ", ".join(f"{stat.label} {stat.value}" for stat in stats)
    return f"What was not typed for {monster.name} was rolled once, by the seed: {numbers}."


def _opened(campaign: CampaignView, encounter: Encounter, given: Namespace) -> Encounter:
    """An encounter with the opening that the options give."""
    if given.ambush is not None:
        encounter = replace(encounter, opening=replace(encounter.opening, ambush=given.ambush))
    if given.distance is not None:
        opening = replace(encounter.opening, distance=given.distance)
        encounter = replace(moved_to(encounter, ""), opening=opening)
    if given.map is not None:
        map_ = _named(campaign, Map, given.map)
        party_at, enemies_at = (
            None if typed is None else read_square(typed, map_.grid)
            for typed in (given.party_at, given.enemies_at)
        )
        encounter = formed_up_at(campaign, encounter, map_, party_at, enemies_at)
    return encounter


def _named(campaign: CampaignView, record_type: type[RecordT], name: str) -> RecordT:
    records = campaign.all(record_type)
    found = find_named(name, records)
    if found is None:
        near = nearest(name, (each.name for each in records))
        ending = f"; did you mean {near}?" if near else "."
        raise UserError(f"There is no {record_type.kind} called “{name}”{ending}")
    return found


# The answer.


def _what_ifs(campaign: CampaignView, steps: Sequence[_Step], given: Namespace) -> list[WhatIf]:
    """Play the what-ifs, which only a single encounter under the default tactics has."""
    if len(steps) != 1 or steps[0].encounter is None or given.tactics != DEFAULT:
        return []
    fights = given.fights
    return finished(what_ifs(campaign, steps[0].encounter, given.fresh, given.seed, fights))


def _numbers(odds: Odds) -> dict[str, Any]:
    numbers: dict[str, Any] = to_builtins(odds)
    return numbers


def _document(
    step: _Step, found: Forecast, tactics: str, changes: Sequence[WhatIf]
) -> dict[str, Any]:
    by_tactics = {tactics: found.odds}
    if changes:  # a what-if that changes nothing is not played
        played = {each.variant.name: each.odds for each in changes}
        by_tactics[SCATTERED] = played.get(SCATTER, found.odds)
        by_tactics[FOCUSED] = played.get(GANG_UP, found.odds)
    return _numbers(found.odds) | {
        "name": step.name,
        "rating": found.verdict,
        "tactics": {name: _numbers(odds) for name, odds in by_tactics.items()},
        "warnings": [*step.rolled, *found.caveats.warnings],
        "assumed": found.assumed,
        "what_if": [{"name": each.variant.name} | _numbers(each.odds) for each in changes],
        "left_out": found.caveats.left_out,
    }


def _report(
    game: AnyGame, step: _Step, found: Forecast, changes: Sequence[WhatIf], is_night: bool
) -> str:
    odds = found.odds
    left = [wording.left_text(found)] if is_night else []
    if step.matchup.is_rest:
        return "\n  ".join([step.name, *left])
    lines = [
        f"{label:<12}{wording.chance_text(odds, key)}"
        for key, label in wording.headings(game).items()
    ]
    if step.matchup.is_fight:
        lines.append(wording.rounds_text(odds))
    noticeable = [each for each in changes if abs(each.by) >= NOTICEABLE]
    lines += [
        wording.risk_text(odds),
        *left,
        *map(wording.what_if_text, noticeable[:_WHAT_IFS_SHOWN]),
        *step.rolled,
        *found.caveats.warnings,
        *found.caveats.left_out,
    ]
    return "\n  ".join([f"{step.name}: {found.verdict} ({wording.sample_text(odds)})", *lines])
