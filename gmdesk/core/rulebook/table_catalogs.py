"""How random tables and shops are listed, shown and edited, and the tables that ship."""

from collections.abc import Callable, Collection
from functools import cache
from typing import Any

from gmdesk.core.blocks import Block, Table, Text
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.tables import RandomTable, Shop, StockLine
from gmdesk.core.rulebook.catalog import Catalog, Column
from gmdesk.core.rulebook.content import built_in_id, content
from gmdesk.core.rulebook.forms import NAME_AND_TAGS, NOTES, Advice, Field, FormSection
from gmdesk.core.rulebook.options import Rules
from gmdesk.core.rulebook.table_rows import (
    dice_for,
    dice_problem,
    range_text,
    row_problems,
    rows_from_lines,
)

GENRES = ("fantasy", "sci-fi")  # as tags, they say which campaigns a starter table suits
_ANY_GAME = "any"  # the folder of the resources that every game has


def table_catalogs(
    genres: Callable[[Rules], Collection[str]], currency: str
) -> dict[Kind, Catalog[Any]]:
    tables = Catalog[RandomTable](
        RandomTable,
        "Table",
        "Tables",
        (
            Column("Dice", lambda table, _: table.dice, 6),
            Column("Rows", lambda table, _: len(table.rows)),
        ),
        (FormSection("Table", ((*NAME_AND_TAGS, Field("dice", "Dice", "d20, 2d6, d66")),)),),
        _table_card,
        RandomTable,
        advise=_advise_table,
        fits=lambda table, rules: any(suits_genre(table, genre) for genre in genres(rules)),
    )
    columns = (
        Field("item", "Item", "Its name in Gear, or any words"),
        Field("price", "Price"),
        Field("left", "In stock", "Plenty"),
    )
    pays = Field("pays", "Buys at, in %", "What it pays for a thing, as a share of its price")
    shops = Catalog[Shop](
        Shop,
        "Shop",
        "Shops",
        (Column("For sale", lambda shop, _: len(shop.stock), 8),),
        (
            FormSection("Shop", ((*NAME_AND_TAGS, pays),)),
            FormSection("Stock", ((Field("stock", "Stock", "Add an item", columns=columns),),)),
            NOTES,
        ),
        lambda shop, _: _shop_card(shop, currency),
        Shop,
    )
    return {Kind.TABLE: tables, Kind.SHOP: shops}


def suits_genre(table: RandomTable, genre: str) -> bool:
    return genre in table.tags or not any(each in table.tags for each in GENRES)


def _advise_table(table: RandomTable, _rules: Rules) -> list[Advice]:
    if problem := dice_problem(table.dice):
        return [Advice("dice", problem.removesuffix("."))]
    return [Advice("dice", problem) for problem in row_problems(table)] if table.rows else []


def _table_card(table: RandomTable, rules: Rules) -> list[Block]:
    rows = tuple((range_text(row.low, row.high), row.text) for row in table.rows)
    problems = [Text(f"{each.text}.", lead="Check") for each in _advise_table(table, rules)]
    return [
        *problems,
        Table((table.dice, "Result"), rows, (1, 6)) if rows else Text("No rows yet."),
    ]


def _shop_card(shop: Shop, currency: str) -> list[Block]:
    rows = tuple((line.item, str(line.price), stock_text(line)) for line in shop.stock)
    stock = Table(("For sale", currency or "Price", "In stock"), rows, (4, 1, 1.4))
    buying = f"It buys at {shop.pays}% of a thing's price." if shop.pays else "It does not buy."
    return [stock if rows else Text("Nothing for sale yet."), Text(buying, small=True)]


def stock_text(line: StockLine) -> str:
    return "plenty" if line.left is None else str(line.left or "sold out")


@cache
def starter_tables(game: str) -> tuple[RandomTable, ...]:
    """gmdesk's own tables: those for any game, then this game's. Their rows are typed as lines."""
    found = []
    for folder in (_ANY_GAME, game):
        for entry in content(folder, Kind.TABLE.plural).get("gmdesk", ()):
            rows = rows_from_lines(entry["rows"])
            table = RandomTable(
                id=built_in_id(entry["name"]),
                name=entry["name"],
                tags=tuple(entry["tags"]),
                origin="gmdesk",
                dice=dice_for(rows),
                rows=rows,
            )
            found.append(table)
    return tuple(found)
