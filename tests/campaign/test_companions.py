"""Companions and summoned creatures, in each game."""

import pytest

from gmdesk.campaign.prep import edits
from gmdesk.core import limits
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Encounter, EncounterLine, JournalLine
from gmdesk.core.records.specials import Special
from gmdesk.core.rulebook.portraits import icon_for, icon_of
from gmdesk.printing.jobs import JOBS
from tests.printing.reader import printed
from tests.specials import add_monster, do_and_undo
from tests.table import said


@pytest.fixture
def rex(table):
    """The party with Rex, a companion who is built like an Ogre."""
    table.do("make-companion", monster="Ogre", name="Rex")
    return table


def summoner(table, summon, when="action"):
    add_monster(table, "Caller", Special(name="Call", when=when, summon=summon))
    table.fight("caller @30")


def test_a_companion_joins_each_fight_on_the_partys_side_and_keeps_its_wounds(rex):
    for wounds in (2, 4):
        rex.fight("skeleton")
        assert "Rex" in rex.order
        assert rex["Rex"].on_party_side
        rex.do("damage", target="Rex", amount="2!")
        rex.do("end-fight")
        rex.restart()
        assert rex.entry("companion", "Rex").wounds == wounds


def test_a_companion_rests_with_the_party(rex):
    rex.do("damage", target="Rex", amount="3!")
    rex.do("rest")
    assert rex["Rex"].wounds == 0


def test_a_try_out_leaves_a_companion_as_it_was(rex):
    rex.add(Encounter(name="Bones", slots=(EncounterLine(monster="built-in:skeleton"),)))
    rex.do("try-out", encounter="Bones")
    assert rex.attempt("bring-in").error == "The whole party is already in the fight."
    [copy] = [who for who in rex.stage.everyone if who.record.name == "Rex"]
    rex.do("damage", target=copy.name, amount="3!")
    rex.do("end-fight")
    assert rex["Rex"].wounds == 0


def test_a_companion_prints_a_card_with_its_specials(rex):
    plain = printed(rex.campaign, "cards", rex.campaign.companions)
    stomp = Special(name="Stomp", damage="2", uses=2)
    edits.edit(rex.campaign, rex.entry("companion", "Rex"), {"specials": [stomp]})
    card = printed(rex.campaign, "cards", JOBS["cards"].named(rex.campaign, ["Rex"]))
    assert not card.lost("Rex Stomp")
    assert (card.shapes("box") - plain.shapes("box"), card.faults()) == (2, [])


def test_a_foe_that_is_won_over_stays_with_its_wounds(table):
    table.fight("ogre, skeleton")
    table.do("damage", target="Ogre", amount="3!")
    place = table.order.index("Ogre")
    do_and_undo(table, "befriend", target="Ogre", name="Grum")
    assert (table.order.index("Grum"), table["Grum"].on_party_side) == (place, True)
    table.do("end-fight")
    assert [(each.name, each.wounds) for each in table.campaign.companions] == [("Grum", 3)]


def test_a_summoned_creature_leaves_on_time_even_if_its_summoner_has_fallen(table):
    summoner(table, "2 Skeletons for 2 rounds")
    while table.active != "Caller":
        table.next_turn()
    table.do("use")
    table.do("damage", target="Caller", amount="99!")
    turns = []
    while table.stage.fight.round < 5:
        table.next_turn()
        turns.append(table.active)
    assert (turns.count("Skeleton 1"), turns.count("Skeleton 2")) == (2, 2)


def test_nothing_that_is_summoned_outlasts_the_fight(table):
    hero = table.campaign.party[0].name
    table.edit(hero, specials=[Special(summon="Skeleton")])
    table.fight("ogre")
    table.do("use", actor=hero)
    table.do("end-fight")
    assert (len(table.stage.everyone), table.campaign.records(Kind.COMPANION)) == (4, {})


@pytest.mark.parametrize("summon", ["Skeleton", "Skeleton for 9 rounds"])
def test_nothing_that_is_summoned_comes_to_the_rematch(table, summon):
    summoner(table, summon)
    table.do("use", actor="Caller")
    table.do("damage", target="Caller", amount="1!")
    table.next_turn(7)
    table.do("end-fight")
    [rematch] = table.campaign.all(Encounter)
    assert rematch.name == "Rematch: Caller"


def test_summons_stop_at_the_limit_on_combatants(table):
    summoner(table, "999 Skeletons")
    done = table.do("use", actor="Caller")
    assert len(table.order) == limits.COMBATANTS
    assert "No more can come" in said(done)


def test_a_summons_of_itself_stops_at_the_limit_too(table):
    summoner(table, "100 Caller", when="turn")
    table.next_turn(8)
    assert len(table.order) == limits.COMBATANTS


def test_a_summons_that_is_not_in_the_bestiary_is_explained(table):
    summoner(table, "Jabberwock")
    assert "There is no Jabberwock in the bestiary" in said(table.do("use", actor="Caller"))


def test_a_companion_with_a_pet_name_keeps_its_icon(table):
    table.do("make-companion", monster="Ogre", name="Biscuit")
    assert icon_of(table.entry("companion", "Biscuit")) == icon_for("Ogre") != icon_for("Biscuit")


def test_the_journal_names_a_companion_who_falls(rex):
    rex.fight("skeleton")
    rex.do("damage", target="Rex", amount="99!")
    rex.do("end-fight")
    endings = [line.text.rpartition("; ")[2] for line in rex.campaign.all(JournalLine)]
    assert {"Rex died", "Rex down at the end"} & set(endings)
