"""Setting up a game's engine from the records, with everyone who is present in it."""

from collections.abc import Iterable, Mapping
from typing import Any

from gmdesk.core.clock import next_dawn
from gmdesk.core.engine.fight import Fight
from gmdesk.core.play.letters import free_labels
from gmdesk.core.records.base import Creature
from gmdesk.core.records.fights import AnyFightRecord, Seat


def seat_everyone(
    fight: Fight[Any], record: AnyFightRecord, members: Mapping[str, Creature]
) -> None:
    """Fill the turn order from a saved fight. `members` has the party's records, by id."""
    fight.round, fight.turn, fight.ambush = record.round, record.turn, record.opening.ambush
    for place, seat in enumerate(record.seats):
        creature = seat.monster or seat.stand_in or members.get(seat.id)
        if creature is not None:
            fight.turn_order.append(fight.enlist(creature, seat))
        elif place < record.turn:  # a PC who has been deleted
            fight.turn -= 1
    fight.turn = min(fight.turn, max(0, len(fight.turn_order) - 1))
    fight.form_sides()


def add_bystanders(
    fight: Fight[Any], party: Iterable[Creature], letters: Mapping[str, str]
) -> None:
    """Bring on the PCs who have no seat, each with a letter that no combatant has."""
    seated = {who.id for who in fight.turn_order}
    in_use = {who.seat.label for who in fight.turn_order}
    spare = free_labels({*in_use, *letters.values()}, hidden=False)
    for hero in party:
        if hero.id not in seated:
            label = next(spare) if letters[hero.id] in in_use else letters[hero.id]
            fight.enlist(hero, Seat(id=hero.id, label=label))


def catch_up(fight: Fight[Any], paused_at: int | None) -> None:
    """Apply what happened off stage: to a fight that was set aside, or to a PC who was edited."""
    if paused_at is not None and next_dawn(paused_at) <= fight.clock:
        fight.start_day([who for who in fight.turn_order if not who.is_member])
    fight.pass_time(0)  # ends whatever has run out
    fight.account_for_falls(rolls_are_owed=True)
    if fight.is_watchful:
        fight.review()
