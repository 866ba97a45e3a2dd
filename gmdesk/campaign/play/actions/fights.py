"""Starting, reinforcing, setting aside and ending a fight."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from gmdesk.campaign.lineups.lineup import groups_of, lineup_text, read_lineup
from gmdesk.campaign.lineups.muster import companion_copies
from gmdesk.campaign.maps.setting_out import as_met
from gmdesk.campaign.maps.sightings import encounters_in_sight
from gmdesk.campaign.play.actions import aftermath, grid, seating, turns
from gmdesk.campaign.prep.encounters import person_as_monster
from gmdesk.campaign.prep.opening_text import AMBUSHES
from gmdesk.core import limits
from gmdesk.core.clock import ROUND
from gmdesk.core.engine.behaviour import ReadyCue
from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.errors import UserError
from gmdesk.core.game import CampaignStage
from gmdesk.core.play.actions import Action, ActionKey, PresetAction, Scope
from gmdesk.core.play.questions import Option
from gmdesk.core.records.base import new_id
from gmdesk.core.records.fights import (
    AnyFightRecord,
    AnyMonsterGroup,
    FightRecord,
    MonsterGroup,
    TryOut,
)
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.opening import Cue
from gmdesk.core.records.prep import Encounter, Note
from gmdesk.core.text.wording import counted, listed, several

_SYNTAX = 'After a name you can add: hidden, ally, @16 for initiative, or "a new name".'


_HOLD = "hold"  # the key of the answer that keeps a wave for the GM's word


def _typed_groups(
    stage: CampaignStage, prompt: str, improvising: bool = False
) -> list[AnyMonsterGroup]:
    campaign = stage.campaign
    example = campaign.game.improvised if improvising else campaign.example_lineup
    line = stage.answers.text(
        "line-up",
        prompt,
        f"For example: {example}. {_SYNTAX}",
        lists=None if improvising else Kind.MONSTER,
    )
    with stage.answers.unasked():
        groups = read_lineup(
            campaign, line, stage.answers, improvising, campaign.game.rolls_strangers
        )
    strangers = dict.fromkeys(each.monster.name for each in groups if not each.monster.id)
    if stage.answers.rolls and strangers and not improvising:
        stage.answers.warn(f"Not in the bestiary, and so rolled: {listed(strangers)}.")
    return groups


def quick_fight(stage: CampaignStage) -> None:
    _start_unplanned(stage, _typed_groups(stage, "Who does the party face?"))


def _start_unplanned(stage: CampaignStage, groups: list[AnyMonsterGroup]) -> None:
    name = lineup_text(groups)
    _start(stage, as_met(stage.campaign, Encounter(name=name[: limits.NAME_LENGTH])), groups, False)


def start_encounter(trying: bool, stage: CampaignStage) -> None:
    won = {each.id: "won" for each in stage.campaign.all(Encounter) if each.ending == "won"}
    near = [each.id for each in encounters_in_sight(stage)]
    encounter: Encounter = stage.subject(Kind.ENCOUNTER, "Which encounter?", near, won)
    encounter = grid.set_out(stage, aftermath.chosen_lineup(stage, encounter))
    groups = groups_of(stage.campaign, encounter)
    if not groups:
        raise UserError(f"{encounter.name} has no one in it yet.")
    _start(stage, encounter, groups, trying)


def _start(
    stage: CampaignStage, plan: Encounter, groups: list[AnyMonsterGroup], trying: bool
) -> None:
    if not _make_room(stage, trying):
        _reinforce(stage, groups)
        stage.edit_fight(traps=stage.running.traps + plan.traps)
        return
    paused, clock = stage.fight_record, stage.fight.clock
    state: AnyFightRecord = FightRecord(
        id=new_id(),
        name=plan.name,
        order=stage.campaign.last_order(Kind.FIGHT) + 1,
        encounter="" if trying else plan.id,
        scene=stage.answers.given.get(Kind.SCENE, ""),
        started=clock,
        traps=plan.traps,
        grid=plan.grid,
        map=plan.map,
        opening=plan.opening,
        try_out=TryOut(clock, paused.id if paused else "") if trying else None,
    )
    stage.switch_to(state)
    stage.label = f"{'Try out' if trying else 'Start'} {plan.name}"
    stage.fight.tell(f"{'Trying out' if trying else 'A fight begins'}: {plan.name}")
    if plan.opening.ambush:
        stage.fight.tell(AMBUSHES[plan.opening.ambush])
    seating.seat_party(stage, plan.hero_squares)
    _join(stage, [*companion_copies(stage.campaign), *groups] if trying else groups)
    for who in stage.fight.turn_order:
        if who.is_member and not who.is_hero and stage.fight.rolls_initiative:
            seating.set_initiative(stage, who, None)  # a companion's is rolled, as a monster's is
    turns.begin_when_ready(stage)


def _make_room(stage: CampaignStage, trying: bool) -> bool:
    """Settle what becomes of a running fight. False if the newcomers join it instead."""
    if stage.fight_record is not None and stage.fight_record.try_out:
        _close(stage)
    if stage.fight_record is None or trying:
        return True
    options = [
        Option("pause", "Set it aside", "It can be resumed later"),
        Option("end", "End it", "With no awards"),
        Option("join", "Join it", "The newcomers are reinforcements"),
    ]
    choice = stage.answers.choose(
        "running", f"{stage.fight_record.name} is still running", options, "pause"
    )
    if choice == "end":
        aftermath.remember(stage, aftermath.ending_of(stage))
        _close(stage)
    return choice != "join"


def _reinforce(stage: CampaignStage, groups: Sequence[AnyMonsterGroup]) -> None:
    """Bring in monsters that no printed sheet has named."""
    _join(stage, groups)
    seating.number_the_first(stage)


def _join(stage: CampaignStage, groups: Sequence[AnyMonsterGroup]) -> None:
    """Bring monsters into the running fight, holding back those of a later wave."""
    now = [group for group in groups if not group.wave]
    stage.edit_fight(reserves=(*stage.running.reserves, *(each for each in groups if each.wave)))
    earlier = set(stage.fight.turn_order)
    in_sight, seen_groups = grid.bring_on(stage, now)
    if now:
        stage.label = stage.label or f"Bring in {lineup_text(now)}"
        seen = lineup_text(seen_groups)
        public = f"{seen} joined" if seen and stage.fight.round else ""
        told_of = in_sight if public else []
        if stage.fight.round or lineup_text(now) != stage.running.name:  # or it has just been said
            stage.fight.tell(f"Joining: {lineup_text(now)}", public=public, others=told_of)
    if stage.fight.round:
        for who in [each for each in stage.fight.turn_order if each not in earlier]:
            stage.fight.welcome(who)


def reinforce(improvising: bool, stage: CampaignStage) -> None:
    prompt = "Make up a monster: how many, and what?" if improvising else "Who joins?"
    _join_or_start(stage, _typed_groups(stage, prompt, improvising))


def add_monster(stage: CampaignStage) -> None:
    monster = stage.subject(Kind.MONSTER, "Which monster?")
    count = stage.answers.number("count", f"How many of {monster.name}?", 1, limits.COMBATANTS, 1)
    _join_or_start(stage, [MonsterGroup(monster=monster, count=count)])


def send_person(stage: CampaignStage) -> None:
    """Bring in a person from the notes, under their own name."""
    armed = [each for each in stage.campaign.all(Note) if each.stats]
    if not armed:
        raise UserError("No one has stats yet. Give a person some, on their page in the Planner.")
    options = [Option(each.id, each.name) for each in armed]
    chosen = stage.answers.choose(Kind.NOTE, "Who fights?", options)
    person = next(each for each in armed if each.id == chosen)
    monster = person_as_monster(stage.campaign, person)
    is_ally = stage.answers.toggle("ally", "On the party's side", "")
    if is_ally and stage.fight_record is None:
        raise UserError(f"Start the fight first, and then {person.name} can join the party.")
    _join_or_start(stage, [MonsterGroup(monster=monster, ally=is_ally)])


def _join_or_start(stage: CampaignStage, groups: list[AnyMonsterGroup]) -> None:
    if stage.fight_record is None:
        _start_unplanned(stage, groups)
    else:
        _reinforce(stage, groups)


def next_wave(stage: CampaignStage) -> None:
    reserves = stage.running.reserves
    waves = sorted({group.wave for group in reserves})
    if not waves:
        raise UserError("No wave is held back.")
    options = [
        Option(
            str(wave), f"Wave {wave}", lineup_text(each for each in reserves if each.wave == wave)
        )
        for wave in waves
    ]
    wave = int(
        stage.answers.choose(
            "wave", "Which wave arrives?", options, options[0].value if len(options) > 1 else None
        )
    )
    if _HOLD in stage.answers.given:
        stage.edit_fight(opening=stage.running.opening.with_cue(Cue(wave=wave, when="word")))
        stage.label = f"Hold wave {wave} back"
        return
    stage.edit_fight(reserves=tuple(each for each in reserves if each.wave != wave))
    _join(stage, [replace(each, wave=0) for each in reserves if each.wave == wave])


def due_waves(stage: CampaignStage) -> list[list[PresetAction]]:
    """For each wave whose cue has come, the offers to bring it in or to hold it back."""
    state, fight = stage.fight_record, stage.fight
    if state is None or not state.round:
        return []
    due = []
    for place, wave in enumerate(sorted({group.wave for group in state.reserves})):
        cue = state.opening.cue_of(wave)
        is_next = place == 0 and cue.when != "word" and not fight.stands(fight.enemies)
        if is_next or ReadyCue(cue).has_come(fight.round, fight.enemies):
            who = lineup_text(each for each in state.reserves if each.wave == wave)
            which = {"wave": str(wave)}
            bring = PresetAction(ActionKey.WAVE, which, "Bring it in", f"Wave {wave} is due: {who}")
            due.append([bring, PresetAction(ActionKey.WAVE, which | {_HOLD: ""}, "Hold it back")])
    return due


def bring_in(stage: CampaignStage) -> None:
    seated = {seat.id for seat in stage.running.seats}
    # A try-out has its own copies of the companions.
    members = stage.campaign.party if stage.is_try_out else stage.campaign.members
    away = {hero.id: hero for hero in members if hero.in_party and hero.id not in seated}
    if not away:
        raise UserError("The whole party is already in the fight.")
    options = [Option(hero.id, hero.name) for hero in away.values()]
    who = seating.seat_hero(stage, away[stage.answers.choose("hero", "Who joins?", options)])
    stage.edit(who, absent=False)
    if stage.fight.rolls_initiative:
        seating.set_initiative(
            stage, who, turns.typed_initiative(stage, who, "With nothing typed, gmdesk rolls it.")
        )
    seating.take_place(stage, who)
    grid.place_everyone(stage)
    stage.fight.tell(f"{who.name} joins the fight", who, public=f"{who.name} joins the fight")


def end_fight(stage: CampaignStage) -> None:
    state, order = stage.running, stage.fight.turn_order
    seen = [who for who in order if not who.seat.hidden]
    foes = Counter([*(who.record.name for who in seen if not who.on_party_side), *state.removed])
    names = listed(several(count, name) for name, count in foes.items())
    title = f"A fight with {names}" if names else "A fight"
    ending = aftermath.asked_ending(stage)
    ruled = "" if ending == aftermath.ending_of(stage) else ending
    stage.report(
        f"{state.name}: {_result(order, stage.fight.round, ruled)}",
        recap=f"{title}: {_result(seen, state.seen_round, ruled)}",
    )
    stage.label = f"End {state.name}"
    if not state.try_out:
        aftermath.remember(stage, ending)
        stage.campaign.game.award(stage, [who for who in order if who.is_hero])
    stage.answers.review()
    _close(stage)


def _result(combatants: Sequence[Combatant], rounds: int, ruled: str) -> str:
    """How a fight ended, as far as these combatants show, unless the GM has ruled on it."""
    ending = ruled or aftermath.ending_among(combatants)
    outcome = "the party fled" if ending == "fled" else ending
    when = f"round {rounds}" if ending == "fled" else counted(rounds, "round")
    clauses = [f"{outcome} in {when}" if rounds else outcome]
    members = [who for who in combatants if who.is_member]
    if down := [who.name for who in members if not (who.standing or who.gone or who.dead)]:
        clauses.append(f"{listed(down)} down at the end")
    if dead := [who.name for who in members if who.dead]:
        clauses.append(f"{listed(dead)} died")
    return "; ".join(clauses)


def _close(stage: CampaignStage) -> None:
    """End the running fight. After a try-out, whatever it interrupted carries on."""
    try_out = stage.running.try_out
    if try_out is None:
        if stage.running.opening.ambush and stage.fight.round == 1:
            stage.fight.pass_time(ROUND)  # or the surprise would last into the next fight
        stage.campaign.game.wind_down(stage)
    stage.edit_fight(ended=True, reserves=(), labels=(), numbers={}, removed=())
    fights: Any = stage.campaign.records(Kind.FIGHT)
    stage.switch_to(fights.get(try_out.resumes) if try_out else None)


def paused_fights(stage: CampaignStage) -> list[AnyFightRecord]:
    running = stage.fight_record.id if stage.fight_record else ""
    fights: list[AnyFightRecord] = stage.campaign.all(FightRecord)
    return [fight for fight in fights if not fight.ended and fight.id != running]


def pause(stage: CampaignStage) -> None:
    stage.fight.tell(f"{stage.running.name} is set aside")
    stage.switch_to(None)


def resume(stage: CampaignStage) -> None:
    paused = {fight.id: fight for fight in paused_fights(stage)}
    if not paused:
        raise UserError("No fight has been set aside.")
    options = [Option(each.id, each.name, f"Round {each.round or 1}") for each in paused.values()]
    chosen = paused[stage.answers.choose(Kind.FIGHT, "Resume which fight?", options)]
    if stage.fight_record is not None and stage.fight_record.try_out:
        _close(stage)
    stage.switch_to(chosen)
    stage.fight.tell(f"{chosen.name} resumes")
    stage.label = f"Resume {chosen.name}"


ACTIONS = (
    Action(ActionKey.QUICK_FIGHT, "Unplanned fight", quick_fight, Scope.START, "Ctrl+I"),
    Action(
        ActionKey.START,
        "Start an encounter",
        partial(start_encounter, False),
        Scope.START,
        "",
        Kind.ENCOUNTER,
    ),
    Action(
        ActionKey.TRY_OUT,
        "Try out an encounter",
        partial(start_encounter, True),
        Scope.START,
        "",
        Kind.ENCOUNTER,
    ),
    Action(ActionKey.RESUME, "Resume a fight", resume, Scope.START),
    Action(ActionKey.REINFORCE, "Reinforcements", partial(reinforce, False), Scope.START, "R"),
    Action(ActionKey.IMPROVISE, "Improvise a monster", partial(reinforce, True), Scope.START, "N"),
    Action(
        ActionKey.ADD_MONSTER, "Send into combat", add_monster, Scope.START, subject=Kind.MONSTER
    ),
    Action(ActionKey.SEND_PERSON, "Send a person into combat", send_person, Scope.START),
    Action(ActionKey.WAVE, "Next wave", next_wave, Scope.FIGHT, "Shift+W"),
    Action(ActionKey.BRING_IN, "Bring in a PC", bring_in, Scope.FIGHT),
    Action(ActionKey.PAUSE, "Set the fight aside", pause, Scope.FIGHT),
    Action(ActionKey.END_FIGHT, "End the fight", end_fight, Scope.FIGHT, "Ctrl+E"),
)
