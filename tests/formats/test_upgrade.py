"""What happens to a format 1 file, and to its backups, when it is upgraded."""

import errno
import os
import shutil
from datetime import timedelta

import pytest

from gmdesk.campaign import campaign as campaign_module
from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.prep import edits
from gmdesk.campaign.safety.backups import all_damage, image_to_restore
from gmdesk.cli import main
from gmdesk.core.errors import UserError
from gmdesk.core.records.base import Hero
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Note
from gmdesk.games import GAMES
from gmdesk.store.backups import Reason, backups_for_lost, backups_of, revision_tag
from gmdesk.store.folders import data_folder
from gmdesk.store.places import path_key
from gmdesk.store.whole_files import mode_of
from tests.faults import EVENING, back_up, everything, format_1_copy, saved_in, sql


@pytest.fixture
def path(tmp_path):
    (tmp_path / "games").mkdir()
    return format_1_copy(tmp_path / "games")


def version_of(path):
    return sql(path, "PRAGMA user_version")[0][0]


def test_a_command_that_reads_leaves_the_file_as_it_was(path, tmp_path):
    old = path.read_bytes()
    assert main(["export", str(path), "all", "-o", str(tmp_path / "all.json")]) == 0
    assert path.read_bytes() == old
    assert not backups_for_lost(path)


def test_a_writer_first_makes_a_backup_that_is_never_thinned(path):
    old, expected = path.read_bytes(), saved_in(path)
    with Campaign.open(path, GAMES) as campaign:
        for week in range(40):
            back_up(campaign, EVENING + timedelta(weeks=week))
        [kept] = [b for b in backups_of(path, campaign.file.identity) if b.reason is Reason.UPGRADE]
    assert kept.path.read_bytes() == old
    assert (version_of(path), saved_in(path)) == (2, expected)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes, and links need a privilege")
def test_the_upgrade_keeps_the_mode_and_follows_a_link(path, tmp_path):
    path.chmod(0o600)
    (link := tmp_path / "link.gmdesk").symlink_to(path)
    Campaign.open(link, GAMES).close()
    assert link.is_symlink()
    assert (version_of(path), mode_of(path)) == (2, 0o600)
    assert [mode_of(each.path) for each in backups_for_lost(link)] == [0o600]


@pytest.mark.parametrize("full_for", ["games", "backups"])
def test_a_full_disk_leaves_the_old_file_and_play_goes_on(path, monkeypatch, full_for):
    old, fsync = path.read_bytes(), os.fsync

    def fail(descriptor):
        folder = path.parent if full_for == "games" else data_folder() / "backups"
        if any(folder.rglob(".*.part")):
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    with Campaign.open(path, GAMES) as campaign:
        with pytest.raises(UserError, match=r"upgrade.*No space left"):
            edits.add(campaign, Note(name="Refused"))
        campaign.file.carry_on_past_trouble()
        edits.add(campaign, Note(name="Kept in memory"))
        campaign.file.catch_up()
        assert [each.read_bytes() for each in path.parent.iterdir()] == [old]
        monkeypatch.setattr(os, "fsync", fsync)
        campaign.file.catch_up()
        assert (version_of(path), saved_in(path)) == (2, everything(campaign))


@pytest.mark.parametrize("body", ["{cut", "[]", '{"name": 7}', b'{"name": "\xff"}'])
def test_an_unreadable_old_record_is_kept_and_named(path, body):
    sql(path, "UPDATE record SET body = ? WHERE name = 'Finch' AND kind = 'character'", body)
    with Campaign.open(path, GAMES) as campaign:
        campaign.all(Hero)
        assert "“Finch” could not be read" in all_damage(campaign)[0]
    assert sql(path, "SELECT name FROM record WHERE body = ?", body) == [("Finch",)]


def test_undo_reaches_back_when_one_record_has_become_several(path, monkeypatch):
    upgraded = campaign_module.upgraded

    def with_a_note(game, kind, body):
        if kind is not Kind.FIGHT:
            return upgraded(game, kind, body)
        note = {"id": f"of {body['id']}", "name": f"Round {body.get('round', 0)}"}
        return [*upgraded(game, kind, body), (Kind.NOTE, note)]

    monkeypatch.setattr(campaign_module, "upgraded", with_a_note)
    with Campaign.open(path, GAMES) as campaign:
        note_id, rounds = f"of {campaign.running_fight.id}", set()
        while fight := campaign.running_fight:
            assert campaign.get(Note, f"of {fight.id}").name == f"Round {fight.round}"
            rounds.add(fight.round)
            campaign.undo()
        assert {1, 2} <= rounds
        assert campaign.get(Note, note_id) is None


@pytest.mark.parametrize("renamed", ["before", "after"])
def test_the_backups_of_release_1_follow_the_campaign(path, renamed):
    [(revision,)] = sql(path, "SELECT revision FROM campaign")
    (folder := data_folder() / "backups" / path_key(path)).mkdir(parents=True)
    old = folder / f"2020-01-01_19-00-00-000000Z_{revision_tag(revision)}.gmdesk"
    shutil.copy(path, old)
    assert [each.path for each in backups_for_lost(path)] == [old]
    if renamed == "after":
        Campaign.open(path, GAMES).close()
    moved = path.rename(path.with_stem("Renamed"))
    with Campaign.open(moved, GAMES) as campaign:
        backup = backups_of(moved, campaign.file.identity)[-1]
    assert backup.path == old
    moved.write_bytes(image_to_restore(backup, GAMES, ""))
    assert saved_in(moved) == saved_in(old)
    with Campaign.create(path, campaign.game) as new:
        assert not backups_of(path, new.file.identity)
