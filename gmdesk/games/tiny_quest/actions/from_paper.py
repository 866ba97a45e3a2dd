"""The columns of the table that takes in a night played from paper."""

from gmdesk.core import limits
from gmdesk.core.errors import UserError
from gmdesk.core.play.answers import read_number
from gmdesk.core.play.paper_columns import PaperColumn
from gmdesk.games.tiny_quest.actions.growth import grant
from gmdesk.games.tiny_quest.actions.stage import TinyStage
from gmdesk.games.tiny_quest.engine.fight import TinyFight
from gmdesk.games.tiny_quest.engine.fighter import Fighter
from gmdesk.games.tiny_quest.records.powers import daily_uses, without


def _set_damage(stage: TinyStage, who: Fighter, typed: str) -> None:
    stage.edit(who, wounds=read_number(typed or "0", 0, who.limit, f"{who.name}'s damage"))


def _set_spent(stage: TinyStage, who: Fighter, typed: str) -> None:
    letters = "".join(sorted(filter(str.isalnum, typed.upper())))
    uses = daily_uses(who.creature.powers)
    if without(letters, uses):
        raise UserError(f"{who.name}'s daily uses are {uses or 'none'}, not “{typed}”.")
    stage.edit(who, spent=letters)


def _gain_xp(stage: TinyStage, who: Fighter, typed: str) -> None:
    grant(stage, [who], xp=read_number(typed or "0", 0, limits.AMOUNT, "XP"), loot=0)


def _gain_loot(stage: TinyStage, who: Fighter, typed: str) -> None:
    grant(stage, [who], xp=0, loot=read_number(typed or "0", 0, limits.AMOUNT, "Loot"))


PAPER_COLUMNS: tuple[PaperColumn[TinyFight, Fighter], ...] = (
    PaperColumn("Damage", "Damage taken, in all", lambda who: str(who.wounds), _set_damage),
    PaperColumn(
        "Powers spent", "A letter for each use", lambda who: who.creature.spent, _set_spent
    ),
    PaperColumn("XP gained", "", lambda _who: "", _gain_xp, for_companions=False),
    PaperColumn("Loot gained", "", lambda _who: "", _gain_loot, for_companions=False),
)
