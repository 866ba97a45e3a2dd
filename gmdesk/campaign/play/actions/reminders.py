"""Setting a reminder: for a time on the clock, or for a round of the running fight."""

from gmdesk.campaign.play.fight_notes import reminders_in
from gmdesk.core.errors import UserError
from gmdesk.core.game import CampaignStage
from gmdesk.core.play.actions import Action, ActionKey, Scope
from gmdesk.core.records.base import new_id
from gmdesk.core.records.calendar import Reminder
from gmdesk.core.records.kinds import Kind
from gmdesk.core.rulebook import dates


def remind(stage: CampaignStage) -> None:
    campaign, now = stage.campaign, stage.fight.clock
    text = stage.answers.text("text", "Remind you of what?", "For example: the ransom falls due")
    if not text:
        raise UserError("Say what the reminder is for.")
    examples = dates.examples(campaign.calendar, now)
    if stage.fight_record is not None:
        examples = f"round {stage.fight.round + 2}, every round, {examples}"
    when = stage.answers.text("when", "When?", examples)
    line = f"{when.capitalize()}: {text}"
    if reminders_in(line):
        _remind_by_round(stage, line)
    else:
        due = dates.read_moment(campaign.calendar, now, when)
        order = campaign.last_order(Kind.REMINDER) + 1
        stage.draft.write(Reminder(id=new_id(), order=order, text=text, due=due))
        stage.fight.tell(f"A reminder for {campaign.time_text(due)}: {text}")
    stage.label = "Set a reminder"


def _remind_by_round(stage: CampaignStage, line: str) -> None:
    reminder = reminders_in(line)[0]
    notes = stage.running.notes
    if not reminder.every and reminder.round < max(1, stage.fight.round):
        raise UserError(f"That has passed: it is now round {stage.fight.round}.")
    stage.edit_fight(notes=f"{notes}- {line}\n")
    stage.fight.tell(f"A reminder. {line}")


ACTIONS = (Action(ActionKey.REMIND, "Set a reminder", remind, Scope.PARTY),)
