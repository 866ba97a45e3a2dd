"""Who the party faces: from a prepared encounter, or from a line such as "3 orc gr, troll"."""

import re
from collections.abc import Iterable
from functools import partial
from itertools import chain, groupby
from operator import attrgetter

from msgspec.structs import replace

from gmdesk.core import limits
from gmdesk.core.engine.dice import Dice
from gmdesk.core.errors import UserError
from gmdesk.core.game import CampaignView
from gmdesk.core.records.base import Foe
from gmdesk.core.records.fields import checked, with_values
from gmdesk.core.records.fights import AnyMonsterGroup, MonsterGroup
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Encounter, EncounterLine
from gmdesk.core.text.names import find_named, keys_like, name_key, nearest
from gmdesk.core.text.wording import several

_COUNT = re.compile(r"^(\d+)(?:\s*[x\u00d7]\s+|\s+)|\s+[x\u00d7]\s*(\d+)(?=\s|$)", re.I)
_INITIATIVE = re.compile(r"@\s*(-?\d{1,3})\b")
_FLAG = re.compile(r"\s(hidden|ally)\b", re.I)
_RENAMED = re.compile(r'\s*["\u201c](.+?)["\u201d]')
_STAT = re.compile(r"\s(?:[a-z]{2,9}[=:]?-?\d+[a-z]?)(?=\s|$)", re.I)
_SEPARATOR = re.compile(r"[,;\n]")


def slot_monster(campaign: CampaignView, slot: EncounterLine) -> Foe:
    """The monster as the encounter has it."""
    entry = campaign.get(Foe, slot.monster)
    if entry is not None:
        return with_values(entry, slot.changes) if slot.changes else entry
    if slot.monster:
        raise UserError("This encounter uses a monster that is no longer in the bestiary.")
    monster: Foe = checked(slot.changes, campaign.game.catalogs[Kind.MONSTER].type)
    return monster


def groups_of(campaign: CampaignView, encounter: Encounter) -> list[AnyMonsterGroup]:
    return [
        MonsterGroup(
            monster=slot_monster(campaign, slot),
            count=slot.count,
            hidden=slot.hidden,
            ally=slot.ally,
            wave=slot.wave,
            initiative=slot.initiative,
            squares=slot.squares,
        )
        for slot in encounter.slots
    ]


def lineup_text(groups: Iterable[AnyMonsterGroup]) -> str:
    """A line-up in words. Neighbouring groups of one name are counted together."""
    runs = groupby(groups, lambda group: group.monster.name)
    counts = ((name, sum(group.count for group in run)) for name, run in runs)
    return ", ".join(several(count, name) for name, count in counts)


def check_headcount(count: int) -> None:
    if count > limits.COMBATANTS:
        raise UserError(f"A fight holds at most {limits.COMBATANTS} combatants, not {count:,}.")


class _Bestiary:
    """Finds monsters by name. Of namesakes, it takes the latest that suits the campaign."""

    def __init__(self, campaign: CampaignView) -> None:
        self._by_name = campaign.lookup(Kind.MONSTER)
        self._unusable = campaign.unusable(Kind.MONSTER)

    def named(self, name: str) -> Foe | None:
        namesakes = self._by_name.all(name_key(name))
        return next((each for each in namesakes[::-1] if each.id not in self._unusable), None)

    def like(self, typed: str) -> list[Foe]:
        keys = keys_like(typed, self._by_name)
        found = sorted(
            chain.from_iterable(map(self._by_name.unordered, keys)), key=attrgetter("order", "name")
        )
        return list({each.name: each for each in found if each.id not in self._unusable}.values())


def read_lineup(
    campaign: CampaignView,
    line: str,
    dice: Dice,
    improvising: bool = False,
    rolling_each: bool = False,
) -> list[AnyMonsterGroup]:
    """The monsters of a typed line-up.

    Each part is a count, a name, and any of: stats (hd2), "a new name", hidden, ally, @16.
    A name that is not in the bestiary is an error, unless it has stats or `improvising` is set.
    With `rolling_each` it is an error only if it looks like a slip, and each one is rolled apart.
    """
    if len(line) > limits.LINE_LENGTH:
        raise UserError(f"A line-up is at most {limits.LINE_LENGTH:,} characters.")
    bestiary = _Bestiary(campaign)
    parts = _parts(line, bestiary)
    if not parts:
        raise UserError(f"Name at least one enemy, such as: {campaign.example_lineup}.")
    groups: list[AnyMonsterGroup] = []
    for part in parts:
        read = partial(_group, campaign, bestiary, part, dice, improvising, rolling_each)
        group = read()
        check_headcount(group.count + sum(each.count for each in groups))
        if rolling_each and not group.monster.id:
            singles = [group, *(read() for _ in range(group.count - 1))]
            groups += [replace(each, count=len(list(run))) for each, run in groupby(singles)]
        else:
            groups.append(group)
    return groups


def _parts(line: str, bestiary: _Bestiary) -> list[str]:
    """Split at commas, except those inside a monster's name."""
    parts: list[str] = []
    for piece in filter(None, map(str.strip, _SEPARATOR.split(line))):
        if parts and bestiary.named(_COUNT.sub("", f"{parts[-1]}, {piece}")):
            parts[-1] += f", {piece}"
        else:
            parts.append(piece)
    return parts


def _group(
    campaign: CampaignView,
    bestiary: _Bestiary,
    part: str,
    dice: Dice,
    improvising: bool,
    rolling: bool,
) -> AnyMonsterGroup:
    counted = None if bestiary.named(part) else _COUNT.search(part)
    text = _COUNT.sub("", part, count=1) if counted else part
    count = int(counted[1] or counted[2]) if counted else 1
    if not count:
        raise UserError(f"“{part}” has no one in it; a count starts at 1.")
    check_headcount(count)
    if named := bestiary.named(text):
        return MonsterGroup(monster=named, count=count)
    renamed, initiative = _RENAMED.search(text), _INITIATIVE.search(text)
    text = _INITIATIVE.sub("", _RENAMED.sub("", text))
    flags = {flag.lower() for flag in _FLAG.findall(text)}
    monster = _monster(campaign, bestiary, _FLAG.sub("", text).strip(), dice, improvising, rolling)
    return MonsterGroup(
        monster=with_values(monster, {"name": renamed[1]}) if renamed else monster,
        count=count,
        hidden="hidden" in flags,
        ally="ally" in flags,
        initiative=int(initiative[1]) if initiative else None,
    )


def _monster(
    campaign: CampaignView,
    bestiary: _Bestiary,
    text: str,
    dice: Dice,
    improvising: bool,
    rolling: bool,
) -> Foe:
    stats = {key: value for found in _STAT.findall(text) for key, value in [_stat(found)]}
    name = _STAT.sub("", text).strip()
    if not name or name.isdigit():
        raise UserError(f"“{text}” needs a name.")
    entry = find_named(name, bestiary.like(name), whole=improvising)
    if entry is None and not improvising:
        near = nearest(
            name,
            (monster.name for monster in campaign.usable(Kind.MONSTER)),
            only_slips=bool(stats) or rolling,
        )
        if near or not (stats or rolling):
            ending = f"; did you mean {near}?" if near else "."
            raise UserError(f"There is no “{name}” in the bestiary{ending}")
    if entry is not None and not stats:
        return entry
    title = entry.name if entry else name.title() if name.islower() else name
    return with_values(
        campaign.game.improvise(title, stats, entry, dice), {"id": "", "name": title}
    )


def _stat(typed: str) -> tuple[str, str]:
    word = typed.strip().lower()
    key = re.split(r"[^a-z]", word, maxsplit=1)[0]
    return key, word.removeprefix(key).lstrip("=:")
