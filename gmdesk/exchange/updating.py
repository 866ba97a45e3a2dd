"""Bringing an entry into line with what a file says of it, and naming what that changes."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, astuple, replace

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.prep.edits import consequences
from gmdesk.core.errors import UserError
from gmdesk.core.notation.cells import cell_text
from gmdesk.core.records.base import Change, Entry, Record
from gmdesk.core.records.fields import value_at
from gmdesk.core.records.kinds import Kind
from gmdesk.core.text.wording import listed
from gmdesk.exchange.parsed import ParsedEntry, shortened
from gmdesk.exchange.rows import NAME, NOT_EXPORTED, Rows

NEVER_UPDATED = (*NOT_EXPORTED, "name", "printed")
_SHOWN = 30  # characters of a value


@dataclass(frozen=True, slots=True)
class Difference:
    """One field, as the campaign has it and as the file does. Both are empty if they look alike."""

    label: str
    held: str
    given: str

    def __str__(self) -> str:
        if self.held == self.given:
            return self.label
        return f"{self.label} ({self.held or 'none'} here, {self.given or 'none'} in the file)"


@dataclass(frozen=True, slots=True)
class Update:
    """What the file would make of one of the campaign's records."""

    before: Record
    after: Record
    differences: Sequence[Difference]

    @property
    def is_allowed(self) -> bool:
        return not (isinstance(self.before, Entry) and self.before.built_in)

    def __str__(self) -> str:
        return listed(map(str, self.differences))


def update_for(rows: Rows, held: Entry, given: Entry, found: ParsedEntry) -> Update | None:
    """What a file would change in an entry.

    None if the held entry agrees with all that the file says. `given` has its links resolved.
    """
    keys = [key for key in rows.type.__struct_fields__ if key not in NEVER_UPDATED]
    unlike = [key for key in keys if getattr(held, key) != getattr(given, key)]
    if not unlike:
        return None
    base = _as_cells_give_it(rows, held, found.labels)
    values = {}
    for key in unlike:
        if key in found.fields:
            values[key] = getattr(given, key)
        elif found.labels:
            values[key] = merged(getattr(held, key), getattr(base, key), getattr(given, key))
    after = replace(held, **values)
    changed = [key for key in values if key != "source" and values[key] != getattr(held, key)]
    return Update(held, after, _differences(rows, held, after, changed)) if changed else None


def record_update(held: Record, given: Record, fields: Collection[str]) -> Update | None:
    """As `update_for`, for a record that is no entry. With no `fields`, the file gives them all."""
    values = {
        key: value
        for key, value in asdict(given).items()
        if key not in NEVER_UPDATED and (key in fields or not fields)
        if value != getattr(held, key)
    }
    differences = [Difference(key.replace("_", " ").capitalize(), "", "") for key in values]
    return Update(held, replace(held, **values), differences) if values else None


def _as_cells_give_it(rows: Rows, entry: Entry, labels: Iterable[str]) -> Entry:
    """The entry as it would be read back from only these columns."""
    cells = {}
    for column in (rows.columns[label] for label in labels if label in rows.columns):
        text = rows.cell(entry, column)
        with suppress(UserError):  # such as a weapon that the campaign no longer lists
            rows.values(column, text.strip())
            cells[column.label] = text
    with suppress(UserError):
        back: Entry = rows.entry(cells | {NAME.label: "?"})
        return back
    return rows.blank


def merged(held: Any, base: Any, given: Any) -> Any:
    """`held`, changed wherever `given` differs from `base`, down to the smallest part."""
    if given == base:
        return held
    three = (held, base, given)
    if all(isinstance(each, Struct) for each in three) and _is_same_thing(base, given):
        return replace(
            held,
            **{
                key: merged(*(getattr(each, key) for each in three))
                for key in given.__struct_fields__
            },
        )
    if all(isinstance(each, tuple) for each in three) and given and isinstance(given[0], Struct):
        return _merged_lists(*map(_grouped, three))
    return given


def _is_same_thing(one: Struct, other: Struct) -> bool:
    """Whether two values are versions of one thing. Those with no name always are."""
    if not hasattr(one, "name"):
        return True
    return (_identity(one), one.name) == (_identity(other), getattr(other, "name", None))


def _identity(thing: Struct) -> str:
    """Its first field, such as an entry's id or a power's letter, or else its name."""
    return str(astuple(thing)[0] or getattr(thing, "name", ""))


def _grouped(things: tuple[Struct, ...]) -> dict[str, list[Struct]]:
    groups: dict[str, list[Struct]] = {}
    for thing in things:
        groups.setdefault(_identity(thing), []).append(thing)
    return groups


def _merged_lists(*three: dict[str, list[Struct]]) -> tuple[Struct, ...]:
    things: list[Struct] = []
    for identity in three[-1]:
        held, base, given = (groups.get(identity, []) for groups in three)
        if held and given == base:
            things += held
        elif len(held) == len(base) == len(given):
            things += map(merged, held, base, given)
        else:
            things += given
    return tuple(things)


def _differences(rows: Rows, before: Entry, after: Entry, keys: list[str]) -> list[Difference]:
    pair = rows.with_names(before), rows.with_names(after)
    differences: dict[str, Difference] = {}
    for key in keys:
        columns = [
            column
            for column in rows.columns.values()
            if key in (column.key.partition(".")[0], *column.also)
            if key in column.also or value_at(before, column.key) != value_at(after, column.key)
        ]
        if columns:
            label, texts = columns[0].label, [rows.cell(each, columns[0]) for each in pair]
        else:
            label = key.replace("_", " ").capitalize()
            values = [getattr(each, key) for each in pair]
            texts = [cell_text(each) if isinstance(each, int | str) else "" for each in values]
        differences[label] = Difference(label, *(shortened(text, _SHOWN) for text in texts))
    return list(differences.values())


def changes_for(campaign: Campaign, updates: Iterable[Update]) -> list[Change]:
    """The updates and whatever must follow them, as one change for each record."""
    changes: dict[tuple[Kind, str], Change] = {}
    for update in updates:
        for change in consequences(campaign, Change(update.before, update.after)):
            key = change.record.kind, change.record.id
            so_far = changes[key].after if key in changes else None
            after = merged(so_far, change.before, change.after) if so_far else change.after
            changes[key] = Change(change.before, after)
    return list(changes.values())
