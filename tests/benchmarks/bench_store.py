"""Opening, saving and backing up, without the window."""

from datetime import UTC, datetime

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.prep import edits
from gmdesk.core.records.prep import Note
from gmdesk.games import GAMES
from gmdesk.store.backups import write_backup
from tests.benchmarks import campaigns
from tests.benchmarks.figures import Figure, median_ms


def measure(folder):
    for make in (campaigns.usual, campaigns.large):
        path = folder / f"{make.__name__}.gmdesk"
        make(path, GAMES["tiny-quest"]).close()
        yield from _figures(path, make.__name__)


def _figures(path, size):
    yield Figure(f"File, {size}", path.stat().st_size / 1e6, "MB")
    yield Figure(f"Open and check, {size}", median_ms(lambda: Campaign.open(path, GAMES).close()))
    with Campaign.open(path, GAMES) as campaign:
        file, snapshot = campaign.file, campaign.file.snapshot()
        saving = median_ms(lambda: edits.add(campaign, Note(name="A note")), 51)
        yield Figure(f"Save a step, {size}", saving, at_most=5)
        yield Figure(f"Undo a step, {size}", median_ms(campaign.undo, 51), at_most=5)
        yield Figure(f"Backup, on the window's thread, {size}", median_ms(file.image), at_most=50)
        writing = median_ms(lambda: write_backup(snapshot, datetime.now(UTC)))
        yield Figure(f"Backup, in the background, {size}", writing)
