"""Rolling on a table, with the dice and the tables in its rows."""

import re
from graphlib import CycleError, TopologicalSorter
from typing import cast

from gmdesk.core import limits
from gmdesk.core.engine.dice import Dice
from gmdesk.core.engine.dice_text import read_dice
from gmdesk.core.errors import UserError
from gmdesk.core.game import CampaignView
from gmdesk.core.records.kinds import ITEM_KINDS, Kind
from gmdesk.core.records.tables import RandomTable, TableRow
from gmdesk.core.rulebook.table_rows import dice_problem, totals_of
from gmdesk.core.text.markup import LINK, TextLink, links_in, read_link
from gmdesk.core.text.names import is_called, name_key
from gmdesk.core.text.rolls import DICE_IN_TEXT
from gmdesk.core.text.wording import at_most

_LINK_OR_DICE = re.compile(f"{LINK.pattern}|{DICE_IN_TEXT.pattern}")
_ONE_OF = re.compile(rf"(?<![\w.,-])1 (?:{LINK.pattern}|((?:[^\W\d]+[ '-]?){{1,5}}+))")
_TRIES = 100  # at missing a table's gaps
_MOST_NAMED = 8


def table_named(campaign: CampaignView, name: str) -> RandomTable | None:
    """The newest table of just this name."""
    return cast("RandomTable | None", campaign.lookup(Kind.TABLE).latest(name_key(name)))


def linked_table(campaign: CampaignView, link: TextLink) -> RandomTable | None:
    """The table that a link in a row means. There a table comes before a note of its name."""
    return table_named(campaign, link.target) or table_named(campaign, link.name)


def loop_problem(campaign: CampaignView, table: RandomTable) -> str:
    """A sentence that names the tables of a loop, if rolling on this one could go round it."""
    names, leads_to, waiting = {}, dict[str, list[str]](), [table]
    while waiting:
        each = waiting.pop()
        if each.id not in leads_to:
            links = (link for row in each.rows for link in links_in(row.text))
            inner = [found for link in links if (found := linked_table(campaign, link))]
            names[each.id], leads_to[each.id] = each.name, [found.id for found in inner]
            waiting += inner
    try:
        TopologicalSorter(leads_to).prepare()
    except CycleError as error:
        loop = at_most(_MOST_NAMED, [names[table_id] for table_id in reversed(error.args[1])])
        return f"These tables make a loop: {' → '.join(loop)}. Take out one of the links."
    return ""


class TableRoller:
    """Rolls on tables. A result keeps its links to whatever is no table."""

    def __init__(self, campaign: CampaignView, dice: Dice) -> None:
        self._campaign, self._dice = campaign, dice
        self._checked: set[str] = set()
        self._rolls_left = 0
        self.gaps: dict[str, None] = {}  # a sentence for each that has been met, in order

    def total(self, table: RandomTable) -> int:
        """Roll a table's own dice, or say why it cannot be rolled on."""
        if table.id not in self._checked:
            if not table.rows:
                raise UserError(f"{table.name} has no rows yet.")
            if problem := dice_problem(table.dice):
                raise UserError(f"{table.name}: {problem}")
            if problem := loop_problem(self._campaign, table):
                raise UserError(problem)
            self._checked.add(table.id)
        return read_dice(table.dice).roll(self._dice, table.name)

    def result(self, table: RandomTable, total: int | None = None) -> str:
        """The text of the row for a total, or for a new roll, with all that it holds rolled."""
        self._rolls_left = limits.TABLE_ROLLS
        text = self._text(table, self.total(table) if total is None else total)
        return _ONE_OF.sub(self._in_the_singular, text)

    def _text(self, table: RandomTable, total: int) -> str:
        text = self._row(table, total).text
        self._rolls_left -= 1
        if self._rolls_left < 0:
            raise UserError(f"One result can take at most {limits.TABLE_ROLLS} rolls on tables.")
        return _LINK_OR_DICE.sub(self._rolled, text)

    def _row(self, table: RandomTable, total: int) -> TableRow:
        if total not in totals_of(table.dice):  # the GM has added something to the roll
            lowest = min(row.low for row in table.rows)
            total = max(lowest, min(total, max(row.high for row in table.rows)))
        for _ in range(_TRIES):
            for row in table.rows:
                if row.low <= total <= row.high:
                    return row
            self.gaps[f"{table.name} has no row for {total}, so it was rolled again."] = None
            total = self.total(table)
        raise UserError(
            f"{table.name} has no row for {total}, nor for most totals of {table.dice}."
        )

    def _rolled(self, found: re.Match[str]) -> str:
        if found[1]:
            inner = linked_table(self._campaign, read_link(found[1]))
            return self._text(inner, self.total(inner)) if inner else found[0]
        if dice_problem(found[0]):
            return found[0]
        return str(read_dice(found[0]).roll(self._dice, found[0]))

    def _in_the_singular(self, found: re.Match[str]) -> str:
        """Make "1 wolves" read "1 wolf", where a link or an entry gives the singular."""
        if found[1]:
            link = read_link(found[1])
            if link.alias and is_called(link.name, link.alias):
                return f"1 [[{link.target}|{_cased_like(link.alias, link.name)}]]"
            return found[0]
        words = found[2].split(" ")
        for length in range(len(words), 0, -1):
            plural = " ".join(words[:length])
            for kind in (Kind.MONSTER, *ITEM_KINDS):
                if plural.endswith(("s", "men")) and (entry := self._campaign.named(kind, plural)):
                    return " ".join(["1", _cased_like(plural, entry.name), *words[length:]])
        return found[0]


def _cased_like(written: str, name: str) -> str:
    return name.lower() if written.islower() else name
