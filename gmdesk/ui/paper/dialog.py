"""Choose what to print, see it, and save it or send it to a printer."""

from collections.abc import Callable, Generator
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QLocale, Qt
from PySide6.QtWidgets import QCheckBox, QListWidget, QProgressBar

from gmdesk.campaign.saving import save_file
from gmdesk.core.errors import UserError
from gmdesk.core.records.base import Change, Entry, Hero, Record
from gmdesk.core.records.kinds import Kind
from gmdesk.core.rulebook.sheets import sheet_digest
from gmdesk.core.text.file_names import file_stem
from gmdesk.printing.jobs import JOBS
from gmdesk.printing.paper import PAPERS, usual_paper
from gmdesk.printing.parts import Section
from gmdesk.printing.pdf import Typesetting
from gmdesk.ui.base import prefs
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.look.theme import theme
from gmdesk.ui.paper import printer
from gmdesk.ui.paper.chooser import Chooser
from gmdesk.ui.paper.preview import PdfPreview
from gmdesk.ui.widgets.basics import STRETCH, button, column, combo, holding, label, panel, row
from gmdesk.ui.widgets.dialog import Dialog
from gmdesk.ui.widgets.files import ask_where_to_save

_JOB_FOR = {
    Kind.CHARACTER: "sheets",
    Kind.ENCOUNTER: "encounter",
    Kind.MAP: "maps",
    Kind.NOTE: "handout",
    Kind.PLAN: "pack",
    Kind.ADVENTURE: "pack",
}


def _job_for(record: Record | None) -> str:
    """The job that prints this record alone, if there is one."""
    if record is not None and record.kind in _JOB_FOR:
        return _JOB_FOR[record.kind]
    return "cards" if isinstance(record, Entry) else ""


class PrintDialog(Dialog):
    """The Print dialog. It opens on the pages for `record` alone, or else on `job`."""

    def __init__(self, desk: Desk, job: str, record: Record | None = None) -> None:
        super().__init__(desk.window, "Print", (1060, 720))
        self.desk = desk
        self.typeset: Typesetting | None = None
        self._work: tuple[Generator[float, None, None], Callable[[], None]] | None = None
        self._remarks: list[str] = []
        self._worker = desk.worker(self, self._show_progress, self._stop)
        self._worker.finished.connect(self._go_on)
        self._worker.failed.connect(self._stop)
        self._build()
        own_job = _job_for(record)
        self.jobs.setCurrentRow(list(JOBS).index(own_job or job))
        self.jobs.currentRowChanged.connect(lambda: self._offer(None))
        self._offer(record if own_job else None)
        self.jobs.setFocus()
        desk.closing.connect(self.reject)

    def _build(self) -> None:
        self.jobs = QListWidget()
        self.jobs.setAccessibleName("What to print")
        self.jobs.addItems([job.title for job in JOBS.values()])
        self.jobs.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.jobs.ensurePolished()
        self.jobs.setFixedHeight(len(JOBS) * self.jobs.sizeHintForRow(0) + 6)
        self.chooser = Chooser(self.desk)
        self.chooser.changed.connect(self._lay_out_pages)
        self.fresh = QCheckBox("Fresh sheets: no wounds, nothing spent")
        self.fresh.toggled.connect(self._lay_out_pages)
        self.tiles = QCheckBox("For miniatures: one inch to a square")
        self.tiles.toggled.connect(self._lay_out_pages)
        paper = prefs.recall("paper", "")
        paper = paper if paper in PAPERS else usual_paper(QLocale.system().name())
        self.paper = combo("Paper", {key: key.title() for key in PAPERS}, paper, self._choose_paper)
        self.preview = PdfPreview()
        whole = QCheckBox("Show whole pages")
        whole.toggled.connect(self.preview.show_whole_pages)
        self.status = label(role="muted")
        self.warning = label(role="warning", wrap=True)
        self.progress = QProgressBar()
        self.progress.setAccessibleName("Progress")
        self.progress.setTextVisible(False)
        self._busy = holding(row(self.progress, button("Cancel", self._cancel)))
        self._busy.setFixedWidth(theme().scaled(260))
        self._outputs = (
            button("Save as PDF…", self._save, "download"),
            button("Print…", self._print, "printer", "primary"),
        )
        self._outputs[1].setDefault(True)
        choices = column(
            self.jobs,
            (self.chooser, 1000),
            STRETCH,
            self.fresh,
            self.tiles,
            row(label("Paper"), (self.paper, 1)),
        )
        side = panel((choices, 1))
        side.setFixedWidth(theme().scaled(290))
        body = row(side, (column((self.preview, 1), self.warning), 1), gap=10)
        close = button("Close", self.reject)
        foot = row(self.status, self._busy, STRETCH, whole, close, *self._outputs)
        self.setLayout(column((body, 1), foot, gap=10, margin=12))

    def done(self, result: int) -> None:
        self._stop()
        self.preview.show_message("")
        super().done(result)

    # Choosing.

    def _offer(self, record: Record | None) -> None:
        job = list(JOBS.values())[self.jobs.currentRow()]
        choices = job.choices(self.desk.campaign) if job.choices else ()
        self.chooser.offer(choices, [record] if record else job.usual(choices))
        self.chooser.setVisible(bool(choices))
        self.fresh.setVisible(job.has_sheets)
        self.tiles.setVisible(job.tiled is not None)
        self.preview.show_message("")
        self._lay_out_pages()

    def _choose_paper(self, paper: str) -> None:
        prefs.remember("paper", paper)
        self._lay_out_pages()

    def _lay_out_pages(self) -> None:
        self.typeset = None
        self._stop()
        job, chosen = list(JOBS.values())[self.jobs.currentRow()], self.chooser.chosen
        self._remarks = job.remarks(self.desk.campaign, chosen)
        if not chosen and not self.chooser.isHidden():
            self.preview.show_message("Tick what you want to print.")
            return
        try:
            document = job.document(
                self.desk.campaign, chosen, self.fresh.isChecked(), self.tiles.isChecked()
            )
        except UserError as error:
            self.preview.show_message(str(error))
            return
        typeset = Typesetting(document, self.paper.currentData())
        self._start("Making the pages…", typeset.steps(), partial(self._show, typeset))

    def _show(self, typeset: Typesetting) -> None:
        self.typeset = typeset
        self.preview.show_pdf(typeset.pdf)
        self._stop()

    # Work goes a page at a time, between the window's events.

    @property
    def is_busy(self) -> bool:
        return self._work is not None

    def _start(
        self, doing: str, steps: Generator[float, None, None], then: Callable[[], None]
    ) -> None:
        self._work = steps, then
        self.progress.setValue(0)
        self._worker.start(steps)
        self._show_state(doing)

    def _show_progress(self, share: float) -> None:
        self.progress.setValue(round(100 * share))

    def _go_on(self) -> None:
        assert self._work is not None
        _, then = self._work
        self._stop()
        try:
            then()
        except UserError as error:
            self._stop(str(error))

    def _cancel(self) -> None:
        self._stop()
        if self.typeset is None:
            self.preview.show_message("Cancelled. Choose something at the left to start again.")

    def _stop(self, problem: str = "") -> None:
        self._worker.stop()
        if self._work is not None:
            self._work[0].close()
        self._work = None
        count = self.typeset.page_count if self.typeset else 0
        pages = "1 page" if count == 1 else f"{count:,} pages"
        self._show_state(pages if count else "", problem)

    def _show_state(self, status: str, problem: str = "") -> None:
        self.status.setText(status)
        warnings = [*self._remarks, self.typeset.warning] if self.typeset else []
        self.warning.setText(problem or "\n".join(filter(None, warnings)))
        self.warning.setVisible(bool(self.warning.text()))
        self._busy.setVisible(self.is_busy)
        for each in self._outputs:
            each.setEnabled(self.typeset is not None and not self.is_busy)

    # Output.

    def _save(self) -> None:
        assert self.typeset is not None
        folder = Path(prefs.recall("pdf_folder", "") or self.desk.campaign.path.parent)
        offered = folder / f"{file_stem(self.typeset.document.name)}.pdf"
        ask_where_to_save(self, "Save as PDF", offered, "PDF", self._save_as)

    def _save_as(self, chosen: str) -> None:
        assert self.typeset is not None
        path = Path(chosen)
        try:
            save_file(path, self.typeset.pdf)
        except UserError as error:
            self._stop(str(error))
            return
        prefs.remember("pdf_folder", str(path.parent))
        self._finish(f"Saved {path.name}")

    def _print(self) -> None:
        assert self.typeset is not None
        assert self.preview.document is not None
        count, name = self.typeset.page_count, self.typeset.document.name
        try:
            chosen = printer.choose_printer(self, name, self.paper.currentData(), count)
        except UserError as error:
            self._stop(str(error))
            return
        if chosen:
            device, pages = chosen
            finish = partial(self._finish, "Sent to the printer", len(set(pages)) == count)
            self._start("Printing…", printer.send(device, self.preview.document, pages), finish)

    def _finish(self, said: str, whole: bool = True) -> None:
        """Close the dialog, and note the sheets that are now up to date on paper."""
        assert self.typeset is not None
        campaign, parts = self.desk.campaign, self.typeset.document.parts
        printed = {part.hero for part in parts if isinstance(part, Section) and whole}
        self.accept()
        self.desk.say(said)
        changes = [
            Change(hero, replace(hero, printed=sheet_digest(campaign.game, hero, campaign.rules)))
            for hero in campaign.all(Hero)
            if hero.id in printed
        ]
        campaign.commit("Mark sheets as printed", changes)
