"""The console's words for where a dialogue stands."""

from gmdesk.campaign.dialogue import Dialogue
from gmdesk.core.questions import ChoiceQuestion, Roll, TargetQuestion

_MOST_LINES = 5


def _waiting(dialogue: Dialogue) -> Roll | None:
    return next((roll for roll in dialogue.settled.script.rolls if roll.total is None), None)


def title(dialogue: Dialogue) -> str:
    return dialogue.request.action.label


def prompt(dialogue: Dialogue) -> str:
    if dialogue.question is not None:
        return dialogue.question.prompt
    roll = _waiting(dialogue)
    return "Does this stand?" if roll is None else roll.title


def placeholder(dialogue: Dialogue) -> str:
    question = dialogue.question
    if question is None:
        roll = _waiting(dialogue)
        return f"{roll.dice}, or Enter to roll" if roll else "Enter to apply"
    if isinstance(question, TargetQuestion):
        if question.most == 1:
            return "Their letter"
        return "Letters, or Enter for those marked" if question.default else "Their letters"
    if isinstance(question, ChoiceQuestion):
        return "Its key, or part of its name" if all(k for k, _ in dialogue.options) else "Search"
    return question.default or ""


def verb(dialogue: Dialogue) -> str:
    """What Enter does."""
    if dialogue.shown.finished:
        return "Apply"
    return "Roll" if dialogue.question is None and not dialogue.typed.strip() else "Next"


def outcome(dialogue: Dialogue) -> str:
    """The last of the log lines that the preview would write."""
    lines = [line.text for line in dialogue.shown.lines]
    if len(lines) > _MOST_LINES:
        lines = [f"… {len(lines) - _MOST_LINES + 1} earlier lines", *lines[1 - _MOST_LINES :]]
    return "\n".join(line if len(line) <= 200 else f"{line[:200]}…" for line in lines)
