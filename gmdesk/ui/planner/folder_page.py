"""A folder of notes: its name, and what is in it."""

from gmdesk.campaign.prep import folders
from gmdesk.campaign.prep.journal import plain_with_links
from gmdesk.campaign.prep.notes import as_link
from gmdesk.core.blocks import Markdown, Text
from gmdesk.core.records.kinds import Kind
from gmdesk.core.text.names import natural_key
from gmdesk.core.text.wording import counted
from gmdesk.ui.planner.context import Context, Location
from gmdesk.ui.planner.page import Page
from gmdesk.ui.planner.title_field import TitleField
from gmdesk.ui.widgets.basics import MenuItems, menu_button, row

_MOST_LISTED = 100


class FolderPage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.title = TitleField()
        self.more = menu_button("", self.menu, "ellipsis", hint="More")
        self.lay_out([row((self.title, 1), self.more), (self.reader, 1)], [])
        self.title.editingFinished.connect(self._name_finished)

    def refresh(self, is_new: bool) -> None:
        if is_new:
            self.title.setText(self.location.within)
        notes = self.campaign.lookup(Kind.NOTE, folders.by_folder).unordered(self.location.within)
        names = sorted((each.name for each in notes), key=natural_key)
        items = (f"- {plain_with_links(as_link(name))}\n" for name in names[:_MOST_LISTED])
        count = Text(f"A folder of {counted(len(names), 'note')}", small=True)
        self.reader.show_blocks([count, Markdown("".join(items))])

    def start_naming(self) -> None:
        self.title.setFocus()
        self.title.selectAll()

    def _name_finished(self) -> None:
        path = folders.read_folder(self.title.text())
        if path and path != self.location.within:
            folders.rename_folder(self.campaign, self.location.within, path)
            self.context.wanted.emit(Location(Kind.NOTE, "", path))
        else:
            self.title.setText(self.location.within)

    def delete(self) -> None:
        path = self.location.within
        folders.rename_folder(self.campaign, path, path.rpartition("/")[0])
        self.desk.say(f"The folder {path} is gone, and its notes are kept.")

    def menu(self) -> MenuItems:
        return [
            ("Rename", self.start_naming),
            ("Remove the folder, and keep its notes", self.delete),
        ]
