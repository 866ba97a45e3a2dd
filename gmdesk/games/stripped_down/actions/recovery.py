"""Rest, wear on shields, and the derp."""

from msgspec.structs import replace

from gmdesk.core import clock
from gmdesk.core.engine.conditions import LOCKED
from gmdesk.core.errors import UserError
from gmdesk.core.play.actions import Action, ActionKey, Scope
from gmdesk.core.play.answers import read_number
from gmdesk.core.play.questions import HOURS_OF_REST
from gmdesk.games.stripped_down.actions.keys import StrippedAction
from gmdesk.games.stripped_down.actions.stage import StrippedStage
from gmdesk.games.stripped_down.engine import totals
from gmdesk.games.stripped_down.engine.fighter import Fighter
from gmdesk.games.stripped_down.options import has_magic


def rest(stage: StrippedStage) -> None:
    answers, fight = stage.answers, stage.fight
    hearts = answers.toggle("hearts", "Restore hearts", "E", True)
    bottles = has_magic(stage.rules) and answers.toggle("bottles", "Restore bottles", "B", True)
    is_night = answers.toggle("new day", "Until dawn: buffs come back", "N")
    typed = answers.text("time", "Rest how long?", default="8 h", options=HOURS_OF_REST)
    rested = clock.read_span(typed, clock.HOUR)
    if stage.fight_record is not None:
        stage.answers.warn(f"{stage.fight_record.name} is still running.")
    until_dawn = clock.next_dawn(fight.clock) - fight.clock if is_night else 0
    rested = stage.pass_time(max(rested, until_dawn))
    news = stage.label = f"The party rests {clock.span_text(rested)}"
    stage.report(f"{news}, until {stage.campaign.time_text(fight.clock)}")
    for who in stage.party:
        fight.rest(who, rested, hearts, bottles)


def calm_down(stage: StrippedStage) -> None:
    """Switch each PC's derp off as a fight ends, unless the GM keeps it on."""
    for who in stage.party:
        _unlock(who)
        if who.is_switched_on and not stage.answers.toggle(
            f"keep {who.id}", f"{who.name}'s derp stays on", ""
        ):
            stage.edit(who, **{"derp.on": False})
            stage.fight.tell(f"{who.name}'s derp is off", who)


def _unlock(who: Fighter) -> None:
    who.set_effects(tuple(effect for effect in who.effects if effect.key != LOCKED))


def wear(stage: StrippedStage) -> None:
    who = stage.target("Whose shields are damaged or mended?", default=stage.active)
    full, now = totals.full_shields(who.creature), who.shields
    prompt = f"{who.name} has {now} of {full} shields. How many now?"
    example = "A number, or a change such as -2 or +1"
    typed = stage.answers.text("shields", prompt, example, "-1", numbers=range(full + 1))
    number = read_number(typed, -full, full, "That")
    left = max(0, min(full, now + number)) if typed.startswith(("+", "-")) else number
    stage.edit(who, wear=full - left)
    stage.fight.tell(f"{who.name}'s shields go from {now} to {left}", None, who)


def switch_derp(stage: StrippedStage) -> None:
    who = stage.actor("Whose derp?")
    derp = who.creature.derp
    if not (derp.text or derp.specials):
        raise UserError(f"{who.name} has no derp.")
    _unlock(who)
    stage.edit(who, derp=replace(derp, on=not derp.on))
    news = stage.label = f"{who.name}'s derp is {'off' if derp.on else 'on'}"
    stage.fight.tell(news if derp.on else f"{news}. {derp.text}", who)


ACTIONS = (
    Action(ActionKey.REST, "Rest", rest, Scope.PARTY, "Ctrl+R"),
    Action(StrippedAction.DERP, "Turn the derp on or off", switch_derp, Scope.CREATURE, "Shift+D"),
    Action(StrippedAction.WEAR, "Damage or mend shields", wear, Scope.CREATURE, "W"),
)
