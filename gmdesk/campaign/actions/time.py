"""The campaign clock, free rolls, and catching up after a night played from paper."""

from gmdesk.core import clock
from gmdesk.core.actions import Action, Scope
from gmdesk.core.dice_text import read_dice
from gmdesk.core.stage import AnyStage


def pass_time(stage: AnyStage) -> None:
    fight = stage.fight
    seconds = clock.read_span(stage.ask.text("time", "How much time passes?", "10 min, 2 h, 1 day"))
    stage.label = f"Pass {clock.span_text(seconds)}"
    is_new_day = fight.clock + seconds >= clock.next_dawn(fight.clock)
    fight.tell(
        f"Time passes: {clock.span_text(seconds)}, to {clock.time_text(fight.clock + seconds)}"
    )
    fight.pass_time(seconds)
    if is_new_day and stage.ask.toggle("new day", "Daily uses come back", "", True):
        stage.library.game.new_day(stage)


def new_day(stage: AnyStage) -> None:
    fight = stage.fight
    dawn = clock.next_dawn(fight.clock)
    fight.tell(f"On to the next dawn: {clock.time_text(dawn)}")
    fight.pass_time(dawn - fight.clock)
    stage.library.game.new_day(stage)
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


ACTIONS = (
    Action("pass-time", "Pass time", pass_time, Scope.PARTY, "Ctrl+T"),
    Action("new-day", "New day", new_day, Scope.PARTY),
    Action("roll", "Roll dice", roll, Scope.PARTY, rolls_itself=True),
    Action("tally", "Update from paper", tally, Scope.HIDDEN),
)
