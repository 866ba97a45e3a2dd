"""Bringing combatants into a fight, with their labels and numbers."""

from collections.abc import Mapping, Sequence
from itertools import islice, takewhile

from msgspec.structs import replace

from gmdesk.campaign.lineups import muster
from gmdesk.campaign.lineups.lineup import check_headcount
from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.game import CampaignStage
from gmdesk.core.play.letters import party_letters
from gmdesk.core.play.naming import with_groups, with_names
from gmdesk.core.records.base import Creature, Effect
from gmdesk.core.records.fights import AnyFightRecord, AnyMonsterGroup
from gmdesk.core.records.squares import Square


def seat_party(stage: CampaignStage, squares: Mapping[str, Square]) -> None:
    """Bring the PCs who are present into a new fight."""
    for who in _take_seats(stage, muster.with_party(stage.campaign, stage.running, squares)):
        take_place(stage, who)


def seat_hero(stage: CampaignStage, hero: Creature) -> Combatant:
    """Give a seat to a PC who comes late, though not yet a place in the order."""
    letter = party_letters(stage.campaign)[hero.id]
    [who] = _take_seats(stage, muster.with_hero(stage.as_seated(), hero.id, letter))
    return who


def seat_groups(stage: CampaignStage, groups: Sequence[AnyMonsterGroup]) -> list[Combatant]:
    """Bring monsters into the fight and its order, rolling any initiative that is not given."""
    fight = stage.fight
    check_headcount(len(fight.turn_order) + sum(group.count for group in groups))
    kinds = {group.monster.name for group in groups}
    as_one = fight.rolls_initiative and len(kinds) < sum(group.count for group in groups)
    as_one = as_one and stage.answers.toggle(
        "one initiative", "One initiative for each kind", "", fight.shares_initiative
    )
    newcomers = _take_seats(stage, with_groups(stage.as_seated(), groups))
    waiting = iter(newcomers)
    shared: dict[str, int] = {}  # each kind's roll
    for group in groups:
        for who in islice(waiting, group.count):
            if fight.rolls_initiative and as_one and group.initiative is None:
                set_initiative(stage, who, shared.get(group.monster.name))
                shared[group.monster.name] = who.initiative
            elif fight.rolls_initiative:
                set_initiative(stage, who, group.initiative)
            else:
                stage.edit_seat(who, initiative=None)
            take_place(stage, who)
    return newcomers


def bring_to_light(stage: CampaignStage, creatures: Sequence[Combatant]) -> None:
    """Let the players see hidden creatures: name them, and reveal the conditions that they laid."""
    ids = {who.id for who in creatures}

    def revealed(effect: Effect) -> Effect:
        return replace(effect, secret=False, secret_of="") if effect.secret_of in ids else effect

    for who in creatures:
        stage.edit_seat(who, hidden=False, in_fog=False)
    give_names(stage)
    for other in stage.everyone:
        other.set_effects(tuple(map(revealed, other.effects)))


def offer_revealing(stage: CampaignStage, actors: Sequence[Combatant]) -> None:
    """Offer a switch that reveals those who are about to act while hidden."""
    hidden = [who for who in actors if who.seat.hidden]
    whom = hidden[0].name if len(hidden) == 1 else f"all {len(hidden)}"
    if hidden and stage.answers.toggle("reveal", f"Reveal {whom} to the players", "U"):
        bring_to_light(stage, hidden)
        for who in hidden:
            stage.fight.tell(f"{who.name} appears", who, public=f"{who.name} appears")


def give_names(stage: CampaignStage) -> None:
    """Give a letter and a number to whoever has just come into sight or been renamed."""
    _take_seats(stage, with_names(stage.as_seated()))
    number_the_first(stage)


def number_the_first(stage: CampaignStage) -> None:
    """Number a monster that was alone of its name, once a second one is seen."""
    for who in stage.fight.turn_order:
        has_namesakes = stage.running.numbers.get(who.record.name, 0) > 1
        if has_namesakes and who.seat.numbered and not who.seat.number:
            stage.edit_seat(who, number=1)


def _take_seats(stage: CampaignStage, seated: AnyFightRecord) -> list[Combatant]:
    """Make the stage match a record from `muster`. Gives the combatants that are new to it."""
    members, newcomers = {each.id: each for each in stage.campaign.members}, []
    for seat in stage.take_seats(seated):
        record = seat.monster or members[seat.id]
        if seat.monster is None and (bystander := stage.find(seat.id)):
            stage.fight.everyone.remove(bystander)
            record = bystander.saved()
        newcomers.append(stage.fight.enlist(record, seat))
    return newcomers


def set_initiative(stage: CampaignStage, who: Combatant, total: int | None) -> None:
    """Give a combatant this initiative, or with no total, roll one."""
    if total is None:
        with stage.answers.unasked():
            stage.fight.roll_initiative(who)
    else:
        who.initiative = total
    stage.edit_seat(who, initiative=who.initiative)


def take_place(stage: CampaignStage, who: Combatant) -> None:
    """Put a combatant into the order, or move it there, without changing whose turn it is."""
    fight = stage.fight
    others = [other for other in fight.turn_order if other is not who]
    # Its place among those in sight does not depend on the hidden.
    seen = (index for index, other in enumerate(others) if not other.seat.hidden)
    passed = max(takewhile(lambda n: not fight.goes_before(who, others[n]), seen), default=-1)
    ahead = (n for n in range(passed + 1, len(others)) if fight.goes_before(who, others[n]))
    move_to(stage, who, next(ahead, len(others)) if fight.round else len(others))


def move_to(stage: CampaignStage, who: Combatant, place: int) -> None:
    fight, active = stage.fight, stage.active
    if who in fight.turn_order:
        fight.turn_order.remove(who)
    fight.turn_order.insert(place, who)
    if active is not None:
        fight.turn = fight.turn_order.index(active)
    fight.form_sides()
