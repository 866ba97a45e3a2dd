"""Turns a document into a PDF, a page at a time, so that the work can be watched and dropped."""

from collections.abc import Generator, Iterable
from dataclasses import replace
from io import BytesIO

from reportlab import rl_config
from reportlab.pdfgen.canvas import Canvas

from gmdesk.core.blocks import Columns, Table
from gmdesk.core.text.wording import listed
from gmdesk.printing import fonts
from gmdesk.printing.layout import LaidPage, Layout
from gmdesk.printing.paper import PAPERS
from gmdesk.printing.parts import Deck, Document, Section

rl_config.useA85 = 0  # binary streams are smaller and much quicker to write


class Typesetting:
    """Makes a document's PDF. Run `steps` to its end; then `pdf` holds the file."""

    def __init__(self, document: Document, paper: str) -> None:
        self.document = document
        self.pdf = b""
        self.page_count = 0
        self._layout = Layout(document, PAPERS[paper])

    def finish(self) -> "Typesetting":
        for _ in self.steps():
            pass
        return self

    def steps(self) -> Generator[float, None, None]:
        """Set the pages one at a time, yielding the share that is done."""
        document, layout, file = self.document, self._layout, BytesIO()
        fonts.characters(document.look.body)
        canvas = Canvas(file, layout.size, initialFontName=document.look.body)  # type: ignore[arg-type]
        canvas.setTitle(document.name)
        canvas.setCreator("gmdesk")
        canvas.setAuthor(document.campaign)
        canvas.setSubject(document.game)
        total = sum(len(part.entries) if isinstance(part, Deck) else 1 for part in document.parts)
        done, group = 0, ""
        laid: list[Iterable[LaidPage]] = [layout.pages(part) for part in document.parts]
        first = document.parts[0]
        if isinstance(first, Section) and first.contents:
            counts = []
            for index, pages in enumerate(laid[1:], 1):
                laid[index] = kept = []
                for page in pages:
                    kept.append(page)
                    yield 0
                counts.append(len(kept))
            laid[0] = self._with_contents(first, counts)
            canvas.showOutline()
        for part, pages in zip(document.parts, laid, strict=True):
            mark = f"page {self.page_count}"
            canvas.bookmarkPage(mark)
            if part.group and part.group != group:
                canvas.bookmarkPage(f"{mark} group")
                canvas.addOutlineEntry(part.group, f"{mark} group")
            group = part.group
            canvas.addOutlineEntry(part.name, mark, level=int(bool(group)))
            for page in pages:
                self.page_count += 1
                layout.draw(canvas, page, self.page_count)
                canvas.showPage()
                done += page.work
                yield done / total
        canvas.save()
        self.pdf = file.getvalue()

    def _with_contents(self, section: Section, counts: list[int]) -> list[LaidPage]:
        """Lay out a section with its contents, again if their length moves the page numbers."""
        length = 1
        while True:
            rows = [
                (part.name, str(length + 1 + sum(counts[:index])))
                for index, part in enumerate(self.document.parts[1:])
            ]
            half = -(-len(rows) // 2)
            left, right = (
                (Table(("In this pack", "Page"), tuple(side), (6, 1)),)
                for side in (rows[:half], rows[half:])
            )
            title, *rest = section.pieces
            listing = replace(section, pieces=[title, Columns(left, right), *rest])
            pages = list(self._layout.pages(listing))
            if len(pages) <= length:
                return pages
            length = len(pages)

    @property
    def warning(self) -> str:
        """Names the characters that no font could draw."""
        names = [
            each if each.isprintable() else f"U+{ord(each):04X}"
            for each in sorted(self._layout.pen.missing)
        ]
        return f"gmdesk's fonts lack {listed(names)}, so each prints as a box." if names else ""
