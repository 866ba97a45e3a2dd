from contextlib import closing

import pypdfium2
import pytest

from gmdesk.core.records.prep import Note
from gmdesk.printing import fonts, shaping
from tests.printing.reader import printed

HEBREW, ARABIC, THAI = "שלום עולם", "السَّلَامُ عَلَيْكُمْ", "ป่าน้ำที่ใหญ่"
ALEF, BET, GIMEL = "אבג"
BEH = "ب"
NASKH = "NotoNaskhArabic-Regular"


def handout(table, text):
    return printed(table.campaign, "handout", [Note(name="Letter", text=text)])


def lefts(pdf, letters):
    """How far from the page's left edge each of these letters first stands."""
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        page = document[0].get_textpage()
        code = pypdfium2.raw.FPDFText_GetUnicode
        found = [chr(code(page, place)) for place in range(page.count_chars())]
        return [page.get_charbox(found.index(each))[0] for each in letters]


@pytest.mark.parametrize("text", [HEBREW, ARABIC, THAI])
def test_long_text_wraps_within_the_margins_with_no_boxes(table, text):
    page = handout(table, f"**{text}** " + f"{text} " * 80)
    assert page.warning == ""
    assert [fault for _, fault in page.faults() if "margin" in str(fault)] == []


def test_a_hebrew_paragraph_runs_from_the_right_edge_but_its_numbers_do_not(tiny):
    pdf = handout(tiny, f"{ALEF} **{BET}** 78 {GIMEL}").pdf
    places = lefts(pdf, f"{GIMEL}78{BET}{ALEF}")
    assert places == sorted(places)
    assert places[0] > 400


def test_hebrew_among_english_words_runs_from_the_right_in_its_place(tiny):
    places = lefts(handout(tiny, f"X {ALEF} {BET} Z").pdf, f"X{BET}{ALEF}Z")
    assert places == sorted(places)


def test_brackets_around_hebrew_are_mirrored():
    line = shaping.left_to_right(f"{ALEF} ({BET})", from_the_right=True)
    assert "".join(each.character for each in line) == f"({BET}) {ALEF}"


def test_arabic_letters_take_another_shape_at_each_place_in_a_word():
    fonts.characters(NASKH)

    def bodies(text):
        return [glyph.character for glyph in shaping.glyphs(text, NASKH) if glyph.advance]

    assert len({*bodies(BEH * 3), *bodies(BEH)}) == 4


def test_arabic_digits_run_from_the_left(tiny):
    one, two, three = "\u0661\u0662\u0663"
    places = lefts(handout(tiny, f"{BEH} {one}{two}{three}").pdf, (one, two, three))
    assert places == sorted(places)


def test_no_thai_line_ends_on_a_vowel_that_leads(tiny):
    leading = "\N{THAI CHARACTER SARA AI MAIMUAN}"
    pdf = handout(tiny, f"{leading}\N{THAI CHARACTER CHO CHAN}" * 400).pdf
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        lines = document[0].get_textpage().get_text_range().splitlines()
    thai = [line.strip() for line in lines if leading in line]
    assert len(thai) > 5
    assert {line[0] for line in thai} == {leading}


def test_thai_lines_break_between_words(tiny):
    words = ("โรงเรียน", "ประเทศ", "อาหาร")
    pdf = handout(tiny, "".join(words) * 60).pdf
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        lines = document[0].get_textpage().get_text_range().splitlines()
    thai = [line.strip() for line in lines if "อาหาร" in line]
    assert len(thai) > 5
    assert all(line.startswith(("โรง", "เรียน", *words)) for line in thai)


def test_a_hebrew_list_has_its_numbers_at_the_right(tiny):
    places = lefts(handout(tiny, f"7. {ALEF}{BET}").pdf, f"{BET}{ALEF}.7")
    assert places == sorted(places)
    assert places[0] > 400


@pytest.mark.parametrize("heading", ["אא | בב", "d6 | Result"])
def test_a_table_in_hebrew_has_its_first_column_on_the_right(tiny, heading):
    rows = f"| {heading} |\n|---|---|\n| 7 | גג |\n| 8 | דד |"
    first, second = lefts(handout(tiny, rows).pdf, f"7{GIMEL}")
    assert first > second


def test_an_english_table_with_a_hebrew_name_keeps_its_order(tiny):
    rows = "| Who | Job |\n|---|---|\n| גג | Quarry |"
    first, second = lefts(handout(tiny, rows).pdf, f"{GIMEL}Q")
    assert first < second
