"""Specials going out in a file and coming back, and as people type them."""

import json

import pytest
from msgspec.structs import replace

from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.specials import Special
from gmdesk.exchange import export
from gmdesk.exchange.documents import record_list, whole_document
from tests.exchange.entries import causes, unplaced


def as_csv(campaign, entries):
    return export.csv_bytes(export.table(campaign, entries[0].kind, entries))


def blank(campaign, kind, name, **fields):
    return replace(campaign.game.catalogs[kind].blank(), name=name, **fields)


def typed(campaign, *specials, name="Horror"):
    """A monster as a script would write it, with these specials."""
    [body] = json.loads(record_list(campaign, [blank(campaign, Kind.MONSTER, name)]))
    return body | {"specials": specials}


def warnings(plan):
    return [warning for decision in plan.decisions for warning in decision.warnings]


@pytest.mark.parametrize("write", [as_csv, record_list])
def test_every_ready_made_special_comes_back_on_a_monster(empty, bring, write):
    monsters = [
        blank(empty, Kind.MONSTER, f"Holder of {each.name}", specials=(each.special,))
        for each in empty.game.built_in(Kind.SPECIAL)
    ]
    plan = bring(empty, write(empty, monsters))
    assert (unplaced(plan.added), warnings(plan)) == (monsters, [])


@pytest.mark.parametrize("write", [as_csv, record_list])
def test_a_pcs_items_come_back_with_their_quantities_and_charges(table, new_table, bring, write):
    hero = table.campaign.party[0]
    gear = [each for each in table.campaign.game.built_in(Kind.GEAR) if each.specials]
    for each in gear + gear:
        if table.campaign.game.currency:
            table.do("buy", actor=hero.name, gear=each.name, pay=False)
        else:
            table.do("give-gear", taker=hero.name, gear=each.name)
    wand = next(each for each in gear if each.charges == 3)
    other = table.campaign.party[1].name
    table.do("use", "10 10", actor=hero.name, special=f"special {wand.name}", target=other)
    laden = [table.hero(hero.name)]
    elsewhere = new_table(table.campaign.game.key, party=[]).campaign
    assert unplaced(bring(elsewhere, write(table.campaign, laden)).added) == unplaced(laden)


def test_a_whole_campaign_keeps_its_companions_its_stash_and_its_conditions(table, empty, bring):
    hero = table.campaign.party[0].name
    table.do("make-companion", monster="Skeleton", name="Bones")
    table.do("stash", actor=hero)
    table.do("condition", target="Bones", condition="rattled 2 -1 hit", keep=True)
    assert causes(bring(empty, whole_document(table.campaign))) == []
    for kind in (Kind.COMPANION, Kind.STASH, Kind.CONDITION):
        assert empty.records(kind) == table.campaign.records(kind)


def test_a_number_does_for_dice_and_one_text_for_immunities(empty, bring):
    special = {"name": "Leech", "when": "hit", "damage": 2, "heal": 1, "immune": "Charm, poison"}
    [horror] = bring(empty, json.dumps([typed(empty, special)])).added
    assert horror.specials == (
        Special(name="Leech", when="hit", damage="2", heal="1", immune=("Charm", "poison")),
    )


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"poison": "Nightjuice"}, "There is no poison called “Nightjuice”"),
        ({"damage": "2d"}, "2d"),
        ({"summon": "2 Horrors"}, "Horror summons itself"),
        ({"summon": "Jabberwock"}, "There is no “Jabberwock” in the bestiary"),
        ({"condition": "slow -2 speed"}, "is not a duration or an effect"),
        ({"save": {"stat": "Luck"}}, "not “Luck”"),
    ],
)
def test_a_special_that_cannot_work_is_named_and_kept(empty, bring, fields, cause):
    plan = bring(empty, json.dumps([typed(empty, {"name": "Trick", **fields})]))
    [warning] = warnings(plan)
    assert warning.startswith("Trick: ")
    assert cause in warning
    assert len(plan.added[0].specials) == 1


def test_a_monster_is_exported_with_the_poison_and_the_summons_that_it_names(table, empty, bring):
    specials = (Special(when="hit", poison="Nightjuice"), Special(summon="2 Grublings"))
    horror, *_ = table.add(
        blank(empty, Kind.MONSTER, "Horror", specials=specials),
        blank(empty, Kind.MONSTER, "Grubling"),
        blank(empty, Kind.POISON, "Nightjuice"),
    )
    plan = bring(empty, export.chosen_json(table.campaign, [horror]))
    assert {each.name for each in plan.added} == {"Horror", "Grubling", "Nightjuice"}
    assert warnings(plan) == []


def test_a_monster_that_differs_only_in_a_special_is_no_duplicate(empty, bring):
    bring(empty, json.dumps([typed(empty, {"name": "Bite", "damage": "1"})]))
    plan = bring(empty, json.dumps([typed(empty, {"name": "Bite", "damage": "2"})]))
    assert [each.specials[0].damage for each in plan.added] == ["2"]
