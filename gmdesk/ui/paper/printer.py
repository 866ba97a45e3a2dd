"""The system's print dialog, and sending a PDF's pages to the printer that it gives."""

import sys
from collections.abc import Generator, Sequence

from pypdfium2 import PdfDocument  # type: ignore[import-untyped]
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPagedPaintDevice, QPageSize, QPainter
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QWidget

from gmdesk.core.errors import UserError
from gmdesk.ui.paper.preview import page_image

_PAGE_SIZES = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
_DOTS_PER_INCH = 400
_HAS_OWN_DIALOG = sys.platform not in ("win32", "darwin")


def choose_printer(
    parent: QWidget, name: str, paper: str, page_count: int
) -> tuple[QPagedPaintDevice, list[int]] | None:
    """The printer and the indexes of the pages to send it, unless the GM cancels."""
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    # With no printer, only Linux has a dialog to show: one that prints to a file.
    if printer.outputFormat() != QPrinter.OutputFormat.NativeFormat and not _HAS_OWN_DIALOG:
        raise UserError("No printer is installed on this computer. Save as PDF instead.")
    printer.setDocName(name)
    printer.setPageSize(QPageSize(_PAGE_SIZES[paper]))
    printer.setFullPage(True)
    dialog = QPrintDialog(printer, parent)
    dialog.setMinMax(1, page_count)
    accepted = dialog.exec()
    dialog.deleteLater()
    if not accepted:
        return None
    ranges = printer.pageRanges()
    pages = [n for n in range(page_count) if ranges.isEmpty() or ranges.contains(n + 1)]
    if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
        pages.reverse()
    return printer, pages * (1 if printer.supportsMultipleCopies() else printer.copyCount())


def send(
    printer: QPagedPaintDevice, document: PdfDocument, pages: Sequence[int]
) -> Generator[float, None, None]:
    """Print the pages, yielding the share that is done. Closing it early calls the job off."""
    painter = QPainter()
    if not painter.begin(printer):
        raise UserError("The printer could not be started; check it, or save a PDF instead.")
    try:
        inches = document.get_page_size(0)[0] / 72
        for count, index in enumerate(pages):
            if count and not printer.newPage():
                raise UserError("The printer stopped before the last page.")
            image = page_image(document, index, inches * _DOTS_PER_INCH)
            room = painter.viewport()
            size = image.size().scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio)
            painter.drawImage(QRect(room.topLeft(), size), image)
            yield (count + 1) / len(pages)
    except GeneratorExit:
        if isinstance(printer, QPrinter):
            printer.abort()
        raise
    finally:
        painter.end()
