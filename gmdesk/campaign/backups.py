"""What a backup holds, in a GM's words."""

from collections.abc import Mapping
from pathlib import Path

from gmdesk.campaign.campaign import Campaign
from gmdesk.core.errors import UserError
from gmdesk.core.game import Game
from gmdesk.core.names import listed
from gmdesk.core.prep import JournalLine
from gmdesk.core.records import Kind
from gmdesk.store.backups import Backup, backups_of

_NAMES_SHOWN = 8
_UNCOUNTED = (Kind.SETTINGS, Kind.PRESENT, Kind.LOG, Kind.JOURNAL, Kind.FIGHT)
_COUNTED = [kind for kind in Kind if kind not in _UNCOUNTED]


def latest_good(path: Path, games: Mapping[str, Game]) -> Backup | None:
    for backup in backups_of(path):
        try:
            Campaign.open(backup.path, games, read_only=True).close()
        except UserError:
            continue
        return backup
    return None


def contents(held: Campaign, present: Campaign | None = None) -> dict[str, str]:
    """Headings and their text. With the present campaign, also how the two differ."""
    names = _names(held)
    counts = {kind: len(held.file.rows(kind)) for kind in _COUNTED}
    fight = held.running_fight
    facts = {
        "Last step": held.undo_label,
        "Party": _some([hero.name for hero in held.party]),
        "Fight": f"{fight.name or 'Under way'}, round {max(fight.round, 1)}" if fight else "",
        "Holds": listed(f"{n:,} {k.plural if n > 1 else k}" for k, n in counts.items() if n)
        or "Nothing yet",
    }
    for kind in _COUNTED:
        held.records(kind)
    facts["Unreadable"] = _some([each.name or each.kind for each in held.unreadable.values()])
    if present:
        now = _names(present)
        facts["Brings back"] = _some([name for key, name in names.items() if key not in now])
        facts["Lacks"] = _some([name for key, name in now.items() if key not in names])
        facts["Differs in"] = _some(_changed(held, present))
        kept = held.records(Kind.JOURNAL)
        facts["Played since"] = _some(
            [line.text for line in present.all(JournalLine) if line.id not in kept]
        )
    return {heading: text for heading, text in facts.items() if text}


def _changed(held: Campaign, present: Campaign) -> list[str]:
    changed = ["the settings"] * (held.settings != present.settings)
    for kind in _COUNTED:
        now = {record_id: body for record_id, _, body in present.file.rows(kind)}
        changed += [name for key, name, body in held.file.rows(kind) if now.get(key, body) != body]
    return changed


def _names(campaign: Campaign) -> dict[tuple[Kind, str], str]:
    return {
        (kind, record_id): name or f"an unnamed {kind}"
        for kind in _COUNTED
        for record_id, name, _ in campaign.file.rows(kind)
    }


def _some(names: list[str]) -> str:
    more = len(names) - _NAMES_SHOWN
    return listed(names[:_NAMES_SHOWN] + [f"{more:,} more"] * (more > 0))
