"""Kills a process at random moments of play and import. GMDESK_KILLS=200 gives the long run."""

import multiprocessing
import os
import time
from contextlib import suppress
from itertools import count
from random import Random

from gmdesk.campaign import edits
from gmdesk.campaign.campaign import Campaign
from gmdesk.core.prep import Note
from gmdesk.core.records import Change, Kind
from gmdesk.games import GAMES
from gmdesk.store.places import journal_of
from tests.faults import sql
from tests.table import Table

KILLS = int(os.environ.get("GMDESK_KILLS", "8"))
IMPORTED = 150


def play_until_killed(path, screen):
    """Each step is shown as done, with the log's length and the imports so far, once it returns."""
    table = Table(Campaign.open(path, GAMES))
    campaign = table.campaign
    for turn in count():
        screen.send(progress(campaign))
        if turn % 4 == 3:
            notes = edits.placed(campaign, [Note(text="lore " * 40)] * IMPORTED)
            campaign.commit("Import", [Change(None, note) for note in notes])
        else:
            table.do("damage", target=campaign.party[0].name, amount=0)


def progress(campaign):
    return campaign.present.lines, len(campaign.records(Kind.NOTE))


def test_a_kill_loses_nothing_that_was_shown_as_done(tiny):
    tiny.fight("3 Orc Grunt")
    tiny.campaign.close()
    path, random, mid_write = tiny.campaign.path, Random(8), 0
    start = path.read_bytes()
    forks = "forkserver" in multiprocessing.get_all_start_methods()
    context = multiprocessing.get_context("forkserver" if forks else "spawn")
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
        time.sleep(random.uniform(0.01, 0.08))
        assert player.is_alive()
        player.kill()
        player.join()
        with seen, suppress(EOFError):
            while True:
                shown = seen.recv()
        mid_write += journal_of(path).exists()
        with Campaign.open(path, GAMES) as campaign:
            lines, notes = progress(campaign)
            assert lines >= shown[0]
            assert lines == len(campaign.file.rows(Kind.LOG))
            assert notes in (shown[1], shown[1] + IMPORTED)
            campaign.undo()
            campaign.redo()
            assert progress(campaign) == (lines, notes)
        assert sql(path, "PRAGMA integrity_check") == [("ok",)]
    print(f"{KILLS} kills, {mid_write} of them in the middle of a write")
