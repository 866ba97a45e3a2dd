"""Using an item or a special, giving things to each other, and the party's stash."""

from collections.abc import Sequence
from typing import Any

from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.errors import UserError
from gmdesk.core.game import AnyGame, CampaignStage, CampaignView
from gmdesk.core.play.actions import Action, ActionKey, Scope
from gmdesk.core.play.questions import Option
from gmdesk.core.play.using import SPECIAL, special_options, usable_specials
from gmdesk.core.records.base import Record, new_id
from gmdesk.core.records.fields import with_values
from gmdesk.core.records.kinds import Kind

_MONEY = "money"


def use(stage: CampaignStage) -> None:
    who = stage.actor("Who uses something?")
    options = special_options(stage.fight, who)
    if not options:
        raise UserError(f"{who.name} has no item or special to use.")
    chosen = stage.answers.choose(SPECIAL, f"What does {who.name} use?", options, options[0].value)
    stage.campaign.game.use_special(stage, who, usable_specials(who)[chosen])


def give(stage: CampaignStage) -> None:
    giver = stage.hero("Who gives?")
    left, gift = _take_from(stage, [giver.saved()], f"{giver.name} has nothing to give.")
    taker = stage.target("To whom?", [who for who in stage.heroes if who is not giver])
    stage.journal_gain(f"{giver.name} gives {_text(stage, gift)} to {taker.name}", giver)
    stage.campaign.game.inventory.part_with(stage, giver, left)
    _hand_to(stage, taker, gift)


def stash(stage: CampaignStage) -> None:
    game, giver = stage.campaign.game, stage.hero("Who puts something in the stash?")
    left, gift = _take_from(stage, [giver.saved()], f"{giver.name} has nothing to put away.")
    stashes = stashes_of(stage.campaign)
    held = stashes[0] if stashes else game.record_types[Kind.STASH](id=new_id(), name="Party stash")
    if isinstance(gift, int):
        stage.draft.write(_with_money(game, held, gift))
    else:
        stage.draft.write(game.inventory.with_item(held, gift))
    stage.journal_gain(f"{giver.name} puts {_text(stage, gift)} in the party's stash", giver)
    game.inventory.part_with(stage, giver, left)
    stage.answers.review()


def unstash(stage: CampaignStage) -> None:
    taker = stage.hero("Who takes something from the stash?")
    left, gift = _take_from(stage, stashes_of(stage.campaign), "The party's stash is empty.")
    stage.draft.write(left)
    stage.journal_gain(f"{taker.name} takes {_text(stage, gift)} from the party's stash", taker)
    _hand_to(stage, taker, gift)


def stashes_of(campaign: CampaignView) -> list[Record]:
    """The party's stash. There is more than one only after another campaign is imported."""
    return list(campaign.records(Kind.STASH).values()) if campaign.game.stash_type else []


def contents(game: AnyGame, holders: Sequence[Record]) -> list[Option]:
    """All that these holders have. Each value is a holder's number and a place."""
    inventory, options = game.inventory, []
    for number, holder in enumerate(holders):
        if money := getattr(holder, inventory.money, 0):
            options.append(Option(f"{number} {_MONEY}", game.currency, str(money)))
        options += [
            Option(
                f"{number} {place}", inventory.text(item), place if place in inventory.hands else ""
            )
            for place, item in inventory.items(holder).items()
        ]
    return options


def _take_from(stage: CampaignStage, holders: Sequence[Record], if_empty: str) -> tuple[Any, Any]:
    """Ask what is taken, and how much. Gives its holder without it, and the item or the money."""
    game, inventory = stage.campaign.game, stage.campaign.game.inventory
    options = contents(game, holders)
    if not options:
        raise UserError(if_empty)
    number, _, place = stage.answers.choose("item", "What?", options, options[0].value).partition(
        " "
    )
    holder = holders[int(number)]
    if place == _MONEY:
        most = getattr(holder, inventory.money)
        amount = stage.answers.number("amount", f"How much {game.currency}?", 1, most, most)
        return _with_money(game, holder, -amount), amount
    item = inventory.items(holder)[place]
    count = inventory.count(item)
    if count > 1:
        count = stage.answers.number("amount", f"How many of the {count}?", 1, count, 1)
    return inventory.without(holder, place, count), inventory.with_count(item, count)


def _with_money(game: AnyGame, holder: Any, gain: int) -> Any:
    money = game.inventory.money
    return with_values(holder, {money: getattr(holder, money) + gain})


def _hand_to(stage: CampaignStage, taker: Combatant, gift: Any) -> None:
    game = stage.campaign.game
    if isinstance(gift, int):
        taker.load(_with_money(game, taker.saved(), gift))
    else:
        game.inventory.receive(stage, taker, gift)
    stage.answers.review()


def _text(stage: CampaignStage, gift: Any) -> str:
    game = stage.campaign.game
    return f"{gift} {game.currency}" if isinstance(gift, int) else game.inventory.text(gift)


_USE = Action(ActionKey.USE, "Use an item or a special", use, Scope.CHARACTER)
_TRADING = (
    Action(ActionKey.GIVE, "Give something to another", give, Scope.CHARACTER),
    Action(ActionKey.STASH, "Put in the stash", stash, Scope.CHARACTER),
    Action(ActionKey.UNSTASH, "Take from the stash", unstash, Scope.CHARACTER),
)


def actions_for(game: AnyGame) -> tuple[Action[CampaignStage], ...]:
    """The actions that move items about, in a game that has an inventory."""
    return (_USE, *_TRADING) if game.stash_type else (_USE,)
