"""Bringing combatants into a fight and taking them out, with their labels and numbers."""

from collections.abc import Mapping, Sequence
from itertools import islice, takewhile

from msgspec.structs import replace

from gmdesk.core import muster
from gmdesk.core.clock import ROUND
from gmdesk.core.engine import Combatant
from gmdesk.core.fight_records import AnyArrival, AnyFightRecord
from gmdesk.core.lineup import check_headcount
from gmdesk.core.records import Hero
from gmdesk.core.squares import Square
from gmdesk.core.stage import AnyStage


def seat_party(stage: AnyStage, squares: Mapping[str, Square]) -> None:
    """Bring the PCs who are present into a new fight."""
    for who in _take_seats(stage, muster.with_party(stage.library, stage.running, squares)):
        take_place(stage, who)


def seat_hero(stage: AnyStage, hero: Hero) -> Combatant:
    """Give a seat to a PC who comes late, though not yet a place in the order."""
    letter = muster.party_letters(stage.library)[hero.id]
    [who] = _take_seats(stage, muster.with_hero(_as_seated(stage), hero.id, letter))
    return who


def seat_arrivals(stage: AnyStage, arrivals: Sequence[AnyArrival]) -> list[Combatant]:
    """Bring monsters into the fight and its order, rolling any initiative that is not given."""
    fight = stage.fight
    check_headcount(len(fight.order) + sum(arrival.count for arrival in arrivals))
    as_one = fight.rolls_initiative and any(arrival.count > 1 for arrival in arrivals)
    as_one = as_one and stage.ask.toggle("one initiative", "One initiative for each kind", "")
    newcomers = _take_seats(stage, muster.with_groups(_as_seated(stage), arrivals))
    waiting = iter(newcomers)
    for arrival in arrivals:
        initiative = arrival.initiative
        for who in islice(waiting, arrival.count):
            if fight.rolls_initiative:
                set_initiative(stage, who, initiative)
                initiative = who.initiative if as_one else arrival.initiative
            else:
                stage.reseat(who, initiative=None)
            take_place(stage, who)
    return newcomers


def give_names(stage: AnyStage) -> None:
    """Give a letter and a number to whoever has just come into sight or been renamed."""
    _take_seats(stage, muster.with_names(_as_seated(stage)))
    number_the_first(stage)


def number_the_first(stage: AnyStage) -> None:
    """A monster that was alone of its name becomes number 1 once a second is seen."""
    for who in stage.fight.order:
        has_namesakes = stage.running.numbers.get(who.record.name, 0) > 1
        if has_namesakes and who.seat.numbered and not who.seat.number:
            stage.reseat(who, number=1)


def _as_seated(stage: AnyStage) -> AnyFightRecord:
    """The fight's record, with its seats as this action has left them so far."""
    seats = (
        replace(who.seat, monster=None if who.is_hero else who.record) for who in stage.fight.order
    )
    return replace(stage.running, seats=tuple(seats))


def _take_seats(stage: AnyStage, seated: AnyFightRecord) -> list[Combatant]:
    """Make the stage match a record from `muster`. Gives the combatants that are new to it."""
    stage.state, newcomers = seated, []
    present = {who.id: who for who in stage.fight.order}
    for seat in seated.seats:
        if seat.id in present:
            present[seat.id].seat = seat
            continue
        record = seat.monster or stage.library.get(Hero, seat.id)
        if seat.monster is None and (bystander := stage.find(seat.id)):
            stage.fight.everyone.remove(bystander)
            record = bystander.saved()
        assert record is not None
        newcomers.append(stage.fight.enlist(record, seat))
    return newcomers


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
    if not (who.on_party_side or who.seat.hidden):
        stage.amend(removed=(*stage.running.removed, who.record.name))
    for other in fight.everyone:
        other.set_effects(
            tuple(
                replace(each, owner=heir, ends=each.ends + (0 if heir else ROUND))
                if each.owner == who.id and each.ends is not None
                else each
                for each in other.effects
            )
        )
