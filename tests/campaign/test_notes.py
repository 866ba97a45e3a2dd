from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from gmdesk.campaign.prep import edits, journal
from gmdesk.campaign.prep.notes import as_markdown, completions, linked
from gmdesk.core.records.prep import JournalLine, Note, Scene


def type_name(table, record, name):
    """Deletes the name and types another, saving at each key as the editors do."""
    steps = [record.name[:n] for n in reversed(range(len(record.name)))]
    for typed in steps + [name[: n + 1] for n in range(len(name))]:
        edits.edit(table.campaign, record, {"name": typed}, merge="name")


def test_links_ignore_case_accents_and_apostrophes(tiny):
    [note] = tiny.add(Note(name="Łucja O\u2019Dell"))
    found = linked(tiny.campaign, "[[ lucja odell ]] [[WREN]] [[wren]] [[troll]] [[no one]] [[ ]]")
    assert found == [note, tiny.hero("Wren"), tiny.entry("monster", "Troll")]


def test_a_note_comes_before_a_monster_of_its_name(tiny):
    assert tiny.add(Note(name="Troll")) == linked(tiny.campaign, "[[Troll]]")


def test_completion_puts_names_that_start_so_first(tiny):
    tiny.add(Note(name="The Zyx"), Note(name="Zyxa"), Note(name="Zyx [b]"))
    assert completions(tiny.campaign, "zyx", 5) == ["Zyxa", "The Zyx"]


def test_links_everywhere_follow_a_character_typed_through_other_names(tiny):
    text = "[[wren]] [[Odo]] [[W]] Wren"
    tiny.add(Note(name="Inn", text=text), Scene(text=text))
    journal.write_line(tiny.campaign, text)

    def written():
        campaign = tiny.campaign
        holders = campaign.all(Note)[0], campaign.all(Scene)[0], *campaign.all(JournalLine)
        return {each.text for each in holders}

    type_name(tiny, tiny.hero("Wren"), r"Odo \1")
    tiny.restart()
    assert written() == {r"[[Odo \1]] [[Odo]] [[W]] Wren"}
    tiny.campaign.undo()
    assert written() == {text}


def test_a_note_that_links_to_itself_follows_its_name(tiny):
    [note] = tiny.add(Note(name="Inn", text="[[Inn]]"))
    type_name(tiny, note, "Mill")
    assert tiny.entry("note", "Mill").text == "[[Mill]]"


def test_links_that_meant_a_namesake_stay(tiny):
    tiny.add(Note(name="Wren", text="[[Wren]]"))
    type_name(tiny, tiny.hero("Wren"), "Lark")
    assert tiny.entry("note", "Wren").text == "[[Wren]]"


@given(st.text("ab1 *_`[]()<>&#;!\\|~:/.", min_size=1))
def test_plain_text_stays_plain_in_markdown(text):
    reader = MarkdownIt().enable("strikethrough")
    [inline] = reader.parseInline(f"a{as_markdown(text)}a")
    assert [(each.type, each.content) for each in inline.children] == [("text", f"a{text}a")]
