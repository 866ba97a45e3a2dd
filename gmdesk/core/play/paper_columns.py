"""A game's columns in the table that takes in a night played from paper."""

from collections.abc import Callable
from typing import Generic

from msgspec import Struct

from gmdesk.core.play.cast import CombatantT, FightT
from gmdesk.core.play.stage import Stage
from gmdesk.core.rulebook.options import Rules


class PaperColumn(Struct, Generic[FightT, CombatantT], frozen=True):
    label: str
    hint: str
    current: Callable[[CombatantT], str]  # what the cell starts with
    apply: Callable[[Stage[FightT, CombatantT], CombatantT, str], None]  # takes what was typed
    is_used: Callable[[Rules], bool] = lambda _rules: True
    for_companions: bool = True
