"""Bringing back the last sound version of damaged records, from the history and the backups."""

from collections.abc import Iterator
from contextlib import suppress

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.codec import DECODE_ERRORS, Codec
from gmdesk.campaign.safety.backups import all_damage
from gmdesk.core.errors import UserError
from gmdesk.core.records.kinds import Kind
from gmdesk.store.backups import backups_of
from gmdesk.store.file import CampaignFile
from gmdesk.store.patches import MisfitError
from gmdesk.store.queries import Delta, StoredRecord
from gmdesk.store.rows import Key, Row, record_checksum

Versions = dict[Key, Row | None]


def mend(campaign: Campaign) -> list[str]:
    """Bring back what can be. Gives a sentence about each record that came back."""
    all_damage(campaign)
    file, codec = campaign.file, Codec(campaign.game)
    damaged = {key: stored for key in campaign.unreadable if (stored := file.row(key))}
    checksums = {stored.checksum for stored in damaged.values()}
    sound, told = {}, []
    for key, row in _last_versions(campaign, set(damaged)).items():
        if row is None or not _is_readable(codec, key, row):
            continue
        # A checksum also leads to a row whose kind or id is what was damaged.
        is_exact = record_checksum(key, row) in checksums
        if is_exact or key in damaged or file.vanished:
            sound[key] = row
            how = "exactly as it was" if is_exact else "in the last version that was kept"
            told.append(f"{_title(key, row)} is back, {how}.")
    mended = {record_checksum(key, row) for key, row in sound.items()}
    replaced = [key for key, each in damaged.items() if key in sound or each.checksum in mended]
    for key in damaged.keys() - replaced:
        if row := _as_it_reads(codec, key, damaged[key]):
            sound[key] = row
            replaced.append(key)
            told.append(f"{_title(key, row)} has no sound version, and is back damaged: check it.")
    if not sound:
        raise UserError("Neither the undo history nor a backup has a sound version.")
    campaign.mend(replaced, sound)
    return told


def _last_versions(campaign: Campaign, damaged: set[Key]) -> Versions:
    """Each damaged or absent record: a backup's version, brought up to date by the history."""
    intact = campaign.file.record_keys() - damaged
    versions = _backed_up(campaign, damaged, intact)
    for delta in _history_to_now(campaign.file):
        if delta.key not in intact:
            with suppress(MisfitError):  # a step from before that backup
                versions[delta.key] = delta.applied_to(versions.get(delta.key))
    return versions


def _backed_up(campaign: Campaign, damaged: set[Key], intact: set[Key]) -> Versions:
    """The newest readable version of each record, going back as far as the damage does."""
    versions: Versions = {}
    games = {campaign.game.key: campaign.game}
    for backup in backups_of(campaign.path, campaign.file.identity):
        with suppress(UserError), Campaign.open(backup.path, games, read_only=True) as held:
            for key in held.file.record_keys() - intact - versions.keys():
                if row := held.readable_row(key):
                    versions[key] = row
            if not held.file.vanished and not damaged & held.unreadable.keys():
                break
    return versions


def _history_to_now(file: CampaignFile) -> Iterator[Delta]:
    """The done steps from the first on, and then the undoing of the undone ones."""
    for step in file.done_steps:
        if step in file.labels:
            yield from file.deltas(step)
    for step in reversed(file.undone_steps):
        if step in file.labels:
            yield from file.deltas_to_undo(step)


def _as_it_reads(codec: Codec, key: Key, stored: StoredRecord) -> Row | None:
    try:
        record = codec.decode(Kind(key[0]), (stored.body or b"").decode(errors="replace"))
    except DECODE_ERRORS:
        return None
    return codec.row(record) if record.id == key[1] else None


def _is_readable(codec: Codec, key: Key, row: Row) -> bool:
    try:
        codec.decode(Kind(key[0]), row.body)
    except DECODE_ERRORS:
        return False
    return True


def _title(key: Key, row: Row) -> str:
    return f"“{row.name}”" if row.name else f"A {key[0]} record"
