"""Choosing a backup to restore, and saying what it holds in a GM's words."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from gmdesk.campaign.campaign import Campaign
from gmdesk.core.errors import UserError
from gmdesk.core.game import AnyGame
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import JournalLine
from gmdesk.core.text.wording import listed
from gmdesk.store.backups import Backup, Reason, backups_of, revision_tag
from gmdesk.store.places import path_key, place_of

_NAMES_SHOWN = 8
_UNCOUNTED = (Kind.SETTINGS, Kind.PLAY_STATE, Kind.LOG, Kind.JOURNAL, Kind.FIGHT)
_COUNTED = [kind for kind in Kind if kind not in _UNCOUNTED]


def latest_good(path: Path, found: Sequence[Backup], games: Mapping[str, AnyGame]) -> Backup | None:
    """The backup to propose: the newest without damage, and from this very file if one is."""
    own_key, damaged = path_key(path), []
    for backup in sorted(found, key=lambda each: each.path_key != own_key):
        try:
            with Campaign.open(backup.path, games, read_only=True) as held:
                if not all_damage(held):
                    return backup
                damaged.append(backup)
        except UserError:
            continue
    return damaged[0] if damaged else None


def all_damage(campaign: Campaign) -> list[str]:
    """Check the whole campaign now, and give a sentence for each piece of damage."""
    for _ in campaign.check_records():
        pass
    return campaign.damage()


def newer_backup(campaign: Campaign) -> Backup | None:
    """The latest backup with steps that never reached the campaign's file."""
    file = campaign.file
    for backup in backups_of(file.path, file.identity):
        if backup.reason is Reason.UNSAVED and backup.tag != revision_tag(file.revision):
            return backup
    return None


def image_to_restore(backup: Backup, games: Mapping[str, AnyGame], identity: str) -> bytes:
    """A backup as a file of the current format. Release 1.0's take on the identity given."""
    with Campaign.open(backup.path, games, read_only=True) as held:
        if identity:
            held.file.take_identity(identity)
        return held.file.image()


def remark_on(backup: Backup, path: Path) -> str:
    """What sets a backup apart from the routine ones of the campaign at this path."""
    if backup.reason is Reason.UPGRADE:
        return "Before the upgrade"
    if backup.reason is Reason.UNSAVED:
        return "Has unsaved steps"
    if not backup.identity:
        return "By gmdesk 1.0"
    place = place_of(backup.path_key)
    return f"Of {place.file.name}" if place and backup.path_key != path_key(path) else ""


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
    all_damage(held)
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
    changed = ["the settings"] if held.settings != present.settings else []
    for kind in _COUNTED:
        now = {each.id: each.body for each in present.file.rows(kind)}
        then = held.file.rows(kind)
        changed += [str(each.name) for each in then if now.get(each.id, each.body) != each.body]
    return changed


def _names(campaign: Campaign) -> dict[tuple[Kind, str], str]:
    return {
        (kind, each.id): str(each.name) or f"an unnamed {kind}"
        for kind in _COUNTED
        for each in campaign.file.rows(kind)
    }


def _some(names: list[str]) -> str:
    more = len(names) - _NAMES_SHOWN
    return listed([*names[:_NAMES_SHOWN], f"{more:,} more"] if more > 0 else names)
