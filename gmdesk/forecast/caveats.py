"""What the GM should know beside the figures: what is assumed, hopeless or not played."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct, json
from msgspec.structs import replace

from gmdesk.core.clock import span_text
from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.engine.dice import Roller
from gmdesk.core.engine.fight import Fight
from gmdesk.core.engine.ground import FAR
from gmdesk.core.engine.simulation import BREATHER
from gmdesk.core.engine.specials import ReadySpecial
from gmdesk.core.records.base import Effect
from gmdesk.core.records.fights import ENEMIES
from gmdesk.core.records.kinds import Kind
from gmdesk.core.text.wording import listed
from gmdesk.forecast.matchup import Matchup
from gmdesk.forecast.staging import BASIC, DEFAULT, FOCUSED, SCATTERED, Pausing, as_played, seated

# Signs that a text states a rule of combat, and is not just colour.
_RULE = re.compile(
    r"\b\d*d\d+\b|[+-]\d|\bDC\b|\bsaves?\b|\b(each|every|per|a|\d+) (rounds?|turns?)\b"
    r"|\b(immune|regenerat|summon|paralys|paralyz|petrif|breath|explod|venom|drains?\b|heals?\b)",
    re.I,
)
_GO_FOR = {
    "nearest": "the nearest",
    "anyone": "anyone",
    "weakest": "whoever would fall soonest",
    "attacker": "whoever hurt them last",
}


class Caveats(Struct, frozen=True):
    warnings: tuple[str, ...] = ()  # who cannot hurt or reach whom
    left_out: tuple[str, ...] = ()  # by name, what could not be played


def caveats_of(matchup: Matchup, tactics: str) -> Pausing[Caveats]:
    fight = yield from seated(as_played(matchup, tactics), Roller(0))
    present = [who for who in fight.turn_order if who.left() > 0 and not who.seat.gone]
    kinds = list(
        {
            (json.encode(replace(who.record, wounds=0)), who.on_party_side): who for who in present
        }.values()
    )
    warnings = yield from _never_meeting(fight)
    for target in kinds:
        warnings += _unable_to_hurt(matchup, fight, target, kinds)
        yield
    left_out = [each for who in kinds for each in _left_out(matchup, who)]
    return Caveats(tuple(dict.fromkeys(warnings)), tuple(dict.fromkeys(left_out)))


def _never_meeting(fight: Fight[Any]) -> Pausing[list[str]]:
    """A sentence if walls keep the party from some of its enemies."""
    ground, apart = fight.ground, []
    for enemy in fight.enemies if ground else ():
        assert ground is not None
        while not ground.has_looked_for(enemy, fight.party[0]):
            yield
        is_met = any(ground.reaches(who, enemy, FAR) for who in fight.party)
        if not is_met and ground.walk_between(enemy, fight.party[0]) >= FAR:
            apart.append(enemy.record.name)
    if len(apart) == len(fight.enemies) > 0:
        return ["The sides can never meet: walls, or locked or secret doors, lie between them."]
    return (
        [f"There is no way between the party and {listed(dict.fromkeys(apart))}."] if apart else []
    )


def _unable_to_hurt(
    matchup: Matchup, fight: Fight[Any], target: Combatant, kinds: Sequence[Combatant]
) -> list[str]:
    unable: dict[str, dict[str, None]] = {}  # names, by the reason
    for who in kinds:
        is_foe = who.on_party_side != target.on_party_side
        if is_foe and (why := matchup.game.strategy.futility(fight, who, target)):
            unable.setdefault(why, {})[_named(who)] = None
    return [
        f"{listed(names)} cannot hurt {_named(target)}: {why}." for why, names in unable.items()
    ]


def _named(who: Combatant) -> str:
    """The name to use in a caveat. One with a condition of its own does not speak for its kind."""
    return who.name if who.effects else who.record.name


def _left_out(matchup: Matchup, who: Combatant) -> Iterator[str]:
    name = who.record.name
    if not who.is_hero and not who.specials and _RULE.search(who.record.notes):
        yield f"{name}: what its notes say is not played, since it has no specials."
    for what, text in matchup.game.strategy.unplayed(who).items():
        if _RULE.search(text) or (text and what == "buff"):
            yield f"{name}: the {what} is only words, so it is not played."
    for special in who.specials:
        if why := _why_unplayed(matchup, special):
            yield f"{name}: {special.title} {why}"


def _why_unplayed(matchup: Matchup, special: ReadySpecial) -> str:
    if special.problem:
        return f"is played only in part. {special.problem}"
    wanted = [(Kind.MONSTER, name) for name in special.summoned]
    if special.poison:
        wanted.append((Kind.POISON, special.poison))
    if missing := [name for kind, name in wanted if (kind, name) not in matchup.named]:
        return f"is played without {listed(missing)}, which the campaign does not have."
    record, rule = special.held.special, special.condition
    has_numbers = wanted or record.damage or record.heal or record.immune or record.locks
    if has_numbers or special.riders or special.is_switched:
        return ""
    if rule is not None:
        is_label = rule.record == Effect(name=rule.record.name)
        is_known = rule.is_charm or rule.is_unseen or rule.name_key in matchup.game.strategy.states
        if is_known or not is_label or (Kind.CONDITION, rule.name_key) in matchup.named:
            return ""
    return "changes no number, so it is not played."


def assumptions(matchups: Sequence[Matchup], tactics: str, first_aid: bool = False) -> str:
    """How the fights were played, in a few sentences."""
    first = matchups[0]
    entrants = [entrant for matchup in matchups for entrant in matchup.entrants]
    if tactics == BASIC:
        said = ["Everyone makes plain attacks on the foe with the least left."]
    else:
        said = [f"Both sides use {first.game.strategy.assumed}.", _enemies_text(matchups, tactics)]
    played = [as_played(each, tactics) for each in matchups]
    is_run, is_alone = len(matchups) > 1, len(matchups) == 1 and played[0].map is None
    distance, ambush = played[0].opening.distance, first.opening.ambush
    has_loose_traps = any(not trap.place for each in played for trap in each.traps)
    between = "with the party's own healing" if first_aid else "with no healing"
    special = {
        "Everyone reaches everyone.": is_alone and distance == 1,
        f"The sides start {distance} squares apart.": is_alone and distance > 1,
        "Everyone moves on the map.": not is_run and not is_alone,
        f"The {ambush} {'has' if ambush == 'party' else 'have'} a free round.": (
            ambush and not is_run and not first.round
        ),
        "A trap with no square springs once, on any PC.": has_loose_traps,
        "The current turn is still to be taken.": first.round > 0,
        "A wave comes on its cue, or as the last one falls.": any(each.wave for each in entrants),
        "The hidden are safe until they act.": any(each.seat.hidden for each in entrants),
        f"{span_text(BREATHER)} pass between fights, {between}.": is_run,
        "Each row's chances count from the start.": is_run,
    }
    return " ".join([*said, *(text for text, applies in special.items() if applies)])


def _enemies_text(matchups: Sequence[Matchup], tactics: str) -> str:
    monsters = (
        entrant.seat.monster
        for matchup in matchups
        for entrant in matchup.entrants
        if entrant.seat.side == ENEMIES
    )
    wishes = {monster.goes_for for monster in monsters if monster}
    if tactics != DEFAULT:
        wishes = {{SCATTERED: "anyone", FOCUSED: "weakest"}[tactics]}
    if len(wishes) != 1:
        return "Each enemy goes for whom its entry says."
    return f"Enemies go for {_GO_FOR[wishes.pop()]}."
