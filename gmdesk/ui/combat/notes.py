"""The running fight's scene and notes, to read without leaving the Combat pane."""

from gmdesk.campaign.play import fight_notes
from gmdesk.core.blocks import Block, Heading, Markdown, Text
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.widgets.linked_card import LinkedCard

_NOTHING = "Nothing is written for this fight. Its scene and its encounter's notes would be here."


class FightNotes(LinkedCard):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "The scene and the notes", larger_by=1)
        self._campaign = desk.campaign
        self.has_any = False
        self.is_wanted = False  # in place of the buttons of whoever acts

    def refresh(self) -> None:
        fight = self._campaign.running_fight
        texts = fight_notes.notes_of(self._campaign, fight) if fight else []
        blocks: list[Block] = []
        for heading, text in texts:
            blocks += [Heading(heading), Markdown(text)]
        self.show_blocks(blocks or [Text(_NOTHING, small=True)])
        self.has_any = bool(texts)
        self.is_wanted = self.is_wanted and fight is not None
