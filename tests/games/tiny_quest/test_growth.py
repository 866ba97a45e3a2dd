"""XP, levels, Loot and the shop."""

import pytest

from gmdesk.campaign.play.attempts import Request, actions_of
from gmdesk.campaign.play.dialogue import Dialogue
from gmdesk.core.records.kinds import Kind
from gmdesk.games.tiny_quest.engine import creation, totals
from gmdesk.games.tiny_quest.records.equipment import NOTHING
from gmdesk.games.tiny_quest.records.powers import Power, daily_uses
from tests.table import said, tiny_hero


def test_everyone_who_fought_and_lives_gets_the_xp(tiny):
    tiny.edit("Ysolde", absent=True)
    tiny.fight("troll")
    tiny.do("damage", target="Odo", amount=4)
    tiny.do("die", actor="Odo")
    assert tiny.vitals("Odo").fallen == "Dead"
    tiny.do("end-fight", loot=2)
    names = ("Brakka", "Wren", "Odo", "Ysolde")
    assert [(tiny.hero(n).xp, tiny.hero(n).loot) for n in names] == [(1, 2), (1, 2), (0, 0), (0, 0)]


def test_a_level_is_offered_at_ten_xp_and_the_rest_is_kept(tiny):
    tiny.do("award", target="Wren", xp=9)
    assert tiny.campaign.game.suggestions(tiny.hero("Wren")) == []
    tiny.do("award", target="Wren", xp=3)
    assert [offer.action for offer in tiny.campaign.game.suggestions(tiny.hero("Wren"))] == [
        "level-up"
    ]
    assert tiny.hero("Wren").level == 1
    tiny.do("level-up", actor="Wren")
    assert (tiny.hero("Wren").level, tiny.hero("Wren").xp) == (2, 2)


def test_levelling_asks_only_for_the_real_choices(tiny):
    asked = {}
    for level in range(2, 14):
        question = tiny.attempt("level-up", actor="Wren").answers.question
        answer = {question.key: question.options[0].value} if question else {}
        tiny.do("level-up", raw=answer, actor="Wren")
        if question:
            asked[level] = question.key.split()[0]
    assert asked == dict.fromkeys((4, 8, 12), "ability") | dict.fromkeys((5, 7, 11, 13), "power")
    wren = tiny.hero("Wren")
    assert (wren.strength, daily_uses(wren.powers)) == (3, "AAAAAG")


def test_a_pc_made_at_level_nine_is_asked_for_two_raises_and_two_picks(tiny):
    tiny.add(tiny_hero("Vet", (4, 1, 0), powers="BB", level=9))
    heal = tiny.entry("spell", "D: Heal").id
    tiny.do("catch-up", actor="Vet", ability_2="STR", ability_1="STR", power_2=heal, power_1=heal)
    vet = tiny.hero("Vet")
    assert (vet.strength, daily_uses(vet.powers)) == (6, "BBDD")
    assert not any(each.warning for each in creation.advise(vet, tiny.campaign.rules))


@pytest.mark.parametrize(
    ("ware", "choices", "price", "change"),
    [
        ({"weapon": "Magic melee weapon"}, {"form": "grace"}, 8, "+6 (1 damage) → +8 (1 damage)"),
        ({"weapon": "Expert melee weapon"}, {"form": "force"}, 4, "+6 (1 damage) → +3 (2 damage)"),
        (
            {"weapon": "Main melee weapon"},
            {"form": "grace", "slot": "backup"},
            2,
            "backup +5 (1 damage) → +6 (1 damage)",
        ),
        ({"weapon": "Power ranged weapon"}, {}, 4, "ranged +8 (1 damage) → +9 (1 damage)"),
        ({"gear": "Fine armor"}, {"form": "light"}, 6, "AC 15 → 16"),
        ({"gear": "Enchanted armor"}, {"form": "heavy"}, 10, "AC 15 → 18, move 5 → 4"),
        ({"gear": "Shield"}, {}, 1, "AC 15 → 16"),
        ({"gear": "Ring of Ability"}, {"form": "DEX"}, 5, "DEX +4 → +5, ranged +8"),
    ],
)
def test_the_shop_charges_and_shows_totals_before_and_after(tiny, ware, choices, price, change):
    tiny.edit("Wren", loot=10)
    assert change in said(tiny.do("buy", actor="Wren", **ware, **choices))
    assert tiny.hero("Wren").loot == 10 - price


def test_the_shop_lists_the_authors_14_items_and_gmdesks_own(tiny):
    labels = {each.label for each in tiny.attempt("buy", actor="Wren").answers.question.options}
    wares = [each for kind in (Kind.WEAPON, Kind.GEAR) for each in tiny.campaign.usable(kind)]
    assert labels == {each.name for each in wares}
    assert sum(each.origin == "rules" for each in wares) == 14


def test_buying_without_the_loot_warns_and_a_gift_is_free(tiny):
    assert tiny.do("buy", actor="Wren", gear="Shield").answers.warnings == [
        "That costs 1 Loot; Wren has 0."
    ]
    tiny.edit("Odo", loot=3)
    tiny.do("buy", actor="Odo", gear="Power Scroll", form="I", pay=False)
    assert (tiny.hero("Odo").loot, tiny.hero("Odo").carried[-1].of) == (3, "I")


def test_only_the_ring_that_is_worn_counts(tiny):
    def scores():
        return [totals.ability(tiny.hero("Wren"), name) for name in ("STR", "DEX", "MIND")]

    for ability in ("STR", "MIND"):
        tiny.do("buy", actor="Wren", gear="Ring of Ability", form=ability, pay=False)
    assert scores() == [0, 4, 2]
    tiny.do("equip", actor="Wren", item="carried 1")
    assert scores() == [1, 4, 1]


def test_loot_and_items_can_be_handed_over(tiny):
    tiny.edit("Brakka", loot=5)
    tiny.do("give", actor="Brakka", item="0 money", target="Wren", amount=2)
    assert (tiny.hero("Brakka").loot, tiny.hero("Wren").loot) == (3, 2)
    gift = tiny.do("give", actor="Brakka", item="0 shield", target="Wren")
    assert said(gift).splitlines()[1:] == ["Brakka: AC 17 → 16", "Wren: AC 15 → 16"]


def test_treasure_reaches_the_sheet(tiny):
    tiny.do("treasure", amount=2, text="A purse")
    tiny.do(
        "treasure", amount=0, text="Fang", weapon="Magic melee weapon", taker="Odo", form="grace"
    )
    tiny.do("treasure", amount=0, text="A map", taker="Odo")
    odo = tiny.hero("Odo")
    assert (odo.loot, odo.primary.name, odo.primary.quality) == (2, "Fang", 2)
    assert odo.carried[-1].name == "A map"


def test_what_is_found_beside_loot_is_logged_and_can_be_kept(tiny):
    assert "Found: Iron key" in said(tiny.attempt("treasure", amount=1, text="Iron key"))
    tiny.do("treasure", amount=1, text="Iron key", kept="yes", taker="Odo")
    assert (tiny.hero("Odo").loot, tiny.hero("Odo").carried[-1].name) == (1, "Iron key")


def test_a_worse_item_does_not_push_out_a_better_unless_the_gm_says(tiny):
    tiny.edit("Odo", backup=NOTHING)
    primary = tiny.hero("Odo").primary
    for _ in range(2):
        tiny.do("buy", actor="Odo", weapon="Lesser melee weapon", form="grace", pay=False)
    assert (tiny.hero("Odo").primary, tiny.hero("Odo").backup.quality) == (primary, -1)


def test_a_gift_does_not_use_up_a_levels_gain(tiny):
    tiny.edit("Wren", level=3, xp=20, dexterity=5, powers=[Power("A"), Power("G"), Power("F")])
    tiny.do("level-up", actor="Wren", ability_1="MIND")
    tiny.do("level-up", actor="Wren", power_1=tiny.campaign.usable(Kind.SPELL)[3].id)
    wren = tiny.hero("Wren")
    assert (wren.dexterity, wren.mind, daily_uses(wren.powers)) == (5, 2, "ADFG")


@pytest.mark.parametrize(
    ("typed", "scroll"), [("heal", "Heal (D)"), ("charm", "Charm (I)"), ("h", "Counter (H)")]
)
def test_a_scroll_is_picked_by_its_name_and_named_before_it_is_bought(tiny, typed, scroll):
    answers = tiny.answers({"actor": "Wren", "gear": "Power Scroll"})
    dialogue = Dialogue(tiny.campaign, Request(actions_of(tiny.campaign.game)["buy"], answers))
    for letter in typed:
        dialogue.type(dialogue.typed + letter)
    assert f"Power Scroll of {scroll}" in said(dialogue.shown)


def test_treasure_asks_only_who_takes_the_item(tiny):
    tried = tiny.attempt("treasure", amount=2, text="Fang", weapon="Magic melee weapon")
    assert tried.answers.question.key == "taker"
    tried = tiny.attempt(
        "treasure", amount=2, text="Fang", weapon="Magic melee weapon", taker="Odo"
    )
    assert tried.finished
    assert {each.key for each in tried.answers.asked} == {"amount", "taker", "weapon"}
    assert {each.key for each in tried.answers.switches} == {"some", "form", "slot"}
