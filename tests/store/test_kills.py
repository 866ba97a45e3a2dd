"""Kills a process at random moments of play on a map, new pictures, import and upgrade.

GMDESK_KILLS=200 gives the long run, of which a quarter are during an upgrade.
"""

import multiprocessing
import os
import time
from collections import Counter
from contextlib import suppress
from itertools import count
from random import Random

from PIL import Image

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.prep import edits
from gmdesk.core.records.kinds import Kind
from gmdesk.exchange.importer import Importer
from gmdesk.exchange.planning import planned
from gmdesk.games import GAMES
from gmdesk.store.backups import Reason, backups_of
from gmdesk.store.places import journal_of, path_key
from tests.faults import everything, format_1_copy, saved_in, sql
from tests.forecast.asking import on_map, two_rooms
from tests.pictured import file_of
from tests.table import Table

KILLS = int(os.environ.get("GMDESK_KILLS", "8"))
UPGRADE_KILLS = KILLS // 4
IMPORTED = 40
PATIENCE = 60  # seconds


def process_context():
    forks = "forkserver" in multiprocessing.get_all_start_methods()
    context = multiprocessing.get_context("forkserver" if forks else "spawn")
    if forks:
        context.set_forkserver_preload([__name__])
    return context


def spin_until(has_happened):
    until = time.monotonic() + PATIENCE
    while not has_happened():
        assert time.monotonic() < until


def play_until_killed(path, screen):
    """Once a step returns, it is shown as done: the log's length and the monsters so far."""
    table = Table(Campaign.open(path, GAMES))
    campaign = table.campaign
    for turn in count():
        screen.send(progress(campaign))
        if turn % 4 == 3:
            first, source = progress(campaign)[1], path.with_suffix(".csv")
            rows = (f"Beast {first + n},2,12,3,1\n" for n in range(IMPORTED))
            source.write_text("Name,HD,AC,END,Damage\n" + "".join(rows))
            planned(campaign, Importer(campaign, GAMES, Kind.MONSTER).read(source)).commit(campaign)
        elif turn % 4 == 1:
            noise = Image.frombytes("L", (64, 64), os.urandom(64 * 64))
            picture = campaign.pictures.keep(file_of(noise))
            edits.edit(campaign, campaign.party[1], {"portrait": picture})
            table.do("walk", actor=campaign.party[0].name, to=f"B{turn % 3 + 1}")
        else:
            table.do("damage", target=campaign.party[0].name, amount=0)


def progress(campaign):
    return campaign.play_state.lines, len(campaign.records(Kind.MONSTER))


def test_a_kill_loses_nothing_that_was_shown_as_done(tiny):
    [fight] = tiny.add(on_map(tiny, "3 Orc Grunt, Troll", two_rooms(), "B2", "K9"))
    tiny.do("start", encounter=fight.name)
    tiny.campaign.close()
    path, random, mid_write = tiny.campaign.path, Random(8), 0
    start = path.read_bytes()
    context = process_context()
    for kill in range(KILLS - UPGRADE_KILLS):
        if kill % 10 == 0:
            journal_of(path).unlink(missing_ok=True)
            path.write_bytes(start)
        seen, screen = context.Pipe(duplex=False)
        player = context.Process(target=play_until_killed, args=(path, screen))
        player.start()
        screen.close()
        assert seen.poll(PATIENCE)
        shown = seen.recv()
        time.sleep(random.uniform(0.01, 0.2))
        if kill % 2:  # every other kill waits for a write to begin
            spin_until(journal_of(path).exists)
        time.sleep(random.uniform(0, 0.001))
        assert player.is_alive()
        player.kill()
        player.join(PATIENCE)
        with seen, suppress(EOFError):
            while True:
                shown = seen.recv()
        mid_write += journal_of(path).exists()
        with Campaign.open(path, GAMES) as campaign:
            lines, monsters = progress(campaign)
            assert lines >= shown[0]
            assert lines == len(campaign.file.rows(Kind.LOG))
            assert monsters in (shown[1], shown[1] + IMPORTED)
            portrait = campaign.party[1].portrait
            assert not portrait or campaign.pictures.get(portrait)
            campaign.undo()
            campaign.redo()
            assert progress(campaign) == (lines, monsters)
        assert sql(path, "PRAGMA integrity_check") == [("ok",)]
    print(f"{KILLS - UPGRADE_KILLS} kills, {mid_write} of them in the middle of a write")


def upgrade_until_killed(path, home):
    os.environ["GMDESK_HOME"] = str(home)
    with Campaign.open(path, GAMES):
        time.sleep(PATIENCE)


def test_a_kill_during_the_upgrade_leaves_the_old_file_or_the_new_and_its_backup(tmp_path, home):
    context, random, outcomes = process_context(), Random(9), Counter()
    for kill in range(UPGRADE_KILLS):
        (folder := tmp_path / str(kill)).mkdir()
        path = format_1_copy(folder)
        old, expected, untouched = path.read_bytes(), saved_in(path), path.stat().st_ino
        upgrader = context.Process(target=upgrade_until_killed, args=(path, home))
        upgrader.start()
        spin_until(lambda: any(folder.glob(".*.part")) or path.stat().st_ino != untouched)  # noqa: B023
        time.sleep(random.uniform(0, 0.004))
        upgrader.kill()
        upgrader.join(PATIENCE)
        outcomes["old" if path.read_bytes() == old else "new"] += 1
        with Campaign.open(path, GAMES) as campaign:
            assert everything(campaign) == expected
            [backup] = [
                b for b in backups_of(path, campaign.file.identity) if b.path_key == path_key(path)
            ]
        assert (backup.reason, backup.path.read_bytes()) == (Reason.UPGRADE, old)
        assert [each.name for each in folder.iterdir() if each.suffix == ".gmdesk"] == [path.name]
    print(f"{UPGRADE_KILLS} kills during an upgrade left {dict(outcomes)}")
