"""The console's words for where a dialogue stands."""

from collections.abc import Iterator

from gmdesk.campaign.play.dialogue import Dialogue
from gmdesk.core.game import CampaignStage
from gmdesk.core.play.questions import ChoiceQuestion, Roll, TargetQuestion, TextQuestion

_FEW_ROLLS, _FEW_LINES, _MOST_SHOWN = 6, 4, 14
_LONGEST_LINE, _LONGEST_ONLY_LINE = 200, 600


def _waiting(dialogue: Dialogue) -> Roll | None:
    return next((roll for roll in dialogue.settled.answers.rolls if roll.total is None), None)


def title(dialogue: Dialogue) -> str:
    return " · ".join(filter(None, [dialogue.request.action.label, dialogue.shown.answers.step]))


def prompt(dialogue: Dialogue) -> str:
    if dialogue.question is not None:
        return dialogue.question.prompt
    roll = _waiting(dialogue)
    return "Apply this result?" if roll is None else roll.title


def placeholder(dialogue: Dialogue) -> str:
    question = dialogue.question
    if question is None:
        roll = _waiting(dialogue)
        return f"Type or click your {roll.dice}" if roll else "Enter to apply"
    if isinstance(question, TargetQuestion):
        if question.most == 1:
            return "A letter, or + for several" if dialogue.can_take_several() else "Their letter"
        return "Letters, or just Enter" if question.default else "Their letters"
    if isinstance(question, ChoiceQuestion):
        return "Its key, or part of its name" if all(k for k, _ in dialogue.options) else "Search"
    return question.default or ""


def verb(dialogue: Dialogue) -> str:
    """The word for what Enter does."""
    if dialogue.shown.finished:
        return "Apply"
    question = dialogue.question
    is_for_dice = question is None or (isinstance(question, TextQuestion) and bool(question.about))
    return "Roll it" if is_for_dice and not dialogue.typed.strip() else "Next"


def outcome(dialogue: Dialogue, now: CampaignStage) -> str:
    """The log lines that the preview would write.

    If some might be out of view, what they come to stands first. After many rolls it stands alone.
    """
    shown = dialogue.shown
    lines = [line.text for line in shown.lines]
    is_long = shown.finished and len(lines) > _FEW_LINES
    changes = _latest(list(_health_changes(now, shown.stage))) if is_long else []
    has_many_rolls = len(shown.answers.rolls) > _FEW_ROLLS
    lines = changes if changes and has_many_rolls else [*changes, *_latest(lines)]
    longest = _LONGEST_ONLY_LINE if len(lines) == 1 else _LONGEST_LINE
    return "\n".join(line if len(line) <= longest else f"{line[:longest]}…" for line in lines)


def _latest(lines: list[str]) -> list[str]:
    if len(lines) <= _MOST_SHOWN:
        return lines
    return [f"… {len(lines) - _MOST_SHOWN + 1} earlier lines", *lines[1 - _MOST_SHOWN :]]


def _health_changes(now: CampaignStage, then: CampaignStage) -> Iterator[str]:
    vitals, before = now.campaign.game.vitals, {who.id: who for who in now.everyone}
    for who in then.everyone:
        if who.id in before and who.wounds != before[who.id].wounds:
            old, new = vitals(now.fight, before[who.id]).health, vitals(then.fight, who).health
            falls = ", and falls" if before[who.id].standing and not who.standing else ""
            yield f"{who.name}: {new.label.lower()} {old.filled} \u2192 {new.filled}{falls}"
