"""Reads a PDF back, as a viewer would."""

from collections import defaultdict
from contextlib import closing
from itertools import combinations

import pypdfium2

from gmdesk.printing.jobs import JOBS
from gmdesk.printing.pdf import Typesetting

PRINTABLE_MARGIN = 24


class Printed:
    def __init__(self, pdf, warning=""):
        self.pdf, self.warning = pdf, warning
        with closing(pypdfium2.PdfDocument(pdf)) as document:
            self.size = tuple(round(side) for side in document[0].get_size())
            self.pages = [" ".join(_text(page).split()) for page in document]
            self.bookmarks = [
                (mark.level, mark.get_title(), mark.get_dest().get_index() + 1)
                for mark in document.get_toc()
            ]
        self.text = " ".join(self.pages)

    def lost(self, text):
        return set(text.split()) - set(self.text.split())

    def faults(self):
        """Characters that lie outside the margins, or on top of one another."""
        with closing(pypdfium2.PdfDocument(self.pdf)) as document:
            return [
                (number, fault)
                for number, page in enumerate(document, 1)
                for fault in _faults(page)
            ]

    def shapes(self, name):
        """How many times a drawn mark, such as "heart", is placed."""
        with closing(pypdfium2.PdfDocument(self.pdf)) as document:
            forms = [
                each
                for page in document
                for each in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_FORM], max_depth=1)
            ]
            return sum(_outline(form) == name for form in forms)


def printed(campaign, job, chosen=None, paper="a4", fresh=False):
    chosen = JOBS[job].named(campaign, ()) if chosen is None else chosen
    typeset = Typesetting(JOBS[job].document(campaign, chosen, fresh), paper).finish()
    return Printed(typeset.pdf, typeset.warning)


def _text(page):
    # pdfium marks a hyphen at the end of a line in its own way.
    return page.get_textpage().get_text_range().replace("\ufffe", "- ")


def _outline(form):
    """A mark is known by how many points its outline has, and a cross by its two strokes."""
    raw = pypdfium2.raw
    paths = [raw.FPDFFormObj_GetObject(form, n) for n in range(raw.FPDFFormObj_CountObjects(form))]
    points = [raw.FPDFPath_CountSegments(path) for path in paths]
    shape = "box" if points[0] <= 5 else "bottle" if points[0] > 13 else "curved"
    if shape == "curved":
        start = raw.FPDFPath_GetPathSegment(paths[0], 0)
        x, y = raw.c_float(), raw.c_float()
        raw.FPDFPathSegment_GetPoint(start, x, y)
        shape = "heart" if y.value < x.value else "shield"
    return "crossed " * (points[-1] == 4) + shape


def _faults(page):
    width, height = page.get_size()
    text, near = page.get_textpage(), defaultdict(list)
    for index in range(text.count_chars()):
        character = chr(pypdfium2.raw.FPDFText_GetUnicode(text, index))
        if character.isspace() or "\udc00" <= character <= "\udfff":
            continue
        left, bottom, right, top = box = text.get_charbox(index)
        if min(left, bottom, width - right, height - top) < PRINTABLE_MARGIN:
            yield f"{character} is outside the margins"
        near[(left + right) // 16, (bottom + top) // 16].append((character, box))
    for boxes in near.values():
        for (first, one), (second, other) in combinations(boxes, 2):
            across = min(one[2], other[2]) - max(one[0], other[0])
            down = min(one[3], other[3]) - max(one[1], other[1])
            larger = max((each[2] - each[0]) * (each[3] - each[1]) for each in (one, other))
            if min(across, down) > 0 and across * down > larger / 2:
                yield f"{first} is on top of {second}"
