"""A card shows the numbers that count now."""

from gmdesk.campaign.samples import sample_records
from gmdesk.core.blocks import Gauge, Stats, Table, Text
from gmdesk.core.records.specials import Special
from tests.ui.driver import rows_of, run_until


def card_of(gm, name):
    gm.click_row(gm.tracker.table, [who.name for who in gm.tracker.model.rows].index(name), 2)
    run_until(lambda: gm.tracker.moves.card.blocks)
    return gm.tracker.moves.card.blocks


def shields_on(blocks):
    [gauge] = [each for each in blocks if isinstance(each, Gauge) and each.shape == "shield"]
    return gauge.filled, gauge.text


def sample_boss(table, name):
    table.add(*(each for each in sample_records(table.campaign.game) if each.kind == "monster"))
    table.fight(name)


def test_the_bloodied_purser_shows_the_one_shield_that_a_hit_meets(stripped, launch):
    sample_boss(stripped, "The Purser")
    stripped.do("damage", target="The Purser", amount="23!")
    assert shields_on(card_of(launch(stripped), "The Purser")) == (1, "1/3")


def test_bloodied_grask_shows_his_fury_with_his_other_conditions(tiny, launch):
    sample_boss(tiny, "Grask")
    tiny.do("damage", target="Grask", amount="3")
    tiny.do("condition", target="Grask", condition="weak -1 damage -2 checks")
    blocks = card_of(launch(tiny), "Grask")
    [stats] = [each.stats for each in blocks if isinstance(each, Stats)]
    assert [each.value for each in stats] == ["3", "11", "6", "1"]
    assert Text("+5 melee, 1 damage. Every other roll is +1.", lead="Attack") in blocks


def test_a_pcs_skills_and_move_count_its_conditions(tiny, launch):
    def numbers(blocks):
        [skills] = [each for each in blocks if isinstance(each, Table) and "Skill" in each.header]
        [stats] = [each.stats for each in blocks if isinstance(each, Stats)]
        return int(skills.rows[0][1].value), int(stats[-1].value)

    gm = launch(tiny)
    gm.pane("combat")
    skill, move = numbers(card_of(gm, "Wren"))
    gm.do("condition", target="Wren", condition="dizzy -2 checks -1 move")
    card_of(gm, "Odo")
    assert numbers(card_of(gm, "Wren")) == (skill - 2, move - 1)


def test_the_party_pane_counts_a_special_that_is_always_on(stripped, launch):
    hero = stripped.campaign.party[0].name
    usual = int(stripped.vitals(hero).defense.value)
    stripped.edit(hero, specials=(Special(name="Hide", when="always", condition="Tough +2 ac"),))
    browser = launch(stripped).pane("party").browser
    assert shields_on(browser.card.blocks) == (usual + 2, f"{usual + 2}, usually {usual}")
    column = browser.list.table.cells.headers.index("Shields")
    assert rows_of(browser.list.table)[0][column] == str(usual + 2)
