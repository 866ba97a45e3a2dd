import os
import shutil
from datetime import timedelta

import pytest

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.prep import edits
from gmdesk.campaign.safety.backups import contents, image_to_restore, latest_good, remark_on
from gmdesk.core.errors import UserError
from gmdesk.core.records.prep import Note
from gmdesk.games import GAMES
from gmdesk.store import restoring
from gmdesk.store.backups import Snapshot, backups_for_lost, backups_of, write_backup
from gmdesk.store.whole_files import mode_of
from tests.faults import (
    EVENING,
    back_up,
    closed_folder,
    everything,
    held_as_on_windows,
    saved_in,
    sql,
)


def restore(path, backup):
    return restoring.restore(path, image_to_restore(backup, GAMES, ""), mode_of(backup.path))


def times_kept(path, times, identity="abc"):
    for when in times:
        write_backup(Snapshot(path, identity, "revision", b"", None), when)
    return {backup.taken for backup in backups_of(path, identity)}


def listed_for(campaign):
    return backups_of(campaign.path, campaign.file.identity)


def test_thinning_keeps_recent_daily_and_weekly_backups(tmp_path):
    days = [EVENING + timedelta(days=n) for n in range(7 * 30)]
    assert times_kept(tmp_path / "a.gmdesk", days) == {*days[-14:], *days[::7][-26:]}


def test_a_busy_evening_after_a_long_break_pushes_out_nothing_older(tmp_path):
    busy = [EVENING + timedelta(days=700, minutes=5 * n) for n in range(48)]
    kept = times_kept(tmp_path / "a.gmdesk", [EVENING, *busy])
    assert kept == {EVENING, *busy[::12], *busy[-12:]}


def test_thinning_leaves_files_that_are_not_backups(tiny):
    mine = back_up(tiny.campaign).path.with_name("keep this.gmdesk")
    mine.touch()
    times_kept(
        tiny.campaign.path,
        [EVENING + timedelta(seconds=n) for n in range(20)],
        tiny.campaign.file.identity,
    )
    assert mine.exists()


def test_restoring_keeps_each_present_file(tiny):
    path, backup = tiny.campaign.path, back_up(tiny.campaign)
    with pytest.raises(UserError, match="open in another"):
        restore(path, backup)
    kept = {}
    for name in ("First", "Second"):
        tiny.add(Note(name=name))
        tiny.campaign.close()
        present = path.read_bytes()
        kept[restore(path, backup)] = present
        tiny.restart()
        assert not tiny.campaign.all(Note)
    assert [each.stem for each in kept] == [
        "campaign 0 (before restore)",
        "campaign 0 (before restore 2)",
    ]
    assert all(each.read_bytes() == present for each, present in kept.items())


def test_a_damaged_backup_is_passed_over_and_never_restored(tiny):
    path, good = tiny.campaign.path, back_up(tiny.campaign)
    bad = back_up(tiny.campaign, EVENING + timedelta(hours=1))
    bad.path.write_bytes(bad.path.read_bytes()[:5000])
    tiny.campaign.close()
    assert latest_good(path, backups_for_lost(path), GAMES) == good
    before = path.read_bytes()
    with pytest.raises(UserError, match="cut short"):
        restore(path, bad)
    assert path.read_bytes() == before
    path.unlink()
    assert restore(path, good) is None
    tiny.restart()
    assert len(tiny.campaign.party) == 4


def test_a_backup_says_what_it_holds_and_how_it_differs(tiny):
    backup = back_up(tiny.campaign)
    edits.delete(tiny.campaign, tiny.hero("Odo"))
    tiny.add(Note(name="The mill"))
    sql(backup.path, "UPDATE record SET body = '' WHERE name = 'Wren'")
    with Campaign.open(backup.path, GAMES, read_only=True) as held:
        assert contents(held, tiny.campaign) == {
            "Last step": "Add Ysolde",
            "Party": "Brakka, Odo and Ysolde",
            "Holds": "4 characters",
            "Unreadable": "Wren",
            "Brings back": "Odo",
            "Lacks": "The mill",
            "Differs in": "Wren",
        }


@pytest.mark.parametrize(
    "ruin",
    [
        lambda data: data[:9000],
        lambda data: bytes(100) + data[100:],
        lambda data: bytes(len(data)),
        lambda data: b"",
    ],
)
def test_backups_follow_a_campaign_that_is_renamed_and_then_ruined(tiny, stripped, ruin):
    backup = back_up(tiny.campaign)
    back_up(stripped.campaign)
    tiny.campaign.close()
    path = tiny.campaign.path.rename(tiny.campaign.path.with_stem("Renamed"))
    assert remark_on(backup, path) == "Of campaign 0.gmdesk"
    path.write_bytes(ruin(path.read_bytes()))
    assert backups_for_lost(path) == [backup]


def test_a_new_campaign_at_a_used_path_is_not_offered_the_old_ones_backups(tiny, game):
    path = tiny.campaign.path
    back_up(tiny.campaign)
    tiny.campaign.close()
    path.unlink()
    with Campaign.create(path, game) as new:
        assert not listed_for(new)
    path.write_bytes(b"")
    assert not backups_for_lost(path)


def test_a_copy_that_is_played_on_neither_thins_nor_joins_the_originals_backups(tiny, tmp_path):
    original = [back_up(tiny.campaign, EVENING + timedelta(seconds=n)) for n in range(5)][::-1]
    with Campaign.open(shutil.copy(tiny.campaign.path, tmp_path / "copy.gmdesk"), GAMES) as copy:
        for n in range(30):
            back_up(copy, EVENING + timedelta(seconds=10 + n))
        assert listed_for(copy)[-5:] == original
    assert listed_for(tiny.campaign) == original


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_a_private_campaign_stays_private_in_backups_and_after_a_restore(tiny):
    path = tiny.campaign.path
    path.chmod(0o600)
    backup = back_up(tiny.campaign)
    restoring.restore_over(tiny.campaign.file, image_to_restore(backup, GAMES, ""))
    kept = restore(path, backup)
    assert {mode_of(each) for each in (path, backup.path, kept, tiny.campaign.path)} == {0o600}
    path.unlink()
    restore(path, backup)
    assert mode_of(path) == 0o600


@pytest.mark.parametrize("is_open", [True, False])
def test_a_restore_that_cannot_replace_the_file_changes_nothing(tiny, is_open):
    path, file = tiny.campaign.path, tiny.campaign.file
    image = image_to_restore(back_up(tiny.campaign), GAMES, "")
    tiny.add(Note(name="Since"))
    before = path.read_bytes(), sorted(path.parent.iterdir())
    if not is_open:
        tiny.campaign.close()
    with held_as_on_windows(path), pytest.raises(UserError, match="open in another program"):
        restoring.restore_over(file, image) if is_open else restoring.restore(path, image, None)
    assert (path.read_bytes(), sorted(path.parent.iterdir())) == before
    if not is_open:
        tiny.restart()
    tiny.add(Note(name="Afterwards"))
    assert saved_in(path) == everything(tiny.campaign)


def test_a_backups_folder_that_cannot_be_read_lists_nothing(tiny, home):
    back_up(tiny.campaign)
    with closed_folder(home):
        assert listed_for(tiny.campaign) == backups_for_lost(tiny.campaign.path) == []
