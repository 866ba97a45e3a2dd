"""What a fight or a trap leaves behind: an ending, survivors, a mark in the scene."""

import pytest
from msgspec.structs import replace

from gmdesk.campaign.lineups.muster import cast_of
from gmdesk.campaign.play import attempts
from gmdesk.campaign.prep import edits, encounters
from gmdesk.core import blocks
from gmdesk.core.records.fights import FightRecord
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Encounter, EncounterLine, JournalLine, Link, Scene
from gmdesk.printing.encounter import encounter_sheet
from tests.printing.reader import printed
from tests.scenes import listing

BIG = {"tiny-quest": "Troll", "stripped-down": "Bandit"}


@pytest.fixture
def ford(table):
    """An encounter of three brutes, a wave of two more, and a trap."""
    monster = table.entry("monster", BIG[table.campaign.game.key]).id
    lines = (
        EncounterLine(monster=monster, changes={"name": "Brute"}, count=3),
        EncounterLine(monster=monster, changes={"name": "Late"}, count=2, wave=1),
    )
    trap = table.campaign.usable(Kind.TRAP)[0]
    return table.add(Encounter(name="Ford", slots=lines, traps=(trap.id,)))[0]


def start(table, **answers):
    table.do("start", encounter="Ford", **answers)
    while not table.campaign.running_fight.round:
        table.do("initiative")


def hurt(table, name, amount):
    table.do(
        "damage",
        target=name,
        amount=f"{amount}!" if table.campaign.game.key != "tiny-quest" else amount,
    )


def bloody(table):
    start(table)
    hurt(table, "Brute 1", 99)
    hurt(table, "Brute 2", 1)


def facing(table):
    """Whom the forecast, the sheet and the tracker would muster."""
    cast = cast_of(table.campaign, table.entry("encounter", "Ford"))
    return [(m.creature.name, m.creature.wounds, m.wave) for m in cast if m.seat.monster]


def test_the_survivors_of_a_fled_fight_keep_their_wounds_for_the_rematch(table, ford):
    bloody(table)
    table.do("end-fight")
    table.restart()
    assert (
        table.entry("encounter", "Ford").ending
        == table.campaign.all(FightRecord)[0].ending
        == "fled"
    )
    assert facing(table) == [("Brute", 1, 0), ("Brute", 0, 0), ("Late", 0, 1), ("Late", 0, 1)]
    start(table)
    assert (table["Brute 1"].wounds, table["Brute 2"].wounds, "Brute 3" in table.order) == (
        1,
        0,
        False,
    )


@pytest.mark.parametrize("has_left_the_order", [False, True])
def test_a_retreat_has_one_word_in_the_journal_and_on_the_encounter(
    table, ford, has_left_the_order
):
    start(table)
    for hero in table.campaign.party if has_left_the_order else ():
        table.do("flee", target=hero.name)
    table.do("end-fight")
    assert table.entry("encounter", "Ford").ending == "fled"
    assert "Ford: the party fled in round 1" in [j.text for j in table.campaign.all(JournalLine)]


def test_an_encounter_that_is_won_is_offered_last(table, ford):
    edits.update(table.campaign, replace(ford, ending="won"), "Win")
    table.add(Encounter(name="Bridge", slots=ford.slots))
    starting = attempts.Request(attempts.actions_of(table.campaign.game)["start"])
    options = attempts.attempt(table.campaign, starting).answers.question.options
    assert [(each.label, each.detail) for each in options] == [("Bridge", ""), ("Ford", "won")]


def test_undoing_the_end_or_a_reset_brings_back_the_encounter_as_prepared(table, ford):
    bloody(table)
    table.do("end-fight")
    encounters.reset(table.campaign, table.entry("encounter", "Ford"))
    assert table.entry("encounter", "Ford") == ford
    table.campaign.undo()
    table.campaign.undo()
    assert table.entry("encounter", "Ford") == ford


def test_a_rematch_can_be_fought_as_first_prepared(table, ford):
    bloody(table)
    table.do("end-fight")
    start(table, afresh=True)
    assert [table[f"Brute {n}"].wounds for n in "123"] == [0, 0, 0]


def test_a_victory_leaves_those_who_ran_and_then_the_encounter_as_prepared(table, ford):
    bloody(table)
    table.do("flee", target="Brute 2")
    table.do("surrender", target="Brute 3")
    table.do("end-fight")
    assert (table.entry("encounter", "Ford").ending, facing(table)) == ("won", [("Brute", 1, 0)])
    start(table)
    hurt(table, "Brute", 99)
    table.do("end-fight")
    after = table.entry("encounter", "Ford")
    assert (after.ending, after.slots, after.prepared) == ("won", ford.slots, None)


def test_the_gm_may_call_a_fight_won_while_enemies_stand(table, ford):
    bloody(table)
    table.do("end-fight", ending="won")
    assert table.entry("encounter", "Ford").slots == ford.slots
    assert table.campaign.all(JournalLine)[0].text.startswith("Ford: won")


def test_a_try_out_leaves_no_survivors(table, ford):
    table.do("try-out", encounter="Ford")
    hurt(table, "Brute 2", 1)
    table.do("end-fight")
    assert table.entry("encounter", "Ford") == ford


def test_survivors_and_the_prepared_lines_outlive_their_bestiary_entry(table):
    own = edits.duplicate(table.campaign, table.entry("monster", BIG[table.campaign.game.key]))
    table.add(
        Encounter(
            name="Ford", slots=(EncounterLine(monster=own.id, changes={"name": "Brute"}, count=3),)
        )
    )
    bloody(table)
    table.do("end-fight")
    edits.delete(table.campaign, own)
    assert facing(table) == [("Brute", 1, 0), ("Brute", 0, 0)]
    encounters.reset(table.campaign, table.entry("encounter", "Ford"))
    assert facing(table) == [("Brute", 0, 0)] * 3


def test_the_wounded_of_an_unplanned_fight_are_kept_as_an_encounter(table):
    name = BIG[table.campaign.game.key]
    table.fight(name)
    hurt(table, name, 1)
    table.do("end-fight")
    [kept] = table.campaign.all(Encounter)
    assert (kept.name, kept.slots[0].changes) == (f"Rematch: {name}", {"wounds": 1})


def test_a_trap_sprung_in_the_fight_is_marked_in_its_scene_and_gone_from_the_rematch(table, ford):
    [trap] = ford.traps
    links = (Link(Kind.ENCOUNTER, ford.id), Link(Kind.TRAP, trap))
    table.add(*listing("Night", Scene(name="Bank", links=links)))
    bloody(table)
    answers = {"trap": trap, "target": table["Brute 3"].id}
    spring = attempts.actions_of(table.campaign.game)["spring"]
    sprung = attempts.attempt(table.campaign, attempts.Request(spring, answers, roll_the_rest=True))
    attempts.commit(table.campaign, sprung)
    table.do("end-fight")
    assert (table.entry("scene", "Bank").sprung, table.entry("encounter", "Ford").traps) == (
        (trap,),
        (),
    )
    text = printed(table.campaign, "pack").text
    assert ("(encounter, a rematch)" in text, "(trap, sprung)" in text) == (True, True)


def test_the_printed_sheet_has_the_survivors_wounds(table, ford):
    bloody(table)
    table.do("end-fight")
    sheet = encounter_sheet(table.campaign, table.entry("encounter", "Ford"))
    rows = next(each for each in sheet if isinstance(each, blocks.Table)).rows
    wounded, whole = (row[4] for row in rows[-4:-2])
    assert abs(wounded.filled - whole.filled) == 1
