"""Faults of turn order, numbering and history, driven by keys in the real window."""

import pytest

from gmdesk.campaign.prep import edits
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Encounter, EncounterLine
from tests.scenarios.cast import ambush, mira_and_bram
from tests.ui.driver import rows_of


@pytest.fixture
def gm(new_table, launch):
    return launch(ambush(new_table))


def remove(gm, name):
    gm.press("X", gm.label(name), "Return")


def join(gm, line):
    gm.press("R")
    gm.type(f"{line}\n")


def everything(gm):
    return {
        kind: dict(gm.campaign.records(kind))
        for kind in (Kind.CHARACTER, Kind.FIGHT, Kind.PLAY_STATE)
    }


def test_a_prepared_monster_and_a_running_fight_survive_restarts(new_table, launch):
    table = new_table("tiny-quest", mira_and_bram())
    leader = table.entry("monster", "Orc Leader")
    grask = EncounterLine(monster=leader.id, changes={"name": "Grask", "endurance": 6}, hidden=True)
    table.add(Encounter(name="Ambush", slots=(grask,)))
    gm = launch(table)
    gm.restart()
    gm.pane("combat")
    gm.click("Start an encounter")
    gm.type("\n40\n39\n")
    gm.press("Space", "P", "F", "Return")
    gm.type("20\n")
    gm.press("Space", "Space", "A", gm.label("Grask"))
    gm.type("12\n")
    before, label = everything(gm), gm.campaign.undo_label

    gm.restart()

    assert gm.window.workspace.current == "combat"
    assert everything(gm) == before
    assert (gm.stage.fight.round, gm.active) == (2, "Mira")
    assert (gm["Grask"].limit, gm["Grask"].seat.hidden, gm["Grask"].in_melee) == (6, True, True)
    assert gm["Bram"].armor_class() == 15
    assert gm.entry("monster", "Orc Leader").endurance == 4
    assert gm.campaign.undo_label == label
    gm.press("Ctrl+Z")
    assert (gm["Grask"].wounds, gm["Grask"].in_melee) == (0, False)


def test_removing_an_earlier_combatant_keeps_the_turn(gm):
    gm.press("Space", "Space")
    remove(gm, "Orc Grunt 1")
    assert gm.active == "Bram"
    gm.press("Space")
    assert gm.active == "Orc Grunt 2"


@pytest.mark.parametrize(("mira_is_down", "first"), [(False, "Mira"), (True, "Orc Grunt 1")])
def test_removing_the_last_on_its_turn_starts_one_new_round(gm, mira_is_down, first):
    gm.press("A", gm.label("Orc Grunt 1"))
    gm.type("1\n")
    if mira_is_down:
        gm.do("damage", target="Mira", amount=4)
    gm.press("Space", "Space", "Space")
    clock = gm.stage.fight.clock
    remove(gm, "Orc Grunt 2")
    assert (gm.stage.fight.round, gm.active, gm.stage.fight.clock) == (2, first, clock + 6)
    assert not gm["Orc Grunt 1"].in_melee
    assert not gm.stage.fight.is_helped(gm["Bram"], gm["Orc Grunt 1"])


def test_newcomers_change_neither_the_turn_nor_a_timer(gm):
    gm.press("Space", "Space", "F")
    clock = gm.stage.fight.clock
    join(gm, "goblin str @16, troll @3")
    assert (gm.active, gm["Bram"].armor_class(), gm.stage.fight.clock) == ("Bram", 15, clock)
    turns = []
    for _ in range(4):
        gm.press("Space")
        turns.append((gm.stage.fight.round, gm.active))
    assert turns == [(1, "Orc Grunt 2"), (1, "Troll"), (2, "Mira"), (2, "Goblin Striker")]


def test_a_tie_keeps_its_order_and_defence_lasts_until_her_turn(new_table, launch):
    gm = launch(ambush(new_table, "orc leader @18"))
    assert gm.order == ["Orc Leader", "Mira", "Bram"]
    gm.press("Space", "F", "Space", "Space", "A", gm.label("Mira"))
    gm.type("=17")
    assert "17 vs AC 18, a miss" in gm.console.outcome.text()
    gm.press("Return")
    gm.restart()
    assert (gm["Mira"].wounds, gm.order) == (0, ["Orc Leader", "Mira", "Bram"])
    gm.press("Space")
    assert gm["Mira"].armor_class() == 16


def test_numbers_are_kept_and_never_reused(new_table, launch):
    gm = launch(ambush(new_table, "3 orc gr @5"))
    label = gm.label("Orc Grunt 2")
    remove(gm, "Orc Grunt 2")
    gm.press("Ctrl+Z")
    join(gm, '8 orc gr @5, orc gr "Grask" @1')
    names = [row[2] for row in rows_of(gm.tracker.table)]
    assert names == ["Mira", "Bram", *(f"Orc Grunt {n}" for n in range(1, 12)), "Grask"]
    assert gm.label("Orc Grunt 2") == label


def test_undo_restores_an_ended_effect_and_redo_rolls_nothing(gm):
    gm.press("P", "G", "Return")
    gm.type("20\n")
    gm.next_turn(39)
    before = everything(gm)
    assert gm["Mira"].condition("G")
    gm.press("Space")
    after, log = everything(gm), rows_of(gm.tracker.log.table)
    assert (gm.stage.fight.round, gm["Mira"].effects) == (11, ())

    gm.press("Ctrl+Z")
    assert everything(gm) == before
    assert rows_of(gm.tracker.log.table) == log[:-1]
    gm.press("Ctrl+Shift+Z")
    assert (everything(gm), rows_of(gm.tracker.log.table)) == (after, log)

    headings = set()
    while gm.campaign.running_fight:
        gm.press("Ctrl+Z")
        headings.add(gm.window.workspace.header.subtitle.text())
    assert headings == {"No fight is running", "Initiative", *(f"Round {n}" for n in range(1, 11))}


@pytest.fixture
def next_week(gm):
    slot = EncounterLine(monster=gm.entry("monster", "Troll").id, count=2)
    gm.do("damage", target="Bram", amount=1)
    gm.press("Space")
    return edits.add(gm.campaign, Encounter(name="Next week", slots=(slot,)))


def test_a_try_out_leaves_the_paused_fight_and_the_party_intact(gm, next_week):
    party, fight, clock = gm.campaign.party, gm.campaign.running_fight, gm.stage.fight.clock
    gm.desk.show(Kind.ENCOUNTER, next_week.id)
    gm.desk.perform("try-out", {Kind.ENCOUNTER: next_week.id})
    gm.settle()
    gm.press("Return")
    gm.do("damage", target="Bram", amount=2)
    gm.next_turn(9)
    assert gm["Bram"].wounds == 3
    assert gm.attempt("award", xp=3).error.startswith("End the try-out first")
    gm.pane("party")
    gm.click("Heal")
    assert (gm.dialog, gm.message[:21]) == (None, "End the try-out first")
    gm.press("Ctrl+E", "Return")
    assert (gm.campaign.party, gm.campaign.running_fight) == (party, fight)
    assert gm.stage.fight.clock == clock
    assert not gm.campaign.records(Kind.JOURNAL)


@pytest.mark.parametrize(
    ("key", "fights", "trolls_only"), [("1", 2, True), ("2", 1, True), ("3", 1, False)]
)
def test_starting_another_fight_asks_and_can_be_undone(gm, next_week, key, fights, trolls_only):
    before = everything(gm)
    gm.desk.perform("start", {Kind.ENCOUNTER: next_week.id})
    gm.settle()
    assert "is still running" in gm.console.prompt.text()
    gm.press(key, "Return")
    assert sum(not each.ended for each in gm.campaign.records(Kind.FIGHT).values()) == fights
    assert ("Orc Grunt 1" not in gm.order) == trolls_only
    gm.press("Ctrl+Z")
    assert everything(gm) == before


def test_a_delayed_turn_starts_once(tiny):
    tiny.fight("troll @5", 20, 19, 18, 17)
    tiny.do("defend")
    tiny.do("delay", target="Wren")
    tiny.next_turn()
    assert (tiny.active, tiny["Brakka"].defensive) == ("Brakka", True)
    tiny.next_turn(5)
    assert (tiny.active, tiny["Brakka"].defensive) == ("Brakka", False)
