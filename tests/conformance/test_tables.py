from gmdesk.core.records.prep import Note
from gmdesk.core.records.tables import Shop
from tests.random_tables import random_table


def test_a_rolled_monster_is_fought(table, game):
    monster = game.catalogs["monster"].singular
    [wandering] = table.add(random_table("Alley", f"1-6 2d1 [[Blank {monster}]]"))
    table.follow(table.do("roll-on-table", "4", raw={"table": wandering.id}))
    assert f"Blank {monster} 2" in table.order


def test_a_person_and_a_shop_can_be_improvised_and_the_shop_sells(table):
    table.do("improvise-person")
    assert table.campaign.all(Note)[-1].stats
    table.do("improvise-shop")
    shop = table.campaign.all(Shop)[-1]
    last = str(len(shop.stock) - 1)
    done = table.do("buy-from-shop", raw={"shop": shop.id}, actor="Newcomer", ware=last, price=0)
    assert done.lines[0].text.startswith(f"Newcomer buys {shop.stock[-1].item} at {shop.name}")
