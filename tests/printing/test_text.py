"""Whatever is typed can be read back."""

from collections import Counter
from contextlib import closing

import pypdfium2
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from gmdesk.core.blocks import Markdown, Table, Text, Title
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Encounter, EncounterLine, Note
from gmdesk.games import GAMES
from gmdesk.printing.parts import Document, Section
from gmdesk.printing.pdf import Typesetting
from tests.printing.heroes import words
from tests.printing.reader import Printed, printed
from tests.typed_texts import FROM_A_VAULT, NUMBERS_AND_STARS, TYPED_TEXTS


def handout(table, text, name="Letter"):
    return printed(table.campaign, "handout", [Note(name=name, text=text)])


def test_markdown_is_set_and_html_stays_text(table):
    page = handout(
        table,
        "# Orders\n\nMeet <the king> if x<y &amp; **bold** ~~old~~ `a*b*`.\n\n"
        "3. third\n   - inner\n4. fourth\n\n> quoted\n\n---\n\n```\ncode line\n```\n\n"
        "| Who | Pay |\n|---|---|\n| *Tom* | 5 |\n\n"
        '![a map](map.png) [site](https://example.org/é) <img src="x.png">',
    )
    for expected in (
        "Orders Meet <the king> if x<y &amp; bold old a*b*.",
        "3. third • inner 4. fourth quoted code line Who Pay Tom 5",
        'a map (map.png) site (https://example.org/é) <img src="x.png">',
    ):
        assert expected in page.text
    assert b"/Subtype /Image" not in page.pdf


@pytest.mark.parametrize(
    "shape",
    [
        "{}",
        "- {}",
        "> {}",
        "# {}",
        "```\n{}\n```",
        "| a | b |\n|-|-|\n| {} | c |",
        "| {} |\n|-|\n| a |",
        "> " * 45 + "{}",
        "> " * 150 + "{}",
    ],
)
def test_text_longer_than_a_page_is_never_cut(tiny, shape):
    text = words("w", 1200)
    page = handout(tiny, shape.format(text))
    assert not page.lost(text)
    assert not page.faults()


def test_a_table_of_many_columns_keeps_every_cell(tiny):
    cells = [f"c{n}z" for n in range(60)]
    page = handout(tiny, "|" + "|".join(cells) + "|\n" + "|-" * 60 + "|\n" + "|q" * 60 + "|")
    assert not page.lost(" ".join(cells))
    assert page.text.count("q") == 60
    assert not page.faults()


def test_scripts_and_emoji_print_as_typed(table):
    name = "Ωμέγα Ёж 勇者 ゆうしゃ 용사 Đặng 🐉"
    page = handout(table, f"{name} Zoe\u0308 ❤\ufe0f", name)
    assert f"{name} Zoë ❤" in page.text
    assert page.text.startswith(name)
    assert not page.warning


def test_characters_with_no_glyph_are_named(table):
    page = handout(table, "a क b \x07 c")
    assert "U+0007 and क" in page.warning
    assert "a □ b □ c" in page.text


_TEXT = st.lists(
    st.tuples(st.sampled_from(["Ж", "勇", "Ж ", "Ж\n", "ЖЖЖЖЖ<&勇 "]), st.integers(1, 400)),
    max_size=4,
).map(lambda parts: "".join(part * count for part, count in parts))


@settings(
    max_examples=6,
    phases=[Phase.generate],
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(name=_TEXT.map(lambda text: text[:200]), notes=_TEXT)
def test_no_character_is_lost_or_overlapped_on_any_page(table, name, notes):
    campaign = table.campaign
    hero = replace(campaign.party[0], name=name, concept=name, notes=notes)
    monster = replace(campaign.usable(Kind.MONSTER)[0], name=name, tags=(name,), notes=notes)
    slot = EncounterLine(monster=monster.id, changes={"name": name, "notes": notes})
    for job, record, times in [
        ("sheets", hero, 2),
        ("cards", monster, 2),
        ("encounter", Encounter(name=name, slots=(slot,)), 4),
    ]:
        page = printed(campaign, job, [record])
        assert not Counter(filter(str.isalpha, name * times + notes)) - Counter(page.text)
        assert not page.faults()


@pytest.mark.parametrize("text", ["one\ntwo", "> one\n> two", "- one\n  two"])
def test_a_line_break_stays_a_line_break(table, text):
    with closing(pypdfium2.PdfDocument(handout(table, text).pdf)) as document:
        lines = document[0].get_textpage().get_text_range().splitlines()
    assert "two" in map(str.strip, lines)


def on_paper(*blocks):
    look = GAMES["tiny-quest"].pages.look
    document = Document("", "", "", look, [], [Section("", blocks)])
    return Printed(Typesetting(document, "a4").finish().pdf)


@given(TYPED_TEXTS)
def test_no_typed_word_or_number_is_changed_or_lost(typed):
    text, expected = typed
    # A table's cells are read across, line by line, so only the order may differ.
    assert not Counter(expected) - Counter(on_paper(Markdown(text)).text.split())


def test_a_list_has_the_gms_numbers_and_dice_keep_their_stars():
    text = on_paper(Markdown(NUMBERS_AND_STARS)).text
    assert " ".join(NUMBERS_AND_STARS.split()) in text


def test_the_gms_page_has_a_vault_notes_links_and_its_secret_marked():
    assert on_paper(Markdown(FROM_A_VAULT)).text.startswith(
        "type: place Ask at the mill, then try Reed Mill#Cellar. Secret: The miller is lying."
    )


def test_links_in_plain_text_and_cells_print_as_their_words():
    table = Table(("Where",), (("[[Ford]]",),))
    page = on_paper(Title("Tom", "of [[Inn]]"), Text("Seen at [[Mill|the mill]] today"), table)
    assert page.text.startswith("Tom of Inn Seen at the mill today Where Ford")
    assert "[" not in page.text


def test_a_long_table_repeats_its_header_and_keeps_every_row():
    rows = [f"r{n}" for n in range(200)]
    page = on_paper(Markdown("|Roll|\n|-|\n" + "\n".join(rows)))
    assert len(page.pages) > 1
    assert all(text.startswith("Roll r") for text in page.pages)
    assert [word for word in page.text.split() if word[0] == "r"] == rows


@pytest.mark.parametrize(
    ("start", "times"), [("# Reed Mill", 1), ("\n## **reed mill** ##", 1), ("# Reed Mill Lane", 2)]
)
def test_a_heading_that_repeats_a_notes_name_is_not_printed_again(tiny, start, times):
    note = Note(name="Reed Mill", text=f"{start}\nA wheel turns.")
    text = printed(tiny.campaign, "handout", [note]).text.lower()
    assert text.partition("a wheel turns.")[0].count("reed mill") == times
