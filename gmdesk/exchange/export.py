"""Entries as spreadsheets, templates and stat lines, and putting an export in a file."""

import csv
import io
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import Any

import msgspec

from gmdesk.core.errors import UserError
from gmdesk.core.game import CampaignView
from gmdesk.core.notation.reading import SheetColumn
from gmdesk.core.records.base import Entry, Record
from gmdesk.core.records.fields import value_at
from gmdesk.core.records.kinds import Kind
from gmdesk.core.rulebook.references import id_fields
from gmdesk.exchange import documents
from gmdesk.exchange.embedded_pictures import size_without_pictures
from gmdesk.exchange.formulas import guarded, is_number
from gmdesk.exchange.memory_campaign import MemoryCampaign
from gmdesk.exchange.parsed import MOST_BYTES
from gmdesk.exchange.rows import MORE, NAME, NOT_EXPORTED, Rows
from gmdesk.exchange.sheets import KIND

Table = list[list[str]]
_EXAMPLES = 2


def records_of(campaign: CampaignView, kind: Kind, own: bool = False) -> list[Any]:
    """The campaign's records of a kind, in order. `own` leaves out the built-in ones."""
    records: list[Record] = campaign.all(campaign.game.record_types[kind])
    return [each for each in records if not (own and isinstance(each, Entry) and each.built_in)]


def chosen_json(campaign: CampaignView, entries: Sequence[Entry]) -> bytes:
    """The entries, and those of the GM's own that they need, such as a poison or a summons."""
    linked = {kind: id_fields(campaign.game, kind) for kind in campaign.game.catalogs}
    needed = (
        campaign.records(kind).get(getattr(entry, key))
        for entry in entries
        for key, kind in linked[entry.kind].items()
    )
    named = (
        each for each in campaign.named_by(entries).values() if each.kind is not Kind.CONDITION
    )
    own = [each for each in (*needed, *named) if isinstance(each, Entry) and not each.built_in]
    once = {(entry.kind, entry.id): entry for entry in (*entries, *own)}
    return documents.record_list(campaign, once.values())


def table(campaign: CampaignView, kind: Kind, entries: Iterable[Entry]) -> Table:
    """The template's columns, and any other that an entry has a use for."""
    rows = Rows(campaign, kind)
    named = [rows.with_names(entry) for entry in entries]
    said_by_others = {key for column in rows.columns.values() for key in column.also}
    columns = [
        column
        for column in rows.columns.values()
        if column.key not in said_by_others
        if (column.in_template and column.key != "notes")
        or any(value_at(each, column.key) != value_at(rows.blank, column.key) for each in named)
    ]
    elsewhere = Rows(
        MemoryCampaign(campaign.game), kind
    )  # a campaign without this one's own weapons
    body = []
    for entry in named:
        cells = [rows.cell(entry, column) for column in columns]
        body.append([*cells, kind.value, _more(elsewhere, entry, columns, cells)])
    header = [*(column.label for column in columns), KIND, MORE]
    width = len(header) - (not any(row[-1] for row in body))
    return [row[:width] for row in (header, *body)]


def _more(rows: Rows, entry: Entry, columns: list[SheetColumn], cells: list[str]) -> str:
    """The fields that would not come back the same from the cells."""
    readable = {NAME.label: "?"}
    lost = set()
    for column, text in zip(columns, cells, strict=True):
        try:
            rows.values(column, text.strip())
            readable[column.label] = text
        except UserError:
            lost.add(column.key.partition(".")[0])
    back = rows.blank
    with suppress(UserError):
        back = rows.entry(readable)
    more = {
        key: value
        for key, value in msgspec.structs.asdict(entry).items()
        if key not in (*NOT_EXPORTED, "portrait") and (key in lost or value != getattr(back, key))
    }
    return msgspec.json.encode(more).decode() if more else ""


def template(campaign: CampaignView, kind: Kind) -> Table:
    """A header, and examples to overwrite. Built-in ones add nothing if they are left in."""
    rows = Rows(campaign, kind)
    columns = [column for column in rows.columns.values() if column.in_template]
    blank = msgspec.structs.replace(campaign.game.catalogs[kind].blank(), name="Example")
    examples = [
        entry
        for entry in campaign.game.built_in(kind)
        if all(rows.columns[label].in_template for label in _labels_used(rows, entry))
    ]
    body = [
        [*(rows.cell(rows.with_names(entry), column) for column in columns), kind.value]
        for entry in examples[:_EXAMPLES] or [blank]
    ]
    return [[*(column.label for column in columns), KIND], *body]


def _labels_used(rows: Rows, entry: Entry) -> list[str]:
    return [
        column.label
        for column in rows.columns.values()
        if column.key != "tags" and value_at(entry, column.key) != value_at(rows.blank, column.key)
    ]


def csv_bytes(rows: Table, for_excel: bool = False) -> bytes:
    """A table as a CSV file.

    Excel needs a byte-order mark to know UTF-8, and most scripts are better without.
    """
    text = io.StringIO()
    csv.writer(text).writerow(rows[0])
    # Words are quoted, so that a spreadsheet that splits at semicolons leaves them whole.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [int(cell) if is_number(cell) else guarded(cell) for cell in row] for row in rows[1:]
    )
    return text.getvalue().encode("utf-8-sig" if for_excel else "utf-8")


class StatLines:
    def __init__(self, campaign: CampaignView) -> None:
        self._rules = campaign.rules
        self._rows = cache(partial(Rows, campaign))

    def stats(self, entry: Entry) -> str:
        """What follows the name."""
        rows = self._rows(entry.kind)
        named = rows.with_names(entry)
        cells = {label: rows.cell(named, column) for label, column in rows.columns.items()}
        if rows.layout.write_line is not None:
            return rows.layout.write_line(entry, cells, self._rules)
        usual = [label for label, column in rows.columns.items() if column.in_template][1:]
        return ", ".join(f"{label} {cells[label]}" for label in usual if cells[label])


def stat_line(campaign: CampaignView, entry: Entry) -> str:
    return " ".join(f"{entry.name}: {StatLines(campaign).stats(entry)}".split())


def cautions(content: bytes) -> list[str]:
    """What the GM should know about an export that has been made."""
    too_large = f"It is over {MOST_BYTES // 1_000_000} MB, so gmdesk cannot import it again."
    return [too_large] if size_without_pictures(content) > MOST_BYTES else []
