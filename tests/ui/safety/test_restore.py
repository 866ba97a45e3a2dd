import shutil

from gmdesk.campaign.campaign import Campaign
from gmdesk.core.records.prep import Note
from gmdesk.games import GAMES
from gmdesk.store.backups import backups_for_lost
from gmdesk.store.folders import campaigns_folder
from gmdesk.ui.head_start import head_start
from tests.faults import check_file, closed_folder, synced_over


def note_names(campaign):
    return [note.name for note in campaign.all(Note)]


def test_a_damaged_file_is_offered_its_latest_good_backup(launch, table):
    app = launch(table)
    path = app.campaign.path
    for name in ("Sound", "Lost"):
        app.add(Note(name=name))
        app.restart()
    app.window.close()
    cut = path.read_bytes()[:9000]
    for spoiled in (path, backups_for_lost(path)[0].path):
        spoiled.write_bytes(cut)
    app.restart()
    app.settle()
    assert path.read_bytes() == cut
    app.press("Up")
    assert "cannot be used" in app.dialog.card.toPlainText()
    app.press("Return", "Down", "Return")
    assert note_names(app.campaign) == ["Sound"]
    assert path.with_stem("campaign 0 (before restore)").read_bytes() == cut


def test_a_campaign_on_a_lost_drive_is_restored_to_the_usual_folder(launch, game, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    app = launch(Campaign.create(stick / "Mill.gmdesk", game, records=[Note(id="n", name="Kept")]))
    app.window.close()
    shutil.rmtree(stick)
    app.restart()
    app.settle()
    app.click("Restore")
    assert app.campaign.path == campaigns_folder() / "Mill (restored).gmdesk"
    assert note_names(app.campaign) == ["Kept"]


def test_a_damaged_file_with_no_backup_is_refused_with_its_cause(launch, tiny):
    tiny.campaign.close()
    tiny.campaign.path.write_bytes(b"")
    app = launch()
    app.window.start(head_start(tiny.campaign.path))
    assert app.message == f"{tiny.campaign.path} is empty."


def test_restoring_over_another_computers_version_keeps_all_three(launch, tiny):
    app = launch(tiny)
    path = app.campaign.path
    check_file(app)
    with synced_over(path):
        app.add(Note(name="Ours"))
        app.desk.commands.run("restore")
        app.settle()
        app.click("Restore")
        assert app.campaign.path == path
        assert "(before restore 2)" in app.message
        app.window.close()
        held = []
        for each in path.parent.glob("*.gmdesk"):
            with Campaign.open(each, GAMES) as campaign:
                held.append(note_names(campaign))
    assert sorted(held) == [[], ["From the other laptop"], ["Ours"]]


def test_gmdesk_starts_with_a_recent_campaign_in_a_closed_folder(launch, game, tmp_path):
    (folder := tmp_path / "closed").mkdir()
    app = launch(Campaign.create(folder / "Mill.gmdesk", game))
    app.window.close()
    with closed_folder(folder):
        app.restart()
    assert app.window.workspace is None
    assert "Mill.gmdesk could not be read: Permission denied" in app.message
