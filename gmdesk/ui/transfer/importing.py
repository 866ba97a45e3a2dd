"""The import dialog: a file or pasted text, then a preview, then one undo step."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from time import perf_counter

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QPlainTextEdit, QStackedWidget, QWidget

from gmdesk.core.errors import UserError
from gmdesk.core.game import AnyGame
from gmdesk.core.records.kinds import LINKED_KINDS, Kind
from gmdesk.core.records.prep import Adventure
from gmdesk.exchange import export
from gmdesk.exchange.decoding import CODE_PAGES, EncodingNeededError
from gmdesk.exchange.import_plan import ImportPlan
from gmdesk.exchange.importer import Importer
from gmdesk.exchange.jobs import Job, Progress, result_of
from gmdesk.exchange.parsed import IMPORTED_AS, SHEET_KINDS, KindNeededError, ParsedFile, shortened
from gmdesk.exchange.planning import planning
from gmdesk.exchange.scales import TITLES, Scale
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.events import errors_shown
from gmdesk.ui.transfer import files
from gmdesk.ui.transfer.drops import Drops, source_in
from gmdesk.ui.transfer.picture_preview import usual_kind
from gmdesk.ui.transfer.preview import Preview
from gmdesk.ui.transfer.waiting import Waiting
from gmdesk.ui.widgets.basics import (
    MenuItems,
    button,
    column,
    combo,
    fill_combo,
    holding,
    label,
    menu_button,
    restyle,
    row,
    show_if_any,
)
from gmdesk.ui.widgets.chips import Chip, Chips
from gmdesk.ui.widgets.dialog import Dialog

_WHAT_IT_TAKES = (
    "Characters, monsters, traps and poisons, as text or a spreadsheet. Old-school, d20 and 5e "
    "ones are converted. Also Markdown adventures and notes, random tables, pictures, maps and "
    "gmdesk's exports. You see it all before anything is added."
)
_LONGEST_SHOWN = 100_000  # characters of pasted text
_PATIENCE = 0.15  # seconds of work before its progress shows
_MANY = 2_000  # items, past which planning or saving takes long enough to notice


class _PasteBox(QPlainTextEdit):
    """A first paste goes straight to the preview, and so does a file."""

    def __init__(self, take: Callable[[Path | str], object]) -> None:
        super().__init__()
        self._take = take
        self.setAccessibleName("Text to import")
        self.setTabChangesFocus(True)
        self.setAcceptDrops(False)  # the dialog takes them

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasUrls() or source.hasText() or source.hasImage()

    @errors_shown()
    def insertFromMimeData(self, source: QMimeData) -> None:
        pasted = source_in(source)
        if isinstance(pasted, Path) or self.document().isEmpty():
            self._take(pasted)
        else:
            self.insertPlainText(pasted)


class ImportDialog(Dialog):
    def __init__(self, desk: Desk, games: Mapping[str, AnyGame]) -> None:
        super().__init__(desk.window, "Import", (1180, 640))
        self._desk, self._games = desk, games
        self._kinds = [kind for kind in SHEET_KINDS if kind in desk.game.catalogs]
        self._source: Path | str = ""
        self._kind = self._encoding = self._scale = ""  # as the GM has said, if at all
        self._parsed = ParsedFile("")
        self._plan: ImportPlan | None = None  # None while it is out of date
        self._is_read = False  # whether the preview is of this source, read in this way
        self._patience_ends = 0.0
        self.text = _PasteBox(self.take)
        self.text.setPlaceholderText(f"Paste here, or drop a file.\n\n{self._example()}")
        self.message = label("", "error", wrap=True)
        self._choices = Chips("How to read it")
        self.preview = Preview(desk)
        self.waiting = Waiting()
        self._worker = desk.worker(self, self._show_progress)
        choose = button("Choose a file…", self._choose_file, "folder-open")
        folder = button("A folder of notes…", self._choose_folder, "folder-open")
        heading = column(label("Bring in your own", "title"), label(_WHAT_IT_TAKES, "muted", True))
        parts = (
            row((heading, 1), choose, folder, gap=12),
            (self.text, 1),
            self.message,
            self._choices,
        )
        self._asking = holding(column(*parts, gap=10))
        self._pages = QStackedWidget()
        for page in (self._asking, self.preview, self.waiting):
            self._pages.addWidget(page)
        self._templates = menu_button("Get a blank spreadsheet", self._template_items, "file-plus")
        self._back = button("Back", self._start_again)
        offered = [kind for kind in IMPORTED_AS if kind in desk.game.record_types]
        kinds = {"": "Work out what it holds"} | {k: f"Read as {k.plural}" for k in offered}
        self.kind = combo("Read it as", kinds, "", self._read_as)
        self.code_page = combo("Read letters as", {}, "", self._read_in)
        scales = {"": "Work out each monster's game"}
        scales |= {scale.value: f"Monsters: {title}" for scale, title in TITLES.items()}
        self.scale = combo("The game that the monsters are from", scales, "", self._read_on)
        self.go = button("Preview", self._go_on, role="primary")
        left = (self._templates, self._back, self.kind, self.scale, self.code_page)
        self.lay_out((self._pages, 1), left=left, go=self.go)
        self.preview.changed.connect(self._replan)
        self._worker.failed.connect(self._start_again)
        self.finished.connect(self._worker.stop)
        desk.closing.connect(self.deleteLater)
        Drops(self, self.take)
        self._say("")
        self._show(self._asking)

    def _example(self) -> str:
        monsters = self._desk.game.built_in(Kind.MONSTER)[:1]
        return "".join(export.stat_line(self._desk.campaign, each) for each in monsters)

    @property
    def is_working(self) -> bool:
        return self._worker.is_busy

    def take(self, source: Path | str) -> None:
        self._source, self._kind = source, usual_kind(self._desk, source)
        self._encoding = self._scale = ""
        is_shown = isinstance(source, str) and len(source) <= _LONGEST_SHOWN
        self.text.setPlainText(str(source) if is_shown else "")
        self._read()

    def reject(self) -> None:
        """While the progress bar shows, Cancel stops only the work."""
        if self._pages.currentWidget() is self.waiting:
            self._start_again()
        else:
            super().reject()

    def _start_again(self) -> None:
        self._worker.stop()
        self._show(self._asking)

    def _show(self, page: QWidget) -> None:
        self._pages.setCurrentWidget(page)
        self._templates.setVisible(page is self._asking)
        self._back.setVisible(page is self.preview)
        self.kind.setVisible(page is self.preview and not self._parsed.state)
        taken = self._parsed.code_page
        pages = {name: f"{title} letters" for name, title in CODE_PAGES.items()}
        fill_combo(self.code_page, pages | {taken: pages.get(taken, taken)}, taken)
        self.code_page.setVisible(page is self.preview and bool(taken))
        self.scale.setVisible(page is self.preview and bool(self._scale or self._parsed.scales))
        plan = self._plan if page is self.preview else None
        self.setWindowTitle(f"Import {shortened(self._parsed.source, 80)}" if plan else "Import")
        count = len(plan.added) + len(plan.updates) if plan else 0
        verb = "Update" if plan and count and not plan.added else "Import"
        if page is self._asking:
            self.go.setText("Preview")
        else:
            self.go.setText(f"{verb} {count:,}" if count else verb)
        self.go.setEnabled(page is self._asking or bool(plan and (count or plan.state)))
        if page is self._asking:
            (self._choices.buttons[0] if self._choices.chips else self.text).setFocus()
        elif page is self.preview and not self.preview.detail.is_editing:
            self.preview.setFocus()

    def _say(self, text: str, role: str = "error", choices: Sequence[Chip] = ()) -> None:
        show_if_any(self.message, text)
        restyle(self.message, "role", role)
        self._choices.show_chips(choices)

    def _go_on(self) -> None:
        if self.is_working and not self._is_read:
            return
        if self._pages.currentWidget() is self.preview:
            self._commit()
        elif typed := self.text.toPlainText():
            self.take(typed)
        else:
            self._choose_file()

    def _choose_file(self) -> None:
        if path := files.file_to_read(self, self._desk):
            self.take(path)

    def _choose_folder(self) -> None:
        if path := files.folder_chosen(self, self._desk, "Import a folder of notes"):
            self.take(path)

    def _read_as(self, kind: str) -> None:
        self._kind = kind
        self._read()

    def _read_in(self, encoding: str) -> None:
        self._encoding = encoding
        self._read()

    def _read_on(self, scale: str) -> None:
        self._scale = scale
        self._read()

    def _start(self, job: Job[None]) -> None:
        self._plan = None
        self._patience_ends = perf_counter() + _PATIENCE
        self._worker.start(job)

    def _show_progress(self, progress: Progress) -> None:
        if self.is_working and perf_counter() >= self._patience_ends:
            self.waiting.show_progress(progress)
            self._show(self.waiting)

    def _read(self) -> None:
        self._say("")
        self.kind.setCurrentIndex(self.kind.findData(self._kind))
        self.scale.setCurrentIndex(self.scale.findData(self._scale))
        self._is_read = False
        self._start(self._reading())

    def _reading(self) -> Job[None]:
        kind = Kind(self._kind) if self._kind else None
        scale = Scale(self._scale) if self._scale else None
        importer = Importer(self._desk.campaign, self._games, kind, self._encoding, scale)
        try:
            self._parsed = yield from importer.reading(self._source)
        except UserError as error:
            self._explain(error)
            self._show(self._asking)
            return
        self.preview.left_out.clear()
        self.preview.updating.clear()
        yield from self._planning()
        self._is_read = True

    def _explain(self, error: UserError) -> None:
        """Say why the source could not be read, and offer the other ways to read it."""
        if isinstance(error, KindNeededError):
            kinds = [Chip(f"They are {k.plural}", partial(self._read_as, k)) for k in error.kinds]
            self._say(str(error), "strong", kinds)
        elif isinstance(error, EncodingNeededError):
            as_text = Chip("Read it as text anyway", partial(self._read_in, "utf-8"))
            self._say(str(error), choices=[as_text])
        else:
            usual = Chip("Work out each monster's game", partial(self._read_on, ""))
            others = [
                Chip(f"Read as {kind.plural}", partial(self._read_as, kind))
                for kind in (Kind.NOTE, Kind.ADVENTURE, Kind.TABLE)
                if kind != self._kind
            ]
            self._say(str(error), choices=[usual] if self._scale else others)

    def _replan(self) -> None:
        """With many items, the plan waits until the GM has finished typing."""
        if not self._is_read:  # the preview is about to be replaced
            return
        if self.preview.detail.is_editing and len(self._parsed.items) > _MANY:
            self._worker.stop()
            self._plan = None
        else:
            self._start(self._planning())

    def _planning(self) -> Job[None]:
        left_out, updating = self.preview.left_out, self.preview.updating
        self._plan = yield from planning(self._desk.campaign, self._parsed, left_out, updating)
        self.preview.show_plan(self._plan)
        self._show(self.preview)

    def _commit(self) -> None:
        self._worker.stop()
        if self._plan is None:
            result_of(self._planning())
        plan, desk = self._plan, self._desk
        assert plan is not None
        added = [*plan.added, *(update.after for update in plan.updates)]
        if len(added) > _MANY:
            self.waiting.show_progress(Progress(f"Saving {len(added):,} entries"))
            self._show(self.waiting)
            self.repaint()
        try:
            plan.commit(desk.campaign)
        except UserError as error:
            self._say(str(error))
            self._show(self._asking)
            return
        self.accept()
        first = next((record for record in added if record.kind in LINKED_KINDS), None)
        if isinstance(first, Adventure) and first.scenes:  # its list of scenes opens too
            desk.show(Kind.SCENE, first.scenes[0])
        elif first is not None:
            desk.show(first.kind, first.id)
        desk.say(plan.summary())

    def _template_items(self) -> MenuItems:
        return [(f"For {kind.plural}…", partial(self.save_template, kind)) for kind in self._kinds]

    def save_template(self, kind: Kind) -> None:
        table = export.template(self._desk.campaign, kind)
        content = partial(export.csv_bytes, table, for_excel=True)
        try:
            saved = files.save_as(self, self._desk, f"{kind.plural} template", "csv", content)
        except UserError as error:
            self._say(str(error))
        else:
            self._say(f"{saved} Fill it in, and drop it here." if saved else "", "strong")
