"""Bringing combatants into a fight and taking them out, with their labels and numbers."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from gmdesk.core.clock import ROUND
from gmdesk.core.engine import Combatant
from gmdesk.core.fight_records import ENEMIES, PARTY, AnyArrival, AnySeat, Seat
from gmdesk.core.labels import free_label
from gmdesk.core.lineup import check_headcount
from gmdesk.core.records import Creature
from gmdesk.core.stage import AnyStage


def seat_hero(stage: AnyStage, hero: Creature, **seat: Any) -> Combatant:
    """A PC who was only standing by takes a seat, as they stand."""
    bystander = stage.find(hero.id)
    if bystander is not None:
        stage.fight.everyone.remove(bystander)
    return _enlist(stage, bystander.saved() if bystander else hero, Seat(id=hero.id, **seat))


def seat_arrivals(stage: AnyStage, arrivals: Sequence[AnyArrival]) -> None:
    fight = stage.fight
    check_headcount(len(fight.order) + sum(arrival.count for arrival in arrivals))
    as_one = fight.rolls_initiative and any(arrival.count > 1 for arrival in arrivals)
    as_one = as_one and stage.ask.toggle("one initiative", "One initiative for each kind", "")
    for arrival in arrivals:
        initiative = arrival.initiative
        for index in range(arrival.count):
            seat: AnySeat = Seat(
                id=f"seat-{stage.running.joined + 1}",
                side=PARTY if arrival.ally else ENEMIES,
                hidden=arrival.hidden,
                square=arrival.squares[index] if index < len(arrival.squares) else None,
            )
            who = _enlist(stage, arrival.monster, seat)
            if not arrival.hidden:
                give_number(stage, who, one_of_many=arrival.count > 1)
            if fight.rolls_initiative:
                set_initiative(stage, who, initiative)
                initiative = who.initiative if as_one else arrival.initiative
            take_place(stage, who)


def _enlist(stage: AnyStage, record: Creature, seat: AnySeat) -> Combatant:
    state = stage.running
    stage.amend(joined=state.joined + 1)
    who: Combatant = stage.fight.enlist(record, replace(seat, serial=state.joined + 1))
    give_label(stage, who)
    return who


def give_label(stage: AnyStage, who: Combatant) -> None:
    """One who has never been seen only borrows a letter, so that no gap gives another away."""
    seen = stage.running.labels
    holders = {other.seat.label: other for other in stage.fight.order if other is not who}
    if who.seat.hidden:
        stage.reseat(who, label=free_label({*seen, *holders}, hidden=True))
        return
    label = free_label(set(seen), hidden=False)
    stage.amend(labels=(*seen, label))
    stage.reseat(who, label=label)
    if label in holders:
        give_label(stage, holders[label])


def give_number(stage: AnyStage, who: Combatant, one_of_many: bool = False) -> None:
    """One alone of its name has no number. A hidden one gets its number when it is seen."""
    name = who.record.name
    number = stage.running.numbers.get(name, 0) + 1
    stage.amend(numbers=stage.running.numbers | {name: number})
    stage.reseat(who, number=number if number > 1 or one_of_many else 0, numbered=True)
    if number == 2:
        for first in stage.fight.order:
            if first.record.name == name and first.seat.numbered and not first.seat.number:
                stage.reseat(first, number=1)


def set_initiative(stage: AnyStage, who: Combatant, total: int | None) -> None:
    """With no total, it is rolled."""
    if total is None:
        with stage.ask.unasked():
            stage.fight.roll_initiative(who)
    else:
        who.initiative = total
    stage.reseat(who, initiative=who.initiative)


def take_place(stage: AnyStage, who: Combatant) -> None:
    """Put a combatant into the order, or move it there, without changing whose turn it is."""
    fight = stage.fight
    others = [other for other in fight.order if other is not who]
    # Its place among those in sight does not depend on the hidden.
    seen = (index for index, other in enumerate(others) if not other.seat.hidden)
    passed = max(takewhile(lambda n: not fight.goes_before(who, others[n]), seen), default=-1)
    ahead = (n for n in range(passed + 1, len(others)) if fight.goes_before(who, others[n]))
    move_to(stage, who, next(ahead, len(others)) if fight.round else len(others))


def move_to(stage: AnyStage, who: Combatant, place: int) -> None:
    fight, active = stage.fight, stage.active
    if who in fight.order:
        fight.order.remove(who)
    fight.order.insert(place, who)
    if active is not None:
        fight.turn = fight.order.index(active)
    fight.form_sides()


def unseat(stage: AnyStage, who: Combatant) -> None:
    """The turn passes if it was this one's, and its timers go to whoever followed it."""
    fight = stage.fight
    if who is stage.active and len(fight.order) > 1:
        who.gone = True
        who.update_standing()
        fight.next_turn()
    place = fight.order.index(who)
    heir = fight.order[place + 1].id if place + 1 < len(fight.order) else ""
    del fight.order[place]
    fight.turn = max(0, min(fight.turn - (place < fight.turn), len(fight.order) - 1))
    fight.form_sides()
    if not who.is_hero:
        fight.everyone.remove(who)
    for other in fight.everyone:
        other.set_effects(
            tuple(
                replace(each, owner=heir, ends=each.ends + (0 if heir else ROUND))
                if each.owner == who.id and each.ends is not None
                else each
                for each in other.effects
            )
        )
