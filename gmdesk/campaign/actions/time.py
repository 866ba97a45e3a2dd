"""The campaign clock, free rolls, and catching up after a night played from paper."""

from gmdesk.core import clock
from gmdesk.core.actions import TIME_LEFT, Action, Scope
from gmdesk.core.dice_text import read_dice
from gmdesk.core.stage import AnyStage


def pass_time(stage: AnyStage) -> None:
    typed = stage.ask.text("time", "How much time passes?", "10 min, 2 h, 1 day")
    _let_pass(stage, clock.read_span(typed))


def _let_pass(stage: AnyStage, seconds: int) -> None:
    """If a save stops the clock, the rest of the time is offered once the save is rolled."""
    passed = stage.pass_time(seconds)
    stage.label = f"Pass {clock.span_text(passed)}"
    stage.fight.tell(
        f"Time passes: {clock.span_text(passed)}, to {clock.time_text(stage.fight.clock)}"
    )
    if passed < seconds:
        stage.memo = {TIME_LEFT: seconds - passed}


def go_on(stage: AnyStage) -> None:
    """Pass the time that a save broke into."""
    _let_pass(stage, stage.library.present.memo.get(TIME_LEFT, 0))
    stage.ask.review()


def new_day(stage: AnyStage) -> None:
    _let_pass(stage, clock.next_dawn(stage.fight.clock) - stage.fight.clock)
    stage.label = "New day"
    stage.ask.review()


def roll(stage: AnyStage) -> None:
    dice = read_dice(stage.ask.text("dice", "Roll what?", "2d6+1"))
    stage.fight.tell(f"Rolled {dice}: {dice.roll(stage.ask, str(dice))}")


def tally_key(hero_id: str, label: str) -> str:
    return f"{hero_id} {label}"


def tally(stage: AnyStage) -> None:
    """Its answers are the cells of the table, under `tally_key`."""
    stage.fight.tell("The party is brought up to date from paper")
    for who in stage.heroes:
        for column in stage.library.game.tallies:
            typed = stage.ask.answers.get(tally_key(who.id, column.label))
            if typed is not None and typed.strip() != column.current(who):
                column.apply(stage, who, typed.strip())
    stage.fight.account_for_falls(rolls_are_owed=False)


ACTIONS = (
    Action("pass-time", "Pass time", pass_time, Scope.PARTY, "Ctrl+T"),
    Action("go-on", "Let the rest of the time pass", go_on, Scope.HIDDEN),
    Action("new-day", "New day", new_day, Scope.PARTY),
    Action("roll", "Roll dice", roll, Scope.PARTY, rolls_itself=True),
    Action("tally", "Update from paper", tally, Scope.HIDDEN),
)
