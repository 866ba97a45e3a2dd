"""What reading a file yields, before anything is added to the campaign."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field

from msgspec import Struct

from gmdesk.core.errors import UserError
from gmdesk.core.notation.reading import Cells
from gmdesk.core.records.base import Record
from gmdesk.core.records.kinds import Kind, Trait, kinds_with
from gmdesk.exchange.scales import Scale

MOST_BYTES = 50_000_000
MOST_ENTRIES = 100_000
TOO_LARGE = f"It is larger than {MOST_BYTES // 1_000_000} MB, the most that can be imported."
TOO_MANY = f"It has more than {MOST_ENTRIES:,} entries, the most that can be imported at once."
SHEET_KINDS = kinds_with(Trait.SPREADSHEET)
IMPORTED_AS = (*SHEET_KINDS, *kinds_with(Trait.FILE), Kind.ADVENTURE)  # what a GM can say it holds


class KindNeededError(UserError):
    """The content fits several kinds of entry, so the GM must say which it is."""

    def __init__(self, message: str, kinds: Sequence[Kind]) -> None:
        super().__init__(message)
        self.kinds = kinds


class ParsedEntry(Struct, frozen=True):
    record: Record
    where: str = ""  # "line 3"
    converted_from: str = ""  # the game that it was written for, if another
    variant: str = ""  # what tells it from others of its name: "CR 3"
    doubts: Sequence[str] = ()  # readings that the GM should check
    scale: Scale | None = None  # that its numbers were taken to be on, if there was a choice
    about: str = ""  # a line for the preview, of a record that has no stats
    unconverted: Sequence[str] = ()  # the stats and features that are only in its notes
    # What the file says of an entry: the columns that it has cells for, and whole fields.
    labels: Collection[str] = ()
    fields: Collection[str] = ()


@dataclass(frozen=True, slots=True)
class Problem:
    """Something that looks like an entry and cannot be read."""

    where: str
    name: str
    cause: str
    cells: Cells = field(default_factory=dict)  # what it says, for the GM to mend
    reread: Callable[[Cells], ParsedEntry] | None = None

    def __str__(self) -> str:
        return (
            f"{self.where} ({self.name}): {self.cause}"
            if self.name
            else f"{self.where}: {self.cause}"
        )


@dataclass
class ParsedFile:
    source: str  # the file's name
    items: list[ParsedEntry | Problem] = field(default_factory=list)  # in the file's order
    remarks: list[str] = field(default_factory=list)  # about the file as a whole
    has_table: bool = False
    code_page: str = ""  # of a text file that is not Unicode
    accented_words: Sequence[str] = ()  # some whose letters depend on the code page
    # Of a whole campaign's document: its settings, and where play stands.
    state: Mapping[Kind, Record] = field(default_factory=dict)

    @property
    def found(self) -> list[ParsedEntry]:
        return [item for item in self.items if isinstance(item, ParsedEntry)]

    @property
    def scales(self) -> list[Scale]:
        return [found.scale for found in self.found if found.scale]

    @property
    def problems(self) -> list[Problem]:
        return [item for item in self.items if isinstance(item, Problem)]

    @property
    def left_in_notes(self) -> str:
        """A sentence on the converted entries that have more in their notes, if any do."""
        count = sum(bool(found.unconverted) for found in self.found)
        whose = "one entry" if count == 1 else f"{count:,} entries"
        return f"What could not be converted is in the notes of {whose}." if count else ""

    @property
    def why_nothing_was_read(self) -> str:
        """One sentence, for a file that has only problems."""
        if self.found or self.state or not self.items:
            return ""
        first, *others = self.problems
        opening = f"None of its {len(self.items):,} entries could be read; the first is at "
        return f"{opening}{first}" if others else str(first)


def line_of(item: ParsedEntry | Problem) -> int:
    """The number of the line or row at which an item of a text starts."""
    return int(item.where.rpartition(" ")[2])


def shortened(name: str, length: int = 40) -> str:
    """A name from a file, fit for a message of one line."""
    words = "".join(filter(str.isprintable, " ".join(name[: 2 * length].split())))
    return words if len(words) <= length else words[: length - 1] + "…"
