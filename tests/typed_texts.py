"""Texts as GMs type them, each with the words that a reader must find in it, in order."""

from pathlib import Path

from hypothesis import strategies as st

NUMBERS_AND_STARS, FROM_A_VAULT = (
    (Path(__file__).parent / "data" / "notes" / name).read_text("utf-8")
    for name in ("numbers-and-stars.md", "from-a-vault.md")
)
_AWKWARD = [
    *("2d6*10", "1d4*100", "(1d4+1)*10", "2**3", "5*", "snake_case_name", "a__b__c", "~5", "1~~2"),
    *(r"C:\maps\*.png", r"\\nas\maps", r"3\4", "end\\", "&amp;", "&#49;", "&copy", "it`s"),
    *("<b>", "</td>", "<!--", "<http://a.b>", "[Gate]:", "[x]", "50%", "#1", ">10", "-2", "+2"),
]
_WORD = st.sampled_from(_AWKWARD) | st.from_regex(r"[a-zé]{1,6}|[0-9]{1,4}", fullmatch=True)
_WRAPPED = st.tuples(
    st.sampled_from(
        ["**{}**", "*{}*", "_{}_", "~~{}~~", "`{}`", "[[{}]]", "[[Mill|{}]]", "%%{}%%"]
    ),
    st.sampled_from(["mill", "12", "1d6+2"]),
).map(lambda pair: (pair[0].format(pair[1]), pair[1]))
_PHRASE = st.lists(_WORD.map(lambda word: (word, word)) | _WRAPPED, min_size=1, max_size=5)


@st.composite
def _passage(draw):
    words = []

    def phrase():
        pairs = draw(_PHRASE)
        words.extend(read for _, read in pairs)
        return " ".join(typed for typed, _ in pairs)

    def numbered():
        words.append(f"{draw(st.integers(0, 1200))}{draw(st.sampled_from('.)'))}")
        return f"{words[-1]} {phrase()}"

    count = range(draw(st.integers(1, 4)))
    match draw(st.sampled_from(["lines", "start", "numbers", "deep", "table", "fence"])):
        case "lines":
            lines = [phrase() for _ in count]
        case "start":
            lines = [draw(st.sampled_from(["# ", "> ", "> > ", "- ", "     ", "~~~ "])) + phrase()]
        case "numbers":
            lines = [numbered() for _ in count]
        case "deep":
            lines = [f"{'  ' * n}- {phrase()}" for n in range(draw(st.sampled_from([2, 11, 33])))]
        case "table":
            lines = [f"| {phrase()} |", "|-|", *(f"| {phrase()} | {phrase()} |" for _ in count)]
        case _:
            words += ["python", "x*y*z"]
            lines = ["```python", "x*y*z", "```"]
    return "\n".join(lines), words


TYPED_TEXTS = st.lists(_passage(), min_size=1, max_size=4).map(
    lambda passages: (
        "\n\n".join(text for text, _ in passages),
        [word for _, words in passages for word in words],
    )
)
