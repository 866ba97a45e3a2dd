"""The box that narrows the list of notes to one topic or one tag."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QComboBox

from gmdesk.core.game import CampaignView
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Note
from gmdesk.ui.widgets.basics import fill_combo

_TOPICS = {
    "person": "People",
    "place": "Places",
    "faction": "Factions",
    "thread": "Open threads",
    "closed": "Closed threads",
    "handout": "Handouts",
}


def _filed_under(note: Note) -> list[str]:
    return ["closed" if note.is_closed_thread else note.topic, *(f"#{t}" for t in note.tags)]


class NoteFilter(QComboBox):
    """Narrows the notes to a topic or a tag.

    It offers only the topics and tags that are in use, and hides while there are none.
    """

    def __init__(self, campaign: CampaignView) -> None:
        super().__init__()
        self._campaign = campaign
        self._choices: dict[str, str] = {}
        self.setAccessibleName("Which notes")
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)

    @property
    def _key(self) -> str:
        return str(self.currentData() or "")

    @property
    def test(self) -> Callable[[Note], bool] | None:
        """What a note must pass to be listed, if anything."""
        key = self._key
        return (lambda note: key in _filed_under(note)) if key else None

    def fitting(self, note: Note) -> Note:
        """A new note with the topic or the tag that is chosen."""
        if self._key.startswith("#"):
            return replace(note, tags=(self._key[1:],))
        return replace(note, topic=self._key.replace("closed", "thread")) if self._key else note

    def refresh(self) -> None:
        keys = {*self._campaign.lookup(Kind.NOTE, _filed_under), self._key}
        tags = sorted((key for key in keys if key.startswith("#")), key=str.casefold)
        topics = {key: text for key, text in _TOPICS.items() if key in keys}
        choices = {"": "All notes", **topics, **{tag: tag for tag in tags}}
        if choices != self._choices:
            self._choices = choices
            fill_combo(self, choices, self._key)
        self.setVisible(len(choices) > 1)
