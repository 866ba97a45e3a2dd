import pytest

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.prep import edits
from gmdesk.campaign.safety import backup_schedule
from gmdesk.core.records.prep import Note
from gmdesk.games import GAMES
from gmdesk.store.backups import RECENT
from tests.faults import check_file

STEPS = RECENT + 3


@pytest.fixture
def mistake(launch, table, monkeypatch):
    """A PC is deleted, play goes on with a backup after every step, and there are two restarts."""
    monkeypatch.setattr(backup_schedule, "BACKUP_SECONDS", 0)
    app = launch(table)
    check_file(app)
    party = app.campaign.party
    edits.delete(app.campaign, party[1])
    for step in range(STEPS):
        app.add(Note(name=f"Note {step}"))
        check_file(app)
    app.restart()
    app.restart()
    return app, party


def test_undo_brings_the_pc_back(mistake):
    app, party = mistake
    for _ in range(STEPS + 1):
        app.desk.commands.run("undo")
    assert app.campaign.party == party


def test_a_backup_brings_the_pc_back_and_the_present_is_kept(mistake):
    app, party = mistake
    app.desk.commands.run("restore")
    app.settle()
    assert "Brings back" not in app.dialog.card.toPlainText()
    app.press("PgDown", "PgDown")
    assert f"Brings back. {party[1].name}" in app.dialog.card.toPlainText()
    app.press("Return")
    app.restart()
    assert app.campaign.party == party
    with Campaign.open(app.campaign.path.with_stem("campaign 0 (before restore)"), GAMES) as kept:
        assert len(kept.all(Note)) == STEPS
