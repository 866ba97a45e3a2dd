"""A PDF's pages, one under another. Only those in view are drawn."""

from pypdfium2 import PdfDocument  # type: ignore[import-untyped]
from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from gmdesk.ui.look.theme import theme

_GAP = 14


def page_image(document: PdfDocument, index: int, pixels_across: float) -> QImage:
    page = document[index]
    scale = pixels_across / page.get_width()
    bitmap = page.render(scale=scale, rev_byteorder=True, prefer_bgrx=True)
    size = bitmap.width, bitmap.height, bitmap.stride
    image = QImage(bitmap.buffer, *size, QImage.Format.Format_RGBX8888).copy()
    page.close()
    return image


class PdfPreview(QAbstractScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Preview")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(40)
        self.document: PdfDocument | None = None
        self.message = ""
        self._whole_page = False
        self._page = QSize(1, 1)
        self._images: dict[int, QImage] = {}

    def show_pdf(self, pdf: bytes) -> None:
        self.show_message("")
        self.document = PdfDocument(pdf)
        self._arrange()

    def show_message(self, message: str) -> None:
        """Show a message in place of the pages."""
        if self.document is not None:
            self.document.close()
        self.document, self.message = None, message
        self._arrange()

    def show_whole_pages(self, whole: bool) -> None:
        self._whole_page = whole
        self._arrange()

    def _arrange(self) -> None:
        room, bar, count = self.viewport().size(), self.verticalScrollBar(), 0
        place = bar.value() / (self._page.height() + _GAP)
        if self.document is not None:
            count, (width, height) = len(self.document), self.document.get_page_size(0)
            across = room.width() - 2 * _GAP
            if self._whole_page:
                across = min(across, int((room.height() - 2 * _GAP) * width / height))
            self._page = QSize(max(1, across), max(1, round(across * height / width)))
        pitch = self._page.height() + _GAP
        bar.setRange(0, max(0, count * pitch + _GAP - room.height()))
        bar.setPageStep(pitch if self._whole_page else room.height())
        bar.setValue(round(place * pitch))
        self._images = {}
        self.viewport().update()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, _event: QPaintEvent) -> None:
        room, top = self.viewport().rect(), self.verticalScrollBar().value()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(room, theme().color("line"))
            if self.document is None:
                painter.setPen(theme().color("muted"))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(room.adjusted(40, 0, -40, 0), flags, self.message)
                return
            pitch, left = self._page.height() + _GAP, (room.width() - self._page.width()) // 2
            shown = range(len(self.document))[top // pitch : (top + room.height()) // pitch + 1]
            pixels = self._page.width() * self.devicePixelRatio()
            self._images = {
                index: self._images.get(index) or page_image(self.document, index, pixels)
                for index in shown
            }
            painter.setPen(theme().color("edge"))
            for index, image in self._images.items():
                image.setDevicePixelRatio(self.devicePixelRatio())
                corner = QPoint(left, _GAP + index * pitch - top)
                painter.drawImage(corner, image)
                painter.drawRect(QRect(corner, self._page))
