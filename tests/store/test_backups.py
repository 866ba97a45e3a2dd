from datetime import datetime, timedelta

import pytest

from gmdesk.campaign import edits
from gmdesk.campaign.backups import contents, latest_good
from gmdesk.campaign.campaign import Campaign
from gmdesk.core.errors import UserError
from gmdesk.core.prep import Note
from gmdesk.games import GAMES
from gmdesk.store.backups import backup_folder, backups_of, is_backed_up, restore, write_backup
from tests.faults import sql

EVENING = datetime(2030, 1, 7, 19).astimezone()  # a Monday


def back_up(campaign, when=EVENING):
    write_backup(campaign.path, campaign.file.image(), campaign.file.revision, when)
    return next(each for each in backups_of(campaign.path) if each.taken == when)


def times_kept(path, times):
    for when in times:
        write_backup(path, b"", "revision", when)
    return {backup.taken for backup in backups_of(path)}


def test_a_backup_is_owed_only_after_a_change(tiny):
    back_up(tiny.campaign)
    tiny.restart()
    assert is_backed_up(tiny.campaign.file)
    tiny.add(Note(name="New"))
    assert not is_backed_up(tiny.campaign.file)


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
    times_kept(tiny.campaign.path, [EVENING + timedelta(seconds=n) for n in range(20)])
    assert mine.exists()


def test_campaigns_of_one_name_have_their_own_backups(tmp_path):
    assert backup_folder(tmp_path / "a" / "x.gmdesk") != backup_folder(tmp_path / "b" / "x.gmdesk")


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
    assert latest_good(path, GAMES) == good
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
