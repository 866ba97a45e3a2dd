import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.prep import edits
from gmdesk.campaign.safety.backups import image_to_restore
from gmdesk.core import limits
from gmdesk.core.pictures import Use, id_of
from gmdesk.core.records.prep import Note
from gmdesk.games import GAMES
from gmdesk.store import backups, restoring
from gmdesk.store.picture_backups import picture_folder
from tests.faults import pulled_stick
from tests.pictured import add_handout, noise, stored_in

NOW = datetime(2030, 1, 1, tzinfo=UTC)


def back_up(table, later=timedelta()):
    return backups.write_backup(table.campaign.file.snapshot(), NOW + later)


def backed_up(table):
    return sorted(path.name for path in picture_folder(table.campaign.file.identity).iterdir())


def ruin(table, picture_id, whole_page):
    """Damages one picture in the closed file: one byte, or a page with its link to the next."""
    path, content = table.campaign.path, table.campaign.pictures.get(picture_id)
    table.campaign.close()
    file = bytearray(path.read_bytes())
    pieces = (content[start : start + 32] for start in range(10_000, 12_000, 100))
    place = next(found for piece in pieces if (found := file.find(piece)) > 0)
    start, length = (place - place % 4096, 4096) if whole_page else (place, 1)
    file[start : start + length] = bytes(byte ^ 0xFF for byte in file[start : start + length])
    path.write_bytes(file)
    table.restart()


def test_a_copy_of_the_file_has_each_picture_once_and_memory_has_none(tiny, tmp_path):
    before = len(tiny.campaign.file.image())
    _, picture_id = add_handout(tiny, noise(1, 600))
    add_handout(tiny, noise(1, 600), "Again")
    assert stored_in(tiny.campaign.path) == [picture_id]
    assert not tiny.campaign.pictures.unsaved
    with Campaign.open(shutil.copy(tiny.campaign.path, tmp_path / "copy.gmdesk"), GAMES) as copy:
        assert id_of(copy.pictures.get(picture_id)) == picture_id
        assert len(copy.file.image()) < before + 20_000


def test_a_picture_that_no_record_took_is_never_written(tiny):
    tiny.campaign.pictures.add(noise(1), Use.TEXT)
    tiny.add(Note(name="Words"))
    assert stored_in(tiny.campaign.path) == []


def test_a_picture_stays_while_undo_can_bring_it_back_and_then_goes(tiny, monkeypatch):
    monkeypatch.setattr(limits, "UNDO_STEPS", 3)
    note, picture_id = add_handout(tiny, noise(1, 600))
    edits.delete(tiny.campaign, note)
    tiny.restart()
    assert stored_in(tiny.campaign.path) == [picture_id]
    for name in "ABC":
        tiny.add(Note(name=name))
    size = tiny.campaign.path.stat().st_size
    tiny.restart()
    assert stored_in(tiny.campaign.path) == []
    assert tiny.campaign.path.stat().st_size < size - 200_000


def test_undo_brings_back_the_picture_that_a_long_text_had(tiny, monkeypatch):
    monkeypatch.setattr(limits, "UNDO_STEPS", 1)
    note, first = add_handout(tiny, noise(1), before="words " * 1000)
    edits.edit(tiny.campaign, note, {"text": note.text.replace(first[32:], "0" * 32)})
    tiny.restart()
    tiny.campaign.undo()
    assert tiny.campaign.pictures.get(first)


@pytest.mark.parametrize("whole_page", [False, True])
def test_a_damaged_picture_costs_only_that_picture(tiny, whole_page):
    note, ruined = add_handout(tiny, noise(1))
    _, sound = add_handout(tiny, noise(2), "Other")
    ruin(tiny, ruined, whole_page)
    campaign = tiny.campaign
    assert campaign.get(Note, note.id) == note
    assert campaign.pictures.get(sound)
    assert campaign.pictures.get(ruined) is None
    assert campaign.damage() == ["A picture is damaged or missing, in the file and in its backups."]
    add_handout(tiny, noise(1), "Found again")
    tiny.restart()
    assert tiny.campaign.pictures.get(ruined)


@pytest.mark.parametrize("whole_page", [False, True])
def test_a_damaged_picture_comes_back_from_the_backups(tiny, whole_page):
    _, picture_id = add_handout(tiny, noise(1))
    back_up(tiny)
    ruin(tiny, picture_id, whole_page)
    assert id_of(tiny.campaign.pictures.get(picture_id)) == picture_id
    tiny.restart()
    shutil.rmtree(picture_folder(tiny.campaign.file.identity))
    assert id_of(tiny.campaign.pictures.get(picture_id)) == picture_id


def test_a_picture_that_the_backups_have_lost_is_copied_again(tiny):
    _, picture_id = add_handout(tiny, noise(1))
    back_up(tiny)
    kept = picture_folder(tiny.campaign.file.identity) / picture_id
    kept.unlink()
    back_up(tiny, timedelta(minutes=5))
    assert id_of(kept.read_bytes()) == picture_id


def test_backups_share_their_pictures_and_restore_whole(tiny):
    _, first = add_handout(tiny, noise(1, 600))
    earlier = back_up(tiny)
    _, second = add_handout(tiny, noise(2, 600), "Other")
    later = back_up(tiny, timedelta(minutes=5))
    assert backed_up(tiny) == sorted([first, second])
    assert later.path.stat().st_size < earlier.path.stat().st_size + 20_000
    path = tiny.campaign.path
    tiny.campaign.close()
    path.write_bytes(b"ruined")
    restoring.restore(path, image_to_restore(earlier, GAMES, earlier.identity), None)
    assert stored_in(path) == [first]


def test_restoring_over_an_open_campaign_leaves_both_files_whole(tiny):
    _, first = add_handout(tiny, noise(1))
    backup, path = back_up(tiny), tiny.campaign.path
    _, second = add_handout(tiny, noise(2), "Other")
    restoring.restore_over(tiny.campaign.file, image_to_restore(backup, GAMES, backup.identity))
    assert stored_in(path) == [first]
    assert stored_in(tiny.campaign.path) == sorted([first, second])


def test_a_picture_leaves_the_backups_with_the_last_one_that_holds_it(tiny, monkeypatch):
    monkeypatch.setattr(limits, "UNDO_STEPS", 1)
    monkeypatch.setattr(backups, "RECENT", 2)
    monkeypatch.setattr(backups, "PERIODS", {})
    note, gone = add_handout(tiny, noise(1))
    back_up(tiny)
    edits.delete(tiny.campaign, note)
    _, kept = add_handout(tiny, noise(2), "Other")
    back_up(tiny, timedelta(hours=1))
    assert backed_up(tiny) == sorted([gone, kept])
    back_up(tiny, timedelta(hours=2))
    assert backed_up(tiny) == [kept]


def test_a_copy_made_once_the_drive_is_gone_has_every_picture(tiny, tmp_path):
    _, old = add_handout(tiny, noise(1))
    back_up(tiny)
    tiny.campaign.file.carry_on_past_trouble()
    with pulled_stick(tiny.campaign.path):
        _, new = add_handout(tiny, noise(2), "Other")
        tiny.campaign.file.move_to(tmp_path / "elsewhere.gmdesk")
    assert stored_in(tmp_path / "elsewhere.gmdesk") == sorted([old, new])


def test_catching_up_keeps_the_old_pictures_and_writes_the_new(tiny):
    _, old = add_handout(tiny, noise(1))
    tiny.campaign.file.carry_on_past_trouble()
    with closing(sqlite3.connect(tiny.campaign.path)) as other_program:
        other_program.execute("BEGIN EXCLUSIVE")
        _, new = add_handout(tiny, noise(2), "Other")
        assert tiny.campaign.file.unsaved
    tiny.campaign.file.catch_up()
    assert stored_in(tiny.campaign.path) == sorted([old, new])
