"""The columns of the table that takes in a night played from paper."""

from msgspec.structs import replace

from gmdesk.core import limits
from gmdesk.core.errors import UserError
from gmdesk.core.play.answers import read_number
from gmdesk.core.play.paper_columns import PaperColumn
from gmdesk.core.text.wording import listed
from gmdesk.games.stripped_down.actions.equipment import add_to_inventory
from gmdesk.games.stripped_down.actions.stage import StrippedStage
from gmdesk.games.stripped_down.engine import totals
from gmdesk.games.stripped_down.engine.fight import StrippedFight
from gmdesk.games.stripped_down.engine.fighter import Fighter
from gmdesk.games.stripped_down.options import has_magic


def _number(typed: str, most: int, who: Fighter, what: str) -> int:
    return read_number(typed or "0", 0, min(most, limits.AMOUNT), f"{who.name}'s {what}")


def _set_hearts(stage: StrippedStage, who: Fighter, typed: str) -> None:
    stage.edit(who, wounds=who.limit - _number(typed, who.limit, who, "hearts"))


def _set_shields(stage: StrippedStage, who: Fighter, typed: str) -> None:
    full = totals.full_shields(who.creature)
    stage.edit(who, wear=full - _number(typed, full, who, "shields"))


def _set_bottles(stage: StrippedStage, who: Fighter, typed: str) -> None:
    who.bottles = _number(typed, who.full_bottles, who, "bottles")


def _set_buff(stage: StrippedStage, who: Fighter, typed: str) -> None:
    buff = who.creature.buff
    stage.edit(who, buff=replace(buff, spent=_number(typed, buff.uses, who, "buff uses")))


def _stock_text(who: Fighter) -> str:
    return " ".join(str(weapon.stock) for weapon in who.saved().thrown)


def _set_stock(stage: StrippedStage, who: Fighter, typed: str) -> None:
    thrown, counts = who.saved().thrown, typed.replace(",", " ").split()
    if len(counts) != len(thrown):
        names = listed(weapon.title for weapon in thrown)
        raise UserError(
            f"Give a number for each of: {names}."
            if thrown
            else f"{who.name} has nothing to throw."
        )
    stocks = (_number(count, limits.AMOUNT, who, "stock") for count in counts)
    stage.edit(who, thrown=tuple(replace(each, stock=next(stocks)) for each in thrown))


def _set_finds(stage: StrippedStage, who: Fighter, typed: str) -> None:
    add_to_inventory(who, typed)
    stage.journal_gain(f"{who.name} takes {typed}", who)


PAPER_COLUMNS: tuple[PaperColumn[StrippedFight, Fighter], ...] = (
    PaperColumn("Hearts left", "", lambda who: str(who.left()), _set_hearts),
    PaperColumn(
        "Shields left", "Less any that were lost", lambda who: str(who.shields), _set_shields
    ),
    PaperColumn("Bottles left", "", lambda who: str(who.bottles), _set_bottles, has_magic),
    PaperColumn("Buff uses spent", "", lambda who: str(who.creature.buff.spent), _set_buff),
    PaperColumn("Thrown left", "A number for each kind", _stock_text, _set_stock),
    PaperColumn(
        "Found", "Goes into the inventory", lambda _who: "", _set_finds, for_companions=False
    ),
)
