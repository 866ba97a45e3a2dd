"""Notes in and out as Markdown, and a Markdown adventure."""

import io
from random import Random

import pytest
from msgspec.structs import replace
from PIL import Image

from gmdesk.campaign.prep import edits
from gmdesk.campaign.prep.notes import link_target
from gmdesk.core.errors import UserError
from gmdesk.core.pictures import pictures_in
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Adventure, Encounter, Note, Scene
from gmdesk.core.text.markup import links_in, without_secrets
from gmdesk.exchange.documents import record_list, whole_document
from gmdesk.exchange.importer import Importer
from gmdesk.exchange.notes_out import save_notes
from gmdesk.exchange.planning import planned
from gmdesk.games import GAMES
from tests.exchange.entries import DATA, causes
from tests.exchange.foreign_texts import ADVENTURE


def png():
    file = io.BytesIO()
    Image.new("RGB", (8, 8), "red").save(file, "PNG")
    return file.getvalue()


def folder_of(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return root


def notes_of(campaign):
    return sorted((replace(each, id="", order=0) for each in campaign.all(Note)), key=repr)


@pytest.fixture
def vault(tmp_path):
    files = {
        "Reed Mill.md": "---\r\ntype: place\r\ntags:\r\n  - fen\r\n---\r\n![[wheel.png|200]]",
        "Index.md": "[[People/Index]], [the mill](Reed%20Mill.md#Cellar), ![[Letter]]",
        "People/Index.md": "[[Reed Mill.md|home]] ![](../../outside.png)",
        "People/Letter.md": "---\ntopic: handout\n---\nCome soon. %%It is a trap.%%".encode(
            "utf-16"
        ),
        "Broken.md": bytes(range(32)),
        "art/wheel.png": png(),
        ".obsidian/Settings.md": "no note",
    }
    (tmp_path / "outside.png").write_bytes(png())
    return folder_of(tmp_path / "vault", files)


def test_a_folder_comes_in_with_its_links_and_pictures(empty, bring, vault):
    plan = bring(empty, vault)
    index, mill, people, letter = plan.added
    assert [each.split(":")[0] for each in causes(plan)] == ["Broken.md"]
    assert (mill.topic, mill.tags, people.folder) == ("place", ("fen",), "People")
    assert (letter.topic, without_secrets(letter.text)) == ("handout", "Come soon.")
    targets = [link_target(empty, link.target) for link in links_in(index.text + people.text)]
    assert targets == [people, mill, letter, mill]
    assert [bool(empty.pictures.get(each)) for each in pictures_in(mill)] == [True]
    assert not pictures_in(people)  # it lies outside the folder
    empty.undo()
    assert empty.all(Note) == []


@pytest.mark.parametrize("name", ["from-a-vault", "numbers-and-stars"])
def test_a_file_comes_in_as_typed(empty, bring, name):
    path = DATA / "notes" / f"{name}.md"
    [note] = bring(empty, path, Kind.NOTE).added
    assert (note.name, note.text) == (name, path.read_text(encoding="utf-8"))


def test_a_changed_note_is_named_and_can_be_updated(quest, bring, vault):
    bring(quest, vault)
    assert not bring(quest, vault).added
    (vault / "People" / "Letter.md").write_text("Stay away.")
    plan = bring(quest, vault)
    assert (plan.added, [str(d.update) for d in plan.decisions[1:] if d.update]) == ([], ["Text"])
    planned(quest, plan.parsed, updating=plan.updatable).commit(quest)
    letter = link_target(quest, "Letter")
    assert (letter.text, letter.topic) == ("Stay away.", "handout")


def test_notes_come_back_the_same_from_markdown_and_json(quest, new_table, bring, vault, tmp_path):
    bring(quest, vault)
    for name in ("Who/What?", "Who What", "CON", "..", "x" * 200):
        edits.add(quest, Note(name=name, topic="thread", closed=True, tags=("a, b",), text="1. x"))
    edits.add(quest, Note(name="Plain", text="---\ntype: place\n---\nNo place."))
    save_notes(quest, quest.all(Note), tmp_path / "out")
    for source in (tmp_path / "out", record_list(quest, quest.all(Note))):
        other = new_table("tiny-quest", party=[]).campaign
        assert causes(bring(other, source, name="notes.json")) == []
        assert notes_of(other) == notes_of(quest)


def test_an_export_replaces_only_its_own_files(quest, tmp_path):
    note, out = Note(name="Mill", text="old"), tmp_path / "out"
    save_notes(quest, [note], out)
    save_notes(quest, [replace(note, text="new")], out)
    assert (out / "Mill.md").read_text() == "new"
    (out / "Mill.md").write_text("edited elsewhere")
    with pytest.raises(UserError, match="nothing was written"):
        save_notes(quest, [Note(name="Inn"), note], out)
    assert [path.read_text() for path in out.glob("*.md")] == ["edited elsewhere"]


def test_a_note_stays_inside_the_folder_whatever_its_own_is_called(quest, tmp_path):
    save_notes(quest, [Note(name="../Up", folder="/../..")], tmp_path / "a" / "b" / "out")
    assert ["out" in path.parts for path in tmp_path.rglob("*.md")] == [True]


def test_mangled_notes_are_read_or_named(quest, tmp_path):
    parts = [
        "---\n",
        "tags: ",
        "topic: ",
        "[",
        "{a: b}",
        "\n",
        "![[",
        "]]",
        "x.png",
        "](",
        "\0",
        "/",
    ]
    parts += [".md", "&a ", "*a", "- ", "closed: ", "gmdesk_name: ", "..", "%00", ")", "![a]("]
    random = Random(3)
    texts = ["---\n" + "".join(random.choices(parts, k=14)) + "\n---\n" for _ in range(300)]
    root = folder_of(tmp_path / "vault", {f"{n}.md": text for n, text in enumerate(texts)})
    assert len(Importer(quest, GAMES).read(root).items) == len(texts)


@pytest.fixture
def adventure(tmp_path):
    return folder_of(tmp_path / "mill", {"mill.md": ADVENTURE, "loft.png": png()}) / "mill.md"


def fights(campaign):
    monsters = campaign.records(Kind.MONSTER)
    return [
        [(line.count, monsters[line.monster].imported_as) for line in encounter.slots]
        for encounter in campaign.all(Encounter)
    ]


def test_an_adventure_comes_in_whole(empty, bring, adventure):
    assert causes(bring(empty, adventure)) == []
    [mill], (yard, loft) = empty.all(Adventure), empty.all(Scene)
    assert (mill.name, mill.scenes) == ("The Drowned Mill", (yard.id, loft.id))
    assert mill.text == "The miller has not been seen since the flood."
    assert fights(empty) == [[(3, "Wolf")], [(2, "Culvert Ghast")]]
    assert [link.kind for link in loft.links] == [Kind.ENCOUNTER, Kind.TRAP]
    led_to = [link_target(empty, link.target) for link in links_in(yard.text)]
    assert [each.kind for each in led_to] == [Kind.SCENE, Kind.TABLE, Kind.MONSTER]
    assert not led_to[-1].built_in
    assert len(pictures_in(loft)) == 1
    again = bring(empty, adventure)
    assert (again.added, again.updatable) == ([], set())


def test_an_adventure_survives_the_export_of_all(quest, new_table, bring, adventure):
    bring(quest, adventure)
    other = new_table("tiny-quest", party=[]).campaign
    bring(other, whole_document(quest, own=True))
    for kind in (Kind.ADVENTURE, Kind.SCENE, Kind.ENCOUNTER, Kind.TABLE):
        assert other.records(kind) == quest.records(kind)


def test_what_is_left_out_of_an_adventure_is_not_referred_to(quest, adventure):
    parsed = Importer(quest, GAMES).read(adventure)
    names = ("Culvert Ghast", "Loose Boards", "1. The Yard")
    left_out = {n for n, each in enumerate(parsed.items) if each.record.name in names}
    planned(quest, parsed, left_out).commit(quest)
    [loft] = quest.all(Scene)
    assert (quest.all(Adventure)[0].scenes, len(loft.links)) == ((loft.id,), 1)
    assert fights(quest)[1] == []


def test_an_adventure_can_be_read_for_its_entries_alone(quest, bring, adventure):
    kinds = {each.kind for each in bring(quest, adventure, Kind.MONSTER).added}
    assert kinds == {Kind.MONSTER, Kind.TRAP}


def test_a_numbered_bestiary_is_no_adventure(quest, bring):
    words = "It lives in the reeds, eats whatever comes by, and is best left well alone."
    text = "".join(
        f"## {n}. {name}\n{words}\n\nAC 5, HD 2, Att 1d6\n" for n, name in enumerate("ABC")
    )
    assert [each.kind for each in bring(quest, text).added] == [Kind.MONSTER] * 3
