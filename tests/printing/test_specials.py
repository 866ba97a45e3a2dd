"""Specials on sheets and cards: each as its sentence, with a box for each use."""

import pytest
from msgspec.structs import replace

from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.specials import Special
from gmdesk.core.rulebook.special_text import special_text
from gmdesk.games.stripped_down.engine.creation import buff_ideas, derp_ideas
from tests.printing.reader import printed
from tests.specials import add_monster, ready_made


@pytest.mark.parametrize(
    ("key", "name", "sentence"),
    [
        ("tiny-quest", "Regeneration", "Each turn, unless burning: heals 1."),
        ("tiny-quest", "Mindless", "Immune to Charm and poison."),
        (
            "tiny-quest",
            "Paralysing touch",
            "On a hit: Paralysed (loses its turns, 2 rounds). A STR 13 save avoids it.",
        ),
        ("stripped-down", "Second wind", "Secondary action: heals 2d6. Once a day."),
        (
            "stripped-down",
            "Stunning jolt",
            "On a hit: Stunned (loses its turns, 1 round). A Strength check avoids it.",
        ),
    ],
)
def test_a_card_reads_a_special_back_as_a_sentence(new_table, key, name, sentence):
    table = new_table(key)
    horror = add_monster(table, "Horror", ready_made(key, name))
    assert sentence in printed(table.campaign, "cards", [horror]).text


def test_every_ready_made_special_prints_on_a_card_with_a_box_for_each_use(table, game):
    specials = [each.special for each in game.built_in(Kind.SPECIAL)]
    cards = printed(table.campaign, "cards", [add_monster(table, s.name, s) for s in specials])
    assert not cards.lost(" ".join(special_text(each, game.terms) for each in specials))
    assert cards.shapes("box") == sum(each.uses or bool(each.recharge) for each in specials)
    assert not cards.faults()


def test_an_aimed_blast_says_that_it_catches_everyone(game):
    aimed = Special(on="foes", blast=1, range=4, damage="2")
    assert "on everyone in a blast" in special_text(aimed, game.terms)
    assert "on every foe in a blast" in special_text(replace(aimed, when="drop"), game.terms)


def test_a_sheet_has_a_box_for_each_charge_and_crosses_those_that_are_spent(table, game):
    hero, target = (each.name for each in table.campaign.party[:2])
    plain = printed(table.campaign, "sheets", [table.hero(hero)])
    wand = next(each for each in game.built_in(Kind.GEAR) if each.charges == 3)
    if game.currency:
        table.do("buy", actor=hero, gear=wand.name, pay=False)
    else:
        table.do("give-gear", taker=hero, gear=wand.name)
    table.do("use", "10 10", actor=hero, target=target)
    sheet = printed(table.campaign, "sheets", [table.hero(hero)])
    assert not sheet.lost(special_text(wand.specials[0], game.terms))
    added = [sheet.shapes(mark) - plain.shapes(mark) for mark in ("box", "crossed box")]
    assert (added, sheet.faults()) == ([2, 1], [])


def test_a_sheet_says_what_the_buff_and_the_derp_do(stripped):
    stripped.edit("Pip", buff=replace(buff_ideas()[0], uses=2), derp=derp_ideas()[0])
    sheet = printed(stripped.campaign, "sheets", [stripped.hero("Pip")]).text
    assert "Secondary action: heals 2d6." in sheet
    assert "When hurt for 4 or more: Berserk (+2 damage)" in sheet
