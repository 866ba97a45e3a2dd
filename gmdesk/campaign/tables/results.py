"""What a rolled result holds that can be played: monsters to fight, items and money to find."""

import re

from gmdesk.campaign.prep.notes import link_target, linked
from gmdesk.campaign.tables.rolling import linked_table
from gmdesk.core import limits
from gmdesk.core.game import CampaignView
from gmdesk.core.records.base import Entry, Record
from gmdesk.core.records.kinds import ITEM_KINDS, Kind
from gmdesk.core.records.tables import RandomTable
from gmdesk.core.text.markup import LINK, links_in, read_link
from gmdesk.core.text.names import is_called, keys_like
from gmdesk.core.text.rolls import DICE_IN_TEXT

_CLAUSE_END = re.compile(r"[,;:()!?]|\.(?:\s|$)|%%| (?:and|with|plus|led by|&|\+) ")
_COUNTED = re.compile(r"(?<![\w-])(?<!DC )(\d{1,3}) ?(?:[x\u00d7] )?(?=[^\W\d]|\[\[)")
_ARTICLE = re.compile(r"^(?:an?|the|one) ", re.I)
_COUNT_BEFORE = re.compile(r"(?<![\w-])(\d{1,3}) ?(?:[x\u00d7] )?$")
_MEASURE = re.compile(
    r"(round|turn|min|minute|hour|day|night|week|square|f[eo]+t|ft|yard|mile|damage|heart|xp)s?\b",
    re.I,
)
_FOR_FIGHTS = re.compile(r"wandering|encounter|monster|enem", re.I)
_LONGEST_NAME = 5  # in words


def monsters_in(campaign: CampaignView, result: str) -> list[tuple[int, Entry]]:
    """The monsters of a result, with their counts. Each is linked, counted or a whole clause."""
    groups: list[tuple[int, Entry]] = []
    for found in LINK.finditer(result):
        monster = _entry(campaign, (Kind.MONSTER,), read_link(found[1]).name)
        before = _COUNT_BEFORE.search(result[max(0, found.start() - 8) : found.start()])
        if monster:
            groups.append((int(before[1]) if before else 1, monster))
    for clause in _clauses(result):
        _, *counted = _COUNTED.split(clause)
        for count, words in zip(counted[::2], counted[1::2], strict=True):
            if monster := _monster_at_start(campaign, words):
                groups.append((int(count), monster))
        if not counted and (monster := _entry(campaign, (Kind.MONSTER,), clause)):
            groups.append((1, monster))
    return [(count, monster) for count, monster in groups if count]


def unknown_monsters(campaign: CampaignView, table: RandomTable, result: str) -> list[str]:
    """A sentence for each thing that a result counts as if it were a monster, and is none.

    Only a table that is for fights is taken so: "3 candles" in another is no mistake.
    """
    counted = (words for clause in _clauses(result) for words in _COUNTED.split(clause)[2::2])
    unknown = [words.strip() for words in counted if not _is_known(campaign, words)]
    if not (unknown and _is_for_fights(campaign, table)):
        return []
    return [f"There is no “{words}” in the bestiary, so it offers no fight." for words in unknown]


def _is_known(campaign: CampaignView, words: str) -> bool:
    """Whether the words after a count are a monster, an item, money, or a time or distance."""
    return bool(
        _MEASURE.match(words)
        or money_in(campaign, f"1 {words}")
        or _entry(campaign, ITEM_KINDS, words.strip())
        or _monster_at_start(campaign, words)
    )


def _is_for_fights(campaign: CampaignView, table: RandomTable) -> bool:
    if _FOR_FIGHTS.search(" ".join([table.name, *table.tags])):
        return True
    return any(monsters_in(campaign, as_if_rolled(row.text)) for row in table.rows)


def as_if_rolled(text: str) -> str:
    """A row's text with a number in place of its dice."""
    return DICE_IN_TEXT.sub("2", text)


def items_in(campaign: CampaignView, result: str) -> list[Entry]:
    """The items that a result links to, or names in a clause of their own."""
    names = [*(read_link(inside).name for inside in LINK.findall(result)), *_clauses(result)]
    return [item for name in names if (item := _entry(campaign, ITEM_KINDS, name))]


def money_in(campaign: CampaignView, result: str) -> int:
    """How much of the game's currency a result names."""
    if not campaign.game.currency:
        return 0
    amounts = re.findall(rf"\b(\d{{1,6}}) {re.escape(campaign.game.currency)}\b", result, re.I)
    return min(limits.AMOUNT, sum(map(int, amounts)))


def encounter_in(campaign: CampaignView, result: str) -> str:
    """The id of the first prepared encounter that a result links to."""
    return next((each.id for each in linked(campaign, result) if each.kind is Kind.ENCOUNTER), "")


def _clauses(result: str) -> list[str]:
    """The parts of a result between its links, commas and "and"s, without their articles."""
    clauses = _CLAUSE_END.split(LINK.sub(",", re.sub(r"[*_]", "", result)))
    return [_ARTICLE.sub("", clause.strip()) for clause in clauses if clause.strip()]


def _entry(campaign: CampaignView, kinds: tuple[Kind, ...], name: str) -> Entry | None:
    for kind in kinds:
        entry: Entry | None = campaign.named(kind, name)
        if entry and entry.id not in campaign.unusable(kind):
            return entry
    return None


def _monster_at_start(campaign: CampaignView, text: str) -> Entry | None:
    """The monster that these words start with, or the only one whose name ends so."""
    words = text.split()[:_LONGEST_NAME]
    for length in range(len(words), 0, -1):
        if monster := _entry(campaign, (Kind.MONSTER,), " ".join(words[:length])):
            return monster
    by_name, unusable = campaign.lookup(Kind.MONSTER), campaign.unusable(Kind.MONSTER)
    near: list[Entry] = [by_name.all(key)[-1] for key in keys_like(words[0], by_name)]
    ending = [each for each in near if is_called(each.name.rpartition(" ")[2], words[0])]
    usable = [each for each in ending if each.id not in unusable]
    return usable[0] if len(usable) == 1 else None


def item_named(campaign: CampaignView, text: str) -> Entry | None:
    """The item that a text links to, or is the name of."""
    link = LINK.search(text)
    name = read_link(link[1]).name if link else text
    found = (campaign.named(kind, name) for kind in ITEM_KINDS if name.strip())
    return next(filter(None, found), None)


def needs_of_table(campaign: CampaignView, table: RandomTable) -> list[Record]:
    """The tables, monsters, items and linked records that a table's rows can give."""
    found: list[Record | None] = []
    for row in table.rows:
        result = as_if_rolled(row.text)
        found += [
            linked_table(campaign, link) or link_target(campaign, link.target)
            for link in links_in(row.text)
        ]
        found += [monster for _, monster in monsters_in(campaign, result)]
        found += items_in(campaign, result)
    return list({(each.kind, each.id): each for each in found if each}.values())
