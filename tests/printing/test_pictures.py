from contextlib import closing
from io import BytesIO

import pypdfium2
import pytest
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from gmdesk.campaign.prep import edits
from gmdesk.core.pictures import Use
from gmdesk.core.records.prep import Note
from gmdesk.core.rulebook.portraits import Portrait
from gmdesk.core.text.markup import picture_mark
from gmdesk.printing.pictures import draw_portrait
from tests.pictured import BLUE, GREEN, RED, add_handout, plain
from tests.printing.reader import printed


def colours_of_pictures(pdf):
    """The middle colour of each picture in a PDF, whether or not it can be seen."""
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        found = [
            each.get_bitmap().to_pil().convert("RGB")
            for page in document
            for each in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
        ]
        return [each.getpixel((each.width // 2, each.height // 2)) for each in found]


def marks(table, *colours):
    pictures = table.campaign.pictures
    return [picture_mark(pictures.add(plain(each), Use.TEXT), "unseen") for each in colours]


@pytest.mark.parametrize("size", [(3000, 2000), (500, 3000)])
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_picture_handout_takes_one_page(table, size, paper):
    note, _ = add_handout(table, plain(RED, size))
    handout = printed(table.campaign, "handout", [note], paper)
    assert (len(handout.pages), colours_of_pictures(handout.pdf)) == (1, [RED])


def test_pictures_print_in_lists_and_tables_but_not_in_secrets(tiny):
    red, green, blue = marks(tiny, RED, GREEN, BLUE)
    text = f"- before {red} after\n\n%%{blue}%%\n\n| Who | Face |\n|---|---|\n| Agnes | {green} |"
    handout = printed(tiny.campaign, "handout", [Note(name="Faces", text=text)])
    assert colours_of_pictures(handout.pdf) == [RED, GREEN]
    assert handout.lost("before after Agnes unseen") == {"unseen"}


def test_a_missing_picture_is_named_and_the_rest_prints(tiny):
    note = Note(name="Letter", text=f"Dear Tom {picture_mark('0' * 64)} Yours")
    assert "Dear Tom [a missing picture] Yours" in printed(tiny.campaign, "handout", [note]).text


def test_a_sheet_has_its_portrait_and_still_takes_one_page(table):
    face = table.campaign.pictures.add(plain(RED), Use.PORTRAIT)
    edits.edit(table.campaign, table.campaign.party[0], {"portrait": face})
    sheet = printed(table.campaign, "sheets", table.campaign.party[:1])
    assert (len(sheet.pages), sheet.faults(), colours_of_pictures(sheet.pdf)) == (1, [], [RED])


@pytest.mark.parametrize("mode", ["P", "LA", "RGBA"])
def test_the_paper_shows_through_a_transparent_picture(mode):
    icon = Image.new("RGBA", (20, 20))
    icon.paste((0, 0, 0, 255), (0, 0, 10, 20))
    png, pdf = BytesIO(), BytesIO()
    icon.convert(mode).save(png, "PNG")
    canvas = Canvas(pdf, pagesize=(20, 20))
    draw_portrait(canvas, Portrait(png.getvalue(), is_icon=True), 0, 0, 20)
    canvas.save()
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        page = document[0].render().to_pil().convert("L")
    assert (page.getpixel((5, 10)), page.getpixel((15, 10))) == (0, 255)
