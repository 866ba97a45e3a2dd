"""Pictures and portraits on paper."""

from io import BytesIO

from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from gmdesk.core.rulebook.portraits import ABOVE_A_FACE, Portrait
from gmdesk.core.text.markdown import LOST_PICTURE
from gmdesk.printing.flow import Sketch
from gmdesk.printing.pen import GREY, Pen, Run


def picture(pen: Pen, picture_id: str, width: float, height: float, size: float) -> Flowable:
    """A picture as large as fits a width and a height, but with no less than a pixel a point."""
    content = pen.pictures.get(picture_id)
    if content is None:
        return pen.text([Run(LOST_PICTURE, pen.look.italic)], width, size, GREY)
    across, down = ImageReader(BytesIO(content)).getSize()
    scale = min(1, width / across, height / down)
    wide, tall = across * scale, down * scale
    return Sketch(
        width, tall, lambda canvas: _draw(canvas, content, (width - wide) / 2, 0, wide, tall)
    )


def draw_portrait(canvas: Canvas, portrait: Portrait, x: float, y: float, side: float) -> None:
    """A portrait cut to a square with round corners."""
    across, down = ImageReader(BytesIO(portrait.content)).getSize()
    scale = side / min(across, down)
    wide, tall = across * scale, down * scale
    canvas.saveState()
    outline = canvas.beginPath()
    outline.roundRect(x, y, side, side, 0 if portrait.is_icon else side / 10)
    canvas.clipPath(outline, stroke=0)
    left, bottom = x + (side - wide) / 2, y + (side - tall) * (1 - ABOVE_A_FACE)
    _draw(canvas, portrait.content, left, bottom, wide, tall)
    canvas.restoreState()


def _draw(canvas: Canvas, content: bytes, x: float, y: float, wide: float, tall: float) -> None:
    image = Image.open(BytesIO(content))
    # reportlab misses a palette's transparency. It embeds a JPEG whole only if given the file.
    source = image.convert("RGBA") if image.mode == "P" else BytesIO(content)
    canvas.drawImage(ImageReader(source), x, y, wide, tall, mask="auto")
