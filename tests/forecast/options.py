"""Measures whether having a power, a spell or a special ever makes its owner's side weaker."""

from functools import cache
from random import Random

from msgspec.structs import replace

from gmdesk.core.records.fights import PARTY
from gmdesk.core.records.kinds import Kind
from gmdesk.forecast.playing import final, forecast
from tests.forecast.asking import encounter, matchup

# By design. A contract does nothing but bind its holder to one foe.
DRAWBACKS = {"Loose plates", "Cracked", "Fights defensively", "Contract"}


def with_one_less(creature):
    """Each option's name, with the creature as it would be without it. A derp is no option."""
    for field in ("powers", "spells", "specials"):
        held = getattr(creature, field, ())
        for place, each in enumerate(held):
            name = each.title if field != "spells" else each.name
            if name in DRAWBACKS:
                continue
            yield name, replace(creature, **{field: held[:place] + held[place + 1 :]})
    if getattr(creature, "buff", None) and creature.buff.specials:
        yield "buff", replace(creature, buff=replace(creature.buff, specials=()))


def wins(fight, fights, side=PARTY):
    """A side's chance of winning. A stalemate is a win for neither."""
    odds = final(forecast([fight], fights=fights))[0].odds
    return odds.win if side == PARTY else odds.loss


def close_fight(table, random, fights=40):
    """The party against one or two kinds of monster, in numbers that leave the end in doubt."""
    monsters = table.campaign.usable(Kind.MONSTER)
    while True:
        kinds, distance = random.sample(monsters, random.choice((1, 2))), random.choice((1, 1, 10))
        for count in (1, 2, 3, 4, 5, 6, 8, 10, 13):
            line = ", ".join(f"{count} {each.name}" for each in kinds)
            fight = matchup(table, encounter(table, line, distance=distance))
            chance = wins(fight, fights)
            if chance < 0.15:
                break
            if chance < 0.9:
                return line, fight


def gains_from_losing(fight, fights, only=None):
    """For each option in a fight, the points of winning that its owner's side gains without it."""
    usual = cache(lambda side: wins(fight, fights, side))
    for owner, side in {(each.record, each.seat.side) for each in fight.entrants}:
        for name, poorer in with_one_less(owner):
            if only not in (None, f"{owner.name}'s {name}"):
                continue
            entrants = (
                replace(e, record=poorer) if e.record == owner else e for e in fight.entrants
            )
            without = wins(replace(fight, entrants=tuple(entrants)), fights, side)
            yield f"{owner.name}'s {name}", 100 * (without - usual(side))


def worst_gains(table, lineups, fights, seed=0):
    """Every gain over so many line-ups, the largest first, as (points, option, line-up, fight)."""
    random, different = Random(seed), {}
    while len(different) < lineups:
        line, fight = close_fight(table, random)
        different[f"{line} at distance {fight.opening.distance}"] = fight
    found = [
        (gain, name, line, fight)
        for line, fight in different.items()
        for name, gain in gains_from_losing(fight, fights)
    ]
    return sorted(found, key=lambda each: -each[0])
