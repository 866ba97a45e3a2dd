"""Adding a condition, ending one, and keeping one secret."""

from msgspec.structs import replace

from gmdesk.core import clock
from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.engine.conditions import condition_of
from gmdesk.core.engine.effects import (
    EXAMPLES,
    condition_key,
    effect_text,
    read_effect,
    with_listed,
)
from gmdesk.core.errors import UserError
from gmdesk.core.game import CampaignStage
from gmdesk.core.play.actions import Action, ActionKey, Scope
from gmdesk.core.play.questions import Option
from gmdesk.core.records.base import ConditionEntry, new_id
from gmdesk.core.records.fields import checked
from gmdesk.core.records.kinds import Kind
from gmdesk.core.rulebook.special_text import condition_text
from gmdesk.core.text.names import fold
from gmdesk.core.text.wording import listed

_LENGTHS = [
    Option("usual", "Lasts as listed or typed"),
    *(
        Option(str(seconds), f"Lasts {clock.span_text(seconds)}")
        for seconds in (*(rounds * clock.ROUND for rounds in (1, 2, 3, 5)), 60, 600, clock.HOUR)
    ),
    Option("0", "Lasts until it is ended"),
]


def add_condition(stage: CampaignStage) -> None:
    fight, campaign = stage.fight, stage.campaign
    targets = stage.one_or_several("Who gets a condition?")
    names = listed(who.name for who in targets)
    listed_ones: list[ConditionEntry] = campaign.usable(Kind.CONDITION)
    options = [
        Option(
            each.typed,
            each.name,
            condition_text(each.typed, fight.terms).removeprefix(each.name).strip(" ()"),
        )
        for each in sorted(listed_ones, key=lambda each: each.built_in)
    ]
    length = stage.answers.pick("lasts", "How long it lasts", "L", _LENGTHS, "usual")
    example = f"Pick one, or type your own: {EXAMPLES}."
    typed = stage.answers.text("condition", f"Condition on {names}", example, options=options)
    picked = next((each for each in listed_ones if each.built_in and each.typed == typed), None)
    effect = read_effect(typed, 0, "")
    if own := campaign.own_condition(condition_key(effect.name)):
        # Picking it types its whole rule, and typing its name alone gets the same.
        effect = replace(
            with_listed(effect, own), **({} if effect.ends is None else {"ends": effect.ends})
        )
    elif not picked:
        alike = (each for each in listed_ones if fold(each.name).startswith(fold(typed)))
        if like := next(alike, None):
            stage.answers.warn(f"This is not the listed {like.name}. The down arrow picks that.")
        if stage.answers.toggle("keep", "Keep it in the list", "K"):
            _keep(stage, effect.name, typed)
    if length != "usual":
        effect = replace(effect, ends=int(length) or None)
    condition = condition_of(effect)
    for who in targets:
        fight.afflict(who, condition.rule, condition.ends, stage.active.id if stage.active else "")
    stage.label = f"{effect.name} on {names}"


def _keep(stage: CampaignStage, name: str, typed: str) -> None:
    rule = " ".join(typed.split()).removeprefix(name).strip(" ,")
    entry = checked({"id": new_id(), "name": name, "rule": rule}, ConditionEntry)
    stage.draft.write(replace(entry, order=stage.campaign.last_order(Kind.CONDITION) + 1))


def _ask_condition(stage: CampaignStage, prompt: str) -> tuple[Combatant, int]:
    """Ask for someone, and for the place of one of their conditions."""
    affected = [who for who in stage.everyone if who.conditions]
    if not affected:
        raise UserError("No one has a condition.")
    who = stage.target(prompt, affected, default=affected[0])
    options = [
        Option(str(place), effect_text(effect, stage.fight.terms, stage.fight.clock))
        for place, effect in enumerate(who.effects)
    ]
    if not options:
        raise UserError(f"{who.name} has no condition.")
    return who, int(stage.answers.choose("effect", "Which?", options))


def end_condition(stage: CampaignStage) -> None:
    who, place = _ask_condition(stage, "Whose condition ends?")
    stage.fight.end_condition(who, who.conditions[place])


def switch_secret(stage: CampaignStage) -> None:
    """Tell the players of a secret condition, or make a secret of one."""
    who, place = _ask_condition(stage, "Whose condition is revealed, or kept secret?")
    effects = list(who.effects)
    effect = effects[place] = replace(
        effects[place], secret=not effects[place].secret, secret_of=""
    )
    who.set_effects(tuple(effects))
    state = "a secret" if effect.secret else "no longer a secret"
    stage.fight.tell(f"{effect.name} on {who.name} is {state}", None, who)
    stage.answers.review()


ACTIONS = (
    Action(ActionKey.CONDITION, "Add a condition", add_condition, Scope.CREATURE, "C"),
    Action(ActionKey.END_CONDITION, "End a condition", end_condition, Scope.CREATURE, "Shift+C"),
    Action(
        ActionKey.SECRET,
        "Reveal a condition, or keep it secret",
        switch_secret,
        Scope.CREATURE,
        "Shift+U",
    ),
)
