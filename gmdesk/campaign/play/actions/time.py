"""The campaign clock, and free rolls."""

from gmdesk.core import clock
from gmdesk.core.engine.dice_text import read_dice
from gmdesk.core.game import CampaignStage
from gmdesk.core.play.actions import TIME_LEFT, Action, ActionKey, Scope
from gmdesk.core.play.questions import Option

_SPANS = [
    Option(span, span)
    for span in (
        "1 min",
        "5 min",
        "10 min",
        "30 min",
        "1 h",
        "2 h",
        "4 h",
        "8 h",
        "1 day",
        "7 days",
    )
]
_DICE = [
    Option(dice, dice) for dice in ("d4", "d6", "2d6", "3d6", "d8", "d10", "d12", "d20", "d100")
]


def pass_time(stage: CampaignStage) -> None:
    example = "Pick one, or type any length: 45 min, 2 h, 1 day"
    typed = stage.answers.text("time", "How much time passes?", example, options=_SPANS)
    _let_pass(stage, clock.read_span(typed))


def _let_pass(stage: CampaignStage, seconds: int) -> None:
    """Pass time. If a save stops the clock, the rest is offered once the save is rolled."""
    passed = stage.pass_time(seconds)
    stage.label = f"Pass {clock.span_text(passed)}"
    stage.fight.tell(
        f"Time passes: {clock.span_text(passed)}, to {stage.campaign.time_text(stage.fight.clock)}"
    )
    if passed < seconds:
        stage.memo = {TIME_LEFT: seconds - passed}


def go_on(stage: CampaignStage) -> None:
    """Pass the time that a save broke into."""
    _let_pass(stage, stage.campaign.play_state.memo.get(TIME_LEFT, 0))
    stage.answers.review()


def new_day(stage: CampaignStage) -> None:
    _let_pass(stage, clock.next_dawn(stage.fight.clock) - stage.fight.clock)
    stage.label = "New day"
    stage.answers.review()


def roll(stage: CampaignStage) -> None:
    dice = read_dice(stage.answers.text("dice", "Roll what?", "Any dice: 2d6+1", options=_DICE))
    stage.fight.tell(f"Rolled {dice}: {dice.roll(stage.answers, str(dice))}")


ACTIONS = (
    Action(ActionKey.PASS_TIME, "Pass time", pass_time, Scope.PARTY, "Ctrl+T"),
    Action(ActionKey.GO_ON, "Let the rest of the time pass", go_on, Scope.HIDDEN),
    Action(ActionKey.NEW_DAY, "New day", new_day, Scope.PARTY),
    Action(ActionKey.ROLL, "Roll dice", roll, Scope.PARTY, rolls_itself=True),
)
