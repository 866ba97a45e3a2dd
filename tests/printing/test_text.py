"""Whatever is typed can be read back."""

from collections import Counter
from contextlib import closing

import pypdfium2
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from gmdesk.core.prep import Encounter, Note, Slot
from gmdesk.core.records import Kind
from tests.printing.heroes import words
from tests.printing.reader import printed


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
    page = handout(table, "a ש b \x07 c")
    assert "U+0007 and ש" in page.warning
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
    slot = Slot(monster=monster.id, changes={"name": name, "notes": notes})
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
