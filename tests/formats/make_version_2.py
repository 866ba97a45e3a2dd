"""Plays each game's sample into version-2/: python -m tests.formats.make_version_2

Run it only until format 2 is released. From then on, those files never change.
"""

import json
import os
import shutil
import tempfile
from pathlib import Path

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.prep import journal, plans
from gmdesk.campaign.samples import create_sample, sample_name
from gmdesk.core.records.calendar import Calendar, Month
from gmdesk.core.records.maps import Map
from gmdesk.core.records.prep import Note, Plan
from gmdesk.core.records.squares import Square
from gmdesk.core.text.markup import picture_mark
from gmdesk.games import GAMES
from tests.dungeon import swing, walk
from tests.formats.saved import own_records
from tests.table import Table

FOLDER = Path(__file__).parent / "version-2"


def win(table):
    """Fell every enemy who is there, and end the fight."""
    for who in table.stage.fight.turn_order:
        if not who.on_party_side:
            table.do("damage", target=who.name, amount="20")
    table.do("end-fight")


def start(table, encounter, first):
    """Start a fight, and go on to someone's turn."""
    table.do("start", encounter=encounter)
    if not table.campaign.running_fight.round:  # Tiny Quest asks for initiative
        for who in table.stage.fight.turn_order:
            total = 20 if who.name == first else 10
            table.do("set-initiative", raw={"target": who.id, "initiative": str(total)})
    for _ in table.order:
        if table.active != first:
            table.next_turn()


def write_up(table, recap):
    """Tick the first two scenes, and give the night a line, a recap, a handout and a calendar."""
    campaign = table.campaign
    [plan] = campaign.all(Plan)
    for scene in plans.scenes_of(campaign, plan)[:2]:
        plans.mark_played(campaign, scene, plan, True)
    journal.write_line(campaign, f"[[{campaign.party[0].name}]] took a token. %%It is cursed.%%")
    journal.write_recap(campaign, journal.last_night(campaign), recap)
    table.add(
        Note(name="The token", topic="handout", text=picture_mark(campaign.party[0].portrait)),
        Calendar(months=(Month("Thaw", 30), Month("Sowing", 31)), weekdays=("Work", "Rest")),
    )
    journal.end_night(campaign)


def tiny_quest(table):
    start(table, "Ambush at the ford", "Finch")
    win(table)
    write_up(table, "They crossed the ford, and got **wet**.")
    table.do("make-companion", monster="Wolf")
    walk(table, "Hild Anvilborn", Square(10, 6), together=True)
    walk(table, "Hild Anvilborn", Square(22, 12), together=True)
    swing(table, table.campaign.get(Map, "marsh").doors[2])
    walk(table, "Hild Anvilborn", Square(15, 15), together=True)
    start(table, "The drowned chapel", "Grask")
    table.do("power", "2", power="special Toll the bell", target="Hild Anvilborn")
    table.do("damage", target="Grask", amount="3")
    table.do("condition", target="Grask", condition="burning 3 1 damage")


def stripped_down(table):
    start(table, "Claim jumpers", "Tock")
    win(table)
    write_up(table, "They took the dock, and **most** of the brass.")
    table.do("make-companion", monster="Cyber Hound")
    deck = table.campaign.get(Map, "deck")
    walk(table, "Brick Okafor", Square(5, 6), together=True)
    walk(table, "Brick Okafor", Square(8, 6), together=True)
    swing(table, deck.doors[0])
    swing(table, deck.doors[2])
    walk(table, "Brick Okafor", Square(21, 8), together=True)
    start(table, "The captain's ball", "The Purser")
    table.do("power", "2", power="special Present the bill", target="Brick Okafor")
    table.do("damage", target="The Purser", amount="20!")
    table.do("condition", target="The Purser", condition="burning 3 1 damage")


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["GMDESK_HOME"] = scratch
        for key, play in (("tiny-quest", tiny_quest), ("stripped-down", stripped_down)):
            path = Path(scratch, f"{key}.gmdesk")
            with create_sample(path, GAMES[key], sample_name(GAMES[key])) as campaign:
                play(Table(campaign))
            shutil.copy(path, FOLDER)
            with Campaign.open(path, GAMES) as campaign:
                text = json.dumps(own_records(campaign), separators=(",", ":"))
            text = text.replace('{"id":', '\n{"id":')  # a record to a line
            (FOLDER / f"{key}.json").write_text(text + "\n", encoding="utf-8")
