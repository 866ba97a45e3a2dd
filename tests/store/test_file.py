import os
import shutil
import sqlite3
import stat
import subprocess
import sys

import pytest

from gmdesk.campaign.campaign import Campaign
from gmdesk.core.errors import UserError
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Note
from gmdesk.games import GAMES
from gmdesk.store.connections import on_disk
from tests.faults import (
    WRITE_FAULTS,
    everything,
    held_as_on_windows,
    long_note,
    pulled_stick,
    read_lock,
    saved_in,
)

each_fault = pytest.mark.parametrize(("fault", "cause"), WRITE_FAULTS)


def bytes_of(path):
    return path.exists() and path.read_bytes()


def test_a_second_writer_is_refused_under_any_spelling_of_the_path(tiny, monkeypatch):
    path = tiny.campaign.path
    monkeypatch.chdir(path.parent)
    with pytest.raises(UserError, match="open in another gmdesk"):
        Campaign.open(path.relative_to(path.parent), GAMES)
    tiny.campaign.close()
    Campaign.open(path, GAMES).close()


def test_the_lock_holds_against_another_process(tiny, pytestconfig):
    code = "import sys, pathlib, gmdesk.store.places as p; p.Lock(pathlib.Path(sys.argv[1]))"
    command = [sys.executable, "-c", code, tiny.campaign.path]
    done = subprocess.run(
        command, capture_output=True, text=True, cwd=pytestconfig.rootpath, timeout=60
    )
    assert "open in another gmdesk" in done.stderr


def test_a_reader_sees_an_open_campaign_and_cannot_change_it(tiny):
    with Campaign.open(tiny.campaign.path, GAMES, read_only=True) as reader:
        assert everything(reader) == everything(tiny.campaign)
        tiny.add(Note(name="Written meanwhile"))
        with pytest.raises(UserError, match="only for reading"):
            reader.undo()


def test_a_copy_of_an_open_file_is_a_whole_campaign(table, tmp_path):
    table.add(long_note())
    copy = shutil.copy(table.campaign.path, tmp_path / "copy.gmdesk")
    assert saved_in(copy) == everything(table.campaign)


def test_creating_never_overwrites_and_leaves_nothing_behind(tmp_path, game):
    path = tmp_path / "games" / "mine.gmdesk"
    with pytest.raises(UserError, match="could not be written"):
        Campaign.create(path, game)
    path.parent.mkdir()
    path.write_text("precious")
    with pytest.raises(UserError, match="already exists"):
        Campaign.create(path, game)
    assert [each.read_text() for each in path.parent.iterdir()] == ["precious"]


@each_fault
def test_a_failed_write_changes_nothing_by_default(tiny, fault, cause):
    campaign, heard = tiny.campaign, []
    before = everything(campaign)
    campaign.listeners.append(heard.append)
    with fault(campaign.path), pytest.raises(UserError, match=cause):
        tiny.add(long_note())
    assert not heard
    assert everything(campaign) == before == saved_in(campaign.path)
    assert not campaign.file.rows(Kind.NOTE)
    tiny.add(long_note())
    assert saved_in(campaign.path) == everything(campaign) != before


@each_fault
def test_play_can_carry_on_and_a_copy_elsewhere_loses_nothing(tiny, tmp_path, fault, cause):
    tiny.add(Note(name="Never read before the fault"))
    tiny.restart()
    file, old, new = tiny.campaign.file, tiny.campaign.path, tmp_path / "elsewhere.gmdesk"
    file.carry_on_past_trouble()
    with fault(old):
        left = bytes_of(old)
        tiny.add(long_note())
        assert cause in file.trouble
        tiny.fight("2 Orc Grunt")
        file.catch_up()
        assert cause in file.trouble
        assert file.unsaved == 3
        file.move_to(new)
        assert bytes_of(old) == left
    assert (file.trouble, file.unsaved) == ("", 0)
    tiny.next_turn()
    assert saved_in(new) == everything(tiny.campaign)
    Campaign.open(old, GAMES).close()
    tiny.restart()
    for _ in range(4):
        tiny.campaign.undo()
    assert [note.name for note in tiny.campaign.all(Note)] == ["Never read before the fault"]


@each_fault
def test_the_file_catches_up_when_the_fault_passes(tiny, fault, cause):
    file = tiny.campaign.file
    file.carry_on_past_trouble()
    with fault(file.path):
        tiny.add(long_note(), long_note())
    file.catch_up()
    assert (file.trouble, file.unsaved) == ("", 0)
    tiny.campaign.undo()
    assert saved_in(file.path) == everything(tiny.campaign)


def test_a_file_that_vanishes_is_noticed_and_can_be_put_back(tiny):
    file = tiny.campaign.file
    file.path.unlink()
    file.catch_up()
    assert "deleted" in file.trouble
    file.move_to(file.path)
    tiny.add(Note(name="Afterwards"))
    assert saved_in(file.path) == everything(tiny.campaign)


def test_a_sync_client_that_puts_back_the_same_content_is_no_trouble(tiny):
    path = tiny.campaign.path
    shutil.copy(path, path.with_suffix(".new")).replace(path)
    tiny.add(Note(name="Afterwards"))
    assert saved_in(path) == everything(tiny.campaign)


def test_a_copy_that_fails_leaves_the_campaign_where_it_was(tiny, tmp_path):
    file = tiny.campaign.file
    file.carry_on_past_trouble()
    with pulled_stick(file.path):
        tiny.add(long_note())
        with pytest.raises(UserError, match="could not be written"):
            file.move_to(tmp_path / "no such folder" / "copy.gmdesk")
    file.catch_up()
    assert saved_in(file.path) == everything(tiny.campaign)


def test_a_new_campaign_that_cannot_be_renamed_into_place_leaves_nothing(tmp_path, game):
    (folder := tmp_path / "games").mkdir()
    path = folder / "mine.gmdesk"
    with held_as_on_windows(path), pytest.raises(UserError, match="open in another program"):
        Campaign.create(path, game)
    assert not list(folder.iterdir())
    Campaign.create(path, game).close()


def test_every_write_is_flushed_to_the_drive_itself(tiny):
    with on_disk(tiny.campaign.path).connect() as disk:
        assert disk.exec_driver_sql("PRAGMA synchronous").scalar() == 3  # EXTRA
        assert disk.exec_driver_sql("PRAGMA fullfsync").scalar() == 1


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot flush a folder")
def test_a_new_file_is_flushed_before_it_is_named_and_its_folder_after(tmp_path, game, monkeypatch):
    path, flushed = tmp_path / "mine.gmdesk", []

    def note(descriptor):
        flushed.append((stat.S_ISDIR(os.fstat(descriptor).st_mode), path.exists()))

    monkeypatch.setattr(os, "fsync", note)
    Campaign.create(path, game).close()
    assert flushed == [(False, False), (True, True)]


def test_play_does_not_wait_for_a_program_that_holds_a_read_lock(tiny, monkeypatch):
    file, connect, waits = tiny.campaign.file, sqlite3.connect, []

    def noting(*arguments, timeout, **keywords):
        waits.append(timeout)
        return connect(*arguments, timeout=timeout, **keywords)

    file.carry_on_past_trouble()
    with read_lock(file.path):
        monkeypatch.setattr(sqlite3, "connect", noting)
        tiny.add(Note(name="One"), Note(name="Two"))
        file.catch_up()
    assert file.unsaved == 2
    assert len(waits) == 2  # the first edit tried, and so did the timer
    assert max(waits) < 0.016
