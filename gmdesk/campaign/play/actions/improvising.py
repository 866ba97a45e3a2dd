"""Making up a person or a shop from the tables that are tagged for it."""

from typing import Any

from msgspec.structs import replace

from gmdesk.campaign.prep.edits import free_name
from gmdesk.campaign.prep.usage import whole_slot_changes
from gmdesk.campaign.tables.results import item_named
from gmdesk.campaign.tables.rolling import TableRoller
from gmdesk.core import limits
from gmdesk.core.engine.dice_text import read_dice
from gmdesk.core.game import CampaignStage
from gmdesk.core.play.actions import Action, ActionKey, PresetAction, Scope
from gmdesk.core.play.questions import Option
from gmdesk.core.records.base import Record, new_id
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import EncounterLine, Note
from gmdesk.core.records.tables import RandomTable, Shop, StockLine
from gmdesk.core.rulebook.table_catalogs import suits_genre
from gmdesk.core.text.markup import with_plain_links
from gmdesk.core.text.names import fold

_GENRE = "genre"
_STOCK = ("goods", "goods", "goods", "goods", "sundries", "sundries")  # a roll on each
_PRICE_WITHOUT_A_LIST = {"goods": "2d6*10", "sundries": "2d6"}  # in a game that has no money
_KEEP, _BUY, _ANOTHER = "keep", "buy", "another"


class _Inspiration:
    """Rolls on the table that has a tag: the GM's newest, or else gmdesk's for the genre."""

    def __init__(self, stage: CampaignStage) -> None:
        campaign = stage.campaign
        genres = campaign.game.genres(campaign.rules)
        options = [Option(genre, genre.capitalize()) for genre in genres]
        self.genre = stage.answers.pick(_GENRE, "Genre", "G", options, genres[0])
        self._tables = [each for each in campaign.all(RandomTable) if suits_genre(each, self.genre)]
        self._roller = TableRoller(campaign, stage.answers)

    def roll(self, tag: str) -> str:
        """A result, or nothing if no table has the tag."""
        tagged = [each for each in self._tables if each.rows and tag in map(fold, each.tags)]
        return self._roller.result(tagged[-1]) if tagged else ""

    def name(self, tag: str) -> str:
        return with_plain_links(self.roll(tag))[: limits.NAME_LENGTH]


def person(stage: CampaignStage) -> None:
    ideas = _Inspiration(stage)
    name, trade = ideas.name("names"), ideas.roll("trades")
    about = [f"{trade[:1].upper()}{trade[1:]}; {ideas.roll('traits')}."]
    about += [f"Wants {ideas.roll('wants')}.", f"Has heard: {ideas.roll('rumours')}"]
    fighter = stage.campaign.game.improvise(name, {}, None, stage.answers)
    stats = EncounterLine(changes=whole_slot_changes(replace(fighter, name=name)))
    note = _new(stage, Note(name=name, topic="person", text="\n\n".join(about), stats=stats))
    stage.fight.tell(with_plain_links(f"{note.name}: {' '.join(about)}"))
    _decide(stage, ideas, note, [Option(_KEEP, f"Keep {note.name}", "As a person in the Planner")])


def shop(stage: CampaignStage) -> None:
    ideas = _Inspiration(stage)
    name = ideas.name("shop names")
    keeper = f"Kept by {ideas.name('names')}, who {ideas.roll('traits')}."
    rolled = {ideas.roll(tag)[: limits.NAME_LENGTH]: tag for tag in _STOCK}
    stock = tuple(_line(stage, item, tag) for item, tag in rolled.items() if item)
    made = _new(stage, Shop(name=name, notes=keeper, stock=stock))
    prices = ", ".join(f"{line.item} ({line.price})" for line in stock)
    stage.fight.tell(with_plain_links(f"{made.name}: {keeper} For sale: {prices}."))
    options = [
        Option(_KEEP, f"Keep {made.name}", "Among the shops in Gear"),
        Option(_BUY, "Keep it, and buy something"),
    ]
    if _decide(stage, ideas, made, options) == _BUY:
        stage.follow_up = PresetAction(ActionKey.SHOP_BUY, {Kind.SHOP: made.id})


def _line(stage: CampaignStage, item: str, tag: str) -> StockLine:
    if stage.campaign.game.currency:
        price = getattr(item_named(stage.campaign, item), "price", 1)
    else:
        title = f"Price of {with_plain_links(item)}"
        price = read_dice(_PRICE_WITHOUT_A_LIST[tag]).roll(stage.answers, title)
    return StockLine(item=item, price=max(0, price), left=1 if tag == "goods" else None)


def _new(stage: CampaignStage, record: Record) -> Any:
    """The record with an id, a free name and the last place in its kind."""
    campaign, kind = stage.campaign, record.kind
    name = free_name(campaign, kind, record.name)
    return replace(record, id=new_id(), name=name, order=campaign.last_order(kind) + 1)


def _decide(stage: CampaignStage, ideas: _Inspiration, made: Record, keeping: list[Option]) -> str:
    """Ask whether what was made up is kept, and keep it if so."""
    options = [*keeping, Option(_ANOTHER, "Roll another"), Option("log", "Only log it")]
    chosen = stage.answers.choose("next", "What now?", options, _KEEP)
    stage.label = f"Improvise {made.name}"
    if chosen in (_KEEP, _BUY):
        stage.draft.write(made)
    elif chosen == _ANOTHER:
        again = ActionKey.IMPROVISE_SHOP if made.kind is Kind.SHOP else ActionKey.IMPROVISE_PERSON
        stage.follow_up = PresetAction(again, {_GENRE: ideas.genre})
    return chosen


ACTIONS = tuple(
    Action(key, label, run, Scope.PARTY, rolls_itself=True, lists_rolls=False)
    for key, label, run in (
        (ActionKey.IMPROVISE_PERSON, "Improvise a person", person),
        (ActionKey.IMPROVISE_SHOP, "Improvise a shop", shop),
    )
)
