import pytest
from msgspec.structs import replace

from gmdesk.campaign.prep import edits
from gmdesk.core import limits
from gmdesk.core.errors import UserError
from gmdesk.core.records.base import Change, Foe, Hero
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Note
from tests.faults import everything, long_note, sql


def texts(campaign):
    return [note.text for note in campaign.all(Note)]


def spoil(table, kind, name=None, body='{"name": 7}'):
    table.campaign.close()
    where = "kind = ? AND name = coalesce(?, name)"
    sql(table.campaign.path, f"UPDATE record SET body = ? WHERE {where}", body, kind, name)
    table.restart()


def test_undo_and_redo_outlast_a_restart_and_keep_the_order(table):
    party = table.campaign.all(Hero)
    edits.delete(table.campaign, party[1])
    table.restart()
    table.campaign.undo()
    assert table.campaign.all(Hero) == party
    table.restart()
    assert table.campaign.redo_label == f"Delete {party[1].name}"
    table.campaign.redo()
    assert table.campaign.all(Hero) == [party[0], *party[2:]]


def test_a_new_step_ends_redo(tiny):
    tiny.campaign.undo()
    tiny.campaign.undo()
    tiny.add(Note(name="Instead"))
    tiny.restart()
    with pytest.raises(UserError, match="nothing to redo"):
        tiny.campaign.redo()


def test_typing_merges_into_one_step_until_something_else_is_done(tiny):
    campaign = tiny.campaign
    [note] = tiny.add(Note(name="Mill"))
    for text in ("a", "ab"):
        edits.edit(campaign, note, {"text": text}, merge="typing")
    edits.edit(campaign, note, {"name": "Old mill"})
    for text in ("abc", "abcd"):
        edits.edit(campaign, note, {"text": text}, merge="typing")
    tiny.restart()
    seen = [texts(tiny.campaign)]
    for _ in range(3):
        tiny.campaign.undo()
        seen.append(texts(tiny.campaign))
    assert seen == [["abcd"], ["ab"], ["ab"], [""]]


def test_a_merged_step_may_delete_what_it_added(tiny):
    note = Note(id="n", name="Brief")
    tiny.campaign.commit("Add", [Change(None, note)], merge="same")
    tiny.campaign.commit("Drop", [Change(note, None)], merge="same")
    tiny.restart()
    assert not tiny.campaign.all(Note)
    tiny.campaign.undo()
    assert not tiny.campaign.all(Note)


def test_history_is_bounded_so_the_file_stops_growing(tiny, monkeypatch):
    assert limits.UNDO_STEPS >= 1000
    monkeypatch.setattr(limits, "UNDO_STEPS", 20)
    [note] = tiny.add(Note(name="Counter"))
    sizes = []
    for count in range(200):
        edits.edit(tiny.campaign, note, {"text": f"{count:03}"})
        sizes.append(tiny.campaign.path.stat().st_size)
    assert sizes[-1] <= sizes[50] + 4096
    tiny.restart()
    while tiny.campaign.undo_label:
        tiny.campaign.undo()
    assert texts(tiny.campaign) == ["179"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"name": "x" * (limits.NAME_LENGTH + 1)}, "200 for name"),
        ({"text": "x" * (limits.TEXT_LENGTH + 1)}, "200000 for text"),
        ({"name": "half a pair \ud83d"}, "broken character"),
    ],
)
def test_what_could_not_be_read_back_is_not_saved(tiny, fields, cause):
    with pytest.raises(UserError, match=cause):
        tiny.add(Note(**fields))
    tiny.restart()
    assert not tiny.campaign.file.rows(Kind.NOTE)


def test_every_listener_hears_even_if_one_has_a_bug(tiny):
    heard = []
    tiny.campaign.listeners += [lambda notice: 1 / 0, heard.append]
    with pytest.raises(ZeroDivisionError):
        tiny.add(Note(name="Saved anyway"))
    assert [notice.label for notice in heard] == ["Add Saved anyway"]


@pytest.mark.parametrize("body", ['{"name": 7}', "{cut", b'{"name": "\xff"}', 12])
def test_an_unreadable_record_is_reported_and_kept(tiny, body):
    spoil(tiny, "character", "Wren", body)
    assert [hero.name for hero in tiny.campaign.party] == ["Brakka", "Odo", "Ysolde"]
    [report] = tiny.campaign.unreadable.values()
    assert str(report).startswith("The character record “Wren” could not be read: ")
    tiny.fight("Orc Grunt")
    assert sql(tiny.campaign.path, "SELECT name FROM record WHERE body = ?", body) == [("Wren",)]


@pytest.mark.parametrize("kind", ["settings", "present", "fight", "log", "character"])
def test_play_goes_on_past_any_unreadable_kind(tiny, kind):
    tiny.fight("2 Orc Grunt")
    spoil(tiny, kind, "Wren" if kind == "character" else None)
    count = "SELECT count(*) FROM record WHERE body = '{\"name\": 7}'"
    spoiled = sql(tiny.campaign.path, count)
    edits.set_option(tiny.campaign, "paper", "a4")
    if not tiny.campaign.running_fight:
        tiny.fight("Orc Grunt")
    tiny.next_turn(7)
    assert tiny.campaign.settings.name == "campaign 0"
    assert sql(tiny.campaign.path, count) == spoiled != [(0,)]


def test_a_damaged_step_is_refused(tiny):
    sql(tiny.campaign.path, "UPDATE history SET changes = x'00'")
    tiny.restart()
    with pytest.raises(UserError, match="step is damaged"):
        tiny.campaign.undo()
    assert len(tiny.campaign.party) == 4


def test_a_change_of_order_moves_the_record(tiny):
    edits.update(tiny.campaign, replace(tiny.hero("Brakka"), order=99))
    assert [hero.name for hero in tiny.campaign.party] == ["Wren", "Odo", "Ysolde", "Brakka"]


def last_step_size(campaign):
    return sql(campaign.path, "SELECT length(changes) FROM history ORDER BY number")[-1][0]


def test_passing_a_turn_does_not_store_the_monsters_notes_again(tiny):
    orc = next(each for each in tiny.campaign.all(Foe) if each.name == "Orc Grunt")
    names = [f"Beast {letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]
    for name in names:
        tiny.add(replace(orc, id=name, name=name, origin="own", notes=long_note().text))
    tiny.fight(", ".join(names))
    before = everything(tiny.campaign)
    tiny.next_turn()
    after = everything(tiny.campaign)
    assert last_step_size(tiny.campaign) < 1_000
    tiny.restart()
    tiny.campaign.undo()
    assert everything(tiny.campaign) == before
    tiny.campaign.redo()
    assert everything(tiny.campaign) == after


def test_typing_in_a_long_text_stores_only_what_was_typed(tiny):
    [note] = tiny.add(long_note())
    for typed in ("é", "é!"):
        text = note.text[:999] + typed + note.text[999:]
        edits.edit(tiny.campaign, note, {"text": text}, merge="typing")
    assert last_step_size(tiny.campaign) < 200
    tiny.campaign.undo()
    assert texts(tiny.campaign) == [note.text]
