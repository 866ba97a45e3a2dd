from collections import Counter

import pytest

from gmdesk.campaign.lineups.lineup import slot_monster
from gmdesk.campaign.prep import edits
from gmdesk.campaign.tables.results import as_if_rolled, item_named, monsters_in, unknown_monsters
from gmdesk.campaign.tables.rolling import TableRoller
from gmdesk.core.engine.dice import Roller
from gmdesk.core.errors import UserError
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import JournalLine, Note
from gmdesk.core.records.tables import RandomTable, Shop, StockLine
from gmdesk.core.rulebook.table_rows import dice_for, row_problems, rows_from_lines, totals_of
from gmdesk.core.text.markup import links_in
from tests.random_tables import random_table


def roll(gm, table, face, **given):
    return gm.do("roll-on-table", face, raw={"table": table.id}, **given)


def test_the_totals_of_dice():
    assert totals_of("2d6+1") == set(range(3, 14))
    assert totals_of("d4*10") == {10, 20, 30, 40}
    assert totals_of("d6-d4") == set(range(-3, 6))
    assert len(totals_of("d66")) == 36


@pytest.mark.parametrize(
    ("lines", "dice"),
    [
        ("a\nb\nc", "d3"),
        ("2-6 a\n7-12 b", "2d6"),
        ("11-36 a\n41-66 b", "d66"),
        ("01-50 a\n51-00 b", "d100"),
        ("1-9 a\n0 b", "d10"),
    ],
)
def test_rows_show_which_dice_they_are_for(lines, dice):
    assert dice_for(rows_from_lines(lines)) == dice


def test_rows_without_numbers_take_the_totals_of_their_dice():
    assert [row.low for row in rows_from_lines("a\n" * 8, "d66")] == [*range(11, 17), 21, 22]
    assert rows_from_lines("Wind\n3 wolves")[1].text == "3 wolves"


def test_gaps_overlaps_and_rows_beyond_the_dice_are_named():
    assert row_problems(random_table("T", "1-2 a\n2-3 b\n6 c\n9 d", "d8")) == [
        "Gap: no row for 4-5 and 7-8, so that is rolled again",
        "Overlap: more than one row for 2, so the first counts",
        "d8 never shows 9",
    ]
    assert not row_problems(random_table("T", "11-36 a\n41-66 b"))


def test_results_come_as_often_as_the_dice_say_and_a_gap_is_rolled_again(tiny):
    [table] = tiny.add(random_table("T", "1 rare\n2-4 common", "d6"))
    roller = TableRoller(tiny.campaign, Roller(1))
    seen = Counter(roller.result(table) for _ in range(4_000))
    assert seen["rare"] == pytest.approx(1_000, abs=100)
    assert "T has no row for 5, so it was rolled again." in roller.gaps


def test_a_typed_die_picks_the_row_and_its_dice_and_tables_are_rolled(table):
    _, outer = table.add(
        random_table("Colour", "1-6 red"), random_table("Find", "1-5 no\n6 3d1*10 [[colour]] beads")
    )
    assert roll(table, outer, "6").lines[-1].text == "Find: 30 red beads"
    assert roll(table, outer, "=9").lines[-1].text == "Find: 30 red beads"


def test_a_loop_is_refused_by_name(tiny):
    first, _ = tiny.add(random_table("Hill", "a\n[[Dale]]"), random_table("Dale", "b\n[[Hill]]"))
    error = tiny.attempt("roll-on-table", "1", raw={"table": first.id}).error
    assert "Hill → Dale → Hill" in error


def test_tables_that_multiply_are_refused_at_once(tiny):
    top, *_ = tiny.add(
        *(random_table(f"T{n}", f"1-6 [[T{n + 1}]] [[T{n + 1}]]") for n in range(40))
    )
    with pytest.raises(UserError, match="at most 200 rolls"):
        TableRoller(tiny.campaign, Roller(1)).result(top)


def test_a_renamed_table_is_still_rolled(tiny):
    inner, outer = tiny.add(random_table("Colour", "1-6 red"), random_table("T", "1-6 [[Colour]]"))
    edits.edit(tiny.campaign, inner, {"name": "Hue"})
    assert roll(tiny, outer, "1").lines[-1].text == "T: red"


@pytest.mark.parametrize(
    ("result", "monsters"),
    [
        ("3 wolves", [(3, "Wolf")]),
        ("Tracks of 2 orc grunts in mud, led by an ogre", [(2, "Orc Grunt"), (1, "Ogre")]),
        ("4 [[Wolf|hounds]] and a [[Troll]]", [(4, "Wolf"), (1, "Troll")]),
        ("2 rats", [(2, "Giant Rat")]),
        ("3 days of rain, 5 giants' bones and a wolf pelt", []),
        ("0 wolves", []),
    ],
)
def test_the_monsters_of_a_result(tiny, result, monsters):
    assert [(n, each.name) for n, each in monsters_in(tiny.campaign, result)] == monsters


def test_a_rolled_line_up_starts_its_fight(table):
    [wandering] = table.add(random_table("Crypt", "1-6 2d1 skeletons, rattling"))
    table.follow(roll(table, wandering, "3"))
    assert {"Skeleton 1", "Skeleton 2"} <= set(table.order)


def test_a_find_is_handed_out_with_its_money_and_each_item(tiny):
    [hoard] = tiny.add(
        random_table("Hoard", "1-6 2 Loot, a shield and [[Novice adventurer's pack]]")
    )
    before = tiny.hero("Wren").loot
    tiny.follow(tiny.follow(roll(tiny, hoard, "1"), taker="Wren"), taker="Wren")
    wren = tiny.hero("Wren")
    assert (wren.loot, wren.shield.name, wren.carried[-1].type) == (before + 2, "Shield", "pack")


def test_starter_tables_link_only_to_what_their_game_has(table):
    campaign = table.campaign
    for each in campaign.all(RandomTable):
        for link in (link for row in each.rows for link in links_in(row.text)):
            assert campaign.named(Kind.MONSTER, link.name) or (
                item_named(campaign, link.name) or campaign.named(Kind.TABLE, link.name)
            ), link
        assert TableRoller(campaign, Roller(1)).result(each)


def test_each_genre_has_its_own_starter_tables(stripped):
    for genre in ("fantasy", "sci-fi"):
        stripped.set_option("genre", genre)
        tables = stripped.campaign.usable(Kind.TABLE)
        assert all(genre in each.tags for each in tables)
        tags = {tag for each in tables for tag in each.tags}
        assert {"names", "traits", "rumours", "weather", "treasure", "wandering"} <= tags


def test_an_improvised_person_uses_the_gms_names_and_is_kept_only_if_wanted(table):
    table.add(random_table("Mine", "1-6 Old Tom", tags=("names",)))
    table.do("improvise-person", next="log")
    assert not table.campaign.all(Note)
    table.do("improvise-person")
    [person] = table.campaign.all(Note)
    assert (person.name, person.topic) == ("Old Tom", "person")
    assert slot_monster(table.campaign, person.stats).name == "Old Tom"
    table.campaign.undo()
    assert not table.campaign.all(Note)


def test_an_improvised_shop_sells_none_of_the_gms_own_items(table):
    table.add(table.campaign.game.catalogs[Kind.GEAR].type(name="Crown of the Fen"))
    for _ in range(10):
        table.do("improvise-shop")
    stock = [line.item for shop in table.campaign.all(Shop) for line in shop.stock]
    assert len(stock) >= 20
    assert not any("Crown" in item for item in stock)


def test_a_unique_item_is_for_sale_only_where_it_is_stocked(tiny):
    gear = tiny.campaign.game.catalogs[Kind.GEAR].type
    tiny.add(gear(name="Crown", unique=True), gear(name="Lamp"))
    wares = tiny.attempt("buy", actor="Wren").answers.question.options
    assert {"Crown", "Lamp"} & {each.label for each in wares} == {"Lamp"}
    [shop] = tiny.add(Shop(name="Fence", stock=(StockLine(item="Crown", price=0),)))
    tiny.do("buy-from-shop", raw={"shop": shop.id}, actor="Wren")
    assert tiny.hero("Wren").carried[-1].name == "Crown"


def test_buying_costs_the_shops_price_and_uses_up_its_stock(tiny):
    [shop] = tiny.add(Shop(name="Hob's", stock=(StockLine(item="[[Shield]]", price=3, left=1),)))
    here = {"raw": {"shop": shop.id}, "actor": "Wren"}
    tiny.edit("Wren", loot=2)
    assert "has only 2 Loot" in tiny.attempt("buy-from-shop", **here).error
    tiny.edit("Wren", loot=5)
    tiny.do("buy-from-shop", **here)
    assert (tiny.hero("Wren").loot, tiny.hero("Wren").shield.name) == (2, "Shield")
    assert tiny.attempt("buy-from-shop", **here).error == "Hob's has nothing for sale."


def test_a_shop_pays_its_share_and_sells_the_very_same_item_back(tiny):
    bow = tiny.hero("Wren").ranged
    [shop] = tiny.add(Shop(name="Hob's", stock=(StockLine(item=bow.title, price=8),), pays=25))
    here = {"raw": {"shop": shop.id}, "actor": "Wren"}
    tiny.edit("Wren", loot=6)
    tiny.do("sell-to-shop", item="ranged", **here)
    assert (tiny.hero("Wren").loot, tiny.hero("Wren").ranged.held) == (8, False)
    tiny.restart()
    tiny.do("buy-from-shop", ware="1", **here)
    assert (tiny.hero("Wren").loot, tiny.hero("Wren").ranged) == (0, bow)


def test_a_game_without_money_notes_the_price(stripped):
    [shop] = stripped.add(Shop(name="Surplus", stock=(StockLine(item="Trauma Vest", price=40),)))
    done = stripped.do("buy-from-shop", raw={"shop": shop.id}, actor="Pip")
    assert done.lines[0].text == "Pip buys Trauma Vest at Surplus for 40"
    assert stripped.hero("Pip").gear[-1].name == "Trauma Vest"
    assert [line.text for line in stripped.campaign.all(JournalLine)] == [done.lines[0].text]


@pytest.mark.parametrize(
    ("row", "result"),
    [
        ("1d1 wolves", "1 wolf"),
        ("1d1 Giant Rats in a sack, and 11 wolves", "1 Giant Rat in a sack, and 11 wolves"),
        ("1d1 [[Harpy|harpies]] on a crag", "1 [[Harpy|harpy]] on a crag"),
        ("1d1 healing potions.", "1 healing potion."),
        ("1d1+1 wolves", "2 wolves"),
        ("1d1 [[Wolf|old friend]] with 1 compass", "1 [[Wolf|old friend]] with 1 compass"),
    ],
)
def test_one_monster_or_item_is_named_in_the_singular(tiny, row, result):
    [table] = tiny.add(random_table("T", f"1-6 {row}", "d6"))
    assert TableRoller(tiny.campaign, Roller(1)).result(table) == result


def test_only_a_table_of_fights_is_warned_of_things_that_are_no_monsters(table):
    campaign = table.campaign
    shelf, road = table.add(
        random_table("Shelf", "3 candles"), random_table("Encounters", "3 yetis")
    )
    assert unknown_monsters(campaign, shelf, "3 candles") == []
    assert "“yetis”" in unknown_monsters(campaign, road, "3 yetis")[0]
    assert unknown_monsters(campaign, road, "Fog: a DC 12 Survival check") == []
    for each in campaign.usable(Kind.TABLE):
        for row in each.rows if each.built_in else ():
            assert unknown_monsters(campaign, each, as_if_rolled(row.text)) == []


def test_a_result_with_a_fight_and_a_find_gives_both(tiny):
    [crypt] = tiny.add(random_table("Crypt", "1-6 2 skeletons, a shield and a healing potion"))
    rolled = tiny.do("roll-on-table", "1", raw={"table": crypt.id, "next": "then-fight"})
    tiny.follow(tiny.follow(tiny.follow(rolled, taker="Wren"), taker="Wren"))
    assert tiny.hero("Wren").shield.name == "Shield"
    assert {"Skeleton 1", "Skeleton 2"} <= set(tiny.order)


def test_a_roll_says_why_it_offers_no_fight(table):
    [road] = table.add(random_table("Road", "1-5 1d4 skeletons\n6 2 gangers"))
    [warning] = roll(table, road, "6").answers.warnings
    assert "no “gangers” in the bestiary" in warning
