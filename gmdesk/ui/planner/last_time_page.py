"""The page that a campaign opens on between nights: the recap, the party, threads and reminders."""

from functools import partial

from gmdesk.campaign.prep import edits, journal, last_time, nights
from gmdesk.core.blocks import Block, Heading, Text
from gmdesk.core.play.actions import ActionKey
from gmdesk.core.records.base import Change, Record
from gmdesk.core.records.calendar import Reminder
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Note
from gmdesk.ui.planner.context import TONIGHT, Context, Location
from gmdesk.ui.planner.names import PlannerCommand
from gmdesk.ui.planner.page import Page
from gmdesk.ui.planner.reader import ReadingCard
from gmdesk.ui.widgets.basics import OneLine, button, literal, row
from gmdesk.ui.widgets.chips import Chip, Chips

_NO_STORY = "After the first night, its recap will be here, and the campaign will open on it."
_NO_THREADS = "None. A thread is a note about something unfinished."


class LastTimePage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        run = self.desk.commands.run
        self.title, self.when = OneLine("Last time", "title"), OneLine(role="muted")
        self._write = button("Write the recap", self.start_writing, "pencil")
        self._go_on = button("", self._open_plan, "play", "primary")
        self.standing = ReadingCard(context, "Where things stand", larger_by=0)
        self.standing.handlers |= {"close": self._close_thread, "remove": self._remove_reminder}
        self.standing.followed.connect(self.follow)
        chips = Chips("Change where things stand")
        chips.show_chips(
            [
                Chip("Who is here, and where…", partial(run, PlannerCommand.WHO_IS_HERE)),
                Chip("New thread", self._new_thread),
                Chip("Set a reminder…", partial(self.desk.perform, ActionKey.REMIND)),
                Chip("Calendar…", partial(run, PlannerCommand.CALENDAR)),
            ]
        )
        heading = row((self.title, 1), self._write, self._go_on)
        self.lay_out([heading, self.when, (self.reader, 1)], [(self.standing, 1), chips])
        self.peek.hide()

    def refresh(self, is_new: bool) -> None:
        campaign, control = self.campaign, self.standing.control
        night, plan = journal.last_time(campaign), nights.plan_to_play(campaign)
        self.when.setText(night.title if night else "")
        self._write.setText(" Edit the recap" if night and night.recap_text else " Write a recap")
        self._go_on.setVisible(plan is not None)
        self._go_on.setText(literal(f" Go on with {plan.name[:24]}") if plan else "")
        self.reader.show_blocks(last_time.story(campaign, night) if night else [Text(_NO_STORY)])
        no_threads: list[Block] = [Heading("Open threads"), Text(_NO_THREADS, small=True)]
        self.standing.show_blocks(
            [
                *last_time.party(campaign),
                *(last_time.threads(campaign, control) or no_threads),
                *last_time.reminders(campaign, control),
            ]
        )

    def follow(self, record: Record, heading: str) -> None:
        self.context.open(record)
        self.desk.heading_wanted.emit(heading)

    def start_writing(self) -> None:
        night = journal.last_time(self.campaign)
        self.context.is_writing = True
        self.context.made.emit(Location(Kind.JOURNAL, night.lines[0].id) if night else TONIGHT)

    def _open_plan(self) -> None:
        if plan := nights.plan_to_play(self.campaign):
            first = nights.unplayed(self.campaign, plan)[0]
            self.context.jumped.emit(self.context.location_of(first, plan))

    def _new_thread(self) -> None:
        thread = Note(name=edits.free_name(self.campaign, Kind.NOTE, "New thread"), topic="thread")
        self.context.made.emit(Location(Kind.NOTE, edits.add(self.campaign, thread).id))

    def _close_thread(self, note_id: str) -> None:
        if note := self.campaign.get(Note, note_id):
            edits.edit(self.campaign, note, {"closed": True}, f"Close {note.name}")

    def _remove_reminder(self, reminder_id: str) -> None:
        if reminder := self.campaign.get(Reminder, reminder_id):
            self.campaign.commit("Remove a reminder", [Change(reminder, None)])
