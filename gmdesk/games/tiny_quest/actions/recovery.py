"""Surviving, dying, waking, first aid and sleep."""

from gmdesk.core import clock, limits
from gmdesk.core.engine.dice_text import total_of
from gmdesk.core.errors import UserError
from gmdesk.core.play.actions import Action, ActionKey, Scope
from gmdesk.core.play.questions import HOURS_OF_REST
from gmdesk.games.tiny_quest.actions.growth import grant
from gmdesk.games.tiny_quest.actions.keys import TinyAction
from gmdesk.games.tiny_quest.actions.stage import TinyStage
from gmdesk.games.tiny_quest.engine import totals
from gmdesk.games.tiny_quest.engine.fight import SLEEP_TIME
from gmdesk.games.tiny_quest.engine.fighter import Fighter

_MOST_TRIES = 12 * 24  # a whole day of first aid


def survive(stage: TinyStage) -> None:
    who = stage.hero()
    if not who.survival_checks:
        raise UserError(f"{who.name} has no survival check to roll.")
    stage.fight.survival_check(who)
    stage.label = f"{who.name}'s survival check"
    stage.keep_memo()  # the power that dropped them may still be countered


def spare(stage: TinyStage) -> None:
    who = stage.hero()
    stage.fight.tell(f"{who.name} is spared", None, who)
    _let_live(stage, who)
    stage.fight.pass_time(0)  # they wake if their ten minutes are already up


def _let_live(stage: TinyStage, who: Fighter) -> None:
    """Take a PC out of danger of death, and offer any XP that they missed while dying."""
    missed = who.character.xp_if_spared
    stage.edit(who, survival_checks=0, dying=False, xp_if_spared=0)
    if missed:
        xp = stage.answers.number(
            "xp", f"{who.name}'s XP for the last fight", 0, limits.AMOUNT, missed
        )
        grant(stage, [who], xp, 0)


def die(stage: TinyStage) -> None:
    who = stage.hero()
    stage.edit(
        who, dead=True, dying=False, survival_checks=0, xp_if_spared=0, effects=(), exposure=None
    )
    stage.report(f"{who.name} dies", who, f"{who.name} dies")


def wake(stage: TinyStage) -> None:
    fallen = [who for who in stage.everyone if not (who.standing or who.dead or who.gone)]
    if not fallen:
        raise UserError("No one is down.")
    who = stage.target("Who wakes?", fallen, default=fallen[0])
    if who.dying:
        _let_live(stage, who)
    for condition in who.conditions:
        if condition.rule.helpless:
            stage.fight.end_condition(who, condition)
    stage.edit(who, wounds=min(who.wounds, who.limit - 1))
    news = stage.label = f"{who.name} is back up"
    stage.fight.tell(news, None, who, news)


def first_aid(stage: TinyStage) -> None:
    fight = stage.fight
    hurt = [who for who in stage.everyone if who.wounds and not (who.is_slain() or who.dying)]
    if not hurt:
        raise UserError("No one is hurt.")
    neediest = max(hurt, key=lambda who: (who.on_party_side, who.wounds))
    patient = stage.target("Who is treated?", hurt, default=neediest)
    if patient.is_slain():
        raise UserError(f"{patient.name} is past healing.")
    able = [who for who in stage.heroes if who.standing]
    best = max(able, key=_first_aid_bonus, default=None)
    healer = stage.target("Who gives first aid?", default=best, key="healer")
    until_healed = stage.answers.toggle("until", "Until healed", "U")
    one_off = stage.answers.one_off()
    if stage.fight_record is not None:
        stage.answers.warn("First aid takes 5 minutes, outside a fight.")
    stage.warn_if_down(healer)
    started, stage.label = fight.clock, f"First aid for {patient.name}"
    hopeless = _first_aid_bonus(healer) + one_off + 20 < totals.FIRST_AID_DC
    if until_healed and hopeless:
        raise UserError(f"{healer.name} cannot reach DC {totals.FIRST_AID_DC}.")
    for _ in range(_MOST_TRIES if until_healed else 1):
        if not fight.first_aid(healer, patient, one_off):
            stage.answers.warn("First aid stops when a save against heat or cold falls due.")
            break
        if not patient.wounds or stage.answers.waiting:
            break
    fight.tell(f"First aid takes {clock.span_text(fight.clock - started)}")


def _first_aid_bonus(who: Fighter) -> int:
    return total_of(totals.check_parts(who.creature, *totals.FIRST_AID)) + who.check_bonus


def sleep(stage: TinyStage) -> None:
    fight = stage.fight
    slept = clock.read_span(
        stage.answers.text("time", "Sleep how long?", default="8 h", options=HOURS_OF_REST),
        clock.HOUR,
    )
    is_night = stage.answers.toggle("new day", "Wake to a new day", "N", slept >= SLEEP_TIME)
    if stage.fight_record is not None:
        stage.answers.warn(f"{stage.fight_record.name} is still running.")
    until_dawn = clock.next_dawn(fight.clock) - fight.clock if is_night else 0
    slept = min(slept, stage.pass_time(max(slept, until_dawn)))
    news = stage.label = f"The party sleeps {clock.span_text(slept)}"
    stage.report(f"{news} and breaks camp on {stage.campaign.time_text(fight.clock)}")
    for who in stage.party:
        fight.rest(who, slept)


ACTIONS = (
    Action(TinyAction.FIRST_AID, "First aid", first_aid, Scope.PARTY),
    Action(ActionKey.REST, "Sleep", sleep, Scope.PARTY, "Ctrl+R"),
    Action(TinyAction.WAKE, "Wake someone", wake, Scope.PARTY),
    Action(TinyAction.SURVIVE, "Survival check", survive, Scope.HIDDEN),
    Action(TinyAction.SPARE, "Skip the survival check", spare, Scope.HIDDEN),
    Action(TinyAction.DIE, "Confirm a death", die, Scope.HIDDEN),
)
