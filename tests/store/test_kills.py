"""Kills a process at random moments of play and import. GMDESK_KILLS=200 gives the long run."""

import multiprocessing
import os
import time
from contextlib import suppress
from itertools import count
from random import Random

from gmdesk.campaign.campaign import Campaign
from gmdesk.core.records import Kind
from gmdesk.exchange.arrival import planned
from gmdesk.exchange.sources import Importer
from gmdesk.games import GAMES
from gmdesk.store.places import journal_of
from tests.faults import sql
from tests.table import Table

KILLS = int(os.environ.get("GMDESK_KILLS", "8"))
IMPORTED = 40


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
        else:
            table.do("damage", target=campaign.party[0].name, amount=0)


def progress(campaign):
    return campaign.present.lines, len(campaign.records(Kind.MONSTER))


def test_a_kill_loses_nothing_that_was_shown_as_done(tiny):
    tiny.fight("3 Orc Grunt")
    tiny.campaign.close()
    path, random, mid_write = tiny.campaign.path, Random(8), 0
    start = path.read_bytes()
    forks = "forkserver" in multiprocessing.get_all_start_methods()
    context = multiprocessing.get_context("forkserver" if forks else "spawn")
    if forks:
        context.set_forkserver_preload([__name__])
    for kill in range(KILLS):
        if kill % 10 == 0:
            journal_of(path).unlink(missing_ok=True)
            path.write_bytes(start)
        seen, screen = context.Pipe(duplex=False)
        player = context.Process(target=play_until_killed, args=(path, screen))
        player.start()
        screen.close()
        shown = seen.recv()
        time.sleep(random.uniform(0.01, 0.2))
        while kill % 2 and player.is_alive() and not journal_of(path).exists():
            pass  # every other kill waits for a write to begin
        time.sleep(random.uniform(0, 0.001))
        assert player.is_alive()
        player.kill()
        player.join()
        with seen, suppress(EOFError):
            while True:
                shown = seen.recv()
        mid_write += journal_of(path).exists()
        with Campaign.open(path, GAMES) as campaign:
            lines, monsters = progress(campaign)
            assert lines >= shown[0]
            assert lines == len(campaign.file.rows(Kind.LOG))
            assert monsters in (shown[1], shown[1] + IMPORTED)
            campaign.undo()
            campaign.redo()
            assert progress(campaign) == (lines, monsters)
        assert sql(path, "PRAGMA integrity_check") == [("ok",)]
    print(f"{KILLS} kills, {mid_write} of them in the middle of a write")
