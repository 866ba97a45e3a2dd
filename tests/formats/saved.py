"""Comparing a campaign with the JSON of the records that an earlier release saved in it."""

import json

from msgspec import Struct

from gmdesk.core.records.kinds import Kind


def in_full(value):
    if isinstance(value, Struct):
        return {name: in_full(getattr(value, name)) for name in value.__struct_fields__}
    if isinstance(value, dict):
        return {key: in_full(each) for key, each in value.items()}
    return [in_full(each) for each in value] if isinstance(value, tuple) else value


def own_records(campaign):
    """Every value of every record that is not built in, by kind."""
    return {
        kind.value: [
            in_full(record)
            for record in campaign.records(kind).values()
            if not getattr(record, "built_in", False)
        ]
        for kind in Kind
    }


def records_saved(folder, key):
    return json.loads((folder / f"{key}.json").read_text(encoding="utf-8"))


def narrowed(now, then, old_fields=lambda now, then: {}):
    """`now` without any field that was added after `then` was written.

    `old_fields` works out the fields that a value had then, and has no longer.
    """
    if isinstance(now, dict) and isinstance(then, dict):
        now = now | old_fields(now, then)
        return {key: narrowed(now[key], then[key], old_fields) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [narrowed(*pair, old_fields) for pair in zip(now, then, strict=True)]
    return now


def there_and_back(campaign):
    """Pauses with the campaign as it opened, and again after undoing and redoing everything."""
    yield
    while campaign.undo_label:
        campaign.undo()
    assert campaign.running_fight is None
    while campaign.redo_label:
        campaign.redo()
    yield
    assert not campaign.unreadable
