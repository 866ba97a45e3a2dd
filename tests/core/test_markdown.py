"""The dialect: what is a mark, what stays as typed, and what is secret."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmdesk.campaign.prep.notes import as_markdown
from gmdesk.core.text.markdown import read_markdown, read_plain, words_of
from gmdesk.core.text.markup import TextLink, without_secrets


def spans_of(source):
    for passage in read_markdown(source):
        yield from passage.spans
        yield from (span for row in passage.rows for cell in row for span in cell)


def styled(source, style):
    return [span.text for span in spans_of(source) if style in span.styles]


@pytest.mark.parametrize(
    "text",
    [
        "2d6*10 gold and 1d4*100 silver",
        "(1d4+1)*10 and (2d6)*(5)",
        "2**3 and 4**5, 1~~2 and 3~~4",
        "the_old_mill, it`s and that`s",
        r"C:\maps\*.png on \\nas\maps",
        "ends in \\\nand goes on",
        "&amp; &#49; &copy; <b>x</b> <http://a.b>",
        "[Gate]: swordfish",
        ">10 succeeds",
        "~~~ The Inn ~~~",
    ],
)
def test_what_only_looks_like_markdown_stays_as_typed(text):
    assert words_of(list(spans_of(text))) == text


@pytest.mark.parametrize(
    ("text", "style"),
    [
        ("a **x**.", "bold"),
        ("(*x*)", "italic"),
        ("_x_'s", "italic"),
        ("***x***", "bold"),
        ("~~x~~,", "struck"),
        ("`x`s", "code"),
        ("这是**x**内容", "bold"),
        ("[**x**](y)", "bold"),
    ],
)
def test_marks_at_the_edges_of_words_work(text, style):
    assert styled(text, style) == ["x"]


def test_a_list_keeps_its_numbers_and_its_plus_signs():
    passages = read_markdown("7. a\n9. b\n12) c\n007.\n\n+ 2 to hit\n\n- d")
    assert [each.marker.text for each in passages] == ["7.", "9.", "12)", "007.", "+", "•"]


@pytest.mark.parametrize("depth", [10, 200])
def test_a_deep_list_keeps_its_items_and_what_follows(depth):
    source = "".join(f"{'  ' * n}- w{n}\n" for n in range(depth)) + "\nAfter"
    words = " ".join(span.text for span in spans_of(source)).split()
    assert [word for word in words if word != "-"] == [*(f"w{n}" for n in range(depth)), "After"]


def test_a_table_keeps_cells_past_its_header_and_bars_in_links():
    [table] = read_markdown("| a |\n|-:|\n| [[Mill|it]] | [[Mill\\|too]] | x\\|y |")
    assert [[words_of(cell) for cell in row] for row in table.rows] == [
        ["a", "", ""],
        ["it", "too", "x|y"],
    ]
    assert table.rows[1][1][0].target == TextLink("Mill", "too")
    assert table.aligns == ["right", "", ""]


def test_a_secret_runs_across_passages():
    source = "Open %%one\n\n- two\n\n| three |\n|-|\n| four |\n%%\n\nshown"
    assert styled(source, "secret") == ["Secret: ", "one", "two", "three", "four"]


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from([*"ab%`*|\\ \n", "%%", "\n\n", "\n- ", "\n|-|\n", "\n```", "[x]("]))
)
def test_the_gm_sees_unmarked_just_what_the_players_get(parts):
    source = "".join(parts)
    unmarked = words_of([span for span in spans_of(source) if "secret" not in span.styles])
    assert [*filter(str.isalpha, unmarked)] == [*filter(str.isalpha, without_secrets(source))]


@settings(max_examples=300)
@given(st.text("a1\\*_`~[]()<>&#|!", min_size=1))
def test_escaped_text_reads_back_as_it_was(text):
    assert words_of(list(spans_of("x " + as_markdown(text)))) == f"x {text}"


def test_plain_text_has_only_links_and_secrets():
    assert words_of(read_plain("*a* [[Mill|b]] %%c%%")) == "*a* b Secret: c"
