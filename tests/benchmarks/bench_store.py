"""Opening, saving and backing up, without the window."""

from datetime import UTC, datetime
from statistics import median

from msgspec.structs import replace

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.prep import edits
from gmdesk.core.records.base import Change
from gmdesk.core.records.prep import Note
from gmdesk.core.records.squares import Square
from gmdesk.games import GAMES
from gmdesk.store.backups import write_backup
from tests.benchmarks import campaigns
from tests.benchmarks.bench_maps import large_map, start_the_fight, with_pictures
from tests.benchmarks.figures import Figure, elapsed_ms, median_ms
from tests.table import Table


def measure(folder):
    for make in (campaigns.usual, campaigns.large):
        path = folder / f"{make.__name__}.gmdesk"
        make(path, GAMES["tiny-quest"]).close()
        yield from _figures(path, make.__name__)
    yield from _step_figures(folder, GAMES["tiny-quest"])


def _step_figures(folder, game):
    """A token's step in the large map's fight, saved by turns with and without pictures."""
    light = campaigns.usual(folder / "light.gmdesk", game)
    heavy = Campaign.open(with_pictures(folder / "heavy.gmdesk", game), GAMES)
    with light, heavy:
        for table in (Table(light), Table(heavy)):
            start_the_fight(table, *table.add(large_map("")))
        pairs = [[_step_ms(each, number) for each in (light, heavy)] for number in range(201)]
    yield Figure("Save a step on the large map", median(a for a, _ in pairs), at_most=5)
    yield Figure("With 500 MB of pictures", median(b / a for a, b in pairs), "x none", at_most=1.1)


def _step_ms(campaign, number):
    fight = campaign.running_fight
    first, *others = fight.seats
    moved = replace(fight, seats=(replace(first, square=Square(number % 8, 0)), *others))
    return elapsed_ms(lambda: campaign.commit("Step", [Change(fight, moved)]))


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
