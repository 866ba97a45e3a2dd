"""What a game brings to import and export. All of it is optional: `Reading()` is a whole answer.

Without a layout, a kind of entry still goes in and out as JSON, and as a spreadsheet with a column
for each of its simple fields.
"""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct, field

from gmdesk.core.notation.foreign import Foreign
from gmdesk.core.records.base import Entry
from gmdesk.core.records.kinds import Kind
from gmdesk.core.rulebook.campaign_records import CampaignRecords
from gmdesk.core.rulebook.options import Rules

Values = dict[str, Any]  # plain values, by field
Cells = Mapping[str, str]  # texts, by their column's label
DOUBT = "?"  # among a cell's values: a warning, about a reading that the GM should check


class SheetColumn(Struct, frozen=True):
    """A spreadsheet's column. Unless it has `read` and `write`, its field's annotation decides."""

    label: str
    key: str  # an attribute, or a dotted path to one
    spellings: str = ""  # other headers that mean it, between commas
    required: bool = False
    absent: str = ""  # what every row is taken to say when the column is left out
    in_template: bool = True
    read: Callable[[str, CampaignRecords], Values] | None = None  # never given an empty cell
    write: Callable[[Any], str] | None = None
    also: tuple[str, ...] = ()  # the other fields that `read` sets


class EntryLayout(Struct, frozen=True):
    """How one kind of entry is written down."""

    columns: tuple[SheetColumn, ...] = ()  # after the name
    # (a line of text, a reader of cells): its entry, or None if the line is not one.
    read_line: Callable[[str, Callable[[Cells], Any]], Entry | None] | None = None
    write_line: Callable[[Any, Cells, Rules], str] | None = None  # what follows the name
    to_json: Callable[[Any, Rules], Values] = lambda _entry, _rules: {}  # keys to add or replace
    from_json: Callable[[Values], Values] = lambda body: body  # takes the replaced keys back
    not_mechanics: tuple[str, ...] = ()  # fields, at any depth, that make it no other entry
    to_foreign: Callable[[Any], Foreign] | None = None  # lets other games read its lines


class Reading(Struct, frozen=True):
    layouts: Mapping[Kind, EntryLayout] = field(default_factory=dict)
    # By the type in `core.notation.foreign`: makes a nameless entry of this game.
    conversions: Mapping[type, Callable[[Any], Entry]] = field(default_factory=dict)

    def layout(self, kind: Kind) -> EntryLayout:
        return self.layouts.get(kind, EntryLayout())
