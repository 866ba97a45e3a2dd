"""A list of locations from all over the planner: what a search finds, or what links to a note."""

from gmdesk.campaign.prep import journal, plans
from gmdesk.core.play.nights import NightKey
from gmdesk.core.records.prep import JournalLine, Scene
from gmdesk.core.text.markup import with_plain_links
from gmdesk.core.text.names import fold
from gmdesk.ui.planner.context import Context, Location
from gmdesk.ui.widgets.cells import Value, Words
from gmdesk.ui.widgets.tables import CellModel

_WORDS_BEFORE, _WORDS_SHOWN = 2, 14


def _excerpt(text: str, word: str) -> str:
    """The text from just before the word."""
    if word not in fold(text):
        return ""
    words = with_plain_links(text).split()
    words = [each.strip("*") for each in words if each.strip(">#-*")]
    place = next((n for n, each in enumerate(words) if word in fold(each)), 0)
    start = max(0, place - _WORDS_BEFORE)
    shown = " ".join(words[start : start + _WORDS_SHOWN])
    return f"…{shown}" if start else shown


class FoundModel(CellModel):
    """Each location over a line that says where it is, or why it was found."""

    def __init__(self, context: Context) -> None:
        super().__init__([""])
        self.context = context
        self.word = ""

    def cell(self, item: Location, column: int) -> Value:
        record = self.context.record(item)
        if record is None:
            return ""
        name, where, text = record.name, self.context.noun(record), getattr(record, "text", "")
        if isinstance(record, JournalLine):
            name = journal.night_title(NightKey(record.date, record.night))
        elif isinstance(record, Scene):
            holder = self.context.holder(item)
            name = plans.scene_name(record, holder)
            where = holder.name if holder else where
        why = _excerpt(text, self.word) if self.word and self.word not in fold(name) else ""
        return Words(name, why or where, stacked=True)
