"""Buying from a shop's own stock, and selling to it. A game without money only notes the price."""

from typing import Any

import msgspec
from msgspec.structs import replace

from gmdesk.campaign.play.actions.tables import give_treasure
from gmdesk.campaign.tables.results import item_named
from gmdesk.core import limits
from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.errors import UserError
from gmdesk.core.game import AnyGame, CampaignStage, CampaignView
from gmdesk.core.play.actions import Action, ActionKey, Scope
from gmdesk.core.play.questions import Option
from gmdesk.core.records.fields import checked, with_values
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.tables import Shop, StockLine
from gmdesk.core.rulebook.table_catalogs import stock_text
from gmdesk.core.text.markup import with_plain_links
from gmdesk.core.text.names import name_key


def buy(stage: CampaignStage) -> None:
    game = stage.campaign.game
    shop: Shop = stage.subject(Kind.SHOP, "At which shop?")
    for_sale = {str(n): line for n, line in enumerate(shop.stock) if line.item and line.left != 0}
    if not for_sale:
        raise UserError(f"{shop.name} has nothing for sale.")
    who = stage.hero("Who is buying?")
    purse = _purse(game, who)
    options = [
        Option(
            place,
            _name(line),
            f"In stock: {stock_text(line)}",
            _price(game, line.price),
            too_dear=purse is not None and line.price > purse,
        )
        for place, line in for_sale.items()
    ]
    has = "" if purse is None else f"{who.name} has {_price(game, purse)}. "
    place = stage.answers.choose("ware", f"{has}Buy what?", options, options[0].value)
    line = for_sale[place]
    paid = stage.answers.number("price", "At what price?", 0, limits.AMOUNT, line.price)
    if purse is not None and paid > purse:
        raise UserError(f"{who.name} has only {_price(game, purse)}; agree on a lower price.")
    _add_money(stage, who, -paid)
    stage.label = f"{who.name} buys {_name(line)}"
    stage.journal_gain(f"{stage.label} at {shop.name} for {_price(game, paid)}", who)
    with stage.draft.without_journal_lines():  # the line above has said it
        _hand_over(stage, who, line)
    if line.left is not None:
        stock = list(shop.stock)
        stock[int(place)] = replace(line, left=line.left - 1)
        stage.draft.write(replace(shop, stock=tuple(stock)))
    stage.answers.review()


def _hand_over(stage: CampaignStage, who: Combatant, line: StockLine) -> None:
    game = stage.campaign.game
    if line.sold:
        stash = checked(line.sold, game.record_types[Kind.STASH])
        for item in game.inventory.items(stash).values():
            game.inventory.receive(stage, who, item)
    elif entry := item_named(stage.campaign, line.item):
        give_treasure(stage, {"taker": who.id, entry.kind: entry.id, "count": "1"})
    else:
        give_treasure(stage, {"taker": who.id, "text": _name(line)[: limits.NAME_LENGTH]})


def sell(stage: CampaignStage) -> None:
    game, inventory = stage.campaign.game, stage.campaign.game.inventory
    shop: Shop = stage.subject(Kind.SHOP, "To which shop?")
    if not shop.pays:
        raise UserError(f"{shop.name} does not buy.")
    who = stage.hero("Who is selling?")
    items = {at: item for at, item in inventory.items(who.saved()).items() if inventory.count(item)}
    if not items:
        raise UserError(f"{who.name} has nothing to sell.")
    worth = {at: _worth(stage.campaign, shop, item) for at, item in items.items()}
    offers = {at: price * shop.pays // 100 for at, price in worth.items()}
    options = [
        Option(at, inventory.text(item), cost=_price(game, offers[at]) if worth[at] else "")
        for at, item in items.items()
    ]
    place = stage.answers.choose("item", "Sell what?", options, options[0].value)
    item = inventory.with_count(items[place], 1)
    usual = offers[place] if worth[place] or not game.currency else None
    paid = stage.answers.number("price", "At what price?", 0, limits.AMOUNT, usual)
    who.load(inventory.without(who.saved(), place, 1))
    _add_money(stage, who, paid)
    stage.label = f"{who.name} sells {item.title}"
    stage.journal_gain(f"{stage.label} at {shop.name} for {_price(game, paid)}", who)
    kept = inventory.with_item(game.record_types[Kind.STASH](), item)
    line = StockLine(
        item=item.title[: limits.NAME_LENGTH],
        price=min(limits.AMOUNT, max(worth[place], paid * 100 // shop.pays)),
        left=1,
        sold=msgspec.json.decode(msgspec.json.encode(kept)),
    )
    stock = [each for each in shop.stock if each.left != 0 or not each.sold]
    stage.draft.write(with_values(shop, {"stock": [*stock, line]}))
    stage.answers.review()


def _worth(campaign: CampaignView, shop: Shop, item: Any) -> int:
    """An item's price in this shop, or else in the game's list; 0 if neither has it."""
    for line in shop.stock:
        if name_key(_name(line)) in (name_key(item.title), name_key(item.name)):
            return line.price
    return getattr(item_named(campaign, item.name), "price", 0)


def _name(line: StockLine) -> str:
    return with_plain_links(line.item)


def _price(game: AnyGame, amount: int) -> str:
    return f"{amount} {game.currency}".strip()


def _purse(game: AnyGame, who: Combatant) -> int | None:
    """A PC's money, or None where the game counts none."""
    return getattr(who.saved(), game.inventory.money, None)


def _add_money(stage: CampaignStage, who: Combatant, gain: int) -> None:
    game = stage.campaign.game
    if (purse := _purse(game, who)) is not None:
        stage.edit(who, **{game.inventory.money: purse + gain})


ACTIONS = (
    Action(ActionKey.SHOP_BUY, "Buy from a shop", buy, Scope.ENTRY, subject=Kind.SHOP),
    Action(ActionKey.SHOP_SELL, "Sell to a shop", sell, Scope.ENTRY, subject=Kind.SHOP),
)
